//! Piers, roots and chains that hold up whatever would otherwise float. They stand behind the bodies, and
//! are hazy and rimless so that nobody takes them for walls.

use std::collections::{BTreeMap, BTreeSet};

use super::StaticRoomArt;
use crate::geometry::{Cell, CellRect, Vec2, vec2};
use crate::level::{Terrain, Tile};
use crate::view::draw::{Fill, Mesh, smoothstep};

/// Rock that is higher than this above the ground hangs from the ceiling, if that is nearer.
const TALLEST_PIER: i32 = 11;
/// A wide mass has a pier for about this many columns.
const BAY: i32 = 7;
const NEIGHBOURS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// It fills the open cells of one column.
pub(super) struct SceneryPierOrChain {
    cells: CellRect,
    /// The middle of it, which may be between two columns.
    x: f32,
    kind: ScenerySupportStyle,
}

#[derive(Clone, Copy, PartialEq)]
enum ScenerySupportStyle {
    Pier,
    Chain,
    Stilt,
}

pub(super) fn find_supports(terrain: &Terrain, crumbles: &[Cell]) -> Vec<SceneryPierOrChain> {
    let mut supports = Vec::new();
    let mut visited = vec![false; (terrain.width() * terrain.height()) as usize];
    for cell in terrain.bounds().cells().filter(|&cell| terrain.tile(cell).has_wall()) {
        if let Some(columns) = island(terrain, cell, &mut visited) {
            supports.extend(island_supports(terrain, &columns));
        }
    }
    let loose: BTreeSet<Cell> = crumbles.iter().copied().collect();
    let is_free = |cell: Cell| !loose.contains(&cell) && terrain.tile(cell) != Tile::Solid;
    let ends = crumbles.iter().filter(|cell| is_free(cell.offset(-1, 0)) || is_free(cell.offset(1, 0)));
    for &cell in ends.filter(|cell| is_free(cell.offset(0, 1))) {
        let held_by = |kind| support_from(terrain, cell, kind, cell.centre().x);
        let chain = held_by(ScenerySupportStyle::Chain).filter(|chain| chain.rows() <= TALLEST_PIER);
        if let Some(support) = chain.or_else(|| held_by(ScenerySupportStyle::Stilt)) {
            supports.push(support);
        }
    }
    supports
}

/// The top and bottom row of each column of the mass that `from` is in, if it is new and joins no edge.
fn island(terrain: &Terrain, from: Cell, visited: &mut [bool]) -> Option<BTreeMap<i32, (i32, i32)>> {
    if visited[terrain.index(from)?] {
        return None;
    }
    let mut columns = BTreeMap::new();
    let (mut stack, mut touches_edge) = (vec![from], false);
    while let Some(cell) = stack.pop() {
        let Some(index) = terrain.index(cell) else {
            touches_edge = true;
            continue;
        };
        if terrain.tile(cell).has_wall() && !visited[index] {
            visited[index] = true;
            if !touches_edge {
                let (top, bottom) = columns.entry(cell.col).or_insert((cell.row, cell.row));
                (*top, *bottom) = (cell.row.min(*top), cell.row.max(*bottom));
            }
            stack.extend(NEIGHBOURS.map(|(cols, rows)| cell.offset(cols, rows)));
        }
    }
    if touches_edge { None } else { Some(columns) }
}

fn island_supports(terrain: &Terrain, columns: &BTreeMap<i32, (i32, i32)>) -> Vec<SceneryPierOrChain> {
    let Some((&left, _)) = columns.first_key_value() else { return Vec::new() };
    let width = columns.len() as i32;
    let spaced = |count: i32, kind: ScenerySupportStyle, inset: f32| -> Vec<SceneryPierOrChain> {
        let support = |index: i32| {
            let x = left as f32 + width as f32 * (index as f32 + inset) / (count as f32 - 1.0 + 2.0 * inset);
            let (top, bottom) = columns.get(&(x as i32))?;
            let row = if kind == ScenerySupportStyle::Chain { top } else { bottom };
            support_from(terrain, Cell::new(x as i32, *row), kind, x)
        };
        (0..count).filter_map(support).collect()
    };
    let piers = spaced((width + BAY / 2).max(BAY) / BAY, ScenerySupportStyle::Pier, 0.5);
    let chains = spaced(width.min(2), ScenerySupportStyle::Chain, 0.2);
    let longest =
        |supports: &[SceneryPierOrChain]| supports.iter().map(SceneryPierOrChain::rows).max().unwrap_or(0);
    if !chains.is_empty() && longest(&piers) > TALLEST_PIER.max(longest(&chains)) { chains } else { piers }
}

/// From beside `cell` to the first wall. Nothing hangs from the open sky.
fn support_from(
    terrain: &Terrain,
    cell: Cell,
    kind: ScenerySupportStyle,
    x: f32,
) -> Option<SceneryPierOrChain> {
    let dir = if kind == ScenerySupportStyle::Chain { -1 } else { 1 };
    let is_open = |cell: &Cell| terrain.index(*cell).is_some() && terrain.tile(*cell) != Tile::Solid;
    let last = (1..).map(|rows| cell.offset(0, dir * rows)).take_while(is_open).last()?;
    (last.row > 0).then(|| SceneryPierOrChain {
        cells: CellRect::spanning(cell.offset(0, dir), last),
        x,
        kind,
    })
}

impl SceneryPierOrChain {
    fn rows(&self) -> i32 {
        self.cells.max.row - self.cells.min.row + 1
    }

    /// The part of it that is in `area`.
    pub fn paint(&self, art: &StaticRoomArt, area: CellRect, mesh: &mut Mesh) {
        let dim = art.theme.shade.lerp(art.theme.haze, 0.13);
        let fill = Fill::new(dim * (1.0 - art.outline).powi(2), dim * 1.1 + art.theme.lit * 0.2);
        for cell in self.cells.clipped_to(area).cells() {
            match self.kind {
                ScenerySupportStyle::Chain => self.chain(cell, fill, mesh),
                ScenerySupportStyle::Stilt => mesh.line(cell.feet() - Vec2::Y * 1.1, cell.feet(), 0.14, fill),
                ScenerySupportStyle::Pier if art.theme.masonry > 0.35 => self.pier(art, cell, fill, mesh),
                ScenerySupportStyle::Pier => self.roots(art, cell, fill, mesh),
            }
        }
    }

    fn chain(&self, cell: Cell, fill: Fill, mesh: &mut Mesh) {
        for link in [0.0, 0.5] {
            let top = vec2(self.x, cell.row as f32 + link);
            mesh.ring(top + vec2(0.0, 0.16), 0.12, 0.06, fill);
            mesh.line(top + vec2(0.0, 0.24), top + vec2(0.0, 0.6), 0.08, fill.shaded(1.25));
        }
    }

    /// Two rows of stone, which widen toward the top and the bottom.
    fn pier(&self, art: &StaticRoomArt, cell: Cell, fill: Fill, mesh: &mut Mesh) {
        let mut rng = art.rng(cell, "pier");
        let (top, bottom) = (self.cells.min.row as f32, self.cells.max.row as f32 + 1.0);
        for y in [0.0, 0.5].map(|layer| cell.row as f32 + layer) {
            let flare = (0.3 - 0.3 * (y - top)).max(0.16 - 0.2 * (bottom - 0.5 - y)).max(0.0);
            let (half, fill) = (0.4 + flare + rng.signed(0.025), fill.shaded(rng.range(0.85, 1.1)));
            let from = if y == top { y - 0.5 } else { y };
            let (left, right) = (self.x - half, self.x + half);
            mesh.rect(vec2(left + 0.03, from), vec2(right - 0.03, y + 0.5), fill.shaded(0.7));
            mesh.rect(vec2(left, y + 0.02), vec2(right, y + 0.48), fill);
            mesh.rect(vec2(self.x + half * 0.35, y + 0.02), vec2(right, y + 0.48), fill.shaded(1.2));
        }
    }

    /// Strands that twist round one another, and spread at both ends.
    fn roots(&self, art: &StaticRoomArt, cell: Cell, fill: Fill, mesh: &mut Mesh) {
        let (top, bottom) = (self.cells.min.row as f32, self.cells.max.row as f32 + 1.0);
        let from = if cell == self.cells.min { -2 } else { 0 };
        let to = if cell == self.cells.max { 5 } else { 4 };
        for (strand, shade) in [(-1, 0.7), (1, 0.85), (0, 1.1)] {
            let seed = art.seed.with(self.cells.min.col).with(strand);
            mesh.strip((from..=to).map(|step| {
                let y = cell.row as f32 + step as f32 / 4.0;
                let spread = smoothstep(1.0 - (y - top).min(bottom - y) / 1.8);
                let twist = (seed.noise(y * 0.6) - 0.5) * 0.8 * (1.0 - spread);
                let x = self.x + twist + strand as f32 * spread * 0.6;
                [-1.0, 1.0].map(|side| (vec2(x + side * (0.15 + 0.06 * spread), y), fill.shaded(shade)))
            }));
        }
    }
}
