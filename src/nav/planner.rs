//! One room's searches: spread over ticks under a budget, and shared among pursuers.

use std::rc::Rc;

use serde::Serialize;

use super::{Graph, Link, Search, Taste};
use crate::geometry::Cell;
use crate::spare::Spare;
use crate::tuning::NavTuning;

/// A pursuit that nobody asks about is kept this long, for latecomers and for flankers to steer clear of.
const KEEP_TICKS: u64 = 300;
/// No room has more ways round than this, so further flankers of one quarry share the common search.
const MOST_FLANKERS: usize = 8;
/// Handing a route over is work too. This many links are a few hundred pursuers' worth.
const MOST_LINKS_A_TICK: usize = 8192;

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
    /// The places on a route that was lately given to a pursuer, and on which tick.
    beaten_path: Vec<Cell>,
    beaten_on: u64,
    last_asked: u64,
    /// The last tick on which a pursuer went without its answer.
    last_owed: Option<u64>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Planner {
    searches: Vec<Shared>,
    /// The memory of searches that are over.
    spent: Spare<Vec<(Rc<Search>, Vec<Cell>)>>,
    tick: u64,
    budget: u32,
    links_taken: usize,
    goal_leap: f32,
    /// Since the planner was made.
    pub searches_started: u64,
    pub expansions: u64,
}

impl Planner {
    pub fn begin_tick(&mut self, tick: u64, tuning: &NavTuning) {
        (self.tick, self.budget, self.goal_leap) = (tick, tuning.budget, tuning.goal_leap);
        self.links_taken = 0;
        let over = self.searches.extract_if(.., |shared| {
            let owed = shared.last_owed == Some(shared.last_asked);
            tick > shared.last_asked + if shared.quarry.is_some() || owed { KEEP_TICKS } else { 0 }
        });
        self.spent.extend(over.map(|shared| (shared.search, shared.beaten_path)));
    }

    /// Whether this tick's budget is used up.
    pub fn is_spent(&self) -> bool {
        self.budget == 0 || self.is_swamped()
    }

    /// Whether pursuers that have a route to go on with should keep to it for now.
    pub fn is_swamped(&self) -> bool {
        self.links_taken >= MOST_LINKS_A_TICK
    }

    pub fn note_taken(&mut self, links: usize) {
        self.links_taken += links;
    }

    /// Each search that is kept: its graph, its goal, and how far it has got.
    pub fn searches(&self) -> impl Iterator<Item = (&Rc<Graph>, Cell, &Search)> {
        self.searches.iter().map(|shared| (&shared.graph, shared.goal, &*shared.search))
    }

    /// For when the room's graphs have changed.
    pub fn drop_searches(&mut self) {
        self.searches.clear();
    }

    /// Works on the query with what is left of this tick's budget. The answer, once there is one, is a goal
    /// and the links to it. That is an older goal if the quarry moved during the search: the newer one waits
    /// as the next destination, since restarting at every move would never finish.
    pub fn route<'a>(
        &'a mut self,
        query: &Query,
    ) -> Option<(Cell, impl Iterator<Item = &'a Link> + Clone + use<'a>)> {
        let owner = self.owner_for(query);
        let found = self.searches.iter().position(|shared| {
            (shared.quarry, shared.owner) == (query.quarry, owner)
                && (shared.quarry.is_some() || shared.goal == query.goal)
                && Rc::ptr_eq(&shared.graph, query.graph)
                && shared.taste == *query.taste
                && shared.search.covers(query.graph, query.from)
                // Pursuers on different sides of a drop may be bound for different places.
                && (query.graph.reaches(query.from, shared.goal) || shared.owner.is_some())
        });
        let index = match found {
            Some(index) if self.still_useful(&self.searches[index], query) => index,
            _ if self.budget == 0 => return None,
            _ => self.start(query, owner, found),
        };
        let shared = &mut self.searches[index];
        shared.last_asked = self.tick;
        if shared.search.ways().cost_from(query.graph, query.from).is_none() {
            let before = self.budget;
            let ready = before > 0
                && Rc::make_mut(&mut shared.search).advance(query.graph, query.from, &mut self.budget);
            self.expansions += u64::from(before - self.budget);
            if !ready {
                shared.last_owed = Some(self.tick);
                return None;
            }
        }
        let links = shared.search.ways().from(&shared.graph, query.from);
        if shared.quarry.is_some() && std::mem::replace(&mut shared.beaten_on, self.tick) != self.tick {
            shared.beaten_path.clear();
            shared.beaten_path.extend(links.clone().map(|link| link.to.cell));
        }
        Some((shared.goal, links))
    }

    /// The asker, if the search is to be its own.
    fn owner_for(&self, query: &Query) -> Option<u32> {
        let is_rival = |other: &&Shared| {
            other.quarry == query.quarry && other.owner.is_some_and(|owner| owner != query.asker)
        };
        let flanks = query.flank && self.searches.iter().filter(is_rival).nth(MOST_FLANKERS - 1).is_none();
        (flanks || !query.failed_links.is_empty()).then_some(query.asker)
    }

    /// A search for another goal is worth finishing if someone is waiting for it, and a quick check finds
    /// the new goal near the old one and not cut off from it.
    fn still_useful(&self, shared: &Shared, query: &Query) -> bool {
        let under_way = shared.last_owed.is_some_and(|tick| tick + 1 >= self.tick);
        let near = shared.goal.feet().distance(query.goal.feet()) <= self.goal_leap;
        shared.search.tolls.failed_links == query.failed_links
            && (shared.goal == query.goal
                || (under_way && near && query.graph.round_trip(shared.goal, query.goal)))
    }

    fn start(&mut self, query: &Query, owner: Option<u32>, replaces: Option<usize>) -> usize {
        let replaced = replaces.map(|index| self.searches.remove(index));
        let (mut memory, beaten_path) =
            replaced.map(|old| (old.search, old.beaten_path)).unwrap_or_else(|| {
                let (memory, mut path) = self.spent.pop().unwrap_or_default();
                path.clear();
                (memory, path)
            });
        let search = Rc::make_mut(&mut memory);
        search.tolls.failed_links.clear();
        search.tolls.failed_links.extend(query.failed_links);
        search.tolls.shunned_places.clear();
        if query.flank {
            // Flankers defer only to those ahead of them in line, or two would dodge each other for ever.
            let leaders =
                self.searches.iter().filter(|other| other.quarry == query.quarry && other.owner < owner);
            search.tolls.shunned_places.extend(leaders.flat_map(|leader| &leader.beaten_path));
            search.tolls.shunned_places.sort_unstable();
        }
        search.start(query.graph, query.from, query.goal, query.taste);
        self.searches.push(Shared {
            graph: Rc::clone(query.graph),
            taste: *query.taste,
            quarry: query.quarry,
            owner,
            goal: query.goal,
            search: memory,
            beaten_path,
            beaten_on: 0,
            last_asked: self.tick,
            last_owed: None,
        });
        self.searches_started += 1;
        self.searches.len() - 1
    }
}
