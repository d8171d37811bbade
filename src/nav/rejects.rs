//! The jumps that a graph does not have, for a designer who wonders why.

use super::{MissingLink, MissingLinkCause, NavGraph, jumps};
use crate::geometry::{Cell, CellRect};

/// Landings this many cells past a gait's limits are near enough to wonder about.
const BEYOND: i32 = 2;

impl NavGraph {
    /// Each place near `from` that no link leads to from there.
    pub fn rejected_jumps(&self, from: Cell) -> Vec<MissingLink> {
        let Some(start) = self.resting_place(from).filter(|_| !self.agent.gait.flies) else {
            return Vec::new();
        };
        let (window, mut strolls) = (jumps::landing_window(&self.agent, from), Vec::new());
        let around =
            CellRect { min: window.min.offset(-BEYOND, -BEYOND), max: window.max.offset(BEYOND, BEYOND) };
        jumps::walkable_cells(self, from, around, &mut strolls);
        let is_linked = |cell| cell == from || self.links_from(from).iter().any(|link| link.to.cell == cell);
        let places = around.cells().filter(|&cell| !is_linked(cell)).filter_map(|cell| self.place_at(cell));
        let miss = |to: super::NavPlace| match strolls.contains(&to.cell) {
            true => MissingLink { from, to: to.cell, cause: MissingLinkCause::Walkable },
            false => MissingLink::between(self.context(), start, to),
        };
        places.map(miss).collect()
    }
}
