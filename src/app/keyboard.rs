//! Real keys into the input of each tick. However quick a tap, some tick sees it.

use std::collections::VecDeque;

use macroquad::input::KeyCode;

use super::KeyBindings;
use crate::physics::{Input, Key};

#[derive(Default)]
pub struct KeyboardInput {
    down: Vec<KeyCode>,
    /// What was down after each press and release that no tick has seen yet.
    changes: VecDeque<Vec<KeyCode>>,
    last_tick: Input,
}

impl KeyboardInput {
    pub fn press(&mut self, code: KeyCode) {
        if !self.down.contains(&code) {
            self.down.push(code);
            self.changes.push_back(self.down.clone());
        }
    }

    /// Lets go of every key that `is_down` denies.
    pub fn release_unless(&mut self, is_down: impl Fn(KeyCode) -> bool) {
        let before = self.down.len();
        self.down.retain(|&code| is_down(code));
        if self.down.len() < before {
            self.changes.push_back(self.down.clone());
        }
    }

    /// Drops what no tick has seen, while a menu has the keys. What is still held counts again after it.
    pub fn drop_pending(&mut self) {
        self.changes = VecDeque::from([self.down.clone()]);
    }

    /// Takes the changes in order, and leaves a key's second change for the tick after.
    pub fn next_tick(&mut self, bindings: &KeyBindings) -> Input {
        let before = self.last_tick;
        while let Some(next) = self.changes.front().map(|down| bindings.input(down)) {
            let now = self.last_tick;
            let changed = |key, from: Input, to: Input| from.is_held(key) != to.is_held(key);
            if Key::ALL.into_iter().any(|key| changed(key, before, now) && changed(key, now, next)) {
                break;
            }
            self.last_tick = next;
            self.changes.pop_front();
        }
        self.last_tick
    }
}
