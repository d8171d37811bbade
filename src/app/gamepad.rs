//! Any gamepad that is plugged in, with a fixed layout.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::Press;
use crate::physics::{Input, Key};
use crate::runner::tell;

/// How far the stick must lean. Down needs more, so that running does not turn into crawling.
const LEAN: f32 = 0.4;
const LEAN_DOWN: f32 = 0.7;
const BUTTONS: [(Button, Key); 8] = [
    (Button::DPadLeft, Key::Left),
    (Button::DPadRight, Key::Right),
    (Button::DPadUp, Key::Up),
    (Button::DPadDown, Key::Down),
    (Button::South, Key::Jump),
    (Button::North, Key::Use),
    (Button::West, Key::Throw),
    (Button::East, Key::Lamp),
];
const MENU: [(Key, Press); 6] = [
    (Key::Left, Press::Less),
    (Key::Right, Press::More),
    (Key::Up, Press::Up),
    (Key::Down, Press::Down),
    (Key::Jump, Press::Confirm),
    (Key::Lamp, Press::Back),
];

pub struct Gamepads {
    pads: Option<Gilrs>,
    held: Input,
    /// Pressed since the last tick, even if let go again.
    tapped: Input,
    /// Held since a menu had them, and so not meant for the game.
    stale: Input,
}

impl Gamepads {
    pub fn new() -> Self {
        let pads =
            Gilrs::new().map_err(|error| tell(&format!("gloam: gamepads cannot be read: {error}"))).ok();
        Self { pads, held: Input::NONE, tapped: Input::NONE, stale: Input::NONE }
    }

    /// Call once a frame. Returns what was pressed, as a menu understands it; in play only Start counts.
    pub fn poll(&mut self, in_menu: bool) -> Vec<Press> {
        let Some(pads) = &mut self.pads else { return Vec::new() };
        let (mut presses, mut fresh) = (Vec::new(), Input::NONE);
        while let Some(event) = pads.next_event() {
            if let EventType::ButtonPressed(button, _) = event.event {
                presses.extend((button == Button::Start).then_some(Press::Back));
                fresh = BUTTONS
                    .iter()
                    .filter(|entry| entry.0 == button)
                    .map(|entry| entry.1)
                    .fold(fresh, Input::with);
            }
        }
        let held: Input = pads
            .gamepads()
            .flat_map(|(_, pad)| {
                let (x, y) = (pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY));
                let leans = [
                    (x < -LEAN, Key::Left),
                    (x > LEAN, Key::Right),
                    (y > LEAN, Key::Up),
                    (y < -LEAN_DOWN, Key::Down),
                ];
                let buttons = BUTTONS.map(|(button, key)| (pad.is_pressed(button), key));
                leans.into_iter().chain(buttons).filter_map(|(is_down, key)| is_down.then_some(key))
            })
            .collect();
        let fresh = held.pressed_since(self.held).keys().fold(fresh, Input::with);
        self.held = held;
        if in_menu {
            presses.extend(MENU.iter().filter(|(key, _)| fresh.holds(*key)).map(|&(_, press)| press));
            (self.tapped, self.stale) = (Input::NONE, held);
        } else {
            self.tapped = fresh.keys().fold(self.tapped, Input::with);
            self.stale = self.stale.keys().filter(|&key| held.holds(key)).collect();
        }
        presses
    }

    pub fn next_tick(&mut self) -> Input {
        std::mem::take(&mut self.tapped).keys().fold(self.held.pressed_since(self.stale), Input::with)
    }
}
