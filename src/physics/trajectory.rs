//! A planned jump or fall, carried out by the real step.

use serde::Serialize;

use super::{Body, PhysicsScene, StepContacts, StepOptions, gravity_step, step};
use crate::geometry::{TICKS_PER_SECOND, Vec2, to_grain, vec2};
use crate::tuning::PhysicsTuning;

/// A take-off point, a launch speed, a delay, and then a horizontal speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Trajectory {
    pub from: Vec2,
    pub to: Vec2,
    /// Upward, in tiles a second.
    pub launch_speed: f32,
    /// Ticks before the body starts to move sideways.
    pub delay: u16,
    /// Tiles a tick sideways, until the body is over `to`.
    pub step_x: f32,
    pub ticks: u16,
    /// It ends on a ladder, a pipe or an exit, not on a floor.
    pub ends_in_grab: bool,
}

impl Trajectory {
    pub(super) fn x_after(&self, tick: u16) -> f32 {
        let dx = self.to.x - self.from.x;
        let flown = to_grain(f32::from(tick.saturating_sub(self.delay)) * self.step_x);
        self.from.x + flown.min(dx.abs()).copysign(dx)
    }

    /// Runs tick number `tick`, counted from 1. Platforms above the target let the body through.
    #[inline]
    pub fn advance(&self, body: &mut Body, scene: PhysicsScene, tick: u16) -> StepContacts {
        if tick == 1 {
            (body.velocity.y, body.grounded) = (-self.launch_speed, false);
        }
        body.velocity.x = (self.x_after(tick) - body.feet.x) * TICKS_PER_SECOND;
        if self.ends_in_grab && tick == self.ticks {
            body.velocity.y = (self.to.y - body.feet.y) * TICKS_PER_SECOND;
            return step(body, scene, StepOptions::WEIGHTLESS);
        }
        step(body, scene, StepOptions { gravity: 1.0, one_way_from: self.to.y })
    }

    /// The feet at take-off and after each tick.
    pub fn path(self, physics: PhysicsTuning) -> impl Iterator<Item = Vec2> {
        let (mut y, mut speed) = (self.from.y, -self.launch_speed);
        let flown = (1..self.ticks).map(move |tick| {
            let (dy, after) = gravity_step(&physics, speed, 1.0);
            (y, speed) = (y + dy, after);
            vec2(self.x_after(tick), y)
        });
        std::iter::once(self.from).chain(flown).chain([self.to])
    }
}
