//! Moves a body along one link, one physics step a tick, within a time limit.

use serde::Serialize;

use super::agent::step_length;
use super::clings::ClingSegment;
use super::{LinkTraversalMethod, NavGraph, NavLink, NavPlace, NavPlaceKind};
use crate::geometry::{TICKS_PER_SECOND, Vec2, approach, point_to_grain, vec2};
use crate::physics::{Body, LiftSchedule, PhysicsScene, StepOptions, Trajectory, step, step_along};

const SLACK_TICKS: f32 = 60.0;

/// What a follower needs to know on each tick.
#[derive(Clone, Copy, Debug)]
pub struct LinkFollowerInput {
    pub tick: u64,
    /// Share of full speed when walking, climbing or flying.
    pub pace: f32,
    /// The next link carries on along the floor to this x, so the last step need not be a short one.
    pub continue_to_x: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkStatus {
    Moving,
    Arrived,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum LinkPhase {
    /// To the take-off point, the pipe's mouth or the lift's side.
    Approach,
    /// In the air or in the pipe, for this many ticks so far.
    InTransit(u16),
    Corner,
    /// On this leg of a cling link.
    Leg(u8),
    Boarding,
    Riding,
    /// To the place itself.
    Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LinkFollower {
    pub link: NavLink,
    phase: LinkPhase,
    /// Ticks used, as if at full pace.
    elapsed: f32,
}

impl LinkFollower {
    pub fn new(link: NavLink) -> Self {
        let is_walk = link.traversal == LinkTraversalMethod::Ground;
        Self { link, phase: if is_walk { LinkPhase::Finish } else { LinkPhase::Approach }, elapsed: 0.0 }
    }

    /// The body has not left `link.from` yet, so the link can simply be dropped.
    pub fn is_approaching(&self) -> bool {
        self.phase == LinkPhase::Approach
    }

    /// Whether the body could stop here and go on later.
    pub fn has_footing(&self) -> bool {
        match self.phase {
            LinkPhase::Approach | LinkPhase::Corner | LinkPhase::Leg(_) => true,
            LinkPhase::Finish => !matches!(self.link.traversal, LinkTraversalMethod::Lift { .. }),
            LinkPhase::InTransit(_) | LinkPhase::Boarding | LinkPhase::Riding => false,
        }
    }

    /// What holds the body up now; `None` in a jump, a fall or a pipe.
    pub fn support(&self) -> Option<NavPlaceKind> {
        let NavLink { from, to, traversal, .. } = &self.link;
        match (self.phase, traversal) {
            (LinkPhase::InTransit(_), _) => None,
            (LinkPhase::Approach, _) => Some(from.support),
            (LinkPhase::Leg(leg), &LinkTraversalMethod::Cling { corners }) => {
                Some(if ClingSegment::of(&self.link, corners, leg).is_on_floor {
                    NavPlaceKind::Floor
                } else {
                    NavPlaceKind::Cling
                })
            }
            (_, LinkTraversalMethod::Hover { .. }) if !from.is_on_floor() => Some(from.support),
            (_, LinkTraversalMethod::Hover { .. }) if to.is_on_floor() => Some(NavPlaceKind::Hanging),
            _ => Some(to.support),
        }
    }

    pub fn is_in_pipe(&self) -> bool {
        self.link.traversal == LinkTraversalMethod::Pipe && matches!(self.phase, LinkPhase::InTransit(_))
    }

    pub fn tick(&mut self, body: &mut Body, graph: &NavGraph, input: LinkFollowerInput) -> LinkStatus {
        body.try_height(&graph.terrain, graph.body_size(self.link.crouched).y);
        self.elapsed += input.pace;
        if self.elapsed > self.time_limit(graph) {
            return LinkStatus::Failed;
        }
        let NavLink { from, traversal, .. } = self.link;
        let start_x = if let LinkTraversalMethod::Air(arc) = traversal { arc.from.x } else { from.feet.x };
        if self.is_approaching() && body.feet.x != start_x {
            return moving_if(self.step_toward(body, graph, from, start_x, input.pace));
        }
        match traversal {
            LinkTraversalMethod::Lift { schedule, stop } => {
                self.ride(body, graph, input.tick, &schedule, stop)
            }
            LinkTraversalMethod::Hover { corner } => self.hover(body, graph, input.pace, corner),
            LinkTraversalMethod::Cling { corners } => self.cling(body, graph, input.pace, corners),
            LinkTraversalMethod::Air(arc) if self.phase != LinkPhase::Finish => {
                self.follow_arc(body, graph, &arc)
            }
            LinkTraversalMethod::Pipe => self.pass_through_pipe(body),
            LinkTraversalMethod::Air(_) | LinkTraversalMethod::Ground => self.finish(body, graph, input),
        }
    }

    /// Twice the link's duration, and time to wait for a lift and to get to the start from anywhere in its
    /// cell.
    fn time_limit(&self, graph: &NavGraph) -> f32 {
        let NavLink { ticks, traversal, .. } = &self.link;
        let wait =
            if let LinkTraversalMethod::Lift { schedule, .. } = traversal { schedule.period() } else { 0 };
        let slowest = step_length(graph.agent.crawl_speed.min(graph.agent.climb_speed));
        ticks * 2.0 + wait as f32 + 2.0 / slowest + SLACK_TICKS
    }

    fn count_transit_tick(&mut self) -> u16 {
        let ticks = if let LinkPhase::InTransit(ticks) = self.phase { ticks.saturating_add(1) } else { 1 };
        self.phase = LinkPhase::InTransit(ticks);
        ticks
    }

    fn follow_arc(&mut self, body: &mut Body, graph: &NavGraph, arc: &Trajectory) -> LinkStatus {
        let tick = self.count_transit_tick();
        let contacts = arc.advance(body, graph.scene(), tick);
        if tick < arc.ticks {
            return moving_if(!(contacts.wall || contacts.ceiling || body.grounded));
        }
        self.phase = LinkPhase::Finish;
        if body.feet == self.link.to.feet { LinkStatus::Arrived } else { moving_if(body.feet == arc.to) }
    }

    fn pass_through_pipe(&mut self, body: &mut Body) -> LinkStatus {
        body.velocity = Vec2::ZERO;
        if f32::from(self.count_transit_tick()) < self.link.ticks.min(u16::MAX.into()) {
            return LinkStatus::Moving;
        }
        (body.feet, body.grounded) = (self.link.to.feet, self.link.to.is_on_floor());
        LinkStatus::Arrived
    }

    fn hover(&mut self, body: &mut Body, graph: &NavGraph, pace: f32, corner: Vec2) -> LinkStatus {
        if self.phase != LinkPhase::Finish {
            self.phase = if body.feet == corner { LinkPhase::Finish } else { LinkPhase::Corner };
        }
        let target = if self.phase == LinkPhase::Corner { corner } else { self.link.to.feet };
        let clear = hover_step(body, graph, target, pace);
        if body.feet == self.link.to.feet { LinkStatus::Arrived } else { moving_if(clear) }
    }

    fn cling(&mut self, body: &mut Body, graph: &NavGraph, pace: f32, corners: [Vec2; 2]) -> LinkStatus {
        let first = if let LinkPhase::Leg(number) = self.phase { number } else { 0 };
        let mut legs = (first..ClingSegment::COUNT)
            .map(|number| (number, ClingSegment::of(&self.link, corners, number)));
        let mut is_clear = false;
        if let Some((number, leg)) = legs.find(|(_, leg)| leg.left_from(body.feet) != Vec2::ZERO) {
            let offset = equal_step(leg.left_from(body.feet), graph.agent.gait.speed * pace);
            is_clear = step_along(body, graph.scene(), offset, leg.is_on_floor);
            self.phase = LinkPhase::Leg(number);
        }
        if body.feet == self.link.to.feet { LinkStatus::Arrived } else { moving_if(is_clear) }
    }

    fn finish(&mut self, body: &mut Body, graph: &NavGraph, input: LinkFollowerInput) -> LinkStatus {
        let (to, end) = (self.link.to, self.link.to.feet);
        let ahead = end.x - body.feet.x;
        let x = match input.continue_to_x {
            Some(x) if to.is_on_floor() && (x - end.x) * ahead >= 0.0 => x,
            _ => end.x,
        };
        if !self.step_toward(body, graph, to, x, input.pace) {
            LinkStatus::Failed
        } else if (end.x - body.feet.x) * ahead > 0.0 {
            LinkStatus::Moving
        } else if (body.feet.y - end.y).abs() <= (body.feet.x - end.x).abs() + 0.5 {
            LinkStatus::Arrived
        } else {
            LinkStatus::Failed
        }
    }

    fn ride(
        &mut self,
        body: &mut Body,
        graph: &NavGraph,
        tick: u64,
        lift: &LiftSchedule,
        stop: u8,
    ) -> LinkStatus {
        let (here, there, end) = (usize::from(stop), usize::from(1 - stop), self.link.to.feet);
        let (platform, rest_left) = (lift.platform_at(tick), lift.rest_ticks_left(here, tick));
        if self.is_approaching() {
            if rest_left.is_none_or(|left| left < boarding_ticks(graph, &self.link, lift, stop)) {
                return moving_if(walk_step(body, graph.scene(), 0.0));
            }
            self.phase = LinkPhase::Boarding;
        }
        if self.phase == LinkPhase::Boarding && rest_left.is_none() {
            self.phase = LinkPhase::Riding;
        }
        let has_stopped = lift.rest_ticks_left(there, tick).is_some() && platform.shift == Vec2::ZERO;
        if self.phase == LinkPhase::Riding && has_stopped {
            self.phase = LinkPhase::Finish;
        }
        // While it rides, the body crosses the platform to the side that it will leave by.
        let aboard = |x| clamp_to_platform(platform.left, platform.right, body.size.x, x);
        let target = match self.phase {
            LinkPhase::Finish => end.x,
            LinkPhase::Riding => aboard(platform.left + (end.x - lift.stops[there].x)) - platform.shift.x,
            _ => aboard(self.link.from.feet.x),
        };
        let x = approach(body.feet.x, target, step_length(graph.agent.ground_speed(self.link.crouched)));
        let clear = walk_step(body, PhysicsScene { lifts: &[platform], ..graph.scene() }, x - body.feet.x);
        if self.phase == LinkPhase::Finish && body.feet == end {
            LinkStatus::Arrived
        } else {
            moving_if(clear)
        }
    }

    /// One step toward `x`, supported as at `place`. Returns false if the body is stopped or loses its floor.
    fn step_toward(&self, body: &mut Body, graph: &NavGraph, place: NavPlace, x: f32, pace: f32) -> bool {
        if !place.is_on_floor() {
            return hover_step(body, graph, vec2(x, body.feet.y), pace);
        }
        let length = step_length(graph.agent.ground_speed(self.link.crouched) * pace);
        walk_step(body, graph.scene(), approach(body.feet.x, x, length) - body.feet.x)
    }
}

/// The ticks that a lift must still rest for a body beside it to get wholly aboard.
pub(super) fn boarding_ticks(graph: &NavGraph, link: &NavLink, lift: &LiftSchedule, stop: u8) -> u32 {
    let (left, x) = (lift.stops[usize::from(stop)].x, link.from.feet.x);
    let aboard = clamp_to_platform(left, left + lift.width, graph.body_size(link.crouched).x, x);
    ((aboard - x).abs() / step_length(graph.agent.ground_speed(link.crouched))).ceil() as u32
}

/// The x nearest to `x` at which a body of `width` is between `left` and `right`, as far as it can be.
fn clamp_to_platform(left: f32, right: f32, width: f32, x: f32) -> f32 {
    let margin = width.min(right - left) / 2.0;
    x.clamp(left + margin, right - margin)
}

fn walk_step(body: &mut Body, scene: PhysicsScene, dx: f32) -> bool {
    (body.velocity, body.grounded) = (vec2(dx * TICKS_PER_SECOND, 0.0), true);
    !step(body, scene, StepOptions::NORMAL).wall && body.grounded
}

/// One of the equal steps that cover exactly what is `left`.
fn equal_step(left: Vec2, speed: f32) -> Vec2 {
    point_to_grain(left / (left.length() / step_length(speed)).round().max(1.0))
}

fn hover_step(body: &mut Body, graph: &NavGraph, target: Vec2, pace: f32) -> bool {
    body.velocity = equal_step(target - body.feet, graph.agent.hover_speed() * pace) * TICKS_PER_SECOND;
    let contacts = step(body, graph.scene(), StepOptions::WEIGHTLESS);
    !(contacts.wall || contacts.ceiling)
}

fn moving_if(clear: bool) -> LinkStatus {
    if clear { LinkStatus::Moving } else { LinkStatus::Failed }
}
