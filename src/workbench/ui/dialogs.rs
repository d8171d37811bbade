//! The two questions that keep unsaved text from being lost: at a clash, and before quitting.

use std::rc::Rc;

use egui_macroquad::egui::{Align2, Area, Context, Event, Frame, Key, Modal, Ui, vec2};

use super::Workbench;
use super::theme::{self, code, small};
use crate::runner::GameRunner;

const WIDTH: f32 = 380.0;

#[derive(Clone, Default, PartialEq)]
pub enum QuitState {
    #[default]
    NotAsked,
    /// With why the last try at saving failed.
    Asking(Option<String>),
    Agreed,
}

impl Workbench {
    /// Opens to ask what to do with whatever is unsaved. Returns whether there is any.
    pub fn ask_before_quitting(&mut self, runner: &mut GameRunner) -> bool {
        self.cancel_gesture();
        if self.documents.unsaved_names(runner).is_empty() {
            return false;
        }
        if !self.is_enabled {
            self.toggle(runner);
        }
        (self.quit, self.debugger.is_paused) = (QuitState::Asking(None), true);
        true
    }

    pub fn has_agreed_to_quit(&self) -> bool {
        self.quit == QuitState::Agreed
    }

    pub(super) fn show_quit_dialog(&mut self, context: &Context, runner: &mut GameRunner) {
        let QuitState::Asking(failure) = self.quit.clone() else { return };
        let is_press = |event: &Event, wanted| matches!(*event, Event::Key { key, pressed: true, repeat: false, .. } if key == wanted);
        let pressed = |key| context.input(|input| input.events.iter().any(|event| is_press(event, key)));
        Modal::new("quit".into()).frame(dialog_frame()).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.heading("Save before quitting?");
            for name in self.documents.unsaved_names(runner) {
                ui.label(code(&*name).color(theme::AMBER));
            }
            if let Some(failure) = failure {
                ui.label(small(failure).color(theme::RED));
            }
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                if ui.add(theme::main_button("Save and quit")).clicked() || pressed(Key::Enter) {
                    self.quit = match self.documents.save_all(runner) {
                        Ok(_) => QuitState::Agreed,
                        Err(why) => QuitState::Asking(Some(why)),
                    };
                }
                if ui.button("Quit without saving").clicked() {
                    self.quit = QuitState::Agreed;
                }
                if ui.button("Cancel").clicked() || pressed(Key::Escape) {
                    self.quit = QuitState::NotAsked;
                }
            });
        });
    }

    /// Over the room, and in nobody's way: the text can still be read and copied.
    pub(super) fn show_clash(&mut self, ui: &Ui) {
        let Some(document) = self.documents.clash() else { return };
        let name = Rc::clone(&document.source().name);
        let (what, note, theirs) = if document.is_gone() {
            ("has gone", "If you keep yours, saving writes the file again.", "Discard mine")
        } else {
            ("was changed outside", "Whichever you choose, Undo brings the other back.", "Take theirs")
        };
        let card = Area::new("clash".into())
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(ui.max_rect().center_top() + vec2(0.0, 12.0));
        card.show(ui.ctx(), |ui| {
            dialog_frame().show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.label(format!("{name} {what}, and you have unsaved changes to it here."));
                ui.label(small(note));
                ui.horizontal(|ui| {
                    if ui.button("Keep mine").clicked() {
                        self.documents.keep_mine(&name);
                    }
                    if ui.button(theirs).clicked() {
                        self.documents.take_theirs(&name);
                    }
                });
            });
        });
    }
}

fn dialog_frame() -> Frame {
    theme::card().fill(theme::PANEL).stroke((1.0, theme::AMBER)).inner_margin(12)
}
