//! The plain values that params and blackboards hold.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use serde::Serialize;

use crate::creature::{CreatureId, Subject};
use crate::geometry::{Facing, Vec2};
use crate::level::RoomParamValue;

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
    Body(Rc<BodySnapshotForScript>),
}

/// A body as it was when a closure asked. As a target it is that body, wherever it has got to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BodySnapshotForScript {
    pub who: Subject,
    pub kind: Rc<str>,
    pub feet: Vec2,
    pub facing: Facing,
    pub health: u32,
    pub max_health: u32,
    pub summoner: Option<CreatureId>,
}

impl BodySnapshotForScript {
    pub const FIELDS: [&str; 8] = ["id", "kind", "x", "y", "facing", "health", "max_health", "summoner"];

    /// In the order of `FIELDS`. The player's id is 0.
    pub fn values(&self) -> [Value; 8] {
        let (id, facing) =
            (Value::Whole(self.who.id().unwrap_or(0).into()), Value::Whole(self.facing.sign() as i64));
        let [health, max_health] = [self.health, self.max_health].map(|health| Value::Whole(health.into()));
        [
            id,
            Value::Text(self.kind.clone()),
            self.feet.x.into(),
            self.feet.y.into(),
            facing,
            health,
            max_health,
            self.summoner.map_or(Value::Nothing, |id| Value::Whole(id.into())),
        ]
    }

    pub fn to_map(&self) -> Value {
        Value::Map(Rc::new(Self::FIELDS.map(Rc::from).into_iter().zip(self.values()).collect()))
    }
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
            Self::Body(body) => return Some(body.feet),
            _ => return None,
        };
        Some(Vec2::new(x.number()? as f32, y.number()? as f32))
    }

    /// A map of overrides for a creature's params, or none for `()`.
    pub fn overrides(&self) -> Option<Vec<(String, RoomParamValue)>> {
        let plain = |value: &Self| match value {
            Self::Flag(flag) => Some(RoomParamValue::Flag(*flag)),
            Self::Text(text) => Some(RoomParamValue::Text(text.to_string())),
            _ => value.number().filter(|number| number.is_finite()).map(RoomParamValue::Number),
        };
        match self {
            Self::Nothing => Some(Vec::new()),
            Self::Map(map) => map.iter().map(|(key, value)| Some((key.to_string(), plain(value)?))).collect(),
            _ => None,
        }
    }

    /// How many lists and maps lie inside one another in it.
    pub fn depth(&self) -> usize {
        match self {
            Self::List(items) => 1 + items.iter().map(Self::depth).max().unwrap_or(0),
            Self::Map(map) => 1 + map.values().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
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
            Self::Body(_) => "a body",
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
            Self::Body(body) => body.to_map().fmt(f),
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
