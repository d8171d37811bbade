//! Where to wait for a goal that cannot be reached.

use super::regions::MAX_CACHED;
use super::{MissingLink, MissingLinkCause, NavGraph, NavPlace};
use crate::geometry::{Cell, CellRect};

impl NavGraph {
    /// The reachable place closest to `goal`. With `blend` 0 that is by straight line, with 1 it is where
    /// the missing link is shortest. A pit smaller than the region it would give up is never chosen.
    pub fn closest(&self, from: Cell, goal: Cell, blend: f32) -> Option<NavPlace> {
        self.closest_among(from, goal, blend, false)
    }

    /// The same, among the places that can be returned from.
    pub fn closest_returnable(&self, from: Cell, goal: Cell, blend: f32) -> Option<NavPlace> {
        self.closest_among(from, goal, blend, true)
    }

    fn closest_among(&self, from: Cell, goal: Cell, blend: f32, haunts_only: bool) -> Option<NavPlace> {
        let regions = self.regions();
        let home = self.region_at(from)?;
        let key = (home, goal, blend.to_bits(), haunts_only);
        if let Some(&cell) = regions.closest.borrow().get(&key) {
            return self.place_at(cell);
        }
        let far_side = (blend > 0.0).then(|| self.nearest_leading_to(goal)).flatten();
        let score = |here: Cell| {
            let straight = here.feet().distance(goal.feet());
            let across = far_side.as_ref().and_then(|nearest| nearest[self.terrain.index(here)?]);
            let missing = across.map_or(straight, |cell| here.feet().distance(cell.feet()));
            (straight + (missing - straight) * blend, straight)
        };
        let onward = regions.reachable_from(home);
        let worth_going = |&region: &u32| {
            region == home
                || (!haunts_only && onward[region as usize] && regions.size(region) >= regions.size(home))
        };
        let cells =
            (home..onward.len() as u32).filter(worth_going).flat_map(|region| self.region_members(region));
        let scored = cells.map(|&cell| (score(cell), cell));
        let (_, best) = scored.min_by(|(a, one), (b, other)| {
            a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)).then(one.cmp(other))
        })?;
        let mut memo = regions.closest.borrow_mut();
        if memo.len() > MAX_CACHED {
            memo.clear();
        }
        memo.insert(key, best);
        self.place_at(best)
    }

    /// The shortest gap between what `from` reaches and what leads to `to`, and what is wrong with it. A gap
    /// through open air is preferred to a shorter one through a wall, since it is what a designer meant.
    pub fn nearest_miss(&self, from: Cell, to: Cell) -> Option<MissingLink> {
        let nearest = self.nearest_leading_to(to)?;
        let near_side = self.places().filter(|place| self.reaches(from, place.cell));
        let mut gaps: Vec<(f32, NavPlace, NavPlace)> = near_side
            .filter_map(|near| {
                let far = self.place_at(nearest[self.terrain.index(near.cell)?]?)?;
                Some((near.cell.feet().distance(far.cell.feet()), near, far))
            })
            .collect();
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let shortest = gaps.first()?.0;
        let mut misses = gaps
            .iter()
            .take_while(|gap| gap.0 <= shortest + 2.0)
            .map(|&(_, near, far)| MissingLink::between(self.context(), near, far));
        let first = misses.next()?;
        let walled = |miss: &MissingLink| matches!(miss.cause, MissingLinkCause::BodyHits(_));
        Some(misses.find(|miss| walled(&first) && !walled(miss)).unwrap_or(first))
    }

    /// For each cell of the room, the nearest place from which `goal` can be reached.
    fn nearest_leading_to(&self, goal: Cell) -> Option<Vec<Option<Cell>>> {
        let goal = self.place_covering(goal.feet())?.cell;
        let leads = self.regions().leading_to(self.region_at(goal)?);
        let cells: Vec<Cell> = self.terrain.bounds().cells().collect();
        let own = |&cell: &Cell| self.region_at(cell).filter(|&region| leads[region as usize]).map(|_| cell);
        let mut nearest: Vec<Option<Cell>> = cells.iter().map(own).collect();
        // Each cell takes the best of its neighbours' answers, down the room and back up.
        for index in (0..cells.len()).chain((0..cells.len()).rev()) {
            let cell = cells[index];
            let offers = CellRect::around(cell, 1, 1)
                .cells()
                .filter_map(|other| nearest[self.terrain.index(other)?]);
            nearest[index] =
                offers.min_by_key(|offer| (offer.col - cell.col).pow(2) + (offer.row - cell.row).pow(2));
        }
        Some(nearest)
    }
}
