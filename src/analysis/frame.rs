//! What is known of a bracket that is open.

use std::ops::Range;

use super::built_in::Receiver;
use super::expected::Expected;
use super::shape::Shape;

#[derive(Clone, Copy, PartialEq)]
pub enum Bracket<'a> {
    Call(Receiver<'a>, &'a str),
    Map,
    List,
    /// After a value of this shape.
    Index(Shape),
    Group,
    Parameters,
    Block,
    FunctionBody,
}

#[derive(Clone)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub range: Range<usize>,
    pub shape: Shape,
    /// A closure's parameter, which ends with the argument or the statement.
    pub is_temporary: bool,
}

pub struct Frame<'a> {
    pub bracket: Bracket<'a>,
    pub closer: &'static str,
    /// Of the brackets with all that is in them.
    pub expected: Expected,
    /// Commas so far.
    pub item: usize,
    /// In a map, once the entry has its colon.
    pub key: Option<&'a str>,
    pub variables: Vec<Variable<'a>>,
    /// The variable of a `let` that has not ended.
    pub assigning: Option<usize>,
    /// The personality whose declaration this is in.
    pub declared_kind: Option<&'a str>,
    /// The personality last named in it or round it, whose params may be overridden.
    pub named_kind: Option<&'a str>,
}

impl Frame<'_> {
    pub fn is_block(&self) -> bool {
        matches!(self.bracket, Bracket::Block | Bracket::FunctionBody)
    }
}
