//! The rise and fall of a jump, which is the same wherever it goes sideways.

use crate::geometry::{ceil, floor};
use crate::physics::{gravity_step, launch_speed};
use crate::tuning::PhysicsTuning;

/// From `tick` until the next entry's, the body sweeps the rows from `top` to `bottom`.
#[derive(Clone, Copy)]
pub struct RowSweepSegment {
    pub tick: u16,
    pub top: i32,
    pub bottom: i32,
}

impl RowSweepSegment {
    /// For a tick on which the feet of a body that is `height` tall go from one y to another.
    pub fn of(tick: u16, from: f32, to: f32, height: f32) -> Self {
        Self { tick, top: floor(from.min(to) - height), bottom: ceil(from.max(to)) - 1 }
    }
}

/// Rows and ys are counted from the grid line at or above the take-off.
pub struct VerticalArc {
    pub launch_speed: f32,
    /// The feet's y at take-off and after each tick, as far down as has been asked for.
    pub ys: Vec<f32>,
    pub swept_rows: Vec<RowSweepSegment>,
    /// The last tick that does not go down.
    pub apex: usize,
    speed: f32,
    height: f32,
}

impl VerticalArc {
    pub fn new(physics: &PhysicsTuning, rise: f32, start: f32, height: f32) -> Self {
        let launch_speed = launch_speed(physics, rise);
        let (ys, speed) = (vec![start], -launch_speed);
        Self { launch_speed, ys, swept_rows: Vec::new(), apex: 0, speed, height }
    }

    /// The first tick on which falling feet are down to `y`, if they ever get above it.
    pub fn ticks_to(&mut self, physics: &PhysicsTuning, y: f32) -> Option<u16> {
        while self.speed <= 0.0 || self.ys[self.ys.len() - 1] <= y {
            let (tick, last) = (u16::try_from(self.ys.len()).ok()?, self.ys[self.ys.len() - 1]);
            let (dy, speed) = gravity_step(physics, self.speed, 1.0);
            let rows = RowSweepSegment::of(tick, last, last + dy, self.height);
            if self.swept_rows.last().is_none_or(|last| (last.top, last.bottom) != (rows.top, rows.bottom)) {
                self.swept_rows.push(rows);
            }
            if dy <= 0.0 {
                self.apex = tick.into();
            }
            self.speed = speed;
            self.ys.push(last + dy);
        }
        let above = self.ys[self.apex..].partition_point(|&feet| feet < y);
        (above > 0).then_some((self.apex + above) as u16)
    }
}

/// The same answer as [`VerticalArc::ticks_to`] for a take-off at 0, with nothing kept.
pub fn ticks_in_air(physics: &PhysicsTuning, rise: f32, drop: f32) -> Option<u16> {
    let (mut y, mut speed) = (0.0, -launch_speed(physics, rise));
    for tick in 1..u16::MAX {
        let (dy, after) = gravity_step(physics, speed, 1.0);
        if dy > 0.0 && y + dy >= drop {
            return (y < drop).then_some(tick);
        }
        (y, speed) = (y + dy, after);
    }
    None
}
