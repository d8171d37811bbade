//! The rows above and below the text: files, saving and finding; and the problems.

use std::rc::Rc;

use egui_macroquad::egui::{
    self, Button, ComboBox, CursorIcon, Frame, Label, Sense, TextEdit, TopBottomPanel, Ui,
};

use super::popups::signature_line;
use super::{Focus, ScriptPane, open_file, open_source};
use crate::analysis::Analysis;
use crate::behaviour::SourceLocation;
use crate::content::TUNING_FILE;
use crate::diagnostic::printable;
use crate::runner::GameRunner;
use crate::workbench::editor::find_all;
use crate::workbench::lookup::player_room;
use crate::workbench::ui::Workbench;
use crate::workbench::ui::theme::{self, small};
use crate::workbench::{Document, Selection, UndoDirection};

const LISTED_PROBLEMS: usize = 2;

/// The scripts, the tuning, and the room that the player is in.
pub fn file_names(runner: &GameRunner) -> Vec<Rc<str>> {
    let files = &runner.saved_sources().files;
    let scripts =
        files.iter().filter(|(key, _)| key.starts_with("scripts/") && !key.starts_with("scripts/editor/"));
    let room = runner.world().map(player_room).filter(|room| !room.is_imported()).map(|room| &room.source);
    let sources = scripts.map(|(_, source)| source).chain(files.get(TUNING_FILE)).chain(room);
    sources.map(|source| Rc::clone(&source.name)).collect()
}

impl Workbench {
    pub(super) fn show_script_bar(
        &mut self,
        ui: &mut Ui,
        runner: &mut GameRunner,
        running: &[SourceLocation],
    ) {
        ui.horizontal(|ui| {
            let (name, help) = if self.script.is_folded {
                ("Show", "Show the script  (C)")
            } else {
                ("Hide", "Give the room more space  (C)")
            };
            if theme::small_button(ui, small(name), help) {
                self.script.is_folded = !self.script.is_folded;
            }
            self.show_file_list(ui, runner);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.show_edit_buttons(ui, runner);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    let document = self.script.file().and_then(|name| self.documents.get_mut(name));
                    if let (Some(document), false) = (document, self.script.is_folded) {
                        self.script.show_context(ui, document, runner, running.last());
                    }
                });
            });
        });
    }

    fn show_file_list(&mut self, ui: &mut Ui, runner: &GameRunner) {
        let unsaved = self.documents.unsaved_names(runner);
        let label = |name: &str| {
            let text = small(name.strip_prefix("scripts/").unwrap_or(name)).size(13.0);
            if unsaved.contains(&name.into()) {
                text.color(theme::AMBER).italics()
            } else {
                text.color(theme::TEXT)
            }
        };
        let list = ComboBox::from_id_salt("file").width(140.0).height(420.0);
        list.selected_text(label(self.script.file().unwrap_or_default())).show_ui(ui, |ui| {
            let mut names = file_names(runner);
            names.extend(unsaved.iter().filter(|name| !names.contains(name)).cloned().collect::<Vec<_>>());
            ui.spacing_mut().item_spacing.y = 0.0;
            for name in names {
                if ui.selectable_label(self.script.file() == Some(&name), label(&name)).clicked() {
                    self.script.show_file(&name);
                    self.script.is_folded = false;
                }
            }
        });
    }

    /// From the right.
    fn show_edit_buttons(&mut self, ui: &mut Ui, runner: &mut GameRunner) {
        let unsaved = self.documents.unsaved_names(runner);
        let save = theme::save_button(ui, unsaved.len());
        if save.on_hover_text(format!("{}  (Ctrl+S)", unsaved.join(", "))).clicked() {
            self.save(runner);
        }
        for (direction, name, key) in
            [(UndoDirection::Redo, "Redo", "Ctrl+Y"), (UndoDirection::Undo, "Undo", "Ctrl+Z")]
        {
            let can_step = self.documents.with_latest_step(direction).is_some();
            if ui.add_enabled(can_step, Button::new(small(name)).small()).on_hover_text(key).clicked() {
                self.step_history(direction);
            }
        }
        if theme::small_button(ui, small("Find"), "Ctrl+F") {
            self.script.begin_find(&self.documents);
        }
    }
}

impl ScriptPane {
    /// The find field; else the call that is being typed; else what the selected creature is running.
    fn show_context(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        runner: &GameRunner,
        leaf: Option<&SourceLocation>,
    ) {
        if self.wanted.is_some() {
            self.show_find(ui, document);
        } else if self.focus == Focus::Text {
            let analysis = Analysis::new(runner.latest_sources(), &document.source().name, document.text());
            match analysis.signature_help(document.selection.caret) {
                Some(help) => ui.label(signature_line(&help)),
                None => ui.label(small("Ctrl+Space completes. Esc gives the keys back to the game.")),
            };
        } else if let Some(leaf) = leaf {
            if theme::small_button(
                ui,
                small(format!("Running {}", theme::place(leaf))).color(theme::AMBER),
                "Go there",
            ) {
                open_source(ui, leaf);
            }
        } else {
            ui.label(small("Drag a number, or click to type."));
        }
    }

    fn show_find(&mut self, ui: &mut Ui, document: &mut Document) {
        let Some(wanted) = &mut self.wanted else { return };
        let id = ui.id().with("find");
        if self.focus == Focus::Find {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(wanted).id(id).font(theme::CODE).hint_text(small("Find"));
        let field = ui.add(field.desired_width(160.0));
        let matches = find_all(document.text(), wanted);
        let current = matches.iter().position(|found| *found == document.selection.range());
        ui.label(small(match current {
            Some(index) => format!("{} of {}. Enter finds the next.", index + 1, matches.len()),
            None if wanted.is_empty() => String::new(),
            None => format!("{} found", matches.len()),
        }));
        if field.clicked() || field.dragged() {
            self.focus = Focus::Find;
        } else if self.focus != Focus::Find && !field.is_pointer_button_down_on() {
            field.surrender_focus();
        }
        if field.changed() {
            document.selection = Selection::at(document.selection.range().start);
            self.find_next(document, false);
        }
    }
}

/// Every file's errors, and the warnings of the one in view. A click goes there.
pub fn show_problems(ui: &mut Ui, runner: &GameRunner, file: Option<&str>) {
    let mut problems: Vec<_> =
        runner.problems().filter(|it| it.is_error() || Some(&*it.file) == file).collect();
    problems.sort_by_key(|problem| problem.severity);
    if problems.is_empty() {
        return;
    }
    let strip =
        TopBottomPanel::bottom("problems").frame(Frame::new().inner_margin(3)).show_separator_line(false);
    strip.show_inside(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, problem) in problems.iter().enumerate().take(LISTED_PROBLEMS) {
            let count = if problems.len() > LISTED_PROBLEMS {
                format!("{} of {}:  ", index + 1, problems.len())
            } else {
                String::new()
            };
            let text = small(format!("{count}{}", printable(&theme::problem_line(problem))))
                .color(theme::problem_colour(problem));
            let label = ui.add(Label::new(text).truncate().sense(Sense::click()));
            if label.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                open_file(ui.ctx(), &problem.file, problem.position);
            }
        }
    });
}
