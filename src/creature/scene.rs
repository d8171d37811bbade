//! One room, frozen for a tick, as every mind in it finds it.

use std::rc::Rc;

use serde::Serialize;

use super::{KindId, Personalities, PlaceIndex};
use crate::geometry::{Aabb, Cell, Facing, Vec2};
use crate::level::{RoomId, Terrain};
use crate::physics::Body;
use crate::sight::sees_box;
use crate::tuning::SensesTuning;

const PICK_UP_REACH: f32 = 1.0;

/// Somewhere in the world. For a body, the middle of its feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct WorldPoint {
    pub room: RoomId,
    pub at: Vec2,
}

/// Something that can be remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Subject {
    Player,
    Creature(u32),
    Place(Cell),
}

impl Subject {
    /// A creature's id.
    pub fn id(self) -> Option<u32> {
        if let Self::Creature(id) = self { Some(id) } else { None }
    }
}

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
    pub player: Option<SensedPlayer>,
    /// The living, in order of kind and then of id.
    pub creatures: Vec<Actor>,
    /// Creatures in other rooms, nearest first, of kinds that someone here names as a target.
    pub elsewhere: Vec<(RoomId, Actor)>,
    /// The loose ones.
    pub embers: Vec<Vec2>,
    /// Made during the last tick.
    pub noises: Vec<Noise>,
}

impl Scene {
    pub fn of_kind(&self, kind: KindId) -> &[Actor] {
        let start = self.creatures.partition_point(|actor| actor.kind < Some(kind));
        let rest = &self.creatures[start..];
        &rest[..rest.partition_point(|actor| actor.kind == Some(kind))]
    }

    pub(super) fn player_here(&self) -> Option<&SensedPlayer> {
        self.player.as_ref().filter(|player| player.room == self.room && !player.concealed)
    }

    /// Someone who is here and alive.
    pub(super) fn actor(&self, who: Subject, kind: Option<KindId>) -> Option<&Actor> {
        match (who, kind) {
            (Subject::Player, _) => self.player_here().map(|player| &player.actor),
            (Subject::Creature(id), Some(kind)) => {
                let actors = self.of_kind(kind);
                let before = actors.partition_point(|actor| actor.who.id() < Some(id));
                actors.get(before).filter(|actor| actor.who == who)
            }
            _ => None,
        }
    }

    pub(super) fn player_sees(&self, bounds: Aabb) -> bool {
        self.player_here().is_some_and(|player| {
            sees_box(&self.terrain, player.actor.body.eye(), player.lamp_radius, bounds)
        })
    }
}
