//! What floats over the text: completions, help for a call or a name, and a number's handle.

use egui_macroquad::egui::text::LayoutJob;
use egui_macroquad::egui::{
    self, Align2, Area, Button, Context, CursorIcon, Frame, Order, Pos2, Rect, StrokeKind, TextFormat, Ui,
    vec2,
};

use super::mouse::MousePress;
use super::rows::RowLayout;
use super::{Focus, ScriptPane};
use crate::analysis::{Analysis, SignatureHelp};
use crate::diagnostic::printable;
use crate::runner::GameRunner;
use crate::workbench::Document;
use crate::workbench::editor::{CompletionList, TextLines};
use crate::workbench::ui::is_uncovered;
use crate::workbench::ui::theme::{self, code, small};

const LISTED_COMPLETIONS: usize = 7;
const LIST_WIDTH: f32 = 170.0;
const HELP_WIDTH: f32 = 380.0;
const HOVER_SECONDS: f32 = 0.4;

impl ScriptPane {
    pub(super) fn show_popups(&mut self, ui: &Ui, document: &mut Document, runner: &GameRunner) {
        let (Some(lines), Some(layout), context) = (&self.lines, self.layout, ui.ctx()) else { return };
        let analyse = || Analysis::new(runner.latest_sources(), &lines.source.name, &lines.source.text);
        if let Some(MousePress::Dragging { drag, .. }) = &self.press {
            let (was, rect) = (drag.original(), layout.rect_of(context, lines, drag.bytes()));
            show_handle(ui, rect, &format!("was {was} · Esc cancels"));
            return;
        }
        let pointer =
            context.pointer_hover_pos().filter(|&at| layout.area.contains(at) && is_uncovered(context, at));
        if let Some(point) = pointer {
            context.set_cursor_icon(CursorIcon::Text);
            let is_idle = self.press.is_none() && self.focus == Focus::None;
            let rest = context.input(|input| input.pointer.time_since_last_movement());
            let has_moved_since_key =
                self.typed_at.is_none_or(|at| context.input(|it| it.time) - at > rest.into());
            if let Some(number) = layout.number_at(context, lines, point) {
                show_handle(
                    ui,
                    layout.rect_of(context, lines, number.bytes),
                    if is_idle { "Drag to change" } else { "" },
                );
            } else if rest > HOVER_SECONDS && has_moved_since_key && self.press.is_none() {
                show_hover(context, (lines, layout), point, &analyse(), runner);
            }
        }
        if let Some(list) = &mut self.completions {
            let word = layout.rect_of(context, lines, list.word.clone());
            if show_completions(context, list, word.left_bottom()) {
                self.accept_completion(document);
            }
        }
    }
}

fn popup<R>(
    context: &Context,
    id: &'static str,
    (pivot, at): (Align2, Pos2),
    is_clickable: bool,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let area =
        Area::new(id.into()).order(Order::Foreground).pivot(pivot).fixed_pos(at).interactable(is_clickable);
    area.fade_in(false).show(context, |ui| Frame::popup(ui.style()).show(ui, contents).inner).inner
}

fn show_handle(ui: &Ui, number: Rect, hint: &str) {
    ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
    let rect = number.expand2(vec2(3.0, 0.0));
    ui.painter().rect(rect, 3, theme::AMBER.gamma_multiply(0.18), (1.0, theme::AMBER), StrokeKind::Outside);
    if !hint.is_empty() {
        let place = (Align2::CENTER_BOTTOM, rect.center_top() - vec2(0.0, 4.0));
        popup(ui.ctx(), "number", place, false, |ui| ui.add(egui::Label::new(small(hint)).extend()));
    }
}

/// The problems at a point, and what the name there means.
fn show_hover(
    context: &Context,
    (lines, layout): (&TextLines, RowLayout),
    point: Pos2,
    analysis: &Analysis,
    runner: &GameRunner,
) {
    let is_under = |bytes| layout.rect_of(context, lines, bytes).expand2(vec2(3.0, 0.0)).contains(point);
    let problems: Vec<_> = runner.problems().filter(|it| lines.bytes_of(it).is_some_and(is_under)).collect();
    let hover = analysis.hover(layout.byte_at(context, lines, point)).filter(|it| is_under(it.range.clone()));
    if problems.is_empty() && hover.is_none() {
        return;
    }
    let above = egui::pos2(point.x - 20.0, layout.top_of(layout.line_at(lines, point.y)) - 2.0);
    popup(context, "hover", (Align2::LEFT_BOTTOM, above), false, |ui| {
        ui.set_width(HELP_WIDTH);
        for problem in problems {
            ui.label(small(printable(&problem.message)).color(theme::problem_colour(problem)));
        }
        if let Some(hover) = hover {
            show_help(ui, &hover.detail, &hover.help);
        }
    });
}

/// Returns whether one was clicked.
fn show_completions(context: &Context, list: &mut CompletionList, under: Pos2) -> bool {
    let first = list
        .chosen
        .saturating_sub(LISTED_COMPLETIONS / 2)
        .min(list.items.len().saturating_sub(LISTED_COMPLETIONS));
    let mut clicked = None;
    let names = |ui: &mut Ui| {
        ui.set_width(LIST_WIDTH);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding) = (0.0, vec2(4.0, 0.0));
        for (index, item) in list.items.iter().enumerate().skip(first).take(LISTED_COMPLETIONS) {
            let button = Button::new(code(&item.label)).small().truncate().selected(index == list.chosen);
            if ui.add(button.min_size(vec2(LIST_WIDTH, 16.0))).clicked() {
                clicked = Some(index);
            }
        }
    };
    popup(context, "completions", (Align2::LEFT_TOP, under + vec2(-10.0, 2.0)), true, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(names);
            ui.vertical(|ui| {
                ui.set_width(HELP_WIDTH);
                show_help(ui, &list.items[list.chosen].detail, &list.items[list.chosen].help);
            });
        });
    });
    list.chosen = clicked.unwrap_or(list.chosen);
    clicked.is_some()
}

/// Backticks in `help` go round code.
fn show_help(ui: &mut Ui, detail: &str, help: &str) {
    ui.label(code(detail).color(theme::BLUE));
    let mut job = LayoutJob::default();
    for (index, part) in help.split('`').enumerate() {
        let (font, colour) =
            if index % 2 == 0 { (theme::SMALL, theme::TEXT) } else { (theme::CODE, theme::AMBER) };
        job.append(part, 0.0, TextFormat::simple(font, colour));
    }
    if !help.is_empty() {
        ui.label(job);
    }
}

/// The call that the caret is in, with its present argument picked out and explained.
pub fn signature_line(help: &SignatureHelp) -> LayoutJob {
    let (signature, mut job) = (&help.signatures[help.active_signature], LayoutJob::default());
    let (bytes, meaning) = signature.parameters.get(help.active_parameter).cloned().unwrap_or_default();
    let label = &signature.label;
    for (part, colour) in [
        (&label[..bytes.start], theme::DIM),
        (&label[bytes.clone()], theme::AMBER),
        (&label[bytes.end..], theme::DIM),
    ] {
        job.append(part, 0.0, TextFormat::simple(theme::CODE, colour));
    }
    let meaning = if meaning.is_empty() { &signature.help } else { &meaning };
    job.append(&meaning.replace('`', ""), 10.0, TextFormat::simple(theme::SMALL, theme::DIM));
    job
}
