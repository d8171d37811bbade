//! The one way to act on the world, and the one way to name whom.

use std::rc::Rc;

use serde::{Serialize, Serializer};

use super::{KindId, KnownPosition, ReloadIdMap};
use crate::diagnostic::Problem;
use crate::geometry::{Aabb, Facing, Vec2};
use crate::level::{RoomId, RoomParamValue};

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

/// What sort of thing set off a reaction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum ReactionCause {
    Touch,
    Stomp,
    Strike,
    Blast,
    Shot,
    Stone,
    Spikes,
    Use,
    /// A leaf such as `harm`, `stun` or `die`.
    #[default]
    Script,
}

impl ReactionCause {
    /// In the order of the variants.
    pub const NAMES: [&str; 9] =
        ["touch", "stomp", "strike", "blast", "shot", "stone", "spikes", "use", "script"];
}

/// An attack harms whom it was aimed at, and any of the attacker's prey and threats in its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Attack {
    pub damage: u32,
    pub aimed_at: Option<Subject>,
    /// And anyone else in its way.
    pub harms_everyone: bool,
    pub ignores_grace: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shot {
    pub attack: Attack,
    /// Times the world's.
    pub gravity: f32,
    /// Off terrain, before it ends.
    pub bounces: u32,
}

#[derive(Clone, Debug)]
pub struct Summon {
    pub kind: KindId,
    pub at: WorldPoint,
    pub facing: Facing,
    pub params: Rc<[(String, RoomParamValue)]>,
    /// It is thrown at this, unless it is zero.
    pub velocity: Vec2,
    /// It dies or vanishes when its summoner does.
    pub is_bound: bool,
}

/// How a body is held.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Grip {
    /// From the holder's feet to the body's, with x along the way that the holder faces.
    pub offset: Vec2,
    /// This many hits on the holder end the hold. At 0, none do.
    pub hits: u32,
    /// The body is not drawn.
    pub hides: bool,
}

/// Queued along with whoever caused it, and applied in `world/effects.rs`.
#[derive(Clone, Debug)]
pub enum Effect {
    /// A speech bubble.
    Say(Rc<str>),
    /// An animation that plays through once.
    Animate(Rc<str>),
    /// A cue, by its name.
    Sound(Rc<str>),
    /// A closure's `print` or `debug`.
    Print(String),
    /// A mistake that a running script has made.
    ScriptError(Box<Problem>),
    /// A blow at whatever is in `area`.
    Strike { area: Aabb, attack: Attack, cause: ReactionCause },
    /// A projectile, from the mouth.
    Shoot { velocity: Vec2, shot: Shot },
    /// Heard `radius` tiles away.
    Noise { at: WorldPoint, radius: f32 },
    /// Tells the pack within `radius`.
    CallPack { radius: f32, about: KnownPosition },
    /// A loose ember within reach.
    PickUp,
    /// The ember that it carries.
    Drop,
    /// A new creature, with the next id. If a creature made it, it is that one's own.
    Summon(Summon),
    /// Another personality takes over the same creature.
    Become { kind: KindId, keeps_health: bool },
    /// With its `dying` reaction and a corpse.
    Die,
    /// With no knock-back, and past any shield.
    Harm { who: Subject, hits: u32, ignores_grace: bool },
    /// Up to its full health.
    Heal { who: Subject, hits: u32 },
    /// It loses control of its body.
    Stun { who: Subject, ticks: u32 },
    /// It moves itself at this share of its speed.
    Slow { who: Subject, pace: f32, ticks: u32 },
    /// Takes hold of a body, or changes how it holds it.
    Grab { who: Subject, grip: Grip },
    /// Lets go of the body that it holds.
    Release,
    /// The same, and the body is helpless for `ticks`.
    Hurl { velocity: Vec2, ticks: u32 },
    /// Takes a creature out of the world, with no death.
    Remove(CreatureId),
    /// What it holds goes with it.
    Teleport { who: Subject, to: WorldPoint },
    /// Hands a body to plain physics at this velocity, divided by its weight.
    Push { who: Subject, velocity: Vec2 },
    /// A lever: turns a signal on if it is off, and off if it is on.
    Toggle(Rc<str>),
    /// The gates of this name are open while it is on.
    Signal { name: Rc<str>, on: bool },
    /// Ends the game.
    Win,
}

impl Effect {
    /// A creature with its personality's own params, facing right.
    pub fn spawn(kind: KindId, at: WorldPoint) -> Self {
        Self::Summon(Summon {
            kind,
            at,
            facing: Facing::Right,
            params: Rc::new([]),
            velocity: Vec2::ZERO,
            is_bound: false,
        })
    }

    /// For one that was queued before a reload and is applied after it. Nothing, if its kind or its room is
    /// gone.
    pub fn remapped(mut self, map: &ReloadIdMap) -> Option<Self> {
        match &mut self {
            Self::Noise { at: point, .. } | Self::Teleport { to: point, .. } => *point = map.point(*point)?,
            Self::CallPack { about, .. } => *about = about.remapped(map)?,
            Self::Summon(Summon { kind, at, .. }) => (*kind, *at) = (map.kind(*kind)?, map.point(*at)?),
            Self::Become { kind, .. } => *kind = map.kind(*kind)?,
            _ => {}
        }
        Some(self)
    }
}
