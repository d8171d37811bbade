//! What the gamepads are doing, on any system.

use crate::geometry::Vec2;

/// The four on the right are named for their places.
#[derive(Clone, Copy, PartialEq)]
pub enum PadButton {
    Left,
    Right,
    Up,
    Down,
    South,
    North,
    West,
    East,
    RightShoulder,
    Start,
}

/// Of all the pads together.
#[derive(Default)]
pub struct PadReading {
    /// Since the last reading, even if let go again.
    pub pressed: Vec<PadButton>,
    pub held: Vec<PadButton>,
    /// Each left stick, with y down.
    pub sticks: Vec<Vec2>,
}
