//! The search between rooms. It goes from door to door, and what it works out about each is kept for the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{NavGraph, RoomCell, RoomGraphs, SearchControl, VisitedRoom};
use crate::level::RoomId;

/// Posts are kept up to this many, and then forgotten together.
const MAX_ENTRANCES: usize = 1 << 18;

/// For each place that a search has started at or come in by, the cost of going on by each exit of its room.
/// Forgetting it changes no answer.
#[derive(Default)]
pub struct ExitCosts {
    entrances: Vec<RoomEntrance>,
    ids: FxHashMap<RoomCell, u32>,
    /// The post that each exit of each room leads to.
    arrivals: FxHashMap<(RoomId, u32), Option<u32>>,
    /// By room, the posts of every search that has run out of places. All ways from them lead to others of them.
    exhausted: FxHashMap<RoomId, Vec<u32>>,
    searches: u64,
    open: BinaryHeap<Reverse<(u64, u32)>>,
    paths: Vec<PartialRoomRoute>,
}

struct RoomEntrance {
    at: RoomCell,
    graph: Rc<NavGraph>,
    /// Not until a search goes on from here, since it takes the graphs of the rooms beyond.
    edges: Option<SmallVec<[ExitEdge; 4]>>,
    /// The number of the last search that came by.
    visited: u64,
    is_exhausted: bool,
}

#[derive(Clone, Copy)]
struct ExitEdge {
    exit: u32,
    cost: u32,
    to: u32,
}

#[derive(Clone, Copy)]
struct PartialRoomRoute {
    to: u32,
    exits_taken: u32,
    /// Its first exit, its last, and the post before that. They mean nothing if it has taken none.
    first_exit: u32,
    last_exit: u32,
    last_entrance: u32,
}

impl ExitCosts {
    /// With a `goal`, it skips what is known not to lead there. Otherwise each search for a place that cannot be
    /// reached would cover the whole world again.
    pub(super) fn explore(
        &mut self,
        atlas: &mut dyn RoomGraphs,
        from: RoomCell,
        goal: Option<RoomCell>,
        mut visit: impl FnMut(VisitedRoom) -> SearchControl,
    ) {
        if self.entrances.len() > MAX_ENTRANCES {
            *self = Self::default();
        }
        let skips_exhausted = goal.is_some_and(|goal| !self.exhausted_reach(goal));
        let (start, mut is_exhaustive) = (self.entrance_at(atlas, from), true);
        self.searches += 1;
        self.open.clear();
        self.open.push(Reverse((0, 0)));
        self.paths.clear();
        self.paths.push(PartialRoomRoute {
            to: start,
            exits_taken: 0,
            first_exit: 0,
            last_exit: 0,
            last_entrance: start,
        });
        while let Some(Reverse((cost, trail))) = self.open.pop() {
            let trail = self.paths[trail as usize];
            let post = &mut self.entrances[trail.to as usize];
            if std::mem::replace(&mut post.visited, self.searches) == self.searches
                || (skips_exhausted && post.is_exhausted)
            {
                continue;
            }
            match visit(self.report(trail, cost)) {
                SearchControl::Continue => self.expand(atlas, trail, cost),
                SearchControl::Skip => is_exhaustive = false,
                SearchControl::Stop => return,
            }
        }
        for trail in self.paths.iter().filter(|_| is_exhaustive) {
            let post = &mut self.entrances[trail.to as usize];
            if !std::mem::replace(&mut post.is_exhausted, true) {
                self.exhausted.entry(post.at.0).or_default().push(trail.to);
            }
        }
    }

    fn exhausted_reach(&self, (room, goal): RoomCell) -> bool {
        let mut posts =
            self.exhausted.get(&room).into_iter().flatten().map(|&post| &self.entrances[post as usize]);
        posts.any(|post| post.graph.reaches(post.at.1, goal))
    }

    #[inline]
    fn report(&self, trail: PartialRoomRoute, cost: u64) -> VisitedRoom<'_> {
        let (RoomEntrance { at: (room, cell), graph, .. }, has_left) =
            (&self.entrances[trail.to as usize], trail.exits_taken > 0);
        VisitedRoom {
            room: *room,
            cell: *cell,
            graph,
            cost,
            exits_taken: trail.exits_taken,
            first_exit: has_left.then_some(trail.first_exit as usize),
            came_from: has_left
                .then(|| (self.entrances[trail.last_entrance as usize].at, trail.last_exit as usize)),
        }
    }

    fn expand(&mut self, atlas: &mut dyn RoomGraphs, trail: PartialRoomRoute, cost: u64) {
        if self.entrances[trail.to as usize].edges.is_none() {
            self.entrances[trail.to as usize].edges = Some(self.find_edges(atlas, trail.to));
        }
        for way in self.entrances[trail.to as usize].edges.iter().flatten() {
            self.open.push(Reverse((cost + u64::from(way.cost), self.paths.len() as u32)));
            self.paths.push(PartialRoomRoute {
                to: way.to,
                exits_taken: trail.exits_taken + 1,
                first_exit: if trail.exits_taken == 0 { way.exit } else { trail.first_exit },
                last_exit: way.exit,
                last_entrance: trail.to,
            });
        }
    }

    fn entrance_at(&mut self, atlas: &mut dyn RoomGraphs, stop: RoomCell) -> u32 {
        *self.ids.entry(stop).or_insert_with(|| {
            self.entrances.push(RoomEntrance {
                at: stop,
                graph: atlas.graph(stop.0),
                edges: None,
                visited: 0,
                is_exhausted: false,
            });
            self.entrances.len() as u32 - 1
        })
    }

    fn find_edges(&mut self, atlas: &mut dyn RoomGraphs, post: u32) -> SmallVec<[ExitEdge; 4]> {
        let RoomEntrance { at: (room, cell), ref graph, .. } = self.entrances[post as usize];
        let (graph, exits) = (Rc::clone(graph), 0..atlas.room(room).exits.len() as u32);
        let way = |exit: u32| {
            let cost = graph.field_to_exit(atlas.room(room), exit as usize).tree.cost_from(&graph, cell)? + 1;
            Some(ExitEdge { exit, cost, to: self.arrival(atlas, room, exit)? })
        };
        exits.filter_map(way).collect()
    }

    fn arrival(&mut self, atlas: &mut dyn RoomGraphs, room: RoomId, exit: u32) -> Option<u32> {
        self.arrivals.get(&(room, exit)).copied().unwrap_or_else(|| {
            let door = atlas.beyond(room, exit as usize);
            let stop =
                door.and_then(|(next, door)| Some((next, atlas.graph(next).place_near(door.feet())?.cell)));
            let post = stop.map(|stop| self.entrance_at(atlas, stop));
            *self.arrivals.entry((room, exit)).or_insert(post)
        })
    }
}
