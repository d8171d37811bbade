//! The places round a body that it can get to and come back from.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use super::{Graph, NodeId, Place};
use crate::geometry::{Cell, ceil};

/// Working space, which a graph lends to one question at a time.
#[derive(Default)]
pub(super) struct Scouting {
    /// For each node, the least ticks known; `u32::MAX` for all but the `met`.
    ticks: Vec<u32>,
    met: Vec<NodeId>,
    open: BinaryHeap<Reverse<(u32, NodeId)>>,
}

struct Haunts<'a> {
    graph: &'a Graph,
    scouting: Scouting,
}

impl Graph {
    /// The places that can be reached from `from` and returned from, nearest first, each with the ticks to
    /// get there. `from` itself comes first. The work is in proportion to how many are taken.
    pub fn haunts(&self, from: Cell) -> impl Iterator<Item = (Place, u32)> {
        let mut scouting = self.scouting.take();
        scouting.ticks.resize(self.nodes.len(), u32::MAX);
        self.id_at(from).into_iter().for_each(|id| scouting.offer(id, 0));
        Haunts { graph: self, scouting }
    }
}

impl Scouting {
    fn offer(&mut self, id: NodeId, ticks: u32) {
        let known = &mut self.ticks[id.index()];
        if ticks < *known {
            self.met.extend((*known == u32::MAX).then_some(id));
            *known = ticks;
            self.open.push(Reverse((ticks, id)));
        }
    }
}

impl Iterator for Haunts<'_> {
    type Item = (Place, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let (graph, regions, scouting) = (self.graph, self.graph.regions(), &mut self.scouting);
        let mut waiting = std::iter::from_fn(|| scouting.open.pop());
        let Reverse((ticks, id)) =
            waiting.find(|&Reverse((ticks, id))| ticks == scouting.ticks[id.index()])?;
        for link in &graph.nodes[id.index()].links {
            if let Some(to) = graph.slot_at(link.to.cell).filter(|&to| regions.of(to) == regions.of(id)) {
                scouting.offer(to, ticks.saturating_add(ceil(link.ticks) as u32));
            }
        }
        Some((graph.places[id.index()]?, ticks))
    }
}

impl Drop for Haunts<'_> {
    fn drop(&mut self) {
        let Scouting { ticks, met, open } = &mut self.scouting;
        met.drain(..).for_each(|id| ticks[id.index()] = u32::MAX);
        open.clear();
        self.graph.scouting.set(take(&mut self.scouting));
    }
}
