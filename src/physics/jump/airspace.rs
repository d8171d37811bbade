//! The cells round one jump, and what stands in the way of a given rise and fall.
//!
//! Where a body could be sideways is a set of berths, one bit each. A berth is as many whole columns as the
//! body needs, and is named by its first.

use super::cell_bits::RowMasks;
use super::delay::JumpObstacle;
use super::heave::{SweptRows, VerticalArc};
use crate::geometry::{Cell, GRAIN, Vec2, ceil, floor};
use crate::physics::SPIKE_HEIGHT;

#[derive(Default)]
pub struct JumpCorridor {
    origin: Cell,
    size: Vec2,
    /// The columns in a berth.
    slot_width: i32,
    inside: u64,
    rows: Vec<RowMasks>,
    /// The berths that the body may start and end in, and the feet's least and greatest x there.
    starts: u64,
    ends: u64,
    pub start_span: (f32, f32),
    end_span: (f32, f32),
    /// Whether any of the jumps goes that way.
    leftward: bool,
    rightward: bool,
    /// The grid line that a [`Heave`] counts from, and the landing's y from there.
    base_row: i32,
    pub end_y: f32,
    start_row: i32,
    /// For each row from the start up, the berths that the body could rise through.
    rising: Vec<u64>,
}

impl JumpCorridor {
    /// Takes so many columns of these rows, from `origin` on, for a body of `size`.
    pub fn load(&mut self, origin: Cell, cols: i32, rows: impl Iterator<Item = RowMasks>, size: Vec2) {
        (self.origin, self.size, self.slot_width, self.inside) =
            (origin, size, ceil(size.x), (1 << cols) - 1);
        self.rows.clear();
        self.rows.extend(rows);
    }

    pub fn rows(&self) -> &[RowMasks] {
        &self.rows
    }

    #[inline]
    fn row(&self, row: i32) -> RowMasks {
        let outside = RowMasks { solid: self.inside, ..RowMasks::default() };
        self.rows.get((row - self.origin.row) as usize).copied().unwrap_or(outside)
    }

    /// The columns that are closed to a box with its head in row `top` and its feet in row `bottom`.
    #[inline]
    fn blocked_columns(&self, top: i32, bottom: i32) -> u64 {
        (top..bottom)
            .map(|row| self.row(row))
            .fold(self.row(bottom).solid, |all, row| all | row.solid | row.partial())
    }

    /// The berths that a body at `x` lies in: the one that it is leaving, and the one that it is entering.
    #[inline]
    fn slots_at(&self, x: f32) -> (i32, i32) {
        let half = self.size.x / 2.0;
        let (left, right) =
            (floor(x - half) - self.origin.col, ceil(x + half) - self.slot_width - self.origin.col);
        match (self.leftward, self.rightward) {
            (false, true) => (left, right),
            (true, false) => (right, left),
            _ => (left, left),
        }
    }

    /// Takes the ends of the jumps that the next questions are about. Each end's points share one y.
    pub fn set_ends(&mut self, from: &[Vec2], to: &[Vec2]) {
        let span =
            |points: &[Vec2]| points.iter().fold((f32::MAX, f32::MIN), |(l, r), p| (l.min(p.x), r.max(p.x)));
        (self.start_span, self.end_span) = (span(from), span(to));
        self.leftward = self.end_span.0 < self.start_span.1;
        self.rightward = self.end_span.1 > self.start_span.0;
        // A body that straddles two berths is never again in only the one behind, nor yet in only the one ahead.
        let starts = from.iter().fold(0, |bits, feet| bits | 1 << self.slots_at(feet.x).1);
        let ends = to.iter().map(|feet| self.slots_at(feet.x));
        self.ends = ends.fold(0, |bits, (behind, ahead)| bits | 1 << behind | 1 << ahead & starts);
        self.starts = starts;
        (self.base_row, self.start_row) = (floor(from[0].y), Cell::of_feet(from[0]).row);
        self.end_y = to[0].y - self.base_row as f32;
    }

    /// The berths that the body can be in when `share` of the flight's time has passed. A delay only holds a
    /// body back, so it is never ahead of the straight line between the ends.
    #[inline]
    fn reachable_by(&self, share: f32) -> u64 {
        let ((start_left, start_right), (end_left, end_right)) = (self.start_span, self.end_span);
        let left = start_left + (end_left - start_left).min(0.0) * share;
        let right = start_right + (end_right - start_right).max(0.0) * share;
        let (first, last) = (self.slots_at(left - GRAIN).0, self.slots_at(right + GRAIN).0);
        (u64::MAX << first.max(0)) & !(u64::MAX << (last + 1)) | self.starts
    }

    /// Every berth that the body can slide to from `berths`, never backward, while `closed` stays shut.
    #[inline]
    fn spread(&self, berths: u64, closed: u64) -> u64 {
        let open =
            (0..self.slot_width).fold(self.inside, |open, shift| open & (!closed & self.inside) >> shift);
        let mut berths = berths & open;
        if self.rightward {
            // A carry runs on to the end of each open stretch.
            berths |= open & (open ^ (open + berths));
        }
        while self.leftward && (berths >> 1) & open & !berths != 0 {
            berths |= berths >> 1 & open;
        }
        berths
    }

    /// The columns of these berths, and one more on each side.
    #[inline]
    fn columns_beside(&self, berths: u64) -> u64 {
        (0..=self.slot_width).fold(berths >> 1, |columns, shift| columns | berths << shift)
    }

    fn blocked_with_feet_in(&self, row: i32) -> u64 {
        self.blocked_columns(row + 1 - ceil(self.size.y), row)
    }

    /// The highest row that the feet could rise to, given all the time in the world.
    pub fn highest_feet_row(&mut self) -> i32 {
        self.rising.clear();
        let mut berths = self.starts;
        for row in (self.origin.row..=self.start_row).rev() {
            berths = self.spread(berths, self.blocked_with_feet_in(row));
            if berths == 0 {
                break;
            }
            self.rising.push(berths);
        }
        self.start_row + 1 - self.rising.len() as i32
    }

    /// After [`highest_feet_row`](Self::highest_feet_row): whether any rise could come down on the target.
    /// `highest` is the highest, which on the way down is the farthest along at every level.
    pub fn can_come_down(&self, highest: &VerticalArc, ticks: u16) -> bool {
        let (ticks, mut tick, mut berths) = (usize::from(ticks), highest.apex, 0);
        for row in self.start_row + 1 - self.rising.len() as i32..self.base_row + ceil(self.end_y) {
            while tick < ticks && highest.ys[tick] <= (row - self.base_row) as f32 + 1.0 {
                tick += 1;
            }
            let turning = self.rising.get((self.start_row - row) as usize).copied().unwrap_or(0);
            // A lower arc turns when it is up to half way, however it is rounded to ticks.
            let share = ((tick as f32 + 2.0) / ticks as f32).min(1.0);
            berths = self.spread(berths | turning, self.blocked_with_feet_in(row)) & self.reachable_by(share);
        }
        berths & self.ends != 0
    }

    /// Lists what is in the way of a body that lands after `ticks`. Returns false early if there is plainly
    /// no way through.
    pub fn obstacles(&self, heave: &VerticalArc, ticks: u16, out: &mut Vec<JumpObstacle>) -> bool {
        out.clear();
        let (half, end) = (self.size.x / 2.0, f32::from(ticks));
        let landing = SweptRows::of(ticks, heave.ys[usize::from(ticks) - 1], self.end_y, self.size.y);
        let in_air = &heave.swept_rows[..heave.swept_rows.partition_point(|band| band.tick < ticks)];
        // The first tick moves sideways before it rises.
        let standing = SweptRows::of(0, heave.ys[0], heave.ys[0], self.size.y);
        let closed_in =
            |band: &SweptRows| self.blocked_columns(self.base_row + band.top, self.base_row + band.bottom);
        let (mut berths, mut last_closed) = (self.starts, closed_in(&standing));
        // Where in `out` the present walls are; they last until the closed columns change.
        let mut walls = 0..0;
        for index in 0..=in_air.len() {
            let band = in_air.get(index).unwrap_or(&landing);
            let (tick, closed) = (f32::from(band.tick), closed_in(band));
            if closed != last_closed || index == 0 {
                let before = self.spread(berths, last_closed) & self.reachable_by(tick / end);
                berths = self.spread(before, closed);
                if berths == 0 {
                    return false;
                }
                out[walls].iter_mut().for_each(|wall| wall.last = tick - 1.0);
                let first = out.len();
                // A body meets one of these before any other wall.
                out.extend(bit_runs(closed & self.columns_beside(before | berths)).map(|(from, to)| {
                    JumpObstacle {
                        left: (self.origin.col + from) as f32 - half,
                        right: (self.origin.col + to) as f32 + half,
                        first: tick,
                        last: end,
                    }
                }));
                (walls, last_closed) = (first..out.len(), closed);
            }
            let low = self.row(self.base_row + band.bottom).partial();
            if low != 0 {
                let until = in_air.get(index + 1).map_or(ticks.max(band.tick + 1), |next| next.tick);
                let near = self.columns_beside(berths & self.reachable_by((f32::from(until) / end).min(1.0)));
                for tick in (band.tick..until).filter(|_| low & near != 0) {
                    let [before, after] = [tick - 1, tick].map(|tick| heave.ys[usize::from(tick)]);
                    let lowest = if tick == ticks { self.end_y } else { before.max(after) };
                    self.low_obstacles(band.bottom, lowest - band.bottom as f32, tick.into(), near, out);
                }
            }
        }
        berths & self.ends != 0
    }

    /// The slopes and spikes in `columns` that feet meet on `tick`, when they are `depth` into a row.
    fn low_obstacles(&self, row: i32, depth: f32, tick: f32, columns: u64, out: &mut Vec<JumpObstacle>) {
        let (row, half) = (self.row(self.base_row + row), self.size.x / 2.0);
        let spikes = if depth > 1.0 - SPIKE_HEIGHT { row.spikes } else { 0 };
        for (bits, left, right) in
            [(row.slopes_up, 1.0 - depth, 1.0), (row.slopes_down, 0.0, depth), (spikes, 0.0, 1.0)]
        {
            out.extend(bit_runs(bits & columns).flat_map(|(from, to)| from..to).map(|bit| {
                let x = (self.origin.col + bit) as f32;
                JumpObstacle { left: x + left - half, right: x + right + half, first: tick, last: tick }
            }));
        }
    }
}

/// Each run of set bits, as its first bit and the one past its last.
fn bit_runs(mut bits: u64) -> impl Iterator<Item = (i32, i32)> {
    std::iter::from_fn(move || {
        let from = (bits != 0).then(|| bits.trailing_zeros())?;
        let to = from + (bits >> from).trailing_ones();
        bits &= u64::MAX << to;
        Some((from as i32, to as i32))
    })
}
