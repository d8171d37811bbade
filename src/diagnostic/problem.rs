//! One problem, and how it is shown.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::TextPosition;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// Serializes as one entry of `check --json`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub severity: Severity,
    pub file: String,
    #[serde(flatten)]
    pub position: TextPosition,
    pub message: String,
    /// The source line that `position` is on.
    #[serde(skip)]
    pub excerpt: Option<String>,
}

impl Problem {
    /// An error in a file as a whole. [`Source::error`](super::Source::error) makes one with a place.
    pub fn in_file(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            file: file.into(),
            position: TextPosition::START,
            message: message.into(),
            excerpt: None,
        }
    }

    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Cause, place and excerpt, laid out like a compiler's message, in plain text.
    pub fn render(&self) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let (message, file) = (printable(&self.message), printable(&self.file));
        let group = Group::with_title(level.primary_title(message));
        let group = match &self.excerpt {
            None if self.position == TextPosition::START => group.element(Origin::path(file)),
            None => group.element(
                Origin::path(file)
                    .line(self.position.line as usize)
                    .char_column(self.position.column as usize),
            ),
            Some(line) => {
                let line = printable(line) + " ";
                let word = word_at(&line, self.position.column as usize);
                let snippet = Snippet::source(line).line_start(self.position.line as usize).path(file);
                group.element(snippet.annotation(AnnotationKind::Primary.span(word)))
            }
        };
        Renderer::plain().term_width(120).render(&[group])
    }
}

pub fn has_errors(problems: &[Problem]) -> bool {
    problems.iter().any(Problem::is_error)
}

/// Whether a reader may stop looking. Each problem costs a pass over its file, and nobody reads thousands.
pub fn too_many_errors(problems: &[Problem]) -> bool {
    problems.len() >= 200 && has_errors(problems)
}

/// `text` with one stand-in for each control character, so that a user's text cannot drive the terminal,
/// turn a line round or spoil an SVG file.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' => ' ',
        c if c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}') =>
        {
            char::REPLACEMENT_CHARACTER
        }
        c => c,
    };
    text.chars().map(shown).collect()
}

/// Another library's sentence, in the style of a message.
pub fn lower_first(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_lowercase().chain(chars).collect()).unwrap_or_default()
}

/// The bytes of the word, or else the one character, that starts at `column` of a line that is not empty.
pub fn word_at(line: &str, column: usize) -> std::ops::Range<usize> {
    let (start, first) = line.char_indices().take(column.max(1)).last().unwrap_or((0, ' '));
    let word = line[start..].find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(0);
    start..start + word.max(first.len_utf8())
}
