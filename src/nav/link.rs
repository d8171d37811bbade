//! One verified move from a place to another. A link holds all that is needed to follow it.

use serde::Serialize;

use super::NavPlace;
use crate::geometry::Vec2;
use crate::physics::{LiftSchedule, Trajectory};
use crate::tuning::PhysicsTuning;

pub const SLOWEST_PACE: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum LinkKind {
    Walk,
    /// Off an edge.
    Fall,
    Jump,
    /// Down through a platform, or off the foot of a ladder.
    Drop,
    Climb,
    Crawl,
    Pipe,
    Lift,
    Fly,
    /// Along a wall or a ceiling, and on and off it.
    Cling,
}

impl LinkKind {
    pub const ALL: [Self; 10] = {
        use LinkKind::*;
        [Walk, Fall, Jump, Drop, Climb, Crawl, Pipe, Lift, Fly, Cling]
    };

    /// As in scripts and JSON.
    pub fn name(self) -> &'static str {
        ["walk", "fall", "jump", "drop", "climb", "crawl", "pipe", "lift", "fly", "cling"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct NavLink {
    pub kind: LinkKind,
    pub from: NavPlace,
    pub to: NavPlace,
    pub crouched: bool,
    /// How long it takes at full pace; for a lift, with the mean wait.
    pub ticks: f32,
    pub traversal: LinkTraversalMethod,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum LinkTraversalMethod {
    /// Along the floor.
    Ground,
    /// Without gravity, in a straight line to `corner` and another from there.
    Hover { corner: Vec2 },
    /// Along walls, ceilings and floors, in three legs that meet at the corners.
    Cling { corners: [Vec2; 2] },
    /// To the take-off point, through the air, and on from the landing point.
    Air(Trajectory),
    /// Unseen, from one mouth to the other.
    Pipe,
    /// Wait for the platform at `stop`, and ride it to the other.
    Lift { schedule: LiftSchedule, stop: u8 },
}

impl NavLink {
    /// The x that the body first walks to, if the link starts with a walk.
    pub fn first_step(&self) -> Option<f32> {
        match self.traversal {
            LinkTraversalMethod::Ground if self.from.is_on_floor() => Some(self.to.feet.x),
            LinkTraversalMethod::Air(arc) if self.from.is_on_floor() => Some(arc.from.x),
            _ => None,
        }
    }

    /// How long it takes at a share of full speed, which does not slow a jump, a fall or a ride.
    pub fn ticks_at(&self, pace: f32) -> f32 {
        let fixed = self.fixed_ticks();
        let ticks = fixed + (self.ticks - fixed) / pace.clamp(SLOWEST_PACE, 1.0);
        // Only a walk runs on into the next link within a tick.
        if self.traversal == LinkTraversalMethod::Ground { ticks } else { ticks.round().max(1.0) }
    }

    pub(super) fn fixed_ticks(&self) -> f32 {
        match self.traversal {
            LinkTraversalMethod::Air(arc) => f32::from(arc.ticks),
            LinkTraversalMethod::Pipe | LinkTraversalMethod::Lift { .. } => self.ticks,
            LinkTraversalMethod::Ground
            | LinkTraversalMethod::Hover { .. }
            | LinkTraversalMethod::Cling { .. } => 0.0,
        }
    }

    /// The line that the feet follow, for drawing.
    pub fn path(&self, physics: &PhysicsTuning) -> Vec<Vec2> {
        let mut points = vec![self.from.feet];
        match self.traversal {
            LinkTraversalMethod::Ground | LinkTraversalMethod::Pipe => {}
            LinkTraversalMethod::Hover { corner } => points.push(corner),
            LinkTraversalMethod::Cling { corners } => points.extend(corners),
            LinkTraversalMethod::Air(arc) => points.extend(arc.path(*physics)),
            LinkTraversalMethod::Lift { schedule, stop } => {
                let middle = |stop: u8| schedule.stops[usize::from(stop)] + Vec2::X * schedule.width / 2.0;
                points.extend([middle(stop), middle(1 - stop)]);
            }
        }
        points.push(self.to.feet);
        points.dedup();
        points
    }
}
