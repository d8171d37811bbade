//! The saved game, as its file has it. It names rooms and cells, so it outlives edits to the game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::StoredFormat;
use crate::creature::Value;
use crate::geometry::Cell;
use crate::platform;
use crate::world::{SavedCreature, SavedProgress};

const MAX_DEPTH: usize = 12;

/// A room's name, a column and a row.
type SavedCell = (String, u16, u16);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    version: u32,
    shelter: Option<SavedCell>,
    embers: Vec<SavedCell>,
    /// Every signal that is on.
    open_gates: Vec<String>,
    visited: Vec<String>,
    day: u16,
    ticks: u32,
    /// The game is won, by whatever means.
    beacon_lit: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    creatures: Vec<StoredCreature>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCreature {
    glyph: SavedCell,
    dead: bool,
    blackboard: BTreeMap<String, SavedBlackboardValue>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum SavedBlackboardValue {
    Nothing,
    Flag(bool),
    Whole(i64),
    Decimal(f64),
    Text(String),
    List(Vec<SavedBlackboardValue>),
    Map(BTreeMap<String, SavedBlackboardValue>),
}

impl SavedBlackboardValue {
    /// What lies deeper than `depth` is left out, so that the file can always be read back.
    fn of(value: &Value, depth: usize) -> Self {
        match (value, depth.checked_sub(1)) {
            (Value::Nothing, _) | (_, None) => Self::Nothing,
            (&Value::Flag(flag), _) => Self::Flag(flag),
            (&Value::Whole(number), _) => Self::Whole(number),
            (&Value::Decimal(number), _) => Self::Decimal(number),
            (Value::Text(text), _) => Self::Text(text.to_string()),
            (Value::List(items), Some(depth)) => {
                Self::List(items.iter().map(|item| Self::of(item, depth)).collect())
            }
            (Value::Map(map), Some(depth)) => {
                Self::Map(map.iter().map(|(key, item)| (key.to_string(), Self::of(item, depth))).collect())
            }
            // Ids do not last from one run to the next.
            (Value::Body(body), _) => Self::of(&body.to_map(), depth),
        }
    }

    fn into_value(self) -> Value {
        match self {
            Self::Nothing => Value::Nothing,
            Self::Flag(flag) => Value::Flag(flag),
            Self::Whole(number) => Value::Whole(number),
            Self::Decimal(number) => Value::Decimal(number),
            Self::Text(text) => Value::Text(text.into()),
            Self::List(items) => Value::List(items.into_iter().map(Self::into_value).collect()),
            Self::Map(map) => Value::Map(Rc::new(
                map.into_iter().map(|(key, item)| (key.into(), item.into_value())).collect(),
            )),
        }
    }
}

impl StoredFormat for SavedGame {
    const VERSION: u32 = 1;
    const NOUN: &str = "saved game";
}

impl From<SavedProgress> for SavedGame {
    fn from(progress: SavedProgress) -> Self {
        let place = |(room, cell): (Rc<str>, Cell)| (room.to_string(), cell.col as u16, cell.row as u16);
        let names = |names: Vec<Rc<str>>| names.iter().map(|name| name.to_string()).collect();
        let creature = |SavedCreature { glyph, is_dead: dead, blackboard }| {
            let entries = blackboard
                .iter()
                .map(|(key, value)| (key.to_string(), SavedBlackboardValue::of(value, MAX_DEPTH)));
            StoredCreature { glyph: place(glyph), dead, blackboard: entries.collect() }
        };
        Self {
            version: Self::VERSION,
            shelter: progress.shelter.map(place),
            embers: progress.embers.into_iter().map(place).collect(),
            open_gates: names(progress.signals),
            visited: names(progress.visited),
            day: progress.day.try_into().unwrap_or(u16::MAX),
            ticks: progress.ticks.try_into().unwrap_or(u32::MAX),
            beacon_lit: progress.has_won,
            creatures: progress.creatures.into_iter().map(creature).collect(),
        }
    }
}

impl From<SavedGame> for SavedProgress {
    fn from(saved: SavedGame) -> Self {
        let place = |(room, col, row): SavedCell| (room.into(), Cell::new(col.into(), row.into()));
        let names = |names: Vec<String>| names.into_iter().map(Rc::from).collect();
        let creature = |StoredCreature { glyph, dead: is_dead, blackboard }| {
            let entries = blackboard.into_iter().map(|(key, value)| (key.into(), value.into_value()));
            SavedCreature { glyph: place(glyph), is_dead, blackboard: entries.collect() }
        };
        Self {
            shelter: saved.shelter.map(place),
            embers: saved.embers.into_iter().map(place).collect(),
            signals: names(saved.open_gates),
            visited: names(saved.visited),
            day: saved.day.max(1).into(),
            ticks: saved.ticks.into(),
            has_won: saved.beacon_lit,
            creatures: saved.creatures.into_iter().map(creature).collect(),
        }
    }
}

/// Each game folder has a save of its own, under its name and a hash of its whole path. `None` is the
/// built-in game. The hash is FNV-1a, because it may never change.
pub fn save_file(game: Option<&Path>) -> PathBuf {
    let Some(game) = game.map(platform::canonical_path) else {
        return "save.ron".into();
    };
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = game.to_string_lossy().bytes().fold(0x811c_9dc5, step);
    let name = game.file_name().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
    ["games", &format!("{name}-{hash:08x}"), "save.ron"].iter().collect()
}
