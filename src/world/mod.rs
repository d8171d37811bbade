//! The game as a value. Only [`World::tick`] and [`World::apply`] change it, and clones share nothing
//! that can change.

mod adopt;
mod census;
mod charts;
mod command;
mod creature;
mod dens;
mod encounters;
mod event;
mod journal;
mod mechanisms;
mod observer;
mod offscreen;
mod player;
mod population;
mod rehearsal;
mod rooms;
mod rules;
mod scenes;
mod seams;
mod stage;
mod staging;
mod think;
mod weather;
mod wishes;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

pub use census::Census;
pub use command::WorldCommand;
pub use creature::{Creature, CreatureBody, Presence};
pub use event::{Event, Who};
pub use journal::SavedProgress;
pub use mechanisms::CrumbleBlock;
pub use observer::{TickObserver, TickPhase};
pub use offscreen::OffScreenState;
pub use player::Player;
pub use rehearsal::{LinkFault, LinkTest};
pub use rules::*;
use serde::Serialize;
pub use stage::OnScreenRoom;
pub use staging::StagingEdit;
pub use weather::{Weather, WeatherPhase};

use crate::content::Content;
use crate::creature::{Effect, Scene};
use crate::level::{RoomId, Terrain};
use crate::nav::{NavGraph, RouteSearch};
use crate::physics::Input;
use crate::rng::RngState;
use crate::scratch::Scratch;
use charts::Almanac;
use journal::Story;
use population::Population;
use rooms::RoomState;
use weather::Sky;

#[derive(Clone, Serialize)]
pub struct World {
    #[serde(skip)]
    content: Rc<Content>,
    /// Ticks done so far.
    tick: u64,
    dice: RngState,
    player: Player,
    creatures: Population,
    last_id: u32,
    rooms: Vec<RoomState>,
    /// The realized rooms: the player's, and the one just left.
    stages: Vec<OnScreenRoom>,
    open_gates: BTreeSet<Rc<str>>,
    /// When each off-screen leg ends, and whose it is.
    timers: BinaryHeap<Reverse<(u64, u32)>>,
    /// The position of the creature whose small brain thinks next.
    next_thinker: usize,
    rules: Rules,
    sky: Sky,
    story: Story,
    /// For each kind of eater and prey, how many times.
    meals: BTreeMap<[Rc<str>; 2], u32>,
    /// Since they were last taken.
    #[serde(skip)]
    events: Vec<Event>,
    spare: Scratch<Workings>,
}

#[derive(Default)]
struct Workings {
    scene: Option<Rc<Scene>>,
    /// One mind's deeds, and everyone's.
    deeds: Vec<Effect>,
    all_deeds: Vec<(u32, Effect)>,
    /// For each kind.
    almanacs: Vec<Almanac>,
    search: RouteSearch,
}

impl World {
    pub fn new(content: Rc<Content>, seed: u64) -> Self {
        let mut world = Self {
            tick: 0,
            dice: RngState(seed),
            player: Player::at_start(&content),
            creatures: Population::default(),
            last_id: 0,
            rooms: content.rooms().map(|(_, room)| RoomState::new(room)).collect(),
            stages: Vec::new(),
            open_gates: BTreeSet::new(),
            timers: BinaryHeap::new(),
            next_thinker: 0,
            rules: Rules::new(&content),
            sky: Sky::default(),
            story: Story::default(),
            meals: BTreeMap::new(),
            events: Vec::new(),
            spare: Scratch::default(),
            content: Rc::clone(&content),
        };
        world.realize(Content::START);
        for (id, room) in content.rooms() {
            (0..room.spawns.len()).for_each(|spawn| world.fill_placement(id, spawn));
        }
        world
    }

    pub fn tick(&mut self, input: Input) {
        self.tick_in_laps(input, |_| {});
    }

    /// `lap` is told of each system as it ends.
    fn tick_in_laps(&mut self, input: Input, mut lap: impl FnMut(TickPhase)) {
        self.tick += 1;
        let input = self.heeded(input);
        self.move_lifts();
        for stage in 0..self.stages.len() {
            self.think(stage);
        }
        lap(TickPhase::Think);
        for stage in 0..self.stages.len() {
            self.move_figures(stage);
        }
        lap(TickPhase::Move);
        let moves = self.move_player(input);
        self.move_blocks();
        lap(TickPhase::Player);
        self.apply_rules(input, moves);
        self.cross_doors();
        self.follow_strays();
        self.retire_stages();
        lap(TickPhase::Rules);
        self.end_legs();
        self.run_small_brains();
        self.turn_weather();
        self.refill_dens();
        lap(TickPhase::Offscreen);
    }

    /// Covers all that the future depends on. It compares only within one build.
    pub fn hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(&postcard::to_stdvec(self).expect("world state holds only plain data"));
        hasher.finish()
    }

    /// Every graph that it keeps alive.
    pub fn graphs(&self) -> impl Iterator<Item = &Rc<NavGraph>> {
        self.rooms.iter().flat_map(|room| &room.graphs)
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    pub fn content(&self) -> &Rc<Content> {
        &self.content
    }

    /// Ticks done so far.
    pub fn now(&self) -> u64 {
        self.tick
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    /// In order of id, until one is removed.
    pub fn creatures(&self) -> &[Creature] {
        &self.creatures
    }

    pub fn creature(&self, id: u32) -> Option<&Creature> {
        self.creatures.get(self.index_of(id)?)
    }

    pub fn on_screen_rooms(&self) -> &[OnScreenRoom] {
        &self.stages
    }

    pub fn on_screen_room(&self, room: RoomId) -> Option<&OnScreenRoom> {
        self.stages.iter().find(|stage| stage.room == room)
    }

    /// Those in the player's room, in order of id.
    pub fn creatures_here(&self) -> impl Iterator<Item = &Creature> {
        self.on_screen_room(self.player.room)
            .into_iter()
            .flat_map(|stage| &stage.ids)
            .filter_map(|&id| self.creature(id))
    }

    fn room_name(&self, room: RoomId) -> Rc<str> {
        Rc::clone(&self.content.room(room).name)
    }

    /// A room's cells as they are now.
    pub fn terrain(&self, room: RoomId) -> &Terrain {
        &self.rooms[room.index()].terrain
    }

    /// A room's crumbling blocks, in the order of `Room::crumbles`.
    pub fn blocks(&self, room: RoomId) -> &[CrumbleBlock] {
        &self.rooms[room.index()].blocks
    }

    pub fn is_gate_open(&self, name: &str) -> bool {
        self.open_gates.contains(name)
    }

    fn index_of(&self, id: u32) -> Option<usize> {
        self.creatures.position(id)
    }
}
