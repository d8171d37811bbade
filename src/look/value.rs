//! What a script or `game.ron` gave for a field of a look.

use std::fmt;

use crate::diagnostic::list_first;

#[derive(Clone, Debug, PartialEq)]
pub enum LookValue<'a> {
    Flag(bool),
    Number(f64),
    Text(&'a str),
    List(Vec<Self>),
    Map(Vec<(&'a str, Self)>),
    /// Something that no field takes, by the words for it.
    Other(&'static str),
}

impl fmt::Display for LookValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::List(items) => {
                write!(f, "[{}]", list_first(8, &Vec::from_iter(items.iter().map(Self::to_string))))
            }
            Self::Map(_) => f.write_str("a map"),
            Self::Other(words) => f.write_str(words),
        }
    }
}
