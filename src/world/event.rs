//! What the world reports. An event serializes as it stands in a trace.

use std::rc::Rc;

use serde::Serialize;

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
}
