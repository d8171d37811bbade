//! Keeping a route to the present journey.

use std::rc::Rc;

use super::{ADRIFT, Aim, Footing, Journey, Locomotion};
use crate::geometry::{Cell, TICKS_PER_SECOND};
use crate::level::RoomId;
use crate::nav::{Atlas, Graph, Link, Pilot, Planner, Query, Site, Taste, Way};
use crate::physics::{Body, floor_between};

/// A route to a quarry is kept, while the quarry stays within this many tiles of its end, unless a new
/// one is quicker by this factor. So between two equal routes a creature commits to one.
const COMMIT_RANGE: f32 = 3.0;
const COMMIT_FACTOR: f32 = 1.25;
/// Ticks between a stranded body's attempts to find a way back onto the graph.
const REJOIN_EVERY: u64 = 10;

pub struct Planning<'a> {
    pub tick: u64,
    /// The creature's id.
    pub asker: u32,
    pub room: RoomId,
    pub graph: &'a Rc<Graph>,
    pub taste: &'a Taste,
    pub planner: &'a mut Planner,
    pub atlas: &'a mut dyn Atlas,
}

impl Locomotion {
    pub fn plan(&mut self, body: &mut Body, planning: Planning) {
        let Planning { tick, asker, room, graph, taste, planner, atlas } = planning;
        self.regain_footing(body, graph.site(), graph, tick);
        if tick >= self.forgive_at {
            self.failed_links.clear();
        }
        let (Some(journey), Some(origin)) = (self.journey(), self.origin()) else { return };
        if planner.is_swamped() && journey.quarry.is_some() && !self.route.is_empty() {
            return;
        }
        let from = origin.cell;
        let aim = self.aim.filter(|aim| aim.still_serves(graph, from, &journey));
        let aim = *self.aim.insert(aim.unwrap_or_else(|| Aim::work_out(atlas, room, from, &journey, taste)));
        let route_ran_out = self.route.is_empty() && self.heading_for() != Some(aim.place);
        if self.routed_to == Some(aim.place) && !route_ran_out {
            return;
        }
        let query = Query {
            asker,
            graph,
            taste,
            from,
            goal: aim.place,
            quarry: journey.quarry.filter(|_| aim.exit.is_none()),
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
            self.take_route(graph.course_out(atlas.room(room), exit).links(graph, from));
        }
        planner.note_taken(self.route.len() * usize::from(self.routed_to == Some(aim.place)));
    }

    /// The cell in which the body will be once the present link, if any, is done.
    fn heading_for(&self) -> Option<Cell> {
        self.links().next().map(|link| link.to).or(self.origin()).map(|place| place.cell)
    }

    fn is_committed<'a>(
        &self,
        graph: &Graph,
        journey: &Journey,
        goal: Cell,
        offer: impl Iterator<Item = &'a Link> + Clone,
    ) -> bool {
        let (Some(end), Some(_), Some(_)) = (self.route.back(), self.routed_to, journey.quarry) else {
            return false;
        };
        let ticks = |link: &Link| link.ticks;
        let drift = end.to.cell.feet().distance(goal.feet());
        let turns_aside = offer
            .clone()
            .next()
            .is_some_and(|first| self.links().take(2).all(|link| link.to.cell != first.to.cell));
        turns_aside
            && drift <= COMMIT_RANGE
            && graph.round_trip(end.to.cell, goal)
            && self.route.iter().map(ticks).sum::<f32>() + drift / graph.mover.gait.speed * TICKS_PER_SECOND
                <= offer.map(ticks).sum::<f32>() * COMMIT_FACTOR
    }

    fn take_route<'a>(&mut self, links: impl Iterator<Item = &'a Link>) {
        self.route.clear();
        self.route.extend(links);
        let Footing::On { pilot, charted: true } = self.footing else { return };
        let (link, next) = (pilot.link, self.route.front().copied());
        if pilot.is_approaching() {
            if next == Some(link) {
                self.route.pop_front();
            } else {
                self.footing = Footing::At(link.from);
            }
        } else if let Some(back) = next
            .filter(|next| (link.way, next.way, next.to.cell) == (Way::Ground, Way::Ground, link.from.cell))
        {
            // Turning round in mid-stride, instead of at the next place.
            self.route.pop_front();
            self.footing = Footing::On { pilot: Pilot::new(back), charted: true };
        }
    }

    /// Once a loose body has come to rest, finds its way back onto the graph.
    fn regain_footing(&mut self, body: &mut Body, site: Site, graph: &Graph, tick: u64) {
        let Footing::Loose { limp: 0, knocked } = self.footing else { return };
        let floored = floor_between(site.terrain, body.bounds(), body.feet.y, f32::NEG_INFINITY).is_some();
        body.grounded |= floored && body.velocity.y >= 0.0;
        let at_rest = site.mover.gait.flies || (body.grounded && !(knocked && body.velocity.x != 0.0));
        if !at_rest || tick < self.rejoin_at {
            return;
        }
        match graph.rejoin(site, body) {
            Some(link) if link.to.feet == body.feet => self.set_down(body, graph, link.to, []),
            Some(link) => self.footing = Footing::On { pilot: Pilot::new(link), charted: false },
            None => {
                (self.footing, self.rejoin_at) = (ADRIFT, tick + REJOIN_EVERY);
            }
        }
    }
}
