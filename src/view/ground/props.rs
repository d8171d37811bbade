//! Piers, roots and chains that hold up whatever would otherwise float. They stand behind the bodies, and
//! are hazy and rimless so that nobody takes them for walls.

use std::collections::{BTreeMap, BTreeSet};

use super::RoomArt;
use crate::geometry::{Cell, CellRect, Vec2, vec2};
use crate::level::{Terrain, Tile};
use crate::view::chance::smooth;
use crate::view::ink::Fill;
use crate::view::mesh::Mesh;

/// Rock that is higher than this above the ground hangs from the ceiling, if that is nearer.
const TALLEST_PIER: i32 = 11;
/// A wide mass has a pier for about this many columns.
const BAY: i32 = 7;
const SIDES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// It fills the open cells of one column.
pub(super) struct Support {
    cells: CellRect,
    /// The middle of it, which may be between two columns.
    x: f32,
    kind: SupportKind,
}

#[derive(Clone, Copy, PartialEq)]
enum SupportKind {
    Pier,
    Chain,
    Stilt,
}

pub(super) fn find_supports(terrain: &Terrain, crumbles: &[Cell]) -> Vec<Support> {
    let mut props = Vec::new();
    let mut met = vec![false; (terrain.width() * terrain.height()) as usize];
    for cell in terrain.bounds().cells() {
        props.extend(island(terrain, cell, &mut met).iter().flat_map(|columns| hold_up(terrain, columns)));
    }
    let loose: BTreeSet<Cell> = crumbles.iter().copied().collect();
    let is_free = |cell: Cell| !loose.contains(&cell) && terrain.tile(cell) != Tile::Solid;
    let ends = crumbles.iter().filter(|cell| is_free(cell.offset(-1, 0)) || is_free(cell.offset(1, 0)));
    let aloft = ends.filter(|cell| is_free(cell.offset(0, 1)));
    props.extend(aloft.filter_map(|&cell| {
        let held_by = |kind| reach(terrain, cell, kind, cell.centre().x);
        held_by(SupportKind::Chain)
            .filter(|chain| chain.rows() <= TALLEST_PIER)
            .or_else(|| held_by(SupportKind::Stilt))
    }));
    props
}

/// The top and bottom row of each column of the mass that `from` is in, if it is new and joins no edge.
fn island(terrain: &Terrain, from: Cell, met: &mut [bool]) -> Option<BTreeMap<i32, (i32, i32)>> {
    let mut is_new = |cell: Cell| {
        terrain.tile(cell).has_wall()
            && terrain.index(cell).is_some_and(|at| !std::mem::replace(&mut met[at], true))
    };
    let mut mass = is_new(from).then(|| vec![from])?;
    let (mut next, mut floats) = (0, true);
    while let Some(&cell) = mass.get(next) {
        let beside = SIDES.map(|(cols, rows)| cell.offset(cols, rows));
        floats &= beside.iter().all(|&other| terrain.index(other).is_some());
        mass.extend(beside.into_iter().filter(|&other| is_new(other)));
        next += 1;
    }
    let mut columns = floats.then(BTreeMap::new)?;
    for cell in mass {
        let (top, bottom) = columns.entry(cell.col).or_insert((cell.row, cell.row));
        (*top, *bottom) = (cell.row.min(*top), cell.row.max(*bottom));
    }
    Some(columns)
}

fn hold_up(terrain: &Terrain, columns: &BTreeMap<i32, (i32, i32)>) -> Vec<Support> {
    let (Some((&left, _)), width) = (columns.first_key_value(), columns.len() as i32) else {
        return Vec::new();
    };
    let spaced = |count: i32, kind: SupportKind, inset: f32| -> Vec<Support> {
        let prop = |index: i32| {
            let x = left as f32 + width as f32 * (index as f32 + inset) / (count as f32 - 1.0 + 2.0 * inset);
            let (top, bottom) = columns.get(&(x as i32))?;
            reach(
                terrain,
                Cell::new(x as i32, *if kind == SupportKind::Chain { top } else { bottom }),
                kind,
                x,
            )
        };
        (0..count).filter_map(prop).collect()
    };
    let (piers, chains) = (
        spaced((width + BAY / 2).max(BAY) / BAY, SupportKind::Pier, 0.5),
        spaced(width.min(2), SupportKind::Chain, 0.2),
    );
    let longest = |props: &[Support]| props.iter().map(Support::rows).max().unwrap_or(0);
    if !chains.is_empty() && longest(&piers) > TALLEST_PIER.max(longest(&chains)) { chains } else { piers }
}

/// From beside `cell` to the first wall. Nothing hangs from the open sky.
fn reach(terrain: &Terrain, cell: Cell, kind: SupportKind, x: f32) -> Option<Support> {
    let way = if kind == SupportKind::Chain { -1 } else { 1 };
    let is_open = |cell: &Cell| terrain.index(*cell).is_some() && terrain.tile(*cell) != Tile::Solid;
    let last = (1..).map(|rows| cell.offset(0, way * rows)).take_while(is_open).last()?;
    (last.row > 0).then(|| Support { cells: CellRect::spanning(cell.offset(0, way), last), x, kind })
}

impl Support {
    fn rows(&self) -> i32 {
        self.cells.max.row - self.cells.min.row + 1
    }

    /// The part of it that is in `area`.
    pub fn paint(&self, site: &RoomArt, area: CellRect, mesh: &mut Mesh) {
        let dim = site.theme.shade.lerp(site.theme.haze, 0.13);
        let ink = Fill::new(dim, dim * 1.1 + site.theme.lit * 0.2);
        for cell in self.cells.clipped_to(area).cells() {
            match self.kind {
                SupportKind::Chain => self.chain(cell, ink, mesh),
                SupportKind::Stilt => mesh.line(cell.feet() - Vec2::Y * 1.1, cell.feet(), 0.14, ink),
                SupportKind::Pier if site.theme.masonry > 0.35 => self.pier(site, cell, ink, mesh),
                SupportKind::Pier => self.roots(site, cell, ink, mesh),
            }
        }
    }

    fn chain(&self, cell: Cell, ink: Fill, mesh: &mut Mesh) {
        for link in [0.0, 0.5] {
            let top = vec2(self.x, cell.row as f32 + link);
            mesh.ring(top + vec2(0.0, 0.16), 0.12, 0.06, ink);
            mesh.line(top + vec2(0.0, 0.24), top + vec2(0.0, 0.6), 0.08, ink.shaded(1.25));
        }
    }

    /// Two courses, which step out toward the capital and the base.
    fn pier(&self, site: &RoomArt, cell: Cell, ink: Fill, mesh: &mut Mesh) {
        let mut dice = site.dice(cell, "pier");
        let (top, bottom) = (self.cells.min.row as f32, self.cells.max.row as f32 + 1.0);
        for y in [0.0, 0.5].map(|course| cell.row as f32 + course) {
            let flare = (0.3 - 0.3 * (y - top)).max(0.16 - 0.2 * (bottom - 0.5 - y)).max(0.0);
            let (half, ink) = (0.4 + flare + dice.signed(0.025), ink.shaded(dice.range(0.85, 1.1)));
            let from = if y == top { y - 0.5 } else { y };
            mesh.rect(vec2(self.x - half + 0.03, from), vec2(self.x + half - 0.03, y + 0.5), ink.shaded(0.7));
            mesh.rect(vec2(self.x - half, y + 0.02), vec2(self.x + half, y + 0.48), ink);
            mesh.rect(vec2(self.x + half * 0.35, y + 0.02), vec2(self.x + half, y + 0.48), ink.shaded(1.2));
        }
    }

    /// Strands that twist round one another, and spread at both ends.
    fn roots(&self, site: &RoomArt, cell: Cell, ink: Fill, mesh: &mut Mesh) {
        let (top, bottom) = (self.cells.min.row as f32, self.cells.max.row as f32 + 1.0);
        let from = if cell == self.cells.min { -2 } else { 0 };
        let to = if cell == self.cells.max { 5 } else { 4 };
        for (strand, shade) in [(-1, 0.7), (1, 0.85), (0, 1.1)] {
            let seed = site.seed.with(self.cells.min.col).with(strand);
            mesh.strip((from..=to).map(|step| {
                let y = cell.row as f32 + step as f32 / 4.0;
                let spread = smooth(1.0 - (y - top).min(bottom - y) / 1.8);
                let x = self.x
                    + (seed.noise(y * 0.6) - 0.5) * 0.8 * (1.0 - spread)
                    + strand as f32 * spread * 0.6;
                [-1.0, 1.0].map(|side| (vec2(x + side * (0.15 + 0.06 * spread), y), ink.shaded(shade)))
            }));
        }
    }
}
