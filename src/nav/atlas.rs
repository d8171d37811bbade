//! Routes between rooms. Each graph knows the way from every place to each of its exits, so one search
//! covers the cells of the room that it starts in and only the exits of all the others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::rc::Rc;

use serde::Serialize;

use super::{Graph, Link, Search};
use crate::geometry::{Cell, TICKS_PER_SECOND};
use crate::level::{Room, RoomId};

/// The rooms of a world, as one mover finds them now.
pub trait Atlas {
    fn graph(&mut self, room: RoomId) -> Rc<Graph>;
    fn room(&self, room: RoomId) -> &Room;
    /// The room and cell that an exit leads to.
    fn beyond(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)>;
}

/// Leaving one room by one of its exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Passage {
    pub room: RoomId,
    pub exit: usize,
}

impl Graph {
    fn way_out(&self, room: &Room, exit: usize) -> &Search {
        let flood_each = || room.exits.iter().map(|exit| Search::flood(self, &exit.cells)).collect();
        &self.ways_out.get_or_init(flood_each)[exit]
    }

    /// The links from a place to an exit; `None` if there is no way.
    pub fn route_out<'a>(
        &'a self,
        room: &Room,
        from: Cell,
        exit: usize,
    ) -> Option<impl Iterator<Item = &'a Link> + use<'a>> {
        let search = self.way_out(room, exit);
        search.cost_from(self, from).map(|_| search.finish(self, from))
    }
}

/// The exits to take, in order, on the cheapest way between two places; `None` if there is no way.
pub fn find_passages(
    atlas: &mut dyn Atlas,
    from: (RoomId, Cell),
    to: (RoomId, Cell),
) -> Option<Vec<Passage>> {
    type Stop = (RoomId, Cell);
    let mut came_by: BTreeMap<Stop, Option<(Stop, usize)>> = BTreeMap::new();
    let mut open = BinaryHeap::from([Reverse((0u64, from, None))]);
    let mut last_stop = None;
    while let Some(Reverse((cost, stop, by))) = open.pop() {
        if came_by.contains_key(&stop) {
            continue;
        }
        let (room, cell) = stop;
        if stop == to {
            last_stop = Some(by);
            break;
        }
        came_by.insert(stop, by);
        let graph = atlas.graph(room);
        if room == to.0 && graph.reaches(cell, to.1) {
            let stroll = cell.feet().distance(to.1.feet()) / graph.mover.gait.speed * TICKS_PER_SECOND;
            open.push(Reverse((cost + stroll as u64, to, by)));
        }
        for exit in 0..atlas.room(room).exits.len() {
            let Some(leg) = graph.way_out(atlas.room(room), exit).cost_from(&graph, cell) else { continue };
            let Some((next_room, door)) = atlas.beyond(room, exit) else { continue };
            if let Some(arrival) = atlas.graph(next_room).place_near(door.feet()) {
                open.push(Reverse((cost + leg as u64 + 1, (next_room, arrival.cell), Some((stop, exit)))));
            }
        }
    }
    let steps = std::iter::successors(last_stop?, |(stop, _)| came_by.get(stop).copied().flatten());
    let mut passages: Vec<Passage> = steps.map(|((room, _), exit)| Passage { room, exit }).collect();
    passages.reverse();
    Some(passages)
}
