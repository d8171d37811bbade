//! One room's searches: spread over ticks under a budget, and shared among pursuers.

use std::collections::VecDeque;
use std::rc::Rc;

use serde::Serialize;

use super::{Graph, Link, Search, Taste, Tolls};
use crate::geometry::Cell;
use crate::tuning::NavTuning;

/// A pursuit that nobody asks about is kept this long, for latecomers and for flankers to steer clear of.
const KEEP_TICKS: u64 = 300;

pub struct Query<'a> {
    /// The creature that asks.
    pub asker: u32,
    pub graph: &'a Rc<Graph>,
    pub taste: &'a Taste,
    pub from: Cell,
    /// A place that `from` reaches.
    pub goal: Cell,
    pub quarry: Option<u32>,
    /// A flanker, or a creature with links to avoid, pays for a search of its own.
    pub flank: bool,
    pub failed_links: &'a [(Cell, Cell)],
}

#[derive(Clone, Debug, Serialize)]
struct Shared {
    #[serde(skip)]
    graph: Rc<Graph>,
    taste: Taste,
    quarry: Option<u32>,
    owner: Option<u32>,
    goal: Cell,
    /// Behind an `Rc` so that a snapshot of the world copies a search only if it then goes on.
    search: Rc<Search>,
    /// The places on the route last given to a pursuer.
    beaten_path: Vec<Cell>,
    last_asked: u64,
    /// The last tick on which a pursuer went without its answer.
    last_owed: Option<u64>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Planner {
    searches: Vec<Shared>,
    tick: u64,
    budget: u32,
    goal_leap: f32,
    /// Since the planner was made.
    pub searches_started: u64,
    pub expansions: u64,
}

impl Query<'_> {
    fn owner(&self) -> Option<u32> {
        (self.flank || !self.failed_links.is_empty()).then_some(self.asker)
    }
}

impl Planner {
    pub fn begin_tick(&mut self, tick: u64, tuning: &NavTuning) {
        (self.tick, self.budget, self.goal_leap) = (tick, tuning.budget, tuning.goal_leap);
        self.searches.retain(|shared| {
            let owed = shared.last_owed == Some(shared.last_asked);
            tick <= shared.last_asked + if shared.quarry.is_some() || owed { KEEP_TICKS } else { 0 }
        });
    }

    /// For when the room's graphs have changed.
    pub fn drop_searches(&mut self) {
        self.searches.clear();
    }

    /// Works on the query with what is left of this tick's budget. Once there is an answer it is written to
    /// `route`, and its goal is returned. That is an older goal if the quarry moved during the search: the
    /// newer one waits as the next destination, since restarting at every move would never finish.
    pub fn route(&mut self, query: &Query, route: &mut VecDeque<Link>) -> Option<Cell> {
        let found = self.searches.iter().position(|shared| {
            (shared.quarry, shared.owner) == (query.quarry, query.owner())
                && (shared.quarry.is_some() || shared.goal == query.goal)
                && shared.taste == *query.taste
                && Rc::ptr_eq(&shared.graph, query.graph)
                && shared.search.covers(query.graph, query.from)
                // Pursuers on different sides of a drop may be bound for different places.
                && (query.graph.reaches(query.from, shared.goal) || shared.owner.is_some())
        });
        let index = match found {
            Some(index) if self.still_useful(&self.searches[index], query) => index,
            _ if self.budget == 0 => return None,
            _ => self.start(query, found),
        };
        let shared = &mut self.searches[index];
        shared.last_asked = self.tick;
        if shared.search.cost_from(query.graph, query.from).is_none() {
            let before = self.budget;
            let ready = Rc::make_mut(&mut shared.search).advance(query.graph, query.from, &mut self.budget);
            self.expansions += u64::from(before - self.budget);
            if !ready {
                shared.last_owed = Some(self.tick);
                return None;
            }
        }
        route.clear();
        route.extend(shared.search.finish(query.graph, query.from));
        if shared.quarry.is_some() {
            shared.beaten_path.clear();
            shared.beaten_path.extend(route.iter().map(|link| link.to.cell));
        }
        Some(shared.goal)
    }

    /// A search for another goal is worth finishing if someone is waiting for it, and a quick check finds
    /// the new goal near the old one and not cut off from it.
    fn still_useful(&self, shared: &Shared, query: &Query) -> bool {
        let under_way = shared.last_owed.is_some_and(|tick| tick + 1 >= self.tick);
        let near = shared.goal.feet().distance(query.goal.feet()) <= self.goal_leap;
        shared.search.tolls().failed_links == query.failed_links
            && (shared.goal == query.goal
                || (under_way && near && query.graph.round_trip(shared.goal, query.goal)))
    }

    fn start(&mut self, query: &Query, replaces: Option<usize>) -> usize {
        let beaten_path = replaces.map(|index| self.searches.remove(index).beaten_path).unwrap_or_default();
        let mut tolls = Tolls { failed_links: query.failed_links.to_vec(), shunned_places: Vec::new() };
        if query.flank {
            // Flankers defer only to those ahead of them in line, or two would dodge each other for ever.
            let leaders = self
                .searches
                .iter()
                .filter(|other| other.quarry == query.quarry && other.owner < query.owner());
            tolls.shunned_places.extend(leaders.flat_map(|leader| &leader.beaten_path));
            tolls.shunned_places.sort_unstable();
        }
        self.searches.push(Shared {
            graph: Rc::clone(query.graph),
            taste: *query.taste,
            quarry: query.quarry,
            owner: query.owner(),
            goal: query.goal,
            search: Rc::new(Search::start(query.graph, query.from, query.goal, query.taste, tolls)),
            beaten_path,
            last_asked: self.tick,
            last_owed: None,
        });
        self.searches_started += 1;
        self.searches.len() - 1
    }
}
