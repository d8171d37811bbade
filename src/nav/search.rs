//! A* outward from the goal, as start, advance and finish. Whatever it has settled stays true, so one
//! search can be turned toward one pursuer after another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use serde::Serialize;

use super::{Graph, Link, LinkKind, NodeId, Taste};
use crate::geometry::{Cell, Vec2};

/// Costs are whole numbers, this many to a tick.
const COST_PER_TICK: f32 = 16.0;
/// A link that failed costs this much more, so that it is taken only if there is no other way.
const FAILED_LINK_COST: u32 = 60 * 60 * COST_PER_TICK as u32;
/// Entering a place on a packmate's route costs this many times as much.
const SHUNNED_FACTOR: u32 = 5;

/// What one creature would rather not use.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tolls {
    pub failed_links: Vec<(Cell, Cell)>,
    /// Sorted.
    pub shunned_places: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Mark {
    cost: u32,
    /// The link to take from here, by its position among the node's.
    link: u16,
    settled: bool,
}

/// Every method takes the graph that the search was started on.
#[derive(Clone, Debug, Serialize)]
pub struct Search {
    /// For each region, whether the pursuers can get there. The search skips the rest.
    #[serde(skip)]
    within: Option<Rc<[bool]>>,
    aim: Cell,
    weights: [f32; LinkKind::ALL.len()],
    /// The least that a column and a row can cost, which keeps the estimate from ever being too high.
    least_cost: Vec2,
    tolls: Tolls,
    marks: Vec<Mark>,
    open: BinaryHeap<Reverse<(u32, NodeId)>>,
}

impl Search {
    /// A search for the way to `goal` from `from` and from whatever that reaches.
    pub fn start(graph: &Graph, from: Cell, goal: Cell, taste: &Taste, tolls: Tolls) -> Self {
        let search = Self::toward(graph, &[goal], taste);
        let costs = graph.least_effort.iter().zip(search.weights).map(|(&effort, weight)| effort * weight);
        Self {
            within: graph.region_at(from).map(|region| graph.regions().onward(region)),
            aim: from,
            least_cost: costs.fold(Vec2::splat(1e6), Vec2::min),
            tolls,
            ..search
        }
    }

    /// A finished search for the way from every place to the nearest of `goals`.
    pub(super) fn flood(graph: &Graph, goals: &[Cell]) -> Self {
        let mut search = Self::toward(graph, goals, &Taste::default());
        while search.expand(graph) {}
        search
    }

    fn toward(graph: &Graph, goals: &[Cell], taste: &Taste) -> Self {
        let mut marks = vec![Mark { cost: u32::MAX, link: 0, settled: false }; graph.nodes.len()];
        let goals = goals.iter().filter_map(|&goal| graph.id_at(goal));
        let open = goals.inspect(|id| marks[id.index()].cost = 0).map(|id| Reverse((0, id))).collect();
        let weights = taste.costs.map(|cost| cost * COST_PER_TICK);
        Self {
            within: None,
            aim: Cell::default(),
            weights,
            least_cost: Vec2::ZERO,
            tolls: Tolls::default(),
            marks,
            open,
        }
    }

    pub fn tolls(&self) -> &Tolls {
        &self.tolls
    }

    /// Whether the search looks at this cell at all.
    pub fn covers(&self, graph: &Graph, cell: Cell) -> bool {
        graph.id_at(cell).is_some_and(|id| self.includes(graph, id))
    }

    /// The cost of the best route from `from`, in weighted ticks, once it is known.
    pub fn cost_from(&self, graph: &Graph, from: Cell) -> Option<f32> {
        let mark = self.marks[graph.id_at(from)?.index()];
        mark.settled.then_some(mark.cost as f32 / COST_PER_TICK)
    }

    /// Spends up to `budget` expansions, and says whether the best route from `from` is now known.
    pub fn advance(&mut self, graph: &Graph, from: Cell, budget: &mut u32) -> bool {
        let Some(wanted) = graph.id_at(from) else { return false };
        while !self.marks[wanted.index()].settled {
            if *budget == 0 {
                return false;
            }
            if self.aim != from {
                self.turn_toward(graph, from);
            }
            if !self.expand(graph) {
                return false;
            }
            *budget -= 1;
        }
        true
    }

    /// The links from `from` to the goal; none until that route is known.
    pub fn finish<'a>(&'a self, graph: &'a Graph, from: Cell) -> impl Iterator<Item = &'a Link> {
        let onward = move |cell| {
            let id = graph.id_at(cell)?;
            let mark = self.marks[id.index()];
            (mark.settled && mark.cost > 0).then(|| &graph.nodes[id.index()].links[usize::from(mark.link)])
        };
        std::iter::successors(onward(from), move |link| onward(link.to.cell))
    }

    /// Settles one more place, if any is left.
    fn expand(&mut self, graph: &Graph) -> bool {
        let mut waiting = std::iter::from_fn(|| self.open.pop()).map(|Reverse((_, id))| id);
        let Some(id) = waiting.find(|id| !self.marks[id.index()].settled) else { return false };
        self.marks[id.index()].settled = true;
        let (cost, node) = (self.marks[id.index()].cost, &graph.nodes[id.index()]);
        let has_tolls = !(self.tolls.failed_links.is_empty() && self.tolls.shunned_places.is_empty());
        for inbound in &node.inbound {
            let mut step = (inbound.effort * self.weights[inbound.kind as usize]) as u32 + 1;
            if has_tolls {
                step = self.tolled(step, graph.nodes[inbound.from.index()].cell, node.cell);
            }
            let total = cost.saturating_add(step).min(u32::MAX - 1);
            let mark = self.marks[inbound.from.index()];
            if total < mark.cost && !mark.settled && self.includes(graph, inbound.from) {
                self.marks[inbound.from.index()] = Mark { cost: total, link: inbound.link, settled: false };
                self.open.push(self.entry(graph, inbound.from));
            }
        }
        true
    }

    fn includes(&self, graph: &Graph, id: NodeId) -> bool {
        self.within.as_ref().is_none_or(|within| within[graph.regions().of(id) as usize])
    }

    fn tolled(&self, step: u32, from: Cell, to: Cell) -> u32 {
        let shunned = self.tolls.shunned_places.binary_search(&to).is_ok();
        let failed = self.tolls.failed_links.contains(&(from, to));
        step.saturating_mul(if shunned { SHUNNED_FACTOR } else { 1 })
            .saturating_add(u32::from(failed) * FAILED_LINK_COST)
    }

    fn entry(&self, graph: &Graph, id: NodeId) -> Reverse<(u32, NodeId)> {
        let apart = (graph.nodes[id.index()].cell.feet() - self.aim.feet()).abs();
        Reverse((
            self.marks[id.index()].cost.saturating_add((apart * self.least_cost).max_element() as u32),
            id,
        ))
    }

    fn turn_toward(&mut self, graph: &Graph, aim: Cell) {
        self.aim = aim;
        let mut open = std::mem::take(&mut self.open).into_vec();
        open.retain(|Reverse((_, id))| !self.marks[id.index()].settled);
        open.iter_mut().for_each(|entry| *entry = self.entry(graph, entry.0.1));
        self.open = open.into();
    }
}

impl Graph {
    /// The best route, found at once; `None` if there is none.
    pub fn route(&self, from: Cell, to: Cell, taste: &Taste) -> Option<Vec<Link>> {
        let mut search =
            self.reaches(from, to).then(|| Search::start(self, from, to, taste, Tolls::default()))?;
        let mut unlimited = u32::MAX;
        search.advance(self, from, &mut unlimited).then(|| search.finish(self, from).copied().collect())
    }
}
