//! A slider for every tuning key.

use egui_macroquad::egui::{self, Button, Slider, TextEdit, Ui};

use super::theme::{self, code, small};
use crate::content::TUNING_FILE;
use crate::runner::GameRunner;
use crate::tuning::{self, TuningKey, TuningOverride};
use crate::workbench::{Outcome, save_sliders};

/// A range that is more than this many times the default would leave the useful part a sliver of the rail.
const WIDE: f64 = 12.0;

#[derive(Default)]
pub struct SliderPanel {
    filter: String,
    /// Of the last save, until a slider moves.
    outcome: Option<Outcome>,
}

impl SliderPanel {
    /// What stays put while the sliders scroll.
    pub fn show_header(&mut self, ui: &mut Ui, runner: &mut GameRunner) {
        let moved = runner.sliders().moved().to_vec();
        let search = TextEdit::singleline(&mut self.filter).hint_text(small("Find a key"));
        let search = search.desired_width(f32::INFINITY).margin(egui::vec2(6.0, 3.0));
        let buttons = |ui: &mut Ui| {
            let save = theme::save_button(ui, moved.len());
            let help = format!("Write the changed values into {TUNING_FILE}, and nothing else");
            if save.on_hover_text(help).clicked() {
                let root = runner.root().map(ToOwned::to_owned);
                self.outcome = Some(save_sliders(root.as_deref(), runner.sliders_mut()));
            }
            let revert_all = ui.add_enabled(!moved.is_empty(), Button::new("Revert"));
            if revert_all.on_hover_text("Back to the file's values").clicked() {
                for set in &moved {
                    revert(set.key, runner);
                }
            }
        };
        theme::row(ui, |ui| ui.add(search), buttons);
        ui.label(match &self.outcome {
            Some(Ok(done)) => small(done).color(theme::GREEN),
            Some(Err(cause)) => small(cause).color(theme::RED),
            None => small(format!("Sliders act as they move. Save keeps them in {TUNING_FILE}.")),
        });
    }

    pub fn show(&mut self, ui: &mut Ui, runner: &mut GameRunner) {
        let words: Vec<String> = self.filter.split_whitespace().map(str::to_lowercase).collect();
        let matches = |key: &TuningKey| {
            let text = format!("{} {}", key.path(), key.help).to_lowercase();
            words.iter().all(|word| text.contains(word))
        };
        if !words.is_empty() {
            let mut found: Vec<_> = tuning::keys().filter(|key| matches(key)).collect();
            found.sort_by_key(|key| !words.iter().all(|word| key.path().contains(word)));
            if found.is_empty() {
                ui.label(small("No key has that in its name or its help."));
            }
            for key in found {
                self.show_slider(ui, key, &key.path(), runner);
            }
            return;
        }
        for (help, keys) in tuning::sections() {
            let Some(TuningKey { section, .. }) = keys.first() else { continue };
            theme::section(ui, section, *section == "player", |ui| {
                ui.label(small(help.trim()));
                for key in keys {
                    self.show_slider(ui, key, key.name, runner);
                }
            });
        }
    }

    fn show_slider(&mut self, ui: &mut Ui, key: &'static TuningKey, name: &str, runner: &mut GameRunner) {
        let Some(content) = runner.latest_content() else { return };
        let (now, in_file) = ((key.get)(&content.tuning), (key.get)(runner.sliders().in_file()));
        let (is_pinned, mut reverts) = (runner.is_pinned(key), false);
        let is_moved = now != in_file && !is_pinned;
        ui.add_space(9.0);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 16.0);
        let note = |ui: &mut Ui| {
            ui.label(small(if is_pinned { "held by --set" } else { key.unit }));
            if is_moved {
                let was = format!("was {}", TuningOverride { key, value: in_file }.value_text());
                reverts = theme::small_button(ui, small(was).color(theme::AMBER), "Back to the file's value");
            }
        };
        theme::label_row(ui, code(name).color(if is_moved { theme::AMBER } else { theme::TEXT }), note);

        ui.label(small(key.help.trim()));

        let (mut value, usual) = (now, (key.get)(&tuning::Tuning::default()));
        let is_wide = key.min >= 0.0 && usual > 0.0 && key.max > usual * WIDE;
        ui.spacing_mut().interact_size.x = 62.0;
        ui.spacing_mut().slider_width = ui.available_width() - 70.0;
        let slider = Slider::new(&mut value, key.min..=key.max)
            .logarithmic(is_wide)
            .smallest_positive(if key.is_integer { 1.0 } else { usual / 20.0 })
            .clamping(egui::SliderClamping::Edits)
            .custom_formatter(|value, _| TuningOverride { key, value }.value_text());
        let has_moved =
            ui.add_enabled(!is_pinned, if key.is_integer { slider.step_by(1.0) } else { slider }).changed();
        if reverts {
            revert(key, runner);
        } else if has_moved {
            runner.slide(key, value);
            self.outcome = None;
        }
    }
}

fn revert(key: &'static TuningKey, runner: &mut GameRunner) {
    runner.slide(key, (key.get)(runner.sliders().in_file()));
}
