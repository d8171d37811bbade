//! A strip of a room with one bit for each cell, so that a whole row of it is tested at once.

use rustc_hash::FxHashMap;

use crate::geometry::{Cell, CellRect};
use crate::level::{Terrain, Tile};

/// Rows to spare above and below, so that the next jump's cells are likely to have been read already.
const MARGIN: i32 = 10;

/// One bit for each column, from the left.
#[derive(Clone, Copy, Default)]
pub struct TileRowBitmasks {
    pub solid: u64,
    pub slopes_up: u64,
    pub slopes_down: u64,
    pub spikes: u64,
}

impl TileRowBitmasks {
    fn read(terrain: &Terrain, first: Cell) -> Self {
        let mut bits = Self::default();
        for bit in 0..64 {
            match terrain.tile(first.offset(bit, 0)) {
                Tile::Solid => bits.solid |= 1 << bit,
                Tile::SlopeUp => bits.slopes_up |= 1 << bit,
                Tile::SlopeDown => bits.slopes_down |= 1 << bit,
                Tile::Spikes => bits.spikes |= 1 << bit,
                Tile::Air | Tile::Platform | Tile::Ladder => {}
            }
        }
        bits
    }

    /// The tiles that block only feet that are low enough in the row.
    pub fn partial(self) -> u64 {
        self.slopes_up | self.slopes_down | self.spikes
    }
}

#[derive(Default)]
pub struct TileMaskCache {
    /// The strip in use, which is 64 columns wide.
    origin: Cell,
    rows: Vec<TileRowBitmasks>,
    /// Every run of 64 cells that has been read, by its first column, which is a multiple of 64, and its row.
    runs: FxHashMap<Cell, TileRowBitmasks>,
}

impl TileMaskCache {
    /// The rows of `area`, which is at most 63 columns wide.
    #[inline]
    pub fn rows(&mut self, terrain: &Terrain, area: CellRect) -> impl Iterator<Item = TileRowBitmasks> {
        let known = CellRect { min: self.origin, max: self.origin.offset(63, self.rows.len() as i32 - 1) };
        if !(known.contains(area.min) && known.contains(area.max)) {
            self.read(terrain, area);
        }
        let (shift, inside) = (area.min.col - self.origin.col, (1 << (area.max.col - area.min.col + 1)) - 1);
        let rows = (area.min.row - self.origin.row) as usize..=(area.max.row - self.origin.row) as usize;
        self.rows[rows].iter().map(move |row| {
            let [solid, slopes_up, slopes_down, spikes] =
                [row.solid, row.slopes_up, row.slopes_down, row.spikes].map(|bits| bits >> shift & inside);
            TileRowBitmasks { solid, slopes_up, slopes_down, spikes }
        })
    }

    /// A bake works from left to right, so most of the strip lies to the right of `area`.
    fn read(&mut self, terrain: &Terrain, area: CellRect) {
        self.origin = area.min.offset(-(63 - (area.max.col - area.min.col)) / 4, -1);
        self.rows.clear();
        let shift = self.origin.col.rem_euclid(64);
        for row in self.origin.row..=area.max.row + MARGIN {
            let [left, right] = [0, 64].map(|cols| {
                let first = Cell::new(self.origin.col - shift + cols, row);
                *self.runs.entry(first).or_insert_with(|| TileRowBitmasks::read(terrain, first))
            });
            let join = |left: u64, right: u64| ((u128::from(right) << 64 | u128::from(left)) >> shift) as u64;
            self.rows.push(TileRowBitmasks {
                solid: join(left.solid, right.solid),
                slopes_up: join(left.slopes_up, right.slopes_up),
                slopes_down: join(left.slopes_down, right.slopes_down),
                spikes: join(left.spikes, right.spikes),
            });
        }
    }
}
