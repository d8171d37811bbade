//! The functions that each system's maths library rounds in its own way, worked out alike on all of them.
//!
//! Whatever feeds the world takes these from here or from `libm`. Arithmetic and `sqrt` are exact everywhere.

use glam::{DVec2, Vec2};

/// The unit vector at an angle in radians.
pub fn direction(angle: f32) -> Vec2 {
    // Rounding the wider answer gives the nearest `f32`, as a good system library does.
    wide_direction(angle.into()).as_vec2()
}

pub fn wide_direction(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}
