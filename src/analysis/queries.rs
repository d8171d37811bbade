//! Completion, hover, signature help and definitions.

use std::collections::BTreeSet;
use std::ops::Range;

use super::built_in::{Receiver, parameters};
use super::expected::{Expected, FileKind};
use super::frame::Bracket;
use super::index::GameIndex;
use super::lexer::{Token, TokenKind, is_name_char, tokens};
use super::shape::Shape;
use super::symbol::Symbol;
use super::walk::Walker;
use super::{CallSignature, Completion, Completions, Definition, Hover, SignatureHelp, SymbolKind};
use crate::content::GameSources;
use crate::creature::{ArgDef, Signature};
use crate::diagnostic::{SourceFile, TextPosition};

/// One file, as it is being edited. Offsets are bytes of its text; one past its end is its end.
pub struct Analysis<'a> {
    path: &'a str,
    text: &'a str,
    file: FileKind,
    code: Vec<Token>,
    comments: Vec<Token>,
    index: GameIndex<'a>,
}

impl<'a> Analysis<'a> {
    /// `text` stands in for whatever `sources` have at `path`, which is like `scripts/guard.rhai`.
    pub fn new(sources: &'a GameSources, path: &'a str, text: &'a str) -> Self {
        let file = FileKind::of(path);
        let (comments, code) =
            tokens(text, file.language()).into_iter().partition(|it| it.kind == TokenKind::Comment);
        Self { path, text, file, code, comments, index: GameIndex::new(sources, path, text) }
    }

    pub fn complete(&self, offset: usize) -> Completions {
        let offset = self.on_boundary(offset);
        let nothing = Completions { replace: offset..offset, items: Vec::new() };
        let (replace, (symbols, to_quote)) = match self.token_around(offset) {
            Some(token) => {
                let Some(inside) = token.inside_quotes(self.text) else { return nothing };
                let walker = self.walk_to(token.range.start);
                (
                    self.replaced_in_quotes(token, inside, offset, walker.expected()),
                    (self.index.quoted(&walker), Vec::new()),
                )
            }
            None if self.text[..offset].ends_with(['"', ')', ']']) => return nothing,
            None => {
                let word = self.word_at(offset);
                (word.clone(), self.outside_quotes(&self.walk_to(word.start)))
            }
        };
        let (mut items, mut seen) = (Vec::new(), BTreeSet::new());
        let quoted = to_quote.into_iter().map(|symbol| (format!("{:?}", symbol.name), symbol));
        for (insert, symbol) in quoted.chain(symbols.into_iter().map(|symbol| (symbol.name.clone(), symbol)))
        {
            let is_being_typed = symbol
                .site
                .as_ref()
                .is_some_and(|site| site.file == self.path && site.range.start == replace.start);
            if !is_being_typed && seen.insert(insert.clone()) {
                let Symbol { name: label, kind, detail, help, .. } = symbol;
                items.push(Completion { label, insert, kind, detail, help });
            }
        }
        Completions { replace, items }
    }

    fn replaced_in_quotes(
        &self,
        text: &Token,
        inside: Range<usize>,
        offset: usize,
        expected: Expected,
    ) -> Range<usize> {
        // Past any of these, the quote that seems to close it opens some other text.
        let is_closed = inside.end < text.range.end
            && !self.text[offset..inside.end].contains([')', ']', '}', ',', '\n']);
        match expected {
            Expected::InputKeys => self.word_at(offset),
            _ if is_closed => inside,
            _ => inside.start..self.word_at(offset).end,
        }
    }

    /// What may be written as it is, and what needs quotes.
    fn outside_quotes(&self, walker: &Walker) -> (Vec<Symbol<'a>>, Vec<Symbol<'a>>) {
        if walker.is_at_new_variable() || matches!(walker.behind(1), "fn" | "as") {
            (Vec::new(), Vec::new())
        } else if walker.behind(1) == "import" || (walker.is_at_key() && self.has_quoted_keys(walker)) {
            (Vec::new(), self.index.quoted(walker))
        } else if walker.is_at_key() || walker.receiver(0) != Receiver::None {
            (self.index.bare(walker), Vec::new())
        } else {
            (self.index.bare(walker), self.index.quoted(walker))
        }
    }

    fn has_quoted_keys(&self, walker: &Walker) -> bool {
        matches!(self.file, FileKind::Room | FileKind::Game) && !walker.frame().expected.is_struct()
    }

    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let (range, symbols) = self.symbols_at(offset)?;
        let first = symbols.first().filter(|first| first.kind != SymbolKind::Keyword)?;
        let overloads = if first.is_callable() { &symbols[..] } else { &symbols[..1] };
        let detail = overloads.iter().map(|symbol| &*symbol.detail).collect::<Vec<_>>().join("\n");
        let mut paragraphs: Vec<_> = overloads.iter().map(|symbol| symbol.help.clone()).collect();
        paragraphs.extend(first.signature.map(|signature| describe(signature.all_params())));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        Some(Hover { range, detail, help: paragraphs.join("\n\n") })
    }

    pub fn definition(&self, offset: usize) -> Option<Definition> {
        let site = self.symbols_at(offset)?.1.into_iter().next()?.site?;
        let before = SourceFile::new("", site.text[..site.range.start].trim_start_matches('\u{feff}'));
        let start = TextPosition::START.after(&before.text);
        Some(Definition { file: site.file.into(), range: start..start.after(site.spelling()) })
    }

    pub fn signature_help(&self, offset: usize) -> Option<SignatureHelp> {
        let walker = self.walk_to(self.on_boundary(offset));
        let (active_parameter, symbols) = walker.open_brackets().find_map(|frame| {
            let Bracket::Call(receiver, name) = frame.bracket else { return None };
            let mut symbols = named(self.index.after(receiver), name);
            symbols.retain(Symbol::is_callable);
            (!symbols.is_empty()).then_some((frame.item, symbols))
        })?;
        let signatures: Vec<_> = symbols.into_iter().map(call_signature).collect();
        let fitting = signatures.iter().position(|signature| signature.parameters.len() > active_parameter);
        Some(SignatureHelp { signatures, active_signature: fitting.unwrap_or(0), active_parameter })
    }

    /// The name or the text at the offset, or that ends there, and all that it may mean.
    fn symbols_at(&self, offset: usize) -> Option<(Range<usize>, Vec<Symbol<'a>>)> {
        let touches = |token: &Token| (token.range.start..=token.range.end).contains(&offset);
        let token = self
            .code
            .iter()
            .rfind(|token| touches(token) && (token.is_name() || token.kind == TokenKind::Text))?;
        let walker = self.walk_to(token.range.start);
        let Some(inside) = token.inside_quotes(self.text) else {
            let mut symbols = named(self.index.bare(&walker), token.text(self.text));
            // One name may be a variable, a function and a module.
            let is_module = self.text[token.range.end..].starts_with("::") || walker.behind(1) == "as";
            symbols.retain(|symbol| match symbol.kind {
                SymbolKind::Module => is_module,
                SymbolKind::Variable => {
                    !is_module && token.kind != TokenKind::Function && !walker.is_at_new_variable()
                }
                _ => !is_module && !walker.is_at_new_variable(),
            });
            if symbols.is_empty() && walker.receiver(0) == Receiver::Value(Shape::Unknown) {
                // A helper may have its own name for `me`.
                symbols = named(self.index.after(Receiver::Value(Shape::Me)), token.text(self.text));
                symbols.retain(Symbol::is_callable);
            }
            return Some((token.range.clone(), symbols));
        };
        let text = &self.text[inside.clone()];
        let symbols = match walker.expected() {
            Expected::ImportPath => {
                let (file, mut modules) = (self.index.imported(text)?.file, self.index.quoted(&walker));
                modules.retain(|module| module.site.as_ref().is_some_and(|site| site.file == file));
                modules
            }
            // A kind or a marker may be on its way to a node, through a variable or a function.
            Expected::Anything if !walker.is_at_key() => named(self.index.targets(), text),
            _ => named(self.index.quoted(&walker), text),
        };
        Some((inside, symbols))
    }

    fn walk_to(&self, byte: usize) -> Walker<'a, '_> {
        let mut walker = Walker::new(self.text, &self.code, self.file);
        walker.advance_to(byte);
        walker
    }

    fn on_boundary(&self, offset: usize) -> usize {
        (0..=offset.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
    }

    /// The comment, text or number that typing at the offset would add to.
    fn token_around(&self, offset: usize) -> Option<&Token> {
        self.code.iter().chain(&self.comments).find(|token| {
            let spelling = token.text(self.text);
            let is_open = match token.kind {
                TokenKind::Text => spelling.len() == 1 || !spelling.ends_with(['"', '\'', '`', '#']),
                TokenKind::Comment => !spelling.ends_with("*/"),
                TokenKind::Number => true,
                _ => return false,
            };
            token.range.start < offset && (offset < token.range.end || (offset == token.range.end && is_open))
        })
    }

    fn word_at(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.text.split_at(offset);
        before.trim_end_matches(is_name_char).len()
            ..self.text.len() - after.trim_start_matches(is_name_char).len()
    }
}

fn named<'a>(mut symbols: Vec<Symbol<'a>>, name: &str) -> Vec<Symbol<'a>> {
    symbols.retain(|symbol| symbol.name == name);
    // Rhai's function of the same name has nothing to add.
    if symbols.iter().any(Symbol::is_callable) {
        symbols.retain(|symbol| symbol.kind != SymbolKind::Function || symbol.is_callable());
    }
    symbols
}

fn describe(params: impl Iterator<Item = &'static ArgDef>) -> String {
    params.map(|param| format!("- `{}`: {}", param.name, param.ty)).collect::<Vec<_>>().join("\n")
}

fn call_signature(Symbol { detail: label, help, signature, .. }: Symbol) -> CallSignature {
    let takes = |Signature { params, options, .. }: Signature, index: usize| {
        params.get(index).map_or_else(|| describe(options.iter()), |param| param.ty.to_string())
    };
    let parameters = parameters(&label).into_iter().enumerate();
    let parameters =
        parameters.map(|(index, range)| (range, signature.map(|it| takes(it, index)).unwrap_or_default()));
    CallSignature { parameters: parameters.collect(), label, help }
}
