//! What a script passes to a node.

mod check;
mod signature;
mod value;

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

pub use check::{TreeArgToCheck, ValidTargetNames, unknown_param, wrong_argument};
pub use signature::{ArgDef, ArgDefault, ArgType, Signature};
pub use value::{BodySnapshotForScript, Params, Value};

use crate::behaviour::{SourceLocation, Status};
use crate::creature::{LeafDef, ThinkContext};
use crate::diagnostic::TextPosition;

#[derive(Clone, Debug)]
pub enum Arg {
    Value(Value),
    Param(Rc<str>),
    /// Arithmetic that involves a param, and so is done for each creature.
    Formula(ArithmeticOperator, Rc<[Arg; 2]>),
    /// A list with something in it that is not a plain value.
    List(Rc<[Arg]>),
    /// The same for a map: its keys, and their values.
    Map(Rc<[Rc<str>]>, Rc<[Arg]>),
    /// A target that is a call, such as `last_seen("player")`.
    TargetCall(&'static LeafDef, Rc<[Arg]>),
    Closure(Rc<dyn Closure>),
}

/// A piece of script that runs for one creature at a time.
pub trait Closure: Any + fmt::Debug {
    /// How many parameters it has, `me` included.
    fn arity(&self) -> usize;
    /// The call that it was given to.
    fn origin(&self) -> &SourceLocation;
    /// Where its own text starts, which tells it from others that were given to the same call.
    fn body(&self) -> TextPosition;
    /// The same, with its file.
    fn start(&self) -> SourceLocation;
    fn call(&self, context: &mut ThinkContext, second: Option<Value>) -> LeafResult<ClosureResult>;
}

#[derive(Debug)]
pub enum ClosureResult {
    Status(Status),
    Arg(Arg),
}

impl fmt::Display for ClosureResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status) => f.write_str(&format!("{status:?}").to_uppercase()),
            Self::Arg(arg) => arg.fmt(f),
        }
    }
}

pub type LeafResult<T = Status> = Result<T, LeafError>;

/// Why a leaf could not do its work.
#[derive(Debug)]
pub enum LeafError {
    /// Its target is not there. This is a plain failure.
    NoTarget,
    /// The script asked for something that makes no sense. Without an origin, it is the leaf's.
    Script(String, Option<SourceLocation>),
    /// A closure went past a limit, and would again.
    OverLimit(String, SourceLocation),
    /// The tick's budget for closures is spent.
    Postponed,
}

impl LeafError {
    pub fn script(message: impl Into<String>) -> Self {
        Self::Script(message.into(), None)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArithmeticOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl ArithmeticOperator {
    pub const ALL: [Self; 8] = [
        Self::Add,
        Self::Subtract,
        Self::Multiply,
        Self::Divide,
        Self::Remainder,
        Self::Power,
        Self::Min,
        Self::Max,
    ];

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "**", "min", "max"][self as usize]
    }

    fn apply(self, left: &Value, right: &Value) -> Option<Value> {
        if self == Self::Add && (left.text().is_some() || right.text().is_some()) {
            return Some(Value::Text(format!("{}{}", left.to_text(), right.to_text()).into()));
        }
        Some(Value::Decimal(self.on_decimals(left.number()?, right.number()?)))
    }

    #[inline]
    pub fn on_decimals(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left % right,
            Self::Power => libm::pow(left, right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Arg {
    /// Its value for a creature with these params, if it is a plain one.
    pub fn value<'a>(&'a self, params: &'a Params) -> Option<Cow<'a, Value>> {
        match self {
            Self::Value(value) => Some(Cow::Borrowed(value)),
            Self::Param(name) => params.get(name).map(Cow::Borrowed),
            Self::Formula(operator, sides) => {
                operator.apply(&*sides[0].value(params)?, &*sides[1].value(params)?).map(Cow::Owned)
            }
            Self::List(items) => {
                let values = items.iter().map(|item| item.value(params).map(Cow::into_owned));
                values.collect::<Option<_>>().map(|values| Cow::Owned(Value::List(values)))
            }
            Self::Map(keys, items) => {
                let entries = keys
                    .iter()
                    .zip(items.iter())
                    .map(|(key, item)| Some((key.clone(), item.value(params)?.into_owned())));
                Some(Cow::Owned(Value::Map(Rc::new(entries.collect::<Option<_>>()?))))
            }
            Self::TargetCall(..) | Self::Closure(_) => None,
        }
    }

    /// The items, if it is a list.
    pub fn items(&self, params: &Params) -> Option<Vec<Self>> {
        match self {
            Self::List(items) => Some(items.to_vec()),
            _ => match &*self.value(params)? {
                Value::List(items) => Some(items.iter().cloned().map(Self::Value).collect()),
                _ => None,
            },
        }
    }

    /// Going round and round a list, the item whose turn it is.
    pub fn item(&self, turn: usize, params: &Params) -> Option<Self> {
        match self {
            Self::List(items) => items.get(turn.checked_rem(items.len())?).cloned(),
            _ => match &*self.value(params)? {
                Value::List(items) => items.get(turn.checked_rem(items.len())?).cloned().map(Self::Value),
                _ => None,
            },
        }
    }

    /// Visits it and everything in it.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Self)) {
        visitor(self);
        let parts: &[Self] = match self {
            Self::Formula(_, sides) => &sides[..],
            Self::List(parts) | Self::Map(_, parts) | Self::TargetCall(_, parts) => parts,
            Self::Value(_) | Self::Param(_) | Self::Closure(_) => &[],
        };
        for part in parts {
            part.visit(visitor);
        }
    }

    pub fn has_closure(&self) -> bool {
        let mut found = false;
        self.visit(&mut |part| found |= matches!(part, Self::Closure(_)));
        found
    }

    pub fn params_used(&self) -> Vec<&Rc<str>> {
        let mut names = Vec::new();
        self.visit(&mut |part| {
            if let Self::Param(name) = part {
                names.push(name);
            }
        });
        names
    }
}

/// As a script would write it. Closures all read alike, because their names change from run to run.
impl fmt::Display for Arg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: &[Self]| parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Value(value) => value.fmt(f),
            Self::Param(name) => write!(f, "param({name:?})"),
            Self::Formula(operator @ (ArithmeticOperator::Min | ArithmeticOperator::Max), sides) => {
                write!(f, "{}({})", operator.symbol(), joined(&sides[..]))
            }
            Self::Formula(operator, sides) => write!(f, "({} {} {})", sides[0], operator.symbol(), sides[1]),
            Self::List(items) => write!(f, "[{}]", joined(items)),
            Self::TargetCall(def, args) => write!(f, "{}({})", def.signature.name, joined(args)),
            Self::Map(keys, items) => {
                let entries = keys.iter().zip(items.iter()).map(|(key, item)| format!("{key}: {item}"));
                write!(f, "#{{ {} }}", entries.collect::<Vec<_>>().join(", "))
            }
            Self::Closure(_) => f.write_str("a closure"),
        }
    }
}
