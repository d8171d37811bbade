//! A room as its file describes it.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{
    EMBER_GLYPH, FixedLight, LegendItem, NeighbourDeclaration, NeighbourRoom, Patches, RoomArt, START_GLYPH,
    Terrain,
};
use crate::diagnostic::{Problem, SourceFile, TextPosition};
use crate::geometry::{Aabb, Cell, Facing};

/// A room's position in the content's list. A reload may renumber rooms; their names last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct RoomId(pub u32);

impl RoomId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub struct Room {
    /// The file's stem, or the level's identifier.
    pub name: Rc<str>,
    pub source: SourceFile,
    /// Equal for rooms that were read from equal files, within one build.
    pub content_hash: u64,
    pub theme: Option<String>,
    pub art: Option<RoomArt>,
    /// With every gate shut and every crumbling block in place.
    pub terrain: Terrain,
    pub start: Option<Cell>,
    pub embers: Vec<Cell>,
    pub spawns: Vec<Spawn>,
    pub markers: Vec<NamedCell>,
    /// Each is named by what it says.
    pub signs: Vec<NamedCell>,
    pub exits: Vec<Exit>,
    pub pipes: Vec<[Cell; 2]>,
    pub gates: Vec<NamedCell>,
    pub levers: Vec<NamedCell>,
    /// Each holds the signal of its name on: a plate under any body, and a zone round the player.
    pub plates: Vec<NamedCell>,
    pub zones: Vec<NamedCell>,
    pub crumbles: Vec<Cell>,
    pub lifts: Vec<LiftDef>,
    pub dens: Vec<Den>,
    pub shelters: Vec<Cell>,
    pub beacon: Option<Beacon>,
    pub patches: Patches,
    pub lights: Vec<FixedLight>,
    /// Where an exit that names a glyph of this room arrives: its lowest cell, then the leftmost.
    pub arrivals: BTreeMap<char, Cell>,
    /// The rooms that lie round this one. A room file has none until it is [linked](Self::linked).
    pub neighbours: Vec<NeighbourRoom>,
    pub neighbour_links: Vec<NeighbourDeclaration>,
    /// What the lists above were made from, so that the room can be written out again.
    pub(super) items: Vec<PlacedLegendItem>,
    pub(super) location: RoomSourceLocation,
}

#[derive(Clone)]
pub struct PlacedLegendItem {
    pub glyph: char,
    pub item: LegendItem,
    pub cells: Vec<Cell>,
}

/// Where a room is in its file.
#[derive(Clone)]
pub(super) enum RoomSourceLocation {
    /// Where each row of the grid starts.
    Rows(Vec<TextPosition>),
    /// Where a level's name is.
    Level(TextPosition),
}

/// Where whatever arrives at these cells is put: the lowest, then the leftmost.
pub(super) fn arrival_cell(cells: &[Cell]) -> Cell {
    cells.iter().copied().min_by_key(|cell| (-cell.row, cell.col)).unwrap_or_default()
}

impl Room {
    pub(super) fn empty(
        name: &str,
        source: &SourceFile,
        location: RoomSourceLocation,
        terrain: Terrain,
    ) -> Self {
        Self {
            name: name.into(),
            source: source.clone(),
            content_hash: 0,
            theme: None,
            art: None,
            terrain,
            start: None,
            embers: Vec::new(),
            spawns: Vec::new(),
            markers: Vec::new(),
            signs: Vec::new(),
            exits: Vec::new(),
            pipes: Vec::new(),
            gates: Vec::new(),
            levers: Vec::new(),
            plates: Vec::new(),
            zones: Vec::new(),
            crumbles: Vec::new(),
            lifts: Vec::new(),
            dens: Vec::new(),
            shelters: Vec::new(),
            beacon: None,
            patches: Patches::default(),
            lights: Vec::new(),
            arrivals: BTreeMap::new(),
            neighbours: Vec::new(),
            neighbour_links: Vec::new(),
            items: Vec::new(),
            location,
        }
    }

    /// The signals that its levers, plates and zones set.
    pub fn switches(&self) -> impl Iterator<Item = &str> {
        [&self.levers, &self.plates, &self.zones].into_iter().flatten().map(|it| &*it.name)
    }

    /// The signals that its gates and lights obey.
    pub fn heeded_signals(&self) -> impl Iterator<Item = &Rc<str>> {
        self.gates.iter().map(|gate| &gate.name).chain(self.lights.iter().flat_map(FixedLight::signals))
    }

    /// The legend's entries that are in use.
    pub fn legend(&self) -> &[PlacedLegendItem] {
        &self.items
    }

    /// What is drawn or placed in a cell.
    pub fn glyph_at(&self, cell: Cell) -> char {
        match self.items.iter().find(|placed| placed.cells.contains(&cell)) {
            Some(placed) => placed.glyph,
            None if self.start == Some(cell) => START_GLYPH,
            None if self.embers.contains(&cell) => EMBER_GLYPH,
            None => self.terrain.tile(cell).glyph(),
        }
    }

    pub fn is_imported(&self) -> bool {
        matches!(self.location, RoomSourceLocation::Level(_))
    }

    /// The number of the exit that covers `cell`.
    pub fn exit_at(&self, cell: Cell) -> Option<usize> {
        let covers =
            |exit: &Exit| exit.cells.binary_search_by_key(&(cell.row, cell.col), |it| (it.row, it.col));
        self.exits.iter().position(|exit| covers(exit).is_ok())
    }

    /// The exit that a body is in, going by the cells that its upright middle line passes through. A seam is
    /// not entered but crossed.
    pub fn exit_entered(&self, body: Aabb) -> Option<usize> {
        let (cells, col) = (body.cells(), Cell::containing(body.centre()).col);
        let upward = (cells.min.row..=cells.max.row).rev();
        upward.filter_map(|row| self.exit_at(Cell::new(col, row))).find(|&exit| !self.exits[exit].is_seam())
    }

    pub fn nearest_shelter(&self, cell: Cell) -> Option<Cell> {
        let steps = |to: &Cell| u64::from(to.col.abs_diff(cell.col)) + u64::from(to.row.abs_diff(cell.row));
        self.shelters.iter().copied().min_by_key(steps)
    }

    /// The far end of the pipe whose mouth is `cell`.
    pub fn pipe_from(&self, cell: Cell) -> Option<Cell> {
        self.pipes.iter().find_map(|ends| Some(ends[1 - ends.iter().position(|&end| end == cell)?]))
    }

    /// Where a cell's glyph is in the file, or else where its level is.
    pub fn spot_of(&self, cell: Cell) -> TextPosition {
        match &self.location {
            RoomSourceLocation::Level(spot) => *spot,
            RoomSourceLocation::Rows(spots) => {
                let row = spots.get(cell.row as usize).copied().unwrap_or(TextPosition::START);
                TextPosition { column: row.column + cell.col.max(0) as u32, ..row }
            }
        }
    }

    pub fn error_at(&self, cell: Cell, message: impl Into<String>) -> Problem {
        let level = if self.is_imported() { format!("in the level `{}`, ", self.name) } else { "".into() };
        self.source.error(self.spot_of(cell), level + message.into().as_str())
    }
}

/// A marker, a sign, a lever, a plate, or one cell of a gate or a zone.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedCell {
    pub name: Rc<str>,
    pub cell: Cell,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spawn {
    pub glyph: char,
    pub cell: Cell,
    pub kind: Rc<str>,
    pub facing: Facing,
    pub params: Rc<[(String, RoomParamValue)]>,
    /// The legend entry.
    pub spot: TextPosition,
}

/// A value that a room gives to a creature's param.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a param is a number, a text in quotes, true or false")]
pub enum RoomParamValue {
    Flag(bool),
    Number(f64),
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exit {
    pub glyph: char,
    /// Row by row, from the top left.
    pub cells: Vec<Cell>,
    pub to_room: Rc<str>,
    pub target: ExitTarget,
    /// The legend entry.
    pub spot: TextPosition,
}

/// Where in its room an exit comes out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExitTarget {
    Glyph(char),
    Cell(Cell),
    /// The exit is a cell on the room's edge, and leads this many columns and rows over it.
    Seam((i32, i32)),
}

impl Exit {
    /// The one cell that stands for it.
    pub fn door(&self) -> Cell {
        arrival_cell(&self.cells)
    }

    pub fn is_seam(&self) -> bool {
        matches!(self.target, ExitTarget::Seam(_))
    }
}

/// A one-way deck that goes back and forth for ever. It starts along the top edge of its glyphs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LiftDef {
    /// The leftmost glyph.
    pub cell: Cell,
    pub width: i32,
    /// Columns and rows to the far stop.
    pub travel: (i32, i32),
    /// Tiles a second.
    pub speed: f32,
    /// Seconds at each stop.
    pub pause: f32,
}

/// Lighting it ends the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beacon {
    pub cell: Cell,
    /// How many it takes.
    pub embers: u32,
}

impl Beacon {
    /// It is lit from this many tiles away, with no wall between.
    pub const REACH: f32 = 2.0;
}

/// A home for one kind of creature and its descendants.
#[derive(Clone, Debug, PartialEq)]
pub struct Den {
    pub cell: Cell,
    pub kind: Rc<str>,
    /// The legend entry.
    pub spot: TextPosition,
}
