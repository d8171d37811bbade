//! One tick of a creature's body.

use super::{AnimState, JourneyStatus, Locomotion, LocomotionMode, MoveOrder};
use crate::geometry::{DT, GRAIN, TICKS_PER_SECOND, Vec2, approach, to_ticks, vec2};
use crate::nav::{LinkFollower, LinkFollowerInput, LinkKind, LinkStatus, LinkTraversalMethod, NavPlaceKind};
use crate::nav::{NavGraph, NavLink, NavPlace, SLOWEST_PACE};
use crate::physics::{Body, LiftPlatform, PhysicsScene, StepOptions, fits, step, touches_spikes};
use crate::tuning::NavTuning;

const ORDER_GAP_TICKS: u8 = 2;
/// A target in mid-air that has been still this long is not coming down.
const HOVERING_TICKS: u8 = 12;
/// Nor is one that has been up there this long, such as a flyer that flutters overhead.
const LONGEST_FALL_TICKS: u8 = 120;
/// A leap is this much flatter than a travelling jump, and a flyer's dart this much faster than its flight.
const LEAP_SPEED_FACTOR: f32 = 2.0;
/// The share of its speed that a flyer keeps on each tick of a level knock.
const LEVEL_KNOCK_DAMPING: f32 = 0.95;

/// What happened to the body during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LocomotionEvents {
    pub jumped: bool,
    /// The speed at which it met the ground.
    pub landing: Option<f32>,
    /// A link that it could not finish.
    pub failed: Option<NavLink>,
    /// It has reached the exit that its journey leads through.
    pub exit: Option<usize>,
}

impl Locomotion {
    pub fn drive(
        &mut self,
        body: &mut Body,
        graph: &NavGraph,
        lifts: &[LiftPlatform],
        tick: u64,
        tuning: &NavTuning,
        acceleration: f32,
    ) -> LocomotionEvents {
        let (before, was_clinging, mut events) = (*body, self.surface.is_some(), LocomotionEvents::default());
        (self.ended, self.blocked) = (None, false);
        self.take_direct_order(body, graph);
        if acceleration > 0.0 && graph.agent.gait.flies && self.steer_along_route(body, graph, acceleration) {
            return events;
        }
        match (self.order, &self.state) {
            (Some(MoveOrder::Leap(point)), _) if self.has_footing() => self.leap(body, graph, point),
            (Some(MoveOrder::Go(_)), _) => {}
            // With no journey, a link that has not begun is dropped.
            (_, LocomotionMode::OnLink { follower, in_graph: true })
                if follower.is_approaching() && !self.previewing =>
            {
                self.state = LocomotionMode::AtPlace(follower.link.from);
            }
            _ => {}
        }
        if let LocomotionMode::AtPlace(place) = self.state {
            self.start_next_link(body, graph, place);
        }
        match self.state {
            LocomotionMode::Free { ticks, knocked } if graph.agent.gait.phases => {
                self.drift(body, graph, ticks, knocked)
            }
            LocomotionMode::Free { ticks, knocked } => self.move_freely(body, graph, lifts, ticks, knocked),
            LocomotionMode::Direct { hop, .. } => {
                events.exit = self.move_directly(body, graph, lifts, hop, acceleration)
            }
            LocomotionMode::AtPlace(place) => self.stand(body, Some(place.support)),
            LocomotionMode::OnLink { follower, in_graph } => {
                let stops = self.order == Some(MoveOrder::Stop) && follower.has_footing();
                if stops && !touches_spikes(graph.terrain(), body.bounds()) {
                    self.stand(body, follower.support());
                } else if self.follow_link(body, graph, tick, follower, in_graph) == LinkStatus::Failed {
                    let ends = (follower.link.from.cell, follower.link.to.cell);
                    if !self.failed_links.contains(&ends) {
                        self.failed_links.push(ends);
                    }
                    self.retry_failed_at = tick + u64::from(to_ticks(tuning.avoid_failed));
                    events.failed = Some(follower.link);
                }
            }
        }
        if !(body.grounded && matches!(self.state, LocomotionMode::Free { .. })) {
            self.walls_met = 0;
        }
        if let Some(goal) = self.goal {
            self.target_airborne_ticks =
                if goal.airborne { self.target_airborne_ticks.saturating_add(1) } else { 0 };
        }
        self.previewing &= matches!(self.state, LocomotionMode::OnLink { .. });
        if let LocomotionMode::AtPlace(place) = self.state {
            events.exit = self.check_arrival(body, graph, place);
        }
        if !matches!(self.state, LocomotionMode::Free { knocked: true, .. } | LocomotionMode::Direct { .. }) {
            self.facing = self.facing.toward(body.velocity.x);
        }
        if graph.agent.gait.clings {
            self.update_surface(body, graph.terrain(), body.feet - before.feet);
        }
        events.jumped = before.grounded && self.anim == AnimState::Jump;
        let ballistic = matches!(self.anim, AnimState::Jump | AnimState::Fall | AnimState::Tumble);
        let is_fast = before.velocity.y > graph.agent.hover_speed() && !was_clinging;
        if body.grounded && !before.grounded && (ballistic || is_fast) {
            events.landing = Some(before.velocity.y);
        }
        events
    }

    /// Starts the route's next link, or the last few steps to the journey's exact point.
    fn start_next_link(&mut self, body: &Body, graph: &NavGraph, place: NavPlace) {
        if let Some(mut link) = self.route.pop_front() {
            if self.route.is_empty()
                && link.traversal == LinkTraversalMethod::Ground
                && let Some(steps) = self.last_steps(graph, link.to, link.to.feet)
            {
                link.to = steps.to;
            }
            self.start_link(link, true);
        } else if let Some(link) = self.last_steps(graph, place, body.feet) {
            self.start_link(link, false);
        } else if place.support == NavPlaceKind::MidairExit {
            self.release();
        }
    }

    /// The walk from `from` to the journey's exact point, if the journey arrives at `place`.
    pub(super) fn last_steps(&self, graph: &NavGraph, place: NavPlace, from: Vec2) -> Option<NavLink> {
        let (goal, journey) = (self.goal?, self.journey()?);
        let ends_here = goal.place == place.cell && goal.arrives && goal.exit.is_none();
        if ends_here { graph.walk_within(place, from, journey.point.x) } else { None }
    }

    fn follow_link(
        &mut self,
        body: &mut Body,
        graph: &NavGraph,
        tick: u64,
        mut follower: LinkFollower,
        in_graph: bool,
    ) -> LinkStatus {
        self.standing_ticks = 0;
        let link = follower.link;
        let pace = match self.journey() {
            Some(journey) if link.kind != LinkKind::Lift => {
                (journey.pace * self.slow.pace()).clamp(SLOWEST_PACE, 1.0)
            }
            _ => 1.0,
        };
        // Only the last step needs the next link, and in a crowd reading that is a cache miss.
        let longest_step = graph.agent.ground_speed(link.crouched) * DT + GRAIN;
        let is_ending = (link.to.feet.x - body.feet.x).abs() <= longest_step;
        let next =
            if is_ending { self.route.front().filter(|next| next.crouched == link.crouched) } else { None };
        let continue_to_x = next.and_then(NavLink::first_step);
        let status = follower.tick(body, graph, LinkFollowerInput { tick, pace, continue_to_x });
        self.anim = match follower.support() {
            None if follower.is_in_pipe() => AnimState::Pipe,
            None => airborne_anim(body),
            Some(NavPlaceKind::Floor) if link.kind == LinkKind::Lift && body.velocity.x == 0.0 => {
                AnimState::Idle
            }
            Some(NavPlaceKind::Floor) if link.crouched => AnimState::Crawl,
            Some(NavPlaceKind::Floor | NavPlaceKind::Cling) => AnimState::Run,
            Some(_) if graph.agent.gait.flies => AnimState::Fly,
            Some(_) => AnimState::Climb,
        };
        match status {
            LinkStatus::Moving => self.state = LocomotionMode::OnLink { follower, in_graph },
            LinkStatus::Arrived => {
                let place = graph.place_at(link.to.cell).unwrap_or(link.to);
                (body.grounded, self.state) = (place.is_on_floor(), LocomotionMode::AtPlace(place));
            }
            LinkStatus::Failed => self.release(),
        }
        status
    }

    fn stand(&mut self, body: &mut Body, support: Option<NavPlaceKind>) {
        body.velocity = Vec2::ZERO;
        self.standing_ticks = self.standing_ticks.saturating_add(1);
        // A tree takes a tick or two to notice an arrival and start again, which should not show.
        let between_orders = self.standing_ticks <= ORDER_GAP_TICKS && self.order != Some(MoveOrder::Stop);
        if !(between_orders && matches!(self.anim, AnimState::Run | AnimState::Crawl | AnimState::Fly)) {
            self.anim =
                if support == Some(NavPlaceKind::Hanging) { AnimState::Climb } else { AnimState::Idle };
        }
    }

    /// Records how the journey has ended, if it has. Returns the exit to take if it goes on from here.
    fn check_arrival(&mut self, body: &mut Body, graph: &NavGraph, place: NavPlace) -> Option<usize> {
        if self.route.is_empty() {
            body.try_height(graph.terrain(), graph.body_size(place.crouched).y);
        }
        let (journey, goal) = (self.journey()?, self.goal.filter(|goal| goal.place == place.cell)?);
        // A last link through the air leaves a few steps to take; standing still means that none could be.
        let steps_left = goal.arrives
            && body.velocity != Vec2::ZERO
            && place.is_on_floor()
            && graph.nearest_x(place, journey.point.x) != body.feet.x;

        let may_land = goal.airborne
            && journey.target_id.is_some()
            && self.target_still_ticks < HOVERING_TICKS
            && self.target_airborne_ticks < LONGEST_FALL_TICKS;
        if goal.exit.is_none() && !steps_left && !may_land {
            let status = if goal.arrives { JourneyStatus::Arrived } else { JourneyStatus::Unreachable };
            self.ended = Some((journey, status));
        }
        goal.exit
    }

    fn move_freely(
        &mut self,
        body: &mut Body,
        graph: &NavGraph,
        lifts: &[LiftPlatform],
        ticks: u32,
        knocked: bool,
    ) {
        let (gait, scene) = (&graph.agent.gait, PhysicsScene { lifts, ..graph.scene() });
        body.try_height(scene.terrain, gait.size(false).y);
        let (in_wall, on_ground) =
            (!fits(scene.terrain, body.bounds()), body.grounded && body.velocity.y >= 0.0);
        let is_trapped = in_wall || self.is_trapped();
        if is_trapped && let Some(journey) = self.journey() {
            self.ended = Some((journey, JourneyStatus::Unreachable));
        }
        // A body that found no link back onto the graph walks on until it finds one or drops off an edge.
        let walks = on_ground && !knocked && !is_trapped && self.journey().is_some();
        let is_level = knocked && self.is_knock_level;
        if walks {
            body.velocity.x = self.facing.sign() * gait.speed / 2.0;
        } else if is_level {
            body.velocity *= LEVEL_KNOCK_DAMPING;
        } else if on_ground && (knocked || !gait.flies) {
            body.velocity.x = approach(body.velocity.x, 0.0, scene.physics.friction * DT);
        }
        let darting = gait.flies && (!knocked || is_level) && ticks > 0;
        let contacts = step(body, scene, if darting { StepOptions::WEIGHTLESS } else { StepOptions::NORMAL });
        if contacts.wall && walks {
            (self.facing, self.walls_met) = (self.facing.reversed(), self.walls_met + 1);
        }
        self.state = LocomotionMode::Free { ticks: ticks.saturating_sub(1), knocked };
        self.anim = match body.grounded {
            _ if knocked => AnimState::Tumble,
            _ if darting => AnimState::Fly,
            true if walks => AnimState::Run,
            true => AnimState::Idle,
            false => airborne_anim(body),
        };
    }

    fn leap(&mut self, body: &mut Body, graph: &NavGraph, point: Vec2) {
        let (gait, mut limits) = (&graph.agent.gait, graph.agent.jump_limits());
        let [up, across, down] = [gait.jump_up, gait.jump_across, gait.jump_down].map(f32::from);
        let offset = (point - body.feet).clamp(vec2(-across, -up), vec2(across, down));
        limits.preferred_step_x *= LEAP_SPEED_FACTOR;
        self.release();
        if gait.flies {
            let seconds = offset.length() / (gait.speed * LEAP_SPEED_FACTOR);
            let ticks = (seconds * TICKS_PER_SECOND).ceil().max(1.0);
            (body.velocity, body.grounded) = (offset / ticks * TICKS_PER_SECOND, false);
            self.state = LocomotionMode::Free { ticks: ticks as u32, knocked: false };
        } else if let Some(arc) = limits.ideal(&graph.agent.physics, body.feet, body.feet + offset) {
            body.velocity = vec2((arc.step_x * TICKS_PER_SECOND).copysign(offset.x), -arc.launch_speed);
        }
    }
}

pub(super) fn airborne_anim(body: &Body) -> AnimState {
    if body.velocity.y < 0.0 { AnimState::Jump } else { AnimState::Fall }
}
