//! The keys held during one tick.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Use,
    Throw,
    Lamp,
    Strike,
}

impl Key {
    pub const ALL: [Self; 9] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Jump,
        Self::Use,
        Self::Throw,
        Self::Lamp,
        Self::Strike,
    ];

    /// As in input files.
    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down", "jump", "use", "throw", "lamp", "strike"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Input(u16);

impl Input {
    pub const NONE: Self = Self(0);

    pub const fn with(self, key: Key) -> Self {
        Self(self.0 | 1 << key as u8)
    }

    pub fn is_held(self, key: Key) -> bool {
        self.0 & 1 << key as u8 != 0
    }

    /// The keys held now that were not held in `before`.
    pub fn pressed_since(self, before: Self) -> Self {
        Self(self.0 & !before.0)
    }

    pub fn keys(self) -> impl Iterator<Item = Key> {
        Key::ALL.into_iter().filter(move |&key| self.is_held(key))
    }

    /// -1 for left, 1 for right, 0 for both or neither.
    pub fn axis_x(self) -> f32 {
        f32::from(self.is_held(Key::Right)) - f32::from(self.is_held(Key::Left))
    }

    /// -1 for up, 1 for down, 0 for both or neither.
    pub fn axis_y(self) -> f32 {
        f32::from(self.is_held(Key::Down)) - f32::from(self.is_held(Key::Up))
    }
}

impl FromIterator<Key> for Input {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::NONE, Self::with)
    }
}
