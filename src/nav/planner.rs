//! One room's searches: spread over ticks under a budget, and shared among pursuers.

use std::rc::Rc;

use serde::Serialize;

use super::{Gait, NavGraph, RouteLinkIter, RoutePreferences, RouteSearch};
use crate::geometry::Cell;
use crate::scratch::Scratch;
use crate::tuning::NavTuning;

/// A pursuit that nobody asks about is kept this long, for latecomers and for flankers to steer clear of.
const KEEP_TICKS: u64 = 300;
/// No room has more ways round than this, so further flankers of one target share the common search.
const MAX_FLANKERS: usize = 8;
/// Copying a route is work too. This many links are a few hundred pursuers' worth.
const MAX_LINKS_PER_TICK: usize = 8192;

pub struct RouteQuery<'a, 'graph> {
    /// The id of the creature that asks.
    pub creature: u32,
    pub graph: &'graph NavGraph,
    pub preferences: &'a RoutePreferences,
    pub from: Cell,
    /// A place that `from` reaches.
    pub goal: Cell,
    pub target_id: Option<u32>,
    /// A flanker, or a creature with links to avoid, gets a search of its own.
    pub flank: bool,
    pub failed_links: &'a [(Cell, Cell)],
}

/// Queries that have the same key, gait and preferences share one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct SearchKey {
    target_id: Option<u32>,
    /// The creature that asks, if the search is its own.
    owner: Option<u32>,
    destination: Destination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
enum Destination {
    Place(Cell),
    /// For a moving target. Pursuers on different sides of a drop may be bound for different regions.
    Region(Option<u32>),
    /// For a moving target and one pursuer.
    Anywhere,
}

#[derive(Clone, Debug, Serialize)]
struct SharedRouteSearch {
    key: SearchKey,
    /// Names its graph among the room's.
    gait: Gait,
    preferences: RoutePreferences,
    goal: Cell,
    /// Behind an `Rc` so that a snapshot of the world copies a search only if it then goes on.
    search: Rc<RouteSearch>,
    /// The places on a route that was lately given to a pursuer, and on which tick.
    last_route: Vec<Cell>,
    last_route_tick: u64,
    last_asked: u64,
    /// The last tick on which a pursuer asked and got no route.
    last_unanswered: Option<u64>,
}

/// A search and its last route.
type SearchBuffers = (Rc<RouteSearch>, Vec<Cell>);

#[derive(Clone, Debug, Default, Serialize)]
pub struct RoutePlanner {
    /// In order of key.
    searches: Vec<SharedRouteSearch>,
    /// The buffers of expired searches, for reuse.
    pool: Scratch<Vec<SearchBuffers>>,
    tick: u64,
    budget: u32,
    links_taken: usize,
    goal_leap: f32,
    /// Since the planner was made.
    pub searches_started: u64,
    pub expansions: u64,
}

impl RoutePlanner {
    pub fn begin_tick(&mut self, tick: u64, tuning: &NavTuning) {
        (self.tick, self.budget, self.goal_leap, self.links_taken) =
            (tick, tuning.budget, tuning.goal_leap, 0);
        let expired = self.searches.extract_if(.., |shared| {
            let is_wanted =
                shared.key.target_id.is_some() || shared.last_unanswered == Some(shared.last_asked);
            tick > shared.last_asked + if is_wanted { KEEP_TICKS } else { 0 }
        });
        self.pool.extend(expired.map(|shared| (shared.search, shared.last_route)));
    }

    pub fn is_out_of_budget(&self) -> bool {
        self.budget == 0 || self.is_out_of_links()
    }

    /// Whether pursuers that have a route to go on with should keep to it for now.
    pub fn is_out_of_links(&self) -> bool {
        self.links_taken >= MAX_LINKS_PER_TICK
    }

    pub fn count_links_taken(&mut self, links: usize) {
        self.links_taken += links;
    }

    /// Each search that is kept: its gait, its goal, and how far it has got.
    pub fn searches(&self) -> impl Iterator<Item = (Gait, Cell, &RouteSearch)> {
        self.searches.iter().map(|shared| (shared.gait, shared.goal, &*shared.search))
    }

    /// For when the room's graphs have changed.
    pub fn drop_searches(&mut self) {
        self.searches.clear();
    }

    /// Works on the query with what is left of this tick's budget. The answer, once there is one, is a goal
    /// and the links to it. That is an older goal if the target moved during the search: the newer one waits
    /// as the next destination, since restarting at every move would never finish.
    pub fn route<'a>(&'a mut self, query: &RouteQuery<'_, 'a>) -> Option<(Cell, RouteLinkIter<'a>)> {
        let key = self.key_for(query);
        let first = self.searches.partition_point(|shared| shared.key < key);
        let found = self.searches[first..].iter().take_while(|shared| shared.key == key).position(|shared| {
            shared.gait == query.graph.agent.gait && shared.preferences == *query.preferences
        });
        let index = match found.map(|offset| first + offset) {
            Some(index) if self.still_useful(&self.searches[index], query) => index,
            _ if self.budget == 0 => return None,
            Some(index) => {
                let old = self.searches.remove(index);
                // Pursuers that come from several sides are better served by one search than by one each.
                let covers_all = old.search.covers_all() || !old.search.covers(query.graph, query.from);
                self.start(query, key, index, (old.search, old.last_route));
                if covers_all {
                    Rc::make_mut(&mut self.searches[index].search).cover_all();
                }
                index
            }
            None => {
                let (search, mut route) = self.pool.pop().unwrap_or_default();
                route.clear();
                self.start(query, key, first, (search, route));
                first
            }
        };
        let shared = &mut self.searches[index];
        shared.last_asked = self.tick;
        if shared.search.tree().cost_from(query.graph, query.from).is_none() {
            let before = self.budget;
            let ready = before > 0
                && Rc::make_mut(&mut shared.search).advance(query.graph, query.from, &mut self.budget);
            self.expansions += u64::from(before - self.budget);
            if !ready {
                shared.last_unanswered = Some(self.tick);
                return None;
            }
        }
        let links = shared.search.tree().links_from(query.graph, query.from);
        if key.target_id.is_some() && shared.last_route_tick != self.tick {
            shared.last_route_tick = self.tick;
            shared.last_route.clear();
            shared.last_route.extend(links.clone().map(|link| link.to.cell));
        }
        Some((shared.goal, links))
    }

    fn key_for(&self, query: &RouteQuery) -> SearchKey {
        let RouteQuery { creature, target_id, .. } = *query;
        let flanks = query.flank && {
            let first =
                self.searches.partition_point(|it| (it.key.target_id, it.key.owner) <= (target_id, None));
            let owned = self.searches[first..].iter().take_while(|it| it.key.target_id == target_id);
            owned.filter(|it| it.key.owner != Some(creature)).nth(MAX_FLANKERS - 1).is_none()
        };
        let owner = if flanks || !query.failed_links.is_empty() { Some(creature) } else { None };
        let destination = match (target_id, owner) {
            (None, _) => Destination::Place(query.goal),
            (Some(_), None) => Destination::Region(query.graph.region_at(query.goal)),
            (Some(_), Some(_)) => Destination::Anywhere,
        };
        SearchKey { target_id, owner, destination }
    }

    /// A search for another goal is worth finishing if someone is waiting for it, and a quick check finds
    /// the new goal near the old one and not cut off from it.
    fn still_useful(&self, shared: &SharedRouteSearch, query: &RouteQuery) -> bool {
        let under_way = shared.last_unanswered.is_some_and(|tick| tick + 1 >= self.tick);
        let near = shared.goal.feet().distance(query.goal.feet()) <= self.goal_leap;
        shared.search.penalties.failed_links == query.failed_links
            && shared.search.covers(query.graph, query.from)
            && (shared.goal == query.goal
                || (under_way && near && query.graph.same_region(shared.goal, query.goal)))
    }

    /// Puts a new search at `index`.
    fn start(&mut self, query: &RouteQuery, key: SearchKey, index: usize, buffers: SearchBuffers) {
        let (mut search, last_route) = buffers;
        let penalties = &mut Rc::make_mut(&mut search).penalties;
        query.failed_links.clone_into(&mut penalties.failed_links);
        penalties.avoided_places.clear();
        if query.flank {
            // Flankers avoid only those ahead of them in line, or two would dodge each other for ever.
            let is_ahead = |other: &&SharedRouteSearch| {
                other.key.target_id == key.target_id && other.key.owner < key.owner
            };
            let routes = self.searches.iter().filter(is_ahead).flat_map(|other| &other.last_route);
            penalties.avoided_places.extend(routes);
            penalties.avoided_places.sort_unstable();
        }
        Rc::make_mut(&mut search).start(query.graph, query.from, query.goal, query.preferences);
        self.searches.insert(
            index,
            SharedRouteSearch {
                key,
                gait: query.graph.agent.gait,
                preferences: *query.preferences,
                goal: query.goal,
                search,
                last_route,
                last_route_tick: 0,
                last_asked: self.tick,
                last_unanswered: None,
            },
        );
        self.searches_started += 1;
    }
}
