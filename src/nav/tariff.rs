//! What links cost to a search. Costs are whole numbers, so that sums are exact and can be sorted into buckets.

use serde::Serialize;

use super::{Graph, Link, LinkKind, Mover, Taste};
use crate::geometry::Cell;

pub(super) const COST_PER_TICK: u32 = 16;
/// A weight of 1.
const UNIT_WEIGHT: u64 = 64;

/// Over four hours, and little enough that the heaviest weight cannot overflow it.
const MOST_EFFORT: u32 = 1 << 24;

/// One taste's costs on one graph.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tariff {
    weights: [u32; LinkKind::ALL.len()],
    /// The least that a column and a row can cost.
    least: [u32; 2],
}

impl Tariff {
    pub fn new(graph: &Graph, taste: &Taste) -> Self {
        let weights = taste.costs.map(|cost| (cost * UNIT_WEIGHT as f32) as u32);
        let tariff = Self { weights, least: [0; 2] };
        let least = [0, 1].map(|axis| {
            let costs =
                LinkKind::ALL.map(|kind| tariff.weigh(kind, graph.inbound.least_effort(kind)[axis]) - 1);
            // So that no estimate across the largest room overflows.
            costs.into_iter().fold(1 << 20, u64::min) as u32
        });
        Self { weights, least }
    }

    /// For a search that has no one place to make for.
    pub(super) fn without_estimate(self) -> Self {
        Self { least: [0; 2], ..self }
    }

    pub fn of(&self, link: &Link, mover: &Mover) -> u32 {
        self.weigh(link.kind, whole_effort(link, mover)) as u32
    }

    #[inline]
    pub(super) fn weigh(&self, kind: LinkKind, effort: u32) -> u64 {
        u64::from(effort) * u64::from(self.weights[kind as usize]) / UNIT_WEIGHT + 1
    }

    /// Never more than any route between the two costs.
    #[inline]
    pub fn estimate(&self, a: Cell, b: Cell) -> u32 {
        (a.col.abs_diff(b.col) * self.least[0]).max(a.row.abs_diff(b.row) * self.least[1])
    }
}

/// A link's cost before any taste weighs it.
pub(super) fn whole_effort(link: &Link, mover: &Mover) -> u32 {
    ((link.effort(mover) * COST_PER_TICK as f32) as u32).min(MOST_EFFORT)
}
