//! Where rooms that lie side by side meet. A body crosses anywhere along an open edge, since each room's
//! terrain goes on into its neighbours'. Routes need exits, so each edge is also cut into stretches.

use std::rc::Rc;

use super::{Exit, Landing, Room, Terrain, Tile};
use crate::geometry::{Cell, CellRect};

/// How far to the side of a hole in a floor a creature may come out, and how far above it at the most.
pub const LEDGE_COLS: i32 = 2;
const LEDGE_ROWS: i32 = 6;
/// Drops deeper than this are not told apart.
const DEEPEST_DROP: i32 = 32;
/// Each exit costs a search of the whole room, so a ragged edge gets only a sample of its stretches.
const MOST_STRETCHES: usize = 32;
const SIDES: [((i32, i32), char); 4] = [((-1, 0), '←'), ((1, 0), '→'), ((0, -1), '↑'), ((0, 1), '↓')];

#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    pub room: Rc<str>,
    /// Its cells, as the room that it is a neighbour of counts them.
    pub area: CellRect,
}

impl Room {
    /// The neighbour that a cell outside this room is in, and that cell as the neighbour counts it.
    pub fn across(&self, cell: Cell) -> Option<(&Rc<str>, Cell)> {
        let mut neighbours = self.neighbours.iter().filter(|_| !self.terrain.bounds().contains(cell));
        let Neighbour { room, area } = neighbours.find(|neighbour| neighbour.area.contains(cell))?;
        Some((room, cell.offset(-area.min.col, -area.min.row)))
    }

    pub(super) fn join<'a>(&mut self, near: impl Iterator<Item = (Neighbour, &'a Terrain)>) {
        let (neighbours, terrains): (Vec<_>, Vec<_>) = near.unzip();
        self.terrain = self.terrain.among(neighbours.iter().map(|neighbour| neighbour.area).zip(terrains));
        self.neighbours = neighbours;
        let opened = self.terrain.with(self.gates.iter().map(|gate| (gate.cell, Tile::Air)));
        for (step, glyph) in SIDES {
            let stretches = self.stretches(&opened, step);
            let spacing = stretches.len().div_ceil(MOST_STRETCHES);
            for (index, (to_room, cells)) in stretches.iter().enumerate() {
                let is_first = index == 0 || stretches[index - 1].0 != *to_room;
                if is_first || index % spacing == 0 {
                    let (cells, to_room, spot) = (cells.clone(), Rc::clone(to_room), self.spot_of(cells[0]));
                    self.exits.push(Exit { glyph, cells, to_room, landing: Landing::Seam(step), spot });
                }
            }
        }
    }

    /// The runs of one edge's cells that are open on both sides, and from all of which a creature gets to
    /// much the same place.
    fn stretches(&self, terrain: &Terrain, step: (i32, i32)) -> Vec<(Rc<str>, Vec<Cell>)> {
        let CellRect { min, max } = terrain.bounds();
        let corner = |step: i32, first: i32, last: i32| {
            if step == 0 {
                (first, last)
            } else if step < 0 {
                (first, first)
            } else {
                (last, last)
            }
        };
        let ((left, right), (top, bottom)) =
            (corner(step.0, min.col, max.col), corner(step.1, min.row, max.row));
        let mut floors = 0;
        let mut sort_of = |near: Cell| {
            let far = near.offset(step.0, step.1);
            let (tiles, (room, _)) = ([near, far].map(|cell| terrain.tile(cell)), self.across(far)?);
            let upper = if step.1 < 0 { tiles[1] } else { tiles[0] };
            if tiles.contains(&Tile::Solid) || (step.1 != 0 && upper.is_slope()) {
                return None;
            }
            let is_air = |cell: Cell| terrain.tile(cell) == Tile::Air;
            let sort = match step.1 {
                0 => {
                    floors += i32::from(terrain.is_one_way(near) || terrain.is_one_way(far));
                    (None, floors)
                }
                1 => (
                    Some(tiles),
                    (0..DEEPEST_DROP).take_while(|&rows| is_air(far.offset(0, rows))).count() as i32,
                ),
                _ => {
                    let ledges = CellRect {
                        min: far.offset(-LEDGE_COLS, -LEDGE_ROWS),
                        max: far.offset(LEDGE_COLS, 0),
                    };
                    (Some(tiles), if ledges.cells().all(is_air) { -1 } else { near.col })
                }
            };
            Some((room, sort))
        };
        let edge = CellRect { min: Cell::new(left, top), max: Cell::new(right, bottom) };
        let sorted: Vec<_> = edge.cells().map(|cell| (cell, sort_of(cell))).collect();
        let runs = sorted.chunk_by(|a, b| a.1 == b.1);
        runs.filter_map(|run| Some((Rc::clone(run[0].1?.0), run.iter().map(|&(cell, _)| cell).collect())))
            .collect()
    }
}
