//! The cost to a goal from every node, and the choice of the next move with creatures about.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::danger::{Danger, WAIT_TICKS};
use super::goal::{BotGoal, GoalArea};
use super::graph::MoveGraph;
use super::moves::Move;
use crate::geometry::{Cell, Vec2};

/// A look ahead ends at this many ticks from now, or after this many nodes.
const HORIZON: f32 = 75.0;
const MAX_EXPANSIONS: usize = 28;

pub struct Route {
    pub graph: Rc<MoveGraph>,
    /// For each edge. One that is not to be taken costs infinitely much.
    edge_costs: Vec<f32>,
    meets_goal: Vec<bool>,
    /// For each node, the cost to the goal and the edge to take.
    best: Vec<(f32, usize)>,
}

impl Route {
    /// `cost` prices a move from a cell.
    pub fn new(
        graph: Rc<MoveGraph>,
        goal: &BotGoal,
        body_size: Vec2,
        cost: impl Fn(Cell, &Move) -> f32,
    ) -> Self {
        let (mut edge_costs, mut meets_goal) = (Vec::new(), Vec::new());
        for (&cell, found) in graph.cells.iter().zip(&graph.moves) {
            let near: Vec<&GoalArea> =
                goal.areas().iter().filter(|it| it.area.overlaps(found.extent.bounds())).collect();
            for step in &found.moves {
                edge_costs.push(cost(cell, step));
                meets_goal.push(
                    goal.is_met_at(step.end) || near.iter().any(|it| it.is_touched_by(step, body_size)),
                );
            }
        }
        let mut route =
            Self { best: vec![(f32::INFINITY, 0); graph.cells.len()], graph, edge_costs, meets_goal };
        route.search();
        route
    }

    /// Dijkstra's, back from the goal. Costs are not negative, so their bits are in order.
    fn search(&mut self) {
        let mut open = BinaryHeap::new();
        for edge in (0..self.meets_goal.len()).filter(|&edge| self.meets_goal[edge]) {
            open.push(Reverse((self.edge_costs[edge].to_bits(), edge)));
        }
        let mut queued = vec![f32::INFINITY; self.best.len()];
        while let Some(Reverse((bits, edge))) = open.pop() {
            let (cost, node) = (f32::from_bits(bits), self.graph.edges[edge].from as usize);
            if cost >= self.best[node].0 {
                continue;
            }
            self.best[node] = (cost, edge);
            for edge in self.graph.inbound[node].iter().map(|&edge| edge as usize) {
                let (total, from) = (cost + self.edge_costs[edge], self.graph.edges[edge].from as usize);
                if total < queued[from] {
                    queued[from] = total;
                    open.push(Reverse((total.to_bits(), edge)));
                }
            }
        }
    }

    /// `None` if the goal cannot be reached from there.
    pub fn cost_from(&self, cell: Cell) -> Option<f32> {
        Some(self.best[self.graph.node_at(cell)?].0).filter(|cost| cost.is_finite())
    }

    /// The cheapest moves from a cell to the goal.
    pub fn moves_from(&self, cell: Cell) -> impl Iterator<Item = &Move> {
        let edge_at = |node: usize| Some(self.best[node]).filter(|it| it.0.is_finite()).map(|(_, edge)| edge);
        let next = move |&edge: &usize| {
            if self.meets_goal[edge] { None } else { edge_at(self.graph.edges[edge].to? as usize) }
        };
        std::iter::successors(self.graph.node_at(cell).and_then(edge_at), next)
            .map(|edge| self.graph.move_of(edge))
    }

    /// A* over the next second, with the cost to the goal as its estimate. `None` is to wait.
    pub fn next_move(&self, cell: Cell, danger: &Danger) -> Option<&Move> {
        let start = self.graph.node_at(cell)?;
        let mut search = LookAhead { route: self, branches: Vec::new(), open: BinaryHeap::new() };
        search.expand(start, 0.0, 0.0, None);
        let mut closed = FxHashSet::default();
        while let Some(Reverse((_, index))) = search.open.pop() {
            let branch = &mut search.branches[index];
            // Danger is costly to work out, so it is left until a branch looks best without it.
            if !branch.is_priced {
                let (added, ticks) = match branch.edge.map(|edge| self.graph.move_of(edge)) {
                    Some(step) => (danger.of_move(step, branch.ticks), danger.duration(step)),
                    None => (danger.of_waiting(self.graph.cells[branch.from], branch.ticks), WAIT_TICKS),
                };
                (branch.cost, branch.ticks, branch.is_priced) =
                    (branch.cost + added, branch.ticks + ticks, true);
                search.queue(index);
                continue;
            }
            let Branch { to, cost, ticks, first, .. } = *branch;
            match to {
                Some(node) if ticks < HORIZON && closed.len() < MAX_EXPANSIONS => {
                    if closed.insert((node, (ticks / WAIT_TICKS) as u32)) {
                        search.expand(node, cost, ticks, Some(first));
                    }
                }
                _ => return first.map(|edge| self.graph.move_of(edge)),
            }
        }
        None
    }
}

#[derive(Clone, Copy)]
struct Branch {
    from: usize,
    /// `None` is a wait, here and in `first`, which is the edge that it began with.
    edge: Option<usize>,
    first: Option<usize>,
    /// `None` at the goal.
    to: Option<usize>,
    cost: f32,
    /// Until it is priced, these leave out the last edge's danger and duration.
    ticks: f32,
    is_priced: bool,
}

struct LookAhead<'a> {
    route: &'a Route,
    branches: Vec<Branch>,
    open: BinaryHeap<Reverse<(u32, usize)>>,
}

impl LookAhead<'_> {
    fn expand(&mut self, from: usize, cost: f32, ticks: f32, first: Option<Option<usize>>) {
        let route = self.route;
        for edge in route.graph.edges_from(from).map(Some).chain([None]) {
            let (to, added) = match edge {
                None => (Some(from), WAIT_TICKS),
                Some(edge) if route.meets_goal[edge] => (None, route.edge_costs[edge]),
                Some(edge) => match route.graph.edges[edge].to {
                    Some(to) => (Some(to as usize), route.edge_costs[edge]),
                    None => continue,
                },
            };
            let (first, cost) = (first.unwrap_or(edge), cost + added);
            self.branches.push(Branch { from, edge, first, to, cost, ticks, is_priced: false });
            self.queue(self.branches.len() - 1);
        }
    }

    fn queue(&mut self, index: usize) {
        let Branch { to, cost, .. } = self.branches[index];
        let total = cost + to.map_or(0.0, |node| self.route.best[node].0);
        if total.is_finite() {
            self.open.push(Reverse((total.to_bits(), index)));
        }
    }
}
