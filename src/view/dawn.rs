//! The dawn that follows a win, in a game that sets `ending.dawn`.

use glam::{Vec3, vec3};

use super::draw::{lerp, smoothstep};
use super::snapshot::ViewSnapshot;
use super::theme::RoomTheme;
use crate::geometry::DT;

const SKY: Vec3 = vec3(0.2, 0.27, 0.5);
const HAZE: Vec3 = vec3(0.72, 0.46, 0.33);
const SHADE: Vec3 = vec3(0.18, 0.12, 0.2);

/// From 0, which is night, to 1.
#[derive(Clone, Copy)]
pub struct Dawn(f32);

impl Dawn {
    /// As it is long after a win, or before one.
    pub fn settled(snapshot: &ViewSnapshot) -> Self {
        Self(if snapshot.beacon_lit && snapshot.tuning.ending.dawn > 0.0 { 1.0 } else { 0.0 })
    }

    pub fn advance(&mut self, snapshot: &ViewSnapshot) {
        self.0 = (self.0 + DT / snapshot.tuning.ending.dawn.max(DT)).min(Self::settled(snapshot).0);
    }

    pub fn progress(self) -> f32 {
        self.0
    }

    pub fn mix(self, night: f32, day: f32) -> f32 {
        lerp(night, day, smoothstep(self.0))
    }

    pub fn air(self, theme: &RoomTheme) -> AirColours {
        let share = smoothstep(self.0);
        AirColours {
            sky: theme.sky.lerp(SKY, share),
            haze: theme.haze.lerp(HAZE, share),
            shade: theme.shade.lerp(SHADE, share),
        }
    }
}

/// A theme's colours of the same names, at this hour.
#[derive(Clone, Copy)]
pub struct AirColours {
    pub sky: Vec3,
    pub haze: Vec3,
    pub shade: Vec3,
}
