//! How a body moves: everything besides the room that its graph depends on.

use serde::Serialize;

use crate::geometry::{DT, GRAIN, Vec2, ceil, to_grain, vec2};
use crate::physics::{Body, CRAWL_HEIGHT, JumpLimits};
use crate::tuning::{JumpTuning, PhysicsTuning, Tuning};

/// A body's size, speed and abilities. Equal gaits share one graph.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gait {
    pub width: f32,
    pub height: f32,
    /// Tiles a second.
    pub speed: f32,
    /// The most rows and columns between the cell that a jump leaves and the cell that it lands in.
    pub jump_up: u8,
    pub jump_across: u8,
    pub jump_down: u8,
    pub climbs: bool,
    pub crawls: bool,
    pub pipes: bool,
    pub flies: bool,
    /// A flyer that passes through terrain. It needs its graph only off screen and between rooms.
    pub phases: bool,
    /// A link into or out of water costs this many times as much. It is part of the graph, so that the flow
    /// fields that serve travel off screen heed it.
    pub water_cost: f32,
    pub clings: bool,
}

impl Default for Gait {
    fn default() -> Self {
        Self {
            width: 0.8,
            height: 0.9,
            speed: 6.0,
            jump_up: 4,
            jump_across: 6,
            jump_down: 8,
            climbs: false,
            crawls: false,
            pipes: false,
            flies: false,
            phases: false,
            water_cost: 1.0,
            clings: false,
        }
    }
}

impl Gait {
    pub const SIDE_RANGE: (f64, f64) = (0.4, 3.0);
    pub const SPEED_RANGE: (f64, f64) = (0.1, 60.0);
    pub const MAX_JUMP_UP: u8 = 20;
    pub const MAX_JUMP_ACROSS: u8 = 24;
    pub const MAX_JUMP_DOWN: u8 = 64;

    pub fn size(&self, crouched: bool) -> Vec2 {
        Body::exact_size(vec2(self.width, if crouched { self.height.min(CRAWL_HEIGHT) } else { self.height }))
    }

    /// Whether the body may be crouched, upright first.
    pub fn postures(&self) -> &'static [bool] {
        if self.crawls && self.height > CRAWL_HEIGHT { &[false, true] } else { &[false] }
    }
}

/// A gait with the tuning that it moves under. Equal agents have equal graphs.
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

    /// On ladders and at pipe mouths, or in open air for a flyer.
    pub fn hover_speed(&self) -> f32 {
        if self.gait.flies { self.gait.speed } else { self.climb_speed }
    }

    /// The speed limit is set by an arc's shape, not by the clock, so gravity does not change what can be
    /// reached.
    pub fn jump_limits(&self) -> JumpLimits {
        let flattest_hop = 2.0 * (2.0 * self.jump.flattest / self.physics.gravity).sqrt();
        let max_step_x = f32::from(self.gait.jump_across.max(3)) / flattest_hop * DT;
        JumpLimits {
            max_rise: f32::from(self.gait.jump_up) + 1.0,
            apex: self.jump.apex,
            preferred_step_x: (self.gait.speed * self.jump.pace * DT).min(max_step_x),
            max_step_x,
            avoids_spikes: true,
        }
    }

    /// How many columns away from its cell a standing body can touch anything.
    pub(super) fn reach(&self) -> i32 {
        ceil(self.gait.width) + 1
    }
}

/// The distance covered in one tick at `speed`.
pub(super) fn step_length(speed: f32) -> f32 {
    to_grain(speed * DT).max(GRAIN)
}
