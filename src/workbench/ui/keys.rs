//! The keys that work while the workbench is open.

use egui_macroquad::egui::{self, Align2, Ui};

use super::layers::OverlayLayer;
use super::overlays::nearest_first;
use super::transport::SPEEDS;
use super::{SideTab, Workbench, theme};
use crate::runner::GameRunner;
use crate::world::{StagingEdit, WorldCommand};

const SECOND: i64 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hotkey {
    /// By what it types, wherever the layout has put it.
    Typed(char),
    Home,
    End,
    Delete,
}

const HELP: [(&str, &str); 16] = [
    ("F1", "close, and play on from here"),
    ("P", "pause or play"),
    ("T", "take over from here"),
    (", .", "a tick back or on"),
    ("< >", "a second back or on"),
    ("Home End", "the ends of the history"),
    ("- +", "slower, faster"),
    ("[ ] L", "a loop's start and end; loop or stop"),
    ("O", "back to the original"),
    ("N", "the next creature, nearest first"),
    ("Delete", "remove it"),
    ("V G", "reveal all; ghosts"),
    ("1 2 3 4", "the tabs"),
    ("Drag", "move a body, or the view"),
    ("Wheel", "zoom the room or the time line"),
    ("Right drag", "on the time line: loop a span"),
];

impl Workbench {
    pub fn press(&mut self, key: Hotkey, runner: &mut GameRunner) {
        if self.is_open() && !self.is_typing {
            self.act(key, runner);
        }
    }

    pub(super) fn act(&mut self, key: Hotkey, runner: &mut GameRunner) {
        let Some(timeline) = runner.timeline() else { return };
        let (now, end, bench) = (timeline.world().now(), timeline.end(), &mut self.debugger);
        let speed = SPEEDS.iter().position(|&(speed, _)| speed == bench.speed).unwrap_or(0);
        let typed = match key {
            Hotkey::Home => return bench.step(runner, i64::MIN),
            Hotkey::End => return bench.step(runner, (end - now) as i64),
            Hotkey::Delete => return self.remove_selected(runner),
            Hotkey::Typed(typed) => typed.to_ascii_lowercase(),
        };
        match typed {
            'p' if bench.is_paused => bench.play(runner),
            'p' => bench.is_paused = true,
            't' => bench.take_over(runner),
            ',' => bench.step(runner, -1),
            '.' => bench.step(runner, 1),
            '<' => bench.step(runner, -SECOND),
            '>' => bench.step(runner, SECOND),
            '-' => bench.speed = SPEEDS[speed.saturating_sub(1)].0,
            '+' | '=' => bench.speed = SPEEDS[(speed + 1).min(SPEEDS.len() - 1)].0,
            '[' => bench.set_loop(now, bench.looped.as_ref().map_or(end, |span| span.end)),
            ']' => bench.set_loop(
                bench.looped.as_ref().map_or(now.saturating_sub(3 * SECOND as u64), |span| span.start),
                now,
            ),
            'l' => bench.toggle_loop(runner),
            'o' => bench.restore(runner),
            'n' => {
                let here = nearest_first(timeline.world());
                let next = here
                    .iter()
                    .position(|creature| Some(creature.id) == bench.selected)
                    .map_or(0, |at| at + 1);
                self.select(here.get(next).or(here.first()).map(|creature| creature.id));
                self.viewport.look_again();
            }
            'v' => self.layers.toggle(OverlayLayer::Reveal),
            'g' => bench.shows_ghost ^= true,
            '1'..='4' => self.tab = SideTab::ALL[typed as usize - '1' as usize].0,
            '?' => self.shows_keys ^= true,
            _ => {}
        }
    }

    /// Lets go of whatever is in hand. Returns whether there was anything.
    pub fn escape(&mut self) -> bool {
        self.is_open() && (std::mem::take(&mut self.shows_keys) || self.staging.armed.take().is_some())
    }

    pub(super) fn select(&mut self, id: Option<u32>) {
        self.debugger.selected = id;
        if id.is_some() && self.tab == SideTab::Stage {
            self.tab = SideTab::Creature;
        }
    }

    pub(super) fn remove_selected(&mut self, runner: &mut GameRunner) {
        if let Some(id) = self.debugger.selected.take() {
            runner.apply(WorldCommand::Stage(StagingEdit::Remove { id }));
        }
    }
}

pub fn show_help(ui: &Ui) {
    let area = egui::Area::new("keys".into()).pivot(Align2::RIGHT_BOTTOM).interactable(false);
    area.fixed_pos(ui.max_rect().right_bottom() - egui::vec2(12.0, 12.0)).show(ui.ctx(), |ui| {
        theme::card().show(ui, |ui| {
            egui::Grid::new("keys").spacing([14.0, 2.0]).show(ui, |ui| {
                for (keys, does) in HELP {
                    ui.label(theme::code(keys).color(theme::LAMP));
                    ui.label(does);
                    ui.end_row();
                }
            });
        });
    });
}
