//! One tick of a creature's body.

use super::{AnimState, FREE, JourneyStatus, Locomotion, MoveOrder, MoveState};
use crate::geometry::{DT, TICKS_PER_SECOND, Vec2, approach, to_ticks, vec2};
use crate::nav::{
    BodySupport, FollowInput, LinkFollower, LinkKind, LinkStatus, LinkTraversal, NavContext, NavGraph,
    NavLink, NavPlace, SLOWEST_PACE,
};
use crate::physics::{Body, JumpLimits, LiftPlatform, PhysicsScene, StepOptions, fits, step, touches_spikes};
use crate::tuning::NavTuning;

const ORDER_GAP_TICKS: u8 = 2;
/// A quarry in mid-air that has been still this long is not coming down.
const HANGING_TICKS: u8 = 12;
/// A leap is this much flatter than a travelling jump, and a flyer's dart this much faster than its flight.
const LEAP_SPEED_FACTOR: f32 = 2.0;

/// What happened to the body during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveEvents {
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
        decks: &[LiftPlatform],
        tick: u64,
        tuning: &NavTuning,
    ) -> MoveEvents {
        let (before, site) = (*body, graph.context());
        let mut stride = MoveEvents::default();
        self.ended = None;
        if let Some(MoveOrder::Leap(point)) = self.order.filter(|_| self.report().has_footing) {
            self.leap(body, site, point);
        }
        if let MoveState::OnLink { follower: pilot, in_graph: true } = self.state
            && pilot.is_approaching()
            && self.journey().is_none()
            && !self.previewing
        {
            self.state = MoveState::AtPlace(pilot.link.from);
        }
        if let MoveState::AtPlace(place) = self.state {
            self.start_next_link(body, site, graph, place);
        }
        match self.state {
            MoveState::Free { stun_ticks: limp, knocked } => {
                self.move_freely(body, PhysicsScene { lifts: decks, ..site.scene() }, site, limp, knocked)
            }
            MoveState::AtPlace(place) => self.stand(body, Some(place.support)),
            MoveState::OnLink { follower: pilot, .. }
                if self.order == Some(MoveOrder::Stop)
                    && pilot.has_footing()
                    && !touches_spikes(site.terrain, body.bounds()) =>
            {
                self.stand(body, pilot.support())
            }
            MoveState::OnLink { follower: pilot, in_graph: charted } => {
                stride.failed = self.follow_link(body, site, graph, tick, pilot, charted);
                if let Some(link) = stride.failed {
                    let ends = (link.from.cell, link.to.cell);
                    self.failed_links.extend((!self.failed_links.contains(&ends)).then_some(ends));
                    self.retry_failed_at = tick + u64::from(to_ticks(tuning.avoid_failed));
                }
            }
        }
        self.previewing &= matches!(self.state, MoveState::OnLink { .. });
        if let MoveState::AtPlace(place) = self.state {
            stride.exit = self.check_arrival(body, graph, place);
        }
        if !matches!(self.state, MoveState::Free { knocked: true, .. }) {
            self.facing = self.facing.toward(body.velocity.x);
        }
        let ballistic = matches!(self.anim, AnimState::Jump | AnimState::Fall | AnimState::Tumble);
        stride.jumped = before.grounded && self.anim == AnimState::Jump;
        stride.landing = (body.grounded
            && !before.grounded
            && (ballistic || before.velocity.y > site.agent.hover_speed()))
        .then_some(before.velocity.y);
        stride
    }

    /// Starts the route's next link, or the last few steps to the very point.
    fn start_next_link(&mut self, body: &Body, site: NavContext, graph: &NavGraph, place: NavPlace) {
        let exact_x = self.exact_x(place.cell == self.goal.map_or(place.cell, |aim| aim.place));
        if let Some(mut link) = self.route.pop_front() {
            let last = self.goal.is_some_and(|aim| aim.place == link.to.cell) && self.route.is_empty();
            let exact_end = self.exact_x(last && link.traversal == LinkTraversal::Ground);
            if let Some(steps) = exact_end.and_then(|x| graph.walk_within(site, link.to, link.to.feet, x)) {
                link.to = steps.to;
            }
            self.state = MoveState::OnLink { follower: LinkFollower::new(link), in_graph: true };
        } else if let Some(link) = exact_x.and_then(|x| graph.walk_within(site, place, body.feet, x)) {
            self.state = MoveState::OnLink { follower: LinkFollower::new(link), in_graph: false };
        } else if place.support == BodySupport::MidairExit {
            self.release();
        }
    }

    /// The x to end at, if `wanted` and the journey ends in this room at a point that can be reached.
    fn exact_x(&self, wanted: bool) -> Option<f32> {
        let aim = self.goal.filter(|aim| wanted && aim.arrives && aim.exit.is_none());
        aim.and(self.journey()).map(|journey| journey.point.x)
    }

    /// Returns the link if it failed.
    fn follow_link(
        &mut self,
        body: &mut Body,
        site: NavContext,
        graph: &NavGraph,
        tick: u64,
        mut pilot: LinkFollower,
        charted: bool,
    ) -> Option<NavLink> {
        self.standing_ticks = 0;
        let link = pilot.link;
        let pace = self
            .journey()
            .filter(|_| link.kind != LinkKind::Lift)
            .map_or(1.0, |journey| journey.pace.clamp(SLOWEST_PACE, 1.0));
        let next = self.route.front().filter(|next| next.crouched == link.crouched);
        let status = pilot.tick(
            body,
            site,
            FollowInput { tick, pace, continue_to_x: next.and_then(NavLink::first_step) },
        );
        self.anim = match pilot.support() {
            None if pilot.is_in_pipe() => AnimState::Pipe,
            None => airborne_anim(body),
            Some(BodySupport::Floor) if link.kind == LinkKind::Lift && body.velocity.x == 0.0 => {
                AnimState::Idle
            }
            Some(BodySupport::Floor) if link.crouched => AnimState::Crawl,
            Some(BodySupport::Floor) => AnimState::Run,
            Some(_) if site.agent.gait.flies => AnimState::Fly,
            Some(_) => AnimState::Climb,
        };
        match status {
            LinkStatus::Moving => self.state = MoveState::OnLink { follower: pilot, in_graph: charted },
            LinkStatus::Arrived => {
                let place = graph.place_at(link.to.cell).unwrap_or(link.to);
                (body.grounded, self.state) =
                    (place.support == BodySupport::Floor, MoveState::AtPlace(place));
            }
            LinkStatus::Failed => self.release(),
        }
        (status == LinkStatus::Failed).then_some(link)
    }

    fn stand(&mut self, body: &mut Body, hold: Option<BodySupport>) {
        body.velocity = Vec2::ZERO;
        self.standing_ticks = self.standing_ticks.saturating_add(1);
        // A tree takes a tick or two to notice an arrival and start again, which should not show.
        let between_orders = self.standing_ticks <= ORDER_GAP_TICKS && self.order != Some(MoveOrder::Stop);
        if !(between_orders && matches!(self.anim, AnimState::Run | AnimState::Crawl | AnimState::Fly)) {
            self.anim = if hold == Some(BodySupport::Hanging) { AnimState::Climb } else { AnimState::Idle };
        }
    }

    /// Records how the journey has ended, if it has. Returns the exit to take if it goes on from here.
    fn check_arrival(&mut self, body: &mut Body, graph: &NavGraph, place: NavPlace) -> Option<usize> {
        if self.route.is_empty() {
            body.try_height(graph.terrain(), graph.agent.gait.size(place.crouched).y);
        }
        let (journey, aim) = (self.journey()?, self.goal.filter(|aim| aim.place == place.cell)?);
        // A last link through the air leaves a few steps to take; standing still means that none could be.
        let steps_left = aim.arrives
            && body.velocity != Vec2::ZERO
            && place.support == BodySupport::Floor
            && graph.nearest_x(place, journey.point.x) != body.feet.x;
        let may_come_down =
            aim.airborne && journey.target_id.is_some() && self.target_still_ticks < HANGING_TICKS;
        if aim.exit.is_none() && !steps_left && !may_come_down {
            self.ended = Some((
                journey,
                if aim.arrives { JourneyStatus::Arrived } else { JourneyStatus::Unreachable },
            ));
        }
        aim.exit
    }

    fn move_freely(
        &mut self,
        body: &mut Body,
        space: PhysicsScene,
        site: NavContext,
        limp: u32,
        knocked: bool,
    ) {
        let gait = &site.agent.gait;
        body.try_height(space.terrain, gait.size(false).y);
        // A body that found no way back onto the graph walks on until it drops off, or meets, one.
        let wedged = !fits(space.terrain, body.bounds());
        let blunders =
            body.grounded && !knocked && !wedged && body.velocity.y >= 0.0 && self.journey().is_some();
        self.ended = self.journey().filter(|_| wedged).map(|journey| (journey, JourneyStatus::Unreachable));
        if blunders {
            body.velocity.x = self.facing.sign() * gait.speed / 2.0;
        } else if body.grounded && body.velocity.y >= 0.0 && (knocked || !gait.flies) {
            body.velocity.x = approach(body.velocity.x, 0.0, space.physics.friction * DT);
        }
        let darting = gait.flies && !knocked && limp > 0;
        if step(body, space, if darting { StepOptions::WEIGHTLESS } else { StepOptions::NORMAL }).wall
            && blunders
        {
            self.facing = self.facing.toward(-self.facing.sign());
        }
        self.state = MoveState::Free { stun_ticks: limp.saturating_sub(1), knocked };
        self.anim = match body.grounded {
            _ if knocked => AnimState::Tumble,
            _ if darting => AnimState::Fly,
            true if blunders => AnimState::Run,
            true => AnimState::Idle,
            false => airborne_anim(body),
        };
    }

    fn leap(&mut self, body: &mut Body, site: NavContext, point: Vec2) {
        let gait = &site.agent.gait;
        let (up, across, down) =
            (f32::from(gait.jump_up), f32::from(gait.jump_across), f32::from(gait.jump_down));
        let offset = (point - body.feet).clamp(vec2(-across, -up), vec2(across, down));
        self.release();
        if gait.flies {
            let ticks =
                (offset.length() / (gait.speed * LEAP_SPEED_FACTOR) * TICKS_PER_SECOND).ceil().max(1.0);
            (body.velocity, body.grounded) = (offset / ticks * TICKS_PER_SECOND, false);
            self.state = MoveState::Free { stun_ticks: ticks as u32, knocked: false };
            return;
        }
        let limits = site.agent.jump_limits();
        let limits = JumpLimits { preferred_step_x: limits.preferred_step_x * LEAP_SPEED_FACTOR, ..limits };
        if let Some(arc) = limits.ideal(&site.agent.physics, body.feet, body.feet + offset) {
            body.velocity = vec2((arc.step_x * TICKS_PER_SECOND).copysign(offset.x), -arc.launch_speed);
            self.state = FREE;
        }
    }
}

fn airborne_anim(body: &Body) -> AnimState {
    if body.velocity.y < 0.0 { AnimState::Jump } else { AnimState::Fall }
}
