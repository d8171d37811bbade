//! Joins the window's two reports of a key, its code and its character, into one press.
//!
//! A code is the key's place on a US keyboard on Windows, on macOS and in a browser, but on X11 it follows the
//! layout. So actions go by the code, and whatever is named for a letter goes by the character.

use macroquad::input::KeyCode;
use macroquad::miniquad::KeyMods;

#[derive(Clone, Copy, Debug)]
pub struct KeyPress {
    /// `Unknown` for a character that no key has typed, such as an input method's.
    pub code: KeyCode,
    pub typed: Option<char>,
    pub mods: KeyMods,
    pub repeat: bool,
}

impl KeyPress {
    /// Whether Ctrl, or Cmd on a Mac, is down.
    pub fn is_command(self) -> bool {
        is_command(self.mods)
    }

    /// What it types, unless that is no text. A Mac sends its arrows and function keys as characters for
    /// private use.
    pub fn text(self) -> Option<char> {
        self.typed.filter(|typed| !typed.is_control() && !('\u{e000}'..='\u{f8ff}').contains(typed))
    }

    /// The character that a shortcut knows it by, in lower case. In another alphabet that is its US letter.
    pub fn symbol(self) -> Option<char> {
        let name = format!("{:?}", self.code);
        let us_letter = name.chars().next().filter(|_| name.len() == 1);
        let is_named_key =
            matches!(self.code, KeyCode::Enter | KeyCode::KpEnter | KeyCode::Tab | KeyCode::Backspace);
        let symbol = match self.typed {
            // With Ctrl down, a letter may come as its control character.
            Some(typed @ '\u{1}'..='\u{1a}') if self.mods.ctrl && !is_named_key => {
                Some((typed as u8 + b'@') as char)
            }
            Some(typed) if typed.is_ascii_graphic() => Some(typed),
            _ => us_letter,
        };
        symbol.map(|symbol| symbol.to_ascii_lowercase())
    }
}

/// Windows reports AltGr as Ctrl and Alt.
pub fn is_command(mods: KeyMods) -> bool {
    if cfg!(target_os = "macos") { mods.logo } else { mods.ctrl && !mods.alt }
}

#[derive(Clone, Copy, PartialEq)]
pub enum KeyReportOrder {
    CharacterFirst,
    CodeFirst,
}

impl KeyReportOrder {
    pub const NATIVE: Self =
        if cfg!(all(unix, not(target_os = "macos"))) { Self::CharacterFirst } else { Self::CodeFirst };
}

/// Either report may come alone, so the first is held until the next event. Each method returns the press
/// that is now whole, if there is one.
pub struct KeyPressJoiner {
    order: KeyReportOrder,
    held: Option<KeyPress>,
}

impl KeyPressJoiner {
    pub fn new(order: KeyReportOrder) -> Self {
        Self { order, held: None }
    }

    pub fn add_code(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) -> Option<KeyPress> {
        let press = KeyPress { code, typed: None, mods, repeat };
        match self.order {
            KeyReportOrder::CodeFirst => self.held.replace(press),
            KeyReportOrder::CharacterFirst => {
                Some(KeyPress { typed: self.held.take().and_then(|held| held.typed), ..press })
            }
        }
    }

    pub fn add_character(&mut self, typed: char, mods: KeyMods, repeat: bool) -> Option<KeyPress> {
        let press = KeyPress { code: KeyCode::Unknown, typed: Some(typed), mods, repeat };
        match self.order {
            KeyReportOrder::CharacterFirst => self.held.replace(press),
            KeyReportOrder::CodeFirst => {
                Some(KeyPress { typed: press.typed, ..self.held.take().unwrap_or(press) })
            }
        }
    }

    /// Call before any other event, and after the frame's last.
    pub fn flush(&mut self) -> Option<KeyPress> {
        self.held.take()
    }
}
