//! A room as it was when cells in it were noted, so that they can be found again after it is edited.

use std::fmt::Write;
use std::rc::Rc;

use serde::Serialize;

use super::align::GlyphGrid;
use crate::geometry::Cell;
use crate::level::{MAX_SIDE, Room};

/// A thing that progress is made on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum GlyphKind {
    Ember,
    Shelter,
    /// By the name of its personality.
    Creature(Rc<str>),
}

pub type Glyph = (GlyphKind, Cell);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RoomLayout {
    /// The tiles and fixtures. A run of one character is its length and the character, as in `#12.#`.
    pub rows: Vec<String>,
    /// The creatures in the order of `Room::spawns`, then the embers, then the shelters.
    pub glyphs: Vec<Glyph>,
}

impl RoomLayout {
    pub fn of(room: &Room) -> Self {
        let mut rows = room.terrain.glyph_rows();
        let mut draw = |cell: Cell, glyph| {
            if let Some(drawn) =
                rows.get_mut(cell.row as usize).and_then(|row| row.get_mut(cell.col as usize))
            {
                *drawn = glyph;
            }
        };
        for cell in room.terrain.bounds().cells().filter(|&cell| room.patches.has_any(cell)) {
            draw(cell, '~');
        }
        for light in &room.lights {
            draw(light.cell, '+');
        }
        for fixture in [&room.markers, &room.signs, &room.levers, &room.plates].into_iter().flatten() {
            draw(fixture.cell, '+');
        }
        for exit in room.exits.iter().filter(|exit| !exit.is_seam()) {
            draw(exit.door(), 'E');
        }
        if let Some(start) = room.start {
            draw(start, '@');
        }
        Self { rows: rows.iter().map(|row| encode_runs(row)).collect(), glyphs: glyphs_of(room).collect() }
    }

    /// Whether every ember, shelter and creature of the room is where this has it.
    pub(super) fn has_the_glyphs_of(&self, room: &Room) -> bool {
        self.glyphs.iter().cloned().eq(glyphs_of(room))
    }

    /// With the glyphs drawn in. A layout may come from a damaged file, so any text makes some grid.
    pub(super) fn to_grid(&self) -> GlyphGrid {
        let rows: Vec<_> = self.rows.iter().take(MAX_SIDE).map(|row| decode_runs(row)).collect();
        let mut grid = GlyphGrid::new(rows);
        for (kind, cell) in &self.glyphs {
            let byte = match kind {
                GlyphKind::Ember => b'*',
                GlyphKind::Shelter => b'S',
                GlyphKind::Creature(name) => 0x80 | fnv(name.bytes()) as u8,
            };
            grid.draw(*cell, byte);
        }
        grid
    }
}

pub(super) fn glyphs_of(room: &Room) -> impl Iterator<Item = Glyph> {
    let creatures = room.spawns.iter().map(|spawn| (GlyphKind::Creature(Rc::clone(&spawn.kind)), spawn.cell));
    let embers = room.embers.iter().map(|&cell| (GlyphKind::Ember, cell));
    creatures.chain(embers).chain(room.shelters.iter().map(|&cell| (GlyphKind::Shelter, cell)))
}

/// A hash of a room's size and glyphs. An edit that leaves it the same has moved nothing that is saved.
pub(super) fn signature(room: &Room) -> u64 {
    let mut bytes = Vec::new();
    bytes.extend([room.terrain.width(), room.terrain.height()].into_iter().flat_map(i32::to_le_bytes));
    for (kind, cell) in glyphs_of(room) {
        bytes.extend([cell.col, cell.row].into_iter().flat_map(i32::to_le_bytes));
        match kind {
            GlyphKind::Ember => bytes.push(b'*'),
            GlyphKind::Shelter => bytes.push(b'S'),
            GlyphKind::Creature(name) => bytes.extend(name.bytes().chain([0])),
        }
    }
    fnv(bytes)
}

/// FNV-1a, because saved games hold it and so it may never change.
fn fnv(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
}

fn encode_runs(row: &[char]) -> String {
    let mut text = String::new();
    for run in row.chunk_by(char::eq) {
        if run.len() > 1 {
            write!(text, "{}", run.len()).expect("a string can be written to");
        }
        text.push(run[0]);
    }
    text
}

fn decode_runs(text: &str) -> Vec<u8> {
    let (mut row, mut length) = (Vec::new(), 0);
    for byte in text.bytes() {
        if byte.is_ascii_digit() {
            length = (length * 10 + usize::from(byte - b'0')).min(MAX_SIDE);
        } else {
            row.resize((row.len() + length.max(1)).min(MAX_SIDE), byte);
            length = 0;
        }
    }
    row
}
