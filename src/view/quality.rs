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

/// It only ever steps down, so the picture never flickers between two qualities.
pub struct AutoQuality {
    pub quality: Quality,
    slow_frames: u32,
}

impl AutoQuality {
    pub fn new(quality: Quality) -> Self {
        Self { quality, slow_frames: 0 }
    }

    pub fn record_frame(&mut self, frame: Duration) {
        let step = STEPS.into_iter().find(|&(quality, ..)| quality == self.quality);
        let Some((_, lower, limit, slow)) = step else { return };
        self.slow_frames = if frame > slow { self.slow_frames + 1 } else { 0 };
        if self.slow_frames >= limit {
            *self = Self::new(lower);
        }
    }
}
