//! Where rooms that lie side by side meet. A body crosses anywhere along an open edge, since each room's
//! terrain goes on into its neighbours'. Routes need exits, so some cells of each open edge are exits too.
//! Each is one cell, so that a search knows exactly where a creature will come out.

use std::rc::Rc;

use super::{Exit, ExitTarget, Room, Terrain, Tile};
use crate::geometry::{Cell, CellRect};

/// A creature that crosses in mid-air may come down on a ledge this many columns from where it crosses.
pub const LEDGE_COLS: i32 = 2;
/// Drops deeper than this are not told apart.
const DEEPEST_DROP: i32 = 32;
/// Cells between the exits along an even stretch of an edge.
const SPACING: usize = 4;
/// Each exit costs a search of the whole room, so a long and ragged edge gets only a sample of its own.
const MAX_EXITS_PER_SIDE: usize = 48;
const SIDES: [((i32, i32), char); 4] = [((-1, 0), '←'), ((1, 0), '→'), ((0, -1), '↑'), ((0, 1), '↓')];

#[derive(Clone, Debug, PartialEq)]
pub struct NeighbourRoom {
    pub room: Rc<str>,
    /// Its cells, as the room that it is a neighbour of counts them.
    pub area: CellRect,
}

impl Room {
    /// The neighbour that a cell outside this room is in, and that cell as the neighbour counts it.
    pub fn neighbour_at(&self, cell: Cell) -> Option<(&Rc<str>, Cell)> {
        let mut neighbours = self.neighbours.iter().filter(|_| !self.terrain.bounds().contains(cell));
        let NeighbourRoom { room, area } = neighbours.find(|neighbour| neighbour.area.contains(cell))?;
        Some((room, cell.offset(-area.min.col, -area.min.row)))
    }

    /// Whether the cell is on the room's edge, with a neighbour's open space beside it.
    pub fn is_on_seam(&self, cell: Cell) -> bool {
        let is_beyond =
            |beside: Cell| self.terrain.index(beside).is_none() && self.terrain.tile(beside) != Tile::Solid;
        self.terrain.has_neighbours()
            && SIDES.iter().any(|&((cols, rows), _)| is_beyond(cell.offset(cols, rows)))
    }

    pub(super) fn join<'a>(&mut self, near: impl Iterator<Item = (NeighbourRoom, &'a Terrain)>) {
        let (neighbours, terrains): (Vec<_>, Vec<_>) = near.unzip();
        self.terrain =
            self.terrain.with_neighbours(neighbours.iter().map(|neighbour| neighbour.area).zip(terrains));
        self.neighbours = neighbours;
        let opened = self.terrain.with(self.gates.iter().map(|gate| (gate.cell, Tile::Air)));
        for (step, glyph) in SIDES {
            let stretches = self.stretches(&opened, step);
            let sampled = stretches.iter().flat_map(|(room, cells)| {
                // A wide body passes the end of a floor one column farther out.
                let ends = if step.1 == 0 { 1 } else { 2 };
                let counts = move |&(index, _): &(usize, &Cell)| {
                    index < ends || index + ends >= cells.len() || index % SPACING == 0
                };
                cells.iter().enumerate().filter(counts).map(move |(_, &cell)| (room, cell))
            });
            let sampled: Vec<_> = sampled.collect();
            let thinning = sampled.len().div_ceil(MAX_EXITS_PER_SIDE);
            for (index, &(room, cell)) in sampled.iter().enumerate() {
                let is_last = sampled.get(index + 1).is_none_or(|(next, _)| *next != room);
                if is_last || index % thinning == 0 {
                    let (to_room, spot) = (Rc::clone(room), self.spot_of(cell));
                    self.exits.push(Exit {
                        glyph,
                        cells: vec![cell],
                        to_room,
                        target: ExitTarget::Seam(step),
                        spot,
                    });
                }
            }
        }
    }

    /// The runs of one edge's cells that are open on both sides, and have the same floors and ceilings.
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
            let (tiles, (room, _)) = ([near, far].map(|cell| terrain.tile(cell)), self.neighbour_at(far)?);
            let upper = if step.1 < 0 { tiles[1] } else { tiles[0] };
            if tiles.contains(&Tile::Solid) || (step.1 != 0 && upper.is_slope()) {
                return None;
            }
            let drop = |from: Cell, rows: i32| {
                (0..DEEPEST_DROP)
                    .take_while(|&count| terrain.tile(from.offset(0, count * rows)) == Tile::Air)
                    .count()
            };
            let is_ledge = |cell: Cell| terrain.tile(cell) != Tile::Solid && terrain.has_floor(cell);
            floors += usize::from(
                step.1 == 0 && CellRect::around(far.offset(0, -1), LEDGE_COLS, 0).cells().any(is_ledge),
            );
            let sort = if step.1 == 0 {
                (None, floors, 0)
            } else {
                (Some(tiles), drop(near, -step.1), drop(far, step.1))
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
