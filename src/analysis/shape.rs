//! What an expression gives, as far as that decides what may follow its dot.

use super::built_in::Receiver;
use super::expected::FileKind;
use crate::creature::{BodySnapshotForScript, PLACE_FIELDS, leaf_defs};
use crate::scenario::TestRecord;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shape {
    #[default]
    Unknown,
    Me,
    One(Record),
    List(Record),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Record {
    Body,
    Place,
    Test(TestRecord),
}

impl Record {
    pub fn fields(self) -> Vec<String> {
        match self {
            Self::Body => BodySnapshotForScript::FIELDS.map(String::from).into(),
            Self::Place => PLACE_FIELDS.map(String::from).into(),
            Self::Test(record) => record.fields(),
        }
    }
}

impl Shape {
    pub fn of_call(file: FileKind, receiver: Receiver, function: &str) -> Self {
        match (receiver, function) {
            (Receiver::None, _) if file == FileKind::Test => match TestRecord::given_by(function) {
                Some((record, true)) => Self::List(Record::Test(record)),
                Some((record, false)) => Self::One(Record::Test(record)),
                None => Self::Unknown,
            },
            (Receiver::Value(Self::Me), "bodies") => Self::List(Record::Body),
            (Receiver::Value(Self::Me), _)
                if leaf_defs().any(|def| def.gives_body && def.signature.name == function) =>
            {
                Self::One(Record::Body)
            }
            (Receiver::Value(list @ Self::List(_)), "filter" | "extract") => list,
            (Receiver::Value(list), "find" | "get" | "pop" | "shift") => list.item(),
            _ => Self::Unknown,
        }
    }

    pub fn item(self) -> Self {
        if let Self::List(record) = self { Self::One(record) } else { Self::Unknown }
    }
}
