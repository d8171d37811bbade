//! The jumps that a graph does not have, for a designer who wonders why.

use super::{Graph, Miss, Obstruction, jumps};
use crate::geometry::{Cell, CellRect};

/// Landings this many cells past a gait's limits are near enough to wonder about.
const BEYOND: i32 = 2;

impl Graph {
    /// Each place near `from` that no link leads to from there.
    pub fn rejected_jumps(&self, from: Cell) -> Vec<Miss> {
        let Some(start) = self.resting_place(from).filter(|_| !self.mover.gait.flies) else {
            return Vec::new();
        };
        let (window, mut strolls) = (jumps::landing_window(&self.mover, from), Vec::new());
        let around =
            CellRect { min: window.min.offset(-BEYOND, -BEYOND), max: window.max.offset(BEYOND, BEYOND) };
        jumps::strolls(self, from, around, &mut strolls);
        let is_linked = |cell| cell == from || self.links_from(from).iter().any(|link| link.to.cell == cell);
        let places = around.cells().filter(|&cell| !is_linked(cell)).filter_map(|cell| self.place_at(cell));
        let miss = |to: super::Place| match strolls.contains(&to.cell) {
            true => Miss { from, to: to.cell, cause: Obstruction::Needless },
            false => Miss::between(self.site(), start, to),
        };
        places.map(miss).collect()
    }
}
