//! A bot that plays the shipped world to its ending. It only ever presses the player's keys: the player's
//! graph tells it where to go next, and a search through the player's step tells it what to press.

mod fingers;

use std::collections::BTreeMap;
use std::rc::Rc;

use gloam::internals::geometry::{Aabb, Cell, vec2};
use gloam::internals::level::{Room, RoomId};
use gloam::internals::nav::{Atlas, Explored, Graph, LinkKind, Mover, Onward, Site, explore, find_passages};
use gloam::internals::physics::Input;
use gloam::internals::world::{Command, World};

use crate::shipped;
use crate::support::keys;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Errand {
    /// An ember.
    Touch(Aabb),
    /// A lever, a pipe or the beacon.
    Use(Cell),
    Leave(usize),
}

/// The player's graphs, for the rooms as they are now.
struct Charts<'a> {
    world: &'a World,
    graphs: &'a mut BTreeMap<RoomId, Rc<Graph>>,
}

impl Atlas for Charts<'_> {
    fn graph(&mut self, id: RoomId) -> Rc<Graph> {
        let (content, terrain) = (self.world.content(), self.world.terrain(id));
        if self.graphs.get(&id).is_none_or(|graph| graph.terrain() != terrain) {
            let mover = Mover::new(content.player_gait(), &content.tuning);
            self.graphs
                .insert(id, Rc::new(Graph::bake(Site { terrain, room: content.room(id), mover: &mover })));
        }
        Rc::clone(&self.graphs[&id])
    }

    fn room(&self, id: RoomId) -> &Room {
        self.world.content().room(id)
    }

    fn beyond(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        self.world.content().beyond(room, exit)
    }
}

/// What is worth doing in a room, each with the cell to make for.
fn errands_in(world: &World, id: RoomId) -> Vec<(Errand, Cell)> {
    let (room, content) = (world.content().room(id), world.content());
    let has_enough = content
        .rooms()
        .filter_map(|(_, room)| room.beacon)
        .any(|beacon| world.hero().embers >= beacon.embers);
    let levers = room.levers.iter().filter(|lever| !world.is_gate_open(&lever.name)).map(|lever| lever.cell);
    let beacon = room.beacon.filter(|_| has_enough).map(|beacon| beacon.cell);
    let embers = world
        .embers(id)
        .filter(|_| !has_enough)
        .map(|at| (Errand::Touch(Aabb::standing(at, vec2(0.6, 0.8))), Cell::of_feet(at)));
    beacon.into_iter().chain(levers).map(|cell| (Errand::Use(cell), cell)).chain(embers).collect()
}

/// The next thing to do in this room, the place to make for, and the errand that it is a step toward.
fn choose(charts: &mut Charts, given_up: &[(RoomId, Errand)]) -> Option<(Errand, Cell, (RoomId, Errand))> {
    let (world, here) = (charts.world, charts.world.player().room);
    let graph = charts.graph(here);
    let from = graph.place_near(world.player().body.feet)?.cell;
    let mut chosen = None;
    explore(charts, (here, from), |Explored { room, cell, graph, .. }| {
        let open =
            errands_in(world, room).into_iter().filter(|&(errand, _)| !given_up.contains(&(room, errand)));
        let placed = open.filter_map(|(errand, at)| Some((errand, graph.place_near(at.feet())?.cell)));
        let routed = placed
            .filter_map(|(errand, to)| Some((graph.route(cell, to, &Default::default())?.len(), errand, to)));
        chosen = routed.min_by_key(|&(length, ..)| length).map(|(_, errand, to)| (room, errand, to));
        if chosen.is_some() { Onward::Stop } else { Onward::Yes }
    });
    let (room, errand, to) = chosen?;
    let (step, route) = match find_passages(charts, (here, from), (room, to))?.first() {
        Some(passage) => (
            Errand::Leave(passage.exit),
            graph.route_out(charts.room(here), from, passage.exit)?.copied().collect(),
        ),
        None => (errand, graph.route(from, to, &Default::default())?),
    };
    Some(match route.iter().find(|link| link.kind == LinkKind::Pipe) {
        Some(pipe) => (Errand::Use(pipe.from.cell), pipe.from.cell, (room, errand)),
        None => (step, route.last().map_or(from, |link| link.to.cell), (room, errand)),
    })
}

#[test]
fn a_bot_plays_from_the_start_to_the_ending() {
    let mut world = World::new(shipped(), 0);
    world.apply(Command::Invincible(true));
    let (mut graphs, mut given_up) = (BTreeMap::new(), Vec::new());
    while !world.is_beacon_lit() {
        let (room, feet) = (world.player().room, world.player().body.feet);
        let story = format!(
            "in {} at {feet} with {} embers, having given up {given_up:?}",
            world.content().room(room).name,
            world.hero().embers
        );
        assert!(world.now() < 40 * 3600, "forty minutes, and {story}");
        let mut charts = Charts { world: &world, graphs: &mut graphs };
        let (step, place, errand) =
            choose(&mut charts, &given_up).unwrap_or_else(|| panic!("nothing left to do {story}"));
        let Some(presses) = fingers::plan(&world, &charts.graph(room), step, place) else {
            given_up.push(errand);
            continue;
        };
        // The plan stands for as long as the world does as it foresaw.
        let done = presses.into_iter().all(|(input, foreseen)| {
            world.tick(input);
            world.player().room == room && world.player().body.feet == foreseen
        });
        if done && matches!(step, Errand::Use(_)) {
            world.tick(keys("use"));
            given_up.clear();
        }
        while world.player().pipe.is_some()
            || (!world.player().body.grounded && !world.player().controls.climbing && done)
        {
            world.tick(Input::NONE);
        }
        world.take_events().for_each(drop);
    }
    let visited = world.journal().visited.len();
    println!("{:.1} minutes, {visited} rooms, {} embers", world.now() as f32 / 3600.0, world.hero().embers);
    assert!(visited >= 8, "the ending is no short walk");
}
