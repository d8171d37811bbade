//! Every link seen from its far end, in one flat list, which is how searches read a graph.

use futures_lite::future::yield_now;

use super::bake::CELLS_PER_YIELD;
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

/// Each node's are in the order of the nodes that they come from.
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

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.links[..])
    }

    /// The links of `graph`. Those from nodes that have not `changed` are copied from `before`.
    pub async fn updated(before: NavGraph, graph: NavGraph, changed: &[NodeId]) -> Self {
        let (fresh, count) = (Self::from_nodes(graph.clone(), changed).await, graph.nodes.len());
        let mut new_ids: Vec<_> = before.cells.iter().map(|&cell| graph.id_at(cell)).collect();
        for old in changed.iter().filter_map(|id| before.id_at(graph.cells[id.index()])) {
            new_ids[old.index()] = None;
        }
        let mut all = Self::default();
        all.links.reserve_exact(before.inbound.links.len() + fresh.links.len());
        all.starts.reserve_exact(count + 1);
        all.starts.push(0);
        for id in (0..count as u32).map(NodeId) {
            let (cell, start) = (graph.cells[id.index()], all.links.len());
            for link in before.id_at(cell).map_or(&[][..], |old| before.inbound.to(old)) {
                if let Some(from) = new_ids[link.from.index()] {
                    all.links.push(InboundNavLink { from, ..*link });
                }
            }
            if !fresh.to(id).is_empty() {
                all.links.extend_from_slice(fresh.to(id));
                all.links[start..].sort_by_key(|link| link.from);
            }
            for link in &all.links[start..] {
                let from = graph.cells[link.from.index()];
                let spans = [from.col.abs_diff(cell.col), from.row.abs_diff(cell.row)];
                for (least, span) in all.min_costs[link.kind as usize].iter_mut().zip(spans) {
                    if u64::from(link.base_cost) < u64::from(*least) * u64::from(span) {
                        *least = link.base_cost / span;
                    }
                }
            }
            all.starts.push(all.links.len() as u32);
            if id.index() % CELLS_PER_YIELD == 0 {
                yield_now().await;
            }
        }
        all
    }

    /// Only the links from these nodes, which are in order, and without `min_costs`.
    async fn from_nodes(graph: NavGraph, sources: &[NodeId]) -> Self {
        let (mut found, mut starts) = (Vec::new(), vec![0; graph.nodes.len() + 1]);
        for chunk in sources.chunks(CELLS_PER_YIELD) {
            for &from in chunk {
                for (index, link) in graph.nodes[from.index()].links.iter().enumerate() {
                    let Some(to) = graph.id_at(link.to.cell) else { continue };
                    let base_cost = base_cost(link, &graph);
                    found.push((to, InboundNavLink { from, base_cost, link: index as u16, kind: link.kind }));
                    starts[to.index()] += 1;
                }
            }
            yield_now().await;
        }
        // A counting sort: each entry is where its node's links end, until they have been put in.
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut links: Vec<_> = found.iter().map(|&(_, link)| link).collect();
        for (to, link) in found.into_iter().rev() {
            starts[to.index()] -= 1;
            links[starts[to.index()] as usize] = link;
        }
        Self { starts, links, ..Self::default() }
    }
}
