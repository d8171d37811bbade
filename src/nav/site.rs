//! Everything that a graph is a function of.

use super::Gait;
use crate::geometry::{Aabb, DT, GRAIN, Vec2, ceil, to_grain};
use crate::level::Terrain;
use crate::physics::{JumpLimits, JumpSolver, PhysicsScene, fits, touches_spikes};
use crate::tuning::{JumpTuning, PhysicsTuning, Tuning};

/// A gait with the tuning that it moves under. Equal movers have equal graphs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavAgentParams {
    pub gait: Gait,
    pub physics: PhysicsTuning,
    pub jump: JumpTuning,
    /// Tiles a second.
    pub climb_speed: f32,
    pub crawl_speed: f32,
    pub pipe_speed: f32,
}

impl NavAgentParams {
    pub fn new(gait: Gait, tuning: &Tuning) -> Self {
        Self {
            gait,
            physics: tuning.physics,
            jump: tuning.jump,
            climb_speed: gait.speed * tuning.nav.climb_pace,
            crawl_speed: gait.speed * tuning.nav.crawl_pace,
            pipe_speed: tuning.nav.pipe_speed,
        }
    }

    pub fn ground_speed(&self, crouched: bool) -> f32 {
        if crouched { self.crawl_speed } else { self.gait.speed }
    }

    /// Ladders and pipe mouths for a body that does not fly, else open air.
    pub fn hover_speed(&self) -> f32 {
        if self.gait.flies { self.gait.speed } else { self.climb_speed }
    }

    /// The speed limit is set by an arc's shape, not by the clock, so gravity does not change what can be reached.
    pub fn jump_limits(&self) -> JumpLimits {
        let flattest_hop = 2.0 * (2.0 * self.jump.flattest / self.physics.gravity).sqrt();
        let longest_stride = f32::from(self.gait.jump_across.max(3)) / flattest_hop * DT;
        JumpLimits {
            max_rise: f32::from(self.gait.jump_up) + 1.0,
            apex: self.jump.apex,
            preferred_step_x: (self.gait.speed * self.jump.pace * DT).min(longest_stride),
            max_step_x: longest_stride,
            avoids_spikes: true,
        }
    }

    /// How many columns away from its cell a standing body can touch anything.
    pub(super) fn reach_in_columns(&self) -> i32 {
        ceil(self.gait.width) + 1
    }
}

/// The distance covered in one tick at `speed`.
pub(super) fn step_length(speed: f32) -> f32 {
    to_grain(speed * DT).max(GRAIN)
}

#[derive(Clone, Copy)]
pub struct NavContext<'a> {
    /// The room's cells as they are now.
    pub terrain: &'a Terrain,
    pub agent: &'a NavAgentParams,
}

impl<'a> NavContext<'a> {
    /// Planned movement is never caught by a lift that it did not mean to ride.
    pub fn scene(self) -> PhysicsScene<'a> {
        PhysicsScene { terrain: self.terrain, lifts: &[], physics: &self.agent.physics }
    }

    pub fn jump_solver(self) -> JumpSolver<'a> {
        JumpSolver::new(self.scene(), self.agent.jump_limits())
    }

    pub(super) fn size(self, crouched: bool) -> Vec2 {
        self.agent.gait.size(crouched)
    }

    pub(super) fn is_safe(self, area: Aabb) -> bool {
        fits(self.terrain, area) && !touches_spikes(self.terrain, area)
    }
}
