//! Inside the selected creature's closures, on the tick in view.

use egui_macroquad::egui::{Color32, CursorIcon, Sense, Ui};

use super::theme::{self, code, place, seconds, small};
use crate::analysis::{Language, TokenKind, tokens};
use crate::behaviour::SourceLocation;
use crate::creature::{ClosureStepKind, MindTreeRole};
use crate::timeline::Timeline;
use crate::workbench::{ClosureStep, Debugger, closure_steps};

/// How many rows are listed at first, and how many each "More" adds.
const FEW_ROWS: usize = 24;
const MORE_ROWS: usize = 200;
const INDENT: f32 = 10.0;
const SHOWN_DECIMALS: usize = 3;
/// A longer answer goes under its call.
const LONGEST_BESIDE: usize = 14;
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
    /// Returns the place of a row that was clicked.
    pub fn show(&mut self, ui: &mut Ui, timeline: &Timeline, debugger: &Debugger) -> Option<SourceLocation> {
        let (id, now) = (debugger.selected?, timeline.world().now());
        let Some(history) = timeline.history().filter(|_| debugger.is_paused) else {
            ui.label(small(if debugger.is_paused {
                "There is no history to read."
            } else {
                "Pause to see inside them."
            }));
            return None;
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
        self.show_rows(ui, now)
    }

    fn show_rows(&mut self, ui: &mut Ui, now: u64) -> Option<SourceLocation> {
        let (limit, mut clicked, mut hidden) = (FEW_ROWS + self.more_rows, None, 0);
        if self.steps.is_empty() {
            ui.label(small("None ran on this tick."));
        }
        let earlier = self.small_brain.iter().map(|(tick, steps)| (now - tick, steps));
        for (age, steps) in std::iter::once((0, &self.steps)).chain(earlier) {
            let mut role = MindTreeRole::Brain;
            for step in steps.iter().take(limit) {
                if std::mem::replace(&mut role, step.role) != step.role {
                    let when = if age == 0 { String::new() } else { format!(", {:.1} s ago", seconds(age)) };
                    ui.label(small(format!("In {}{when}", role.name())));
                }
                if show_step(ui, step) {
                    clicked = Some(step.origin.clone());
                }
            }
            hidden += steps.len().saturating_sub(limit);
        }
        if hidden > 0 && ui.small_button(small(format!("{hidden} more"))).clicked() {
            self.more_rows += MORE_ROWS;
        }
        clicked
    }
}

/// Whether it was clicked.
fn show_step(ui: &mut Ui, step: &ClosureStep) -> bool {
    let (verb, colour) = match step.kind {
        ClosureStepKind::Called => ("", theme::AMBER),
        ClosureStepKind::Asked => ("asked", theme::BLUE),
        ClosureStepKind::Ordered => ("ordered", theme::GREEN),
        ClosureStepKind::Printed => ("printed", theme::VIOLET),
        ClosureStepKind::Mistake => ("failed", theme::RED),
    };
    let answer = step.outcome.as_ref().map(|outcome| match outcome {
        Ok(value) => (format!("→ {}", brief(value)), theme::TEXT),
        Err(_) => ("no answer".into(), theme::RED),
    });
    let (beside, below) = match answer {
        _ if step.kind == ClosureStepKind::Mistake => (None, Some((step.text.clone(), theme::RED))),
        Some(answer) if answer.0.chars().count() > LONGEST_BESIDE => (None, Some(answer)),
        answer => (answer, None),
    };
    let indent = step.depth as f32 * INDENT;
    let block = ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 16.0);
        let what = |ui: &mut Ui| {
            ui.add_space(indent);
            match step.kind {
                ClosureStepKind::Called => ui.label(code(brief(&step.text)).color(colour)),
                ClosureStepKind::Mistake => ui.label(small(verb).color(colour)),
                ClosureStepKind::Printed => {
                    ui.label(small(verb).color(colour)) | ui.label(code(shortened(&step.text)))
                }
                _ => {
                    ui.label(small(verb).color(colour))
                        | ui.label(code(brief(step.text.trim_start_matches("me."))))
                }
            };
        };
        theme::row(ui, what, |ui| {
            let is_closure = step.kind == ClosureStepKind::Called;
            ui.label(
                small(if is_closure { place(&step.origin) } else { format!(":{}", step.origin.spot.line) })
                    .size(11.0),
            );
            if let Some((text, colour)) = beside {
                ui.label(code(text).color(colour));
            }
        });
        if let Some((text, colour)) = below {
            show_wrapped(ui, indent + INDENT, text, colour);
        }
    });
    let response = ui.interact(block.response.rect, block.response.id.with("open"), Sense::click());
    let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
        ui.label(code(shortened(&step.text)));
        match &step.outcome {
            Some(Ok(value)) => _ = ui.label(code(format!("→ {}", shortened(value)))),
            Some(Err(cause)) => _ = ui.label(small(cause).color(theme::RED)),
            None => {}
        }
        theme::show_source(ui, &step.origin);
    });
    response.clicked()
}

fn show_wrapped(ui: &mut Ui, indent: f32, text: String, colour: Color32) {
    ui.horizontal_top(|ui| {
        ui.add_space(indent);
        ui.vertical(|ui| ui.label(small(text).color(colour)));
    });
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
