//! The orders that a mind gives to locomotion, and the report that it gets back.

use serde::Serialize;

use crate::geometry::{Facing, Vec2};
use crate::level::RoomId;
use crate::physics::Slow;

/// Given anew on every tick for as long as it is wanted. An order outlives a few ticks without one, so a
/// behaviour that restarts does not stumble; after that the body finishes its link and idles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum MoveOrder {
    Go(Journey),
    /// Stop at the next footing.
    Stop,
    /// Leave the ground toward a point, under plain physics and within the gait's jump limits. Ignored
    /// without footing. A flying body darts there instead.
    Leap(Vec2),
    /// The way that it faces, with no route.
    Walk {
        pace: f32,
        ledges: EdgeRule,
        walls: EdgeRule,
    },
    /// At half speed without turning, and never off a ledge.
    Sidestep(Facing),
    /// Holds this velocity. A body that does not fly keeps its own vertical speed.
    Steer(Vec2),
    /// The same with no gravity, for any body.
    Glide(Vec2),
    /// Rises `up` tiles and, on level ground, lands `across` ahead. Ignored without footing.
    Hop {
        across: f32,
        up: f32,
    },
}

impl MoveOrder {
    /// Whether it moves the body itself, with no graph.
    pub fn is_direct(self) -> bool {
        !matches!(self, Self::Go(_) | Self::Stop | Self::Leap(_))
    }
}

/// What a walk does at a ledge or a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum EdgeRule {
    Turn,
    Stop,
    Fall,
    /// Round the corner, for a body that clings. Any other turns.
    Follow,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Journey {
    pub room: RoomId,
    /// Where the feet should end up.
    pub point: Vec2,
    /// Names a moving target. Pursuers that give the same number, and move alike, share one search.
    pub target_id: Option<u32>,
    /// Share of the gait's speed to walk, climb or fly at, above 0 and up to 1. Jumps ignore it.
    pub pace: f32,
    /// Avoid the routes of others with the same target, at the cost of a search of its own.
    pub flank: bool,
}

impl Journey {
    pub fn to(room: RoomId, point: Vec2) -> Self {
        Self { room, point, target_id: None, pace: 1.0, flank: false }
    }

    pub fn has_same_end(&self, other: &Self) -> bool {
        (self.room, self.point) == (other.room, other.point)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum JourneyStatus {
    /// Planning or moving.
    #[default]
    Underway,
    Arrived,
    /// There is no route, and the body is as close as it can get.
    Unreachable,
}

/// A body's state as its mind sees it: a copy, taken before thinking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct LocomotionStatus {
    /// The journey that has ended where the body is now, and how.
    pub ended: Option<(Journey, JourneyStatus)>,
    /// On a floor or a ladder, clinging or hovering: not in a jump, a fall or a pipe.
    pub has_footing: bool,
    /// Terrain ended the last tick's walk or steer.
    pub blocked: bool,
    pub anim: AnimState,
    /// The normal of the wall or ceiling that it clings to.
    pub surface: Option<Vec2>,
    pub slow: Slow,
}

impl LocomotionStatus {
    pub fn status(&self, journey: &Journey) -> JourneyStatus {
        let Some((ended, status)) = self.ended.filter(|(ended, _)| ended.room == journey.room) else {
            return JourneyStatus::Underway;
        };
        // A target that moves about where it cannot be reached is still out of reach.
        let same_target = status == JourneyStatus::Unreachable
            && ended.target_id.is_some()
            && ended.target_id == journey.target_id;
        if ended.point == journey.point || same_target { status } else { JourneyStatus::Underway }
    }
}

/// What the body is seen to be doing. A script's own animation, while it plays one, is shown instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum AnimState {
    #[default]
    Idle,
    Run,
    Jump,
    Fall,
    Climb,
    Crawl,
    Pipe,
    Fly,
    /// Knocked, and not yet back on its feet.
    Tumble,
}

impl AnimState {
    pub fn name(self) -> &'static str {
        ["idle", "run", "jump", "fall", "climb", "crawl", "pipe", "fly", "tumble"][self as usize]
    }
}
