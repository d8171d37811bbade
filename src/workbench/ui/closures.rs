//! Inside the selected creature's closures, on the tick in view.

use egui_macroquad::egui::{Color32, CursorIcon, RichText, Sense, Ui};

use super::script::open_source;
use super::theme::{self, code, place, seconds, small};
use crate::analysis::{Language, TokenKind, tokens};

use crate::creature::{ClosureStepKind, MindTreeRole};
use crate::timeline::Timeline;
use crate::workbench::{ClosureStep, Debugger, closure_steps};

/// How many rows are listed at first, and how many each "More" adds.
const FEW_ROWS: usize = 24;
const MORE_ROWS: usize = 200;
const INDENT: f32 = 10.0;
const SHOWN_DECIMALS: usize = 3;
/// In characters. An answer that would not fit in a row goes under it.
const ROW_LENGTH: usize = 44;
const LONGEST_SHOWN: usize = 240;

#[derive(Default)]
pub struct ClosurePanel {
    /// The creature, the tick and the timeline's revision that the rest is of.
    shown: Option<(u32, u64, usize)>,
    steps: Vec<ClosureStep>,
    /// A small brain thinks seldom, so its last thought is shown too, with its tick.
    small_brain: Option<(u64, Vec<ClosureStep>)>,
    more_rows: usize,
}

impl ClosurePanel {
    pub fn show(&mut self, ui: &mut Ui, timeline: &Timeline, debugger: &Debugger) {
        let (Some(id), now) = (debugger.selected, timeline.world().now()) else { return };
        let Some(history) = timeline.history().filter(|_| debugger.is_paused) else {
            ui.label(small(if debugger.is_paused {
                "There is no history to read."
            } else {
                "Pause to see inside them."
            }));
            return;
        };
        let key = Some((id, now, timeline.revision()));
        if self.shown != key {
            (self.shown, self.steps, self.small_brain) = (key, closure_steps(history, id, now), None);
        }
        let decisions =
            debugger.decision_history.as_ref().filter(|read| read.id == id && read.read_to() >= now);
        let thought = decisions
            .and_then(|read| read.last_turn(now, MindTreeRole::SmallBrain))
            .filter(|&tick| tick < now);
        if self.small_brain.as_ref().map(|(tick, _)| *tick) != thought {
            self.small_brain = thought.map(|tick| {
                let mut steps = closure_steps(history, id, tick);
                steps.retain(|step| step.role == MindTreeRole::SmallBrain);
                (tick, steps)
            });
        }
        self.show_rows(ui, now);
    }

    fn show_rows(&mut self, ui: &mut Ui, now: u64) {
        let (limit, mut hidden) = (FEW_ROWS + self.more_rows, 0);
        if self.steps.is_empty() {
            ui.label(small("None ran on this tick."));
        }
        let earlier = self.small_brain.iter().map(|(tick, steps)| (now - tick, steps));
        for (age, steps) in std::iter::once((0, &self.steps)).chain(earlier) {
            let (mut role, Some(mut closure)) = (MindTreeRole::Brain, steps.first()) else { continue };
            for step in steps.iter().take(limit) {
                if step.depth == 0 {
                    closure = step;
                }
                if std::mem::replace(&mut role, step.role) != step.role {
                    let when = if age == 0 { String::new() } else { format!(", {:.1} s ago", seconds(age)) };
                    ui.label(small(format!("In {}{when}", role.name())));
                }
                show_step(ui, step, closure);
            }
            hidden += steps.len().saturating_sub(limit);
        }
        if hidden > 0 && ui.small_button(small(format!("{hidden} more"))).clicked() {
            self.more_rows += MORE_ROWS;
        }
    }
}

/// A click opens its line. Its file is named only if that is not `closure`'s.
fn show_step(ui: &mut Ui, step: &ClosureStep, closure: &ClosureStep) {
    let (verb, colour) = verb_of(step.kind);
    let (subject, answer) = match (step.kind, &step.outcome) {
        (ClosureStepKind::Mistake, _) => (String::new(), Some(small(&step.text).color(theme::RED))),
        (_, None) => (shortened(&step.text), None),
        (_, Some(outcome)) => {
            let answer = match outcome {
                Ok(value) => code(format!("→ {}", brief(value))),
                Err(_) => small("no answer").color(theme::RED),
            };
            (brief(step.text.trim_start_matches("me.")), Some(answer))
        }
    };
    let is_closure = step.kind == ClosureStepKind::Called;
    let is_in_same_file = !is_closure && step.origin.source.name == closure.origin.source.name;
    let line = if is_in_same_file { format!(":{}", step.origin.spot.line) } else { place(&step.origin) };
    let length = [verb, &subject, answer.as_ref().map_or("", RichText::text), &line].concat().chars().count();
    let (beside, below) = if length <= ROW_LENGTH { (answer, None) } else { (None, answer) };
    let indent = step.depth as f32 * INDENT;
    let block = ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 16.0);
        let what = |ui: &mut Ui| {
            ui.add_space(indent);
            if !is_closure {
                ui.label(small(verb).color(colour));
            }
            ui.label(code(subject).color(if is_closure { colour } else { theme::TEXT }));
        };
        theme::row(ui, what, |ui| {
            ui.label(small(line).size(11.0));
            if let Some(answer) = beside {
                ui.label(answer);
            }
        });
        if let Some(answer) = below {
            ui.horizontal_top(|ui| {
                ui.add_space(indent + INDENT);
                ui.vertical(|ui| ui.label(answer));
            });
        }
    });
    let response = ui.interact(block.response.rect, block.response.id.with("open"), Sense::click());
    if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| show_in_full(ui, step)).clicked() {
        open_source(ui, &step.origin);
    }
}

fn verb_of(kind: ClosureStepKind) -> (&'static str, Color32) {
    match kind {
        ClosureStepKind::Called => ("", theme::AMBER),
        ClosureStepKind::Asked => ("asked", theme::BLUE),
        ClosureStepKind::Ordered => ("ordered", theme::GREEN),
        ClosureStepKind::Printed => ("printed", theme::VIOLET),
        ClosureStepKind::Mistake => ("failed", theme::RED),
    }
}

fn show_in_full(ui: &mut Ui, step: &ClosureStep) {
    ui.label(code(shortened(&step.text)));
    if let Some(outcome) = &step.outcome {
        ui.label(match outcome {
            Ok(value) => code(format!("→ {}", shortened(value))),
            Err(cause) => small(cause).color(theme::RED),
        });
    }
    theme::show_source(ui, &step.origin);
}

fn shortened(text: &str) -> String {
    text.char_indices()
        .nth(LONGEST_SHOWN)
        .map_or_else(|| text.into(), |(cut, _)| format!("{}…", &text[..cut]))
}

/// Code with its decimals rounded.
fn brief(code: &str) -> String {
    let mut code = shortened(code);
    for token in
        tokens(&code, Language::Rhai).into_iter().rev().filter(|token| token.kind == TokenKind::Number)
    {
        let written = token.text(&code);
        let is_long = written.split_once('.').is_some_and(|(_, decimals)| decimals.len() > SHOWN_DECIMALS);
        if is_long
            && !written.contains('e')
            && let Ok(number) = written.parse::<f64>()
        {
            code.replace_range(
                token.range,
                format!("{number:.SHOWN_DECIMALS$}").trim_end_matches('0').trim_end_matches('.'),
            );
        }
    }
    code
}
