//! Keeping a route for the present journey.

use std::rc::Rc;

use super::{Locomotion, LocomotionMode, RouteGoal};
use crate::geometry::{Cell, TICKS_PER_SECOND};
use crate::level::RoomId;
use crate::nav::{LinkTraversalMethod, NavGraph, NavLink, RoomGraphs};
use crate::nav::{RouteLinkIter, RoutePlanner, RoutePreferences, RouteQuery};
use crate::physics::{Body, has_floor};

/// A route to a moving target is kept, while the target stays within this many tiles of its end, unless a new
/// one is quicker by this factor. So between two equal routes a creature commits to one.
const COMMIT_RANGE: f32 = 3.0;
const COMMIT_FACTOR: f32 = 1.25;
/// Ticks between a stranded body's attempts to get back onto the graph.
const REJOIN_EVERY: u64 = 10;

pub struct RoutePlanContext<'a> {
    pub tick: u64,
    /// The creature's id.
    pub creature: u32,
    pub room: RoomId,
    pub graph: &'a Rc<NavGraph>,
    pub preferences: &'a RoutePreferences,
    pub planner: &'a mut RoutePlanner,
    pub graphs: &'a mut dyn RoomGraphs,
}

impl Locomotion {
    pub fn plan(&mut self, body: &mut Body, context: RoutePlanContext) {
        let RoutePlanContext { tick, creature, room, graph, preferences, planner, graphs } = context;
        if graph.agent.gait.phases {
            // It flies straight, and needs a goal only to find an exit.
            let abroad = self.journey().filter(|journey| journey.room != room);
            if abroad.is_none() {
                self.goal = None;
            }
            if let (Some(journey), None) = (abroad, self.goal)
                && let Some(from) = graph.place_near(body.feet)
            {
                self.goal = Some(RouteGoal::choose(graphs, room, from.cell, &journey, preferences));
            }
            self.is_lost = abroad.is_some() && self.goal.is_none();
            return;
        }
        if self.journey().is_some() && matches!(self.state, LocomotionMode::Direct { hop: None, .. }) {
            self.state = LocomotionMode::default();
        }
        self.rejoin_graph(body, graph, tick);
        if tick >= self.retry_failed_at {
            self.failed_links.clear();
        }
        let (Some(journey), Some(origin)) = (self.journey(), self.origin()) else { return };
        let (from, is_chasing) = (origin.cell, journey.target_id.is_some());
        if planner.is_out_of_links() && is_chasing && !self.route.is_empty() {
            return;
        }
        let RouteGoal { place: goal, exit, .. } = match self.goal {
            Some(goal) if goal.is_still_valid(graph, from, &journey) => goal,
            _ => *self.goal.insert(RouteGoal::choose(graphs, room, from, &journey, preferences)),
        };
        let next_cell = self.follower().map_or(from, |follower| follower.link.to.cell);
        if self.routed_to == Some(goal) && (!self.route.is_empty() || next_cell == goal) {
            return;
        }
        let target_id = if exit.is_none() { journey.target_id } else { None };
        let (flank, failed_links) = (journey.flank, &self.failed_links[..]);
        let query = RouteQuery { creature, graph, preferences, from, goal, target_id, flank, failed_links };
        if from == goal {
            self.take_route(std::iter::empty());
            self.routed_to = Some(from);
        } else if let Some((end, links)) = planner.route(&query) {
            if !(is_chasing && self.is_committed(graph, end, links.clone())) {
                self.take_route(links);
            }
            self.routed_to = Some(end);
        } else if let (Some(exit), true) = (exit, self.route.is_empty()) {
            self.take_route(graph.field_to_exit(exit).links(graph, from));
        }
        if self.routed_to == Some(goal) {
            planner.count_links_taken(self.route.len());
        }
    }

    /// Whether to keep the present route rather than take a `new` one to `goal`.
    fn is_committed(&self, graph: &NavGraph, goal: Cell, new: RouteLinkIter) -> bool {
        let (Some(end), Some(first)) = (self.route.back(), new.clone().next()) else { return false };
        let (ticks, gap) = (|link: &NavLink| link.ticks, end.to.cell.feet().distance(goal.feet()));
        self.routed_to.is_some()
            && self.links().take(2).all(|link| link.to.cell != first.to.cell)
            && gap <= COMMIT_RANGE
            && graph.same_region(end.to.cell, goal)
            && self.route.iter().map(ticks).sum::<f32>() + gap / graph.agent.gait.speed * TICKS_PER_SECOND
                <= new.map(ticks).sum::<f32>() * COMMIT_FACTOR
    }

    fn take_route<'a>(&mut self, links: impl Iterator<Item = &'a NavLink>) {
        self.route.clear();
        self.route.extend(links);
        let LocomotionMode::OnLink { follower, in_graph: true } = self.state else { return };
        let (link, next) = (follower.link, self.route.front().copied());
        if follower.is_approaching() {
            if next == Some(link) {
                self.route.pop_front();
            } else {
                self.state = LocomotionMode::AtPlace(link.from);
            }
        } else if let Some(back) = next
            && back.to.cell == link.from.cell
            && (link.traversal, back.traversal) == (LinkTraversalMethod::Ground, LinkTraversalMethod::Ground)
        {
            // Turns round at once, instead of at the next place.
            self.route.pop_front();
            self.start_link(back, true);
        }
    }

    /// Once a free body has come to rest, finds a link back onto the graph.
    fn rejoin_graph(&mut self, body: &mut Body, graph: &NavGraph, tick: u64) {
        let LocomotionMode::Free { ticks: 0, knocked } = self.state else { return };
        if self.surface.is_some() {
            match graph.rejoin_from_surface(body.feet) {
                Some(link) if link.to.feet == body.feet => self.place_at(body, graph, link.to, []),
                Some(link) => self.start_link(link, false),
                None => self.release(),
            }
            return;
        }
        body.grounded |= body.velocity.y >= 0.0 && has_floor(graph.terrain(), body.bounds());
        let at_rest = graph.agent.gait.flies || (body.grounded && !(knocked && body.velocity.x != 0.0));
        if at_rest && tick >= self.rejoin_at {
            match graph.rejoin(body) {
                Some(link) if link.to.feet == body.feet => self.place_at(body, graph, link.to, []),
                Some(link) => self.start_link(link, false),
                None => (self.state, self.rejoin_at) = (LocomotionMode::default(), tick + REJOIN_EVERY),
            }
        }
    }
}
