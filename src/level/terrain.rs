//! The shapes that bodies and rays meet, cell by cell.

use std::sync::Arc;

use serde::Serialize;

use crate::geometry::{Cell, CellRect, Vec2};

/// A shut gate and a crumbling block are `Solid` here; the room says what they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Tile {
    #[default]
    Air,
    Solid,
    Platform,
    Ladder,
    /// `/`: the floor rises toward the right.
    SlopeUp,
    /// `\`: the floor falls toward the right.
    SlopeDown,
    Spikes,
}

impl Tile {
    pub fn from_glyph(glyph: char) -> Option<Self> {
        Some(match glyph {
            '.' | ' ' => Self::Air,
            '#' => Self::Solid,
            '=' => Self::Platform,
            'H' => Self::Ladder,
            '/' => Self::SlopeUp,
            '\\' => Self::SlopeDown,
            '^' => Self::Spikes,
            _ => return None,
        })
    }

    pub fn glyph(self) -> char {
        match self {
            Self::Air => '.',
            Self::Solid => '#',
            Self::Platform => '=',
            Self::Ladder => 'H',
            Self::SlopeUp => '/',
            Self::SlopeDown => '\\',
            Self::Spikes => '^',
        }
    }

    pub fn is_slope(self) -> bool {
        matches!(self, Self::SlopeUp | Self::SlopeDown)
    }

    /// Whether any of the cell stops bodies and rays from every side.
    pub fn has_wall(self) -> bool {
        self == Self::Solid || self.is_slope()
    }
}

/// Clearance is counted up to this, which bounds the work of changing a cell.
pub const MAX_CLEARANCE: u8 = 12;

/// A room's cells. Clones share them until one changes. Everything outside the grid is solid,
/// except where a neighbouring room lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Terrain {
    width: i32,
    height: i32,
    cells: TerrainCells,
    /// Each neighbour's place and cells.
    #[serde(skip)]
    neighbours: Option<Arc<Vec<(CellRect, TerrainCells)>>>,
    /// Whether the open cells of the bottom row hurt as spikes do, where no room lies under them.
    #[serde(skip)]
    pub has_pits: bool,
}

type TerrainCells = Arc<Vec<(Tile, u8)>>;

impl Terrain {
    /// `tiles` holds whole rows of `width`, from the top.
    pub fn new(width: usize, tiles: &[Tile]) -> Self {
        let cells = Arc::new(tiles.iter().map(|&tile| (tile, 0)).collect());
        let (width, height) = (width as i32, (tiles.len() / width.max(1)) as i32);
        let mut terrain = Self { width, height, cells, neighbours: None, has_pits: false };
        terrain.measure_clearance(terrain.bounds());
        terrain
    }

    /// This terrain with others round it, each at its place.
    pub(super) fn with_neighbours<'a>(&self, others: impl Iterator<Item = (CellRect, &'a Self)>) -> Self {
        let list: Vec<_> = others.map(|(area, other)| (area, Arc::clone(&other.cells))).collect();
        Self { neighbours: if list.is_empty() { None } else { Some(Arc::new(list)) }, ..self.clone() }
    }

    /// Whether anything outside the grid may be other than solid.
    pub fn has_neighbours(&self) -> bool {
        self.neighbours.is_some()
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// In tiles.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    pub fn bounds(&self) -> CellRect {
        CellRect { min: Cell::new(0, 0), max: Cell::new(self.width - 1, self.height - 1) }
    }

    /// The tiles as a room file draws them.
    pub fn glyph_rows(&self) -> Vec<Vec<char>> {
        let rows = self.cells.chunks(self.width as usize);
        rows.map(|row| row.iter().map(|it| it.0.glyph()).collect()).collect()
    }

    /// The cell's position in a row-by-row array of this room, if it is inside.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (cell.col as u32) < self.width as u32 && (cell.row as u32) < self.height as u32;
        inside.then(|| (cell.row * self.width + cell.col) as usize)
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.probe(cell).0
    }

    /// The tile and its clearance: how many king's moves away the nearest cell is that has wall in it or
    /// is outside the grid.
    #[inline]
    pub fn probe(&self, cell: Cell) -> (Tile, u8) {
        match self.index(cell) {
            Some(index) => self.cells[index],
            None => (self.tile_outside(cell), 0),
        }
    }

    #[cold]
    fn tile_outside(&self, cell: Cell) -> Tile {
        let mut neighbours = self.neighbours.iter().flat_map(|list| list.iter());
        neighbours.find_map(|(area, cells)| Some(cells[area.index(cell)?].0)).unwrap_or(Tile::Solid)
    }

    /// Whether the cell's top edge holds a body from above only: a platform, or the top of a ladder.
    #[inline]
    pub fn is_one_way(&self, cell: Cell) -> bool {
        match self.tile(cell) {
            Tile::Platform => true,
            Tile::Ladder => self.tile(cell.offset(0, -1)) != Tile::Ladder,
            _ => false,
        }
    }

    /// Whether a body in the cell has something under its feet.
    pub fn has_floor(&self, cell: Cell) -> bool {
        let below = cell.offset(0, 1);
        self.tile(cell).is_slope() || self.tile(below) == Tile::Solid || self.is_one_way(below)
    }

    /// Whether the cell has spikes in it, or is the bottom of a pit.
    #[inline]
    pub fn has_spikes(&self, cell: Cell) -> bool {
        match self.tile(cell) {
            Tile::Air if self.has_pits && cell.row == self.height - 1 => {
                self.index(cell).is_some() && self.tile(cell.offset(0, 1)) == Tile::Solid
            }
            tile => tile == Tile::Spikes,
        }
    }

    /// Which way the spikes in a cell point: away from its floor, or else its ceiling, or else a wall. Up, if
    /// nothing holds them or they are the top of a deep bed.
    pub fn spike_direction(&self, cell: Cell) -> Vec2 {
        let beside = |cols, rows| self.tile(cell.offset(cols, rows));
        let is_on_wall =
            |side| beside(side, 0).has_wall() && !matches!(beside(-side, 0), Tile::Solid | Tile::Spikes);
        let wall = [-1, 1].into_iter().find(|&side| is_on_wall(side)).map(|side| Vec2::X * -side as f32);
        if self.has_floor(cell) || beside(0, 1).is_slope() {
            Vec2::NEG_Y
        } else if beside(0, -1).has_wall() || beside(0, -1) == Tile::Platform {
            wall.filter(|_| beside(0, 1) == Tile::Spikes).unwrap_or(Vec2::Y)
        } else {
            wall.unwrap_or(Vec2::NEG_Y)
        }
    }

    /// This terrain with some cells changed.
    pub fn with(&self, changes: impl IntoIterator<Item = (Cell, Tile)>) -> Self {
        let mut terrain = self.clone();
        let mut changed: Option<CellRect> = None;
        for (cell, tile) in changes {
            if let Some(index) = self.index(cell) {
                Arc::make_mut(&mut terrain.cells)[index].0 = tile;
            } else {
                let mut neighbours = terrain.neighbours.iter_mut().flat_map(Arc::make_mut);
                let found = neighbours.find_map(|(area, cells)| Some((area.index(cell)?, cells)));
                let Some((index, cells)) = found else { continue };
                Arc::make_mut(cells)[index].0 = tile;
            }
            changed = Some(changed.unwrap_or(CellRect::around(cell, 0, 0)).including(cell));
        }
        if let Some(CellRect { min, max }) = changed {
            let reach = i32::from(MAX_CLEARANCE);
            let area = CellRect { min: min.offset(-reach, -reach), max: max.offset(reach, reach) };
            terrain.measure_clearance(area.clipped_to(self.bounds()));
        }
        terrain
    }

    /// The cells whose tiles differ from those of a terrain of the same size, up to `margin` cells outside it.
    pub fn differing_cells(&self, other: &Self, margin: i32) -> Vec<Cell> {
        let pairs = self.cells.iter().zip(other.cells.iter()).enumerate();
        let indices = pairs.filter(|(_, (a, b))| a.0 != b.0).map(|(index, _)| index as i32);
        let mut cells: Vec<_> = indices.map(|at| Cell::new(at % self.width, at / self.width)).collect();
        if self.has_pits != other.has_pits {
            cells.extend((0..self.width).map(|col| Cell::new(col, self.height - 1)));
        }
        if self.neighbours != other.neighbours {
            let CellRect { min, max } = self.bounds();
            let area = CellRect { min: min.offset(-margin, -margin), max: max.offset(margin, margin) };
            let outside = area.cells().filter(|&cell| self.index(cell).is_none());
            cells.extend(outside.filter(|&cell| self.tile(cell) != other.tile(cell)));
        }
        cells
    }

    /// A two-pass distance transform over `area`, which trusts the cells around it.
    fn measure_clearance(&mut self, area: CellRect) {
        let (width, height, cells) = (self.width, self.height, Arc::make_mut(&mut self.cells));
        let (cols, rows) = (area.min.col..area.max.col + 1, area.min.row..area.max.row + 1);
        let index = |col: i32, row: i32| (row * width + col) as usize;
        for row in rows.clone() {
            for col in cols.clone() {
                let (tile, clearance) = &mut cells[index(col, row)];
                let is_on_edge = col == 0 || row == 0 || col == width - 1 || row == height - 1;
                let in_open = if is_on_edge { 1 } else { MAX_CLEARANCE };
                *clearance = if tile.has_wall() { 0 } else { in_open };
            }
        }
        let mut relax = |col: i32, row: i32| {
            let (at, below) = (index(col, row), width as usize);
            if cells[at].1 > 1 {
                let least = |at: usize| cells[at - 1].1.min(cells[at].1).min(cells[at + 1].1);
                cells[at].1 = cells[at].1.min(least(at - below).min(least(at)).min(least(at + below)) + 1);
            }
        };
        for row in rows.clone() {
            for col in cols.clone() {
                relax(col, row);
            }
        }
        for row in rows.rev() {
            for col in cols.clone().rev() {
                relax(col, row);
            }
        }
    }
}
