//! What is printed on each key, for the names that the game shows.

use std::collections::HashMap;

use macroquad::input::KeyCode;

use super::KeyPress;
use super::bindings::key_name;

/// Only Windows can be asked for its layout. Elsewhere a key has its US name until it has been pressed.
#[derive(Default)]
pub struct KeyLabels(HashMap<KeyCode, char>);

impl KeyLabels {
    pub fn learn(&mut self, press: KeyPress) {
        let mods = press.mods;
        if let Some(typed) = press.text()
            && !(mods.shift || mods.ctrl || mods.alt || mods.logo)
        {
            self.set(press.code, typed);
        }
    }

    /// Digits and keys with a name, such as Space, keep it.
    pub fn set(&mut self, code: KeyCode, typed: char) {
        let name = key_name(code);
        let keeps_name = name.starts_with("Kp") || name.starts_with(|first: char| first.is_ascii_digit());
        if !keeps_name && !typed.is_whitespace() {
            self.0.insert(code, typed);
        }
    }

    pub fn label(&self, code: KeyCode) -> String {
        match self.0.get(&code) {
            // A lone full stop is hard to read in a list of keys.
            Some(',') => "Comma".into(),
            Some('.') => "Period".into(),
            Some(typed) => typed.to_uppercase().collect(),
            None => key_name(code),
        }
    }
}
