//! The physics step. The player, creatures, stones and the proof of a link all move through it.

use serde::Serialize;

use super::LiftPlatform;
use super::shapes::{ceiling_between, fits, floor_between, free_spot, highest_overlap};
use crate::geometry::{Aabb, DT, GRAIN, Vec2, floor, point_to_grain, to_grain, vec2};
use crate::level::Terrain;
use crate::tuning::PhysicsTuning;

/// A body is no taller than this while it crawls.
pub const CRAWL_HEIGHT: f32 = 0.75;
/// The longest sideways move between two collision tests.
const MAX_SUBSTEP: f32 = 0.25;
/// A body steps up or down this much more than a slope would take it, so that a floor that is smooth
/// at one speed is smooth at every speed.
pub const STEP_SLACK: f32 = 1.0 / 32.0;
const EYE_LEVEL: f32 = 0.8;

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
        Self {
            feet: point_to_grain(feet),
            velocity: Vec2::ZERO,
            size: Self::exact_size(size),
            grounded: false,
        }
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
        let room = size.y <= self.size.y || fits(terrain, Aabb::standing(self.feet, size));
        if room {
            self.size = size;
        }
        room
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

/// One tick of free flight at downward speed `speed`: the distance fallen, and the speed after it.
#[inline]
pub fn gravity_step(physics: &PhysicsTuning, speed: f32, gravity: f32) -> (f32, f32) {
    let terminal = launch_speed(physics, physics.terminal_drop).max(speed);
    let after = (speed + physics.gravity * gravity * DT).min(terminal);
    (to_grain((speed + after) / 2.0 * DT), after)
}

/// Moves a body by one tick: sideways first, then up or down. Speed into a surface is lost.
pub fn step(body: &mut Body, space: PhysicsScene, motion: StepOptions) -> StepContacts {
    let mut contacts = StepContacts::default();
    let was_grounded = body.grounded;
    let hugs_ground = was_grounded && body.velocity.y >= 0.0 && motion.gravity > 0.0;
    let hug = hugs_ground.then_some(motion.one_way_from);
    let carrier = space.lifts.iter().find(|deck| hugs_ground && deck.was_carrying(body, motion));
    if let Some(deck) = carrier
        && floor_between(space.terrain, body.bounds(), body.feet.y, motion.one_way_from).is_none()
    {
        move_sideways(body, space.terrain, deck.shift.x, None);
    }
    if !move_sideways(body, space.terrain, to_grain(body.velocity.x * DT), hug) {
        contacts.wall = true;
        body.velocity.x = 0.0;
    }

    let (mut dy, speed) = gravity_step(space.physics, body.velocity.y, motion.gravity);
    body.velocity.y = speed;
    if let Some(deck) = carrier.filter(|deck| deck.is_under(body)) {
        dy = dy.max(deck.top - body.feet.y);
    }
    let deck = space.lifts.iter().filter_map(|deck| deck.catches(body, dy, motion)).min_by(f32::total_cmp);
    let target = deck.unwrap_or(body.feet.y + dy);
    body.grounded = deck.is_some();
    if target < body.feet.y {
        let ceiling = ceiling_between(space.terrain, body.bounds(), target - body.size.y);
        body.feet.y = ceiling.map_or(target, |y| y + body.size.y);
        if ceiling.is_some() {
            (contacts.ceiling, body.grounded) = (true, false);
            body.velocity.y = body.velocity.y.max(0.0);
        }
    } else {
        let ground = floor_between(space.terrain, body.bounds(), target, motion.one_way_from);
        body.feet.y = ground.unwrap_or(target);
        body.grounded |= ground.is_some();
    }
    if body.grounded {
        contacts.landing = (!was_grounded).then_some(speed.max(0.0));
        body.velocity.y = 0.0;
    }
    contacts
}

/// Moves sideways, up any slope in the way and, with `hug`, down any that falls away. Stops against a
/// wall, and then returns false.
fn move_sideways(body: &mut Body, terrain: &Terrain, dx: f32, hug: Option<f32>) -> bool {
    let mut left = dx.abs();
    let mut stride = MAX_SUBSTEP;
    while left > 0.0 {
        // A walker pauses at each grid line, so that which platforms it meets does not depend on its speed.
        let front = (body.feet.x + (body.size.x / 2.0).copysign(dx)) * dx.signum();
        let to_line = if hug.is_some() { floor(front) as f32 + 1.0 - front } else { MAX_SUBSTEP };
        let length = stride.min(left).min(to_line);
        match step_up(terrain, body, length.copysign(dx)) {
            Some(feet) => {
                body.feet = feet;
                left -= length;
                if let Some(one_way_from) = hug {
                    let ground =
                        floor_between(terrain, body.bounds(), feet.y + length + STEP_SLACK, one_way_from);
                    body.feet.y = ground.unwrap_or(feet.y);
                }
            }
            None if length <= GRAIN || step_up(terrain, body, GRAIN.copysign(dx)).is_none() => return false,
            None => stride = to_grain(length / 2.0),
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
