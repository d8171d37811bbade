//! Which real keys stand for each of the player's.

use std::collections::BTreeMap;

use macroquad::input::KeyCode;
use serde::{Deserialize, Serialize};

use super::{KeyLabels, KeyPress};
use crate::physics::{Input, Key};

/// Every key but those that the window keeps for itself: Escape, Tab, H, M and the function keys.
#[rustfmt::skip]
const BINDABLE: &[KeyCode] = {
    use KeyCode::*;
    &[
        A, B, C, D, E, F, G, I, J, K, L, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
        Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9,
        KpDecimal, KpDivide, KpMultiply, KpSubtract, KpAdd, KpEnter,
        Left, Right, Up, Down, Space, Enter, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
        Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, RightBracket, Backslash,
        GraveAccent, LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt,
    ]
};

/// Key names by action name, as the settings file has them.
type StoredBindings = BTreeMap<String, Vec<String>>;

/// Each action has at least one key, and no key has two actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredBindings", into = "StoredBindings")]
pub struct KeyBindings([Vec<KeyCode>; Key::ALL.len()]);

impl Default for KeyBindings {
    fn default() -> Self {
        use KeyCode::*;
        let keys =
            [[Left, A], [Right, D], [Up, W], [Down, S], [Space, Z], [E, Enter], [F, X], [Q, C], [R, V]];
        Self(keys.map(Vec::from))
    }
}

impl KeyBindings {
    /// What these real keys hold down.
    pub fn input(&self, down: &[KeyCode]) -> Input {
        let is_down = |key: &Key| self.0[*key as usize].iter().any(|code| down.contains(code));
        Key::ALL.into_iter().filter(is_down).collect()
    }

    /// Makes `code` the action's only key, unless the window keeps it. An action that loses its last key
    /// to this gets one of the old ones in exchange.
    pub fn bind(&mut self, key: Key, code: KeyCode) -> bool {
        if !BINDABLE.contains(&code) {
            return false;
        }
        let old = std::mem::take(&mut self.0[key as usize]);
        for codes in self.0.iter_mut().filter(|codes| codes.contains(&code)) {
            codes.retain(|&other| other != code);
            if codes.is_empty() {
                codes.push(old[0]);
            }
        }
        self.0[key as usize] = vec![code];
        true
    }

    pub fn has(&self, code: KeyCode) -> bool {
        self.0.iter().flatten().any(|&bound| bound == code)
    }

    /// The code that the window goes by. H and M are wherever the layout has those letters, unless an action
    /// has been given that key.
    pub fn code_of(&self, press: KeyPress) -> KeyCode {
        match (press.code, press.symbol()) {
            (code, _) if self.has(code) => code,
            (_, Some('h')) => KeyCode::H,
            (_, Some('m')) => KeyCode::M,
            (KeyCode::H | KeyCode::M, _) => KeyCode::Unknown,
            (code, _) => code,
        }
    }

    /// As the settings file has them.
    pub fn names(&self, key: Key) -> impl Iterator<Item = String> {
        self.0[key as usize].iter().map(|&code| key_name(code))
    }

    /// As the keyboard has them.
    pub fn labels(&self, key: Key, labels: &KeyLabels) -> impl Iterator<Item = String> {
        self.0[key as usize].iter().map(|&code| labels.label(code))
    }

    pub fn first_label(&self, key: Key, labels: &KeyLabels) -> String {
        self.labels(key, labels).next().unwrap_or_default()
    }
}

pub(super) fn key_name(code: KeyCode) -> String {
    format!("{code:?}").trim_start_matches("Key").to_owned()
}

impl From<KeyBindings> for StoredBindings {
    fn from(bindings: KeyBindings) -> Self {
        Key::ALL.into_iter().map(|key| (key.name().to_owned(), bindings.names(key).collect())).collect()
    }
}

impl TryFrom<StoredBindings> for KeyBindings {
    type Error = String;

    fn try_from(stored: StoredBindings) -> Result<Self, String> {
        let mut bindings = Self::default();
        for (action, names) in &stored {
            let key = Key::named(action).ok_or_else(|| format!("there is no action `{action}`"))?;
            let code = |wanted: &String| {
                let found =
                    BINDABLE.iter().copied().find(|&code| key_name(code).eq_ignore_ascii_case(wanted));
                found.ok_or_else(|| format!("`{wanted}` is not a key that can be bound"))
            };
            bindings.0[key as usize] = names.iter().map(code).collect::<Result<_, _>>()?;
        }
        // Settings that do not name `strike` may have given its default keys to other actions.
        let key = Key::Strike;
        if !stored.keys().any(|action| Key::named(action) == Some(key)) {
            let wanted = std::mem::take(&mut bindings.0[key as usize]);
            let free = wanted.iter().chain(BINDABLE).copied().filter(|&code| !bindings.has(code));
            bindings.0[key as usize] = free
                .take(if wanted.iter().any(|&code| bindings.has(code)) { 1 } else { wanted.len() })
                .collect();
        }
        let shared = |code: &KeyCode| bindings.0.iter().filter(|codes| codes.contains(code)).count() > 1;
        for (key, codes) in Key::ALL.into_iter().zip(&bindings.0) {
            if codes.is_empty() || codes.iter().any(shared) {
                return Err(format!("`{}` needs a key, and one that no other action has", key.name()));
            }
        }
        Ok(bindings)
    }
}
