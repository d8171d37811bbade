//! How a graph's links are drawn, over the game and in the workbench.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::nav::LinkKind;

/// Lines are drawn this far above the feet, to lie clear of the floor.
pub const LIFT: Vec2 = vec2(0.0, -0.15);
/// Links that start this many cells off screen may still cross it.
pub const MARGIN: i32 = 10;

/// A line's width in pixels, and its opacity. Jumps and flights are many, and would hide the rest.
pub fn stroke(kind: LinkKind) -> (f32, f32) {
    if matches!(kind, LinkKind::Jump | LinkKind::Fly) { (1.2, 0.3) } else { (2.0, 0.85) }
}

pub fn colour(kind: LinkKind) -> Vec3 {
    match kind {
        LinkKind::Walk => vec3(0.35, 0.9, 0.45),
        LinkKind::Fall => vec3(1.0, 0.35, 0.3),
        LinkKind::Jump => vec3(1.0, 0.8, 0.25),
        LinkKind::Drop => vec3(1.0, 0.5, 0.8),
        LinkKind::Climb => vec3(0.3, 0.7, 1.0),
        LinkKind::Crawl => vec3(0.2, 0.95, 0.9),
        LinkKind::Pipe => vec3(0.75, 0.5, 1.0),
        LinkKind::Lift => vec3(1.0, 0.58, 0.2),
        LinkKind::Fly => vec3(0.7, 0.8, 0.95),
        LinkKind::Cling => vec3(0.8, 1.0, 0.2),
    }
}
