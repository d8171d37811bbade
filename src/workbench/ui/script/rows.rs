//! Where a document's bytes are on the screen.

use std::ops::Range;
use std::sync::Arc;

use egui_macroquad::egui::text::{CCursor, LayoutJob};
use egui_macroquad::egui::{Color32, Context, Galley, Pos2, Rect, TextFormat, pos2, vec2};

use crate::analysis::TokenKind;
use crate::workbench::editor::{NumberLiteral, TextLines, byte_in_line};
use crate::workbench::ui::theme;

pub const ROW: f32 = 16.0;
/// A minified file is one line of a megabyte.
pub const MAX_COLUMNS: usize = 2000;
/// A single digit is a small thing to hit.
const NUMBER_MARGIN: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct RowLayout {
    /// What can be seen of the text, with the line numbers.
    pub area: Rect,
    /// The top left of the first line.
    pub origin: Pos2,
}

fn colour_of(kind: TokenKind) -> Color32 {
    match kind {
        TokenKind::Comment => Color32::from_rgb(122, 138, 162),
        TokenKind::Text => theme::GREEN,
        TokenKind::Number => theme::AMBER,
        TokenKind::Keyword => theme::VIOLET,
        TokenKind::Function => theme::BLUE,
        TokenKind::Field | TokenKind::Name => theme::TEXT,
        TokenKind::Punctuation => theme::DIM,
    }
}

/// One line in its colours. egui keeps it from frame to frame.
pub fn galley(context: &Context, lines: &TextLines, line: usize) -> Arc<Galley> {
    let (text, bytes) = (&*lines.source.text, lines.lines[line].clone());
    let (mut done, end) = (bytes.start, byte_in_line(text, bytes, MAX_COLUMNS));
    let mut job = LayoutJob::default();
    for token in lines.tokens_in(done..end) {
        let token_end = token.range.end.min(end);
        job.append(&text[done..token_end], 0.0, TextFormat::simple(theme::CODE, colour_of(token.kind)));
        done = token_end;
    }
    job.append(&text[done..end], 0.0, TextFormat::simple(theme::CODE, theme::TEXT));
    context.fonts(|fonts| fonts.layout_job(job))
}

impl RowLayout {
    pub fn top_of(&self, line: usize) -> f32 {
        self.origin.y + line as f32 * ROW
    }

    /// The nearest, for a point above or below the text.
    pub fn line_at(&self, lines: &TextLines, y: f32) -> usize {
        (((y - self.origin.y) / ROW) as usize).min(lines.lines.len() - 1)
    }

    /// Of those of the bytes that are on the line where they start.
    pub fn rect_of(&self, context: &Context, lines: &TextLines, bytes: Range<usize>) -> Rect {
        let line = lines.line_of(bytes.start);
        let (galley, own) = (galley(context, lines, line), &lines.lines[line]);
        let [left, right] = [bytes.start, bytes.end.min(own.end)].map(|byte| {
            let column = lines.source.text.get(own.start..byte).map_or(0, |before| before.chars().count());
            self.origin.x + galley.pos_from_ccursor(CCursor::new(column)).left()
        });
        Rect::from_min_max(pos2(left, self.top_of(line)), pos2(right, self.top_of(line + 1)))
    }

    /// The gap between two characters that is nearest to a point.
    pub fn byte_at(&self, context: &Context, lines: &TextLines, point: Pos2) -> usize {
        let line = self.line_at(lines, point.y);
        let cursor = galley(context, lines, line).cursor_from_pos(vec2(point.x - self.origin.x, ROW / 3.0));
        byte_in_line(&lines.source.text, lines.lines[line].clone(), cursor.ccursor.index)
    }

    pub fn number_at(&self, context: &Context, lines: &TextLines, point: Pos2) -> Option<NumberLiteral> {
        let rect_of = |number: &NumberLiteral| self.rect_of(context, lines, number.bytes.clone());
        let mut numbers = lines.numbers_on(self.line_at(lines, point.y)).take(MAX_COLUMNS / 2);
        numbers.find(|number| rect_of(number).expand2(vec2(NUMBER_MARGIN, 0.0)).contains(point))
    }
}
