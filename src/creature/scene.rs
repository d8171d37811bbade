//! One room, frozen for a tick, as every mind in it finds it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use serde::Serialize;

use super::{Cast, KindId};
use crate::geometry::{Aabb, Cell, Facing, Vec2};
use crate::level::{Room, RoomId, Terrain};
use crate::physics::Body;
use crate::sight::sees_box;
use crate::tuning::SensesTuning;

const GRASP: f32 = 1.0;

/// Somewhere in the world. For a body, the middle of its feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Point {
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
    pub fn can_grasp(&self, at: Vec2) -> bool {
        let Aabb { min, max } = self.body.bounds();
        at.distance(at.clamp(min, max)) <= GRASP
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Player {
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

/// Every room's markers and dens, by name.
#[derive(Debug, Default)]
pub struct Landmarks {
    pub(super) markers: BTreeMap<Rc<str>, Vec<Point>>,
    pub(super) dens: BTreeMap<RoomId, Vec<(Rc<str>, Vec2)>>,
    /// For each room, those that its exits lead to.
    neighbours: Vec<Vec<RoomId>>,
}

impl Landmarks {
    /// Within this of a den, a creature heals and an ember is hoarded.
    pub const DEN_RADIUS: f32 = 1.5;
    pub fn new<'a>(rooms: impl Iterator<Item = &'a Room>) -> Self {
        let mut landmarks = Self::default();
        let rooms: Vec<_> = rooms.zip((0..).map(RoomId)).collect();
        let ids: BTreeMap<_, _> = rooms.iter().map(|&(room, id)| (&room.name, id)).collect();
        for (room, id) in rooms {
            landmarks
                .neighbours
                .push(room.exits.iter().filter_map(|exit| ids.get(&exit.to_room).copied()).collect());
            for marker in &room.markers {
                let point = Point { room: id, at: marker.cell.feet() };
                landmarks.markers.entry(marker.name.clone()).or_default().push(point);
            }
            for den in &room.dens {
                landmarks.dens.entry(id).or_default().push((den.kind.clone(), den.cell.feet()));
            }
        }
        landmarks
    }

    /// Of things in other rooms, the one fewest exits from `from`; the first, if no exits lead to any.
    pub(super) fn fewest_exits<T>(
        &self,
        from: RoomId,
        things: impl Iterator<Item = (RoomId, T)>,
    ) -> Option<T> {
        let mut by_room = BTreeMap::new();
        things.for_each(|(room, thing)| _ = by_room.entry(room).or_insert(thing));
        let (mut open, mut met) = (VecDeque::from([from]), BTreeSet::from([from]));
        while let Some(room) = open.pop_front().filter(|_| by_room.len() > 1) {
            if let Some(thing) = by_room.remove(&room) {
                return Some(thing);
            }
            open.extend(
                self.neighbours.get(room.index()).into_iter().flatten().filter(|&&next| met.insert(next)),
            );
        }
        by_room.into_values().next()
    }

    /// The dens in a room that are home to this kind.
    pub fn dens_of(&self, kind: KindId, room: RoomId, cast: &Cast) -> impl Iterator<Item = Vec2> {
        let houses =
            move |name: &str| cast.find(name).is_some_and(|owner| cast.get(owner).family.contains(&kind));
        self.dens.get(&room).into_iter().flatten().filter(move |(name, _)| houses(name)).map(|&(_, at)| at)
    }
}

#[derive(Debug)]
pub struct Scene {
    pub now: u32,
    pub room: RoomId,
    pub terrain: Terrain,
    pub cast: Rc<Cast>,
    pub landmarks: Rc<Landmarks>,
    pub tuning: SensesTuning,
    pub rain_near: bool,
    pub player: Option<Player>,
    /// The living, in order of kind and then of id.
    pub creatures: Vec<Actor>,
    /// Creatures in other rooms, of kinds that someone here names as a target.
    pub elsewhere: Vec<(RoomId, Actor)>,
    /// The loose ones.
    pub embers: Vec<Vec2>,
    /// Made during the last tick.
    pub noises: Vec<Noise>,
}

impl Scene {
    pub(super) fn of_kind(&self, kind: KindId) -> &[Actor] {
        let start = self.creatures.partition_point(|actor| actor.kind < Some(kind));
        let rest = &self.creatures[start..];
        &rest[..rest.partition_point(|actor| actor.kind == Some(kind))]
    }

    pub(super) fn player_here(&self) -> Option<&Player> {
        self.player.as_ref().filter(|player| player.room == self.room && !player.concealed)
    }

    /// Someone who is here and alive.
    pub(super) fn actor(&self, who: Subject, kind: Option<KindId>) -> Option<&Actor> {
        match (who, kind) {
            (Subject::Player, _) => self.player_here().map(|player| &player.actor),
            (Subject::Creature(id), Some(kind)) => {
                let actors = self.of_kind(kind);
                let before = actors
                    .partition_point(|actor| matches!(actor.who, Subject::Creature(other) if other < id));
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
