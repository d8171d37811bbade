//! Between the protocol's positions, the bytes of an editor's text, and the places in Gloam's messages.

use serde::{Deserialize, Serialize};

use crate::diagnostic::{TextPosition, word_at};

/// Both count from 0, and `character` counts UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    line: usize,
    character: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

impl Range {
    /// For a place in a file whose text is not to be had.
    pub fn guessed(at: TextPosition) -> Self {
        let start = Position { line: at.line as usize - 1, character: at.column as usize - 1 };
        Self { start, end: start }
    }
}

/// Text whose lines end in `\n`, `\r\n` or `\r`, and which may start with a byte-order mark.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Self { text, starts: std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect() }
    }

    /// Its first byte, and its text without its end. Past the last is an empty one.
    fn line(&self, index: usize) -> (usize, &'a str) {
        let start_of = |index: usize| self.starts.get(index).copied().unwrap_or(self.text.len());
        let (start, end) = (start_of(index), start_of(index.saturating_add(1)));
        (start, self.text[start..end].trim_end_matches(['\n', '\r']))
    }

    /// A position past the end of its line is that end, and one inside a character is its start.
    pub fn byte(&self, position: Position) -> usize {
        let ((start, line), mut units) = (self.line(position.line), 0);
        for (at, c) in line.char_indices() {
            units += c.len_utf16();
            if units > position.character {
                return start + at;
            }
        }
        start + line.len()
    }

    fn position(&self, byte: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= byte) - 1;
        Position { line, character: self.text[self.starts[line]..byte].encode_utf16().count() }
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// The same as `line`, for a line as Gloam reads it.
    fn line_of(&self, at: TextPosition) -> (usize, &'a str) {
        let (start, line) = self.line(at.line as usize - 1);
        match line.strip_prefix('\u{feff}') {
            Some(rest) if start == 0 => (line.len() - rest.len(), rest),
            _ => (start, line),
        }
    }

    pub fn byte_of(&self, at: TextPosition) -> usize {
        let (start, line) = self.line_of(at);
        start + TextPosition { line: 1, ..at }.byte_in(line)
    }

    /// What `gloam check` underlines for a problem here.
    pub fn underlined(&self, at: TextPosition) -> Range {
        let (start, line) = self.line_of(at);
        let word = word_at(&format!("{line} "), at.column as usize);
        self.range(start + word.start..start + word.end.min(line.len()))
    }
}
