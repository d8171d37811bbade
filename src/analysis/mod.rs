//! What an editor asks about a file of the game, answered from its tokens, so that the file need not parse.
//!
//! `walk` finds what is `expected` at a place. `index` lists the symbols that may stand there, from the game's
//! `built_in` declarations and from the `outline` of each file. Every question is answered from that list.

mod built_in;
mod expected;
mod frame;
mod index;
mod lexer;
mod outline;
mod problems;
mod queries;
mod shape;
mod symbol;
mod walk;

use std::ops::Range;

pub use expected::FileKind;
pub use lexer::{Language, Token, TokenKind, is_name_char, tokens};
pub use problems::check_files;
pub use queries::Analysis;

use crate::diagnostic::TextPosition;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Node,
    Target,
    Function,
    Method,
    Property,
    /// A key of a map: a personality's field, an option or a tuning key.
    Field,
    Personality,
    Marker,
    Module,
    Variable,
    Constant,
    Keyword,
    /// Any other name in quotes.
    Word,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    pub label: String,
    /// The label, in quotes if it needs them.
    pub insert: String,
    pub kind: SymbolKind,
    /// One line of code, such as `wait(seconds)`.
    pub detail: String,
    /// Sentences, with code in backticks.
    pub help: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Completions {
    /// The bytes of the word at the cursor, which an item replaces.
    pub replace: Range<usize>,
    /// All that may stand there, the likeliest first.
    pub items: Vec<Completion>,
}

impl Completions {
    /// Keeps the items whose labels hold `typed`, those that start with it first.
    pub fn narrow(&mut self, typed: &str) {
        let typed = typed.to_lowercase();
        self.items.retain(|item| item.label.to_lowercase().contains(&typed));
        self.items.sort_by_key(|item| !item.label.to_lowercase().starts_with(&typed));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hover {
    pub range: Range<usize>,
    /// Code: a line for each way to call it.
    pub detail: String,
    pub help: String,
}

/// The call that the cursor is in.
#[derive(Clone, Debug, PartialEq)]
pub struct SignatureHelp {
    /// Each way to call it. There is at least one.
    pub signatures: Vec<CallSignature>,
    pub active_signature: usize,
    /// The argument that the cursor is in, which may be one too many.
    pub active_parameter: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CallSignature {
    pub label: String,
    pub help: String,
    /// Each one's bytes in the label, and what it must be.
    pub parameters: Vec<(Range<usize>, String)>,
}

/// Where a name is declared.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    /// As in a [`Problem`](crate::diagnostic::Problem): `scripts/guard.rhai`.
    pub file: String,
    pub range: Range<TextPosition>,
}
