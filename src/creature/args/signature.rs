//! How a script function is called. Its binding, its checks, its editor definition and its entry in the
//! reference all come from this.

use std::fmt;

use crate::creature::Value;

#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub name: &'static str,
    pub params: &'static [ArgDef],
    /// Keys of an optional last argument, a map.
    pub options: &'static [ArgDef],
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct ArgDef {
    pub name: &'static str,
    pub ty: ArgType,
    /// For an option.
    pub default: ArgDefault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArgDefault {
    /// A flag is true if this is 1.
    Number(f64),
    Text(&'static str),
    /// The leaf works something out if it is given `()`.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArgType {
    Number(f64, f64),
    Whole(f64, f64),
    Flag,
    Text,
    /// Text that names an entry of the blackboard.
    ReadKey,
    WrittenKey,
    /// Text that names a signal.
    ReadSignal,
    WrittenSignal,
    /// Text that names a cue or a sound file.
    Sound,
    /// A personality's name.
    Kind,
    Colour,
    /// Left, right, ahead or back, or the sign of a number.
    Direction,
    /// A map of numbers, texts and flags.
    Overrides,
    OneOf(&'static [&'static str]),
    /// Text that names the node, and is the same for every creature of a personality.
    Name,
    /// The name of one of the creature's params.
    ParamName,
    /// Any plain value.
    Plain,
    Target,
    /// A distance, or a list of targets.
    PatrolRoute,
    /// A closure with these parameters.
    Closure(&'static [&'static str]),
    /// A number, or a closure that returns one.
    Score,
    Node,
    Nodes,
    /// `[[score, node], …]`
    ScoredNodes,
    /// `#{ name: node, … }`
    NamedNodes,
    Map,
}

impl ArgType {
    pub const DIRECTIONS: [&str; 4] = ["left", "right", "ahead", "back"];
    pub const SECONDS: Self = Self::Number(0.0, 1e7);
    pub const TILES: Self = Self::Number(0.0, 1e6);
    pub const TIMES: Self = Self::Whole(0.0, 1e9);
    pub const ANY_NUMBER: Self = Self::Number(-1e15, 1e15);
}

/// What an argument of this type must be.
impl fmt::Display for ArgType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            _ if *self == Self::ANY_NUMBER => "a number",
            Self::Number(min, max) => return write!(f, "a number from {min} to {max}"),
            Self::Whole(min, max) => return write!(f, "a whole number from {min} to {max}"),
            Self::Closure(params) => return write!(f, "a closure like |{}| …", params.join(", ")),
            Self::OneOf(choices) => return write!(f, "one of {choices:?}"),
            Self::Flag => "true or false",
            Self::Text | Self::ReadKey | Self::WrittenKey | Self::Name | Self::ParamName => "text in quotes",
            Self::ReadSignal | Self::WrittenSignal | Self::Sound => "a name in quotes",
            Self::Colour => "a colour like \"#8fa3b0\"",
            Self::Kind => "a personality's name in quotes",
            Self::Direction => "\"left\", \"right\", \"ahead\", \"back\", or a number that is not 0",
            Self::Overrides => "a map of numbers, texts, true and false",
            Self::Plain => "a plain value (a number, text, true, false, a list or a map)",
            Self::Target => "a target (a name in quotes, [x, y], a call like last_seen(…) or a closure)",
            Self::PatrolRoute => "a distance or a list of targets",
            Self::Score => "a number or a closure like |me| …",
            Self::Node => "a node",
            Self::Nodes => "a list of nodes in [ ]",
            Self::ScoredNodes => "a list like [[number or closure, node], …]",
            Self::NamedNodes => "a map like #{ name: node, … }",
            Self::Map => "a map like #{ name: value, … }",
        })
    }
}

impl ArgDef {
    pub const fn new(name: &'static str, ty: ArgType) -> Self {
        Self { name, ty, default: ArgDefault::Number(0.0) }
    }

    pub const fn or(self, default: f64) -> Self {
        Self { default: ArgDefault::Number(default), ..self }
    }

    pub const fn or_text(self, default: &'static str) -> Self {
        Self { default: ArgDefault::Text(default), ..self }
    }

    pub const fn or_nothing(self) -> Self {
        Self { default: ArgDefault::Nothing, ..self }
    }

    pub fn default_value(&self) -> Value {
        match self.default {
            ArgDefault::Number(number) if self.ty == ArgType::Flag => Value::Flag(number == 1.0),
            ArgDefault::Number(number) => Value::Decimal(number),
            ArgDefault::Text(text) => text.into(),
            ArgDefault::Nothing => Value::Nothing,
        }
    }
}

impl Signature {
    pub const fn new(name: &'static str, params: &'static [ArgDef], help: &'static str) -> Self {
        Self { name, params, options: &[], help }
    }

    /// How many arguments a call may have.
    pub fn arities(&self) -> std::ops::RangeInclusive<usize> {
        let count = self.params.len();
        if self.options.is_empty() { count..=count } else { count..=count + 1 }
    }

    /// The params and then the options: the order in which a leaf finds its arguments.
    pub fn all_params(&self) -> impl Iterator<Item = &'static ArgDef> + use<> {
        self.params.iter().chain(self.options)
    }
}

/// `chase(target, #{ pace: 1 })`
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts: Vec<String> = self.params.iter().map(|param| param.name.to_owned()).collect();
        if !self.options.is_empty() {
            let options =
                self.options.iter().map(|option| format!("{}: {}", option.name, option.default_value()));
            parts.push(format!("#{{ {} }}", options.collect::<Vec<_>>().join(", ")));
        }
        write!(f, "{}({})", self.name, parts.join(", "))
    }
}
