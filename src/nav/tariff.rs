//! What links cost to a search. Costs are whole numbers, so that sums are exact and can be sorted into buckets.

use serde::Serialize;

use super::{LinkKind, NavAgentParams, NavGraph, NavLink, RoutePreferences};
use crate::geometry::Cell;

pub(super) const COST_PER_TICK: u32 = 16;
/// A weight of 1.
const UNIT_WEIGHT: u64 = 64;

/// Over four hours, and little enough that the heaviest weight cannot overflow it.
const MAX_BASE_COST: u32 = 1 << 24;

/// One taste's costs on one graph.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct LinkCosts {
    weights: [u32; LinkKind::ALL.len()],
    /// The least that a column and a row can cost.
    min_per_cell: [u32; 2],
}

impl LinkCosts {
    pub fn new(graph: &NavGraph, taste: &RoutePreferences) -> Self {
        let weights = taste.costs.map(|cost| (cost * UNIT_WEIGHT as f32) as u32);
        let tariff = Self { weights, min_per_cell: [0; 2] };
        let least = [0, 1].map(|axis| {
            let costs = LinkKind::ALL.map(|kind| tariff.weigh(kind, graph.inbound.min_cost(kind)[axis]) - 1);
            // So that no estimate across the largest room overflows.
            costs.into_iter().fold(1 << 20, u64::min) as u32
        });
        Self { weights, min_per_cell: least }
    }

    /// For a search that has no one place to make for.
    pub(super) fn without_estimate(self) -> Self {
        Self { min_per_cell: [0; 2], ..self }
    }

    pub fn of(&self, link: &NavLink, mover: &NavAgentParams) -> u32 {
        self.weigh(link.kind, base_cost(link, mover)) as u32
    }

    #[inline]
    pub(super) fn weigh(&self, kind: LinkKind, effort: u32) -> u64 {
        u64::from(effort) * u64::from(self.weights[kind as usize]) / UNIT_WEIGHT + 1
    }

    /// Never more than any route between the two costs.
    #[inline]
    pub fn estimate(&self, a: Cell, b: Cell) -> u32 {
        (a.col.abs_diff(b.col) * self.min_per_cell[0]).max(a.row.abs_diff(b.row) * self.min_per_cell[1])
    }
}

/// A link's cost before any taste weighs it.
pub(super) fn base_cost(link: &NavLink, mover: &NavAgentParams) -> u32 {
    ((link.cost_in_ticks(mover) * COST_PER_TICK as f32) as u32).min(MAX_BASE_COST)
}
