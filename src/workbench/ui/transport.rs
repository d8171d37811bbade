//! The row of controls above the time line.

use egui_macroquad::egui::{self, Button, Color32, DragValue, Rect, RichText, Shape, Stroke, Ui, vec2};

use super::Workbench;
use super::keys::Hotkey;
use super::theme::{self, clock, seconds, small};
use crate::runner::GameRunner;
use crate::timeline::Timeline;
use crate::workbench::{Debugger, GhostPrediction, GhostPreview};
use crate::world::WorldCommand;

pub const SPEEDS: [(f32, &str); 5] = [(0.1, "0.1"), (0.25, "¼"), (0.5, "½"), (1.0, "1×"), (2.0, "2×")];

#[derive(Clone, Copy)]
enum PlaybackIcon {
    Play,
    Pause,
    /// Toward this side, -1 or 1.
    Step(f32),
    Skip(f32),
}

impl Workbench {
    pub(super) fn show_transport(&mut self, ui: &mut Ui, runner: &mut GameRunner) {
        let Some(timeline) = runner.timeline() else { return };
        let (now, debugger) = (timeline.world().now(), &mut self.debugger);
        let (has_future, mut pressed) = (now < timeline.end(), None);
        let mut on = |key: char, response: egui::Response, help: &str| {
            if response.on_hover_text(format!("{help}  ({})", key.to_ascii_uppercase())).clicked() {
                pressed = Some(key);
            }
        };
        let play_icon = if debugger.is_paused { PlaybackIcon::Play } else { PlaybackIcon::Pause };
        let play_help = match (debugger.is_paused, has_future) {
            (false, _) => "Pause",
            (true, true) => "Replay the recorded keys, until you press one of your own",
            (true, false) => "Play",
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            on('<', icon_button(ui, PlaybackIcon::Skip(-1.0)), "A second back");
            on(',', icon_button(ui, PlaybackIcon::Step(-1.0)), "A tick back");
            on('p', icon_button(ui, play_icon), play_help);
            on('.', icon_button(ui, PlaybackIcon::Step(1.0)), "A tick on");
            on('>', icon_button(ui, PlaybackIcon::Skip(1.0)), "A second on");
            let time = egui::Label::new(RichText::new(clock(now)).font(egui::FontId::monospace(15.0)));
            ui.add_sized([84.0, 24.0], time).on_hover_text(format!("Tick {now}"));
            for (speed, name) in SPEEDS {
                ui.selectable_value(&mut debugger.speed, speed, name).on_hover_text("Speed  (- and +)");
            }
            ui.separator();
            let help = "Replay a span again and again while you edit";
            on('l', ui.selectable_label(debugger.looped.is_some(), "Loop"), help);
            let help = "While paused, draw what happens next";
            on('g', ui.selectable_label(debugger.shows_ghost, "Ghost"), help);
            let length = DragValue::new(&mut debugger.ghost_seconds).range(1..=20).speed(0.05).suffix(" s");
            ui.add_enabled(debugger.shows_ghost, length).on_hover_text("How far ahead the ghost goes");
            ui.separator();
            let right = |ui: &mut Ui| {
                on('?', ui.selectable_label(self.shows_keys, "Keys"), "Every key");
                if has_future {
                    let help = "Play on from here with your own keys, and forget what came after";
                    on('t', ui.button("Take over"), help);
                }
                if timeline.original().is_some() {
                    let help = "Go back to what first happened. Your files and sliders stay as they are";
                    on('o', ui.button("Original"), help);
                }
            };
            let (text, colour) = status(debugger, timeline);
            theme::label_row(ui, small(text).font(theme::BODY).color(colour), right);
        });
        if let Some(key) = pressed {
            self.run_hotkey(Hotkey::Typed(key), runner);
        }
    }
}

fn status(debugger: &Debugger, timeline: &Timeline) -> (String, Color32) {
    let latest = timeline.record(timeline.world().now()).and_then(|record| record.commands.last());
    let is_replaying = !debugger.is_paused && timeline.is_replaying();
    let news = if matches!(latest, Some(WorldCommand::Reload(_))) { "Reloaded.  " } else { "" };
    match (&debugger.break_reason, &debugger.ghost) {
        (Some(what), _) => (format!("Break: {what}"), theme::RED),
        _ if is_replaying => ("Replaying. Press a game key to take over.".into(), theme::BLUE),
        _ if !debugger.is_paused => ("Playing.".into(), theme::DIM),
        (_, Some(ghost)) => (format!("{news}{}", summary(ghost)), theme::BLUE),
        _ => (format!("{news}Paused."), theme::DIM),
    }
}

/// The ghost's outcome, in a line.
fn summary(ghost: &GhostPreview) -> String {
    let outcome = |prediction: &GhostPrediction| match prediction.player_hits().next() {
        Some(tick) => format!("hit in {:.2} s", seconds(tick - ghost.from)),
        None => "not hit".into(),
    };
    match (&ghost.before, ghost.first_difference()) {
        _ if ghost.now.world.now() < ghost.until => "Looking ahead…".into(),
        (None, _) => format!("From here you are {}.", outcome(&ghost.now)),
        (Some(_), None) => format!("Everyone moves as before: you are {}.", outcome(&ghost.now)),
        (Some(before), Some(_)) => format!("Before: {}.  Now: {}.", outcome(before), outcome(&ghost.now)),
    }
}

fn icon_button(ui: &mut Ui, icon: PlaybackIcon) -> egui::Response {
    let is_main = matches!(icon, PlaybackIcon::Play | PlaybackIcon::Pause);
    let button = if is_main { Button::new("").fill(theme::AMBER) } else { Button::new("") };
    let response = ui.add_sized([if is_main { 40.0 } else { 28.0 }, 24.0], button);
    let (middle, colour) = (response.rect.center(), if is_main { theme::BLACK } else { theme::TEXT });
    let arrow = |x: f32, side: f32, size: f32| {
        let corners = [vec2(-0.7, -1.0), vec2(0.9, 0.0), vec2(-0.7, 1.0)];
        let points = corners.map(|corner| middle + vec2(x, 0.0) + corner * size * side);
        Shape::convex_polygon(points.into(), colour, Stroke::NONE)
    };
    let bar = |x, size| Shape::rect_filled(Rect::from_center_size(middle + vec2(x, 0.0), size), 0, colour);
    ui.painter().extend(match icon {
        PlaybackIcon::Play => vec![arrow(0.0, 1.0, 7.0)],
        PlaybackIcon::Pause => [-3.5, 3.5].map(|x| bar(x, vec2(4.0, 13.0))).into(),
        PlaybackIcon::Step(side) => vec![arrow(-2.0 * side, side, 5.0), bar(4.0 * side, vec2(2.0, 10.0))],
        PlaybackIcon::Skip(side) => [-3.5, 3.5].map(|x| arrow(x, side, 5.0)).into(),
    });
    response
}
