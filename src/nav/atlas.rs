//! Routes between rooms. Each graph knows the way from every place to each of its exits, so one search
//! covers the cells of the room that it starts in and only the exits of all the others.

use std::collections::BTreeMap;
use std::mem::take;
use std::rc::Rc;

use serde::Serialize;

use super::{ExitCosts, NavGraph};
use crate::geometry::{Cell, TICKS_PER_SECOND};
use crate::level::{Room, RoomId};

/// The rooms of a world, as one mover finds them now.
pub trait RoomGraphs {
    fn graph(&mut self, room: RoomId) -> Rc<NavGraph>;
    fn room(&self, room: RoomId) -> &Room;
    /// The room and cell that an exit leads to.
    fn beyond(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)>;
    /// Whether going from one place to the other would cut the mover off from its home.
    fn would_strand(&mut self, _from: RoomCell, _to: RoomCell) -> bool {
        false
    }
    /// Where searches may keep what they have worked out, for as long as no room changes.
    fn signposts(&mut self) -> Option<&mut ExitCosts> {
        None
    }
}

/// Leaving one room by one of its exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RoomExit {
    pub room: RoomId,
    pub exit: usize,
}

/// A place in some room.
pub type RoomCell = (RoomId, Cell);

/// A place at which a search between rooms has arrived.
pub struct VisitedRoom<'a> {
    pub room: RoomId,
    pub cell: Cell,
    pub graph: &'a NavGraph,
    /// In weighted ticks from the start.
    pub cost: u64,
    pub exits_taken: u32,
    /// The exit from the first room, and the stop before this one with the exit that led on from it.
    pub first_exit: Option<usize>,
    pub came_from: Option<(RoomCell, usize)>,
}

pub enum SearchControl {
    Continue,
    Skip,
    Stop,
}

/// Visits the start, and then each place that exits lead to from there, cheapest first.
pub fn search_rooms(
    atlas: &mut dyn RoomGraphs,
    from: RoomCell,
    visit: impl FnMut(VisitedRoom) -> SearchControl,
) {
    explore_toward(atlas, from, None, visit);
}

fn explore_toward(
    atlas: &mut dyn RoomGraphs,
    from: RoomCell,
    goal: Option<RoomCell>,
    visit: impl FnMut(VisitedRoom) -> SearchControl,
) {
    let mut signposts = atlas.signposts().map(take).unwrap_or_default();
    signposts.explore(atlas, from, goal, visit);
    if let Some(kept) = atlas.signposts() {
        *kept = signposts;
    }
}

/// The last stop on the cheapest way between two places, and the way's first exit. `note` sees every stop.
fn approach(
    atlas: &mut dyn RoomGraphs,
    from: RoomCell,
    to: RoomCell,
    mut note: impl FnMut(&VisitedRoom),
) -> Option<(RoomCell, Option<usize>)> {
    let mut best: Option<(u64, RoomCell, Option<usize>)> = None;
    explore_toward(
        atlas,
        from,
        Some(to),
        |explored @ VisitedRoom { room, cell, graph, cost, first_exit, .. }| {
            if best.is_some_and(|(least, ..)| least <= cost) {
                return SearchControl::Stop;
            }
            note(&explored);
            if room != to.0 || !graph.reaches(cell, to.1) {
                return SearchControl::Continue;
            }
            let stroll = cell.feet().distance(to.1.feet()) / graph.agent.gait.speed * TICKS_PER_SECOND;
            best = best.into_iter().chain([(cost + stroll as u64, (room, cell), first_exit)]).min();
            SearchControl::Skip
        },
    );
    best.map(|(_, stop, first_exit)| (stop, first_exit))
}

/// The exits to take, in order, on the cheapest way between two places; `None` if there is no way.
pub fn find_room_route(atlas: &mut dyn RoomGraphs, from: RoomCell, to: RoomCell) -> Option<Vec<RoomExit>> {
    let mut came_by = BTreeMap::new();
    let (last, _) =
        approach(atlas, from, to, |stop| _ = came_by.insert((stop.room, stop.cell), stop.came_from))?;
    let before = |stop: RoomCell| came_by.get(&stop).copied().flatten();
    let steps = std::iter::successors(before(last), |&(stop, _)| before(stop));
    let mut passages: Vec<RoomExit> = steps.map(|((room, _), exit)| RoomExit { room, exit }).collect();
    passages.reverse();
    Some(passages)
}

/// The first of those exits; `None` if there is no way, or if the way takes no exit.
pub fn first_exit(atlas: &mut dyn RoomGraphs, from: RoomCell, to: RoomCell) -> Option<usize> {
    approach(atlas, from, to, |_| {})?.1
}

pub fn has_room_route(atlas: &mut dyn RoomGraphs, from: RoomCell, to: RoomCell) -> bool {
    let mut found = false;
    explore_toward(atlas, from, Some(to), |VisitedRoom { room, cell, graph, .. }| {
        found = room == to.0 && graph.reaches(cell, to.1);
        if found { SearchControl::Stop } else { SearchControl::Continue }
    });
    found
}
