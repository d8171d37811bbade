//! A text cut into lines and tokens, and the marks that go on its lines.

use std::ops::Range;

use super::{NumberLiteral, byte_in_line, word_at};
use crate::analysis::{Language, Token, TokenKind, tokens};
use crate::behaviour::SourceLocation;
use crate::diagnostic::{Problem, SourceFile, TextPosition, paired_lines};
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
        let language =
            if source.name.to_lowercase().ends_with(".ron") { Language::Ron } else { Language::Rhai };
        let (lines, tokens) = (source.text.split('\n').map(bytes).collect(), tokens(&source.text, language));
        Self { source: source.clone(), lines, tokens }
    }

    /// Counted from 0.
    pub fn line_of(&self, byte: usize) -> usize {
        self.lines.partition_point(|line| line.end < byte).min(self.lines.len() - 1)
    }

    pub fn byte_at(&self, position: TextPosition) -> usize {
        let line = (position.line as usize).clamp(1, self.lines.len()) - 1;
        byte_in_line(&self.source.text, self.lines[line].clone(), position.column.saturating_sub(1) as usize)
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
        let (text, start) = (&*self.source.text, self.byte_at(problem.position));
        let is_current = problem.excerpt.as_deref().is_none_or(|excerpt| *excerpt == text[line.clone()]);
        let token = self.tokens_in(start..start + 1).next().filter(|token| token.range.start == start);
        let end = token.map_or(word_at(text, start).end, |token| token.range.end.min(line.end));
        (*problem.file == *self.source.name && is_current).then_some(start..end)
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
