//! A cut in the speed that a body moves itself at, for a time.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Slow {
    pace: f32,
    /// There is none at 0.
    pub ticks: u32,
}

impl Slow {
    /// The share of its speed that is left.
    pub fn pace(self) -> f32 {
        if self.ticks > 0 { self.pace } else { 1.0 }
    }

    /// A weaker one does nothing while a stronger one lasts.
    pub fn add(&mut self, pace: f32, ticks: u32) {
        if pace < self.pace() {
            *self = Self { pace, ticks };
        } else if pace == self.pace {
            self.ticks = self.ticks.max(ticks);
        }
    }

    pub fn count_tick(&mut self) {
        self.ticks = self.ticks.saturating_sub(1);
    }
}
