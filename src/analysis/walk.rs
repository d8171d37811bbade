//! Follows a file's brackets and variables token by token, and recovers where they do not match.

use super::built_in::Receiver;
use super::expected::{Expected, FileKind, NameKind};
use super::frame::{Bracket, Frame, Variable};
use super::lexer::{Language, Token, TokenKind};
use super::shape::{Record, Shape};
use crate::script;

/// How far a closing bracket looks for its partner, and a name for its variable.
const MAX_SEARCH: usize = 512;

pub struct Walker<'a, 't> {
    text: &'a str,
    tokens: &'t [Token],
    file: FileKind,
    /// The index of the token that is next.
    pub next: usize,
    /// The whole file is the first.
    frames: Vec<Frame<'a>>,
    /// Of the expression that has just ended, or that stands before the last dot.
    shape: Shape,
    /// Between a closure's bars, how many parameters it has so far.
    closure_parameters: Option<usize>,
    /// A function's parameters or a loop's variables, until their block opens.
    waiting: Vec<Variable<'a>>,
    opens_function: bool,
}

impl<'a, 't> Walker<'a, 't> {
    /// `tokens` have no comments.
    pub fn new(text: &'a str, tokens: &'t [Token], file: FileKind) -> Self {
        let (next, frames, shape, closure_parameters, waiting, opens_function) = Default::default();
        let mut walker =
            Self { text, tokens, file, next, frames, shape, closure_parameters, waiting, opens_function };
        walker.push(Bracket::Block, "", file.expects());
        walker
    }

    pub fn frame(&self) -> &Frame<'a> {
        self.frames.last().expect("the file's own frame is never closed")
    }

    fn frame_mut(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("the file's own frame is never closed")
    }

    /// Innermost first, out to the nearest block.
    pub fn open_brackets(&self) -> impl Iterator<Item = &Frame<'a>> {
        self.frames.iter().rev().take_while(|frame| !frame.is_block())
    }

    /// The spelling of the token that many before the next.
    pub fn behind(&self, count: usize) -> &'a str {
        self.token_behind(count).map_or("", |token| token.text(self.text))
    }

    fn token_behind(&self, count: usize) -> Option<&'t Token> {
        self.tokens.get(self.next.checked_sub(count)?)
    }

    fn follows_value(&self) -> bool {
        self.token_behind(1).is_some_and(|token| match token.kind {
            TokenKind::Punctuation | TokenKind::Keyword => {
                matches!(token.text(self.text), ")" | "]" | "}" | "true" | "false")
            }
            _ => true,
        })
    }

    /// Whether a map's key is next. After a whole value it is, though the comma is missing.
    pub fn is_at_key(&self) -> bool {
        self.frame().bracket == Bracket::Map && (self.frame().key.is_none() || self.follows_value())
    }

    /// Whether the next name is being made up, as a variable's is.
    pub fn is_at_new_variable(&self) -> bool {
        matches!(self.behind(1), "let" | "const" | "for")
            || (self.behind(3) == "for" && self.behind(2) == "(" && self.behind(1) != ")")
            || self.closure_parameters.is_some()
            || self.frame().bracket == Bracket::Parameters
    }

    /// What the name that many tokens before the next belongs to; 0 is the next.
    pub fn receiver(&self, back: usize) -> Receiver<'a> {
        match self.behind(back + 1) {
            "." | "?." => Receiver::Value(self.shape),
            "::" => Receiver::Module(self.behind(back + 2)),
            _ => Receiver::None,
        }
    }

    pub fn expected(&self) -> Expected {
        let frame = self.frame();
        match frame.bracket {
            _ if self.behind(1) == "import" => Expected::ImportPath,
            _ if matches!((self.behind(2), self.behind(1)), ("kind", "==" | "!=")) => Expected::Relation,
            Bracket::Call(receiver, name) if self.file.language() == Language::Rhai => {
                Expected::argument(self.file, receiver, name, frame.item)
            }
            Bracket::Map => frame.key.map_or(Expected::Anything, |key| frame.expected.entry(key)),
            Bracket::List => frame.expected.item(frame.item),
            _ => frame.expected,
        }
    }

    /// Those in scope, innermost first.
    pub fn variables(&self) -> impl Iterator<Item = &Variable<'a>> {
        let frames = &self.frames[self.frames.len().saturating_sub(MAX_SEARCH)..];
        let first = frames.iter().rposition(|frame| frame.bracket == Bracket::FunctionBody).unwrap_or(0);
        frames[first..].iter().rev().flat_map(|frame| frame.variables.iter().rev()).take(MAX_SEARCH)
    }

    /// Passes every token that ends by this byte.
    pub fn advance_to(&mut self, byte: usize) {
        while self.tokens.get(self.next).is_some_and(|token| token.range.end <= byte) {
            self.step();
        }
    }

    pub fn step(&mut self) {
        let token = &self.tokens[self.next];
        let spelling = token.text(self.text);
        if !token.is_name() && !matches!(spelling, "," | "|") {
            self.closure_parameters = None;
        }
        match spelling {
            _ if token.is_name() => self.pass_name(token),
            "(" | "[" | "{" | "#{" | "${" => self.open(spelling),
            ")" | "]" | "}" => self.close(spelling),
            "," if self.closure_parameters.is_none() => self.end_item(),
            ";" => self.end_statement(),
            ":" => self.pass_colon(),
            "|" if self.closure_parameters.is_some() => self.closure_parameters = None,
            "|" if !self.follows_value() => self.closure_parameters = Some(0),
            "." | "?." => {}
            _ => {
                self.shape = Shape::Unknown;
                if let Some(inside) = token.inside_quotes(self.text) {
                    self.pass_text(&self.text[inside]);
                }
            }
        }
        self.next += 1;
    }

    fn pass_text(&mut self, text: &'a str) {
        match self.expected() {
            Expected::NewName(NameKind::Personality) => self.frame_mut().declared_kind = Some(text),
            Expected::Name(NameKind::Personality) => self.frame_mut().named_kind = Some(text),
            _ => {}
        }
    }

    fn pass_name(&mut self, token: &Token) {
        let name = token.text(self.text);
        if self.is_at_new_variable() {
            self.declare(Variable {
                name,
                range: token.range.clone(),
                shape: Shape::Unknown,
                is_temporary: false,
            });
        } else if token.kind != TokenKind::Function {
            let variable = self.variables().find(|variable| variable.name == name);
            self.shape = match self.receiver(0) {
                Receiver::None if name == "me" => Shape::Me,
                Receiver::None => variable.map_or(Shape::Unknown, |variable| variable.shape),
                _ => Shape::Unknown,
            };
        }
    }

    fn declare(&mut self, variable: Variable<'a>) {
        if let Some(index) = self.closure_parameters {
            let shape = match self.frame().bracket {
                Bracket::Call(Receiver::Value(list @ Shape::List(_)), _) => list.item(),
                _ if index == 0 && self.expected().gives_me() => Shape::Me,
                // Only `find_spot` gives a closure more than `me`.
                _ if index == 1 && (self.behind(2) == "me" || self.expected().gives_me()) => {
                    Shape::One(Record::Place)
                }
                _ => Shape::Unknown,
            };
            self.closure_parameters = Some(index + 1);
            self.frame_mut().variables.push(Variable { shape, is_temporary: true, ..variable });
        } else if matches!(self.behind(1), "let" | "const") {
            let frame = self.frame_mut();
            frame.assigning = Some(frame.variables.len());
            frame.variables.push(variable);
        } else {
            self.waiting.push(variable);
        }
    }

    fn pass_colon(&mut self) {
        let key = self.behind(1).trim_matches('"');
        let frame = self.frame_mut();
        frame.key = Some(key);
        // A personality's fields may be put together away from its call.
        if matches!(frame.expected, Expected::Anything)
            && frame.bracket == Bracket::Map
            && script::field_infos(None).iter().any(|field| field.name == key)
        {
            frame.expected = Expected::Personality;
        }
    }

    fn open(&mut self, opener: &str) {
        let (expected, is_rhai) = (self.expected(), self.file.language() == Language::Rhai);
        let callee = self.token_behind(1).filter(|token| token.is_name()).map(|token| token.text(self.text));
        match (opener, callee) {
            ("(", _) if self.behind(2) == "fn" || self.behind(1) == "for" => {
                self.opens_function = self.behind(2) == "fn";
                self.push(Bracket::Parameters, ")", Expected::Anything);
            }
            ("(", Some(name)) if is_rhai => {
                self.push(Bracket::Call(self.receiver(1), name), ")", Expected::Anything)
            }
            ("(", Some(name)) if matches!(expected, Expected::LegendItem) => {
                match Expected::in_legend_item(name) {
                    fields if fields.is_struct() => self.push(Bracket::Map, ")", fields),
                    name_in_quotes => self.push(Bracket::Call(Receiver::None, name), ")", name_in_quotes),
                }
            }
            ("(", _) => {
                self.push(if expected.is_struct() { Bracket::Map } else { Bracket::Group }, ")", expected)
            }
            ("[", _) if self.follows_value() => {
                self.push(Bracket::Index(self.shape), "]", Expected::Anything)
            }
            ("[", _) => self.push(Bracket::List, "]", expected),
            ("{", _) if is_rhai => self.open_block(),
            ("${", _) => self.push(Bracket::Block, "}", Expected::Anything),
            _ => self.push(Bracket::Map, "}", expected),
        }
    }

    fn open_block(&mut self) {
        let (mut variables, is_function) =
            (std::mem::take(&mut self.waiting), std::mem::take(&mut self.opens_function));
        if !is_function && let Some(looping) = variables.first_mut() {
            looping.shape = self.shape.item();
        }
        self.push(if is_function { Bracket::FunctionBody } else { Bracket::Block }, "}", Expected::Anything);
        self.frame_mut().variables = variables;
    }

    fn push(&mut self, bracket: Bracket<'a>, closer: &'static str, expected: Expected) {
        let (declared_kind, named_kind) =
            self.frames.last().map(|outer| (outer.declared_kind, outer.named_kind)).unwrap_or_default();
        let (item, key, variables, assigning) = Default::default();
        self.frames.push(Frame {
            bracket,
            closer,
            expected,
            item,
            key,
            variables,
            assigning,
            declared_kind,
            named_kind,
        });
        self.shape = Shape::Unknown;
    }

    /// Closes any brackets that were left open inside its partner. A stray one does nothing.
    fn close(&mut self, closer: &str) {
        for index in (1..self.frames.len()).rev().take(MAX_SEARCH) {
            let frame = &self.frames[index];
            if frame.closer == closer {
                self.shape = match frame.bracket {
                    Bracket::Call(receiver, name) => Shape::of_call(self.file, receiver, name),
                    Bracket::Index(list) => list.item(),
                    Bracket::Group => self.shape,
                    _ => Shape::Unknown,
                };
                return self.frames.truncate(index);
            } else if frame.is_block() {
                return;
            }
        }
    }

    fn end_item(&mut self) {
        let frame = self.frame_mut();
        (frame.item, frame.key) = (frame.item + 1, None);
        while frame.variables.pop_if(|variable| variable.is_temporary).is_some() {}
    }

    fn end_statement(&mut self) {
        let (unclosed, shape) = (self.open_brackets().count(), std::mem::take(&mut self.shape));
        self.frames.truncate(self.frames.len() - unclosed);
        self.end_item();
        let frame = self.frame_mut();
        if let Some(index) = frame.assigning.take() {
            frame.variables[index].shape = shape;
        }
    }
}
