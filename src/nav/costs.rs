//! What links cost to a search. Costs are whole numbers, so that sums are exact and can be sorted into buckets.

use serde::Serialize;

use super::{LinkKind, NavGraph, NavLink};
use crate::geometry::{Cell, TICKS_PER_SECOND};

pub(super) const COST_PER_TICK: u32 = 16;
/// A weight of 1.
const UNIT_WEIGHT: u64 = 64;
/// Over four hours, and little enough that the heaviest weight cannot overflow it.
const MAX_BASE_COST: u32 = 1 << 24;

/// How a personality chooses among the routes that its gait allows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RoutePreferences {
    /// A link costs its duration times this, indexed by `LinkKind as usize`.
    pub costs: [f32; LinkKind::ALL.len()],
    /// Where to wait for a goal out of reach: 0 is nearest to it in a straight line, 1 is where the
    /// missing link is shortest.
    pub closest: f32,
}

impl Default for RoutePreferences {
    fn default() -> Self {
        Self { costs: [1.0; LinkKind::ALL.len()], closest: 0.0 }
    }
}

impl RoutePreferences {
    pub const COST_RANGE: (f64, f64) = (0.1, 100.0);
}

/// The costs that some preferences give on one graph.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct LinkCosts {
    weights: [u32; LinkKind::ALL.len()],
    /// The least that a column and a row can cost.
    min_per_cell: [u32; 2],
}

impl LinkCosts {
    pub fn new(graph: &NavGraph, preferences: &RoutePreferences) -> Self {
        let costs = Self::without_estimate(preferences);
        let min_per_cell = [0, 1].map(|axis| {
            let least = |kind| costs.weigh(kind, graph.inbound.min_costs[kind as usize][axis]) - 1;
            // Capped, so that no estimate across the largest room overflows.
            LinkKind::ALL.map(least).into_iter().fold(1 << 20, u64::min) as u32
        });
        Self { min_per_cell, ..costs }
    }

    /// For a search that has no one place to head for.
    pub(super) fn without_estimate(preferences: &RoutePreferences) -> Self {
        Self {
            weights: preferences.costs.map(|cost| (cost * UNIT_WEIGHT as f32) as u32),
            min_per_cell: [0; 2],
        }
    }

    pub fn of(&self, link: &NavLink, graph: &NavGraph) -> u32 {
        self.weigh(link.kind, base_cost(link, graph)) as u32
    }

    #[inline]
    pub(super) fn weigh(&self, kind: LinkKind, base_cost: u32) -> u64 {
        u64::from(base_cost) * u64::from(self.weights[kind as usize]) / UNIT_WEIGHT + 1
    }

    /// Never more than any route between the two costs.
    #[inline]
    pub fn estimate(&self, a: Cell, b: Cell) -> u32 {
        (a.col.abs_diff(b.col) * self.min_per_cell[0]).max(a.row.abs_diff(b.row) * self.min_per_cell[1])
    }
}

/// A link's cost before preferences weigh it. A jump is never a short cut over level ground.
pub(super) fn base_cost(link: &NavLink, graph: &NavGraph) -> u32 {
    let (agent, mut ticks) = (&graph.agent, link.ticks);
    if link.kind == LinkKind::Jump {
        let on_foot = (link.to.feet.x - link.from.feet.x).abs() / agent.gait.speed * TICKS_PER_SECOND;
        ticks = ticks.max(on_foot) + agent.jump.reluctance * TICKS_PER_SECOND;
    }
    if [link.from, link.to].iter().any(|end| graph.features.water.binary_search(&end.cell).is_ok()) {
        ticks *= agent.gait.water_cost;
    }
    ((ticks * COST_PER_TICK as f32) as u32).min(MAX_BASE_COST)
}
