//! The list of names that is offered at the caret.

use std::ops::Range;

use crate::analysis::is_name_char;
use crate::analysis::{Analysis, Completion};
use crate::content::GameSources;
use crate::workbench::Document;

pub struct CompletionList {
    /// The word that an item replaces.
    pub word: Range<usize>,
    /// Never empty.
    pub items: Vec<Completion>,
    pub chosen: usize,
}

impl CompletionList {
    /// Whether typing this should bring the list up.
    pub fn is_opened_by(typed: &str) -> bool {
        typed.chars().count() == 1 && typed.starts_with(|c| is_name_char(c) || matches!(c, '.' | '"' | ':'))
    }

    /// `None` if there is nothing to add to what is typed. Unless it `is_asked_for`, some of a name must have
    /// been typed, or what leads up to one.
    pub fn at_caret(document: &Document, sources: &GameSources, is_asked_for: bool) -> Option<Self> {
        let (text, caret) = (document.text(), document.selection.caret);
        let mut found = Analysis::new(sources, &document.source().name, text).complete(caret);
        let (before, typed) = (text.get(..found.replace.start)?, text.get(found.replace.start..caret)?);
        let is_in_number = typed.starts_with(|c: char| c.is_ascii_digit())
            || before.strip_suffix('.').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
        let is_opening_quote = before.ends_with('"') && before.matches('"').count() % 2 == 1;
        let is_begun =
            !typed.is_empty() || before.ends_with('.') || before.ends_with("::") || is_opening_quote;
        found.narrow(typed);
        let is_whole = found.items.iter().any(|item| item.label == typed);
        if found.items.is_empty() || (!is_asked_for && (is_in_number || is_whole || !is_begun)) {
            return None;
        }
        // After `wai`, `wait` comes before `wait_until`.
        let stem = found.items.iter().position(|item| {
            item.label.len() < found.items[0].label.len() && found.items[0].label.starts_with(&item.label)
        });
        found.items[..=stem.unwrap_or(0)].rotate_right(1);
        Some(Self { word: found.replace, items: found.items, chosen: 0 })
    }

    /// Goes round at the ends.
    pub fn choose_next(&mut self, step: isize) {
        self.chosen = (self.chosen as isize + step).rem_euclid(self.items.len() as isize) as usize;
    }

    pub fn accept(self, document: &mut Document) {
        if document.text().get(self.word.clone()).is_some() {
            document.replace(self.word, &self.items[self.chosen].insert);
        }
    }
}
