//! From a journey to the place in this room that the body should make for.

use serde::Serialize;

use super::Journey;
use crate::geometry::Cell;
use crate::level::RoomId;
use crate::nav::{NavGraph, RoomCell, RoomGraphs, RoutePreferences, first_exit, has_room_route};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RouteGoal {
    /// What the aim was worked out from: the journey's room and cell, and where the body was.
    wanted: (RoomId, Cell),
    from: Cell,
    pub place: Cell,
    /// The exit to take from there, if the way goes on through other rooms.
    pub exit: Option<usize>,
    /// Getting there ends the journey well.
    pub arrives: bool,
    /// The journey's point is in mid-air, and may yet come down.
    pub airborne: bool,
}

impl RouteGoal {
    pub fn choose(
        atlas: &mut dyn RoomGraphs,
        room: RoomId,
        from: Cell,
        journey: &Journey,
        taste: &RoutePreferences,
    ) -> Self {
        let (graph, far_graph) = (atlas.graph(room), atlas.graph(journey.room));
        let cell = Cell::of_feet(journey.point);
        let covering = far_graph.place_covering(journey.point);
        let goal = covering.or_else(|| far_graph.landing_below(journey.point));
        let airborne = covering.is_none() && goal.is_some();
        let aim = |place, exit, reaches| Self {
            wanted: (journey.room, cell),
            from,
            place,
            exit,
            arrives: reaches,
            airborne,
        };
        // A quarry is met where it will land. A fixed point in mid-air is only ever approached.
        let goal = goal
            .filter(|_| !airborne || journey.target_id.is_some() || journey.room != room)
            .map(|place| place.cell);

        let goal = goal.filter(|&goal| !atlas.would_strand((room, from), (journey.room, goal)));
        if let Some(goal) = goal.filter(|&goal| journey.room == room && graph.reaches(from, goal)) {
            return aim(goal, None, !airborne);
        }
        if let Some(exit) = goal.and_then(|goal| first_exit(atlas, (room, from), (journey.room, goal))) {
            let end = graph.field_to_exit(atlas.room(room), exit).end(&graph, from);
            return aim(end.map_or(from, |(cell, _)| cell), Some(exit), true);
        }
        let near = if journey.room == room {
            Some(cell)
        } else {
            goal.and_then(|goal| unreachable_exit(atlas, (room, from), (journey.room, goal)))
        };
        let Some(cell) = near else { return aim(from, None, false) };
        let closest = graph.closest(from, cell, taste.closest);
        let strands = closest.is_some_and(|place| atlas.would_strand((room, from), (room, place.cell)));
        let closest = if strands { graph.closest_returnable(from, cell, taste.closest) } else { closest };
        aim(closest.map_or(from, |place| place.cell), None, false)
    }

    /// An unchanged goal costs nothing, for as long as the body could go back to where it set out.
    pub(super) fn is_still_valid(&self, graph: &NavGraph, from: Cell, journey: &Journey) -> bool {
        self.wanted == (journey.room, Cell::of_feet(journey.point))
            && (graph.same_region(self.from, from) || (self.arrives && graph.reaches(from, self.place)))
    }
}

/// An exit of this room that is out of reach, and from which there would be a way to the goal.
fn unreachable_exit(atlas: &mut dyn RoomGraphs, (room, from): RoomCell, goal: RoomCell) -> Option<Cell> {
    let graph = atlas.graph(room);
    (0..atlas.room(room).exits.len()).find_map(|exit| {
        graph.field_to_exit(atlas.room(room), exit).end(&graph, from).is_none().then_some(())?;
        let (next, door) = atlas.beyond(room, exit)?;
        let arrival = atlas.graph(next).place_near(door.feet())?.cell;
        has_room_route(atlas, (next, arrival), goal).then(|| atlas.room(room).exits[exit].door())
    })
}
