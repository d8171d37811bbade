//! The places round a body that it can get to and come back from.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use super::{NavGraph, NavPlace, NodeId};
use crate::geometry::{Cell, ceil};

/// Working space, which a graph lends to one question at a time.
#[derive(Default)]
pub(super) struct FloodFillScratch {
    /// For each node, the least ticks known; `u32::MAX` for all but the `met`.
    ticks: Vec<u32>,
    visited: Vec<NodeId>,
    open: BinaryHeap<Reverse<(u32, NodeId)>>,
}

struct ReturnablePlaces<'a> {
    graph: &'a NavGraph,
    scratch: FloodFillScratch,
}

impl NavGraph {
    /// The places that can be reached from `from` and returned from, nearest first, each with the ticks to
    /// get there. `from` itself comes first. The work is in proportion to how many are taken.
    pub fn returnable_places(&self, from: Cell) -> impl Iterator<Item = (NavPlace, u32)> {
        let mut scouting = self.flood_scratch.take();
        scouting.ticks.resize(self.nodes.len(), u32::MAX);
        self.id_at(from).into_iter().for_each(|id| scouting.relax(id, 0));
        ReturnablePlaces { graph: self, scratch: scouting }
    }
}

impl FloodFillScratch {
    fn relax(&mut self, id: NodeId, ticks: u32) {
        let known = &mut self.ticks[id.index()];
        if ticks < *known {
            self.visited.extend((*known == u32::MAX).then_some(id));
            *known = ticks;
            self.open.push(Reverse((ticks, id)));
        }
    }
}

impl Iterator for ReturnablePlaces<'_> {
    type Item = (NavPlace, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let (graph, regions, scouting) = (self.graph, self.graph.regions(), &mut self.scratch);
        let mut waiting = std::iter::from_fn(|| scouting.open.pop());
        let Reverse((ticks, id)) =
            waiting.find(|&Reverse((ticks, id))| ticks == scouting.ticks[id.index()])?;
        for link in &graph.nodes[id.index()].links {
            if let Some(to) = graph.slot_at(link.to.cell).filter(|&to| regions.of(to) == regions.of(id)) {
                scouting.relax(to, ticks.saturating_add(ceil(link.ticks) as u32));
            }
        }
        Some((graph.places[id.index()]?, ticks))
    }
}

impl Drop for ReturnablePlaces<'_> {
    fn drop(&mut self) {
        let FloodFillScratch { ticks, visited: met, open } = &mut self.scratch;
        met.drain(..).for_each(|id| ticks[id.index()] = u32::MAX);
        open.clear();
        self.graph.flood_scratch.set(take(&mut self.scratch));
    }
}
