//! The cells round one jump as bit rows, and what stands in the way of a given rise and fall.

use super::SPIKE_HEIGHT;
use crate::geometry::{Cell, CellRect, Vec2, ceil, floor};
use crate::level::{Terrain, Tile};

/// The feet may not be between `left` and `right` on any tick from `first` to `last`.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub left: f32,
    pub right: f32,
    pub first: f32,
    pub last: f32,
}

/// One bit for each column, from the left.
#[derive(Clone, Copy, Default)]
struct Row {
    solid: u64,
    /// Slopes and spikes: in the way only of feet that are low enough in the row.
    partial: u64,
}

#[derive(Default)]
pub struct Airspace {
    origin: Cell,
    size: Vec2,
    inside: u64,
    rows: Vec<Row>,
    rising: Vec<u64>,
}

impl Airspace {
    /// Reads `area`, which is at most 63 columns wide, for a body of `size`.
    pub fn survey(&mut self, terrain: &Terrain, area: CellRect, size: Vec2, minds_spikes: bool) {
        (self.origin, self.size) = (area.min, size);
        self.inside = (1 << (area.max.col - area.min.col + 1)) - 1;
        self.rows.clear();
        self.rows.extend((area.min.row..=area.max.row).map(|row| {
            let mut bits = Row::default();
            for (bit, col) in (area.min.col..=area.max.col).enumerate() {
                let tile = terrain.tile(Cell::new(col, row));
                bits.solid |= u64::from(tile == Tile::Solid) << bit;
                bits.partial |= u64::from(tile.is_slope() || (minds_spikes && tile == Tile::Spikes)) << bit;
            }
            bits
        }));
    }

    fn row(&self, row: i32) -> Row {
        let outside = Row { solid: self.inside, partial: 0 };
        self.rows.get((row - self.origin.row) as usize).copied().unwrap_or(outside)
    }

    /// The columns that are closed to a box with its head in row `top` and its feet in row `bottom`.
    fn closed(&self, top: i32, bottom: i32) -> u64 {
        (top..bottom)
            .map(|row| self.row(row))
            .fold(self.row(bottom).solid, |all, row| all | row.solid | row.partial)
    }

    /// The columns that hold the left edge of a body at any of these points.
    pub fn left_edges(&self, points: &[Vec2]) -> u64 {
        points.iter().fold(0, |bits, feet| bits | 1 << (floor(feet.x - self.size.x / 2.0) - self.origin.col))
    }

    /// Every column that the left edge can slide to from `edges`, while `closed` stays shut.
    fn spread(&self, edges: u64, closed: u64) -> u64 {
        let open =
            (0..ceil(self.size.x)).fold(self.inside, |open, shift| open & (!closed & self.inside) >> shift);
        let mut edges = edges & open;
        loop {
            let wider = (edges | edges << 1 | edges >> 1) & open;
            if wider == edges {
                return edges;
            }
            edges = wider;
        }
    }

    /// A quick bound that ignores time. If any path rises from `from` and then falls to `to`, this is the
    /// highest row that its feet could be in.
    pub fn highest_feet_row(&mut self, from: &[Vec2], to: &[Vec2]) -> Option<i32> {
        let (start, end) = (Cell::of_feet(from[0]).row, Cell::of_feet(to[0]).row);
        let closed_at = |space: &Self, row: i32| space.closed(row + 1 - ceil(space.size.y), row);
        self.rising.clear();
        let mut edges = self.left_edges(from);
        for row in (self.origin.row..=start).rev() {
            edges = self.spread(edges, closed_at(self, row));
            if edges == 0 {
                break;
            }
            self.rising.push(edges);
        }
        let highest = start + 1 - self.rising.len() as i32;
        let falling = (highest..=end).fold(0, |edges, row| {
            let turning = self.rising.get((start - row) as usize).copied().unwrap_or(0);
            self.spread(edges | turning, closed_at(self, row))
        });
        (falling & self.left_edges(to) != 0).then_some(highest)
    }

    /// Lists what is in the way of feet whose y on each tick is `heights`, starting from take-off.
    /// Returns false early if no path from the edges `from` can end on the edges `to`.
    pub fn obstacles(
        &self,
        terrain: &Terrain,
        heights: &[f32],
        from: u64,
        to: u64,
        out: &mut Vec<Obstacle>,
    ) -> bool {
        out.clear();
        let half = self.size.x / 2.0;
        // The first tick moves sideways before it rises.
        let mut edges = self.spread(from, self.closed(floor(heights[0] - self.size.y), ceil(heights[0]) - 1));
        let (mut last_rows, mut last_closed) = (None, None);
        // Where in `out` the walls of the present rows are; they last until the closed columns change.
        let mut walls = 0..0;
        for (index, pair) in heights.windows(2).enumerate() {
            let tick = index as f32 + 1.0;
            let lowest = pair[0].max(pair[1]);
            let rows = (floor(pair[0].min(pair[1]) - self.size.y), ceil(lowest) - 1);
            if last_rows.replace(rows) != Some(rows) {
                let closed = self.closed(rows.0, rows.1);
                if last_closed.replace(closed) != Some(closed) {
                    edges = self.spread(edges, closed);
                    if edges == 0 {
                        return false;
                    }
                    walls.start = out.len();
                    out.extend(runs(closed).map(|(from, to)| Obstacle {
                        left: (self.origin.col + from) as f32 - half,
                        right: (self.origin.col + to) as f32 + half,
                        first: tick,
                        last: tick,
                    }));
                    walls.end = out.len();
                }
            }
            out[walls.clone()].iter_mut().for_each(|wall| wall.last = tick);
            for bit in runs(self.row(rows.1).partial).flat_map(|(from, to)| from..to) {
                let cell = Cell::new(self.origin.col + bit, rows.1);
                let (x, depth) = (cell.col as f32, lowest - cell.row as f32);
                let (left, right) = match terrain.tile(cell) {
                    Tile::SlopeUp => (x + 1.0 - depth, x + 1.0),
                    Tile::SlopeDown => (x, x + depth),
                    _ if depth > 1.0 - SPIKE_HEIGHT => (x, x + 1.0),
                    _ => continue,
                };
                out.push(Obstacle { left: left - half, right: right + half, first: tick, last: tick });
            }
        }
        edges & to != 0
    }
}

/// Each run of set bits, as its first bit and the one past its last.
fn runs(mut bits: u64) -> impl Iterator<Item = (i32, i32)> {
    std::iter::from_fn(move || {
        let from = (bits != 0).then(|| bits.trailing_zeros())?;
        let to = from + (bits >> from).trailing_ones();
        bits &= u64::MAX << to;
        Some((from as i32, to as i32))
    })
}
