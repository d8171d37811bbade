//! The places round a body that it can get to and come back from.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{NavGraph, NavPlace, NodeId};
use crate::geometry::{Cell, ceil};

/// Working space, which a graph lends to one query at a time.
#[derive(Default)]
pub(super) struct FloodFillScratch {
    /// For each node, the least ticks known; `u32::MAX` for all but the `visited`.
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
        let mut scratch = self.caches.flood_fill.take();
        scratch.ticks.resize(self.nodes.len(), u32::MAX);
        for id in scratch.visited.drain(..) {
            scratch.ticks[id.index()] = u32::MAX;
        }
        scratch.open.clear();
        if let Some(id) = self.id_at(from) {
            scratch.relax(id, 0);
        }
        ReturnablePlaces { graph: self, scratch }
    }
}

impl FloodFillScratch {
    fn relax(&mut self, id: NodeId, ticks: u32) {
        if ticks < self.ticks[id.index()] {
            self.ticks[id.index()] = ticks;
            self.visited.push(id);
            self.open.push(Reverse((ticks, id)));
        }
    }
}

impl Iterator for ReturnablePlaces<'_> {
    type Item = (NavPlace, u32);

    fn next(&mut self) -> Option<Self::Item> {
        let (graph, regions, scratch) = (self.graph, self.graph.regions(), &mut self.scratch);
        let Reverse((mut ticks, mut id)) = scratch.open.pop()?;
        while ticks != scratch.ticks[id.index()] {
            Reverse((ticks, id)) = scratch.open.pop()?;
        }
        for link in &graph.nodes[id.index()].links {
            if let Some(to) = graph.id_at(link.to.cell).filter(|&to| regions.of(to) == regions.of(id)) {
                scratch.relax(to, ticks.saturating_add(ceil(link.ticks) as u32));
            }
        }
        Some((graph.places[id.index()], ticks))
    }
}

impl Drop for ReturnablePlaces<'_> {
    fn drop(&mut self) {
        self.graph.caches.flood_fill.set(std::mem::take(&mut self.scratch));
    }
}
