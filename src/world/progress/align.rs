//! Which rows and columns of a room are which after an edit: a diff in two dimensions.
//!
//! Rows can be compared only once columns are paired, and columns only once rows are. So each is aligned in
//! turn, as two sequences are by Needleman and Wunsch, from a few first guesses, and the best result is kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::geometry::Cell;

const AIR: u8 = b'.';
/// What a cell scores for being the same on both sides. Air scores nothing.
const TILE_SCORE: i32 = 2;
const LANDMARK_SCORE: i32 = 8;
/// For each line added or removed, and for each stretch of them.
const LINE_COST: i32 = 1;
const GAP_COST: i32 = 2;
/// In one pass. Past this, lines are looked for only near the likely shifts.
const MAX_LINE_PAIRS: usize = 1 << 13;
const MIN_DRIFT: usize = 16;
/// A grid of this many cells has enough in it that the first alignment that fits is the right one.
const LARGE_GRID: usize = 1 << 13;
/// Landmarks of the old grid that vote for a shift, and those of the new that they are tried against.
const VOTERS: [usize; 2] = [16, 512];

/// Columns are axis 0, and rows axis 1. A line is a column or a row.
type Axis = usize;
/// Old and new line numbers, both rising.
type LinePairs = Vec<(usize, usize)>;
/// Anything but a tile: its glyph, and its column and row.
type Landmark = (u8, [usize; 2]);

pub struct GlyphGrid {
    size: [usize; 2],
    cells: Vec<u8>,
}

impl GlyphGrid {
    pub fn new(rows: Vec<Vec<u8>>) -> Self {
        let size = [rows.iter().map(Vec::len).max().unwrap_or(0), rows.len()];
        let mut cells = Vec::new();
        for (index, row) in rows.into_iter().enumerate() {
            cells.extend(row);
            cells.resize((index + 1) * size[0], AIR);
        }
        Self { size, cells }
    }

    pub fn draw(&mut self, cell: Cell, glyph: u8) {
        let (col, row) = (cell.col as usize, cell.row as usize);
        if col < self.size[0] && row < self.size[1] {
            self.cells[row * self.size[0] + col] = glyph;
        }
    }

    /// The cell where a line of this axis crosses one of the other.
    fn at(&self, axis: Axis, line: usize, across: usize) -> u8 {
        let (col, row) = if axis == 0 { (line, across) } else { (across, line) };
        self.cells[row * self.size[0] + col]
    }

    fn has_all(&self, landmarks: &[Landmark]) -> bool {
        landmarks.iter().all(|&(glyph, [col, row])| self.at(0, col, row) == glyph)
    }

    fn landmarks(&self) -> Vec<Landmark> {
        let found = self.cells.iter().enumerate().filter(|&(_, &glyph)| score(glyph) == LANDMARK_SCORE);
        found.map(|(index, &glyph)| (glyph, [index % self.size[0], index / self.size[0]])).collect()
    }
}

/// For each glyph, its number among the tiles from 1, or 0.
const TILE_NUMBERS: [u8; 256] = {
    let (tiles, mut numbers, mut index) = (b"#=H/\\^", [0; 256], 0);
    while index < tiles.len() {
        numbers[tiles[index] as usize] = index as u8 + 1;
        index += 1;
    }
    numbers
};

fn score(glyph: u8) -> i32 {
    match (glyph, TILE_NUMBERS[usize::from(glyph)]) {
        (AIR, _) => 0,
        (_, 0) => LANDMARK_SCORE,
        _ => TILE_SCORE,
    }
}

/// Up to 64 of a line's tiles, as the three bits of each one's number.
#[derive(Clone, Copy)]
struct TileBits([u64; 3]);

impl TileBits {
    fn of(glyphs: impl Iterator<Item = u8>) -> Self {
        let mut planes = [0; 3];
        for glyph in glyphs {
            let number = u64::from(TILE_NUMBERS[usize::from(glyph)]);
            planes = [0, 1, 2].map(|bit| planes[bit] << 1 | number >> bit & 1);
        }
        Self(planes)
    }

    fn shared_score(self, other: Self) -> i32 {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        ((a | b | c) & !((a ^ x) | (b ^ y) | (c ^ z))).count_ones() as i32 * TILE_SCORE
    }
}

#[derive(Default)]
pub struct Alignment {
    lines: [LinePairs; 2],
}

impl Alignment {
    pub fn between(old: &GlyphGrid, new: &GlyphGrid) -> Self {
        let landmarks = [old.landmarks(), new.landmarks()];
        if old.size == new.size && (new.has_all(&landmarks[0]) || old.has_all(&landmarks[1])) {
            return Self { lines: old.size.map(|count| (0..count).map(|line| (line, line)).collect()) };
        }
        let voted = commonest_shift(&landmarks);
        let (mut best, mut tried) = ((i32::MIN, Self::default()), Vec::new());
        for (axis, other) in [(1, 0), (0, 1)] {
            let growth = new.size[other] as isize - old.size[other] as isize;
            let shifts = [0, voted[other], growth];
            for (index, &shift) in shifts.iter().enumerate() {
                if shifts[..index].contains(&shift) {
                    continue;
                }
                let mut found = Self::default();
                let shifted = |line: usize| Some((line, line.checked_add_signed(shift)?));
                let pairs = (0..old.size[other]).filter_map(shifted);
                found.lines[other] = pairs.filter(|&(_, line)| line < new.size[other]).collect();
                for axis in [axis, other, axis] {
                    let input = (axis, found.lines[1 - axis].clone());
                    found.lines[axis] = match tried.iter().find(|(known, _)| *known == input) {
                        Some((_, lines)) => LinePairs::clone(lines),
                        None => align_lines(old, new, axis, &input.1, &landmarks[0], voted[axis]),
                    };
                    tried.push((input, found.lines[axis].clone()));
                }
                if found.lines == best.1.lines {
                    continue;
                }
                let total = found.shared_score(old, new) - found.gap_cost(old, new);
                if total > best.0 {
                    best = (total, found);
                    let [before, after] = landmarks.each_ref().map(Vec::len);
                    let enough =
                        if old.cells.len() < LARGE_GRID { before.max(after) } else { before.min(after) };
                    if enough > 0 && best.1.count_paired(&landmarks[0], new) == enough {
                        return best.1;
                    }
                }
            }
        }
        best.1
    }

    /// `None` if its row or its column was removed.
    pub fn cell(&self, old: Cell) -> Option<Cell> {
        let line = |pairs: &LinePairs, old: i32| {
            Some(pairs[pairs.binary_search_by_key(&(old as usize), |pair| pair.0).ok()?].1 as i32)
        };
        Some(Cell::new(line(&self.lines[0], old.col)?, line(&self.lines[1], old.row)?))
    }

    /// A cell in a line that was removed moves as the line before it does.
    pub fn nearest_cell(&self, old: Cell) -> Cell {
        let shift = |pairs: &LinePairs, old: i32| {
            let before = pairs.partition_point(|pair| pair.0 as i32 <= old).saturating_sub(1);
            pairs.get(before).map_or(0, |&(old, new)| new as i32 - old as i32)
        };
        old.offset(shift(&self.lines[0], old.col), shift(&self.lines[1], old.row))
    }

    /// From 0 to 1: how much of the old grid is in the new.
    pub fn share_kept(&self, old: &GlyphGrid, new: &GlyphGrid) -> f32 {
        let whole: i32 = old.cells.iter().map(|&glyph| score(glyph)).sum();
        self.shared_score(old, new) as f32 / whole.max(1) as f32
    }

    fn shared_score(&self, old: &GlyphGrid, new: &GlyphGrid) -> i32 {
        let mut total = 0;
        for &(old_row, new_row) in &self.lines[1] {
            for &(old_col, new_col) in &self.lines[0] {
                let glyph = old.at(0, old_col, old_row);
                if glyph == new.at(0, new_col, new_row) {
                    total += score(glyph);
                }
            }
        }
        total
    }

    fn gap_cost(&self, old: &GlyphGrid, new: &GlyphGrid) -> i32 {
        let mut total = 0;
        for (axis, pairs) in self.lines.iter().enumerate() {
            let mut next = (0, 0);
            for &pair in pairs.iter().chain([&(old.size[axis], new.size[axis])]) {
                let skipped = (pair.0 - next.0 + pair.1 - next.1) as i32;
                if skipped > 0 {
                    total += GAP_COST + skipped * LINE_COST;
                }
                next = (pair.0 + 1, pair.1 + 1);
            }
        }
        total
    }

    fn count_paired(&self, landmarks: &[Landmark], new: &GlyphGrid) -> usize {
        let is_paired = |&&(glyph, [col, row]): &&Landmark| {
            let cell = self.cell(Cell::new(col as i32, row as i32));
            cell.is_some_and(|cell| new.at(0, cell.col as usize, cell.row as usize) == glyph)
        };
        landmarks.iter().filter(is_paired).count()
    }
}

/// The shift that brings most landmarks onto their like, and of those the shortest.
fn commonest_shift([before, after]: &[Vec<Landmark>; 2]) -> [isize; 2] {
    let mut votes = BTreeMap::<_, u32>::new();
    for (glyph, from) in evenly(before, VOTERS[0]) {
        for (_, to) in evenly(after, VOTERS[1]).filter(|(other, _)| *other == glyph) {
            *votes.entry([0, 1].map(|axis| to[axis] as isize - from[axis] as isize)).or_default() += 1;
        }
    }
    let rank = |&([cols, rows], count): &([isize; 2], u32)| (count, Reverse(cols.abs() + rows.abs()));
    votes.into_iter().filter(|&(_, count)| count > 1).max_by_key(rank).map_or([0, 0], |(shift, _)| shift)
}

fn evenly<T: Copy>(items: &[T], most: usize) -> impl Iterator<Item = T> {
    items.iter().copied().step_by(items.len().div_ceil(most.max(1)).max(1))
}

/// The best pairing of the lines of one axis, going by where they cross the lines of `across`. Of equal
/// pairings it takes the one that leaves most lines where they were.
fn align_lines(
    old: &GlyphGrid,
    new: &GlyphGrid,
    axis: Axis,
    across: &LinePairs,
    landmarks: &[Landmark],
    likely_shift: isize,
) -> LinePairs {
    let (old_count, new_count) = (old.size[axis], new.size[axis]);
    let shifts = [0, likely_shift, new_count as isize - old_count as isize];
    let drift = (MAX_LINE_PAIRS / old_count.max(1) / 2).max(MIN_DRIFT) as isize;
    let least = (shifts.into_iter().fold(0, isize::min) - drift).max(-(old_count as isize));
    let most = (shifts.into_iter().fold(0, isize::max) + drift).min(new_count as isize);
    let band = (most - least + 1) as usize;

    let samples: LinePairs = evenly(across, u64::BITS as usize).collect();
    let old_tiles = |line| TileBits::of(samples.iter().map(|pair| old.at(axis, line, pair.0)));
    let new_tiles = |line| TileBits::of(samples.iter().map(|pair| new.at(axis, line, pair.1)));
    let old_lines: Vec<_> = (0..old_count).map(old_tiles).collect();
    let new_lines: Vec<_> = (0..new_count).map(new_tiles).collect();

    // For the lines from `i` and from `j` on: the best score if these two are paired, and if one is skipped.
    const NEVER: i32 = i32::MIN / 2;
    let mut table = vec![(NEVER, NEVER); (old_count + 1) * band];
    let slot = |i: usize, j: usize| {
        let shift = j as isize - i as isize;
        let is_inside = i <= old_count && j <= new_count && (least..=most).contains(&shift);
        is_inside.then(|| i * band + (shift - least) as usize)
    };
    let best = |table: &[(i32, i32)], i, j, gap_cost: i32| {
        slot(i, j).map_or(NEVER, |slot| table[slot].0.max(table[slot].1 - gap_cost))
    };
    let mut landmark_scores = vec![0; table.len()];
    for &(glyph, cell) in landmarks {
        let Ok(pair) = across.binary_search_by_key(&cell[1 - axis], |pair| pair.0) else { continue };
        let i = cell[axis];
        for j in i.saturating_add_signed(least)..new_count.min(i.saturating_add_signed(most) + 1) {
            if new.at(axis, j, across[pair].1) == glyph
                && let Some(here) = slot(i, j)
            {
                landmark_scores[here] += LANDMARK_SCORE;
            }
        }
    }
    for i in (0..=old_count).rev() {
        for j in (i.saturating_add_signed(least)..=i.saturating_add_signed(most)).rev() {
            let Some(here) = slot(i, j) else { continue };
            let paired = if i < old_count && j < new_count {
                old_lines[i].shared_score(new_lines[j])
                    + landmark_scores[here]
                    + best(&table, i + 1, j + 1, GAP_COST)
            } else if (i, j) == (old_count, new_count) {
                0
            } else {
                NEVER
            };
            table[here] = (paired, best(&table, i + 1, j, 0).max(best(&table, i, j + 1, 0)) - LINE_COST);
        }
    }

    let (mut pairs, mut i, mut j, mut gap_cost) = (Vec::new(), 0, 0, GAP_COST);
    while i < old_count
        && j < new_count
        && let Some(here) = slot(i, j)
    {
        let (paired, skipped) = table[here];
        if paired >= skipped - gap_cost {
            pairs.push((i, j));
            (i, j, gap_cost) = (i + 1, j + 1, GAP_COST);
        } else if best(&table, i + 1, j, 0) >= best(&table, i, j + 1, 0) {
            (i, gap_cost) = (i + 1, 0);
        } else {
            (j, gap_cost) = (j + 1, 0);
        }
    }
    pairs
}
