//! Routes between rooms. Each graph knows the route from every place to each of its exits, so one search
//! covers the cells of the room that it starts in and only the exits of all the others.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;

use super::{ExitCosts, NavGraph};
use crate::geometry::{Cell, TICKS_PER_SECOND};
use crate::level::{Room, RoomId};

/// The graph of every room for one agent, and how the rooms are joined.
pub trait RoomGraphs {
    fn graph(&mut self, room: RoomId) -> Rc<NavGraph>;
    fn room(&self, room: RoomId) -> &Room;
    /// The room and cell that an exit leads to.
    fn exit_target(&self, room: RoomId, exit: usize) -> Option<RoomCell>;
    /// Whether going from one place to the other would cut the agent off from its home.
    fn would_strand(&mut self, _from: RoomCell, _to: RoomCell) -> bool {
        false
    }
    /// A cache for searches, which is valid for as long as no room changes.
    fn exit_costs(&mut self) -> Option<&mut ExitCosts> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RoomAndExitIndex {
    pub room: RoomId,
    pub exit: usize,
}

pub type RoomCell = (RoomId, Cell);

/// A place at which a search between rooms has arrived.
pub struct RoomSearchVisit<'a> {
    pub room: RoomId,
    pub cell: Cell,
    pub graph: &'a NavGraph,
    /// In weighted ticks from the start.
    pub cost: u64,
    pub exits_taken: u32,
    /// The exit from the first room.
    pub first_exit: Option<usize>,
    /// The place visited before this one, and the exit taken from there.
    pub came_from: Option<(RoomCell, usize)>,
}

pub enum SearchControl {
    Continue,
    /// Go on, but not from this place.
    Skip,
    Stop,
}

/// Visits the start, and then each place that exits lead to from there, cheapest first.
pub fn search_rooms(
    graphs: &mut dyn RoomGraphs,
    from: RoomCell,
    visit: impl FnMut(RoomSearchVisit) -> SearchControl,
) {
    ExitCosts::search(graphs, from, None, visit);
}

/// The last entrance on the cheapest route between two places, and the route's first exit.
fn best_entrance(
    graphs: &mut dyn RoomGraphs,
    from: RoomCell,
    to: RoomCell,
    mut on_visit: impl FnMut(&RoomSearchVisit),
) -> Option<(RoomCell, Option<usize>)> {
    let mut best: Option<(u64, RoomCell, Option<usize>)> = None;
    ExitCosts::search(graphs, from, Some(to), |visited| {
        let RoomSearchVisit { room, cell, graph, cost, first_exit, .. } = visited;
        if best.is_some_and(|(least, ..)| least <= cost) {
            return SearchControl::Stop;
        }
        on_visit(&visited);
        if room != to.0 || !graph.reaches(cell, to.1) {
            return SearchControl::Continue;
        }
        let walk_ticks = cell.feet().distance(to.1.feet()) / graph.agent.gait.speed * TICKS_PER_SECOND;
        let candidate = (cost + walk_ticks as u64, (room, cell), first_exit);
        best = Some(best.map_or(candidate, |best| best.min(candidate)));
        SearchControl::Skip
    });
    best.map(|(_, entrance, first_exit)| (entrance, first_exit))
}

/// The exits to take, in order, on the cheapest route between two places; `None` if there is no route.
pub fn find_room_route(
    graphs: &mut dyn RoomGraphs,
    from: RoomCell,
    to: RoomCell,
) -> Option<Vec<RoomAndExitIndex>> {
    let (mut came_from, mut exits) = (BTreeMap::new(), Vec::new());
    let (mut here, _) = best_entrance(graphs, from, to, |visited| {
        came_from.insert((visited.room, visited.cell), visited.came_from);
    })?;
    while let Some(&Some((previous, exit))) = came_from.get(&here) {
        exits.push(RoomAndExitIndex { room: previous.0, exit });
        here = previous;
    }
    exits.reverse();
    Some(exits)
}

/// The first of those exits; `None` if there is no route, or if the route takes no exit.
pub fn first_exit(graphs: &mut dyn RoomGraphs, from: RoomCell, to: RoomCell) -> Option<usize> {
    if graphs.room(from.0).exits.is_empty() {
        return None;
    }
    best_entrance(graphs, from, to, |_| {})?.1
}

pub fn has_room_route(graphs: &mut dyn RoomGraphs, from: RoomCell, to: RoomCell) -> bool {
    let mut found = false;
    ExitCosts::search(graphs, from, Some(to), |RoomSearchVisit { room, cell, graph, .. }| {
        found = room == to.0 && graph.reaches(cell, to.1);
        if found { SearchControl::Stop } else { SearchControl::Continue }
    });
    found
}
