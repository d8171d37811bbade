//! Where a rig stands in the room. A rig always moves as if on a floor, and is then turned to its surface.

use std::f32::consts::{PI, TAU};

use glam::Affine2;

use crate::geometry::{DT, Vec2};
use crate::physics::Body;
use crate::view::draw::lerp;
use crate::view::snapshot::CreatureView;

/// The share of the way that it turns, and grows, in a tick.
const TURN_RATE: f32 = 0.25;
const GROWTH_RATE: f32 = 0.22;

#[derive(Clone, Copy, Default)]
pub(super) struct RigTransform {
    /// Of the body's box. The rig turns and grows about it.
    pub centre: Vec2,
    /// Radians from upright.
    pub angle: f32,
    /// The share of its size that it has yet to grow.
    pub shrink: f32,
}

impl RigTransform {
    pub fn of(creature: &CreatureView) -> Self {
        Self { centre: creature.actor.body.centre(), angle: creature.angle(), shrink: 0.0 }
    }

    /// One tick later.
    pub fn eased(self, creature: &CreatureView) -> Self {
        let goal = Self::of(creature);
        let settle = |left: f32, rate: f32| if left.abs() < 0.01 { 0.0 } else { left * (1.0 - rate) };
        let angle = goal.angle + settle(turn_between(goal.angle, self.angle), TURN_RATE);
        Self { angle, shrink: settle(self.shrink, GROWTH_RATE), ..goal }
    }

    pub fn lerp(self, to: Self, t: f32) -> Self {
        let angle = self.angle + turn_between(self.angle, to.angle) * t;
        Self { centre: self.centre.lerp(to.centre, t), angle, shrink: lerp(self.shrink, to.shrink, t) }
    }

    /// From the rig's own space into the room's.
    pub fn transform(self) -> Affine2 {
        if self.angle == 0.0 && self.shrink == 0.0 {
            return Affine2::IDENTITY;
        }
        Affine2::from_scale_angle_translation(Vec2::splat(1.0 - self.shrink), self.angle, self.centre)
            * Affine2::from_translation(-self.centre)
    }
}

/// The shorter way round.
fn turn_between(from: f32, to: f32) -> f32 {
    if from == to { 0.0 } else { (to - from + PI).rem_euclid(TAU) - PI }
}

/// A clinging creature as it would be if its surface were a floor. It has `moved` this far in a tick.
pub(super) fn as_on_floor(creature: &CreatureView, moved: Vec2) -> Option<CreatureView> {
    let (normal, mut upright) = (creature.surface?, creature.clone());
    let (body, unturn) = (creature.actor.body, Vec2::from_angle(-RigTransform::of(creature).angle));
    let feet = body.centre() + Vec2::Y * (body.size / 2.0).dot(normal.abs());
    upright.actor.body = Body { feet, velocity: unturn.rotate(moved) / DT, grounded: true, ..body };
    upright.gaze = creature.gaze.map(|point| body.centre() + unturn.rotate(point - body.centre()));
    upright.actor.facing = creature.facing_along_surface();
    Some(upright)
}
