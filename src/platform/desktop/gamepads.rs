//! Gamepads through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::print_message;
use crate::geometry::vec2;
use crate::platform::{PadButton, PadReading};

const BUTTONS: [(Button, PadButton); 10] = [
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::South, PadButton::South),
    (Button::North, PadButton::North),
    (Button::West, PadButton::West),
    (Button::East, PadButton::East),
    (Button::RightTrigger, PadButton::RightShoulder),
    (Button::Start, PadButton::Start),
];

pub struct PadReader(Option<Gilrs>);

impl PadReader {
    pub fn open() -> Self {
        let pads = Gilrs::new();
        if let Err(error) = &pads {
            print_message(&format!("gloam: gamepads cannot be read: {error}"));
        }
        Self(pads.ok())
    }

    pub fn read(&mut self) -> PadReading {
        let mut reading = PadReading::default();
        let Some(pads) = &mut self.0 else { return reading };
        while let Some(event) = pads.next_event() {
            if let EventType::ButtonPressed(button, _) = event.event {
                reading.pressed.extend(BUTTONS.iter().find(|entry| entry.0 == button).map(|entry| entry.1));
            }
        }
        for (_, pad) in pads.gamepads() {
            reading.held.extend(BUTTONS.iter().filter(|entry| pad.is_pressed(entry.0)).map(|entry| entry.1));
            reading.sticks.push(vec2(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)));
        }
        reading
    }
}
