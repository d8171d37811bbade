//! A text cut into lines and tokens, and the marks that go on its lines.

use std::ops::Range;

use super::NumberLiteral;
use crate::analysis::{FileKind, Token, TokenKind, tokens};
use crate::behaviour::SourceLocation;
use crate::diagnostic::{Problem, SourceFile, TextPosition, paired_lines, word_at};
use crate::workbench::lookup::personality_of;
use crate::world::{Creature, World};

pub struct TextLines {
    pub source: SourceFile,
    /// Without their line ends. There is at least one.
    pub lines: Vec<Range<usize>>,
    tokens: Vec<Token>,
}

impl TextLines {
    pub fn new(source: &SourceFile) -> Self {
        let bytes = |line: &str| source.byte_of(line)..source.byte_of(line) + line.len();
        let language = FileKind::of(&source.name).language();
        let (lines, tokens) = (source.text.split('\n').map(bytes).collect(), tokens(&source.text, language));
        Self { source: source.clone(), lines, tokens }
    }

    /// Counted from 0.
    pub fn line_of(&self, byte: usize) -> usize {
        self.lines.partition_point(|line| line.end < byte).min(self.lines.len() - 1)
    }

    /// Those that have any of these bytes.
    pub fn tokens_in(&self, bytes: Range<usize>) -> impl Iterator<Item = &Token> {
        let first = self.tokens.partition_point(|token| token.range.end <= bytes.start);
        self.tokens[first..].iter().take_while(move |token| token.range.start < bytes.end)
    }

    pub fn numbers_on(&self, line: usize) -> impl Iterator<Item = NumberLiteral> {
        let numbers =
            self.tokens_in(self.lines[line].clone()).filter(|token| token.kind == TokenKind::Number);
        numbers.filter_map(|token| NumberLiteral::read(&self.source.text, token.range.clone()))
    }

    /// A place in another version of this file, unless its line has gone.
    pub fn position_from(&self, other: &str, position: TextPosition) -> Option<TextPosition> {
        if *other == *self.source.text {
            return Some(position);
        }
        let line = (*paired_lines(other, &self.source.text).get(position.line.checked_sub(1)? as usize)?)?;
        Some(TextPosition { line: line as u32 + 1, ..position })
    }

    /// The word that a problem is about. `None` if it is in another file, or its line has changed since.
    pub fn bytes_of(&self, problem: &Problem) -> Option<Range<usize>> {
        let line = self.lines.get(problem.position.line.checked_sub(1)? as usize)?;
        let written = &self.source.text[line.clone()];
        if *problem.file != *self.source.name || problem.excerpt.as_ref().is_some_and(|it| it != written) {
            return None;
        }
        let word = word_at(&format!("{written} "), problem.position.column as usize);
        Some(line.start + word.start..line.end.min(line.start + word.end))
    }
}

/// Where each of a creature's running nodes is written, from the root down.
pub fn running_origins(world: &World, creature: &Creature) -> Vec<SourceLocation> {
    let role = creature.mind.active();
    let tree = personality_of(world, creature).tree(role);
    let mut nodes: Vec<usize> = creature.mind.state(role).running(tree).collect();
    nodes.sort_unstable();
    nodes.into_iter().map(|node| tree.label(node).origin.clone()).collect()
}
