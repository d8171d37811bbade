//! Sight for the simulation. Nothing here depends on how the drawing is tuned.

use super::ray::RayCaster;
use crate::geometry::{Aabb, EYE_LEVEL, Vec2, ceil, vec2};
use crate::level::Terrain;

/// A box is looked for at points no farther apart than this, round its edge.
const SAMPLE_GAP: f32 = 0.5;
/// The points lie this far inside the box, so that a body flush with a corner is still behind it.
const SAMPLE_INSET: f32 = 0.02;
/// A body inside rock shows from this far, however low the lamp.
const NEAR_IN_ROCK: f32 = 5.0;

/// Whether no wall lies between two points. The same both ways. A line may graze a wall, but two walls
/// that touch at a corner stop it.
pub fn clear_line(terrain: &Terrain, from: Vec2, to: Vec2) -> bool {
    // Always walking from the same end makes rounding symmetric too.
    let (from, to) = if (from.x, from.y) <= (to.x, to.y) { (from, to) } else { (to, from) };
    RayCaster::new(terrain, from, 0).cast(to.as_dvec2()).is_none()
}

/// Whether a viewer sees the head or the middle of a target. Each is given as its feet and its height, and
/// `in_view` says whether an offset from the viewer is within its range and its cone.
///
/// Between bodies of one height a middle counts only if it shows both ways, so both see or neither does.
pub fn sees_body(
    terrain: &Terrain,
    viewer: (Vec2, f32),
    target: (Vec2, f32),
    in_view: impl Fn(Vec2) -> bool,
) -> bool {
    let eye = |(feet, height): (Vec2, f32)| feet - vec2(0.0, height * EYE_LEVEL);
    let middle = |(feet, height): (Vec2, f32)| feet - vec2(0.0, height * 0.5);
    let shows = |from: Vec2, to: Vec2| in_view(to - from) && clear_line(terrain, from, to);
    shows(eye(viewer), eye(target))
        || (shows(eye(viewer), middle(target))
            && (viewer.1 != target.1 || shows(middle(viewer), eye(target))))
}

/// Whether an eye that sees out to `radius` sees any of a body's box.
pub fn sees_box(terrain: &Terrain, eye: Vec2, radius: f32, aabb: Aabb) -> bool {
    let inset = Vec2::splat(SAMPLE_INSET).min((aabb.max - aabb.min) / 2.0);
    let (min, max) = (aabb.min + inset, aabb.max - inset);
    let in_range = |point: Vec2| point.distance_squared(eye) <= radius * radius;
    let sees = |point: Vec2| in_range(point) && clear_line(terrain, eye, point);
    let nearest = eye.max(min).min(max);
    in_range(nearest) && (sees(nearest) || sees(aabb.centre()) || edge_points(min, max).any(sees))
}

/// The same, or in line of sight at any distance if one of `lights` reaches it. Each has its radius.
pub fn sees_lit_box(terrain: &Terrain, eye: Vec2, radius: f32, lights: &[(Vec2, f32)], aabb: Aabb) -> bool {
    let is_lit = || lights.iter().any(|&(light, radius)| sees_box(terrain, light, radius, aabb));
    sees_box(terrain, eye, radius, aabb) || (is_lit() && sees_box(terrain, eye, f32::INFINITY, aabb))
}

/// Whether a light with this radius reaches a point.
pub fn light_reaches(terrain: &Terrain, (light, radius): (Vec2, f32), point: Vec2) -> bool {
    light.distance_squared(point) <= radius * radius && clear_line(terrain, light, point)
}

/// A body that phases shows through the rock that it is in, since it may come out anywhere: within the eye's
/// `radius`, or within that of a light that the eye sees.
pub fn sees_box_through_rock(
    terrain: &Terrain,
    eye: Vec2,
    radius: f32,
    lights: &[(Vec2, f32)],
    aabb: Aabb,
) -> bool {
    let is_within = |from: Vec2, radius: f32| from.distance(from.clamp(aabb.min, aabb.max)) <= radius;
    let is_lit = |&(light, reach): &(Vec2, f32)| {
        is_within(light, reach)
            && sees_lit_box(terrain, eye, radius, lights, Aabb { min: light - 0.1, max: light + 0.1 })
    };
    is_within(eye, radius.max(NEAR_IN_ROCK)) || lights.iter().any(is_lit)
}

fn edge_points(min: Vec2, max: Vec2) -> impl Iterator<Item = Vec2> {
    let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
    (0..4).flat_map(move |side| {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        let count = ceil(from.distance(to) / SAMPLE_GAP).max(1);
        (0..count).map(move |step| from.lerp(to, step as f32 / count as f32))
    })
}
