//! The physics step. The player, creatures, stones and the check of a link all move through it.

use serde::Serialize;

use super::LiftPlatform;
use super::collision::{ceiling_between, fits, floor_between, free_spot, highest_overlap};
use crate::geometry::{Aabb, DT, EYE_LEVEL, GRAIN, Vec2, floor, point_to_grain, to_grain, vec2};
use crate::level::Terrain;
use crate::tuning::PhysicsTuning;

/// The most that a script may give a body, in tiles a second along each axis.
pub const MAX_SPEED: f32 = 100.0;
/// A body is no taller than this while it crawls.
pub const CRAWL_HEIGHT: f32 = 0.75;
/// The longest sideways move between two collision tests.
const MAX_SUBSTEP: f32 = 0.25;
/// A body steps up or down this much more than a slope would take it, so that a floor that is smooth
/// at one speed is smooth at every speed.
pub const STEP_SLACK: f32 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Body {
    /// The middle of the feet, on the grain.
    pub feet: Vec2,
    /// Tiles a second.
    pub velocity: Vec2,
    /// Width and present height, from [`Body::exact_size`].
    pub size: Vec2,
    pub grounded: bool,
}

impl Body {
    pub fn new(feet: Vec2, size: Vec2) -> Self {
        let (feet, size) = (point_to_grain(feet), Self::exact_size(size));
        Self { feet, velocity: Vec2::ZERO, size, grounded: false }
    }

    /// `size` rounded so that every edge of the box lies on the grain.
    pub fn exact_size(size: Vec2) -> Vec2 {
        vec2(to_grain(size.x / 2.0) * 2.0, to_grain(size.y))
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::standing(self.feet, self.size)
    }

    pub fn centre(&self) -> Vec2 {
        self.feet - vec2(0.0, self.size.y / 2.0)
    }

    /// Or as good as.
    pub fn is_still(&self) -> bool {
        self.velocity.length() < 0.5
    }

    pub fn eye(&self) -> Vec2 {
        self.feet - vec2(0.0, self.size.y * EYE_LEVEL)
    }

    /// For a body that can crawl and may be inside a wall: crouches if that is enough, else moves to the
    /// nearest free space.
    pub fn push_out_of_walls(&mut self, terrain: &Terrain) {
        let (height, low) = (self.size.y, vec2(self.size.x, self.size.y.min(CRAWL_HEIGHT)));
        match free_spot(terrain, self.feet, low) {
            Some(spot) if spot != self.feet => *self = Self::new(spot, low),
            _ => self.size = low,
        }
        self.try_height(terrain, height);
    }

    /// Takes this height if there is room for it, and says whether there was.
    pub fn try_height(&mut self, terrain: &Terrain, height: f32) -> bool {
        let size = vec2(self.size.x, to_grain(height));
        let has_room = size.y <= self.size.y || fits(terrain, Aabb::standing(self.feet, size));
        if has_room {
            self.size = size;
        }
        has_room
    }
}

/// What a body moves through on this tick.
#[derive(Clone, Copy)]
pub struct PhysicsScene<'a> {
    pub terrain: &'a Terrain,
    pub lifts: &'a [LiftPlatform],
    pub physics: &'a PhysicsTuning,
}

/// How gravity and one-way floors treat a body on this tick.
#[derive(Clone, Copy, Debug)]
pub struct StepOptions {
    /// Times the world's gravity.
    pub gravity: f32,
    /// One-way floors above this y let the body through.
    pub one_way_from: f32,
}

impl StepOptions {
    pub const NORMAL: Self = Self { gravity: 1.0, one_way_from: f32::NEG_INFINITY };
    /// Flying and climbing.
    pub const WEIGHTLESS: Self = Self { gravity: 0.0, one_way_from: f32::INFINITY };
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StepContacts {
    pub wall: bool,
    pub ceiling: bool,
    /// The downward speed at which a body that was in the air met the ground.
    pub landing: Option<f32>,
}

/// The upward speed that rises `height` under plain gravity.
pub fn launch_speed(physics: &PhysicsTuning, height: f32) -> f32 {
    (2.0 * physics.gravity * height).sqrt()
}

/// One tick of free fall at downward speed `speed`: the distance fallen, and the speed after it.
#[inline]
pub fn gravity_step(physics: &PhysicsTuning, speed: f32, gravity: f32) -> (f32, f32) {
    let terminal = launch_speed(physics, physics.terminal_drop).max(speed);
    let after = (speed + physics.gravity * gravity * DT).min(terminal);
    (to_grain((speed + after) / 2.0 * DT), after)
}

/// Moves a body by one tick: sideways first, then up or down. Speed into a surface is lost.
pub fn step(body: &mut Body, scene: PhysicsScene, options: StepOptions) -> StepContacts {
    let mut contacts = StepContacts::default();
    let was_grounded = body.grounded;
    let snaps = was_grounded && body.velocity.y >= 0.0 && options.gravity > 0.0;
    let snap = if snaps { Some(options.one_way_from) } else { None };
    let carrier = if snaps { scene.lifts.iter().find(|lift| lift.was_carrying(body, options)) } else { None };
    if let Some(lift) = carrier
        && floor_between(scene.terrain, body.bounds(), body.feet.y, options.one_way_from).is_none()
    {
        move_sideways(body, scene.terrain, lift.shift.x, None);
    }
    if !move_sideways(body, scene.terrain, to_grain(body.velocity.x * DT), snap) {
        contacts.wall = true;
        body.velocity.x = 0.0;
    }

    let (mut dy, speed) = gravity_step(scene.physics, body.velocity.y, options.gravity);
    body.velocity.y = speed;
    if let Some(lift) = carrier.filter(|lift| lift.is_under(body)) {
        dy = dy.max(lift.top - body.feet.y);
    }
    let lift = scene.lifts.iter().filter_map(|lift| lift.catches(body, dy, options)).min_by(f32::total_cmp);
    let target = lift.unwrap_or(body.feet.y + dy);
    body.grounded = lift.is_some();
    if target < body.feet.y {
        let ceiling = ceiling_between(scene.terrain, body.bounds(), target - body.size.y);
        body.feet.y = ceiling.map_or(target, |y| y + body.size.y);
        if ceiling.is_some() {
            (contacts.ceiling, body.grounded) = (true, false);
            body.velocity.y = body.velocity.y.max(0.0);
        }
    } else {
        let ground = floor_between(scene.terrain, body.bounds(), target, options.one_way_from);
        body.feet.y = ground.unwrap_or(target);
        body.grounded |= ground.is_some();
    }
    if body.grounded {
        contacts.landing = if was_grounded { None } else { Some(speed.max(0.0)) };
        body.velocity.y = 0.0;
    }
    contacts
}

/// Drags a body toward `to`, as far as terrain and `MAX_SPEED` allow in one tick. Its velocity is kept.
pub fn drag(body: &mut Body, scene: PhysicsScene, to: Vec2, phases: bool) {
    let (offset, velocity) = ((to - body.feet).clamp_length_max(MAX_SPEED * DT), body.velocity);
    if phases {
        body.feet = point_to_grain(body.feet + offset);
        return;
    }
    body.velocity = offset / DT;
    step(body, scene, StepOptions::WEIGHTLESS);
    body.velocity = velocity;
}

/// Moves sideways, up any slope in the way and, with `snap`, down any that falls away. `snap` holds the
/// step's `one_way_from`. Stops against a wall, and then returns false.
fn move_sideways(body: &mut Body, terrain: &Terrain, dx: f32, snap: Option<f32>) -> bool {
    let (mut left, mut substep) = (dx.abs(), MAX_SUBSTEP);
    while left > 0.0 {
        // A walker pauses at each grid line, so that which platforms it meets does not depend on its speed.
        let front = (body.feet.x + (body.size.x / 2.0).copysign(dx)) * dx.signum();
        let to_line = if snap.is_some() { floor(front) as f32 + 1.0 - front } else { MAX_SUBSTEP };
        let length = substep.min(left).min(to_line);
        match step_up(terrain, body, length.copysign(dx)) {
            Some(feet) => {
                (body.feet, left) = (feet, left - length);
                if let Some(one_way_from) = snap {
                    let lowest = feet.y + length + STEP_SLACK;
                    body.feet.y =
                        floor_between(terrain, body.bounds(), lowest, one_way_from).unwrap_or(feet.y);
                }
            }
            None if length <= GRAIN || step_up(terrain, body, GRAIN.copysign(dx)).is_none() => return false,
            None => substep = to_grain(length / 2.0),
        }
    }
    true
}

/// Where the feet are after moving `dx` and rising by no more than that, if the box then fits.
#[inline]
fn step_up(terrain: &Terrain, body: &Body, dx: f32) -> Option<Vec2> {
    let mut feet = body.feet + vec2(dx, 0.0);
    while let Some(top) = highest_overlap(terrain, Aabb::standing(feet, body.size)) {
        if body.feet.y - top > dx.abs() + STEP_SLACK {
            return None;
        }
        feet.y = top;
    }
    Some(feet)
}
