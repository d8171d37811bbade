//! What the bot does next, and the way there by the player's graphs.

use std::collections::BTreeMap;
use std::rc::Rc;

use gloam::internals::geometry::{Aabb, Cell, Vec2, vec2};
use gloam::internals::level::{Room, RoomId};
use gloam::internals::nav::{
    LinkKind, NavAgentParams, NavGraph, RoomGraphs, SearchControl, VisitedRoom, find_room_route, search_rooms,
};
use gloam::internals::world::World;

use super::Temper;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    /// An ember or a shelter.
    Touch(Aabb),
    /// A lever, a pipe or the beacon.
    Use(Cell),
    Leave(usize),
    /// A lift, from one floor to the other.
    Ride(Vec2, Vec2),
}

/// The player's graphs, for the rooms as they are now.
pub struct Charts<'a> {
    pub world: &'a World,
    pub graphs: &'a mut BTreeMap<RoomId, Rc<NavGraph>>,
}

impl RoomGraphs for Charts<'_> {
    fn graph(&mut self, id: RoomId) -> Rc<NavGraph> {
        let (content, terrain) = (self.world.content(), self.world.terrain(id));
        if self.graphs.get(&id).is_none_or(|graph| graph.terrain() != terrain) {
            let mover = NavAgentParams::new(content.player_gait(), &content.tuning);
            self.graphs.insert(id, Rc::new(NavGraph::bake(content.room(id), terrain, &mover)));
        }
        Rc::clone(&self.graphs[&id])
    }

    fn room(&self, id: RoomId) -> &Room {
        self.world.content().room(id)
    }

    fn beyond(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        self.world.content().exit_target(room, exit)
    }
}

/// What is worth doing in a room, each with the cell to make for.
fn errands_in(world: &World, id: RoomId, temper: Temper) -> Vec<(Errand, Cell)> {
    let (room, content) = (world.content().room(id), world.content());
    if temper != Temper::Invincible && world.weather().is_threatening() {
        return room.shelters.iter().map(|&cell| (Errand::Use(cell), cell)).collect();
    }
    let has_enough = content
        .rooms()
        .filter_map(|(_, room)| room.beacon)
        .any(|beacon| world.player().embers >= beacon.embers);
    let levers = room
        .levers
        .iter()
        .filter(|lever| !world.rooms().open_gates.contains(&lever.name))
        .map(|lever| lever.cell);
    let beacon = room.beacon.filter(|_| has_enough).map(|beacon| beacon.cell);
    let embers = world
        .embers(id)
        .filter(|_| !has_enough)
        .map(|at| (Errand::Touch(Aabb::standing(at, vec2(0.6, 0.8))), Cell::of_feet(at)));
    let is_hurt = temper == Temper::Careful && world.player().health < content.tuning.combat.player_health;
    let shelters = room.shelters.iter().filter(|_| is_hurt).map(|&cell| (Errand::Touch(cell.bounds()), cell));
    let shelters = shelters.filter(|_| id == world.player().room);
    beacon
        .into_iter()
        .chain(levers)
        .map(|cell| (Errand::Use(cell), cell))
        .chain(embers)
        .chain(shelters)
        .collect()
}

/// The next thing to do in this room, the place to make for, and the errand that it is a step toward.
pub fn choose(
    charts: &mut Charts,
    given_up: &[(RoomId, Errand)],
    temper: Temper,
) -> Option<(Errand, Cell, (RoomId, Errand))> {
    let (world, here) = (charts.world, charts.world.player().room);
    let graph = charts.graph(here);
    let from = graph.place_near(world.player().body.feet)?.cell;
    let mut chosen = None;
    search_rooms(charts, (here, from), |VisitedRoom { room, cell, graph, .. }| {
        let open = errands_in(world, room, temper)
            .into_iter()
            .filter(|&(errand, _)| !given_up.contains(&(room, errand)));
        let placed = open.filter_map(|(errand, at)| Some((errand, graph.place_near(at.feet())?.cell)));
        let routed = placed
            .filter_map(|(errand, to)| Some((graph.route(cell, to, &Default::default())?.len(), errand, to)));
        chosen = routed.min_by_key(|&(length, ..)| length).map(|(_, errand, to)| (room, errand, to));
        if chosen.is_some() { SearchControl::Stop } else { SearchControl::Continue }
    });
    let (room, errand, to) = chosen?;
    let (step, route) = match find_room_route(charts, (here, from), (room, to))?.first() {
        Some(passage) => (
            Errand::Leave(passage.exit),
            graph.route_to_exit(charts.room(here), from, passage.exit)?.copied().collect(),
        ),
        None => (errand, graph.route(from, to, &Default::default())?),
    };
    Some(match route.iter().find(|link| matches!(link.kind, LinkKind::Pipe | LinkKind::Lift)) {
        Some(lift) if lift.kind == LinkKind::Lift => {
            (Errand::Ride(lift.from.feet, lift.to.feet), lift.from.cell, (room, errand))
        }
        Some(pipe) => (Errand::Use(pipe.from.cell), pipe.from.cell, (room, errand)),
        None => (step, route.last().map_or(from, |link| link.to.cell), (room, errand)),
    })
}
