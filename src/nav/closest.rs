//! Where to wait for a goal that cannot be reached.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::{NavGraph, NavPlace};
use crate::geometry::{Cell, CellRect};

/// The cache is cleared when it holds more answers than this. A crowd asks for one in each of its regions.
const MAX_CACHED: usize = 4096;

#[derive(Default)]
pub(super) struct ClosestPlaceCache {
    /// By the start's region, the goal, the blend's bits, and whether to keep to the region.
    answers: FxHashMap<(u32, Cell, u32, bool), ScoredPlace>,
    /// The last goal that was asked about with a blend, and [`NavGraph::nearest_leading_to`] it.
    far_side_of: Option<Cell>,
    far_side: Option<Vec<Option<Cell>>>,
}

#[derive(Clone, Copy)]
struct ScoredPlace {
    blended: f32,
    straight: f32,
    cell: Cell,
}

impl ScoredPlace {
    fn compare(&self, other: &Self) -> Ordering {
        let by_distance =
            self.blended.total_cmp(&other.blended).then(self.straight.total_cmp(&other.straight));
        by_distance.then(self.cell.cmp(&other.cell))
    }
}

impl NavGraph {
    /// The reachable place closest to `goal`. With `blend` 0 that is by straight line, with 1 it is where
    /// the missing link is shortest. A pit smaller than the region it would give up is never chosen, and with
    /// `must_return` no pit is.
    pub fn closest(&self, from: Cell, goal: Cell, blend: f32, must_return: bool) -> Option<NavPlace> {
        let (regions, home) = (self.regions(), self.region_at(from)?);
        let cache = &mut *regions.closest.borrow_mut();
        if cache.answers.len() > MAX_CACHED {
            cache.answers.clear();
        }
        let key = (home, goal, blend.to_bits(), must_return);
        if let Some(known) = cache.answers.get(&key) {
            return self.place_at(known.cell);
        }
        let (reachable, size) = (regions.reachable_from(home), |region| self.region_members(region).len());
        let candidates = (home..reachable.len() as u32).filter(|&region| {
            region == home || (!must_return && reachable[region as usize] && size(region) >= size(home))
        });
        let best = candidates
            .filter_map(|region| self.closest_in(region, goal, blend, cache))
            .min_by(ScoredPlace::compare)?;
        cache.answers.insert(key, best);
        self.place_at(best.cell)
    }

    /// Many regions lead to the largest, which is scored only once for them all.
    fn closest_in(
        &self,
        region: u32,
        goal: Cell,
        blend: f32,
        cache: &mut ClosestPlaceCache,
    ) -> Option<ScoredPlace> {
        let key = (region, goal, blend.to_bits(), true);
        if let Some(&known) = cache.answers.get(&key) {
            return Some(known);
        }
        if blend > 0.0 && cache.far_side_of != Some(goal) {
            (cache.far_side_of, cache.far_side) = (Some(goal), self.nearest_leading_to(goal));
        }
        let far_side = if blend > 0.0 { cache.far_side.as_ref() } else { None };
        let score = |&cell: &Cell| {
            let straight = cell.feet().distance(goal.feet());
            let across = far_side.and_then(|nearest| nearest[self.terrain.index(cell)?]);
            let missing = across.map_or(straight, |other| cell.feet().distance(other.feet()));
            ScoredPlace { blended: straight + (missing - straight) * blend, straight, cell }
        };
        let best = self.region_members(region).iter().map(score).min_by(ScoredPlace::compare)?;
        cache.answers.insert(key, best);
        Some(best)
    }

    /// For each cell of the room, the nearest place from which `goal` can be reached.
    pub(super) fn nearest_leading_to(&self, goal: Cell) -> Option<Vec<Option<Cell>>> {
        let goal = self.place_covering(goal.feet())?.cell;
        let leads = self.regions().leading_to(self.region_at(goal)?);
        let cells: Vec<Cell> = self.terrain.bounds().cells().collect();
        let own = |&cell: &Cell| leads[self.region_at(cell)? as usize].then_some(cell);
        let mut nearest: Vec<Option<Cell>> = cells.iter().map(own).collect();
        // Each cell takes the best of its neighbours' answers, down the room and back up.
        for index in (0..cells.len()).chain((0..cells.len()).rev()) {
            let (cell, around) = (cells[index], CellRect::around(cells[index], 1, 1));
            let answers = around.cells().filter_map(|other| nearest[self.terrain.index(other)?]);
            nearest[index] = answers.min_by_key(|to| (to.col - cell.col).pow(2) + (to.row - cell.row).pow(2));
        }
        Some(nearest)
    }
}
