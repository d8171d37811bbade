//! Any gamepad that is plugged in, with a fixed layout.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::MenuInput;
use crate::physics::{Input, Key};
use crate::runner::tell;

/// How far the stick must lean. Down needs more, so that running does not turn into crawling.
const DEAD_ZONE: f32 = 0.4;
const DEAD_ZONE_DOWN: f32 = 0.7;
const BUTTONS: [(Button, Key); 9] = [
    (Button::DPadLeft, Key::Left),
    (Button::DPadRight, Key::Right),
    (Button::DPadUp, Key::Up),
    (Button::DPadDown, Key::Down),
    (Button::South, Key::Jump),
    (Button::North, Key::Use),
    (Button::West, Key::Throw),
    (Button::East, Key::Lamp),
    (Button::RightTrigger, Key::Strike),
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
    pads: Option<Gilrs>,
    held: Input,
    /// Pressed since the last tick, even if let go again.
    tapped: Input,
    /// Held since a menu had them, and so not meant for the game.
    stale: Input,
}

impl Gamepads {
    pub fn new() -> Self {
        let pads = Gilrs::new();
        if let Err(error) = &pads {
            tell(&format!("gloam: gamepads cannot be read: {error}"));
        }
        Self { pads: pads.ok(), held: Input::NONE, tapped: Input::NONE, stale: Input::NONE }
    }

    /// Call once a frame. Returns what was pressed, as a menu understands it; in play only Start counts.
    pub fn poll(&mut self, in_menu: bool) -> Vec<MenuInput> {
        let Some(pads) = &mut self.pads else { return Vec::new() };
        let (mut presses, mut fresh) = (Vec::new(), Input::NONE);
        while let Some(event) = pads.next_event() {
            let EventType::ButtonPressed(button, _) = event.event else { continue };
            if button == Button::Start {
                presses.push(MenuInput::Back);
            } else if let Some(&(_, key)) = BUTTONS.iter().find(|entry| entry.0 == button) {
                fresh = fresh.with(key);
            }
        }
        let mut held = Input::NONE;
        for (_, pad) in pads.gamepads() {
            let (x, y) = (pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY));
            let stick = [
                (x < -DEAD_ZONE, Key::Left),
                (x > DEAD_ZONE, Key::Right),
                (y > DEAD_ZONE, Key::Up),
                (y < -DEAD_ZONE_DOWN, Key::Down),
            ];
            let buttons = BUTTONS.map(|(button, key)| (pad.is_pressed(button), key));
            held = stick
                .into_iter()
                .chain(buttons)
                .filter(|input| input.0)
                .map(|input| input.1)
                .fold(held, Input::with);
        }
        let fresh = held.pressed_since(self.held).keys().fold(fresh, Input::with);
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
