//! A file's text, decoded once, and places in it.

use std::rc::Rc;

use serde::Serialize;

use super::{Problem, Severity};

/// A minified file is one line of megabytes, and a message may quote what the user wrote.
const LONGEST_EXCERPT: usize = 8192;
const LONGEST_MESSAGE: usize = 2000;

/// A line and a column, both counted from 1, the column in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct TextPosition {
    pub line: u32,
    pub column: u32,
}

impl TextPosition {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn new(line: usize, column: usize) -> Self {
        Self { line: line.max(1) as u32, column: column.max(1) as u32 }
    }

    /// Its byte in `text`. One past the end of its line, or of the text, is that end.
    pub fn byte_in(self, text: &str) -> usize {
        let start: usize = text.split_inclusive('\n').take(self.line as usize - 1).map(str::len).sum();
        let line = text[start..].lines().next().unwrap_or_default();
        start + line.char_indices().nth(self.column as usize - 1).map_or(line.len(), |(at, _)| at)
    }

    /// The position that follows `text`, if `text` starts at this one.
    pub fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            None => Self { line: self.line, column: self.column + text.chars().count() as u32 },
            Some((_, last)) => Self {
                line: self.line + text.matches('\n').count() as u32,
                column: 1 + last.chars().count() as u32,
            },
        }
    }
}

/// Cheap to clone. The text has no byte-order mark, and its lines end in `\n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// The path as the user knows it, such as `levels/start.ron`.
    pub name: Rc<str>,
    pub text: Rc<str>,
}

impl SourceFile {
    pub fn new(name: &str, text: &str) -> Self {
        let text = if text.contains('\r') { &text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
        Self { name: name.into(), text: text.into() }
    }

    /// Reads UTF-8, or UTF-16 that starts with a byte-order mark.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, &text);
        let is_bad = |c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER);
        let Some(at) = source.text.find(is_bad) else { return Ok(source) };
        let is_nul = source.text[at..].starts_with('\0');
        let cause = if is_nul { "there is a NUL character here" } else { "this is not Unicode text" };
        Err(source.error(source.position_at(at), format!("{cause}; save the file as UTF-8")))
    }

    pub fn position_at(&self, byte: usize) -> TextPosition {
        TextPosition::START.after(self.text.get(..byte).unwrap_or(&self.text))
    }

    /// Where `part`, which must be borrowed from this text, starts.
    pub fn position_of(&self, part: &str) -> TextPosition {
        self.position_at(self.byte_of(part))
    }

    pub fn byte_of(&self, part: &str) -> usize {
        (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize)
    }

    pub fn positions(&self) -> TextPositionFinder<'_> {
        TextPositionFinder { text: &self.text, byte: 0, position: TextPosition::START }
    }

    pub fn line(&self, number: u32) -> Option<&str> {
        self.text.split('\n').nth((number as usize).checked_sub(1)?)
    }

    pub fn error(&self, position: TextPosition, message: impl Into<String>) -> Problem {
        let mut message = message.into();
        if let Some((cut, _)) = message.char_indices().nth(LONGEST_MESSAGE) {
            message.replace_range(cut.., "…");
        }
        Problem {
            severity: Severity::Error,
            file: self.name.to_string(),
            position,
            message,
            excerpt: self.line(position.line).filter(|line| line.len() <= LONGEST_EXCERPT).map(str::to_owned),
        }
    }

    pub fn warning(&self, position: TextPosition, message: impl Into<String>) -> Problem {
        self.error(position, message).into_warning()
    }

    /// A parser's error. If a pasted look-alike character is what it tripped on, the error says that.
    pub fn syntax_error(&self, position: TextPosition, message: impl Into<String>) -> Problem {
        let line = self.line(position.line).unwrap_or_default();
        let mut beside = line.chars().enumerate().skip((position.column as usize).saturating_sub(2)).take(3);
        match beside.find_map(|(index, c)| Some((index, look_alike(c)?))) {
            Some((index, cause)) => self.error(TextPosition { column: index as u32 + 1, ..position }, cause),
            None => self.error(position, message),
        }
    }
}

/// Finds many positions in one file. In the file's order, each costs only the text since the one before.
pub struct TextPositionFinder<'a> {
    text: &'a str,
    byte: usize,
    position: TextPosition,
}

impl TextPositionFinder<'_> {
    pub fn at(&mut self, byte: usize) -> TextPosition {
        let Some(passed) = self.text.get(self.byte..byte) else {
            return TextPosition::START.after(self.text.get(..byte).unwrap_or_default());
        };
        (self.byte, self.position) = (byte, self.position.after(passed));
        self.position
    }
}

fn look_alike(c: char) -> Option<&'static str> {
    Some(match c {
        '“' | '”' | '„' => "this is a curly quote; type a straight one (\")",
        '‘' | '’' => "this is a curly quote; type a straight one (')",
        '\u{a0}' | '\u{202f}' | '\u{2007}' => "this is a no-break space; type an ordinary space",
        '\u{200b}' | '\u{feff}' | '\u{2060}' => "there is an invisible zero-width character here; delete it",
        '−' | '–' | '—' => "this is a typographic dash; type a plain minus (-)",
        _ => return None,
    })
}
