//! Turns the time between frames into whole ticks.

use std::time::Duration;

use crate::geometry::DT;

/// Time lost beyond this is given up, so that the game does not race after a stall.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct TickAccumulator {
    /// The part of a tick that has passed and not been run, from 0 to 1.
    remainder: f32,
}

impl TickAccumulator {
    /// How many ticks to run for a frame that took this long. At `speed` 1 there are 60 in a second.
    pub fn ticks_for(&mut self, frame: Duration, speed: f32) -> u32 {
        let due = self.remainder + frame.min(LONGEST_FRAME).as_secs_f32() * speed / DT;
        self.remainder = due.fract();
        due as u32
    }

    /// How far the present is from the last tick toward the next.
    pub fn blend(&self) -> f32 {
        self.remainder
    }
}
