//! Routes between rooms. Each graph knows the way from every place to each of its exits, so one search
//! covers the cells of the room that it starts in and only the exits of all the others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::rc::Rc;

use serde::Serialize;

use super::{Graph, Link, Search, Ways};
use crate::geometry::{Cell, TICKS_PER_SECOND};
use crate::level::{Room, RoomId};

/// The rooms of a world, as one mover finds them now.
pub trait Atlas {
    fn graph(&mut self, room: RoomId) -> Rc<Graph>;
    fn room(&self, room: RoomId) -> &Room;
    /// The room and cell that an exit leads to.
    fn beyond(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)>;
    /// Whether going from one place to the other would cut the mover off from its home.
    fn would_strand(&mut self, _from: Stop, _to: Stop) -> bool {
        false
    }
}

/// Leaving one room by one of its exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Passage {
    pub room: RoomId,
    pub exit: usize,
}

impl Graph {
    fn way_out(&self, room: &Room, exit: usize) -> &Ways {
        let flood_each = || room.exits.iter().map(|exit| Search::flood(self, &exit.cells)).collect();
        &self.ways_out.get_or_init(flood_each)[exit]
    }

    /// The links from a place to an exit; `None` if there is no way.
    pub fn route_out<'a>(
        &'a self,
        room: &Room,
        from: Cell,
        exit: usize,
    ) -> Option<impl Iterator<Item = &'a Link> + Clone + use<'a>> {
        let ways = self.way_out(room, exit);
        ways.cost_from(self, from).map(|_| ways.from(self, from))
    }
}

type Stop = (RoomId, Cell);

/// A place at which a search between rooms has arrived.
pub struct Explored<'a> {
    pub room: RoomId,
    pub cell: Cell,
    pub graph: &'a Graph,
    /// In weighted ticks from the start.
    pub cost: u64,
    pub exits_taken: u32,
    /// The stop before this one, and the exit that led on from it.
    pub by: Option<(Stop, usize)>,
}

pub enum Onward {
    Yes,
    NotFromHere,
    Stop,
}

/// Visits the start, and then each place that exits lead to from there, cheapest first.
pub fn explore(atlas: &mut dyn Atlas, from: Stop, mut visit: impl FnMut(Explored) -> Onward) {
    let mut visited = BTreeSet::new();
    let mut open = BinaryHeap::from([Reverse((0, from, 0, None))]);
    while let Some(Reverse((cost, (room, cell), exits_taken, by))) = open.pop() {
        if !visited.insert((room, cell)) {
            continue;
        }
        let graph = atlas.graph(room);
        match visit(Explored { room, cell, graph: &graph, cost, exits_taken, by }) {
            Onward::Yes => {}
            Onward::NotFromHere => continue,
            Onward::Stop => return,
        }
        for exit in 0..atlas.room(room).exits.len() {
            let Some(leg) = graph.way_out(atlas.room(room), exit).cost_from(&graph, cell) else { continue };
            let Some((next_room, door)) = atlas.beyond(room, exit) else { continue };
            if let Some(arrival) = atlas.graph(next_room).place_near(door.feet()) {
                let by = Some(((room, cell), exit));
                open.push(Reverse((
                    cost + u64::from(leg) + 1,
                    (next_room, arrival.cell),
                    exits_taken + 1,
                    by,
                )));
            }
        }
    }
}

/// The exits to take, in order, on the cheapest way between two places; `None` if there is no way.
pub fn find_passages(atlas: &mut dyn Atlas, from: Stop, to: Stop) -> Option<Vec<Passage>> {
    let mut came_by = BTreeMap::new();
    let mut best: Option<(u64, Stop)> = None;
    explore(atlas, from, |Explored { room, cell, graph, cost, by, .. }| {
        if best.is_some_and(|(least, _)| least <= cost) {
            return Onward::Stop;
        }
        came_by.insert((room, cell), by);
        if room != to.0 || !graph.reaches(cell, to.1) {
            return Onward::Yes;
        }
        let stroll = cell.feet().distance(to.1.feet()) / graph.mover.gait.speed * TICKS_PER_SECOND;
        best = best.into_iter().chain([(cost + stroll as u64, (room, cell))]).min();
        Onward::NotFromHere
    });
    let before = |stop: Stop| came_by.get(&stop).copied().flatten();
    let steps = std::iter::successors(before(best?.1), |&(stop, _)| before(stop));
    let mut passages: Vec<Passage> = steps.map(|((room, _), exit)| Passage { room, exit }).collect();
    passages.reverse();
    Some(passages)
}
