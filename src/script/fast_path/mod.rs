//! Runs the common parts of closures without Rhai's interpreter, which looks up every variable and member by
//! name each time and so is several times slower.
//!
//! A closure is compiled into a tree of [`Op`]s that covers variables, arithmetic, `if`, `for`, calls of
//! script functions and the members of `me`. On anything else, and on any mistake, the call is handed over:
//! Rhai runs the closure from its start, and is given the answers that `me` has given so far in place of
//! asking again. So nothing is done twice, and every error and limit is Rhai's own.

mod compile;
mod operators;
mod run;

use std::rc::Rc;

pub use compile::compile;
use operators::Operator;
use rhai::Dynamic;
pub use run::FastPathBuffers;

use super::convert::{self, TargetExpr};
use crate::behaviour::{SourceLocation, Status};
use crate::creature::{Arg, ClosureResult, LeafDef, LeafError, LeafResult, Value};

pub struct CompiledClosure {
    body: Op,
    /// Every variable has a slot of its own, even those of the functions that it calls. The first is for the
    /// closure's second parameter.
    slots: usize,
}

enum Op {
    Constant(Operand),
    Variable(usize),
    Assign(usize, Box<Op>),
    Block(Box<[Op]>),
    /// The test, and the two branches.
    If(Box<[Op; 3]>),
    For {
        slot: usize,
        over: Sequence,
        body: Box<Op>,
    },
    Break,
    Continue,
    /// A script function's arguments, which assign its parameters, and its body.
    Call(Box<[Op]>, Box<Op>),
    Return(Box<Op>),
    And(Box<[Op]>),
    Or(Box<[Op]>),
    /// `??`
    Coalesce(Box<[Op]>),
    Not(Box<Op>),
    Negate(Box<Op>),
    Binary(Operator, Box<[Op; 2]>),
    List(Box<[Op]>),
    Index(Box<[Op; 2]>),
    Property(Box<Op>, Rc<str>),
    Length(Box<Op>),
    /// One of Rhai's functions of numbers.
    Math(&'static str, Box<[Op]>),
    Member(LeafOp),
    Target(LeafOp),
    HandOver,
}

enum Sequence {
    List(Box<Op>),
    Range { ends: Box<[Op; 2]>, is_inclusive: bool },
}

/// A call of a member of `me`, or of a target such as `prey()`.
struct LeafOp {
    def: &'static LeafDef,
    params: Box<[Op]>,
    /// One for each of its options.
    defaults: Box<[Arg]>,
    /// Those that are given, each with its position among the arguments.
    options: Box<[(usize, Op)]>,
    origin: SourceLocation,
}

/// What an expression gives.
#[derive(Clone)]
pub enum Operand {
    Value(Value),
    Status(Status),
    Target(Arg),
}

/// What a member of `me` gives a closure, or the mistake that it reports.
pub type Answer = Result<Operand, String>;

impl Operand {
    const NOTHING: Self = Self::Value(Value::Nothing);

    pub fn of_member(outcome: LeafResult<ClosureResult>) -> Answer {
        match outcome {
            Ok(ClosureResult::Status(status)) => Ok(Self::Status(status)),
            Ok(ClosureResult::Arg(Arg::Value(value))) => Ok(Self::Value(value)),
            Ok(ClosureResult::Arg(_)) | Err(LeafError::NoTarget) => Ok(Self::NOTHING),
            Err(LeafError::Postponed) => Ok(Self::Status(Status::Running)),
            Err(LeafError::Script(cause, _) | LeafError::OverLimit(cause, _)) => Err(cause),
        }
    }

    pub fn into_dynamic(self) -> Dynamic {
        match self {
            Self::Value(value) => convert::to_dynamic(&value),
            Self::Status(status) => Dynamic::from(status),
            Self::Target(target) => Dynamic::from(TargetExpr(target)),
        }
    }
}

/// A value that is no larger than this is within a closure's limits on items, text and depth.
const MAX_SIZE: usize = 255;

fn size_of_value(value: &Value) -> usize {
    const BYTES_PER_ITEM: usize = 64;
    const ITEMS_PER_LEVEL: usize = 6;
    match value {
        Value::Text(text) => text.len() / BYTES_PER_ITEM,
        Value::List(items) => ITEMS_PER_LEVEL + items.len() + items.iter().map(size_of_value).sum::<usize>(),
        Value::Map(map) => ITEMS_PER_LEVEL + map.len() + map.values().map(size_of_value).sum::<usize>(),
        _ => 0,
    }
}
