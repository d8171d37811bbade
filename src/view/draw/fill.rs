//! What a shape is filled with.

use glam::{Vec3, vec3};

use crate::creature::AlertLevel;
use crate::look::Colour;

/// What the lamp does to a white thing.
pub const LAMPLIGHT: Vec3 = vec3(1.0, 0.76, 0.46);
pub const EMBER: Vec3 = vec3(1.0, 0.5, 0.16);
pub const FLAME: Vec3 = vec3(1.0, 0.94, 0.72);
pub const DANGER: Vec3 = vec3(1.0, 0.27, 0.24);
pub const PALE: Vec3 = vec3(0.86, 0.92, 0.96);
pub const STEEL: Vec3 = vec3(0.55, 0.82, 1.0);
pub const MAGIC: Vec3 = vec3(0.78, 0.55, 1.0);
pub const WARNING: Vec3 = vec3(1.0, 0.82, 0.25);

pub fn alert_colour(alert: AlertLevel) -> Vec3 {
    match alert {
        AlertLevel::Calm => STEEL,
        AlertLevel::Suspicious => WARNING,
        AlertLevel::Hunting => DANGER,
    }
}

pub fn rgb(colour: Colour) -> Vec3 {
    Vec3::from(colour.0.map(f32::from)) / 255.0
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    /// Out of the lamp's reach.
    pub dark: Vec3,
    /// In its full light.
    pub lit: Vec3,
    /// How much of what is behind it hides. Colours are already multiplied by it.
    pub alpha: f32,
    /// How far the wind bends it, up to half a tile at 1.
    pub sway: f32,
}

impl Fill {
    pub const CLEAR: Self = Self::glow(Vec3::ZERO);

    pub const fn new(dark: Vec3, lit: Vec3) -> Self {
        Self { dark, lit, alpha: 1.0, sway: 0.0 }
    }

    /// The same in any light.
    pub const fn plain(colour: Vec3) -> Self {
        Self::new(colour, colour)
    }

    /// Adds its colour to what is behind.
    pub const fn glow(colour: Vec3) -> Self {
        Self { alpha: 0.0, ..Self::plain(colour) }
    }

    /// Lets some of what is behind show through.
    pub fn translucent(colour: Vec3, alpha: f32) -> Self {
        Self::plain(colour).faded(alpha)
    }

    pub fn faded(self, factor: f32) -> Self {
        Self { alpha: self.alpha * factor, ..self.shaded(factor) }
    }

    pub fn shaded(self, factor: f32) -> Self {
        Self { dark: self.dark * factor, lit: self.lit * factor, ..self }
    }

    pub fn swaying(self, sway: f32) -> Self {
        Self { sway, ..self }
    }

    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self { dark: self.dark.lerp(other.dark, t), lit: self.lit.lerp(other.lit, t), ..self }
    }
}
