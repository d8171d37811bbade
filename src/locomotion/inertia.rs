//! `body.acceleration`: a body that takes time to speed up, turn and stop.

use super::direct::ledge_ahead;
use super::{AnimState, EdgeRule, Journey, Locomotion, LocomotionMode, MoveOrder};
use crate::geometry::{Aabb, DT, TICKS_PER_SECOND, Vec2, approach, ceil};
use crate::nav::{LinkTraversalMethod, NavGraph, NavLink, NavPlace};
use crate::physics::{Body, PhysicsScene, StepOptions, fits, step};

/// With less, the last step to a point would round to nothing. 0 is no inertia at all.
pub const LEAST_ACCELERATION: f32 = 0.5;
/// It plans to brake with this share of its acceleration, and keeps the rest for steering.
const BRAKING_SHARE: f32 = 0.9;
/// It looks along its route this many tiles past where it could stop, and never farther than the second.
const LOOK_AHEAD: f32 = 2.0;
const LONGEST_LOOK_AHEAD: f32 = 24.0;
/// A straight flight is tested in pieces this long.
const SWEEP_LENGTH: f32 = 0.5;
/// After drifting behind terrain it follows this many links exactly, so that it always gets on.
const EXACT_LINKS: u8 = 2;

/// The velocity toward a point `offset` away, at no more than `speed`, from which it can still stop there.
pub fn arrival_velocity(offset: Vec2, mut speed: f32, acceleration: f32) -> Vec2 {
    if acceleration > 0.0 {
        let braking = acceleration * BRAKING_SHARE;
        let half_step = braking * DT / 2.0;
        speed =
            speed.min(((half_step.powi(2) + 2.0 * braking * offset.length()).sqrt() - half_step).max(0.0));
    }
    (offset * TICKS_PER_SECOND).clamp_length_max(speed)
}

impl Locomotion {
    /// The sideways speed of a body that does not fly, which had `momentum` and has been given its order's.
    pub(super) fn ground_speed(
        &self,
        body: &Body,
        scene: PhysicsScene,
        momentum: f32,
        acceleration: f32,
    ) -> f32 {
        let speed = approach(momentum, body.velocity.x, acceleration * DT);
        let may_fall =
            matches!(self.order, Some(MoveOrder::Steer(_) | MoveOrder::Walk { ledges: EdgeRule::Fall, .. }));
        if !may_fall && ledge_ahead(body, scene, self.facing.toward(speed), speed.abs() * DT) {
            0.0
        } else {
            speed
        }
    }

    /// Steers for the farthest place of its route that it can fly straight to, which counts as the place that
    /// it is at. Returns false if it leaves this tick to `drive`: with no journey, at the journey's end, and
    /// on a link that is not a plain flight.
    pub(super) fn steer_along_route(&mut self, body: &mut Body, graph: &NavGraph, acceleration: f32) -> bool {
        if graph.agent.gait.phases || self.previewing {
            return false;
        }
        let Some(Journey { pace, .. }) = self.journey() else {
            // It coasts to a stop off the graph.
            if self.origin().is_some() && self.has_footing() {
                self.hold(true);
            }
            self.exact_links = 0;
            return false;
        };
        let Some(mut place) = self.place_to_steer_from(body, graph) else { return false };
        let (speed, is_on_graph) =
            (graph.agent.gait.speed * pace * self.slow.pace(), body.feet == place.feet);
        let reach =
            (speed.powi(2) / (2.0 * acceleration * BRAKING_SHARE) + LOOK_AHEAD).min(LONGEST_LOOK_AHEAD);
        while let Some(link) = self.route.front()
            && is_plain_flight(link)
            && link.to.feet.distance(body.feet) <= reach
            && is_clear(graph, body, link.to.feet)
        {
            place = link.to;
            self.route.pop_front();
        }
        self.state = LocomotionMode::AtPlace(place);
        let last_steps = if self.route.is_empty() { self.last_steps(graph, place, place.feet) } else { None };
        let aim = last_steps.map_or(place.feet, |link| link.to.feet);
        if aim == body.feet {
            return false;
        }

        let wanted = arrival_velocity(aim - body.feet, speed, acceleration);
        if is_on_graph {
            // A link that was followed exactly leaves it with more speed than it could have gained.
            body.velocity = wanted.clamp_length_max(body.velocity.length());
        }
        let tried = body.velocity.move_towards(wanted, acceleration * DT);
        body.velocity = tried;
        let (contacts, left) = (step(body, graph.scene(), StepOptions::WEIGHTLESS), aim - body.feet);
        (self.facing, self.anim) = (self.facing.toward(wanted.x), AnimState::Fly);
        if (contacts.wall && left.x * tried.x > 0.0)
            || (contacts.ceiling && left.y < 0.0)
            || (body.grounded && left.y > 0.0)
        {
            self.release();
            self.exact_links = EXACT_LINKS;
        }
        true
    }

    fn place_to_steer_from(&mut self, body: &Body, graph: &NavGraph) -> Option<NavPlace> {
        match self.state {
            LocomotionMode::AtPlace(_) if self.exact_links > 0 => {
                self.exact_links -= 1;
                None
            }
            _ if self.exact_links > 0 || body.size != graph.body_size(false) => None,
            LocomotionMode::AtPlace(place) if !place.crouched => Some(place),
            LocomotionMode::OnLink { follower, in_graph: false } if is_plain_flight(&follower.link) => {
                Some(follower.link.to)
            }
            _ => None,
        }
    }
}

fn is_plain_flight(link: &NavLink) -> bool {
    matches!(link.traversal, LinkTraversalMethod::Hover { .. }) && !link.crouched && !link.to.crouched
}

fn is_clear(graph: &NavGraph, body: &Body, to: Vec2) -> bool {
    let pieces = ceil(body.feet.distance(to) / SWEEP_LENGTH);
    let end = |piece: i32| body.feet + (to - body.feet) * (piece as f32 / pieces as f32);
    (0..pieces).all(|piece| fits(graph.terrain(), Aabb::swept(end(piece), end(piece + 1), body.size)))
}
