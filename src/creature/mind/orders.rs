//! What a mind wants of its own body on this tick.

use std::rc::Rc;

use serde::Serialize;

use crate::geometry::{Facing, Vec2};
use crate::locomotion::MoveOrder;

#[derive(Debug, Default)]
pub struct Orders {
    pub movement: Option<MoveOrder>,
    pub face: Option<Facing>,
    /// Where its eyes are turned.
    pub gaze: Option<Vec2>,
    pub pose: Option<ScriptedAnimation>,
    pub shield: Shield,
    /// It is chasing or attacking, and so shows as hunting whatever it has sensed.
    pub hostile: bool,
    /// A small brain's leaf is still wishing.
    pub(crate) wishing: bool,
    /// It is about to die, vanish or become something else.
    pub(crate) is_ending: bool,
}

/// The sides from which nothing can hit a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Shield {
    pub front: bool,
    pub back: bool,
    pub top: bool,
}

/// An animation that a script plays, in place of whatever the body is doing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ScriptedAnimation {
    name: PoseName,
    /// From 0 to 1. It stays at 0 in one that has no set length.
    pub progress: f32,
    /// The tick.
    pub began: u64,
}

/// The built-in leaves' names need no allocation.
#[derive(Clone, Debug, PartialEq, Serialize)]
enum PoseName {
    Fixed(&'static str),
    Scripted(Rc<str>),
}

impl ScriptedAnimation {
    pub fn fixed(name: &'static str, progress: f32) -> Self {
        Self { name: PoseName::Fixed(name), progress, began: 0 }
    }

    pub fn scripted(name: Rc<str>, progress: f32) -> Self {
        Self { name: PoseName::Scripted(name), progress, began: 0 }
    }

    /// With when it began: now, unless it carries on from the tick before.
    pub fn following(self, before: Option<&Self>, now: u64) -> Self {
        let same = before.filter(|before| before.name() == self.name() && before.progress <= self.progress);
        Self { began: same.map_or(now, |before| before.began), ..self }
    }

    pub fn name(&self) -> &str {
        match &self.name {
            PoseName::Fixed(name) => name,
            PoseName::Scripted(name) => name,
        }
    }
}
