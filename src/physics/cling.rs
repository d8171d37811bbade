//! A box that holds on to walls and ceilings. It stays upright, and a surface is named by its unit normal.

use super::{Body, PhysicsScene, StepOptions, fits, has_floor, step};
use crate::geometry::{Aabb, GRAIN, TICKS_PER_SECOND, Vec2, vec2};
use crate::level::Terrain;

pub const FLOOR: Vec2 = Vec2::NEG_Y;
pub const CEILING: Vec2 = Vec2::Y;
pub const WALLS: [Vec2; 2] = [Vec2::X, Vec2::NEG_X];

/// Too little gravity to move a body by a grain. With it the step still keeps a body to slopes and platforms.
const ALONG_FLOOR: StepOptions = StepOptions { gravity: f32::EPSILON, ..StepOptions::NORMAL };

/// Whether the box lies against a surface with this normal. To meet it only at a corner is not enough.
pub fn touches_surface(terrain: &Terrain, area: Aabb, normal: Vec2) -> bool {
    if normal == FLOOR {
        return has_floor(terrain, area);
    }
    // The feet are left out, so that a slope under them is not taken for a wall.
    let (min, max) = (area.min - normal * GRAIN, area.max - normal * GRAIN - vec2(0.0, 2.0 * GRAIN));
    !fits(terrain, Aabb { min, max })
}

/// One step without falling, by `offset` along one axis. Returns whether the body got all the way.
pub fn step_along(body: &mut Body, scene: PhysicsScene, offset: Vec2, is_on_floor: bool) -> bool {
    let end = body.feet + offset;
    (body.velocity, body.grounded) = (offset * TICKS_PER_SECOND, is_on_floor);
    step(body, scene, if is_on_floor { ALONG_FLOOR } else { StepOptions::WEIGHTLESS });
    if is_on_floor {
        body.velocity.y = 0.0;
    }
    body.feet.x == end.x && (is_on_floor || body.feet.y == end.y)
}

/// The ceiling less than a tile above the box, or else a wall less than half a tile beside it: the move that
/// brings the box against it, and its normal. One that it touches already comes first.
pub fn surface_in_reach(terrain: &Terrain, area: Aabb) -> Option<(Vec2, Vec2)> {
    let gaps = [
        (area.min.y - area.min.y.floor(), CEILING),
        (area.min.x - area.min.x.floor(), Vec2::X),
        (area.max.x.ceil() - area.max.x, Vec2::NEG_X),
    ];
    let in_reach = gaps.into_iter().filter(|&(gap, normal)| normal == CEILING || gap < 0.5);
    let moves = in_reach.map(|(gap, normal)| (-normal * gap, normal)).filter(|&(by, normal)| {
        let moved = Aabb { min: area.min + by, max: area.max + by };
        fits(terrain, moved) && touches_surface(terrain, moved, normal)
    });
    moves.min_by_key(|&(by, _)| by != Vec2::ZERO)
}
