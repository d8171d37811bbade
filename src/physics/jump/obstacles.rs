//! What stands in the way of one jump, as a few boxes, and the delays that they leave to a flight.

use std::num::NonZero;

use super::corridor::JumpCorridor;
use super::delay::DelaySearch;
use super::vertical_arc::Flight;
use crate::physics::SPIKE_HEIGHT;

#[derive(Clone, Copy)]
enum Shape {
    /// It blocks a body that is partly in a row from `row` down, and partly in one from `bottom` up.
    Block {
        bottom: i32,
    },
    /// These block only feet that are low enough in `row`.
    SlopeUp,
    SlopeDown,
    Spikes,
}

/// `left` and `right` are for the feet, so they include the body's width.
#[derive(Clone, Copy)]
struct Obstacle {
    left: f32,
    right: f32,
    row: i32,
    shape: Shape,
}

/// What stopped one flight will most likely stop the next, so that is kept first. The order changes no answer.
#[derive(Default)]
pub struct JumpObstacles(Vec<Obstacle>);

impl JumpObstacles {
    pub fn load(&mut self, corridor: &JumpCorridor, body_width: f32) {
        self.0.clear();
        let (origin, rows) = (corridor.origin, &corridor.rows);
        let mut add = |(first, end): (i32, i32), index: usize, shape| {
            let [left, right] = [first, end].map(|bit| (origin.col + bit) as f32);
            let row = origin.row + index as i32;
            self.0.push(Obstacle {
                left: left - body_width / 2.0,
                right: right + body_width / 2.0,
                row,
                shape,
            });
        };
        let solid = |index: usize| rows.get(index).map_or(0, |row| row.solid);
        let mut above = 0;
        for (index, row) in rows.iter().enumerate() {
            // One block for each upright run of walls, and for all that are alike beside it.
            let (mut running, mut last) = (row.solid & !above, index);
            while running != 0 {
                for run in bit_runs(running & !solid(last + 1)) {
                    add(run, index, Shape::Block { bottom: origin.row + last as i32 });
                }
                last += 1;
                running &= solid(last);
            }
            above = row.solid;
            if row.partial() == 0 {
                continue;
            }
            // From below, slopes and spikes block like any wall.
            for run in bit_runs(row.partial() & !solid(index + 1)) {
                add(run, index + 1, Shape::Block { bottom: origin.row + index as i32 });
            }
            for run in bit_runs(row.spikes) {
                add(run, index, Shape::Spikes);
            }
            for (slopes, shape) in [(row.slopes_up, Shape::SlopeUp), (row.slopes_down, Shape::SlopeDown)] {
                for (first, end) in bit_runs(slopes) {
                    for bit in first..end {
                        add((bit, bit + 1), index, shape);
                    }
                }
            }
        }
    }

    /// The shortest delay that no obstacle rules out. The flight's rows are counted from `base_row`.
    #[inline]
    pub fn shortest_delay(&mut self, flight: Flight, base_row: i32, mut search: DelaySearch) -> Option<f32> {
        if !search.has_delay_left() {
            return None;
        }
        let Some(stopper) = self.0.iter().position(|it| !it.leaves_a_delay(flight, base_row, &mut search))
        else {
            return Some(search.shortest());
        };
        for index in (0..stopper).rev() {
            self.0.swap(index, index + 1);
        }
        None
    }
}

impl Obstacle {
    #[inline]
    fn leaves_a_delay(&self, flight: Flight, base_row: i32, search: &mut DelaySearch) -> bool {
        let Some(stretch) = search.stretch_between(self.left, self.right) else { return true };
        let row = self.row - base_row;
        if let Shape::Block { bottom } = self.shape {
            for ticks in flight.ticks_in_rows(row, bottom - base_row) {
                if !ticks.is_empty() && !search.keep_out(stretch, ticks.start, ticks.end - 1) {
                    return false;
                }
            }
            return true;
        }
        for ticks in flight.ticks_with_feet_in(row) {
            for tick in ticks.start.max(1)..ticks.end {
                let depth = flight.y_after(tick - 1).max(flight.y_after(tick)) - row as f32;
                let (left, right) = match self.shape {
                    Shape::SlopeUp => (self.left + 1.0 - depth, self.right),
                    Shape::SlopeDown => (self.left, self.right - 1.0 + depth),
                    _ if depth > 1.0 - SPIKE_HEIGHT => (self.left, self.right),
                    _ => continue,
                };
                if let Some(stretch) = search.stretch_between(left, right)
                    && !search.keep_out(stretch, tick, tick)
                {
                    return false;
                }
            }
        }
        true
    }
}

/// Each run of set bits, as its first bit and the one past its last.
#[inline]
fn bit_runs(mut bits: u64) -> impl Iterator<Item = (i32, i32)> {
    std::iter::from_fn(move || {
        let from = NonZero::new(bits)?.trailing_zeros();
        let to = from + (bits >> from).trailing_ones();
        bits &= u64::MAX << to;
        Some((from as i32, to as i32))
    })
}
