//! What the world reports. An event serializes as it stands in a trace.

use std::rc::Rc;

use serde::Serialize;

use super::Maker;
use crate::diagnostic::Problem;
use crate::geometry::Vec2;

/// A creature's id, or `None` for the player.
pub type Who = Option<u32>;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Say {
        id: u32,
        text: Rc<str>,
    },
    Reloaded,
    ReloadFailed(Box<Problem>),
    ScriptError(Box<Problem>),
    Jumped {
        id: Who,
    },
    Landed {
        id: Who,
        speed: f32,
    },
    /// A creature could not finish a link, and avoids it for a while.
    LinkFailed {
        id: u32,
        kind: &'static str,
        from: [i32; 2],
        to: [i32; 2],
    },
    /// Through an exit.
    Crossed {
        id: Who,
        from: Rc<str>,
        to: Rc<str>,
    },
    Gate {
        name: Rc<str>,
        open: bool,
    },
    BlockFell {
        room: Rc<str>,
        at: Vec2,
    },
    BlockLanded {
        room: Rc<str>,
        at: Vec2,
    },
    /// A closure's `print` or `debug`.
    Print {
        id: u32,
        text: String,
    },
    /// Closures used up a tick's budget, and this many creatures think late. Once between reloads.
    OverBudget {
        postponed: u32,
    },
    /// A creature has become calm, suspicious or hunting.
    Alert {
        id: u32,
        state: &'static str,
    },
    /// A creature has called its pack.
    Call {
        id: u32,
        radius: f32,
    },
    Noise {
        room: Rc<str>,
        at: Vec2,
        radius: f32,
        by: Maker,
    },
    Lamp {
        open: bool,
    },
    /// The player has thrown a stone.
    Threw,
    Shot {
        id: u32,
    },
    /// A stone or a shot has met a wall or a body.
    MissileLanded {
        room: Rc<str>,
        at: Vec2,
        stone: bool,
    },
    /// With the health that is left.
    Hit {
        id: Who,
        room: Rc<str>,
        at: Vec2,
        health: u32,
    },
    Stunned {
        id: u32,
    },
    Died {
        id: Who,
    },
    Respawned,
    Sheltered {
        room: Rc<str>,
        at: Vec2,
    },
    EmberTaken {
        id: Who,
        room: Rc<str>,
        at: Vec2,
    },
    EmberDropped {
        id: u32,
    },
    Weather {
        phase: &'static str,
        day: u32,
    },
    /// The player has tried to light the beacon, and lacks this many embers.
    Beacon {
        lit: bool,
        lacking: u32,
    },
    /// In a den.
    Born {
        id: u32,
        room: Rc<str>,
    },
    Ate {
        id: u32,
        prey: u32,
        room: Rc<str>,
    },
    /// The workbench has moved the run from one tick to another.
    Rewound {
        from: u64,
        to: u64,
    },
}

impl Event {
    /// Every `type`, in order. A test keeps this equal to the variants.
    pub const TYPES: &str = "say reloaded reload_failed script_error jumped landed link_failed crossed gate \
        block_fell block_landed print over_budget alert call noise lamp threw \
        shot missile_landed hit stunned died respawned sheltered ember_taken ember_dropped \
        weather beacon born ate rewound";
}
