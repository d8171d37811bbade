//! The saved game, as its file has it. Version 2 adds the last three fields, which version 1 opens without.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::StoredFormat;
use crate::creature::Value;
use crate::files::ContentFolder;
use crate::geometry::Cell;
use crate::platform;
use crate::world::{GlyphKind, MissingProgress, RoomLayout, SavedCreature, SavedProgress};

const MAX_DEPTH: usize = 12;
/// Layouts past this many bytes are left out, so that the file can always be read back.
const MAX_LAYOUT_BYTES: usize = 24 << 20;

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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    missing: Vec<StoredMissing>,
    #[serde(default)]
    layouts: BTreeMap<String, StoredLayout>,
    #[serde(default)]
    signatures: BTreeMap<String, u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMissing {
    room: String,
    shelter: Option<SavedCell>,
    embers: Vec<SavedCell>,
    creatures: Vec<StoredCreature>,
    layout: Option<StoredLayout>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredLayout {
    rows: Vec<String>,
    glyphs: Vec<StoredGlyph>,
}

/// Each with its column and row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum StoredGlyph {
    Ember(u16, u16),
    Shelter(u16, u16),
    Creature(String, u16, u16),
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
    const VERSION: u32 = 2;
    const NOUN: &str = "saved game";
}

fn store_place((room, cell): (Rc<str>, Cell)) -> SavedCell {
    (room.to_string(), cell.col as u16, cell.row as u16)
}

fn read_place((room, col, row): SavedCell) -> (Rc<str>, Cell) {
    (room.into(), Cell::new(col.into(), row.into()))
}

impl From<SavedCreature> for StoredCreature {
    fn from(SavedCreature { glyph, is_dead, blackboard }: SavedCreature) -> Self {
        let entries = blackboard
            .iter()
            .map(|(key, value)| (key.to_string(), SavedBlackboardValue::of(value, MAX_DEPTH)));
        Self { glyph: store_place(glyph), dead: is_dead, blackboard: entries.collect() }
    }
}

impl From<StoredCreature> for SavedCreature {
    fn from(StoredCreature { glyph, dead, blackboard }: StoredCreature) -> Self {
        let entries = blackboard.into_iter().map(|(key, value)| (key.into(), value.into_value()));
        Self { glyph: read_place(glyph), is_dead: dead, blackboard: entries.collect() }
    }
}

impl StoredLayout {
    /// `None` if it would take more than `bytes_left`.
    fn of(layout: &RoomLayout, bytes_left: &mut usize) -> Option<Self> {
        let glyph = |(kind, cell): &(GlyphKind, Cell)| {
            let (col, row) = (cell.col as u16, cell.row as u16);
            match kind {
                GlyphKind::Ember => StoredGlyph::Ember(col, row),
                GlyphKind::Shelter => StoredGlyph::Shelter(col, row),
                GlyphKind::Creature(name) => StoredGlyph::Creature(name.to_string(), col, row),
            }
        };
        let bytes = layout.rows.iter().map(|row| row.len() + 4).sum::<usize>() + layout.glyphs.len() * 32;
        *bytes_left = bytes_left.checked_sub(bytes)?;
        Some(Self { rows: layout.rows.clone(), glyphs: layout.glyphs.iter().map(glyph).collect() })
    }

    fn into_layout(self) -> Rc<RoomLayout> {
        let glyph = |glyph| {
            let (kind, col, row) = match glyph {
                StoredGlyph::Ember(col, row) => (GlyphKind::Ember, col, row),
                StoredGlyph::Shelter(col, row) => (GlyphKind::Shelter, col, row),
                StoredGlyph::Creature(name, col, row) => (GlyphKind::Creature(name.into()), col, row),
            };
            (kind, Cell::new(col.into(), row.into()))
        };
        Rc::new(RoomLayout { rows: self.rows, glyphs: self.glyphs.into_iter().map(glyph).collect() })
    }
}

impl From<SavedProgress> for SavedGame {
    fn from(progress: SavedProgress) -> Self {
        let names = |names: Vec<Rc<str>>| names.iter().map(|name| name.to_string()).collect();
        let (mut layouts, mut bytes_left) = (BTreeMap::new(), MAX_LAYOUT_BYTES);
        for (name, layout) in &progress.layouts {
            if let Some(layout) = StoredLayout::of(layout, &mut bytes_left) {
                layouts.insert(name.to_string(), layout);
            }
        }
        let missing = |MissingProgress { room, layout, shelter, embers, creatures }| {
            let place = |cell| store_place((Rc::clone(&room), cell));
            StoredMissing {
                room: room.to_string(),
                shelter: shelter.map(place),
                embers: embers.into_iter().map(place).collect(),
                creatures: creatures.into_iter().map(Into::into).collect(),
                layout: layout.and_then(|layout| StoredLayout::of(&layout, &mut bytes_left)),
            }
        };
        Self {
            version: Self::VERSION,
            shelter: progress.shelter.map(store_place),
            embers: progress.embers.into_iter().map(store_place).collect(),
            open_gates: names(progress.signals),
            visited: names(progress.visited),
            day: progress.day.try_into().unwrap_or(u16::MAX),
            ticks: progress.ticks.try_into().unwrap_or(u32::MAX),
            beacon_lit: progress.has_won,
            creatures: progress.creatures.into_iter().map(Into::into).collect(),
            missing: progress.missing.into_iter().map(missing).collect(),
            layouts,
            signatures: progress.signatures.iter().map(|(name, &hash)| (name.to_string(), hash)).collect(),
        }
    }
}

impl From<SavedGame> for SavedProgress {
    fn from(saved: SavedGame) -> Self {
        let names = |names: Vec<String>| names.into_iter().map(Rc::from).collect();
        let missing = |StoredMissing { room, shelter, embers, creatures, layout }| MissingProgress {
            room: room.into(),
            layout: layout.map(StoredLayout::into_layout),
            shelter: shelter.map(|place| read_place(place).1),
            embers: embers.into_iter().map(|place| read_place(place).1).collect(),
            creatures: creatures.into_iter().map(Into::into).collect(),
        };
        Self {
            shelter: saved.shelter.map(read_place),
            embers: saved.embers.into_iter().map(read_place).collect(),
            signals: names(saved.open_gates),
            visited: names(saved.visited),
            day: saved.day.max(1).into(),
            ticks: saved.ticks.into(),
            has_won: saved.beacon_lit,
            creatures: saved.creatures.into_iter().map(Into::into).collect(),
            missing: saved.missing.into_iter().map(missing).collect(),
            layouts: saved.layouts.into_iter().map(|(name, it)| (name.into(), it.into_layout())).collect(),
            signatures: saved.signatures.into_iter().map(|(name, hash)| (name.into(), hash)).collect(),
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

/// The same for a game that has an `id`, wherever its folder is. No folder's own name has a dot.
pub fn save_file_for_id(id: &str) -> PathBuf {
    ["games", &format!("id.{}", id.to_lowercase()), "save.ron"].iter().collect()
}

/// An exported game has an id even if its `game.ron` does not.
pub fn save_file_of(game: &ContentFolder) -> PathBuf {
    game.export_id.as_deref().map_or_else(|| save_file(game.root.as_deref()), save_file_for_id)
}
