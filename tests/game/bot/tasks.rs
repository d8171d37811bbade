//! What the bot does next, and the way there by the player's graphs.

use std::rc::Rc;

use gloam::internals::geometry::{Aabb, Cell, Vec2, vec2};
use gloam::internals::level::{Room, RoomId};
use gloam::internals::nav::{
    LinkKind, NavAgentParams, NavGraph, RoomCell, RoomGraphs, RoomSearchVisit, SearchControl,
    find_room_route, search_rooms,
};
use gloam::internals::world::World;

use super::PlayStyle;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BotTask {
    /// An ember or a shelter.
    Touch(Aabb),
    /// A lever, a pipe or the beacon.
    Use(Cell),
    Leave(usize),
    /// A lift, from one floor to the other.
    Ride(Vec2, Vec2),
}

/// One body's graphs, for the rooms as they are now.
pub struct BotGraphs<'a> {
    pub world: &'a World,
    pub agent: NavAgentParams,
}

impl<'a> BotGraphs<'a> {
    pub fn of_player(world: &'a World) -> Self {
        Self { world, agent: NavAgentParams::new(world.content().player_gait(), &world.content().tuning) }
    }
}

impl RoomGraphs for BotGraphs<'_> {
    fn graph(&mut self, id: RoomId) -> Rc<NavGraph> {
        self.world.content().graph(id, self.world.terrain(id), &self.agent)
    }

    fn room(&self, id: RoomId) -> &Room {
        self.world.content().room(id)
    }

    fn exit_target(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        self.world.content().exit_target(room, exit)
    }
}

/// What is worth doing in a room, each with the cell to make for.
fn tasks_in(world: &World, id: RoomId, style: PlayStyle) -> Vec<(BotTask, Cell)> {
    let (room, content) = (world.content().room(id), world.content());
    if style != PlayStyle::Invincible && world.weather().is_threatening() {
        return room.shelters.iter().map(|&cell| (BotTask::Use(cell), cell)).collect();
    }
    let has_enough = content
        .rooms()
        .filter_map(|(_, room)| room.beacon)
        .any(|beacon| world.player().embers >= beacon.embers);
    let levers = room
        .levers
        .iter()
        .filter(|lever| !world.rooms().signals.contains(&lever.name))
        .map(|lever| lever.cell);
    let beacon = room.beacon.filter(|_| has_enough).map(|beacon| beacon.cell);
    let embers = world
        .embers(id)
        .filter(|_| !has_enough)
        .map(|at| (BotTask::Touch(Aabb::standing(at, vec2(0.6, 0.8))), Cell::of_feet(at)));
    let is_hurt = style == PlayStyle::Careful && world.player().health < content.tuning.combat.player_health;
    let shelters =
        room.shelters.iter().filter(|_| is_hurt).map(|&cell| (BotTask::Touch(cell.bounds()), cell));
    let shelters = shelters.filter(|_| id == world.player().room);
    beacon
        .into_iter()
        .chain(levers)
        .map(|cell| (BotTask::Use(cell), cell))
        .chain(embers)
        .chain(shelters)
        .collect()
}

/// The next thing to do in this room, the place to make for, and the task that it is a step toward.
pub fn choose(
    room_graphs: &mut BotGraphs,
    given_up: &[(RoomId, BotTask)],
    style: PlayStyle,
) -> Option<(BotTask, Cell, (RoomId, BotTask))> {
    let (world, here) = (room_graphs.world, room_graphs.world.player().room);
    let graph = room_graphs.graph(here);
    let from = graph.place_near(world.player().body.feet)?.cell;
    let mut chosen = None;
    search_rooms(room_graphs, (here, from), |RoomSearchVisit { room, cell, graph, .. }| {
        let open =
            tasks_in(world, room, style).into_iter().filter(|&(task, _)| !given_up.contains(&(room, task)));
        let placed = open.filter_map(|(task, at)| Some((task, graph.place_near(at.feet())?.cell)));
        let routed = placed
            .filter_map(|(task, to)| Some((graph.route(cell, to, &Default::default())?.len(), task, to)));
        chosen = routed.min_by_key(|&(length, ..)| length).map(|(_, task, to)| (room, task, to));
        if chosen.is_some() { SearchControl::Stop } else { SearchControl::Continue }
    });
    let (room, task, to) = chosen?;
    let (step, place) = next_step(room_graphs, (room, to), task)?;
    Some((step, place, (room, task)))
}

/// What to do in the player's room toward a task in any room, and the place to make for.
pub fn next_step(
    room_graphs: &mut BotGraphs,
    (room, to): RoomCell,
    task: BotTask,
) -> Option<(BotTask, Cell)> {
    let player = room_graphs.world.player();
    let (here, graph) = (player.room, room_graphs.graph(player.room));
    let from = graph.place_near(player.body.feet)?.cell;
    let (step, route) = match find_room_route(room_graphs, (here, from), (room, to))?.first() {
        Some(passage) => {
            (BotTask::Leave(passage.exit), graph.route_to_exit(from, passage.exit)?.copied().collect())
        }
        None => (task, graph.route(from, to, &Default::default())?),
    };
    Some(match route.iter().find(|link| matches!(link.kind, LinkKind::Pipe | LinkKind::Lift)) {
        Some(lift) if lift.kind == LinkKind::Lift => {
            (BotTask::Ride(lift.from.feet, lift.to.feet), lift.from.cell)
        }
        Some(pipe) => (BotTask::Use(pipe.from.cell), pipe.from.cell),
        None => (step, route.last().map_or(from, |link| link.to.cell)),
    })
}
