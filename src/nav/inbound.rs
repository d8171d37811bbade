//! Every link seen from its far end, in one flat list, which is how searches read a graph.

use super::costs::base_cost;
use super::{LinkKind, NavGraph, NodeId};

#[derive(Clone, Copy, Debug)]
pub(super) struct InboundNavLink {
    pub from: NodeId,
    pub base_cost: u32,
    /// Its index among the links of `from`.
    pub link: u16,
    pub kind: LinkKind,
}

#[derive(Debug)]
pub(super) struct InboundLinks {
    /// Where each node's links start, and then where the last one's end.
    starts: Vec<u32>,
    links: Vec<InboundNavLink>,
    /// For each kind, the least base cost of any link per column and per row.
    pub min_costs: [[u32; 2]; LinkKind::ALL.len()],
}

impl Default for InboundLinks {
    fn default() -> Self {
        Self { starts: Vec::new(), links: Vec::new(), min_costs: [[u32::MAX; 2]; LinkKind::ALL.len()] }
    }
}

impl InboundLinks {
    #[inline]
    pub fn to(&self, id: NodeId) -> &[InboundNavLink] {
        match self.starts.get(id.index()..id.index() + 2) {
            Some(&[start, end]) => &self.links[start as usize..end as usize],
            _ => &[],
        }
    }

    /// These links, but for those from the `changed` nodes, which are taken from `graph` instead. `before` is
    /// the graph that these belong to.
    pub fn updated(&self, before: &NavGraph, graph: &NavGraph, changed: &[NodeId]) -> Self {
        let count = graph.nodes.len();
        let (mut is_changed, mut has_lost) = (vec![false; count], vec![false; count]);
        let (mut min_costs, mut gained) = (self.min_costs, vec![0; count]);
        let mut fresh = Vec::new();
        for &from in changed {
            is_changed[from.index()] = true;
            let cell = graph.cells[from.index()];
            for to in before.links_from(cell).iter().filter_map(|link| graph.slot_at(link.to.cell)) {
                has_lost[to.index()] = true;
            }
            for (index, link) in graph.nodes[from.index()].links.iter().enumerate() {
                let Some(to) = graph.slot_at(link.to.cell) else { continue };
                let cost = base_cost(link, &graph.agent);
                fresh.push((
                    to,
                    InboundNavLink { from, base_cost: cost, link: index as u16, kind: link.kind },
                ));
                gained[to.index()] += 1;
                let spans = [link.to.cell.col.abs_diff(cell.col), link.to.cell.row.abs_diff(cell.row)];
                for (least, span) in min_costs[link.kind as usize].iter_mut().zip(spans) {
                    if u64::from(cost) < u64::from(*least) * u64::from(span) {
                        *least = cost / span;
                    }
                }
            }
        }

        let blank = InboundNavLink { from: NodeId::NONE, base_cost: 0, link: 0, kind: LinkKind::Walk };
        let mut links = Vec::with_capacity(self.links.len() + fresh.len());
        let mut starts = Vec::with_capacity(count + 1);
        starts.push(0);
        for id in (0..count as u32).map(NodeId) {
            if has_lost[id.index()] {
                links.extend(self.to(id).iter().filter(|inbound| !is_changed[inbound.from.index()]));
            } else {
                links.extend_from_slice(self.to(id));
            }
            links.resize(links.len() + gained[id.index()], blank);
            starts.push(links.len() as u32);
        }
        for (to, inbound) in fresh {
            links[starts[to.index() + 1] as usize - gained[to.index()]] = inbound;
            gained[to.index()] -= 1;
        }
        Self { starts, links, min_costs }
    }
}
