//! Orders into movement and animation state. This layer sits between behaviours and physics: it keeps its
//! order when a behaviour restarts, and gets a body back onto the graph from wherever it is knocked.

mod cling;
mod direct;
mod drive;
mod goal;
mod inertia;
mod leash;
mod order;
mod plan;

use std::collections::VecDeque;

pub use cling::SurfaceGrip;
pub use drive::LocomotionEvents;
pub use goal::RouteGoal;
pub use inertia::{LEAST_ACCELERATION, arrival_velocity};
pub use leash::Leash;
pub use order::{AnimState, EdgeRule, Journey, JourneyStatus, LocomotionStatus, MoveOrder};
pub use plan::RoutePlanContext;
use serde::Serialize;

use crate::geometry::{Cell, Facing, Vec2};
use crate::nav::{LinkFollower, NavGraph, NavLink, NavPlace};
use crate::physics::{Body, Slow, has_floor};

/// An order is kept through this many ticks without one.
const ORDER_TIMEOUT_TICKS: u8 = 6;
/// A stranded body that has turned at this many walls has tried the whole of its floor.
const TRAPPED_AFTER_WALLS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum LocomotionMode {
    /// Under plain physics, for at least `ticks` more.
    Free { ticks: u32, knocked: bool },
    /// At rest on the graph.
    AtPlace(NavPlace),
    /// On a link of the graph if `in_graph`, else on one made on demand.
    OnLink { follower: LinkFollower, in_graph: bool },
    /// Off the graph and moved by its orders. It stays where they leave it until it is given a journey.
    Direct { has_footing: bool, hop: Option<direct::HopInProgress> },
}

impl Default for LocomotionMode {
    fn default() -> Self {
        Self::Free { ticks: 0, knocked: false }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Locomotion {
    pub facing: Facing,
    pub slow: Slow,
    state: LocomotionMode,
    surface: Option<Vec2>,
    order: Option<MoveOrder>,
    ticks_without_order: u8,
    /// Ticks for which the journey's point has not moved.
    target_still_ticks: u8,
    /// Ticks for which that point has been in mid-air.
    target_airborne_ticks: u8,
    standing_ticks: u8,
    goal: Option<RouteGoal>,
    /// The links that come after the one being followed.
    route: VecDeque<NavLink>,
    /// The goal that the route was found for.
    routed_to: Option<Cell>,
    failed_links: Vec<(Cell, Cell)>,
    /// The tick on which the failed links are forgotten.
    retry_failed_at: u64,
    /// The first tick on which a stranded body looks for a link back onto the graph again.
    rejoin_at: u64,
    /// The walls that it has turned at while it looks for that link.
    walls_met: u8,
    /// Links that a flyer with inertia is to follow exactly before it steers again.
    exact_links: u8,
    /// There is no gravity in the present knock.
    is_knock_level: bool,
    ended: Option<(Journey, JourneyStatus)>,
    blocked: bool,
    /// It phases, is bound for another room, and is too deep in rock to tell which exit leads there.
    is_lost: bool,
    anim: AnimState,
    /// On a link that it was put on, and ignoring orders until that is over.
    previewing: bool,
}

impl Locomotion {
    pub fn new(facing: Facing) -> Self {
        Self { facing, ..Self::default() }
    }

    /// Takes this tick's order, or its absence.
    pub fn set_order(&mut self, order: Option<MoveOrder>) {
        if self.previewing {
            return;
        }
        let before = self.journey();
        self.ticks_without_order =
            if order.is_some() { 0 } else { self.ticks_without_order.saturating_add(1) };
        let timeout = match self.order {
            Some(MoveOrder::Leap(_) | MoveOrder::Hop { .. }) => 0,
            // Only the tick that a tree takes to start again.
            Some(order) if order.is_direct() => 1,
            _ => ORDER_TIMEOUT_TICKS,
        };
        if order.is_some() || self.ticks_without_order > timeout {
            self.order = order;
        }
        let Some(journey) = self.journey() else { return self.forget_route() };
        let is_still = before.is_some_and(|before| before.point == journey.point);
        self.target_still_ticks = if is_still { self.target_still_ticks.saturating_add(1) } else { 0 };
    }

    /// For a body that comes on screen in mid-journey.
    pub fn resume(&mut self, journey: Journey) {
        self.set_order(Some(MoveOrder::Go(journey)));
        self.anim = AnimState::Run;
    }

    /// At rest, and the last look for a link back onto the graph found none.
    pub fn is_stranded(&self, tick: u64) -> bool {
        self.origin().is_none() && tick < self.rejoin_at
    }

    /// Stranded, and it has walked from wall to wall without finding a link.
    pub fn is_trapped(&self) -> bool {
        self.walls_met >= TRAPPED_AFTER_WALLS
    }

    pub fn report(&self) -> LocomotionStatus {
        LocomotionStatus {
            ended: self.ended,
            has_footing: self.has_footing(),
            blocked: self.blocked,
            anim: self.anim,
            surface: self.surface,
            slow: self.slow,
        }
    }

    fn has_footing(&self) -> bool {
        matches!(self.state, LocomotionMode::AtPlace(_) | LocomotionMode::Direct { has_footing: true, .. })
            || self.follower().is_some_and(LinkFollower::has_footing)
    }

    fn is_stunned(&self) -> bool {
        matches!(self.state, LocomotionMode::Free { ticks: 1.., knocked: true })
    }

    fn follower(&self) -> Option<&LinkFollower> {
        if let LocomotionMode::OnLink { follower, .. } = &self.state { Some(follower) } else { None }
    }

    /// The unit normal of the wall or ceiling that it clings to, pointing out into the air.
    pub fn surface(&self) -> Option<Vec2> {
        self.surface
    }

    pub fn anim(&self) -> AnimState {
        self.anim
    }

    pub fn order(&self) -> Option<MoveOrder> {
        self.order
    }

    pub fn journey(&self) -> Option<Journey> {
        if let Some(MoveOrder::Go(journey)) = self.order { Some(journey) } else { None }
    }

    /// The place that the body is at or will next be at, from which any new route starts.
    pub fn origin(&self) -> Option<NavPlace> {
        match self.state {
            LocomotionMode::Free { .. } | LocomotionMode::Direct { .. } => None,
            LocomotionMode::AtPlace(place) => Some(place),
            LocomotionMode::OnLink { follower, in_graph } => Some(if in_graph && follower.is_approaching() {
                follower.link.from
            } else {
                follower.link.to
            }),
        }
    }

    /// The link being followed, then the rest of the route.
    pub fn links(&self) -> impl Iterator<Item = &NavLink> {
        self.follower().map(|follower| &follower.link).into_iter().chain(&self.route)
    }

    /// Inside a pipe, where nothing can see or touch it.
    pub fn is_in_pipe(&self) -> bool {
        self.follower().is_some_and(LinkFollower::is_in_pipe)
    }

    /// A hit. The route ends and plain physics takes over, for at least `stun_ticks` even if the body flies.
    pub fn knock(&mut self, body: &mut Body, velocity: Vec2, stun_ticks: u32) {
        (body.velocity, body.grounded) = (velocity, body.grounded && velocity.y >= 0.0);
        self.forget_route();
        (self.state, self.surface) = (LocomotionMode::Free { ticks: stun_ticks, knocked: true }, None);
        self.is_knock_level = false;
    }

    /// The same for a flyer that does not fall meanwhile.
    pub fn knock_level(&mut self, body: &mut Body, velocity: Vec2, stun_ticks: u32) {
        self.knock(body, velocity, stun_ticks);
        self.is_knock_level = true;
    }

    /// For each tick on which another creature holds it, in place of `drive`.
    pub fn dangle(&mut self, body: &mut Body, velocity: Vec2) {
        self.knock(body, velocity, 1);
        (self.anim, self.blocked, body.grounded) = (AnimState::Fall, false, false);
    }

    /// Hands the body to plain physics, as when something else has moved it.
    pub fn release(&mut self) {
        self.surface = None;
        if !matches!(self.state, LocomotionMode::Free { .. }) {
            self.state = LocomotionMode::default();
        }
        self.forget_route();
    }

    /// Leaves a body that a script has put somewhere exactly there, until its orders move it. A stun goes on.
    pub fn hold(&mut self, has_footing: bool) {
        if !self.is_stunned() {
            self.state =
                LocomotionMode::Direct { has_footing: has_footing || self.surface.is_some(), hop: None };
        }
        self.forget_route();
    }

    /// Puts the body on a place, as after coming through an exit, with a route to start on at once.
    pub fn place_at(
        &mut self,
        body: &mut Body,
        graph: &NavGraph,
        place: NavPlace,
        route: impl IntoIterator<Item = NavLink>,
    ) {
        *body = Body::new(place.feet, graph.body_size(place.crouched));
        (body.grounded, self.state) = (place.is_on_floor(), LocomotionMode::AtPlace(place));
        self.forget_route();
        self.route.extend(route);
        self.update_surface(body, graph.terrain(), Vec2::ZERO);
    }

    /// Puts the body at the start of `link`, to follow it as it would on any route.
    pub fn preview_link(&mut self, body: &mut Body, graph: &NavGraph, link: NavLink) {
        self.place_at(body, graph, link.from, [link]);
        (self.order, self.previewing) = (None, true);
    }

    pub fn is_previewing(&self) -> bool {
        self.previewing
    }

    /// For when rooms are renumbered. The journey is dropped if `remap` has nothing for it.
    pub fn remap_journey(&mut self, remap: impl Fn(Journey) -> Option<Journey>) {
        if let Some(journey) = self.journey() {
            self.order = remap(journey).map(MoveOrder::Go);
        }
        self.ended = self.ended.and_then(|(journey, status)| Some((remap(journey)?, status)));
    }

    /// Keeps whatever part of the route is still true in `graph`.
    pub fn revalidate(&mut self, body: &mut Body, graph: &NavGraph) {
        let key = |link: &NavLink| (link.from, link.to.cell, link.traversal, link.crouched);
        let exists =
            |link: &NavLink| graph.links_from(link.from.cell).iter().any(|new| key(new) == key(link));
        self.route.truncate(self.route.iter().take_while(|link| exists(link)).count());
        (self.goal, self.routed_to, self.walls_met) = (None, None, 0);
        let surface = self.surface.filter(|_| graph.agent.gait.clings);
        let is_valid = match self.state {
            LocomotionMode::Free { .. } | LocomotionMode::Direct { .. } => true,
            LocomotionMode::AtPlace(place) => {
                let is_supported = !place.is_on_floor() || has_floor(graph.terrain(), body.bounds());
                is_supported && graph.place_at(place.cell) == Some(place)
            }
            LocomotionMode::OnLink { follower, in_graph } => in_graph && exists(&follower.link),
        };
        if !is_valid {
            if self.has_footing() {
                body.velocity = Vec2::ZERO;
            }
            self.release();
        }
        // It holds on where it is, and falls on its next move if the surface has gone.
        self.surface = surface;
        if !is_valid && surface.is_some() {
            self.hold(true);
        }
    }

    /// For when something in another room may have opened or closed a route.
    pub fn forget_goal(&mut self) {
        self.goal = None;
    }

    fn start_link(&mut self, link: NavLink, in_graph: bool) {
        self.state = LocomotionMode::OnLink { follower: LinkFollower::new(link), in_graph };
    }

    fn forget_route(&mut self) {
        self.route.clear();
        (self.goal, self.routed_to, self.ended) = (None, None, None);
    }
}
