//! From a journey to the place in this room that the body should head for.

use serde::Serialize;

use super::Journey;
use crate::geometry::Cell;
use crate::level::RoomId;
use crate::nav::{NavGraph, RoomCell, RoomGraphs, RoutePreferences, first_exit, has_room_route};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RouteGoal {
    /// What the goal was chosen for: the journey's room and cell, and where the body was.
    wanted: RoomCell,
    from: Cell,
    pub place: Cell,
    /// The exit to take from there, if the route goes on through other rooms.
    pub exit: Option<usize>,
    /// False if the place is only as close as the body can get.
    pub arrives: bool,
    /// The journey's point is in mid-air, and may yet come down.
    pub airborne: bool,
}

impl RouteGoal {
    pub fn choose(
        graphs: &mut dyn RoomGraphs,
        room: RoomId,
        from: Cell,
        journey: &Journey,
        preferences: &RoutePreferences,
    ) -> Self {
        let (graph, is_here) = (graphs.graph(room), journey.room == room);
        let far_graph = if is_here { graph.clone() } else { graphs.graph(journey.room) };
        let (start, wanted) = ((room, from), (journey.room, Cell::of_feet(journey.point)));
        let (mut end, airborne) = far_graph.place_or_landing(journey.point).unzip();
        let airborne = airborne == Some(true);
        // A point in rock is only ever approached. A moving target may be passing through, in a pipe.
        let in_rock = journey.target_id.is_none() && far_graph.is_in_rock(journey.point);
        if in_rock && !is_here && end.is_none() {
            end = far_graph.place_near(journey.point);
        }
        let stay = Self { wanted, from, place: from, exit: None, arrives: false, airborne };
        let mut near = if is_here { Some(wanted.1) } else { None };
        // A moving target is met where it will land. A fixed point in mid-air is only ever approached.
        if let Some(end) = end.map(|place| (journey.room, place.cell))
            && (!airborne || journey.target_id.is_some() || !is_here)
            && !graphs.would_strand(start, end)
        {
            if is_here && graph.reaches(from, end.1) {
                return Self { place: end.1, arrives: !airborne && !in_rock, ..stay };
            } else if let Some(exit) = first_exit(graphs, start, end) {
                let door = graph.field_to_exit(exit).end(&graph, from);
                let place = door.map_or(from, |(cell, _)| cell);
                return Self { place, exit: Some(exit), arrives: true, ..stay };
            } else if !is_here {
                near = unreachable_exit(graphs, start, end);
            }
        }
        let Some(near) = near else { return stay };
        let mut closest = graph.closest(from, near, preferences.closest, false);
        if closest.is_some_and(|place| graphs.would_strand(start, (room, place.cell))) {
            closest = graph.closest(from, near, preferences.closest, true);
        }
        Self { place: closest.map_or(from, |place| place.cell), ..stay }
    }

    /// A goal is kept while the journey's cell is unchanged and the body could go back to where it set out.
    pub(super) fn is_still_valid(&self, graph: &NavGraph, from: Cell, journey: &Journey) -> bool {
        self.wanted == (journey.room, Cell::of_feet(journey.point))
            && (self.from == from
                || graph.same_region(self.from, from)
                || (self.arrives && graph.reaches(from, self.place)))
    }
}

/// An exit of this room that is out of reach, and from which there would be a route to the goal.
fn unreachable_exit(graphs: &mut dyn RoomGraphs, (room, from): RoomCell, goal: RoomCell) -> Option<Cell> {
    let graph = graphs.graph(room);
    for exit in 0..graphs.room(room).exits.len() {
        if graph.route_to_exit(from, exit).is_none()
            && let Some((next, door)) = graphs.exit_target(room, exit)
            && let Some(arrival) = graphs.graph(next).place_near(door.feet())
            && has_room_route(graphs, (next, arrival.cell), goal)
        {
            return Some(graphs.room(room).exits[exit].door());
        }
    }
    None
}
