//! `body.leash`: routes end where the leash does, and a body that gets past its end is pulled back.

use super::{EdgeRule, JourneyStatus, Locomotion, LocomotionMode, MoveOrder};
use crate::geometry::{DT, GRAIN, Vec2, point_to_grain, vec2};
use crate::level::RoomId;
use crate::nav::{NavGraph, NavLink};
use crate::physics::{Body, MAX_SPEED, drag, step_along};

/// Ticks between tries at a goal that the leash falls short of, since its anchor may move.
const RETRY_EVERY: u64 = 15;

#[derive(Clone, Copy, Debug)]
pub struct Leash {
    pub anchor: Vec2,
    /// From the anchor to the body's feet.
    pub length: f32,
}

impl Leash {
    pub fn reaches(self, feet: Vec2) -> bool {
        feet.distance(self.anchor) <= self.length + 2.0 * GRAIN
    }

    fn forbids(self, link: &NavLink) -> bool {
        !self.reaches(link.to.feet)
            && link.to.feet.distance(self.anchor) > link.from.feet.distance(self.anchor)
    }
}

impl Locomotion {
    /// Between `plan` and `drive`. A journey that would leave the leash or the room ends unreachable, at the
    /// last place that it may go to.
    pub fn shorten_route(&mut self, body: &Body, graph: &NavGraph, room: RoomId, leash: Leash) {
        if let LocomotionMode::OnLink { follower, in_graph: false } = self.state
            && leash.forbids(&follower.link)
            && !self.order.is_some_and(MoveOrder::is_direct)
        {
            // The nearest place is out of reach, so it makes for the anchor until another is nearer.
            let velocity = ((leash.anchor - body.feet) / DT).clamp_length_max(graph.agent.gait.speed);
            self.order = Some(MoveOrder::Steer(velocity));
            return;
        }
        let next = self.follower().map(|follower| follower.link.to).or(self.origin());
        let (Some(journey), Some(goal)) = (self.journey(), &mut self.goal) else { return };
        let cut = self.route.iter().position(|link| leash.forbids(link));
        if cut.is_some() || journey.room != room || !leash.reaches(journey.point) {
            (goal.arrives, goal.airborne, goal.exit) = (false, false, None);
        }
        if let Some((cut, next)) = cut.zip(next) {
            self.route.truncate(cut);
            goal.place = self.route.back().map_or(next.cell, |link| link.to.cell);
            self.routed_to = Some(goal.place);
        }
    }

    /// After `drive`, which has moved the feet from `before`. The end of the leash stops an order as a wall
    /// would. Terrain is stronger than the leash.
    pub fn pull_back(&mut self, body: &mut Body, before: Vec2, graph: &NavGraph, leash: Leash, tick: u64) {
        if matches!(self.ended, Some((_, JourneyStatus::Unreachable))) && tick.is_multiple_of(RETRY_EVERY) {
            self.forget_goal();
        }
        if leash.reaches(body.feet) || self.is_in_pipe() {
            return;
        }
        let (offset, velocity) = (body.feet - leash.anchor, body.velocity);
        let is_clinging = self.surface.is_some();
        let outward = if body.grounded && offset.y.abs() < leash.length {
            // Along the floor, so that a high anchor does not lift it off its feet.
            let across = (leash.length.powi(2) - offset.y.powi(2)).sqrt().copysign(offset.x);
            let back = point_to_grain(vec2(across - offset.x, 0.0)).clamp_length_max(MAX_SPEED * DT);
            step_along(body, graph.scene(), back, true);
            body.grounded = true;
            Vec2::X * offset.x.signum()
        } else {
            let end = leash.anchor + offset.clamp_length_max(leash.length);
            let to = if is_clinging && leash.reaches(before) { before } else { end };
            drag(body, graph.scene(), to, graph.agent.gait.phases);
            offset.normalize()
        };
        body.velocity = velocity - outward * velocity.dot(outward).max(0.0);

        let was_on_graph = self.origin().is_some();
        if was_on_graph {
            self.release();
        }
        let is_straining = velocity.dot(outward) > 0.0;
        match self.order {
            _ if !is_straining => {}
            // It is only drifting, or coming down from a hop or a knock, and may yet get there.
            Some(MoveOrder::Go(journey))
                if (!was_on_graph || graph.agent.gait.flies) && leash.reaches(journey.point) => {}
            Some(MoveOrder::Go(journey)) => self.ended = Some((journey, JourneyStatus::Unreachable)),
            Some(MoveOrder::Walk { walls: EdgeRule::Turn | EdgeRule::Follow, .. }) => {
                self.facing =
                    if is_clinging { self.facing.reversed() } else { self.facing.toward(-offset.x) };
            }
            _ => self.blocked = true,
        }
    }
}
