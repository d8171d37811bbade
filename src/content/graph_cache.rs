//! The graphs that have been baked, shared by every version of a game's content.
//!
//! A graph depends only on its [`BakeInput`], so whether one is found, repaired or baked changes no answer.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::nav::{BakeInput, NavAgentParams, NavGraph};

/// For the graphs that nothing uses now. Rewinding, ghosts, gates and undoing an edit ask for them again.
const MAX_SPARE_BYTES: usize = 32 << 20;
const MAX_SPARE_GRAPHS: usize = 256;

/// Clones share their graphs. Rooms go by name.
#[derive(Clone, Default)]
pub struct GraphCache(Rc<RefCell<Graphs>>);

#[derive(Default)]
struct Graphs {
    /// For each room, the graph that was last asked for with each agent.
    latest: FxHashMap<Rc<str>, Vec<Rc<NavGraph>>>,
    /// The most recently used first.
    spare: VecDeque<(Rc<str>, Rc<NavGraph>)>,
    baked_on_demand: usize,
}

impl GraphCache {
    /// Repairs or bakes it now if it is not there.
    pub fn get(&self, room: &Rc<str>, input: BakeInput) -> Rc<NavGraph> {
        if let Some(graph) = self.find(room, &input) {
            return graph;
        }
        let earlier = self.earlier(room, &input.agent);
        let graph = Rc::new(input.bake(earlier).graph);
        self.0.borrow_mut().baked_on_demand += 1;
        self.0.borrow_mut().make_latest(room, &graph);
        self.evict();
        graph
    }

    pub fn find(&self, room: &Rc<str>, input: &BakeInput) -> Option<Rc<NavGraph>> {
        let graphs = &mut *self.0.borrow_mut();
        let is_it = |graph: &NavGraph| graph.input() == *input;
        if let Some(graph) = graphs.latest.get(room).into_iter().flatten().find(|graph| is_it(graph)) {
            return Some(Rc::clone(graph));
        }
        let index = graphs.spare.iter().position(|(name, graph)| name == room && is_it(graph))?;
        let (_, graph) = graphs.spare.remove(index)?;
        graphs.make_latest(room, &graph);
        Some(graph)
    }

    pub fn contains(&self, room: &str, input: &BakeInput) -> bool {
        self.0.borrow().of_room(room).any(|graph| graph.input() == *input)
    }

    pub fn insert(&self, room: &Rc<str>, graph: NavGraph) {
        if !self.contains(room, &graph.input()) {
            self.0.borrow_mut().make_latest(room, &Rc::new(graph));
        }
    }

    /// The graph that the room's next for this agent is likeliest to be a repair of.
    pub fn earlier(&self, room: &str, agent: &NavAgentParams) -> Option<NavGraph> {
        self.0.borrow().of_room(room).find(|graph| graph.agent == *agent).cloned()
    }

    /// Makes spare the graphs of every room and agent that `is_current` does not hold for.
    pub fn retire(&self, is_current: impl Fn(&str, &NavAgentParams) -> bool) {
        let Graphs { latest, spare, .. } = &mut *self.0.borrow_mut();
        latest.retain(|room, graphs| {
            for graph in graphs.extract_if(.., |graph| !is_current(room, &graph.agent)) {
                spare.push_front((Rc::clone(room), graph));
            }
            !graphs.is_empty()
        });
    }

    /// Takes out the spare graphs that are over the limits. A large one is slow to drop.
    pub fn evict(&self) -> Vec<NavGraph> {
        let (spare, mut evicted) = (&mut self.0.borrow_mut().spare, Vec::new());
        let (mut bytes, mut count) = (0, 0);
        spare.retain(|(_, graph)| {
            // One that a world still holds costs nothing more.
            if Rc::strong_count(graph) > 1 {
                return true;
            }
            (bytes, count) = (bytes + graph.own_bytes, count + 1);
            let fits = bytes <= MAX_SPARE_BYTES && count <= MAX_SPARE_GRAPHS;
            if !fits {
                evicted.push(NavGraph::clone(graph));
            }
            fits
        });
        evicted
    }

    /// How many times the game has had to stand still for a graph.
    pub fn baked_on_demand(&self) -> usize {
        self.0.borrow().baked_on_demand
    }
}

impl Graphs {
    /// The most recently used first.
    fn of_room(&self, room: &str) -> impl Iterator<Item = &NavGraph> {
        let spare = self.spare.iter().filter(move |(name, _)| &**name == room).map(|(_, graph)| graph);
        self.latest.get(room).into_iter().flatten().chain(spare).map(|graph| &**graph)
    }

    fn make_latest(&mut self, room: &Rc<str>, graph: &Rc<NavGraph>) {
        let latest = self.latest.entry(Rc::clone(room)).or_default();
        if let Some(index) = latest.iter().position(|old| old.agent == graph.agent) {
            self.spare.push_front((Rc::clone(room), latest.swap_remove(index)));
        }
        latest.push(Rc::clone(graph));
    }
}

/// What a cache holds says nothing about the sources that carry it.
impl PartialEq for GraphCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
