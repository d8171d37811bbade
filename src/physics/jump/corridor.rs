//! The cells round one jump, and what stands in the way of a given rise and fall.
//!
//! Where a body could be sideways is a set of slots, one bit each. A slot is as many whole columns as the
//! body needs, and is named by its first.

use std::num::NonZero;

use super::delay::JumpKeepOutWindow;
use super::tile_masks::TileRowBitmasks;
use super::vertical_arc::{RowSweepSegment, VerticalArc};
use crate::geometry::{Cell, GRAIN, Vec2, ceil, floor};
use crate::physics::SPIKE_HEIGHT;

#[derive(Default)]
pub struct JumpCorridor {
    origin: Cell,
    size: Vec2,
    /// The columns in a slot.
    slot_width: i32,
    inside: u64,
    rows: Vec<TileRowBitmasks>,
    /// The slots that the body may start and end in, and the feet's least and greatest x there.
    starts: u64,
    ends: u64,
    pub start_span: (f32, f32),
    end_span: (f32, f32),
    /// Whether any of the jumps goes that way.
    leftward: bool,
    rightward: bool,
    /// The grid line that a [`VerticalArc`] counts from, and the landing's y from there.
    base_row: i32,
    pub end_y: f32,
    start_row: i32,
    /// For each row from the start up, the slots that the body could rise through.
    rising: Vec<u64>,
}

impl JumpCorridor {
    /// Takes so many columns of these rows, from `origin` on, for a body of `size`.
    pub fn load(&mut self, origin: Cell, cols: i32, rows: impl Iterator<Item = TileRowBitmasks>, size: Vec2) {
        (self.origin, self.size) = (origin, size);
        (self.slot_width, self.inside) = (ceil(size.x), (1 << cols) - 1);
        self.rows.clear();
        self.rows.extend(rows);
    }

    pub fn rows(&self) -> &[TileRowBitmasks] {
        &self.rows
    }

    #[inline]
    fn row(&self, row: i32) -> TileRowBitmasks {
        let outside = TileRowBitmasks { solid: self.inside, ..TileRowBitmasks::default() };
        self.rows.get((row - self.origin.row) as usize).copied().unwrap_or(outside)
    }

    /// The columns that block a box with its head in row `top` and its feet in row `bottom`.
    #[inline]
    fn blocked_columns(&self, top: i32, bottom: i32) -> u64 {
        let above_feet = (top..bottom).map(|row| self.row(row));
        above_feet.fold(self.row(bottom).solid, |all, row| all | row.solid | row.partial())
    }

    /// The slots that a body at `x` lies in: the one that it is leaving, and the one that it is entering.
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

    /// Takes the ends of the jumps that the next queries are about. Each end's points share one y.
    pub fn set_ends(&mut self, from: &[Vec2], to: &[Vec2]) {
        let span =
            |points: &[Vec2]| points.iter().fold((f32::MAX, f32::MIN), |(l, r), p| (l.min(p.x), r.max(p.x)));
        (self.start_span, self.end_span) = (span(from), span(to));
        self.leftward = self.end_span.0 < self.start_span.1;
        self.rightward = self.end_span.1 > self.start_span.0;
        // A body that straddles two slots is never again in only the one behind, nor yet in only the one
        // ahead.
        let starts = from.iter().fold(0, |bits, feet| bits | 1 << self.slots_at(feet.x).1);
        let ends = to.iter().map(|feet| self.slots_at(feet.x));
        self.ends = ends.fold(0, |bits, (behind, ahead)| bits | 1 << behind | 1 << ahead & starts);
        self.starts = starts;
        (self.base_row, self.start_row) = (floor(from[0].y), Cell::of_feet(from[0]).row);
        self.end_y = to[0].y - self.base_row as f32;
    }

    /// The slots that the body can be in when `share` of the trajectory's time has passed. A delay only holds
    /// a body back, so it is never ahead of the straight line between the ends.
    #[inline]
    fn reachable_by(&self, share: f32) -> u64 {
        let ((start_left, start_right), (end_left, end_right)) = (self.start_span, self.end_span);
        let left = start_left + (end_left - start_left).min(0.0) * share;
        let right = start_right + (end_right - start_right).max(0.0) * share;
        let (first, last) = (self.slots_at(left - GRAIN).0, self.slots_at(right + GRAIN).0);
        (u64::MAX << first.max(0)) & !(u64::MAX << (last + 1)) | self.starts
    }

    /// Every slot that the body can slide to from `slots`, never backward, while `blocked` is in the way.
    #[inline]
    fn spread(&self, slots: u64, blocked: u64) -> u64 {
        let open =
            (0..self.slot_width).fold(self.inside, |open, shift| open & (!blocked & self.inside) >> shift);
        let mut slots = slots & open;
        if self.rightward {
            // A carry runs on to the end of each open stretch.
            slots |= open & (open ^ (open + slots));
        }
        while self.leftward && (slots >> 1) & open & !slots != 0 {
            slots |= slots >> 1 & open;
        }
        slots
    }

    /// The columns of these slots, and one more on each side.
    #[inline]
    fn columns_beside(&self, slots: u64) -> u64 {
        (0..=self.slot_width).fold(slots >> 1, |columns, shift| columns | slots << shift)
    }

    fn blocked_with_feet_in(&self, row: i32) -> u64 {
        self.blocked_columns(row + 1 - ceil(self.size.y), row)
    }

    /// The highest row that the feet could rise to, given unlimited time.
    pub fn highest_feet_row(&mut self) -> i32 {
        self.rising.clear();
        let mut slots = self.starts;
        for row in (self.origin.row..=self.start_row).rev() {
            slots = self.spread(slots, self.blocked_with_feet_in(row));
            if slots == 0 {
                break;
            }
            self.rising.push(slots);
        }
        self.start_row + 1 - self.rising.len() as i32
    }

    /// After [`highest_feet_row`](Self::highest_feet_row): whether any rise could come down on the target.
    /// `highest` is the highest, which on the way down is the farthest along at every level.
    pub fn can_come_down(&self, highest: &VerticalArc, ticks: u16) -> bool {
        let (ticks, mut tick, mut slots) = (usize::from(ticks), highest.apex, 0);
        for row in self.start_row + 1 - self.rising.len() as i32..self.base_row + ceil(self.end_y) {
            while tick < ticks && highest.ys[tick] <= (row - self.base_row) as f32 + 1.0 {
                tick += 1;
            }
            let turning = self.rising.get((self.start_row - row) as usize).copied().unwrap_or(0);
            // A lower arc turns when it is up to half way, however it is rounded to ticks.
            let share = ((tick as f32 + 2.0) / ticks as f32).min(1.0);
            slots = self.spread(slots | turning, self.blocked_with_feet_in(row)) & self.reachable_by(share);
        }
        slots & self.ends != 0
    }

    /// Lists what is in the way of a body that lands after `ticks`. Returns false early if there is clearly
    /// no way through.
    pub fn obstacles(&self, arc: &VerticalArc, ticks: u16, out: &mut Vec<JumpKeepOutWindow>) -> bool {
        out.clear();
        let (half, end) = (self.size.x / 2.0, f32::from(ticks));
        let landing = RowSweepSegment::of(ticks, arc.ys[usize::from(ticks) - 1], self.end_y, self.size.y);
        let in_air = &arc.swept_rows[..arc.swept_rows.partition_point(|rows| rows.tick < ticks)];
        // The first tick moves sideways before it rises.
        let standing = RowSweepSegment::of(0, arc.ys[0], arc.ys[0], self.size.y);
        let blocked_in = |rows: &RowSweepSegment| {
            self.blocked_columns(self.base_row + rows.top, self.base_row + rows.bottom)
        };
        let (mut slots, mut last_blocked) = (self.starts, blocked_in(&standing));
        // Where in `out` the present walls are; they last until the blocked columns change.
        let mut walls = 0..0;
        for index in 0..=in_air.len() {
            let rows = in_air.get(index).unwrap_or(&landing);
            let (tick, blocked) = (f32::from(rows.tick), blocked_in(rows));
            if blocked != last_blocked || index == 0 {
                let before = self.spread(slots, last_blocked) & self.reachable_by(tick / end);
                slots = self.spread(before, blocked);
                if slots == 0 {
                    return false;
                }
                for wall in &mut out[walls] {
                    wall.last = tick - 1.0;
                }
                let first = out.len();
                // A body meets one of these before any other wall.
                for (from, to) in bit_runs(blocked & self.columns_beside(before | slots)) {
                    let [left, right] = [from, to].map(|bit| (self.origin.col + bit) as f32);
                    out.push(JumpKeepOutWindow {
                        left: left - half,
                        right: right + half,
                        first: tick,
                        last: end,
                    });
                }
                (walls, last_blocked) = (first..out.len(), blocked);
            }
            let low = self.row(self.base_row + rows.bottom).partial();
            if low == 0 {
                continue;
            }
            let until = in_air.get(index + 1).map_or(ticks.max(rows.tick + 1), |next| next.tick);
            let near = self.columns_beside(slots & self.reachable_by((f32::from(until) / end).min(1.0)));
            if low & near != 0 {
                for tick in rows.tick..until {
                    let [before, after] = [tick - 1, tick].map(|tick| arc.ys[usize::from(tick)]);
                    let lowest = if tick == ticks { self.end_y } else { before.max(after) };
                    self.low_obstacles(rows.bottom, lowest - rows.bottom as f32, tick.into(), near, out);
                }
            }
        }
        slots & self.ends != 0
    }

    /// The slopes and spikes in `columns` that feet meet on `tick`, when they are `depth` into a row.
    fn low_obstacles(&self, row: i32, depth: f32, tick: f32, columns: u64, out: &mut Vec<JumpKeepOutWindow>) {
        let (row, half) = (self.row(self.base_row + row), self.size.x / 2.0);
        let spikes = if depth > 1.0 - SPIKE_HEIGHT { row.spikes } else { 0 };
        let shapes = [(row.slopes_up, 1.0 - depth, 1.0), (row.slopes_down, 0.0, depth), (spikes, 0.0, 1.0)];
        for (bits, left, right) in shapes {
            out.extend(bit_runs(bits & columns).flat_map(|(from, to)| from..to).map(|bit| {
                let x = (self.origin.col + bit) as f32;
                JumpKeepOutWindow { left: x + left - half, right: x + right + half, first: tick, last: tick }
            }));
        }
    }
}

/// Each run of set bits, as its first bit and the one past its last.
fn bit_runs(mut bits: u64) -> impl Iterator<Item = (i32, i32)> {
    std::iter::from_fn(move || {
        let from = NonZero::new(bits)?.trailing_zeros();
        let to = from + (bits >> from).trailing_ones();
        bits &= u64::MAX << to;
        Some((from as i32, to as i32))
    })
}
