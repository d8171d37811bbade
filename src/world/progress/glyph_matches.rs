//! Which ember, shelter or creature of a room is which after an edit. No two become the same one.

use std::collections::{BTreeMap, BTreeSet};

use super::align::{Alignment, GlyphGrid};
use super::layout::{Glyph, GlyphKind, RoomLayout, glyphs_of};
use crate::geometry::{Cell, CellRect};
use crate::level::Room;

/// A glyph that has gone is taken for a new one of its kind this many cells away.
const NEAR: i32 = 3;
/// A room under a new name is an old one if it has this much of it.
const SHARE_TO_RESEMBLE: f32 = 0.9;
const SHARE_TO_RECOGNISE: f32 = 0.5;

#[derive(Default)]
pub struct GlyphMatches {
    /// For each old glyph in turn, its number among the new.
    pub numbers: Vec<Option<usize>>,
    cells: BTreeMap<Glyph, Cell>,
    /// Creatures by cell alone, which is all that a save has of them.
    creature_cells: BTreeMap<Cell, Cell>,
}

impl GlyphMatches {
    pub fn between(old: &RoomLayout, room: &Room) -> Self {
        if old.has_the_glyphs_of(room) {
            return Self::new(&old.glyphs, &old.glyphs, (0..old.glyphs.len()).map(Some).collect());
        }
        let new = RoomLayout::of(room);
        // Always worked out in one direction, so that undoing an edit undoes its matches, right or wrong.
        let mut numbers = vec![None; old.glyphs.len()];
        if *old < new {
            for (from, to) in match_layouts(old, &new) {
                numbers[from] = Some(to);
            }
        } else {
            for (to, from) in match_layouts(&new, old) {
                numbers[from] = Some(to);
            }
        }
        Self::new(&old.glyphs, &new.glyphs, numbers)
    }

    /// For a save that has no layout of the room, but only these glyphs of it. Its creatures have no kinds.
    pub fn guess(old: &[Glyph], room: &Room) -> Self {
        let unnamed = |(kind, cell)| match kind {
            GlyphKind::Creature(_) => (GlyphKind::Creature("".into()), cell),
            _ => (kind, cell),
        };
        let new: Vec<Glyph> = glyphs_of(room).map(unnamed).collect();
        let mut pairing = Pairing::new(old, &new);
        // One glyph alone could be shifted onto any other.
        if old.len() > 1
            && let Some((cols, rows)) = shift_that_fits_all(old, &new)
        {
            pairing.pair(|cell| Some(cell.offset(cols, rows)));
        }
        pairing.pair(Some);
        for rows in 1..room.terrain.height() {
            pairing.pair(|cell| Some(cell.offset(0, rows)));
            pairing.pair(|cell| Some(cell.offset(0, -rows)));
        }
        pairing.pair_near(if old.len() > 1 { 1 } else { NEAR }, |cell| cell);
        let mut numbers = vec![None; old.len()];
        for (from, to) in pairing.pairs {
            numbers[from] = Some(to);
        }
        Self::new(old, &new, numbers)
    }

    fn new(old: &[Glyph], new: &[Glyph], numbers: Vec<Option<usize>>) -> Self {
        let mut matches = Self::default();
        for ((kind, from), number) in old.iter().zip(&numbers) {
            let Some(&(_, to)) = number.map(|number| &new[number]) else { continue };
            match kind {
                GlyphKind::Creature(_) => matches.creature_cells.insert(*from, to),
                _ => matches.cells.insert((kind.clone(), *from), to),
            };
        }
        Self { numbers, ..matches }
    }

    /// Where the glyph that was in this cell is now. A creature's name is ignored.
    pub fn cell(&self, kind: &GlyphKind, old: Cell) -> Option<Cell> {
        match kind {
            GlyphKind::Creature(_) => self.creature_cells.get(&old).copied(),
            _ => self.cells.get(&(kind.clone(), old)).copied(),
        }
    }

    /// The embers and shelters that were there before the edit, as they are now.
    pub fn kept(&self) -> BTreeSet<Glyph> {
        self.cells.iter().map(|((kind, _), &to)| (kind.clone(), to)).collect()
    }
}

/// Whether the room is the old one, with little more than rows and columns added or removed.
pub fn resembles(old: &RoomLayout, room: &Room) -> bool {
    let (old, new) = (old.to_grid(), RoomLayout::of(room).to_grid());
    // Both ways, since a small room can be found within almost any large one.
    share_kept(&old, &new) >= SHARE_TO_RESEMBLE && share_kept(&new, &old) >= SHARE_TO_RECOGNISE
}

/// Whether anything can be told from where a glyph was in this layout.
pub fn is_recognisable(old: &RoomLayout, room: &Room) -> bool {
    share_kept(&old.to_grid(), &RoomLayout::of(room).to_grid()) >= SHARE_TO_RECOGNISE
}

fn share_kept(old: &GlyphGrid, new: &GlyphGrid) -> f32 {
    Alignment::between(old, new).share_kept(old, new)
}

fn match_layouts(old: &RoomLayout, new: &RoomLayout) -> Vec<(usize, usize)> {
    let mut pairing = Pairing::new(&old.glyphs, &new.glyphs);
    if pairing.is_done() {
        return Vec::new();
    }
    let alignment = Alignment::between(&old.to_grid(), &new.to_grid());
    pairing.pair(|cell| alignment.cell(cell));
    pairing.pair_moved_group(|cell| alignment.nearest_cell(cell));
    pairing.pair_near(NEAR, |cell| alignment.nearest_cell(cell));
    pairing.pair_creatures_in_order();
    pairing.pairs
}

/// The shortest shift that puts every old glyph on a new one.
fn shift_that_fits_all(old: &[Glyph], new: &[Glyph]) -> Option<(i32, i32)> {
    let (present, (kind, first)) = (BTreeSet::from_iter(new), old.first()?);
    let alike = new.iter().filter(|(other, _)| other == kind);
    let mut shifts: Vec<_> = alike.map(|(_, to)| (to.col - first.col, to.row - first.row)).collect();
    shifts.sort_by_key(|(cols, rows)| cols.abs() + rows.abs());
    let fits = |&(cols, rows): &(i32, i32)| {
        old.iter().all(|(kind, cell)| present.contains(&(kind.clone(), cell.offset(cols, rows))))
    };
    shifts.into_iter().find(fits)
}

/// A glyph and its number, sorted by kind and then in reading order.
type NumberedGlyph<'a> = (&'a GlyphKind, i32, i32, usize);

/// The glyphs that are still unpaired on each side, and the numbers of those that are paired.
struct Pairing<'a> {
    old: BTreeSet<NumberedGlyph<'a>>,
    new: BTreeSet<NumberedGlyph<'a>>,
    pairs: Vec<(usize, usize)>,
}

impl<'a> Pairing<'a> {
    fn new(old: &'a [Glyph], new: &'a [Glyph]) -> Self {
        let numbered = |glyphs: &'a [Glyph]| {
            glyphs
                .iter()
                .enumerate()
                .map(|(number, (kind, cell))| (kind, cell.row, cell.col, number))
                .collect()
        };
        Self { old: numbered(old), new: numbered(new), pairs: Vec::new() }
    }

    fn is_done(&self) -> bool {
        self.old.is_empty() || self.new.is_empty()
    }

    /// Pairs each old glyph with the first free one of its kind in the range of cells that `search` gives.
    fn pair_within(&mut self, search: impl Fn(&GlyphKind, Cell) -> Option<[Cell; 2]>) {
        if self.is_done() {
            return;
        }
        self.old.retain(|&(kind, row, col, from)| {
            let Some([first, last]) = search(kind, Cell::new(col, row)) else { return true };
            let range = (kind, first.row, first.col, 0)..=(kind, last.row, last.col, usize::MAX);
            let Some(&found @ (.., to)) = self.new.range(range).next() else { return true };
            self.new.remove(&found);
            self.pairs.push((from, to));
            false
        });
    }

    fn pair(&mut self, place: impl Fn(Cell) -> Option<Cell>) {
        self.pair_within(|_, cell| place(cell).map(|cell| [cell; 2]));
    }

    /// If the embers and shelters that are left over are several, and have all moved alike, however far.
    fn pair_moved_group(&mut self, expected: impl Fn(Cell) -> Cell) {
        let placed = |side: &BTreeSet<NumberedGlyph<'a>>| {
            let fixed = side.iter().filter(|(kind, ..)| !matches!(kind, GlyphKind::Creature(_)));
            Vec::from_iter(fixed.map(|&(kind, row, col, _)| (kind, Cell::new(col, row))))
        };
        let (old, new) = (placed(&self.old), placed(&self.new));
        if old.len() < 2 || old.len() != new.len() {
            return;
        }
        let places: [&dyn Fn(Cell) -> Cell; 2] = [&expected, &|cell| cell];
        for place in places {
            let (cols, rows) = (new[0].1.col - place(old[0].1).col, new[0].1.row - place(old[0].1).row);
            if old.iter().zip(&new).all(|(&(kind, from), &to)| (kind, place(from).offset(cols, rows)) == to) {
                return self.pair(|cell| Some(place(cell).offset(cols, rows)));
            }
        }
    }

    /// Nearest first.
    fn pair_near(&mut self, reach: i32, expected: impl Fn(Cell) -> Cell) {
        let mut steps: Vec<Cell> = CellRect::around(Cell::default(), reach, reach).cells().collect();
        steps.sort_by_key(|step| step.col * step.col + step.row * step.row);
        for step in steps {
            self.pair(|cell| Some(expected(cell).offset(step.col, step.row)));
        }
    }

    /// A creature's glyph keeps it however far it is moved.
    fn pair_creatures_in_order(&mut self) {
        let anywhere = [Cell::default(), Cell::new(0, i32::MAX)];
        self.pair_within(|kind, _| matches!(kind, GlyphKind::Creature(_)).then_some(anywhere));
    }
}
