//! The Playtest tab, and its heat map over the room.

use egui_macroquad::egui::{Color32, Grid, ProgressBar, RichText, Ui};

use super::canvas::Canvas;
use super::theme::{self, small};
use crate::geometry::Vec2;
use crate::playtest::{BotStyle, Comparison, Figure, HeatMark, ReplayFlags, StyleSummary};
use crate::runner::GameRunner;
use crate::workbench::RoomPlaytests;
use crate::workbench::lookup::player_room;

const MAX_ROUTES_DRAWN: usize = 24;
const MAX_MARKS_DRAWN: usize = 400;
const MAX_SOURCES_SHOWN: usize = 3;

#[derive(Clone, Copy, Default, PartialEq)]
enum HeatMapShown {
    #[default]
    Now,
    Before,
    Off,
}

#[derive(Default)]
pub struct PlaytestPanel {
    pub playtests: RoomPlaytests,
    /// Nothing is played until the tab has been looked at.
    is_wanted: bool,
    heat_map: HeatMapShown,
}

impl PlaytestPanel {
    /// Call on every frame that the workbench is open.
    pub fn update(&mut self, runner: &GameRunner) {
        if self.is_wanted { self.playtests.update(runner) } else { self.playtests.note_saves(runner) }
    }

    pub fn show(&mut self, ui: &mut Ui, runner: &GameRunner) {
        self.is_wanted = true;
        let Some(room) = runner.world().map(|world| &*player_room(world).name) else { return };
        self.show_header(ui, room);
        let before = self.playtests.before(room).and_then(|results| results.as_ref().ok());
        match self.playtests.now(room) {
            None => _ = ui.label(small("Bots play this room as it is saved, and again after each save.")),
            Some(Err(problems)) => {
                ui.label("The saved files cannot be played:");
                for problem in problems.iter().filter(|problem| problem.is_error()).take(MAX_SOURCES_SHOWN) {
                    ui.label(small(theme::problem_line(problem)).color(theme::RED));
                }
            }
            Some(Ok(now)) => {
                show_figures(ui, now, before);
                for (style, summary) in BotStyle::USUAL.into_iter().zip(now) {
                    show_details(ui, style, summary, before.map(|it| &it[style as usize]), room, runner);
                }
            }
        }
        self.show_options(ui);
    }

    fn show_header(&mut self, ui: &mut Ui, room: &str) {
        theme::label_row(ui, RichText::new(room).heading(), |ui| {
            ui.label(small("runs"));
            for runs in RoomPlaytests::RUN_COUNTS.into_iter().rev() {
                if ui.selectable_label(self.playtests.runs() == runs, runs.to_string()).clicked() {
                    self.playtests.set_runs(runs);
                }
            }
        });
        match self.playtests.progress() {
            Some(share) => _ = ui.add(ProgressBar::new(share).desired_height(4.0).fill(theme::AMBER)),
            None => ui.add_space(4.0 + ui.spacing().item_spacing.y),
        }
    }

    fn show_options(&mut self, ui: &mut Ui) {
        theme::heading(ui, "Heat map");
        ui.horizontal_wrapped(|ui| {
            let choices =
                [(HeatMapShown::Now, "Now"), (HeatMapShown::Before, "Before"), (HeatMapShown::Off, "Off")];
            for (shown, name) in choices {
                ui.selectable_value(&mut self.heat_map, shown, name);
            }
            for mark in HeatMark::ALL {
                ui.label(small(mark.name()).color(colour(mark.colour())));
            }
        });
        ui.checkbox(&mut self.playtests.keeps_before, "Keep “before” across saves");
    }

    pub fn paint_heat_map(&self, canvas: &Canvas, room: &str) {
        let results = match self.heat_map {
            HeatMapShown::Now => self.playtests.now(room),
            HeatMapShown::Before => self.playtests.before(room),
            HeatMapShown::Off => None,
        };
        let Some(Ok(summaries)) = results else { return };
        for (style, summary) in BotStyle::USUAL.into_iter().zip(summaries) {
            for stretch in summary.routes().take(MAX_ROUTES_DRAWN).flatten() {
                let path = stretch.iter().map(|&feet| feet - Vec2::Y * style.drawn_height());
                canvas.line(path, 2.0, colour(style.colour()).gamma_multiply(0.16));
            }
        }
        for mark in HeatMark::ALL {
            let places = summaries
                .iter()
                .flat_map(|summary| summary.places_of(mark).into_iter().take(MAX_MARKS_DRAWN));
            for point in places.map(|feet| feet - Vec2::Y * HeatMark::DRAWN_HEIGHT) {
                let colour = colour(mark.colour()).gamma_multiply(0.7);
                match mark {
                    HeatMark::Sighting => canvas.ring(point, 5.0 / canvas.scale, colour),
                    HeatMark::Hit => canvas.dot(point, 4.0, colour),
                    HeatMark::Death => canvas.cross(point, 5.0, colour),
                }
            }
        }
    }
}

fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A change beyond chance is red if it is worse for the player, and green if it is better.
fn show_figures(ui: &mut Ui, now: &[StyleSummary; 2], before: Option<&[StyleSummary; 2]>) {
    let comparisons = before.map(|before| [0, 1].map(|style| Comparison::new(&before[style], &now[style])));
    let width = ui.available_width() / 5.0 - ui.spacing().item_spacing.x;
    Grid::new("figures").min_col_width(width).min_row_height(15.0).show(ui, |ui| {
        ui.label("");
        for style in BotStyle::USUAL {
            ui.label(small(if before.is_some() { "before" } else { "" }));
            ui.label(RichText::new(style.name()).color(colour(style.colour())));
        }
        ui.end_row();
        for figure in Figure::ALL {
            ui.label(small(figure.name())).on_hover_text(figure.help());
            for (index, summary) in now.iter().enumerate() {
                ui.label(small(before.map(|it| figure.format(it[index].mean(figure))).unwrap_or_default()));
                let is_worse = comparisons.as_ref().and_then(|it| it[index].is_worse(figure));
                let colour =
                    is_worse.map_or(theme::TEXT, |is_worse| if is_worse { theme::RED } else { theme::GREEN });
                ui.label(RichText::new(figure.format(summary.mean(figure))).color(colour));
            }
            ui.end_row();
        }
    });
}

fn show_details(
    ui: &mut Ui,
    style: BotStyle,
    now: &StyleSummary,
    before: Option<&StyleSummary>,
    room: &str,
    runner: &GameRunner,
) {
    ui.add_space(4.0);
    theme::label_row(ui, RichText::new(style.name()).color(colour(style.colour())), |ui| {
        let Some((run, tick)) = now.worst() else { return };
        // A page's folder is nowhere until it is downloaded, and the command is then run inside it.
        let root = runner.root().filter(|_| !cfg!(target_family = "wasm"));
        let (dir, level) = (root.map(Into::into), runner.level().map(Into::into));
        let flags = ReplayFlags { dir, level, sets: runner.options().demands.overrides.clone() };
        let command = flags.command(room, style, run.seed, tick);
        if theme::small_button(ui, small("Copy worst run"), &command) {
            ui.ctx().copy_text(command);
        }
    });
    if let Some(before) = before {
        ui.label(Comparison::new(before, now).description());
    }
    let harm = now.harm().into_iter().take(MAX_SOURCES_SHOWN).map(|harm| harm.to_string());
    let gave_up = now.gave_up().into_iter().map(|(end, runs)| format!("{runs} {}", end.description()));
    let lines: Vec<String> = harm.chain(gave_up).collect();
    ui.label(small(if lines.is_empty() { "never hit".into() } else { lines.join(" · ") }));
}
