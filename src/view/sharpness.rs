//! The resolution that play picks for itself. It only ever steps down, so the picture never flickers
//! between two.

use std::time::Duration;

/// A resolution, and the next one to take after this many frames in a row that are slower than this.
/// Smoothing goes as soon as it costs the frame rate; sharpness only when the game would run slow.
const STEPS: [(f32, f32, u32, Duration); 2] =
    [(2.0, 1.0, 30, Duration::from_millis(25)), (1.0, 0.5, 10, Duration::from_millis(100))];

pub struct Sharpness {
    /// Times the window's size.
    pub resolution: f32,
    slow_frames: u32,
}

impl Sharpness {
    pub fn new(resolution: f32) -> Self {
        Self { resolution, slow_frames: 0 }
    }

    pub fn note(&mut self, frame: Duration) {
        let Some(&(_, lower, patience, slow)) = STEPS.iter().find(|step| step.0 == self.resolution) else {
            return;
        };
        self.slow_frames = if frame > slow { self.slow_frames + 1 } else { 0 };
        if self.slow_frames >= patience {
            *self = Self::new(lower);
        }
    }
}
