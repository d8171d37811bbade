//! The row of controls above the time line.

use egui_macroquad::egui::{self, Button, Color32, Rect, RichText, Shape, Stroke, Ui, vec2};

use super::Workbench;
use super::keys::Hotkey;
use super::theme::{self, clock, seconds, small};
use crate::runner::GameRunner;
use crate::workbench::{Debugger, GhostPreview, Prediction};
use crate::world::WorldCommand;

pub const SPEEDS: [(f32, &str); 5] = [(0.1, "0.1"), (0.25, "¼"), (0.5, "½"), (1.0, "1×"), (2.0, "2×")];

#[derive(Clone, Copy)]
enum TransportIcon {
    Play,
    Pause,
    /// Toward this side, -1 or 1.
    Step(f32),
    Skip(f32),
}

impl Workbench {
    pub(super) fn show_transport(&mut self, ui: &mut Ui, runner: &mut GameRunner) {
        let Some(timeline) = runner.timeline() else { return };
        let (now, bench) = (timeline.world().now(), &mut self.debugger);
        let (has_future, mut pressed) = (now < timeline.end(), None);
        let mut on = |response: egui::Response, key: char, help: &str| {
            if response.on_hover_text(format!("{help}  ({})", key.to_ascii_uppercase())).clicked() {
                pressed = Some(key);
            }
        };
        let play = match (bench.is_paused, has_future) {
            (false, _) => (TransportIcon::Pause, 'p', "Pause"),
            (true, true) => {
                (TransportIcon::Play, 'p', "Replay the recorded keys, until you press one of your own")
            }
            (true, false) => (TransportIcon::Play, 'p', "Play"),
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (icon, key, help) in [
                (TransportIcon::Skip(-1.0), '<', "A second back"),
                (TransportIcon::Step(-1.0), ',', "A tick back"),
                play,
                (TransportIcon::Step(1.0), '.', "A tick on"),
                (TransportIcon::Skip(1.0), '>', "A second on"),
            ] {
                on(icon_button(ui, icon), key, help);
            }
            let time = egui::Label::new(RichText::new(clock(now)).font(egui::FontId::monospace(15.0)));
            ui.add_sized([84.0, 24.0], time).on_hover_text(format!("Tick {now}"));
            for (speed, name) in SPEEDS {
                ui.selectable_value(&mut bench.speed, speed, name).on_hover_text("Speed  (- and +)");
            }
            ui.separator();
            on(
                ui.selectable_label(bench.looped.is_some(), "Loop"),
                'l',
                "Replay a span again and again while you edit",
            );
            on(ui.selectable_label(bench.shows_ghost, "Ghost"), 'g', "While paused, draw what happens next");
            let length =
                egui::DragValue::new(&mut bench.ghost_seconds).range(1..=20).speed(0.05).suffix(" s");
            ui.add_enabled(bench.shows_ghost, length).on_hover_text("How far ahead the ghost goes");
            ui.separator();
            let right = |ui: &mut Ui| {
                on(ui.selectable_label(self.shows_keys, "Keys"), '?', "Every key");
                if has_future {
                    on(
                        ui.button("Take over"),
                        't',
                        "Play on from here with your own keys, and forget what came after",
                    );
                }
                if timeline.original().is_some() {
                    on(
                        ui.button("Original"),
                        'o',
                        "Go back to what first happened. Your files and sliders stay as they are",
                    );
                }
            };
            let (text, colour) = status(bench, runner);
            theme::row(ui, |ui| _ = ui.label(small(text).font(theme::BODY).color(colour)), right);
        });
        pressed.into_iter().for_each(|key| self.act(Hotkey::Typed(key), runner));
    }
}

fn status(bench: &Debugger, runner: &GameRunner) -> (String, Color32) {
    let is_replaying = runner.timeline().is_some_and(|timeline| timeline.is_replaying());
    let latest =
        runner.timeline().and_then(|timeline| timeline.record(timeline.world().now())?.commands.last());
    let news = if matches!(latest, Some(WorldCommand::Reload(_))) { "Reloaded.  " } else { "" };
    match (&bench.break_reason, &bench.ghost) {
        (Some(what), _) => (format!("Break: {what}"), theme::DANGER),
        _ if !bench.is_paused && is_replaying => {
            ("Replaying. Press a game key to take over.".into(), theme::GHOST)
        }
        _ if !bench.is_paused => ("Playing.".into(), theme::DIM),
        (_, Some(ghost)) => (format!("{news}{}", verdict(ghost)), theme::GHOST),
        _ => (format!("{news}Paused."), theme::DIM),
    }
}

/// What the ghost comes to, in a line.
fn verdict(ghost: &GhostPreview) -> String {
    let fate = |future: &Prediction| match future.player_hits().next() {
        Some(tick) => format!("hit in {:.2} s", seconds(tick - ghost.from)),
        None => "not hit".into(),
    };
    match (&ghost.before, ghost.first_difference()) {
        _ if ghost.now.world.now() < ghost.until => "Looking ahead…".into(),
        (None, _) => format!("From here you are {}.", fate(&ghost.now)),
        (Some(_), None) => format!("Everyone moves as before: you are {}.", fate(&ghost.now)),
        (Some(before), Some(_)) => format!("Before: {}.  Now: {}.", fate(before), fate(&ghost.now)),
    }
}

fn icon_button(ui: &mut Ui, icon: TransportIcon) -> egui::Response {
    let is_main = matches!(icon, TransportIcon::Play | TransportIcon::Pause);
    let button = if is_main { Button::new("").fill(theme::LAMP) } else { Button::new("") };
    let response = ui.add_sized([if is_main { 40.0 } else { 28.0 }, 24.0], button);
    let (middle, colour) = (response.rect.center(), if is_main { theme::NIGHT } else { theme::TEXT });
    let arrow = |x: f32, side: f32, size: f32| {
        let corners = [vec2(-0.7, -1.0), vec2(0.9, 0.0), vec2(-0.7, 1.0)];
        let points = corners.map(|corner| middle + vec2(x, 0.0) + corner * size * side);
        Shape::convex_polygon(points.into(), colour, Stroke::NONE)
    };
    let bar = |x: f32, size: egui::Vec2| {
        Shape::rect_filled(Rect::from_center_size(middle + vec2(x, 0.0), size), 0, colour)
    };
    ui.painter().extend(match icon {
        TransportIcon::Play => vec![arrow(0.0, 1.0, 7.0)],
        TransportIcon::Pause => [-3.5, 3.5].map(|x| bar(x, vec2(4.0, 13.0))).into(),
        TransportIcon::Step(side) => vec![arrow(-2.0 * side, side, 5.0), bar(4.0 * side, vec2(2.0, 10.0))],
        TransportIcon::Skip(side) => [-3.5, 3.5].map(|x| arrow(x, side, 5.0)).into(),
    });
    response
}
