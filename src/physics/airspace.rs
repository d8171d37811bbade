//! The cells round one jump as bit rows, and what stands in the way of a given rise and fall.

use super::SPIKE_HEIGHT;
use crate::geometry::{Cell, CellRect, GRAIN, Vec2, ceil, floor};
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
    /// The columns that the left edge may start and end in, and the feet's least and greatest x there.
    starts: u64,
    ends: u64,
    start_span: (f32, f32),
    end_span: (f32, f32),
    start_row: i32,
    end_row: i32,
    /// For each row from the start up, the columns that the left edge could rise through.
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

    fn edge_bit(&self, x: f32) -> i32 {
        floor(x - self.size.x / 2.0) - self.origin.col
    }

    /// Takes the ends of the jumps that the next questions are about. Each end's points share one y.
    pub fn aim(&mut self, from: &[Vec2], to: &[Vec2]) {
        let edges = |points: &[Vec2]| points.iter().fold(0, |bits, feet| bits | 1 << self.edge_bit(feet.x));
        let span =
            |points: &[Vec2]| points.iter().fold((f32::MAX, f32::MIN), |(l, r), p| (l.min(p.x), r.max(p.x)));
        (self.starts, self.ends) = (edges(from), edges(to));
        (self.start_span, self.end_span) = (span(from), span(to));
        (self.start_row, self.end_row) = (Cell::of_feet(from[0]).row, Cell::of_feet(to[0]).row);
    }

    /// The columns that the left edge can be in when `share` of the flight's time has passed. A delay only
    /// holds a body back, so it is never ahead of the straight line between the ends.
    fn on_time(&self, share: f32) -> u64 {
        let ((start_left, start_right), (end_left, end_right)) = (self.start_span, self.end_span);
        let left = start_left + (end_left - start_left).min(0.0) * share;
        let right = start_right + (end_right - start_right).max(0.0) * share;
        (u64::MAX << self.edge_bit(left - GRAIN).max(0)) & !(u64::MAX << (self.edge_bit(right + GRAIN) + 1))
    }

    /// Every column that the left edge can slide to from `edges`, never backward, while `closed` stays shut.
    fn spread(&self, edges: u64, closed: u64) -> u64 {
        let open =
            (0..ceil(self.size.x)).fold(self.inside, |open, shift| open & (!closed & self.inside) >> shift);
        let rightward = if self.end_span.1 > self.start_span.0 { open } else { 0 };
        let leftward = if self.end_span.0 < self.start_span.1 { open } else { 0 };
        let mut edges = edges & open;
        loop {
            let wider = edges | (edges << 1 & rightward) | (edges >> 1 & leftward);
            if wider == edges {
                return edges;
            }
            edges = wider;
        }
    }

    fn closed_with_feet_in(&self, row: i32) -> u64 {
        self.closed(row + 1 - ceil(self.size.y), row)
    }

    /// The highest row that the feet could rise to, given all the time in the world.
    pub fn highest_feet_row(&mut self) -> i32 {
        self.rising.clear();
        let mut edges = self.starts;
        for row in (self.origin.row..=self.start_row).rev() {
            edges = self.spread(edges, self.closed_with_feet_in(row));
            if edges == 0 {
                break;
            }
            self.rising.push(edges);
        }
        self.start_row + 1 - self.rising.len() as i32
    }

    /// After [`highest_feet_row`](Self::highest_feet_row): whether any rise could come down on the target.
    /// `heights` is the highest, which on the way down is the farthest along at every level.
    pub fn can_come_down(&self, heights: &[f32]) -> bool {
        let (ticks, mut edges) = (heights.len() - 1, 0);
        let mut tick = heights.windows(2).position(|pair| pair[1] > pair[0]).unwrap_or(0);
        for row in self.start_row + 1 - self.rising.len() as i32..=self.end_row {
            while tick < ticks && heights[tick] <= row as f32 + 1.0 {
                tick += 1;
            }
            let turning = self.rising.get((self.start_row - row) as usize).copied().unwrap_or(0);
            // A lower arc turns when it is up to half way, however it is rounded to ticks.
            let share = ((tick as f32 + 2.0) / ticks as f32).min(1.0);
            edges = self.spread(edges | turning, self.closed_with_feet_in(row)) & self.on_time(share);
        }
        edges & self.ends != 0
    }

    /// Lists what is in the way of feet whose y on each tick is `heights`, starting from take-off.
    /// Returns false early if there is plainly no way through.
    pub fn obstacles(&self, terrain: &Terrain, heights: &[f32], out: &mut Vec<Obstacle>) -> bool {
        out.clear();
        let (half, ticks) = (self.size.x / 2.0, heights.len() as f32 - 1.0);
        // The first tick moves sideways before it rises.
        let mut last_closed = self.closed(floor(heights[0] - self.size.y), ceil(heights[0]) - 1);
        let (mut edges, mut last_rows) = (self.starts, None);
        // Where in `out` the walls of the present rows are; they last until the closed columns change.
        let mut walls = 0..0;
        for (index, pair) in heights.windows(2).enumerate() {
            let tick = index as f32 + 1.0;
            let lowest = pair[0].max(pair[1]);
            let rows = (floor(pair[0].min(pair[1]) - self.size.y), ceil(lowest) - 1);
            if last_rows.replace(rows) != Some(rows) {
                let closed = self.closed(rows.0, rows.1);
                if closed != last_closed || index == 0 {
                    edges = self.spread(self.spread(edges, last_closed) & self.on_time(tick / ticks), closed);
                    if edges == 0 {
                        return false;
                    }
                    out[walls].iter_mut().for_each(|wall| wall.last = tick - 1.0);
                    let first = out.len();
                    out.extend(runs(closed).map(|(from, to)| Obstacle {
                        left: (self.origin.col + from) as f32 - half,
                        right: (self.origin.col + to) as f32 + half,
                        first: tick,
                        last: ticks,
                    }));
                    (walls, last_closed) = (first..out.len(), closed);
                }
            }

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
        edges & self.ends != 0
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
