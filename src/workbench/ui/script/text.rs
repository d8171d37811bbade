//! Draws the text, with its line numbers, selection, problems and running lines.

use std::ops::Range;

use egui_macroquad::egui::{
    Align, Align2, Color32, Painter, Rect, ScrollArea, Shape, Stroke, StrokeKind, Ui, pos2, vec2,
};

use super::rows::{MAX_COLUMNS, ROW, RowLayout, galley};
use super::{Focus, ScriptPane, ScrollToCaret};
use crate::behaviour::SourceLocation;
use crate::diagnostic::{Problem, printable};
use crate::runner::GameRunner;
use crate::workbench::Selection;
use crate::workbench::editor::{TextLines, find_all};
use crate::workbench::ui::theme;

/// For the line numbers.
pub const GUTTER: f32 = 44.0;
/// What is kept in view round the caret.
const CARET_MARGIN: f32 = 30.0;

/// The lines that are in view.
struct Page<'a> {
    painter: Painter,
    layout: RowLayout,
    lines: &'a TextLines,
    shown: Range<usize>,
}

impl ScriptPane {
    pub(super) fn show_text(
        &mut self,
        ui: &mut Ui,
        selection: Selection,
        runner: &GameRunner,
        running: &[SourceLocation],
    ) {
        let Some(lines) = &self.lines else { return };
        let frame = ui.available_rect_before_wrap();
        ui.painter().rect_filled(frame, 4, theme::BLACK);
        let columns = lines.lines.iter().map(|line| line.len()).max().unwrap_or(0).min(MAX_COLUMNS);
        let width =
            columns as f32 * ui.fonts(|fonts| fonts.glyph_width(&theme::CODE, '0')) + GUTTER + CARET_MARGIN;
        let scroll = ScrollArea::both().id_salt(&lines.source.name).auto_shrink(false).drag_to_scroll(false);
        scroll.animated(false).show_viewport(ui, |ui, in_view| {
            let (_, whole) = ui.allocate_space(vec2(width, (lines.lines.len() as f32 + 0.5) * ROW));
            let area = in_view.translate(whole.min.to_vec2());
            let layout = RowLayout { area, origin: whole.min + vec2(GUTTER, 3.0) };
            let shown = layout.line_at(lines, area.top())..layout.line_at(lines, area.bottom()) + 1;
            let page = Page { painter: ui.painter_at(area), layout, lines, shown };
            let caret = page.rect_of(selection.caret..selection.caret);
            if let Some(scroll) = self.scroll.take() {
                scroll_to(ui, caret, area, scroll);
            }
            let running = page.running_lines(running);
            page.tint_line(lines.line_of(selection.caret), theme::RAISED);
            if let Some(&deepest) = running.last() {
                page.tint_line(deepest, theme::AMBER.gamma_multiply(0.16));
            }
            for found in find_all(&lines.source.text, self.wanted.as_deref().unwrap_or_default()) {
                page.tint_bytes(found, theme::BLUE.gamma_multiply(0.25));
            }
            page.tint_bytes(selection.range(), ui.visuals().selection.bg_fill);
            page.paint_lines();
            page.paint_problems(runner.problems());
            if self.focus == Focus::Text {
                page.painter.vline(caret.left(), caret.y_range(), (2.0, theme::AMBER));
            }
            page.paint_gutter(&running);
            self.layout = Some(layout);
        });
        if self.focus == Focus::Text {
            ui.painter().rect_stroke(frame, 4, (1.0, theme::AMBER.gamma_multiply(0.6)), StrokeKind::Inside);
        }
    }
}

fn scroll_to(ui: &Ui, caret: Rect, area: Rect, scroll: ScrollToCaret) {
    let mut wanted = caret.expand2(vec2(CARET_MARGIN, ROW / 2.0));
    wanted.min.x -= GUTTER;
    if scroll == ScrollToCaret::Centred && !area.shrink2(vec2(0.0, ROW)).contains_rect(caret) {
        // From the left edge, so that the line's start is seen if it can be.
        let left = if wanted.right() - ui.min_rect().left() < area.width() {
            ui.min_rect().left()
        } else {
            wanted.left()
        };
        let top = caret.top() - area.height() * 0.3;
        ui.scroll_to_rect(Rect::from_min_size(pos2(left, top), area.size()), Some(Align::Min));
    } else {
        ui.scroll_to_rect(wanted, None);
    }
}

impl Page<'_> {
    fn rect_of(&self, bytes: Range<usize>) -> Rect {
        self.layout.rect_of(self.painter.ctx(), self.lines, bytes)
    }

    fn row(&self, line: usize) -> Rect {
        Rect::from_x_y_ranges(
            self.layout.area.x_range(),
            self.layout.top_of(line)..=self.layout.top_of(line + 1),
        )
    }

    /// Of the origins that are in this file.
    fn running_lines(&self, running: &[SourceLocation]) -> Vec<usize> {
        let line_of = |origin: &SourceLocation| {
            if origin.source.name != self.lines.source.name {
                return None;
            }
            Some(self.lines.position_from(&origin.source.text, origin.spot)?.line as usize - 1)
        };
        running.iter().filter_map(line_of).collect()
    }

    fn tint_line(&self, line: usize, colour: Color32) {
        self.painter.rect_filled(self.row(line), 0, colour);
    }

    fn tint_bytes(&self, bytes: Range<usize>, colour: Color32) {
        let (first, last) = (self.lines.line_of(bytes.start), self.lines.line_of(bytes.end));
        for line in first.max(self.shown.start)..(last + 1).min(self.shown.end) {
            let mut rect = self.rect_of(bytes.start.max(self.lines.lines[line].start)..bytes.end);
            if line < last {
                rect.max.x += 5.0;
            }
            if rect.width() > 0.0 {
                self.painter.rect_filled(rect, 2, colour);
            }
        }
    }

    fn paint_lines(&self) {
        for line in self.shown.clone() {
            let galley = galley(self.painter.ctx(), self.lines, line);
            let top = self.layout.top_of(line) + (ROW - galley.size().y) / 2.0;
            self.painter.galley(pos2(self.layout.origin.x, top), galley, theme::TEXT);
        }
    }

    /// Each is underlined, and a line's first is spelt out after the line.
    fn paint_problems<'a>(&self, problems: impl Iterator<Item = &'a Problem>) {
        let mut labelled = Vec::new();
        for problem in problems {
            let Some(bytes) = self.lines.bytes_of(problem) else { continue };
            let (line, colour) = (self.lines.line_of(bytes.start), theme::problem_colour(problem));
            if !self.shown.contains(&line) {
                continue;
            }
            let word = self.rect_of(bytes);
            let zigzag = (0..=(word.width() / 2.5).max(3.0) as usize).map(|step| {
                word.left_bottom() + vec2(step as f32 * 2.5, if step % 2 == 0 { -2.0 } else { 0.0 })
            });
            self.painter.add(Shape::line(zigzag.collect(), Stroke::new(1.2, colour)));
            if !labelled.contains(&line) {
                labelled.push(line);
                self.tint_line(line, colour.gamma_multiply(0.08));
                let end = self.rect_of(self.lines.lines[line].clone()).right_center();
                theme::paint_label(&self.painter, end + vec2(18.0, 0.0), printable(&problem.message), colour);
            }
        }
    }

    /// It stays put when the text is scrolled sideways.
    fn paint_gutter(&self, running: &[usize]) {
        let area = self.layout.area;
        self.painter.rect_filled(area.with_max_x(area.left() + GUTTER - 4.0), 4, theme::BLACK);
        for line in self.shown.clone() {
            let (row, is_running) = (self.row(line), running.contains(&line));
            let colour = if is_running { theme::AMBER } else { theme::DIM.gamma_multiply(0.6) };
            let right = row.left_center() + vec2(GUTTER - 12.0, 0.0);
            self.painter.text(right, Align2::RIGHT_CENTER, line + 1, theme::CODE, colour);
            if is_running {
                self.painter.vline(right.x + 5.0, row.y_range(), (3.0, theme::AMBER));
            }
        }
    }
}
