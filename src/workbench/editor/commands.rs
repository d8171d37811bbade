//! What keys do to a document.

use std::ops::Range;

use crate::analysis::is_name_char;
use crate::workbench::{Document, Selection};

const INDENT: &str = "    ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    /// Down, or up if negative.
    Lines(isize),
    /// To the line's first word, and from there to its very start.
    LineStart,
    LineEnd,
    TextStart,
    TextEnd,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditCommand {
    Move(Motion),
    Select(Motion),
    SelectAll,
    /// The selection, or else as far as the motion goes.
    Delete(Motion),
    /// One character is a key; more are a paste.
    Insert(String),
    NewLine,
    Indent,
    Outdent,
    ToggleComment,
}

/// The column that moves up and down keep to, for as long as the caret is where they left it.
#[derive(Clone, Copy, Default)]
pub struct GoalColumn {
    caret: Option<usize>,
    column: usize,
}

impl EditCommand {
    pub fn apply(&self, document: &mut Document, goal: &mut GoalColumn) {
        let Selection { anchor, caret } = document.selection;
        let selected = document.selection.range();
        let mut reach = |motion: Motion| motion.from(document.text(), caret, goal);
        match *self {
            Self::Move(Motion::Left) if anchor != caret => document.selection = Selection::at(selected.start),
            Self::Move(Motion::Right) if anchor != caret => document.selection = Selection::at(selected.end),
            Self::Move(motion) => document.selection = Selection::at(reach(motion)),
            Self::Select(motion) => document.selection.caret = reach(motion),
            Self::SelectAll => document.selection = Selection::of(0..document.text().len()),
            Self::Delete(_) if anchor != caret => document.replace(selected, ""),
            Self::Delete(motion) => {
                let anchor = reach(motion);
                delete(document, Selection { anchor, caret }.range());
            }
            Self::Insert(ref text) => insert(document, text),
            Self::NewLine => break_line(document),
            Self::Indent if !document.text()[selected.clone()].contains('\n') => {
                document.replace(selected, INDENT)
            }
            Self::Indent => {
                change_lines(
                    document,
                    |line| if line.is_empty() { line.into() } else { [INDENT, line].concat() },
                )
            }
            Self::ToggleComment => toggle_comment(document),
            Self::Outdent => change_lines(document, |line| outdented(line).into()),
        }
    }
}

impl Motion {
    fn from(self, text: &str, caret: usize, goal: &mut GoalColumn) -> usize {
        let (before, after, line) = (&text[..caret], &text[caret..], line_at(text, caret));
        match self {
            Self::Left => caret - before.chars().next_back().map_or(0, char::len_utf8),
            Self::Right => caret + after.chars().next().map_or(0, char::len_utf8),
            Self::WordLeft => caret - word_length(before.chars().rev()),
            Self::WordRight => caret + word_length(after.chars()),
            Self::Lines(count) => {
                if goal.caret != Some(caret) {
                    goal.column = text[line.start..caret].chars().count();
                }
                *goal.caret.insert(lines_away(text, line, count, goal.column))
            }
            Self::LineStart => {
                let first_word = line.start + indent_of(&text[line.clone()]).len();
                if caret == first_word { line.start } else { first_word }
            }
            Self::LineEnd => line.end,
            Self::TextStart => 0,
            Self::TextEnd => text.len(),
        }
    }
}

/// Without its line end.
pub fn line_at(text: &str, byte: usize) -> Range<usize> {
    let start = text[..byte].rfind('\n').map_or(0, |end| end + 1);
    start..text[byte..].find('\n').map_or(text.len(), |length| byte + length)
}

/// The byte at a column of a line, both counted from 0, or the end of the line.
pub fn byte_in_line(text: &str, line: Range<usize>, column: usize) -> usize {
    text[line.clone()].char_indices().nth(column).map_or(line.end, |(byte, _)| line.start + byte)
}

/// It is empty between two characters that are no part of a word.
pub fn word_around(text: &str, byte: usize) -> Range<usize> {
    text[..byte].trim_end_matches(is_name_char).len()
        ..text.len() - text[byte..].trim_start_matches(is_name_char).len()
}

fn lines_away(text: &str, mut line: Range<usize>, count: isize, column: usize) -> usize {
    for _ in 0..count.abs() {
        line = match count < 0 {
            true if line.start == 0 => return 0,
            false if line.end == text.len() => return line.end,
            true => line_at(text, line.start - 1),
            false => line_at(text, line.end + 1),
        };
    }
    byte_in_line(text, line, column)
}

/// The bytes of any white space, and then of a word or a run of signs.
fn word_length(chars: impl Iterator<Item = char>) -> usize {
    let (mut length, mut kind) = (0, None);
    for c in chars {
        let own = if c.is_whitespace() { None } else { Some(is_name_char(c)) };
        if kind.is_some() && own != kind {
            break;
        }
        (length, kind) = (length + c.len_utf8(), own);
    }
    length
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn outdented(line: &str) -> &str {
    let spaces = line.bytes().take(INDENT.len()).take_while(|&byte| byte == b' ').count();
    line.strip_prefix('\t').unwrap_or(&line[spaces..])
}

/// Backspace in a line's indent takes a whole level.
fn delete(document: &mut Document, mut bytes: Range<usize>) {
    let lead = &document.text()[line_at(document.text(), bytes.end).start..bytes.end];
    let is_backspace = bytes.len() == 1 && bytes.end == document.selection.caret;
    if is_backspace && !lead.is_empty() && lead.bytes().all(|byte| byte == b' ') {
        bytes.start -= (lead.len() - 1) % INDENT.len();
    }
    if !bytes.is_empty() {
        document.replace_by_key(bytes, "");
    }
}

fn insert(document: &mut Document, text: &str) {
    let mut bytes = document.selection.range();
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "");
    if text.chars().count() != 1 {
        return document.replace(bytes, &text);
    }
    let lead = &document.text()[line_at(document.text(), bytes.start).start..bytes.start];
    if matches!(&*text, ")" | "]" | "}") && lead == indent_of(lead) {
        bytes.start -= lead.len() - outdented(lead).len();
    }
    if text == " " {
        document.end_typing();
    }
    document.replace_by_key(bytes, &text);
}

/// The new line is indented as this one is, and one level more after an opening bracket.
fn break_line(document: &mut Document) {
    let (text, bytes) = (document.text(), document.selection.range());
    let lead = &text[line_at(text, bytes.start).start..bytes.start];
    let (outer, opens) = (format!("\n{}", indent_of(lead)), lead.trim_end().ends_with(['(', '[', '{']));
    let level = if outer.ends_with('\t') { "\t" } else { INDENT };
    let inner = if opens { [&outer, level].concat() } else { outer.clone() };
    let closing = if opens && text[bytes.end..].starts_with([')', ']', '}']) { &*outer } else { "" };
    let caret = bytes.start + inner.len();
    document.replace(bytes, &(inner + closing));
    document.selection = Selection::at(caret);
}

/// Takes `//` off the selected lines if they all have it, and else puts it on.
fn toggle_comment(document: &mut Document) {
    let lines =
        || document.text()[selected_lines(document)].split('\n').filter(|line| !line.trim().is_empty());
    let is_commented = lines().all(|line| line[indent_of(line).len()..].starts_with("//"));
    let depth = lines().map(|line| indent_of(line).len()).min().unwrap_or(0);
    change_lines(document, |line| match line.split_once("//") {
        _ if line.trim().is_empty() => line.into(),
        Some((indent, rest)) if is_commented => [indent, rest.strip_prefix(' ').unwrap_or(rest)].concat(),
        _ => [&line[..depth], "// ", &line[depth..]].concat(),
    });
}

/// All that the selection touches.
fn selected_lines(document: &Document) -> Range<usize> {
    let (text, selected) = (document.text(), document.selection.range());
    let last = if text[selected.clone()].ends_with('\n') { selected.end - 1 } else { selected.end };
    line_at(text, selected.start).start..line_at(text, last).end
}

fn change_lines(document: &mut Document, change: impl Fn(&str) -> String) {
    let (text, selected, bytes) = (document.text(), document.selection.range(), selected_lines(document));
    let new = text[bytes.clone()].split('\n').map(change).collect::<Vec<_>>().join("\n");
    let end = bytes.start + new.len();
    document.replace(bytes.clone(), &new);
    document.selection = if selected.is_empty() {
        Selection::at(end.saturating_sub(bytes.end - selected.end).max(bytes.start))
    } else {
        Selection::of(bytes.start..end)
    };
}
