//! What has changed in each room since its file was read, and which rooms are on screen.

mod graphs;
pub mod mechanisms;
pub mod signals;
mod what_if;

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

pub use mechanisms::CrumbleBlock;
use serde::Serialize;

use super::rules::embers::LooseEmber;
use crate::content::Content;
use crate::creature::{CreatureId, KindId, Noise};
use crate::level::{Room, RoomId, Terrain};
use crate::nav::{NavGraph, RoutePlanner, RouteSearch};
use crate::physics::{LiftPlatform, PhysicsScene};
use crate::scratch::Scratch;
use graphs::{KindNavGraphs, RouteCache};

#[derive(Clone, Serialize)]
pub struct Rooms {
    pub states: Vec<RoomState>,
    /// The player's, the one just left, and any that the player is near across a seam.
    pub on_screen: Vec<OnScreenRoom>,
    /// Those that are on. A gate is open while the signal of its name is.
    pub signals: Rc<BTreeSet<Rc<str>>>,
    pub visited: BTreeSet<Rc<str>>,
    /// For each kind.
    route_caches: Scratch<Vec<RouteCache>>,
    /// For the few off-screen routes that no flow field has.
    pub(super) search: Scratch<RouteSearch>,
}

#[derive(Clone, Serialize)]
pub struct RoomState {
    /// A function of the room's file, the open gates and `blocks`.
    #[serde(skip)]
    pub terrain: Terrain,
    /// For each kind that has asked since the terrain last changed.
    #[serde(skip)]
    pub graphs: Vec<(KindId, Rc<NavGraph>)>,
    /// In the order of `Room::crumbles`.
    pub blocks: Vec<CrumbleBlock>,
    /// For each of the room's spawns, the creature that it last made.
    pub spawned: Vec<Option<CreatureId>>,
    pub embers: Vec<LooseEmber>,
    /// The signals that its plates and zones are holding on.
    pub held: Vec<Rc<str>>,
}

/// What a room has only while its creatures have bodies.
#[derive(Clone, Default, Serialize)]
pub struct OnScreenRoom {
    pub room: RoomId,
    pub planner: RoutePlanner,
    #[serde(skip)]
    pub lifts: Vec<LiftPlatform>,
    /// The lifts and the tops of `platform` creatures, lowest first.
    #[serde(skip)]
    pub(super) platforms: Vec<LiftPlatform>,
    /// To be heard on the next tick.
    pub(super) noises: Vec<Noise>,
    /// Whoever thinks or plans first has the whole budget, so the turn passes on from where it ran out.
    pub(super) first_to_think: CreatureId,
    pub(super) first_to_plan: CreatureId,
    /// The last tick on which the player was here.
    pub(super) last_watched: u64,
    /// Creatures that have reached an exit on this tick, and which.
    pub(super) leaving: Vec<(CreatureId, usize)>,
}

impl RoomState {
    pub(super) fn new(room: &Room) -> Self {
        let ember = |&cell| LooseEmber { id: (Rc::clone(&room.name), cell), at: cell.feet() };
        Self {
            terrain: room.terrain.clone(),
            graphs: Vec::new(),
            blocks: vec![CrumbleBlock::Whole; room.crumbles.len()],
            spawned: vec![None; room.spawns.len()],
            embers: room.embers.iter().map(ember).collect(),
            held: Vec::new(),
        }
    }
}

impl Rooms {
    pub(super) fn new(content: &Content) -> Self {
        let (on_screen, signals, visited, route_caches, search) = Default::default();
        let states = content.rooms().map(|(_, room)| RoomState::new(room)).collect();
        Self { states, on_screen, signals, visited, route_caches, search }
    }

    pub fn on_screen(&self, room: RoomId) -> Option<&OnScreenRoom> {
        self.on_screen.iter().find(|shown| shown.room == room)
    }

    pub(super) fn on_screen_mut(&mut self, room: RoomId) -> Option<&mut OnScreenRoom> {
        self.on_screen.iter_mut().find(|shown| shown.room == room)
    }

    pub(super) fn physics<'a>(&'a self, content: &'a Content, room: RoomId) -> PhysicsScene<'a> {
        let lifts = self.on_screen(room).map_or(&[][..], |shown| &shown.lifts);
        PhysicsScene { terrain: &self[room].terrain, lifts, physics: &content.tuning.physics }
    }

    pub(super) fn player_physics<'a>(&'a self, content: &'a Content, room: RoomId) -> PhysicsScene<'a> {
        let lifts = self.on_screen(room).map_or(&[][..], |shown| &shown.platforms);
        PhysicsScene { lifts, ..self.physics(content, room) }
    }

    /// The rooms as one kind of creature can travel them.
    pub(super) fn graphs<'a>(&'a mut self, content: &'a Content, kind: KindId) -> KindNavGraphs<'a> {
        if self.route_caches.len() <= kind.index() {
            self.route_caches.resize_with(kind.index() + 1, RouteCache::default);
        }
        KindNavGraphs { content, rooms: &mut self.states, cache: &mut self.route_caches[kind.index()], kind }
    }

    /// For when any room's cells, or the kinds, have changed.
    pub(super) fn forget_routes(&mut self) {
        self.route_caches.clear();
    }
}

impl Index<RoomId> for Rooms {
    type Output = RoomState;

    fn index(&self, room: RoomId) -> &RoomState {
        &self.states[room.index()]
    }
}

impl IndexMut<RoomId> for Rooms {
    fn index_mut(&mut self, room: RoomId) -> &mut RoomState {
        &mut self.states[room.index()]
    }
}
