//! Time per system.

use std::time::Duration;

use egui_macroquad::egui::{self, Align2, Ui};

use super::theme::{self, code, small};
use crate::runner::TickProfiler;
use crate::timeline::Timeline;
use crate::world::TickPhase;

/// Each new figure's share in the running mean.
const SMOOTHING: f32 = 0.05;

/// In seconds.
#[derive(Default)]
pub struct Profiler {
    systems: [Option<f32>; TickPhase::ALL.len()],
    picture: Option<f32>,
    workbench: Option<f32>,
}

fn blend(mean: &mut Option<f32>, time: Duration) {
    let time = time.as_secs_f32();
    *mean = Some(mean.map_or(time, |mean| mean + (time - mean) * SMOOTHING));
}

impl Profiler {
    pub fn note_tick(&mut self, probe: &TickProfiler) {
        self.systems.iter_mut().zip(probe.system_times).for_each(|(mean, time)| blend(mean, time));
    }

    pub fn note_frame(&mut self, picture: Duration, workbench: Duration) {
        blend(&mut self.picture, picture);
        blend(&mut self.workbench, workbench);
    }

    pub fn show(&self, ui: &Ui, timeline: &Timeline) {
        let systems: Vec<_> = TickPhase::ALL.iter().map(|system| system.name()).zip(self.systems).collect();
        let frame = [("picture", self.picture), ("workbench", self.workbench)];
        let area = egui::Area::new("costs".into()).pivot(Align2::RIGHT_TOP).interactable(false);
        area.fixed_pos(ui.max_rect().right_top() + egui::vec2(-12.0, 12.0)).show(ui.ctx(), |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(250.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                show_bars(
                    ui,
                    if self.systems[0].is_some() { "A tick" } else { "A tick: play to measure" },
                    &systems,
                    (1e6, "µs"),
                );
                show_bars(ui, "A frame", &frame, (1e3, "ms"));
                if let Some(history) = timeline.history() {
                    let (span, size) =
                        (theme::seconds(history.last() - history.first()), history.bytes() as f32 / 1e6);
                    ui.label(small(format!("{span:.0} s of history in about {size:.1} MB")));
                }
            });
        });
    }
}

fn show_bars(ui: &mut Ui, title: &str, rows: &[(&str, Option<f32>)], (per_second, unit): (f32, &str)) {
    theme::heading(ui, title);
    let total: f32 = rows.iter().filter_map(|&(_, time)| time).sum();
    for &(name, time) in rows {
        let figure = time.map(|time| format!("{:.1} {unit}", time * per_second)).unwrap_or_default();
        let row = theme::row(ui, |ui| _ = ui.label(small(name)), |ui| _ = ui.label(code(figure))).rect;
        let width = row.width() * time.unwrap_or(0.0) / total.max(f32::EPSILON);
        ui.painter().rect_filled(
            row.with_max_x(row.left() + width).shrink2(egui::vec2(0.0, 1.0)),
            2,
            theme::LAMP.gamma_multiply(0.16),
        );
    }
    ui.add_space(4.0);
}
