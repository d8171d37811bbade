//! Who gets each key and click: a menu, the workbench, an overlay or the player.

use macroquad::input::{KeyCode, MouseButton};
use macroquad::miniquad::window::screen_size;
use macroquad::miniquad::{EventHandler, KeyMods};

use super::{GameWindow, OpenMapOrGraph};
use crate::app::session::PlaySession;
use crate::app::{KeyPress, MenuInput};
use crate::geometry::{Vec2, vec2};
use crate::view::{MenuEntryPart, NavOverlay};
use crate::workbench::Hotkey;

/// What the window reports for one notch of a mouse's wheel.
const WHEEL_NOTCH: f32 = if cfg!(any(windows, target_family = "wasm")) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

impl GameWindow {
    fn toggle(&mut self, overlay: OpenMapOrGraph) {
        self.open_overlay = if self.open_overlay == overlay { OpenMapOrGraph::Nothing } else { overlay };
    }

    fn show_next_graph(&mut self) {
        let kinds = self.session.runner.world().map(NavOverlay::kinds).unwrap_or_default();
        let shown = kinds.iter().position(|kind| self.open_overlay == OpenMapOrGraph::NavGraph(kind.clone()));
        let next = kinds.get(shown.map_or(0, |index| index + 1));
        self.open_overlay = next.cloned().map_or(OpenMapOrGraph::Nothing, OpenMapOrGraph::NavGraph);
    }

    /// Selects the menu's entry under the pointer, and says which part of it that is.
    fn point_at(&mut self, pixel: Vec2) -> Option<MenuEntryPart> {
        let session = &mut self.session;
        let menu = session.top_menu()?;
        let (index, part) = menu.entry_at(pixel, Vec2::from(screen_size()).as_uvec2())?;
        if session.menus.select(index) {
            session.sound.play_cue("menu");
        }
        Some(part)
    }

    pub(super) fn flush_press(&mut self) {
        let press = self.presses.flush();
        self.handle_press(press);
    }

    fn handle_press(&mut self, press: Option<KeyPress>) {
        let Some(press) = press else { return };
        self.session.key_labels.learn(press);
        if let Some(code) = function_key_for(press) {
            return self.press_key(code, press);
        }
        if self.workbench.is_open() {
            self.panel_input.press_key(press);
        }
        let PlaySession { runner, settings, .. } = &mut self.session;
        if let Some(typed) = press.text()
            && !press.is_command()
            && !settings.keys.has(press.code)
            && (!press.repeat || ",.<>".contains(typed))
        {
            self.workbench.press(Hotkey::Typed(typed), runner);
        }
        let code = settings.keys.code_of(press);
        self.press_key(code, press);
    }

    fn press_key(&mut self, code: KeyCode, press: KeyPress) {
        let shortcut = if self.workbench.is_open() && press.is_command() { press.symbol() } else { None };
        let (session, repeat) = (&mut self.session, press.repeat);
        let in_menu = session.menus.is_open();
        let is_arrow = matches!(code, KeyCode::Up | KeyCode::Down | KeyCode::Left | KeyCode::Right);
        let is_for_workbench = self.workbench.is_open() && !session.settings.keys.has(code);
        match code {
            _ if repeat && !(in_menu && is_arrow) => {}
            KeyCode::F11 => session.settings.full_screen ^= true,
            KeyCode::F1 | KeyCode::F2 | KeyCode::Tab if !self.has_debug_keys => {}
            KeyCode::F1 if !in_menu => self.toggle_workbench(),
            _ if shortcut == Some('f') => self.workbench.expect_typing(),
            _ if matches!(shortcut, Some('s' | 'y' | 'z')) => {}
            _ if self.workbench.is_typing() => {}
            KeyCode::Escape if self.workbench.escape() => {}
            KeyCode::Home if is_for_workbench => self.workbench.press(Hotkey::Home, &mut session.runner),
            KeyCode::End if is_for_workbench => self.workbench.press(Hotkey::End, &mut session.runner),
            KeyCode::Delete | KeyCode::Backspace if is_for_workbench => {
                self.workbench.press(Hotkey::Delete, &mut session.runner)
            }
            KeyCode::Escape if !in_menu && self.open_overlay != OpenMapOrGraph::Nothing => {
                self.open_overlay = OpenMapOrGraph::Nothing
            }
            _ if in_menu || code == KeyCode::Escape => {
                if let Some(press) = session.menus.read(code, &mut session.settings) {
                    session.press(press);
                    // A direction held as the menu closes is meant for the game. The key that closed it is
                    // not.
                    if press != MenuInput::Confirm {
                        self.keyboard.press(code);
                    }
                }
                self.keyboard.drop_pending();
            }
            KeyCode::H => self.wants_keys = Some(!self.shows_keys()),
            KeyCode::M => self.toggle(OpenMapOrGraph::PlayerMap),
            KeyCode::F2 => self.toggle(OpenMapOrGraph::WorldMap),
            KeyCode::Tab => self.show_next_graph(),
            _ => self.keyboard.press(code),
        }
    }
}

/// The other ways to press the function keys, which a laptop may lack or keep for itself.
fn function_key_for(press: KeyPress) -> Option<KeyCode> {
    match (press.code, press.symbol()) {
        (KeyCode::Enter, _) if press.mods.alt => Some(KeyCode::F11),
        (_, Some('b')) if press.is_command() => Some(KeyCode::F1),
        (_, Some('g')) if press.is_command() => Some(KeyCode::F2),
        _ => None,
    }
}

impl EventHandler for GameWindow {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        let press = self.presses.add_code(code, mods, repeat);
        self.handle_press(press);
    }

    fn char_event(&mut self, typed: char, mods: KeyMods, repeat: bool) {
        let press = self.presses.add_character(typed, mods, repeat);
        self.handle_press(press);
    }

    fn mouse_wheel_event(&mut self, _: f32, amount: f32) {
        self.workbench.turn_wheel(amount / WHEEL_NOTCH);
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.flush_press();
        self.keyboard.release_unless(|other| other != code);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        if self.workbench.is_open() {
            self.panel_input.move_pointer(x, y);
        }
        self.point_at(vec2(x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if self.workbench.is_open() {
            self.panel_input.set_button(button, false, x, y);
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.flush_press();
        if self.workbench.is_open() {
            self.panel_input.set_button(button, true, x, y);
            self.workbench.note_click(vec2(x, y));
        }
        match (button, self.point_at(vec2(x, y))) {
            (MouseButton::Left, Some(MenuEntryPart::LeftArrow)) => self.session.press(MenuInput::Less),
            (MouseButton::Left, Some(MenuEntryPart::Other)) => self.session.press(MenuInput::Confirm),
            (MouseButton::Right, _) if self.session.menus.is_open() => self.session.press(MenuInput::Back),
            _ => {}
        }
    }
}
