//! One room, frozen for a tick, as every mind in it finds it.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;

use crate::creature::{CreatureId, KindId, Personalities, PlaceIndex, Subject, TargetPosition};
use crate::geometry::{Aabb, Facing, Vec2};
use crate::level::{RoomId, Terrain};
use crate::physics::Body;
use crate::sight::sees_box;
use crate::tuning::SensesTuning;

const PICK_UP_REACH: f32 = 1.0;

/// A body as minds find it.
#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub who: Subject,
    /// The player has none.
    pub kind: Option<KindId>,
    pub body: Body,
    pub facing: Facing,
    pub health: u32,
}

impl Actor {
    /// Whether an ember that lies at `at` is within its reach.
    pub fn can_pick_up(&self, at: Vec2) -> bool {
        let Aabb { min, max } = self.body.bounds();
        at.distance(at.clamp(min, max)) <= PICK_UP_REACH
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SensedPlayer {
    pub actor: Actor,
    /// Which may not be the scene's.
    pub room: RoomId,
    /// In a pipe or a shelter, or down: neither seeing nor seen.
    pub concealed: bool,
    pub lamp_open: bool,
    /// How far the player sees now.
    pub lamp_radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Noise {
    pub at: Vec2,
    /// How far ordinary ears hear it in the open.
    pub radius: f32,
    /// Nobody, for a stone.
    pub maker: Option<Subject>,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub now: u32,
    pub room: RoomId,
    pub terrain: Terrain,
    pub personalities: Rc<Personalities>,
    pub places: Rc<PlaceIndex>,
    pub tuning: SensesTuning,
    pub rain_near: bool,
    pub player: SensedPlayer,
    /// The living, in order of kind and then of id.
    pub creatures: Vec<Actor>,

    /// The loose ones.
    pub embers: Vec<Vec2>,
    /// Made during the last tick.
    pub noises: Vec<Noise>,
    pub cache: RefCell<SceneCache>,
}

/// Answers that the first mind to ask works out for the rest.
#[derive(Clone, Debug, Default)]
pub struct SceneCache {
    /// For a personality, the nearest of its family in another room.
    pub(super) elsewhere: Vec<(KindId, Option<TargetPosition>)>,
}

/// Every creature in the world, for what lies beyond a scene.
pub trait CreatureLookup {
    /// In order of id.
    fn residents(&self, room: RoomId) -> &[(CreatureId, KindId)];
    fn count(&self, kind: KindId) -> usize;
    /// Off screen it stands at the last place that it passed.
    fn actor(&self, id: CreatureId, personalities: &Personalities) -> Option<Actor>;
}

impl Scene {
    /// Becomes `next`, whose lists must be empty, and keeps the memory of its own.
    pub fn replace_with(&mut self, next: Self) {
        let Self { creatures, embers, noises, cache, .. } = std::mem::replace(self, next);
        (self.creatures, self.embers, self.noises, self.cache) = (creatures, embers, noises, cache);
        self.creatures.clear();
        self.embers.clear();
        self.noises.clear();
        self.cache.get_mut().elsewhere.clear();
    }

    /// Makes a scene with nothing in it one of another room.
    pub fn turn_to(&mut self, room: RoomId, terrain: &Terrain) {
        if self.room != room {
            (self.room, self.terrain) = (room, terrain.clone());
        }
        self.cache.get_mut().elsewhere.clear();
    }

    pub fn of_kind(&self, kind: KindId) -> &[Actor] {
        let start = self.creatures.partition_point(|actor| actor.kind < Some(kind));
        let rest = &self.creatures[start..];
        &rest[..rest.partition_point(|actor| actor.kind == Some(kind))]
    }

    pub(crate) fn player_here(&self) -> Option<&SensedPlayer> {
        Some(&self.player).filter(|player| player.room == self.room && !player.concealed)
    }

    /// Someone who is here and alive.
    pub(crate) fn actor(&self, who: Subject, kind: Option<KindId>) -> Option<&Actor> {
        match (who, kind) {
            (Subject::Player, _) => self.player_here().map(|player| &player.actor),
            (Subject::Creature(_), Some(kind)) => {
                let actors = self.of_kind(kind);
                let before = actors.partition_point(|actor| actor.who < who);
                actors.get(before).filter(|actor| actor.who == who)
            }
            _ => None,
        }
    }

    pub(crate) fn player_sees(&self, bounds: Aabb) -> bool {
        self.player_here().is_some_and(|player| {
            sees_box(&self.terrain, player.actor.body.eye(), player.lamp_radius, bounds)
        })
    }
}
