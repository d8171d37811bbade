//! The saved game, as its file has it. It names rooms and cells, so it outlives edits to the game.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::StoredFormat;
use crate::geometry::Cell;
use crate::platform;
use crate::world::SavedProgress;

/// A room's name, a column and a row.
type SavedCell = (String, u16, u16);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    version: u32,
    shelter: Option<SavedCell>,
    embers: Vec<SavedCell>,
    open_gates: Vec<String>,
    visited: Vec<String>,
    day: u16,
    ticks: u32,
    beacon_lit: bool,
}

impl StoredFormat for SavedGame {
    const VERSION: u32 = 1;
    const NOUN: &str = "saved game";
}

impl From<SavedProgress> for SavedGame {
    fn from(progress: SavedProgress) -> Self {
        let place = |(room, cell): (Rc<str>, Cell)| (room.to_string(), cell.col as u16, cell.row as u16);
        let names = |names: Vec<Rc<str>>| names.iter().map(|name| name.to_string()).collect();
        Self {
            version: Self::VERSION,
            shelter: progress.shelter.map(place),
            embers: progress.embers.into_iter().map(place).collect(),
            open_gates: names(progress.open_gates),
            visited: names(progress.visited),
            day: progress.day.try_into().unwrap_or(u16::MAX),
            ticks: progress.ticks.try_into().unwrap_or(u32::MAX),
            beacon_lit: progress.beacon_lit,
        }
    }
}

impl From<SavedGame> for SavedProgress {
    fn from(saved: SavedGame) -> Self {
        let place = |(room, col, row): SavedCell| (room.into(), Cell::new(col.into(), row.into()));
        let names = |names: Vec<String>| names.into_iter().map(Rc::from).collect();
        Self {
            shelter: saved.shelter.map(place),
            embers: saved.embers.into_iter().map(place).collect(),
            open_gates: names(saved.open_gates),
            visited: names(saved.visited),
            day: saved.day.max(1).into(),
            ticks: saved.ticks.into(),
            beacon_lit: saved.beacon_lit,
        }
    }
}

/// Each game folder has a save of its own, under its name and a hash of its whole path. `None` is the built-in
/// game. The hash is FNV-1a, because it may never change.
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
