//! Reeds, alcoves and water: what fills a cell without stopping bodies or rays.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{LegendItem, Room, Tile};
use crate::geometry::{Cell, CellRect, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    Reeds,
    Alcove,
    Water,
}

impl Patch {
    const ALL: [Self; 3] = [Self::Reeds, Self::Alcove, Self::Water];

    pub fn of(item: &LegendItem) -> Option<Self> {
        match item {
            LegendItem::Reeds => Some(Self::Reeds),
            LegendItem::Alcove => Some(Self::Alcove),
            LegendItem::Water => Some(Self::Water),
            _ => None,
        }
    }

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A room's patches. A cell may be in several. Clones share the cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patches(Option<(CellRect, Arc<[u8]>)>);

impl Patches {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn has(&self, patch: Patch, cell: Cell) -> bool {
        let Some((area, cells)) = &self.0 else { return false };
        area.index(cell).is_some_and(|index| cells[index] & patch.bit() != 0)
    }

    pub fn has_any(&self, cell: Cell) -> bool {
        Patch::ALL.into_iter().any(|patch| self.has(patch, cell))
    }

    /// `Alcove` or `Reeds`. The alcove, where a cell has both.
    pub fn cover_at(&self, cell: Cell) -> Option<Patch> {
        [Patch::Alcove, Patch::Reeds].into_iter().find(|&patch| self.has(patch, cell))
    }

    pub fn is_water(&self, cell: Cell) -> bool {
        self.has(Patch::Water, cell)
    }

    /// Whether a body that stands here is in water.
    pub fn wets(&self, feet: Vec2) -> bool {
        self.is_water(Cell::of_feet(feet))
    }

    /// In reading order.
    pub fn cells(&self, patch: Patch) -> impl Iterator<Item = Cell> {
        self.0.iter().flat_map(|(area, _)| area.cells()).filter(move |&cell| self.has(patch, cell))
    }
}

impl Room {
    /// Works out `patches`, once all else is placed. A glyph is only one thing, so a patch goes on behind
    /// whatever stands in a gap of it.
    pub fn fill_patches(&mut self) {
        let drawn = |patch| {
            let items = self.items.iter().filter(move |placed| Patch::of(&placed.item) == Some(patch));
            items.flat_map(|placed| placed.cells.iter().copied())
        };
        let all_drawn = || Patch::ALL.into_iter().flat_map(drawn);
        let Some(first) = all_drawn().next() else { return };
        let others = self.items.iter().filter(|placed| Patch::of(&placed.item).is_none());
        let things: FxHashSet<Cell> = (others.flat_map(|placed| placed.cells.iter().copied()))
            .chain(self.start)
            .chain(self.embers.iter().copied())
            .chain(self.spawns.iter().map(|spawn| spawn.cell))
            .chain(self.dens.iter().map(|den| den.cell))
            .collect();
        let cover: FxHashSet<Cell> = drawn(Patch::Reeds).chain(drawn(Patch::Alcove)).collect();

        let mut filled = Vec::new();
        for patch in Patch::ALL {
            let own: FxHashSet<Cell> = drawn(patch).collect();
            let stands_in = |cell: Cell| match self.terrain.tile(cell) {
                Tile::Ladder => true,
                Tile::Air => things.contains(&cell) || (patch == Patch::Water && cover.contains(&cell)),
                _ => false,
            };
            for cell in drawn(patch) {
                filled.push((patch, cell));
                for side in [-1, 1] {
                    let gap = self.gap_beside(cell, side, patch, |it| own.contains(&it), stands_in);
                    filled.extend((1..=gap).map(|cols| (patch, cell.offset(side * cols, 0))));
                }
            }
        }
        let area = filled.iter().fold(CellRect::around(first, 0, 0), |area, &(_, cell)| area.including(cell));
        let mut cells = vec![0; area.count()];
        for (patch, cell) in filled {
            if let Some(index) = area.index(cell) {
                cells[index] |= patch.bit();
            }
        }
        self.patches = Patches(Some((area, cells.into())));
    }

    /// How many cells to one side of a patch's cell belong to it too. Water also runs up to a wall or a bank.
    fn gap_beside(
        &self,
        cell: Cell,
        side: i32,
        patch: Patch,
        is_own: impl Fn(Cell) -> bool,
        stands_in: impl Fn(Cell) -> bool,
    ) -> i32 {
        let (mut gap, mut end) = (0, cell.offset(side, 0));
        while !is_own(end) && self.terrain.index(end).is_some() && stands_in(end) {
            (gap, end) = (gap + 1, end.offset(side, 0));
        }
        let bank = if side > 0 { Tile::SlopeUp } else { Tile::SlopeDown };
        match (patch, self.terrain.tile(end)) {
            _ if is_own(end) => gap,
            (Patch::Water, Tile::Solid) => gap,
            (Patch::Water, tile) if tile == bank => gap + 1,
            _ => 0,
        }
    }
}
