//! Where to wait for a goal that cannot be reached.

use super::regions::MAX_CACHED;
use super::{NavGraph, NavPlace};
use crate::geometry::{Cell, CellRect};

impl NavGraph {
    /// The reachable place closest to `goal`. With `blend` 0 that is by straight line, with 1 it is where
    /// the missing link is shortest. A pit smaller than the region it would give up is never chosen, and with
    /// `must_return` no pit is.
    pub fn closest(&self, from: Cell, goal: Cell, blend: f32, must_return: bool) -> Option<NavPlace> {
        let (regions, home) = (self.regions(), self.region_at(from)?);
        let (key, mut cache) = ((home, goal, blend.to_bits(), must_return), regions.closest.borrow_mut());
        if let Some(&cell) = cache.get(&key) {
            return self.place_at(cell);
        }
        let far_side = if blend > 0.0 { self.nearest_leading_to(goal) } else { None };
        let score = |here: Cell| {
            let straight = here.feet().distance(goal.feet());
            let across = far_side.as_ref().and_then(|nearest| nearest[self.terrain.index(here)?]);
            let missing = across.map_or(straight, |cell| here.feet().distance(cell.feet()));
            (straight + (missing - straight) * blend, straight, here)
        };
        let (reachable, size) = (regions.reachable_from(home), |region| self.region_members(region).len());
        let candidates = (home..reachable.len() as u32).filter(|&region| {
            region == home || (!must_return && reachable[region as usize] && size(region) >= size(home))
        });
        let scores = candidates.flat_map(|region| self.region_members(region)).map(|&cell| score(cell));
        let (.., best) =
            scores.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)))?;
        if cache.len() > MAX_CACHED {
            cache.clear();
        }
        cache.insert(key, best);
        self.place_at(best)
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
