//! What a mind wants done on this tick. The world does it after everyone has thought.

use std::rc::Rc;

use serde::Serialize;

use super::{KnownPosition, Subject};
use crate::diagnostic::Problem;
use crate::geometry::{Aabb, Facing, Vec2};
use crate::locomotion::MoveOrder;

#[derive(Debug, Default)]
pub struct Orders {
    pub movement: Option<MoveOrder>,
    pub face: Option<Facing>,
    /// Where its eyes are turned.
    pub gaze: Option<Vec2>,
    pub pose: Option<Pose>,
    /// It is chasing or attacking, and so shows as hunting whatever it has sensed.
    pub hostile: bool,
    /// A small brain's leaf is still wishing.
    pub(super) wishing: bool,
    pub effects: Vec<Effect>,
}

/// An animation that a script plays, in place of whatever the legs are doing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pose {
    name: PoseName,
    /// From 0 to 1.
    pub progress: f32,
}

/// The built-in leaves' names need no allocation.
#[derive(Clone, Debug, PartialEq, Serialize)]
enum PoseName {
    Fixed(&'static str),
    Scripted(Rc<str>),
}

impl Pose {
    pub fn fixed(name: &'static str, progress: f32) -> Self {
        Self { name: PoseName::Fixed(name), progress }
    }

    pub fn scripted(name: Rc<str>, progress: f32) -> Self {
        Self { name: PoseName::Scripted(name), progress }
    }

    pub fn name(&self) -> &str {
        match &self.name {
            PoseName::Fixed(name) => name,
            PoseName::Scripted(name) => name,
        }
    }
}

/// An attack harms whom it was aimed at, and any of the attacker's prey and threats in its way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Attack {
    pub damage: u32,
    pub aimed_at: Option<Subject>,
}

#[derive(Debug)]
pub enum Effect {
    Say(Rc<str>),
    /// A closure's `print` or `debug`.
    Print(String),
    ScriptError(Box<Problem>),
    Strike {
        area: Aabb,
        blow: Attack,
    },
    Shoot {
        velocity: Vec2,
        blow: Attack,
    },
    Noise {
        radius: f32,
    },
    /// Tells the pack within `radius`.
    CallPack {
        radius: f32,
        news: KnownPosition,
    },
    PickUp,
    Drop,
}
