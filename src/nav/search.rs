//! A* outward from the goal, as start, advance and finish. The routes of closed nodes stay true, so one
//! search can be retargeted at one pursuer after another.

use std::sync::Arc;

use serde::Serialize;

use super::bucket_queue::BucketQueue;
use super::costs::COST_PER_TICK;
use super::inbound::InboundNavLink;
use super::{LinkCosts, NavGraph, NavLink, NodeId, RoutePreferences};
use crate::geometry::Cell;
use crate::scratch::Scratch;

/// A link that failed costs this much more, so that it is taken only if there is no other route.
const FAILED_LINK_COST: u64 = 60 * 60 * COST_PER_TICK as u64;
/// Entering a place on a packmate's route costs this many times as much.
const AVOIDED_FACTOR: u64 = 5;
/// Costs are clamped to this, which leaves room for any link and any estimate on top.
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
    /// The link to take from here, by its index among the node's, and where that leads.
    link: u16,
    next: NodeId,
    closed: bool,
}

const UNVISITED: SearchNode = SearchNode { cost: u32::MAX, link: 0, next: NodeId::NONE, closed: false };

/// The best route to a goal from each place that a search has closed. Every method takes that search's graph.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ShortestPathTree(Vec<SearchNode>);

impl ShortestPathTree {
    /// The cost of the best route from `from`, in weighted ticks, if it is known.
    pub fn cost_from(&self, graph: &NavGraph, from: Cell) -> Option<u32> {
        let node = self.0[graph.id_at(from)?.index()];
        node.closed.then_some(node.cost / COST_PER_TICK)
    }

    /// The links from `from` to the goal; none unless that route is known.
    pub fn links_from<'a>(&'a self, graph: &'a NavGraph, from: Cell) -> RouteLinkIter<'a> {
        RouteLinkIter { nodes: &self.0, graph, here: graph.id_at(from).unwrap_or(NodeId::NONE) }
    }

    /// Each place that has been visited, its cost in weighted ticks so far, and whether it is closed.
    pub fn visited<'a>(&'a self, graph: &'a NavGraph) -> impl Iterator<Item = (Cell, u32, bool)> + use<'a> {
        let visited = graph.cells.iter().zip(&self.0).filter(|(_, node)| node.cost != UNVISITED.cost);
        visited.map(|(&cell, node)| (cell, node.cost / COST_PER_TICK, node.closed))
    }
}

#[derive(Clone)]
pub struct RouteLinkIter<'a> {
    nodes: &'a [SearchNode],
    graph: &'a NavGraph,
    here: NodeId,
}

impl<'a> Iterator for RouteLinkIter<'a> {
    type Item = &'a NavLink;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let node = self.nodes.get(self.here.index()).filter(|node| node.closed && node.cost > 0)?;
        let link = &self.graph.nodes[self.here.index()].links[usize::from(node.link)];
        self.here = node.next;
        Some(link)
    }
}

/// Every method takes the graph that the search was last started on.
#[derive(Clone, Debug, Default, Serialize)]
pub struct RouteSearch {
    /// For each region, whether the pursuers can get there. The search skips the rest.
    #[serde(skip)]
    within: Option<Arc<[bool]>>,
    toward: Cell,
    costs: LinkCosts,
    pub penalties: RoutePenalties,
    tree: ShortestPathTree,
    #[serde(skip)]
    open: BucketQueue,
    requeued: Scratch<Vec<NodeId>>,
}

impl RouteSearch {
    /// Starts afresh, under its `penalties`, on the route to `goal` from `from` and from whatever that
    /// reaches.
    pub fn start(&mut self, graph: &NavGraph, from: Cell, goal: Cell, preferences: &RoutePreferences) {
        self.within = graph.region_at(from).map(|region| Arc::clone(&graph.regions().reachable_from(region)));
        (self.toward, self.costs) = (from, LinkCosts::new(graph, preferences));
        self.seed(graph, &[goal], self.costs.estimate(goal, from));
    }

    /// The route from every place to the nearest of `goals`. `on_close` is told of each place, nearest first,
    /// with the link to take from there and where that leads.
    pub(super) fn flood(
        graph: &NavGraph,
        goals: &[Cell],
        mut on_close: impl FnMut(NodeId, Option<(&NavLink, NodeId)>),
    ) -> ShortestPathTree {
        let costs = LinkCosts::without_estimate(&RoutePreferences::default());
        let mut search = Self { costs, ..Self::default() };
        search.seed(graph, goals, 0);
        while let Some(id) = search.expand(graph) {
            let (node, links) = (search.tree.0[id.index()], &graph.nodes[id.index()].links);
            on_close(
                id,
                if node.cost > 0 { Some((&links[usize::from(node.link)], node.next)) } else { None },
            );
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

    pub fn covers_all(&self) -> bool {
        self.within.is_none()
    }

    /// Makes a search that has just started look at every place, wherever its pursuers can get to.
    pub fn cover_all(&mut self) {
        self.within = None;
    }

    /// Spends up to `budget` expansions, and says whether the best route from `from` is now known.
    pub fn advance(&mut self, graph: &NavGraph, from: Cell, budget: &mut u32) -> bool {
        let Some(wanted) = graph.id_at(from) else { return false };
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
    pub fn tree(&self) -> &ShortestPathTree {
        &self.tree
    }

    /// Starts and finishes at once. `None` if there is no route.
    pub fn route<'a>(
        &'a mut self,
        graph: &'a NavGraph,
        from: Cell,
        to: Cell,
        preferences: &RoutePreferences,
    ) -> Option<RouteLinkIter<'a>> {
        if !graph.reaches(from, to) {
            return None;
        }
        self.start(graph, from, to, preferences);
        let found = self.advance(graph, from, &mut { u32::MAX });
        found.then_some(self.tree.links_from(graph, from))
    }

    /// Closes one more node, if any is open.
    #[inline(always)]
    fn expand(&mut self, graph: &NavGraph) -> Option<NodeId> {
        let Self { within, toward, costs, penalties, tree: ShortestPathTree(nodes), open, .. } = self;
        let mut id = open.pop()?;
        while nodes[id.index()].closed {
            id = open.pop()?;
        }
        nodes[id.index()].closed = true;
        let (cost, cells) = (u64::from(nodes[id.index()].cost), &graph.cells[..]);
        let is_avoided = penalties.avoided_places.binary_search(&cells[id.index()]).is_ok();
        let has_penalty = is_avoided || penalties.failed_links.iter().any(|&(_, to)| to == cells[id.index()]);
        let regions = within.as_deref().map(|within| (within, graph.regions()));
        for links in graph.inbound.to(id).chunks(u64::BITS as usize) {
            // Few links are an improvement and a branch would be mispredicted, so they are gathered as bits.
            let improves = |link: &InboundNavLink| {
                cost + costs.weigh(link.kind, link.base_cost) < nodes[link.from.index()].cost.into()
            };
            let mut better = links.iter().rfold(0, |bits, link| bits << 1 | u64::from(improves(link)));
            while better != 0 {
                let link = &links[better.trailing_zeros() as usize];
                better &= better - 1;
                let (from, mut step) = (link.from, costs.weigh(link.kind, link.base_cost));
                if has_penalty {
                    let has_failed =
                        penalties.failed_links.contains(&(cells[from.index()], cells[id.index()]));
                    step *= if is_avoided { AVOIDED_FACTOR } else { 1 };
                    step += if has_failed { FAILED_LINK_COST } else { 0 };
                }
                let (total, node) = ((cost + step).min(MAX_COST) as u32, &mut nodes[from.index()]);
                if total < node.cost && regions.is_none_or(|(within, all)| within[all.of(from) as usize]) {
                    *node = SearchNode { cost: total, link: link.link, next: id, closed: false };
                    open.push(total + costs.estimate(cells[from.index()], *toward), from);
                }
            }
        }
        Some(id)
    }

    fn retarget(&mut self, graph: &NavGraph, toward: Cell) {
        let Self { costs, tree: ShortestPathTree(nodes), open, requeued, .. } = self;
        // A node may be queued more than once, so it counts as closed until it is queued again.
        while let Some(id) = open.pop() {
            if !nodes[id.index()].closed {
                nodes[id.index()].closed = true;
                requeued.push(id);
            }
        }
        let estimate = |id: NodeId| costs.estimate(graph.cells[id.index()], toward);
        open.clear(requeued.iter().map(|&id| nodes[id.index()].cost + estimate(id)).min().unwrap_or(0));
        for id in requeued.drain(..) {
            nodes[id.index()].closed = false;
            open.push(nodes[id.index()].cost + estimate(id), id);
        }
        self.toward = toward;
    }
}

impl NavGraph {
    /// The best route, found at once; `None` if there is none.
    pub fn route(&self, from: Cell, to: Cell, preferences: &RoutePreferences) -> Option<Vec<NavLink>> {
        RouteSearch::default().route(self, from, to, preferences).map(|links| links.copied().collect())
    }
}
