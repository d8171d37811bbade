//! Dijkstra's search between rooms. It goes from entrance to entrance, and caches the costs between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{NavGraph, RoomCell, RoomGraphs, RoomSearchVisit, SearchControl};
use crate::level::RoomId;

/// The cache is cleared when it holds more entrances than this.
const MAX_ENTRANCES: usize = 1 << 18;

/// For each place that a search has started at or come in by, the cost of going on by each exit of its room.
/// Clearing it changes no answer.
#[derive(Default)]
pub struct ExitCosts {
    entrances: Vec<EntranceSearchNode>,
    ids: FxHashMap<RoomCell, u32>,
    /// The entrance that each exit of each room leads to.
    arrivals: FxHashMap<(RoomId, u32), Option<u32>>,
    /// By room, the entrances of every search that has run out of places. They lead only to one another.
    exhausted: FxHashMap<RoomId, Vec<u32>>,
    searches: u64,
    /// For each entrance, the number of the last search that found a way there, and the least cost that it found.
    cheapest: Vec<(u64, u64)>,
    /// Each holds a cost in its upper half and one of `routes` in the lower, so that comparing takes no branch.
    open: BinaryHeap<Reverse<u128>>,
    routes: Vec<PartialRoomRoute>,
}

struct EntranceSearchNode {
    at: RoomCell,
    graph: Rc<NavGraph>,
    /// Found only when a search goes on from here, since that needs the graphs of the rooms beyond.
    edges: Option<SmallVec<[CostToNextRoom; 4]>>,

    is_exhausted: bool,
}

struct CostToNextRoom {
    exit: u32,
    cost: u32,
    to: u32,
}

#[derive(Clone, Copy, Default)]
struct PartialRoomRoute {
    to: u32,
    exits_taken: u32,
    /// Its first exit, its last, and the entrance before that. They mean nothing if it has taken none.
    first_exit: u32,
    last_exit: u32,
    last_entrance: u32,
}

impl ExitCosts {
    /// With a `goal`, it skips what is known not to lead there. Otherwise each search for a place that cannot
    /// be reached would cover the whole world again.
    pub(super) fn search(
        graphs: &mut dyn RoomGraphs,
        from: RoomCell,
        goal: Option<RoomCell>,
        mut visit: impl FnMut(RoomSearchVisit) -> SearchControl,
    ) {
        let mut cache = match graphs.exit_costs() {
            Some(cache) if cache.entrances.len() <= MAX_ENTRANCES => std::mem::take(cache),
            _ => Self::default(),
        };
        let skips_exhausted = goal.is_some_and(|goal| !cache.exhausted_reach(goal));
        let (start, mut is_exhaustive) = (cache.entrance_at(graphs, from), true);
        cache.searches += 1;
        cache.open.clear();
        cache.routes.clear();
        cache.cheapest[start as usize] = (cache.searches, 0);
        cache.open.push(Reverse(0));
        cache.routes.push(PartialRoomRoute { to: start, last_entrance: start, ..Default::default() });
        while let Some(Reverse(key)) = cache.open.pop() {
            let (cost, route) = ((key >> 64) as u64, cache.routes[key as u64 as usize]);
            let is_outdone = cache.cheapest[route.to as usize].1 < cost;
            if is_outdone || (skips_exhausted && cache.entrances[route.to as usize].is_exhausted) {
                continue;
            }
            let control = visit(cache.report(route, cost));
            is_exhaustive &= matches!(control, SearchControl::Continue);
            match control {
                SearchControl::Continue => cache.expand(graphs, route, cost),
                SearchControl::Skip => {}
                SearchControl::Stop => break,
            }
        }
        if is_exhaustive {
            for route in &cache.routes {
                let entrance = &mut cache.entrances[route.to as usize];
                if !entrance.is_exhausted {
                    entrance.is_exhausted = true;
                    cache.exhausted.entry(entrance.at.0).or_default().push(route.to);
                }
            }
        }
        if let Some(kept) = graphs.exit_costs() {
            *kept = cache;
        }
    }

    fn exhausted_reach(&self, (room, goal): RoomCell) -> bool {
        let Some(ids) = self.exhausted.get(&room) else { return false };
        ids.iter().map(|&id| &self.entrances[id as usize]).any(|from| from.graph.reaches(from.at.1, goal))
    }

    #[inline]
    fn report(&self, route: PartialRoomRoute, cost: u64) -> RoomSearchVisit<'_> {
        let PartialRoomRoute { to, exits_taken, first_exit, last_exit, last_entrance } = route;
        let EntranceSearchNode { at: (room, cell), ref graph, .. } = self.entrances[to as usize];
        let has_left = exits_taken > 0;
        let first_exit = has_left.then_some(first_exit as usize);
        let came_from = has_left.then(|| (self.entrances[last_entrance as usize].at, last_exit as usize));
        RoomSearchVisit { room, cell, graph, cost, exits_taken, first_exit, came_from }
    }

    fn expand(&mut self, graphs: &mut dyn RoomGraphs, route: PartialRoomRoute, cost: u64) {
        if self.entrances[route.to as usize].edges.is_none() {
            self.entrances[route.to as usize].edges = Some(self.find_edges(graphs, route.to));
        }
        for edge in self.entrances[route.to as usize].edges.iter().flatten() {
            let (total, (search, least)) = (cost + u64::from(edge.cost), self.cheapest[edge.to as usize]);
            if search == self.searches && least <= total {
                continue;
            }
            self.cheapest[edge.to as usize] = (self.searches, total);
            self.open.push(Reverse(u128::from(total) << 64 | self.routes.len() as u128));
            self.routes.push(PartialRoomRoute {
                to: edge.to,
                exits_taken: route.exits_taken + 1,
                first_exit: if route.exits_taken == 0 { edge.exit } else { route.first_exit },
                last_exit: edge.exit,
                last_entrance: route.to,
            });
        }
    }

    fn entrance_at(&mut self, graphs: &mut dyn RoomGraphs, at: RoomCell) -> u32 {
        *self.ids.entry(at).or_insert_with(|| {
            let graph = graphs.graph(at.0);
            self.entrances.push(EntranceSearchNode { at, graph, edges: None, is_exhausted: false });
            self.cheapest.push((0, 0));
            self.entrances.len() as u32 - 1
        })
    }

    fn find_edges(&mut self, graphs: &mut dyn RoomGraphs, entrance: u32) -> SmallVec<[CostToNextRoom; 4]> {
        let EntranceSearchNode { at: (room, cell), ref graph, .. } = self.entrances[entrance as usize];
        let (graph, mut edges) = (Rc::clone(graph), SmallVec::new());
        for exit in 0..graphs.room(room).exits.len() as u32 {
            let field = graph.field_to_exit(exit as usize);
            if let Some(cost) = field.tree.cost_from(&graph, cell)
                && let Some(to) = self.arrival(graphs, room, exit)
            {
                edges.push(CostToNextRoom { exit, cost: cost + 1, to });
            }
        }
        edges
    }

    fn arrival(&mut self, graphs: &mut dyn RoomGraphs, room: RoomId, exit: u32) -> Option<u32> {
        if let Some(&known) = self.arrivals.get(&(room, exit)) {
            return known;
        }
        let entrance = graphs.exit_target(room, exit as usize).and_then(|(next, door)| {
            let place = graphs.graph(next).place_near(door.feet())?;
            Some(self.entrance_at(graphs, (next, place.cell)))
        });
        self.arrivals.insert((room, exit), entrance);
        entrance
    }
}
