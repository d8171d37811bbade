//! How finely the picture is drawn, and the quality that play picks for itself.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The settings file holds these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    /// Whatever the machine keeps up with.
    #[default]
    Auto,
    Lowest,
    /// The layers, and the light and the ambient shadows on them, are drawn at half the usual size.
    Low,
    Medium,
    High,
}

impl Quality {
    pub const ALL: [Self; 5] = [Self::Auto, Self::Lowest, Self::Low, Self::Medium, Self::High];

    pub fn name(self) -> &'static str {
        ["auto", "lowest", "low", "medium", "high"][self as usize]
    }

    /// The picture's size, times the window's. 2 smooths its edges.
    pub fn resolution(self) -> f32 {
        match self {
            Self::Auto | Self::High => 2.0,
            Self::Medium | Self::Low => 1.0,
            Self::Lowest => 0.5,
        }
    }
}

/// A quality, and the next one to take after this many frames in a row that are slower than this.
/// Smoothing goes as soon as it costs the frame rate; sharpness only when the game is hard to play.
const STEPS: [(Quality, Quality, u32, Duration); 3] = [
    (Quality::High, Quality::Medium, 30, Duration::from_millis(25)),
    (Quality::Medium, Quality::Low, 10, Duration::from_millis(35)),
    (Quality::Low, Quality::Lowest, 10, Duration::from_millis(60)),
];

/// A frame that keeps up with a 60 Hz display. The display hides how much time is to spare.
const QUICK_FRAME: Duration = Duration::from_millis(19);
const FIRST_WAIT: Duration = Duration::from_secs(10);

/// After a spell of quick frames it tries the quality above. Each step down makes the next spell four times as
/// long, so the picture does not flicker between two qualities.
pub struct AutoQuality {
    pub quality: Quality,
    best: Quality,
    slow_frames: u32,
    quick_time: Duration,
    wait: Duration,
}

impl AutoQuality {
    /// It starts at `best`, and never goes above that.
    pub fn new(best: Quality) -> Self {
        Self { quality: best, best, slow_frames: 0, quick_time: Duration::ZERO, wait: FIRST_WAIT / 4 }
    }

    pub fn record_frame(&mut self, frame: Duration) {
        self.quick_time = if frame < QUICK_FRAME { self.quick_time + frame } else { self.quick_time / 2 };
        if let Some(&(_, lower, limit, slow)) = STEPS.iter().find(|step| step.0 == self.quality) {
            self.slow_frames = if frame > slow { self.slow_frames + 1 } else { 0 };
            if self.slow_frames >= limit {
                self.wait = self.wait.saturating_mul(4);
                return self.step_to(lower);
            }
        }
        if let Some(&(higher, ..)) = STEPS.iter().find(|step| step.1 == self.quality)
            && self.quality != self.best
            && self.quick_time >= self.wait
        {
            self.step_to(higher);
        }
    }

    fn step_to(&mut self, quality: Quality) {
        (self.quality, self.slow_frames, self.quick_time) = (quality, 0, Duration::ZERO);
    }
}
