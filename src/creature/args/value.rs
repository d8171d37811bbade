//! The plain values that params and blackboards hold.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use serde::Serialize;

use crate::geometry::Vec2;

/// Immutable, so a copy is cheap and no two creatures can share a change.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub enum Value {
    #[default]
    Nothing,
    Flag(bool),
    Whole(i64),
    Decimal(f64),
    Text(Rc<str>),
    List(Rc<[Value]>),
    Map(Rc<BTreeMap<Rc<str>, Value>>),
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(number as f64),
            Self::Decimal(number) => Some(number),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&Rc<str>> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// `[x, y]`, or a map with `x` and `y`.
    pub fn point(&self) -> Option<Vec2> {
        let (x, y) = match self {
            Self::List(pair) if pair.len() == 2 => (&pair[0], &pair[1]),
            Self::Map(map) => (map.get("x")?, map.get("y")?),
            _ => return None,
        };
        Some(Vec2::new(x.number()? as f32, y.number()? as f32))
    }

    /// As `say` shows it: text without its quotes.
    pub fn to_text(&self) -> Rc<str> {
        self.text().cloned().unwrap_or_else(|| self.to_string().into())
    }

    /// What sort of thing it is, for messages.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Flag(_) => "true or false",
            Self::Whole(_) | Self::Decimal(_) => "a number",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
        }
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Decimal(number.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Vec2> for Value {
    fn from(point: Vec2) -> Self {
        Self::List(Rc::new([point.x.into(), point.y.into()]))
    }
}

/// As a script would write it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("()"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Whole(number) => write!(f, "{number}"),
            Self::Decimal(number) if number.abs() >= 1e15 => write!(f, "{number:e}"),
            Self::Decimal(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Map(map) => {
                let entries: Vec<_> = map.iter().map(|(key, value)| format!("{key}: {value}")).collect();
                write!(f, "#{{ {} }}", entries.join(", "))
            }
        }
    }
}

/// One creature's params.
pub type Params = BTreeMap<Rc<str>, Value>;
