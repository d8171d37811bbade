//! What the script pane and the brush share: taking events in order, running unsaved text, saving and undo.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use egui_macroquad::egui::{Context, Event, Key, Modifiers, TextEdit, pos2};

use super::dialogs::QuitState;
use super::script::Focus;
use super::{SideTab, Workbench};
use crate::geometry::Vec2;
use crate::platform::Instant;
use crate::runner::GameRunner;
use crate::workbench::{Outcome, UndoDirection};

/// Typed text is run once the keys have rested for this many seconds.
const TYPING_REST: f64 = 0.3;
const QUIET_SAVE_DELAY: Duration = Duration::from_millis(500);
/// How long good news and bad news are shown.
const REPORT_TIMES: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(8)];

impl Workbench {
    /// Call once a frame, open or not. It opens to ask about a clash.
    pub fn follow_folder(&mut self, runner: &mut GameRunner) {
        let had_clash = self.documents.clash().is_some();
        self.documents.follow_folder(runner);
        if self.is_enabled {
            return;
        }
        self.documents.preview(runner);
        if !had_clash && self.documents.clash().is_some() {
            self.toggle(runner);
        }
    }

    /// A click at a pixel. The keys that follow it must not wait for the next frame to be known for text.
    pub fn note_click(&mut self, pixel: Vec2) {
        self.is_typing |= self.script.has_text_at(pos2(pixel.x, pixel.y) / self.pixels_per_point);
    }

    /// The same for a key that opens a text field.
    pub fn expect_typing(&mut self) {
        self.is_typing = true;
    }

    /// For a game that ends with no chance to ask. Copies unsaved text into `folder`, and says what it did.
    pub fn rescue_unsaved(&self, runner: &GameRunner, folder: &Path) -> Vec<String> {
        if self.has_agreed_to_quit() {
            return Vec::new();
        }
        let mut lines = self.documents.rescue(folder);
        for set in runner.sliders().moved() {
            lines.push(format!("a slider was not saved: {set}"));
        }
        lines
    }

    /// Call once a frame where the window may go with no warning. It saves a moment after each edit.
    pub fn save_when_idle(&mut self, runner: &mut GameRunner) {
        let is_idle = !self.documents.has_gesture() && self.documents.clash().is_none();
        if !is_idle || self.documents.unsaved_names(runner).is_empty() {
            self.next_quiet_save = None;
        } else if *self.next_quiet_save.get_or_insert(Instant::now() + QUIET_SAVE_DELAY) <= Instant::now() {
            self.next_quiet_save = None;
            self.save_quietly(runner);
        }
    }

    /// Reports only a failure.
    pub fn save_quietly(&mut self, runner: &mut GameRunner) {
        if !self.documents.has_gesture()
            && let failed @ Err(_) = self.documents.save_all(runner)
        {
            self.report(failed);
        }
    }

    /// One by one, since a slow frame may hold a click, some typing and a save. Text fields get what is left.
    pub(super) fn handle_events(&mut self, context: &Context, runner: &mut GameRunner) {
        let typed_at = self.script.typed_at;
        if self.quit == QuitState::NotAsked {
            let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
            events.retain(|event| !self.handle_event(context, event, runner));
            context.input_mut(|input| input.events = events);
        }
        // Each version that a tick runs under stays in the history.
        let has_typed = self.script.typed_at.is_some() && self.script.typed_at != typed_at;
        if self.documents.has_gesture() || (has_typed && self.debugger.looped.is_none()) {
            self.debugger.is_paused = true;
        }
        // A new version would cancel the bake for the last one, and in a steady drag none would ever finish.
        let is_baking = self.documents.has_gesture() && runner.is_swap_pending();
        let time = context.input(|input| input.time);
        if !is_baking && self.script.typed_at.is_none_or(|at| time - at > TYPING_REST) {
            self.documents.preview(runner);
        }
    }

    /// Settles, at the end of a frame, who gets the next keys.
    pub(super) fn update_focus(&mut self, context: &Context) {
        // Tab, Space and the arrows are the game's, so nothing but a text field may keep the focus.
        let focused = context.memory(|memory| memory.focused());
        self.has_text_field_focus = focused.is_some_and(|id| TextEdit::load_state(context, id).is_some());
        if !self.has_text_field_focus {
            context.memory_mut(|memory| memory.stop_text_input());
        }
        self.is_typing = self.has_text_field_focus
            || self.script.is_in_use()
            || self.documents.has_gesture()
            || self.quit != QuitState::NotAsked;
    }

    /// Returns whether it is used up.
    fn handle_event(&mut self, context: &Context, event: &Event, runner: &mut GameRunner) -> bool {
        let mut outcome = self.script.handle_mouse(context, event, &mut self.documents, runner);
        if self.tab == SideTab::Paint {
            let canvas = self.viewport.last_canvas(context);
            let painted =
                canvas.map(|canvas| self.painter.handle_mouse(&canvas, event, &mut self.documents, runner));
            outcome = outcome.or(painted.and_then(Result::err).map(Err));
        }
        if let Some(outcome) = outcome {
            self.report(outcome);
        }
        match *event {
            Event::Key { key: Key::Escape, pressed: true, .. } if self.documents.has_gesture() => {
                self.cancel_gesture()
            }
            _ if self.documents.has_gesture() => {}
            Event::Key { key, pressed: true, modifiers, .. } if self.run_shortcut(key, modifiers, runner) => {
            }
            _ => return self.script.handle_key(context, event, &mut self.documents, runner.latest_sources()),
        }
        true
    }

    /// Returns whether the key is one.
    fn run_shortcut(&mut self, key: Key, modifiers: Modifiers, runner: &mut GameRunner) -> bool {
        match key {
            _ if !modifiers.command => return false,
            Key::S => self.save(runner),
            Key::F => self.script.begin_find(&self.documents),
            Key::Y | Key::Z if self.has_text_field_focus => return false,
            Key::Z if !modifiers.shift => self.step_history(UndoDirection::Undo),
            Key::Y | Key::Z => self.step_history(UndoDirection::Redo),
            _ => return false,
        }
        true
    }

    pub(super) fn cancel_gesture(&mut self) {
        self.documents.cancel_gesture();
        self.script.drop_press();
        self.painter.drop_stroke();
    }

    pub(super) fn save(&mut self, runner: &mut GameRunner) {
        let outcome = self.documents.save_all(runner);
        self.report(outcome);
    }

    /// In the file that is being typed in, or else in whichever was edited last.
    pub(super) fn step_history(&mut self, direction: UndoDirection) {
        let document = match self.script.file() {
            Some(name) if self.script.focus == Focus::Text => self.documents.get_mut(name),
            _ => self.documents.with_latest_step(direction),
        };
        let Some(document) = document else { return };
        document.step(direction);
        let name = Rc::clone(&document.source().name);
        if name.starts_with("scripts/") || self.script.file() == Some(&name) {
            self.script.show_file(&name);
        } else {
            let verb = if direction == UndoDirection::Undo { "Undone" } else { "Redone" };
            self.report(Ok(format!("{verb} in {name}.")));
        }
    }

    pub(super) fn report(&mut self, outcome: Outcome) {
        self.outcome = Some((outcome, Instant::now()));
    }

    /// The last that was reported, while it is news.
    pub(super) fn recent_outcome(&self) -> Option<&Outcome> {
        let (outcome, since) = self.outcome.as_ref()?;
        (since.elapsed() < REPORT_TIMES[usize::from(outcome.is_err())]).then_some(outcome)
    }
}
