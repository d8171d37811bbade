//! Keeping a route to the present journey.

use std::rc::Rc;

use super::{FREE, Journey, Locomotion, MoveState, RouteGoal};
use crate::geometry::{Cell, TICKS_PER_SECOND};
use crate::level::RoomId;
use crate::nav::{
    LinkFollower, LinkTraversal, NavContext, NavGraph, NavLink, RoomGraphs, RoutePlanner, RoutePreferences,
    RouteQuery,
};
use crate::physics::{Body, floor_between};

/// A route to a quarry is kept, while the quarry stays within this many tiles of its end, unless a new
/// one is quicker by this factor. So between two equal routes a creature commits to one.
const COMMIT_RANGE: f32 = 3.0;
const COMMIT_FACTOR: f32 = 1.25;
/// Ticks between a stranded body's attempts to find a way back onto the graph.
const REJOIN_EVERY: u64 = 10;

pub struct PlanContext<'a> {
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
    pub fn plan(&mut self, body: &mut Body, planning: PlanContext) {
        let PlanContext { tick, creature: asker, room, graph, preferences: taste, planner, graphs: atlas } =
            planning;
        self.rejoin_graph(body, graph.context(), graph, tick);
        if tick >= self.retry_failed_at {
            self.failed_links.clear();
        }
        let (Some(journey), Some(origin)) = (self.journey(), self.origin()) else { return };
        if planner.is_out_of_links() && journey.target_id.is_some() && !self.route.is_empty() {
            return;
        }
        let from = origin.cell;
        let aim = self.goal.filter(|aim| aim.is_still_valid(graph, from, &journey));
        let aim =
            *self.goal.insert(aim.unwrap_or_else(|| RouteGoal::choose(atlas, room, from, &journey, taste)));
        let route_ran_out = self.route.is_empty() && self.heading_for() != Some(aim.place);
        if self.routed_to == Some(aim.place) && !route_ran_out {
            return;
        }
        let query = RouteQuery {
            creature: asker,
            graph,
            preferences: taste,
            from,
            goal: aim.place,
            target_id: journey.target_id.filter(|_| aim.exit.is_none()),
            flank: journey.flank,
            failed_links: &self.failed_links,
        };
        if from == aim.place {
            self.take_route(std::iter::empty());
            self.routed_to = Some(from);
        } else if let Some((goal, offer)) = planner.route(&query) {
            if !self.is_committed(graph, &journey, goal, offer.clone()) {
                self.take_route(offer);
            }
            self.routed_to = Some(goal);
        } else if self.route.is_empty()
            && let Some(exit) = aim.exit
        {
            self.take_route(graph.field_to_exit(atlas.room(room), exit).links(graph, from));
        }
        planner.count_links_taken(self.route.len() * usize::from(self.routed_to == Some(aim.place)));
    }

    /// The cell in which the body will be once the present link, if any, is done.
    fn heading_for(&self) -> Option<Cell> {
        self.links().next().map(|link| link.to).or(self.origin()).map(|place| place.cell)
    }

    fn is_committed<'a>(
        &self,
        graph: &NavGraph,
        journey: &Journey,
        goal: Cell,
        offer: impl Iterator<Item = &'a NavLink> + Clone,
    ) -> bool {
        let (Some(end), Some(_), Some(_)) = (self.route.back(), self.routed_to, journey.target_id) else {
            return false;
        };
        let ticks = |link: &NavLink| link.ticks;
        let drift = end.to.cell.feet().distance(goal.feet());
        let turns_aside = offer
            .clone()
            .next()
            .is_some_and(|first| self.links().take(2).all(|link| link.to.cell != first.to.cell));
        turns_aside
            && drift <= COMMIT_RANGE
            && graph.same_region(end.to.cell, goal)
            && self.route.iter().map(ticks).sum::<f32>() + drift / graph.agent.gait.speed * TICKS_PER_SECOND
                <= offer.map(ticks).sum::<f32>() * COMMIT_FACTOR
    }

    fn take_route<'a>(&mut self, links: impl Iterator<Item = &'a NavLink>) {
        self.route.clear();
        self.route.extend(links);
        let MoveState::OnLink { follower: pilot, in_graph: true } = self.state else { return };
        let (link, next) = (pilot.link, self.route.front().copied());
        if pilot.is_approaching() {
            if next == Some(link) {
                self.route.pop_front();
            } else {
                self.state = MoveState::AtPlace(link.from);
            }
        } else if let Some(back) = next.filter(|next| {
            (link.traversal, next.traversal, next.to.cell)
                == (LinkTraversal::Ground, LinkTraversal::Ground, link.from.cell)
        }) {
            // Turning round in mid-stride, instead of at the next place.
            self.route.pop_front();
            self.state = MoveState::OnLink { follower: LinkFollower::new(back), in_graph: true };
        }
    }

    /// Once a loose body has come to rest, finds its way back onto the graph.
    fn rejoin_graph(&mut self, body: &mut Body, site: NavContext, graph: &NavGraph, tick: u64) {
        let MoveState::Free { stun_ticks: 0, knocked } = self.state else { return };
        let floored = floor_between(site.terrain, body.bounds(), body.feet.y, f32::NEG_INFINITY).is_some();
        body.grounded |= floored && body.velocity.y >= 0.0;
        let at_rest = site.agent.gait.flies || (body.grounded && !(knocked && body.velocity.x != 0.0));
        if !at_rest || tick < self.rejoin_at {
            return;
        }
        match graph.rejoin(site, body) {
            Some(link) if link.to.feet == body.feet => self.place_at(body, graph, link.to, []),
            Some(link) => {
                self.state = MoveState::OnLink { follower: LinkFollower::new(link), in_graph: false }
            }
            None => {
                (self.state, self.rejoin_at) = (FREE, tick + REJOIN_EVERY);
            }
        }
    }
}
