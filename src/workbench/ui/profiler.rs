//! Time per system.

use std::time::Duration;

use egui_macroquad::egui::{self, Align2, Ui};

use super::theme::{self, code, small};
use crate::runner::TickTimesAndDecisions;
use crate::timeline::Timeline;
use crate::world::TickPhase;

/// Each new sample's weight in the running mean.
const SMOOTHING: f32 = 0.05;

/// In seconds.
#[derive(Default)]
pub struct ProfilerPanel {
    systems: [Option<f32>; TickPhase::ALL.len()],
    render: Option<f32>,
    workbench: Option<f32>,
}

fn add_sample(mean: &mut Option<f32>, time: Duration) {
    let time = time.as_secs_f32();
    *mean = Some(mean.map_or(time, |mean| mean + (time - mean) * SMOOTHING));
}

impl ProfilerPanel {
    pub fn record_tick(&mut self, profiler: &TickTimesAndDecisions) {
        for (mean, time) in self.systems.iter_mut().zip(profiler.system_times) {
            add_sample(mean, time);
        }
    }

    pub fn record_frame(&mut self, render: Duration, workbench: Duration) {
        add_sample(&mut self.render, render);
        add_sample(&mut self.workbench, workbench);
    }

    pub fn show(&self, ui: &Ui, timeline: &Timeline) {
        let systems: Vec<_> = TickPhase::ALL.iter().map(|system| system.name()).zip(self.systems).collect();
        let frame = [("picture", self.render), ("workbench", self.workbench)];
        theme::corner_card(ui, "costs", Align2::RIGHT_TOP, |ui| {
            ui.set_width(250.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let title = if self.systems[0].is_some() { "A tick" } else { "A tick: play to measure" };
            show_bars(ui, title, &systems, (1e6, "µs"));
            show_bars(ui, "A frame", &frame, (1e3, "ms"));
            if let Some(history) = timeline.history() {
                let span = theme::seconds(history.last() - history.first());
                let size = history.bytes() as f32 / 1e6;
                ui.label(small(format!("{span:.0} s of history in about {size:.1} MB")));
            }
        });
    }
}

fn show_bars(ui: &mut Ui, title: &str, rows: &[(&str, Option<f32>)], (per_second, unit): (f32, &str)) {
    theme::heading(ui, title);
    let total: f32 = rows.iter().filter_map(|&(_, time)| time).sum();
    for &(name, time) in rows {
        let text = time.map(|time| format!("{:.1} {unit}", time * per_second)).unwrap_or_default();
        let row = theme::label_row(ui, small(name), |ui| ui.label(code(text))).rect;
        let width = row.width() * time.unwrap_or(0.0) / total.max(f32::EPSILON);
        let bar = row.with_max_x(row.left() + width).shrink2(egui::vec2(0.0, 1.0));
        ui.painter().rect_filled(bar, 2, theme::AMBER.gamma_multiply(0.16));
    }
    ui.add_space(4.0);
}
