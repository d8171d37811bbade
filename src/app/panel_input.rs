//! The window's events as the workbench's panels take them.
//!
//! egui's own bindings judge a character by the modifiers of the key before it. On X11 that types the `s` of
//! Ctrl+S and loses the letter after, and on Windows it loses whatever needs AltGr.

use egui_macroquad::egui::{Context, Event, Key, Modifiers, PointerButton, pos2};
use macroquad::input::{KeyCode, MouseButton, is_key_down};
use macroquad::miniquad::KeyMods;
use macroquad::miniquad::window::clipboard_get;

use super::key_press::{KeyPress, is_command};

/// Since the last frame, with positions in pixels.
#[derive(Default)]
pub struct PanelInput(Vec<Event>);

fn modifiers(mods: KeyMods) -> Modifiers {
    let command = is_command(mods);
    let mac_cmd = command && cfg!(target_os = "macos");
    Modifiers { alt: mods.alt, ctrl: mods.ctrl, shift: mods.shift, mac_cmd, command }
}

fn held_modifiers() -> Modifiers {
    use KeyCode::*;
    let pairs =
        [[LeftShift, RightShift], [LeftControl, RightControl], [LeftAlt, RightAlt], [LeftSuper, RightSuper]];
    let [shift, ctrl, alt, logo] = pairs.map(|pair| pair.into_iter().any(is_key_down));
    modifiers(KeyMods { shift, ctrl, alt, logo })
}

impl PanelInput {
    pub fn press_key(&mut self, press: KeyPress) {
        let shortcut = if press.is_command() { press.symbol() } else { None };
        let name = shortcut.map_or_else(|| format!("{:?}", press.code), String::from);
        match (shortcut, Key::from_name(name.trim_start_matches("Kp"))) {
            (Some('c'), _) => self.0.push(Event::Copy),
            (Some('x'), _) => self.0.push(Event::Cut),
            (Some('v'), _) => self.0.extend(clipboard_get().map(Event::Paste)),
            (_, Some(key)) => {
                let (repeat, modifiers) = (press.repeat, modifiers(press.mods));
                self.0.push(Event::Key { key, physical_key: None, pressed: true, repeat, modifiers });
            }
            (_, None) => {}
        }
        if let Some(typed) = press.text()
            && !press.is_command()
        {
            self.0.push(Event::Text(typed.into()));
        }
    }

    pub fn move_pointer(&mut self, x: f32, y: f32) {
        self.0.push(Event::PointerMoved(pos2(x, y)));
    }

    pub fn set_button(&mut self, button: MouseButton, pressed: bool, x: f32, y: f32) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Unknown => return,
        };
        self.0.push(Event::PointerButton { pos: pos2(x, y), button, pressed, modifiers: held_modifiers() });
    }

    /// Puts these in place of the events that the bindings have made.
    pub fn hand_to(&mut self, context: &Context) {
        for event in &mut self.0 {
            if let Event::PointerMoved(pos) | Event::PointerButton { pos, .. } = event {
                *pos = *pos / context.pixels_per_point();
            }
        }
        context.input_mut(|input| {
            (input.events, input.modifiers) = (std::mem::take(&mut self.0), held_modifiers())
        });
    }
}
