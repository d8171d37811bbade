//! Any gamepad that is plugged in, with a fixed layout.

use super::MenuInput;
use crate::physics::{Input, Key};
use crate::platform::{PadButton, PadReader};

/// How far the stick must lean. Down needs more, so that running does not turn into crawling.
const DEAD_ZONE: f32 = 0.4;
const DEAD_ZONE_DOWN: f32 = 0.7;
const BUTTONS: [(PadButton, Key); 9] = [
    (PadButton::Left, Key::Left),
    (PadButton::Right, Key::Right),
    (PadButton::Up, Key::Up),
    (PadButton::Down, Key::Down),
    (PadButton::South, Key::Jump),
    (PadButton::North, Key::Use),
    (PadButton::West, Key::Throw),
    (PadButton::East, Key::Lamp),
    (PadButton::RightShoulder, Key::Strike),
];
const MENU: [(Key, MenuInput); 6] = [
    (Key::Left, MenuInput::Less),
    (Key::Right, MenuInput::More),
    (Key::Up, MenuInput::Up),
    (Key::Down, MenuInput::Down),
    (Key::Jump, MenuInput::Confirm),
    (Key::Lamp, MenuInput::Back),
];

pub struct Gamepads {
    pads: PadReader,
    held: Input,
    /// Pressed since the last tick, even if let go again.
    tapped: Input,
    /// Held since a menu had them, and so not meant for the game.
    stale: Input,
}

impl Gamepads {
    pub fn new() -> Self {
        Self { pads: PadReader::open(), held: Input::NONE, tapped: Input::NONE, stale: Input::NONE }
    }

    /// Call once a frame. Returns what was pressed, as a menu understands it; in play only Start counts.
    pub fn poll(&mut self, in_menu: bool) -> Vec<MenuInput> {
        let reading = self.pads.read();
        let starts = reading.pressed.iter().filter(|&&button| button == PadButton::Start);
        let mut presses: Vec<_> = starts.map(|_| MenuInput::Back).collect();
        let leans = reading.sticks.iter().flat_map(|stick| {
            [
                (stick.x < -DEAD_ZONE, Key::Left),
                (stick.x > DEAD_ZONE, Key::Right),
                (stick.y < -DEAD_ZONE, Key::Up),
                (stick.y > DEAD_ZONE_DOWN, Key::Down),
            ]
        });
        let held = leans.filter(|lean| lean.0).map(|lean| lean.1).fold(keys_of(&reading.held), Input::with);
        let fresh = held.pressed_since(self.held).keys().fold(keys_of(&reading.pressed), Input::with);
        self.held = held;
        if in_menu {
            presses.extend(MENU.iter().filter(|(key, _)| fresh.is_held(*key)).map(|&(_, press)| press));
            (self.tapped, self.stale) = (Input::NONE, held);
        } else {
            self.tapped = fresh.keys().fold(self.tapped, Input::with);
            self.stale = self.stale.keys().filter(|&key| held.is_held(key)).collect();
        }
        presses
    }

    pub fn next_tick(&mut self) -> Input {
        std::mem::take(&mut self.tapped).keys().fold(self.held.pressed_since(self.stale), Input::with)
    }
}

fn keys_of(buttons: &[PadButton]) -> Input {
    BUTTONS.iter().filter(|(button, _)| buttons.contains(button)).map(|&(_, key)| key).collect()
}
