//! A slider for every tuning key.

use egui_macroquad::egui::{self, Button, RichText, Slider, TextEdit, Ui};

use super::theme::{self, code, small};
use crate::content::TUNING_FILE;
use crate::runner::GameRunner;
use crate::tuning::{self, TuningKey, TuningOverride};
use crate::workbench::save_sliders;

/// A range that is more than this many times the default would leave the useful part a sliver of the rail.
const WIDE: f64 = 12.0;

#[derive(Default)]
pub struct SliderPanel {
    filter: String,
    /// Of the last save, until a slider moves.
    outcome: Option<Result<String, String>>,
}

impl SliderPanel {
    /// What stays put while the sliders scroll.
    pub fn show_head(&mut self, ui: &mut Ui, runner: &mut GameRunner) {
        let moved = runner.sliders().moved().to_vec();
        let search = TextEdit::singleline(&mut self.filter)
            .hint_text(small("Find a key"))
            .desired_width(f32::INFINITY);
        let buttons = |ui: &mut Ui| {
            let save = match moved.len() {
                0 => Button::new("Save"),
                count => {
                    Button::new(RichText::new(format!("Save {count}")).color(theme::NIGHT)).fill(theme::LAMP)
                }
            };
            let help = format!("Write the changed values into {TUNING_FILE}, and nothing else");
            if ui
                .add_enabled(!moved.is_empty(), save.min_size(egui::vec2(64.0, 0.0)))
                .on_hover_text(help)
                .clicked()
            {
                let root = runner.root().map(ToOwned::to_owned);
                self.outcome = Some(save_sliders(root.as_deref(), runner.sliders_mut()));
            }
            if ui
                .add_enabled(!moved.is_empty(), Button::new("Revert"))
                .on_hover_text("Back to the file's values")
                .clicked()
            {
                moved.iter().for_each(|set| revert(set.key, runner));
            }
        };
        theme::row(ui, |ui| _ = ui.add(search.margin(egui::vec2(6.0, 3.0))), buttons);
        match &self.outcome {
            Some(Ok(done)) => _ = ui.label(small(done).color(theme::MOSS)),
            Some(Err(trouble)) => _ = ui.label(small(trouble).color(theme::DANGER)),
            None => {
                _ = ui.label(small(format!("Sliders act as they move. Save keeps them in {TUNING_FILE}.")))
            }
        }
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
            return found.into_iter().for_each(|key| self.show_slider(ui, key, &key.path(), runner));
        }
        for (help, keys) in tuning::sections() {
            let Some(TuningKey { section, .. }) = keys.first() else { continue };
            theme::section(ui, section, *section == "player", |ui| {
                ui.label(small(help.trim()));
                keys.iter().for_each(|key| self.show_slider(ui, key, key.name, runner));
            });
        }
    }

    fn show_slider(&mut self, ui: &mut Ui, key: &'static TuningKey, name: &str, runner: &mut GameRunner) {
        let Some(timeline) = runner.timeline() else { return };
        let (now, filed) = ((key.get)(&timeline.content().tuning), (key.get)(runner.sliders().in_file()));
        let (is_pinned, mut reverts) = (runner.is_pinned(key), false);
        let is_moved = now != filed && !is_pinned;
        ui.add_space(9.0);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 16.0);
        let note = |ui: &mut Ui| {
            ui.label(small(if is_pinned { "held by --set" } else { key.unit }));
            if is_moved {
                let was = Button::new(
                    small(format!("was {}", TuningOverride { key, value: filed }.value_text()))
                        .color(theme::LAMP),
                );
                reverts = ui.add(was.small()).on_hover_text("Back to the file's value").clicked();
            }
        };
        theme::row(
            ui,
            |ui| _ = ui.label(code(name).color(if is_moved { theme::LAMP } else { theme::TEXT })),
            note,
        );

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
