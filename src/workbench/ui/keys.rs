//! The keys that work while the workbench is open.

use egui_macroquad::egui::{self, Align2, Ui};

use super::overlay_settings::OverlayLayer;
use super::transport::SPEEDS;
use super::{SideTab, Workbench, theme};
use crate::runner::GameRunner;
use crate::workbench::lookup::nearest_first;
use crate::world::{WorkbenchWorldEdit, WorldCommand};

const SECOND: i64 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hotkey {
    /// By what it types, wherever the layout has put it.
    Typed(char),
    Home,
    End,
    Delete,
}

const HELP: [(&str, &str); 20] = [
    ("F1, Ctrl+B", "close, and play on from here"),
    ("P", "pause or play"),
    ("T", "take over from here"),
    (", .", "a tick back or on"),
    ("< >", "a second back or on"),
    ("0 9, Home End", "the ends of the history"),
    ("- +", "slower, faster"),
    ("[ ] L", "a loop's start and end; loop or stop"),
    ("O", "back to the original"),
    ("N", "the next creature, nearest first"),
    ("Backspace", "remove it"),
    ("V G", "reveal all; ghosts"),
    ("1 2 3 …", "the tabs"),
    ("C", "show or hide the script"),
    ("Ctrl+S", "save scripts, rooms and sliders"),
    ("Ctrl+Z Y", "undo, redo"),
    ("Ctrl+F", "find in the script"),
    ("Drag", "move a body, or the view"),
    ("Wheel", "zoom the room or the time line"),
    ("Right drag", "on the time line: loop a span"),
];

impl Workbench {
    pub fn press(&mut self, key: Hotkey, runner: &mut GameRunner) {
        if self.is_open() && !self.is_typing {
            self.run_hotkey(key, runner);
        }
    }

    pub(super) fn run_hotkey(&mut self, key: Hotkey, runner: &mut GameRunner) {
        let Some(timeline) = runner.timeline() else { return };
        let (now, end, debugger) = (timeline.world().now(), timeline.end(), &mut self.debugger);
        let speed = SPEEDS.iter().position(|&(speed, _)| speed == debugger.speed).unwrap_or(0);
        let typed = match key {
            Hotkey::Home | Hotkey::Typed('0') => return debugger.step(runner, i64::MIN),
            Hotkey::End | Hotkey::Typed('9') => return debugger.step(runner, (end - now) as i64),
            Hotkey::Delete => {
                let Some(id) = debugger.selected.take() else { return };
                return runner.apply(WorldCommand::Stage(WorkbenchWorldEdit::Remove { id }));
            }
            Hotkey::Typed(typed) => typed.to_ascii_lowercase(),
        };
        let looped = debugger.looped.clone().unwrap_or(now.saturating_sub(3 * SECOND as u64)..end);
        match typed {
            'p' if debugger.is_paused => debugger.play(runner),
            'p' => debugger.is_paused = true,
            't' => debugger.take_over(runner),
            ',' => debugger.step(runner, -1),
            '.' => debugger.step(runner, 1),
            '<' => debugger.step(runner, -SECOND),
            '>' => debugger.step(runner, SECOND),
            '-' => debugger.speed = SPEEDS[speed.saturating_sub(1)].0,
            '+' | '=' => debugger.speed = SPEEDS[(speed + 1).min(SPEEDS.len() - 1)].0,
            '[' => debugger.set_loop(now, looped.end),
            ']' => debugger.set_loop(looped.start, now),
            'l' => debugger.toggle_loop(runner),
            'o' => debugger.restore(runner),
            'n' => {
                let here = nearest_first(timeline.world());
                let current = here.iter().position(|creature| Some(creature.id) == debugger.selected);
                let next = current.map_or(0, |index| index + 1);
                self.select(here.get(next).or(here.first()).map(|creature| creature.id));
                self.viewport.refocus();
            }
            'v' => self.layers.toggle(OverlayLayer::Reveal),
            'g' => debugger.shows_ghost = !debugger.shows_ghost,
            'c' => self.script.is_folded = !self.script.is_folded,
            '1'..='8' => self.tab = *SideTab::ALL.get(typed as usize - '1' as usize).unwrap_or(&self.tab),
            '?' => self.shows_keys = !self.shows_keys,
            _ => {}
        }
    }

    /// Closes the list of keys, or stops placing a creature. Returns whether it did either.
    pub fn escape(&mut self) -> bool {
        if !self.is_open() {
            return false;
        }
        std::mem::take(&mut self.shows_keys) || self.staging.placing.take().is_some()
    }

    pub(super) fn select(&mut self, id: Option<u32>) {
        self.debugger.selected = id;
        if id.is_some() && self.tab == SideTab::Stage {
            self.tab = SideTab::Creature;
        }
    }
}

pub fn show_help(ui: &Ui) {
    theme::corner_card(ui, "keys", Align2::RIGHT_BOTTOM, |ui| {
        egui::Grid::new("keys").spacing([14.0, 2.0]).show(ui, |ui| {
            let (left, right) = HELP.split_at(HELP.len() / 2);
            for (left, right) in left.iter().zip(right) {
                for &(keys, action) in [left, right] {
                    ui.label(theme::code(keys).color(theme::AMBER));
                    ui.label(action);
                }
                ui.end_row();
            }
        });
    });
}
