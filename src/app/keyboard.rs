//! Real keys into the input of each tick. However quick a tap, some tick sees it.

use std::collections::VecDeque;

use macroquad::input::KeyCode;
use macroquad::miniquad::{EventHandler, KeyMods};

use crate::physics::{Input, Key};

const BINDINGS: [(Key, [KeyCode; 2]); 8] = [
    (Key::Left, [KeyCode::Left, KeyCode::A]),
    (Key::Right, [KeyCode::Right, KeyCode::D]),
    (Key::Up, [KeyCode::Up, KeyCode::W]),
    (Key::Down, [KeyCode::Down, KeyCode::S]),
    (Key::Jump, [KeyCode::Space, KeyCode::Z]),
    (Key::Use, [KeyCode::E, KeyCode::Enter]),
    (Key::Throw, [KeyCode::F, KeyCode::X]),
    (Key::Lamp, [KeyCode::Q, KeyCode::C]),
];

#[derive(Default)]
pub struct Keyboard {
    down: Vec<KeyCode>,
    /// What was held after each press and release that no tick has seen yet.
    changes: VecDeque<Input>,
    last_tick: Input,
}

impl Keyboard {
    pub fn press(&mut self, code: KeyCode) {
        if !self.down.contains(&code) {
            self.down.push(code);
            self.note_change();
        }
    }

    /// Lets go of every key that `is_down` denies. A window that loses focus hears of no releases.
    pub fn keep(&mut self, is_down: impl Fn(KeyCode) -> bool) {
        let before = self.down.len();
        self.down.retain(|&code| is_down(code));
        if self.down.len() < before {
            self.note_change();
        }
    }

    /// Takes the changes in order, and leaves a key's second change for the tick after.
    pub fn next_tick(&mut self) -> Input {
        let before = self.last_tick;
        while let Some(&next) = self.changes.front() {
            let now = self.last_tick;
            if Key::ALL
                .iter()
                .any(|&key| before.holds(key) != now.holds(key) && now.holds(key) != next.holds(key))
            {
                break;
            }
            self.last_tick = next;
            self.changes.pop_front();
        }
        self.last_tick
    }

    fn note_change(&mut self) {
        let held = BINDINGS.iter().filter(|(_, codes)| codes.iter().any(|code| self.down.contains(code)));
        self.changes.push_back(held.map(|&(key, _)| key).collect());
    }
}

impl EventHandler for Keyboard {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _repeat: bool) {
        self.press(code);
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.keep(|other| other != code);
    }
}
