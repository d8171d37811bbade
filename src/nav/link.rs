//! One proved way from a place to another. A link holds all that is needed to travel it.

use serde::Serialize;

use super::{BodySupport, LinkKind, NavAgentParams, NavPlace};
use crate::geometry::{TICKS_PER_SECOND, Vec2};
use crate::physics::{LiftSchedule, Trajectory};
use crate::tuning::PhysicsTuning;

pub const SLOWEST_PACE: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct NavLink {
    pub kind: LinkKind,
    pub from: NavPlace,
    pub to: NavPlace,
    pub crouched: bool,
    /// How long it takes at full pace; for a lift, with the mean wait.
    pub ticks: f32,
    pub traversal: LinkTraversal,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum LinkTraversal {
    /// Along the floor.
    Ground,
    /// Without weight, in a straight line to `corner` and another from there.
    Hover {
        corner: Vec2,
    },
    /// To the take-off point, through the air, and on from the landing point.
    Air(Trajectory),
    Pipe,
    /// Wait for the deck at `stop`, and ride it to the other.
    Lift {
        schedule: LiftSchedule,
        stop: u8,
    },
}

impl NavLink {
    /// The x that the body first walks to, if the link starts with a walk.
    pub fn first_step(&self) -> Option<f32> {
        let x = match self.traversal {
            LinkTraversal::Ground => self.to.feet.x,
            LinkTraversal::Air(flight) => flight.from.x,
            _ => return None,
        };
        (self.from.support == BodySupport::Floor).then_some(x)
    }

    /// What a search charges for it, in ticks. A jump is never a short cut over level ground.
    pub fn cost_in_ticks(&self, mover: &NavAgentParams) -> f32 {
        let on_foot = (self.to.feet.x - self.from.feet.x).abs() / mover.gait.speed * TICKS_PER_SECOND;
        match self.kind {
            LinkKind::Jump => self.ticks.max(on_foot) + mover.jump.reluctance * TICKS_PER_SECOND,
            _ => self.ticks,
        }
    }

    /// How long it takes at a share of full speed, which does not slow a flight or a ride.
    pub fn ticks_at(&self, pace: f32) -> f32 {
        let fixed = self.fixed_ticks();
        let ticks = fixed + (self.ticks - fixed) / pace.clamp(SLOWEST_PACE, 1.0);
        // Only a walk runs on into the next link within a tick.
        if self.traversal == LinkTraversal::Ground { ticks } else { ticks.round().max(1.0) }
    }

    pub(super) fn fixed_ticks(&self) -> f32 {
        match self.traversal {
            LinkTraversal::Air(flight) => f32::from(flight.ticks),
            LinkTraversal::Pipe | LinkTraversal::Lift { .. } => self.ticks,
            LinkTraversal::Ground | LinkTraversal::Hover { .. } => 0.0,
        }
    }

    /// The line that the feet follow, for drawing.
    pub fn path(&self, physics: &PhysicsTuning) -> Vec<Vec2> {
        let mut points = vec![self.from.feet];
        match self.traversal {
            LinkTraversal::Ground | LinkTraversal::Pipe => {}
            LinkTraversal::Hover { corner } => points.push(corner),
            LinkTraversal::Air(flight) => points.extend(flight.path(*physics)),
            LinkTraversal::Lift { schedule: timetable, stop } => {
                let middle = |stop: u8| timetable.stops[usize::from(stop)] + Vec2::X * timetable.width / 2.0;
                points.extend([middle(stop), middle(1 - stop)]);
            }
        }
        points.push(self.to.feet);
        points.dedup();
        points
    }
}
