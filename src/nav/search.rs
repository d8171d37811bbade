//! A* outward from the goal, as start, advance and finish. Whatever it has settled stays true, so one
//! search can be turned toward one pursuer after another.

use std::rc::Rc;

use serde::Serialize;

use super::frontier::BucketQueue;
use super::inbound::InboundLink;
use super::tariff::COST_PER_TICK;
use super::{LinkCosts, NavGraph, NavLink, NodeId, RoutePreferences};
use crate::geometry::Cell;
use crate::scratch::Scratch;

/// A link that failed costs this much more, so that it is taken only if there is no other way.
const FAILED_LINK_COST: u64 = 60 * 60 * COST_PER_TICK as u64;
/// Entering a place on a packmate's route costs this many times as much.
const AVOIDED_FACTOR: u64 = 5;

/// Dearer routes all cost this, which leaves room for any link and any estimate on top.
const MAX_COST: u64 = 1 << 30;

/// What one creature would rather not use.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct RoutePenalties {
    pub failed_links: Vec<(Cell, Cell)>,
    /// Sorted.
    pub avoided_places: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct SearchNode {
    cost: u32,
    /// The link to take from here, by its position among the node's, and where that leads.
    link: u16,
    next: NodeId,
    closed: bool,
}

const UNVISITED: SearchNode = SearchNode { cost: u32::MAX, link: 0, next: NodeId::NONE, closed: false };

/// The best way to a goal from each place that a search has settled. Every method takes that search's graph.
#[derive(Clone, Debug, Default, Serialize)]
pub struct RouteTree(Vec<SearchNode>);

impl RouteTree {
    /// The cost of the best route from `from`, in weighted ticks, if it is known.
    pub fn cost_from(&self, graph: &NavGraph, from: Cell) -> Option<u32> {
        let mark = self.0[graph.slot_at(from)?.index()];
        mark.closed.then_some(mark.cost / COST_PER_TICK)
    }

    /// The links from `from` to the goal; none unless that route is known.
    pub fn links_from<'a>(
        &'a self,
        graph: &'a NavGraph,
        from: Cell,
    ) -> impl Iterator<Item = &'a NavLink> + Clone + use<'a> {
        let mut here = graph.slot_at(from).unwrap_or(NodeId::NONE);
        std::iter::from_fn(move || {
            let mark = self.0.get(here.index()).filter(|mark| mark.closed && mark.cost > 0)?;
            Some(&graph.nodes[std::mem::replace(&mut here, mark.next).index()].links[usize::from(mark.link)])
        })
    }

    /// Each place that has been met, its cost in weighted ticks so far, and whether that is settled.
    pub fn visited<'a>(&'a self, graph: &'a NavGraph) -> impl Iterator<Item = (Cell, u32, bool)> + use<'a> {
        let met = graph.cells.iter().zip(&self.0).filter(|(_, mark)| mark.cost != UNVISITED.cost);
        met.map(|(&cell, mark)| (cell, mark.cost / COST_PER_TICK, mark.closed))
    }
}

/// Every method takes the graph that the search was last started on.
#[derive(Clone, Debug, Default, Serialize)]
pub struct RouteSearch {
    /// For each region, whether the pursuers can get there. The search skips the rest.
    #[serde(skip)]
    within: Option<Rc<[bool]>>,
    toward: Cell,
    costs: LinkCosts,
    pub penalties: RoutePenalties,
    tree: RouteTree,
    /// The places that are marked and not settled.
    #[serde(skip)]
    open: BucketQueue,
    requeued: Scratch<Vec<NodeId>>,
}

impl RouteSearch {
    /// Starts afresh, under its `tolls`, on the way to `goal` from `from` and from whatever that reaches.
    pub fn start(&mut self, graph: &NavGraph, from: Cell, goal: Cell, taste: &RoutePreferences) {
        self.within = graph.region_at(from).map(|region| graph.regions().reachable_from(region));
        (self.toward, self.costs) = (from, LinkCosts::new(graph, taste));
        self.seed(graph, &[goal], self.costs.estimate(goal, from));
    }

    /// The way from every place to the nearest of `goals`. `settled` is told of each place, nearest first, with
    /// the link to take from there and where that leads.
    pub(super) fn flood(
        graph: &NavGraph,
        goals: &[Cell],
        mut settled: impl FnMut(NodeId, Option<(&NavLink, NodeId)>),
    ) -> RouteTree {
        let mut search = Self {
            costs: LinkCosts::new(graph, &RoutePreferences::default()).without_estimate(),
            ..Self::default()
        };
        search.seed(graph, goals, 0);
        while let Some(id) = search.expand(graph) {
            let SearchNode { cost, link, next, .. } = search.tree.0[id.index()];
            settled(id, (cost > 0).then(|| (&graph.nodes[id.index()].links[usize::from(link)], next)));
        }
        search.tree
    }

    fn seed(&mut self, graph: &NavGraph, goals: &[Cell], estimate: u32) {
        self.tree.0.clear();
        self.tree.0.resize(graph.nodes.len(), UNVISITED);
        self.open.clear(estimate);
        for id in goals.iter().filter_map(|&goal| graph.id_at(goal)) {
            self.tree.0[id.index()].cost = 0;
            self.open.push(estimate, id);
        }
    }

    /// Whether the search looks at this cell at all.
    pub fn covers(&self, graph: &NavGraph, cell: Cell) -> bool {
        let region = graph.region_at(cell);
        region.is_some_and(|region| self.within.as_ref().is_none_or(|within| within[region as usize]))
    }

    /// Spends up to `budget` expansions, and says whether the best route from `from` is now known.
    pub fn advance(&mut self, graph: &NavGraph, from: Cell, budget: &mut u32) -> bool {
        let Some(wanted) = graph.slot_at(from) else { return false };
        while !self.tree.0[wanted.index()].closed {
            if *budget == 0 {
                return false;
            }
            if self.toward != from {
                self.retarget(graph, from);
            }
            if self.expand(graph).is_none() {
                return false;
            }
            *budget -= 1;
        }
        true
    }

    /// What it has found so far.
    pub fn tree(&self) -> &RouteTree {
        &self.tree
    }

    /// Starts and finishes at once. `None` if there is no route.
    pub fn route<'a>(
        &'a mut self,
        graph: &'a NavGraph,
        from: Cell,
        to: Cell,
        taste: &RoutePreferences,
    ) -> Option<impl Iterator<Item = &'a NavLink> + Clone + use<'a>> {
        graph.reaches(from, to).then(|| self.start(graph, from, to, taste))?;
        self.advance(graph, from, &mut { u32::MAX }).then(|| self.tree.links_from(graph, from))
    }

    /// Settles one more place, if any is left.
    #[inline(always)]
    fn expand(&mut self, graph: &NavGraph) -> Option<NodeId> {
        let Self {
            within, toward: aim, costs: tariff, penalties: tolls, tree: RouteTree(marks), open, ..
        } = self;
        let id = std::iter::from_fn(|| open.pop()).find(|id| !marks[id.index()].closed)?;
        marks[id.index()].closed = true;
        let (cost, cells) = (u64::from(marks[id.index()].cost), &graph.cells[..]);
        let is_shunned = tolls.avoided_places.binary_search(&cells[id.index()]).is_ok();
        let is_tolled = is_shunned || tolls.failed_links.iter().any(|&(_, to)| to == cells[id.index()]);
        let regions = within.as_deref().map(|within| (within, graph.regions()));
        for links in graph.inbound.to(id).chunks(u64::BITS as usize) {
            // Few links are an improvement and there is no guessing which, so they are sifted without a branch.
            let improves = |link: &InboundLink| {
                cost + tariff.weigh(link.kind, link.base_cost) < marks[link.from.index()].cost.into()
            };
            let mut better = links.iter().rfold(0, |bits, link| bits << 1 | u64::from(improves(link)));
            while better != 0 {
                let link = &links[better.trailing_zeros() as usize];
                better &= better - 1;
                let (from, mut step) = (link.from, tariff.weigh(link.kind, link.base_cost));
                if is_tolled {
                    let has_failed = tolls.failed_links.contains(&(cells[from.index()], cells[id.index()]));
                    step *= if is_shunned { AVOIDED_FACTOR } else { 1 };
                    step += u64::from(has_failed) * FAILED_LINK_COST;
                }
                let (total, mark) = ((cost + step).min(MAX_COST) as u32, &mut marks[from.index()]);
                if total < mark.cost
                    && regions.is_none_or(|(within, regions)| within[regions.of(from) as usize])
                {
                    *mark = SearchNode { cost: total, link: link.link, next: id, closed: false };
                    open.push(total + tariff.estimate(cells[from.index()], *aim), from);
                }
            }
        }
        Some(id)
    }

    fn retarget(&mut self, graph: &NavGraph, aim: Cell) {
        let Self { costs: tariff, tree: RouteTree(marks), open, requeued: turning, .. } = self;
        turning.clear();
        // A place may be waiting more than once, so it counts as settled for as long as this takes.
        let is_new = |id: &NodeId| !std::mem::replace(&mut marks[id.index()].closed, true);
        turning.extend(std::iter::from_fn(|| open.pop()).filter(is_new));
        turning.iter().for_each(|id| marks[id.index()].closed = false);
        let key = |id: &NodeId| marks[id.index()].cost + tariff.estimate(graph.cells[id.index()], aim);
        open.clear(turning.iter().map(key).min().unwrap_or(0));
        turning.iter().for_each(|id| open.push(key(id), *id));
        self.toward = aim;
    }
}

impl NavGraph {
    /// The best route, found at once; `None` if there is none.
    pub fn route(&self, from: Cell, to: Cell, taste: &RoutePreferences) -> Option<Vec<NavLink>> {
        RouteSearch::default().route(self, from, to, taste).map(|links| links.copied().collect())
    }
}
