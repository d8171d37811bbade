//! Searches beside the `pathfinding` crate's, over the same links and costs.

use std::collections::VecDeque;
use std::rc::Rc;

use fastrand::Rng;
use gloam::internals::geometry::Cell;
use gloam::internals::nav::{
    LinkCosts, NavGraph, NavLink, RoutePlanner, RoutePreferences, RouteQuery, RouteSearch,
};
use gloam::internals::tuning::{NavTuning, Tuning};
use pathfinding::directed::astar::astar;
use pathfinding::directed::dijkstra::{build_path, dijkstra_partial};

use crate::common::harness::Bench;
use crate::common::rooms::{bake, ruin};

/// The graph as flat lists of numbers, which is the quickest form that `pathfinding` can be given.
struct Course {
    graph: Rc<NavGraph>,
    tariff: LinkCosts,
    cells: Vec<Cell>,
    /// For each place, those that lead to it and at what cost.
    inbound: Vec<Vec<(u32, u32)>>,
    /// The places of the largest part in which all reach one another.
    mainland: Vec<Cell>,
}

impl Course {
    fn new(bench: &Bench, rng: &mut Rng) -> Self {
        let (width, height) = bench.size((256, 128), (64, 32));
        let graph = Rc::new(bake(&ruin(rng, width, height).room()));
        let tariff = LinkCosts::new(&graph, &RoutePreferences::default());
        let cells: Vec<Cell> = graph.places().map(|place| place.cell).collect();
        let mut inbound = vec![Vec::new(); cells.len()];
        let number = |cell| graph.id_at(cell).unwrap().index();
        for link in graph.links() {
            inbound[number(link.to.cell)].push((number(link.from.cell) as u32, tariff.of(link, &graph)));
        }
        let part_round =
            |&cell: &Cell| cells.iter().copied().filter(|&to| graph.same_region(cell, to)).collect();
        let mainland = cells.iter().step_by(50).map(part_round).max_by_key(Vec::len).unwrap();
        Self { graph, tariff, cells, inbound, mainland }
    }

    fn place(&self, rng: &mut Rng) -> Cell {
        *rng.choice(&self.mainland).unwrap()
    }

    /// Outward from the goal, as Gloam searches.
    fn their_cost(&self, from: Cell, goal: Cell) -> u32 {
        let [start, end] = [goal, from].map(|cell| self.graph.id_at(cell).unwrap().index() as u32);
        let onward = |&place: &u32| self.inbound[place as usize].iter().copied();
        let estimate = |&place: &u32| self.tariff.estimate(self.cells[place as usize], from);
        astar(&start, onward, estimate, |&place| place == end).unwrap().1
    }

    /// One Dijkstra's search outward from the goal, which stops at the last of the pursuers. Each gets its
    /// cost and the places of its route.
    fn their_routes(&self, pursuers: &[Cell], goal: Cell) -> Vec<(u32, Vec<u32>)> {
        let number = |cell| self.graph.id_at(cell).unwrap().index() as u32;
        let mut is_waiting = vec![false; self.cells.len()];
        for &from in pursuers {
            is_waiting[number(from) as usize] = true;
        }
        let mut waiting = is_waiting.iter().filter(|&&waits| waits).count();
        let is_last = |&place: &u32| {
            waiting -= usize::from(std::mem::take(&mut is_waiting[place as usize]));
            waiting == 0
        };
        let onward = |&place: &u32| self.inbound[place as usize].iter().copied();
        let (parents, _) = dijkstra_partial(&number(goal), onward, is_last);
        let route = |&from: &Cell| {
            let cost = if from == goal { 0 } else { parents[&number(from)].1 };
            (cost, build_path(&number(from), &parents))
        };
        pursuers.iter().map(route).collect()
    }

    fn cost<'a>(&self, route: impl IntoIterator<Item = &'a NavLink>) -> u32 {
        route.into_iter().map(|link| self.tariff.of(link, &self.graph)).sum()
    }
}

pub fn one_route(bench: &Bench) {
    let rng = &mut Rng::with_seed(1);
    let course = Course::new(bench, rng);
    let ends: Vec<_> = (0..bench.size(300, 20)).map(|_| (course.place(rng), course.place(rng))).collect();
    let (mut search, taste) = (RouteSearch::default(), RoutePreferences::default());
    let graph = &course.graph;
    let mut steps = |&(from, goal): &(Cell, Cell)| search.route(graph, from, goal, &taste).unwrap().count();
    let ((ours, _), (theirs, costs)) = bench.race(
        || ends.iter().map(&mut steps).collect::<Vec<_>>(),
        || ends.iter().map(|&(from, goal)| course.their_cost(from, goal)).collect::<Vec<_>>(),
    );
    assert!(
        ends.iter().map(|&(from, goal)| course.cost(&graph.route(from, goal, &taste).unwrap())).eq(costs)
    );
    let [ours, theirs] = [ours, theirs].map(|time| time * 1e3 / ends.len() as f64);
    bench.note(format_args!("{} places, {} links", course.cells.len(), course.graph.links().count()));
    bench.note(format_args!("{ours:.0} us for a route; pathfinding {theirs:.0} us"));
    bench.at_least("faster by", theirs / ours, 2.5, "x");
}

pub fn many_pursuers(bench: &Bench) {
    let rng = &mut Rng::with_seed(1);
    let course = Course::new(bench, rng);
    let (graph, taste) = (&course.graph, &RoutePreferences::default());
    let pursuers: Vec<Cell> = (0..100).map(|_| course.place(rng)).collect();
    let flight = graph.route(course.place(rng), course.place(rng), taste).unwrap();
    let goals: Vec<Cell> = flight.iter().map(|link| link.to.cell).take(bench.size(20, 2)).collect();
    let tuning = NavTuning { budget: u32::MAX, ..Tuning::default().nav };
    let (mut planner, mut tick) = (RoutePlanner::default(), 0);
    let mut pursue = |take: &mut dyn FnMut(usize, &mut RoutePlanner, &RouteQuery)| {
        for &goal in &goals {
            tick += 1;
            planner.begin_tick(tick, &tuning);
            for (&from, asker) in pursuers.iter().zip(0..) {
                let query = RouteQuery {
                    creature: asker,
                    graph,
                    preferences: taste,
                    from,
                    goal,
                    target_id: Some(0),
                    flank: false,
                    failed_links: &[],
                };
                take(asker as usize, &mut planner, &query);
            }
        }
    };
    // Like `pathfinding`, this lists the places of each route.
    let mut paths = vec![Vec::new(); pursuers.len()];
    let mut list_places = |asker: usize, planner: &mut RoutePlanner, query: &RouteQuery| {
        paths[asker].clear();
        paths[asker].extend(planner.route(query).unwrap().1.map(|link| link.to.cell));
    };
    let ((ours, ()), (theirs, their_routes)) = bench.race(
        || pursue(&mut list_places),
        || goals.iter().flat_map(|&goal| course.their_routes(&pursuers, goal)).collect::<Vec<_>>(),
    );
    assert!(paths.iter().all(|path| path.last().is_none_or(|end| Some(end) == goals.last())));
    let mut costs = Vec::new();
    pursue(&mut |_, planner, query| costs.push(course.cost(planner.route(query).unwrap().1)));
    assert_eq!(costs, their_routes.iter().map(|&(cost, _)| cost).collect::<Vec<_>>());

    // A creature takes more: a copy of every link, with its arc.
    let mut routes = vec![VecDeque::<NavLink>::new(); pursuers.len()];
    let (whole, ()) = bench.time(|| {
        pursue(&mut |asker, planner, query| {
            routes[asker].clear();
            routes[asker].extend(planner.route(query).unwrap().1);
        })
    });
    let [ours, theirs, whole] = [ours, theirs, whole].map(|time| time / goals.len() as f64);
    bench.note(format_args!(
        "{ours:.2} ms for 100 routes each time the goal moves; pathfinding {theirs:.2} ms"
    ));
    bench.at_least("faster by", theirs / ours, 2.0, "x");
    bench.note(format_args!("{whole:.2} ms with a copy of every link, as creatures take them"));
}
