//! The one way to act on the world, and the one way to name whom.

use std::rc::Rc;

use serde::{Serialize, Serializer};

use super::{KindId, KnownPosition};
use crate::diagnostic::Problem;
use crate::geometry::{Aabb, Vec2};
use crate::level::RoomId;

/// Counted from 1, and never reused.
pub type CreatureId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Player,
    Creature(CreatureId),
}

impl Subject {
    pub fn id(self) -> Option<CreatureId> {
        if let Self::Creature(id) = self { Some(id) } else { None }
    }
}

/// As in a trace: a creature's id, or null for the player.
impl Serialize for Subject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id().serialize(serializer)
    }
}

/// Somewhere in the world. For a body, the middle of its feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct WorldPoint {
    pub room: RoomId,
    pub at: Vec2,
}

/// An attack harms whom it was aimed at, and any of the attacker's prey and threats in its way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Attack {
    pub damage: u32,
    pub aimed_at: Option<Subject>,
}

/// Queued along with whoever caused it, and applied in `world/effects.rs`.
#[derive(Clone, Debug)]
pub enum Effect {
    /// A speech bubble.
    Say(Rc<str>),
    /// A closure's `print` or `debug`.
    Print(String),
    /// A mistake that a running script has made.
    ScriptError(Box<Problem>),
    /// A blow at whatever is in `area`.
    Strike { area: Aabb, attack: Attack },
    /// A projectile, from the mouth.
    Shoot { velocity: Vec2, attack: Attack },
    /// Heard `radius` tiles away.
    Noise { at: WorldPoint, radius: f32 },
    /// Tells the pack within `radius`.
    CallPack { radius: f32, about: KnownPosition },
    /// A loose ember within reach.
    PickUp,
    /// The ember that it carries.
    Drop,
    /// A new creature, with the next id.
    Spawn { kind: KindId, at: WorldPoint },
    /// Takes a creature out of the world, with no death.
    Remove(CreatureId),
    /// A creature must be on screen, and stays in its room.
    Teleport { who: Subject, to: WorldPoint },
    /// Hands a body to plain physics at this velocity.
    Push { who: Subject, velocity: Vec2 },
    /// Opens or shuts every gate of this name.
    ToggleGate(Rc<str>),
}
