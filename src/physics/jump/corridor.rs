//! The cells round one jump, and where in them a body could get to if it had unlimited time.
//!
//! Where a body could be sideways is a set of slots, one bit each. A slot is as many whole columns as the
//! body needs, and is named by its first.

use super::tile_masks::TileRowBitmasks;
use crate::geometry::{Aabb, Cell, Facing, GRAIN, Vec2, ceil, floor};

/// More than any body jumps.
const MAX_ROWS_RISEN: usize = 32;

/// The least and the greatest x.
#[inline]
pub fn x_span(points: &[Vec2]) -> (f32, f32) {
    let widen = |(left, right), point: &Vec2| {
        (if point.x < left { point.x } else { left }, if point.x > right { point.x } else { right })
    };
    points.iter().fold((f32::MAX, f32::MIN), widen)
}

#[derive(Default)]
pub struct JumpCorridor {
    pub origin: Cell,
    pub rows: Vec<TileRowBitmasks>,
    half_width: f32,
    /// The columns in a slot.
    slot_width: i32,
    /// For each row, the slots in which a body with its feet in that row may fit.
    open: Vec<u64>,
}

impl JumpCorridor {
    /// Takes so many columns of these rows, from `origin` on, for a body of `size`.
    pub fn load(&mut self, origin: Cell, cols: i32, rows: impl Iterator<Item = TileRowBitmasks>, size: Vec2) {
        (self.origin, self.half_width, self.slot_width) = (origin, size.x / 2.0, ceil(size.x));
        self.rows.clear();
        self.rows.extend(rows);
        let (inside, above_feet) = ((1u64 << cols) - 1, ceil(size.y) as usize - 1);
        self.open.clear();
        self.open.extend(self.rows.iter().map(|row| !row.solid & inside));
        for up in 1..=above_feet.min(self.open.len()) {
            self.open[up - 1] = 0;
            for (open, row) in self.open[up..].iter_mut().zip(&self.rows) {
                *open &= !(row.solid | row.partial());
            }
        }
        for _ in 1..self.slot_width {
            for open in &mut self.open {
                *open &= *open >> 1;
            }
        }
    }

    #[inline]
    fn open_slots(&self, row: i32) -> u64 {
        self.open.get((row - self.origin.row) as usize).copied().unwrap_or(0)
    }

    /// The slots that a body at `x` lies in: the one that it is leaving, and the one that it is entering.
    #[inline]
    fn slots_at(&self, x: f32, way: Facing) -> (i32, i32) {
        let left = floor(x - self.half_width) - self.origin.col;
        let right = ceil(x + self.half_width) - self.slot_width - self.origin.col;
        if way == Facing::Right { (left, right) } else { (right, left) }
    }

    /// Every slot that a body with its feet in `row` can slide to from `slots`.
    #[inline]
    fn spread(&self, slots: u64, row: i32, way: Facing) -> u64 {
        let open = self.open_slots(row);
        let mut slots = slots & open;
        if way == Facing::Right {
            // A carry runs on to the end of each open stretch.
            return slots | open & (open ^ (open + slots));
        }
        while (slots >> 1) & open & !slots != 0 {
            slots |= slots >> 1 & open;
        }
        slots
    }

    /// The highest row that feet could rise to on their way. The points of `from` share one y.
    pub fn highest_feet_row(&self, from: &[Vec2], to: &[Vec2]) -> i32 {
        let (start, end) = (x_span(from), x_span(to));
        let (goes_left, goes_right) = (end.0 < start.1, end.1 > start.0);
        let way = if goes_right && !goes_left { Facing::Right } else { Facing::Left };
        let mut slots = from.iter().fold(0, |slots, feet| slots | 1 << self.slots_at(feet.x, way).1);
        let mut row = Cell::of_feet(from[0]).row;
        loop {
            slots = self.spread(slots, row, way);
            if goes_left && goes_right {
                slots = self.spread(slots, row, Facing::Right);
            }
            if slots == 0 {
                return row + 1;
            }
            row -= 1;
        }
    }

    /// Whether a body could rise from any take-off and then fall to any landing, and never turn back.
    /// `fall_share` is for each row: the greatest share of a jump's time by which the feet have fallen out of it.
    #[inline]
    pub fn has_way_through(&self, from: &[Vec2], to: &[Vec2], fall_share: impl Fn(i32) -> f32) -> bool {
        let (start, end) = (Aabb::around(from), Aabb::around(to));
        let rows = |points: Aabb| ceil(points.min.y) - 1..ceil(points.max.y);
        let (start_rows, end_rows) = (rows(start), rows(end));
        let goes_through = |way: Facing, (start_back, start_front), (end_back, end_front): (f32, f32)| {
            // A body that straddles two slots is never again in only the one behind, nor yet in only the one
            // ahead.
            let (start_slots, end_slots) = (self.slots_at(start_front, way), self.slots_at(end_back, way));
            let starts = slots_between(self.slots_at(start_back, way).1, start_slots.1);
            let last = self.slots_at(end_front, way);
            let ends = slots_between(end_slots.0, last.0) | 1 << last.1 & starts;
            let (mut rising, mut slots, mut top) = ([0; MAX_ROWS_RISEN], 0, start_rows.end);
            for (row, reached) in (self.origin.row..start_rows.end).rev().zip(&mut rising) {
                let joining = if row >= start_rows.start { starts } else { 0 };
                slots = self.spread(slots | joining, row, way);
                if slots | joining == 0 {
                    break;
                }
                (*reached, top) = (slots, row);
            }
            slots = 0;
            (top..end_rows.end).any(|row| {
                let turning = rising.get((start_rows.end - 1 - row) as usize).copied().unwrap_or(0);
                slots = self.spread(slots | turning, row, way);
                // A delay only holds a body back, so it is never ahead of the straight line between the ends.
                let share = fall_share(row);
                if share < 1.0 && (end_front - start_front) * way.sign() > 0.0 {
                    let farthest = start_front + (end_front - start_front) * share + GRAIN * way.sign();
                    slots &= starts | slots_between(start_slots.0, self.slots_at(farthest, way).0);
                }
                row >= end_rows.start && slots & ends != 0
            })
        };
        (end.max.x >= start.min.x
            && goes_through(Facing::Right, (start.min.x, start.max.x), (end.min.x, end.max.x)))
            || (end.min.x < start.max.x
                && goes_through(Facing::Left, (start.max.x, start.min.x), (end.max.x, end.min.x)))
    }
}

/// Both included, in either order.
#[inline]
fn slots_between(a: i32, b: i32) -> u64 {
    (2 << a.max(b).max(0)) - (1 << a.min(b).max(0))
}
