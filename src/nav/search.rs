//! A* outward from the goal, as start, advance and finish. Whatever it has settled stays true, so one
//! search can be turned toward one pursuer after another.

use std::rc::Rc;

use serde::Serialize;

use super::frontier::Frontier;
use super::inbound::Inbound;
use super::tariff::COST_PER_TICK;
use super::{Graph, Link, NodeId, Tariff, Taste};
use crate::geometry::Cell;
use crate::spare::Spare;

/// A link that failed costs this much more, so that it is taken only if there is no other way.
const FAILED_LINK_COST: u64 = 60 * 60 * COST_PER_TICK as u64;
/// Entering a place on a packmate's route costs this many times as much.
const SHUNNED_FACTOR: u64 = 5;

/// Dearer routes all cost this, which leaves room for any link and any estimate on top.
const MOST_COST: u64 = 1 << 30;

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
    /// The link to take from here, by its position among the node's, and where that leads.
    link: u16,
    next: NodeId,
    settled: bool,
}

const UNMARKED: Mark = Mark { cost: u32::MAX, link: 0, next: NodeId::NONE, settled: false };

/// The best way to a goal from each place that a search has settled. Every method takes that search's graph.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ways(Vec<Mark>);

impl Ways {
    /// The cost of the best route from `from`, in weighted ticks, if it is known.
    pub fn cost_from(&self, graph: &Graph, from: Cell) -> Option<u32> {
        let mark = self.0[graph.slot_at(from)?.index()];
        mark.settled.then_some(mark.cost / COST_PER_TICK)
    }

    /// The links from `from` to the goal; none unless that route is known.
    pub fn from<'a>(
        &'a self,
        graph: &'a Graph,
        from: Cell,
    ) -> impl Iterator<Item = &'a Link> + Clone + use<'a> {
        let mut here = graph.slot_at(from).unwrap_or(NodeId::NONE);
        std::iter::from_fn(move || {
            let mark = self.0.get(here.index()).filter(|mark| mark.settled && mark.cost > 0)?;
            Some(&graph.nodes[std::mem::replace(&mut here, mark.next).index()].links[usize::from(mark.link)])
        })
    }

    /// Each place that has been met, its cost in weighted ticks so far, and whether that is settled.
    pub fn spread<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (Cell, u32, bool)> + use<'a> {
        let met = graph.cells.iter().zip(&self.0).filter(|(_, mark)| mark.cost != UNMARKED.cost);
        met.map(|(&cell, mark)| (cell, mark.cost / COST_PER_TICK, mark.settled))
    }
}

/// Every method takes the graph that the search was last started on.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Search {
    /// For each region, whether the pursuers can get there. The search skips the rest.
    #[serde(skip)]
    within: Option<Rc<[bool]>>,
    aim: Cell,
    tariff: Tariff,
    pub tolls: Tolls,
    ways: Ways,
    /// The places that are marked and not settled.
    #[serde(skip)]
    open: Frontier,
    turning: Spare<Vec<NodeId>>,
}

impl Search {
    /// Starts afresh, under its `tolls`, on the way to `goal` from `from` and from whatever that reaches.
    pub fn start(&mut self, graph: &Graph, from: Cell, goal: Cell, taste: &Taste) {
        self.within = graph.region_at(from).map(|region| graph.regions().onward(region));
        (self.aim, self.tariff) = (from, Tariff::new(graph, taste));
        self.seed(graph, &[goal], self.tariff.estimate(goal, from));
    }

    /// The way from every place to the nearest of `goals`. `settled` is told of each place, nearest first, with
    /// the link to take from there and where that leads.
    pub(super) fn flood(
        graph: &Graph,
        goals: &[Cell],
        mut settled: impl FnMut(NodeId, Option<(&Link, NodeId)>),
    ) -> Ways {
        let mut search =
            Self { tariff: Tariff::new(graph, &Taste::default()).without_estimate(), ..Self::default() };
        search.seed(graph, goals, 0);
        while let Some(id) = search.expand(graph) {
            let Mark { cost, link, next, .. } = search.ways.0[id.index()];
            settled(id, (cost > 0).then(|| (&graph.nodes[id.index()].links[usize::from(link)], next)));
        }
        search.ways
    }

    fn seed(&mut self, graph: &Graph, goals: &[Cell], estimate: u32) {
        self.ways.0.clear();
        self.ways.0.resize(graph.nodes.len(), UNMARKED);
        self.open.clear(estimate);
        for id in goals.iter().filter_map(|&goal| graph.id_at(goal)) {
            self.ways.0[id.index()].cost = 0;
            self.open.push(estimate, id);
        }
    }

    /// Whether the search looks at this cell at all.
    pub fn covers(&self, graph: &Graph, cell: Cell) -> bool {
        let region = graph.region_at(cell);
        region.is_some_and(|region| self.within.as_ref().is_none_or(|within| within[region as usize]))
    }

    /// Spends up to `budget` expansions, and says whether the best route from `from` is now known.
    pub fn advance(&mut self, graph: &Graph, from: Cell, budget: &mut u32) -> bool {
        let Some(wanted) = graph.slot_at(from) else { return false };
        while !self.ways.0[wanted.index()].settled {
            if *budget == 0 {
                return false;
            }
            if self.aim != from {
                self.turn_toward(graph, from);
            }
            if self.expand(graph).is_none() {
                return false;
            }
            *budget -= 1;
        }
        true
    }

    /// What it has found so far.
    pub fn ways(&self) -> &Ways {
        &self.ways
    }

    /// Starts and finishes at once. `None` if there is no route.
    pub fn route<'a>(
        &'a mut self,
        graph: &'a Graph,
        from: Cell,
        to: Cell,
        taste: &Taste,
    ) -> Option<impl Iterator<Item = &'a Link> + Clone + use<'a>> {
        graph.reaches(from, to).then(|| self.start(graph, from, to, taste))?;
        self.advance(graph, from, &mut { u32::MAX }).then(|| self.ways.from(graph, from))
    }

    /// Settles one more place, if any is left.
    #[inline(always)]
    fn expand(&mut self, graph: &Graph) -> Option<NodeId> {
        let Self { within, aim, tariff, tolls, ways: Ways(marks), open, .. } = self;
        let id = std::iter::from_fn(|| open.pop()).find(|id| !marks[id.index()].settled)?;
        marks[id.index()].settled = true;
        let (cost, cells) = (u64::from(marks[id.index()].cost), &graph.cells[..]);
        let is_shunned = tolls.shunned_places.binary_search(&cells[id.index()]).is_ok();
        let is_tolled = is_shunned || tolls.failed_links.iter().any(|&(_, to)| to == cells[id.index()]);
        let regions = within.as_deref().map(|within| (within, graph.regions()));
        for links in graph.inbound.to(id).chunks(u64::BITS as usize) {
            // Few links are an improvement and there is no guessing which, so they are sifted without a branch.
            let improves = |link: &Inbound| {
                cost + tariff.weigh(link.kind, link.effort) < marks[link.from.index()].cost.into()
            };
            let mut better = links.iter().rfold(0, |bits, link| bits << 1 | u64::from(improves(link)));
            while better != 0 {
                let link = &links[better.trailing_zeros() as usize];
                better &= better - 1;
                let (from, mut step) = (link.from, tariff.weigh(link.kind, link.effort));
                if is_tolled {
                    let has_failed = tolls.failed_links.contains(&(cells[from.index()], cells[id.index()]));
                    step *= if is_shunned { SHUNNED_FACTOR } else { 1 };
                    step += u64::from(has_failed) * FAILED_LINK_COST;
                }
                let (total, mark) = ((cost + step).min(MOST_COST) as u32, &mut marks[from.index()]);
                if total < mark.cost
                    && regions.is_none_or(|(within, regions)| within[regions.of(from) as usize])
                {
                    *mark = Mark { cost: total, link: link.link, next: id, settled: false };
                    open.push(total + tariff.estimate(cells[from.index()], *aim), from);
                }
            }
        }
        Some(id)
    }

    fn turn_toward(&mut self, graph: &Graph, aim: Cell) {
        let Self { tariff, ways: Ways(marks), open, turning, .. } = self;
        turning.clear();
        // A place may be waiting more than once, so it counts as settled for as long as this takes.
        let is_new = |id: &NodeId| !std::mem::replace(&mut marks[id.index()].settled, true);
        turning.extend(std::iter::from_fn(|| open.pop()).filter(is_new));
        turning.iter().for_each(|id| marks[id.index()].settled = false);
        let key = |id: &NodeId| marks[id.index()].cost + tariff.estimate(graph.cells[id.index()], aim);
        open.clear(turning.iter().map(key).min().unwrap_or(0));
        turning.iter().for_each(|id| open.push(key(id), *id));
        self.aim = aim;
    }
}

impl Graph {
    /// The best route, found at once; `None` if there is none.
    pub fn route(&self, from: Cell, to: Cell, taste: &Taste) -> Option<Vec<Link>> {
        Search::default().route(self, from, to, taste).map(|links| links.copied().collect())
    }
}
