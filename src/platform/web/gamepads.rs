//! Gamepads in the browser's standard layout.

use serde::Deserialize;

use super::host;
use crate::geometry::Vec2;
use crate::platform::{PadButton, PadReading};

const BUTTONS: [(usize, PadButton); 10] = [
    (0, PadButton::South),
    (1, PadButton::East),
    (2, PadButton::West),
    (3, PadButton::North),
    (5, PadButton::RightShoulder),
    (9, PadButton::Start),
    (12, PadButton::Up),
    (13, PadButton::Down),
    (14, PadButton::Left),
    (15, PadButton::Right),
];

#[derive(Deserialize)]
struct Pad {
    buttons: Vec<bool>,
    stick: Vec2,
}

pub struct PadReader {
    held: Vec<PadButton>,
}

impl PadReader {
    pub fn open() -> Self {
        Self { held: Vec::new() }
    }

    pub fn read(&mut self) -> PadReading {
        let pads: Vec<Pad> = host::call("gamepads", [(); 0]).unwrap_or_default();
        let is_held = |index| pads.iter().any(|pad| pad.buttons.get(index) == Some(&true));
        let held: Vec<_> = BUTTONS.iter().filter(|entry| is_held(entry.0)).map(|entry| entry.1).collect();
        let pressed = held.iter().copied().filter(|button| !self.held.contains(button)).collect();
        self.held.clone_from(&held);
        PadReading { pressed, held, sticks: pads.iter().map(|pad| pad.stick).collect() }
    }
}
