//! Links into movement and animation state. This layer sits between behaviours and physics: it keeps its
//! order when a behaviour restarts, and gets a body back onto the graph from wherever it is knocked.

mod aim;
mod drive;
mod order;
mod plan;

use std::collections::VecDeque;

pub use aim::RouteGoal;
pub use drive::MoveEvents;
pub use order::{AnimState, Journey, JourneyStatus, MoveOrder, MoveReport};
pub use plan::PlanContext;
use serde::Serialize;

use crate::geometry::{Cell, Facing, Vec2};
use crate::nav::{BodySupport, LinkFollower, NavGraph, NavLink, NavPlace};
use crate::physics::{Body, floor_between};

/// An order is kept through this many ticks without one.
const ORDER_TIMEOUT_TICKS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum MoveState {
    /// Under plain physics, and helpless for `limp` more ticks.
    Free {
        stun_ticks: u32,
        knocked: bool,
    },
    AtPlace(NavPlace),
    /// On a link of the graph if `charted`, else on one made up to get back to it.
    OnLink {
        follower: LinkFollower,
        in_graph: bool,
    },
}

const FREE: MoveState = MoveState::Free { stun_ticks: 0, knocked: false };

#[derive(Clone, Debug, Serialize)]
pub struct Locomotion {
    pub facing: Facing,
    state: MoveState,
    order: Option<MoveOrder>,
    /// Ticks since the order was last given.
    ticks_without_order: u8,
    /// Ticks for which the journey's point has not moved.
    target_still_ticks: u8,
    /// Ticks for which the body has stood still.
    standing_ticks: u8,
    goal: Option<RouteGoal>,
    /// The links that follow the one being travelled.
    route: VecDeque<NavLink>,
    /// The goal that the route answers.
    routed_to: Option<Cell>,

    failed_links: Vec<(Cell, Cell)>,
    /// The tick on which the failed links are forgiven.
    retry_failed_at: u64,
    /// The first tick on which a stranded body looks for a way back onto the graph again.
    rejoin_at: u64,
    ended: Option<(Journey, JourneyStatus)>,
    anim: AnimState,
    /// On a link that it was put on, and deaf to orders until that is over.
    previewing: bool,
}

impl Locomotion {
    pub fn new(facing: Facing) -> Self {
        Self {
            facing,
            state: FREE,
            order: None,
            ticks_without_order: 0,
            target_still_ticks: 0,
            standing_ticks: 0,
            goal: None,
            route: VecDeque::new(),
            routed_to: None,

            failed_links: Vec::new(),
            retry_failed_at: 0,
            rejoin_at: 0,
            ended: None,
            anim: AnimState::Idle,
            previewing: false,
        }
    }

    /// Takes this tick's order, or its absence.
    pub fn set_order(&mut self, order: Option<MoveOrder>) {
        if self.previewing {
            return;
        }
        let before = self.journey();
        self.ticks_without_order =
            if order.is_some() { 0 } else { self.ticks_without_order.saturating_add(1) };
        if order.is_some()
            || self.ticks_without_order > ORDER_TIMEOUT_TICKS
            || matches!(self.order, Some(MoveOrder::Leap(_)))
        {
            self.order = order;
        }
        match (before, self.journey()) {
            (Some(before), Some(now)) if before.point == now.point => {
                self.target_still_ticks = self.target_still_ticks.saturating_add(1)
            }
            (_, Some(_)) => self.target_still_ticks = 0,
            (_, None) => {
                self.forget_route();
                self.ended = None;
            }
        }
    }

    /// For a body that comes on screen in mid-journey.
    pub fn resume(&mut self, journey: Journey) {
        self.set_order(Some(MoveOrder::Go(journey)));
        self.anim = AnimState::Run;
    }

    /// At rest, and the last look for a way back onto the graph found none.
    pub fn is_stranded(&self, tick: u64) -> bool {
        self.origin().is_none() && tick < self.rejoin_at
    }

    pub fn report(&self) -> MoveReport {
        let has_footing = match self.state {
            MoveState::Free { .. } => false,
            MoveState::AtPlace(_) => true,
            MoveState::OnLink { follower: pilot, .. } => pilot.has_footing(),
        };
        MoveReport { ended: self.ended, has_footing, anim: self.anim }
    }

    pub fn anim(&self) -> AnimState {
        self.anim
    }

    pub fn journey(&self) -> Option<Journey> {
        if let Some(MoveOrder::Go(journey)) = self.order { Some(journey) } else { None }
    }

    /// The place that the body is at or will next be at, from which any new route starts.
    pub fn origin(&self) -> Option<NavPlace> {
        match self.state {
            MoveState::Free { .. } => None,
            MoveState::AtPlace(place) => Some(place),
            MoveState::OnLink { follower: pilot, in_graph: charted } if charted && pilot.is_approaching() => {
                Some(pilot.link.from)
            }
            MoveState::OnLink { follower: pilot, .. } => Some(pilot.link.to),
        }
    }

    /// The link being travelled, then the rest of the route.
    pub fn links(&self) -> impl Iterator<Item = &NavLink> {
        let present = if let MoveState::OnLink { follower: pilot, .. } = &self.state {
            Some(&pilot.link)
        } else {
            None
        };
        present.into_iter().chain(&self.route)
    }

    /// Inside a pipe, where nothing can see or touch it.
    pub fn is_in_pipe(&self) -> bool {
        matches!(self.state, MoveState::OnLink { follower: pilot, .. } if pilot.is_in_pipe())
    }

    /// A hit. The plan ends and plain physics takes over, for at least `limp` ticks even if the body flies.
    pub fn knock(&mut self, body: &mut Body, velocity: Vec2, limp: u32) {
        (body.velocity, body.grounded) = (velocity, body.grounded && velocity.y >= 0.0);
        self.release();
        self.state = MoveState::Free { stun_ticks: limp, knocked: true };
    }

    /// For a body that something else has moved.
    pub fn release(&mut self) {
        if !matches!(self.state, MoveState::Free { .. }) {
            self.state = FREE;
        }
        self.forget_route();
        self.ended = None;
    }

    /// Puts the body on a place, as after coming through an exit, with a route to start on at once.
    pub fn place_at(
        &mut self,
        body: &mut Body,
        graph: &NavGraph,
        place: NavPlace,
        route: impl IntoIterator<Item = NavLink>,
    ) {
        *body = Body {
            grounded: place.support == BodySupport::Floor,
            ..Body::new(place.feet, graph.agent.gait.size(place.crouched))
        };
        self.release();
        self.state = MoveState::AtPlace(place);
        self.route.extend(route);
    }

    /// Puts the body at the start of `link`, to travel it as it would on any route.
    pub fn preview_link(&mut self, body: &mut Body, graph: &NavGraph, link: NavLink) {
        self.place_at(body, graph, link.from, [link]);
        (self.order, self.previewing) = (None, true);
    }

    pub fn is_previewing(&self) -> bool {
        self.previewing
    }

    /// For when rooms are renumbered. The journey is dropped if `moved` has nothing for it.
    pub fn remap_journey(&mut self, moved: impl Fn(Journey) -> Option<Journey>) {
        if let Some(journey) = self.journey() {
            self.order = moved(journey).map(MoveOrder::Go);
        }
        self.ended = self.ended.and_then(|(journey, progress)| Some((moved(journey)?, progress)));
    }

    /// Keeps whatever part of the plan is still true in `graph`.
    pub fn revalidate(&mut self, body: &mut Body, graph: &NavGraph) {
        let exists = |link: &NavLink| {
            let same = |other: &NavLink| {
                (other.from, other.to.cell, other.traversal, other.crouched)
                    == (link.from, link.to.cell, link.traversal, link.crouched)
            };
            graph.links_from(link.from.cell).iter().any(same)
        };
        let valid = self.route.iter().take_while(|link| exists(link)).count();
        self.route.truncate(valid);
        (self.goal, self.routed_to) = (None, None);
        let holds = match self.state {
            MoveState::Free { .. } => true,
            MoveState::AtPlace(place) => {
                let floored =
                    floor_between(graph.terrain(), body.bounds(), body.feet.y, f32::NEG_INFINITY).is_some();
                graph.place_at(place.cell) == Some(place) && (floored || place.support != BodySupport::Floor)
            }
            MoveState::OnLink { follower: pilot, in_graph: charted } => charted && exists(&pilot.link),
        };
        if !holds {
            if self.report().has_footing {
                body.velocity = Vec2::ZERO;
            }
            self.release();
        }
    }

    /// For when something in another room may have opened or closed the way.
    pub fn forget_goal(&mut self) {
        self.goal = None;
    }

    fn forget_route(&mut self) {
        self.route.clear();
        (self.goal, self.routed_to) = (None, None);
    }
}
