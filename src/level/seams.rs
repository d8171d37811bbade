//! Where rooms that lie side by side meet. A body crosses anywhere along an open edge, since each room's
//! terrain goes on into its neighbours'. Routes need exits, so some cells of each open edge are exits too.
//! Each is one cell, so that a search knows exactly where a creature will come out.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Exit, ExitTarget, NamedCell, Room, Terrain, Tile};
use crate::diagnostic::{Problem, TextPosition};
use crate::geometry::{Cell, CellRect};
use crate::hashing::ContentHasher;

/// A creature that crosses in mid-air may come down on a ledge this many columns from where it crosses.
pub const LEDGE_COLS: i32 = 2;
pub const MAX_NEIGHBOURS: usize = 128;
/// A body that is still in one room may touch a gate this many cells into the next.
const GATE_REACH: i32 = 4;
/// Drops deeper than this are not told apart.
const MAX_DROP: i32 = 32;
/// Cells between the exits along an even stretch of an edge.
const EXIT_SPACING: usize = 4;
/// Each exit costs a search of the whole room, so a long and ragged edge gets only a sample of its own.
const MAX_EXITS_PER_SIDE: usize = 48;
const SIDES: [((i32, i32), char); 4] = [((-1, 0), '←'), ((1, 0), '→'), ((0, -1), '↑'), ((0, 1), '↓')];

/// What a room says of a neighbour, which may not exist: its name and its top left cell.
#[derive(Clone, Debug, PartialEq)]
pub struct NeighbourDeclaration {
    pub room: Rc<str>,
    pub corner: Cell,
    pub spot: TextPosition,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NeighbourRoom {
    pub room: Rc<str>,
    /// Its cells, as the room that it is a neighbour of counts them.
    pub area: CellRect,
}

impl Room {
    /// The neighbour that a cell outside this room is in, and that cell as the neighbour counts it.
    pub fn neighbour_at(&self, cell: Cell) -> Option<(&Rc<str>, Cell)> {
        if self.terrain.bounds().contains(cell) {
            return None;
        }
        let NeighbourRoom { room, area } = self.neighbours.iter().find(|it| it.area.contains(cell))?;
        Some((room, cell.offset(-area.min.col, -area.min.row)))
    }

    /// Whether the cell is on the room's edge, with a neighbour's open space beside it.
    pub fn is_on_seam(&self, cell: Cell) -> bool {
        let is_beyond =
            |beside: Cell| self.terrain.index(beside).is_none() && self.terrain.tile(beside) != Tile::Solid;
        self.terrain.has_neighbours()
            && SIDES.iter().any(|&((cols, rows), _)| is_beyond(cell.offset(cols, rows)))
    }

    /// A room file's room, joined to its neighbours and with its portals checked; `None` if it has neither.
    /// A missing room is only a warning, so that one level of a map can be written out and played alone.
    pub fn linked<'a>(
        &self,
        mut find: impl FnMut(&str) -> Option<&'a Room>,
        problems: &mut Vec<Problem>,
    ) -> Option<Room> {
        let has_portals = || self.exits.iter().any(|exit| matches!(exit.target, ExitTarget::Cell(_)));
        if self.is_imported() || (self.neighbour_links.is_empty() && !has_portals()) {
            return None;
        }
        let (mut room, mut neighbours) = (Room { exits: Vec::new(), ..self.clone() }, Vec::new());
        for exit @ Exit { glyph, to_room, spot, .. } in &self.exits {
            let error = |cause| self.source.error(*spot, format!("the portal '{glyph}' {cause} `{to_room}`"));
            match (exit.target, find(to_room)) {
                (ExitTarget::Cell(_), None) => {
                    problems.push(error("is left out, since there is no room".into()).into_warning())
                }
                (ExitTarget::Cell(cell), Some(other)) if !other.terrain.bounds().contains(cell) => {
                    problems.push(error(format!("leads to {cell}, which is outside the room")))
                }
                _ => room.exits.push(exit.clone()),
            }
        }
        let mut hasher = ContentHasher::default();
        (self.content_hash, room.exits.iter().map(|exit| exit.glyph).collect::<String>()).hash(&mut hasher);
        for link in &self.neighbour_links {
            let Some(other) = find(&link.room).filter(|other| other.name != self.name) else {
                let cause =
                    format!("there is no other room `{}`, so this room's edge is solid there", link.room);
                problems.push(self.source.warning(link.spot, cause));
                continue;
            };
            (&other.name, other.content_hash).hash(&mut hasher);
            neighbours.push((link.clone(), &other.terrain, &other.gates[..]));
        }
        room.content_hash = hasher.finish();
        room.join(&neighbours, problems);
        Some(room)
    }

    /// Takes in each neighbour's terrain and its nearest gates, and adds the exits along the open edges.
    pub(super) fn join(
        &mut self,
        neighbours: &[(NeighbourDeclaration, &Terrain, &[NamedCell])],
        problems: &mut Vec<Problem>,
    ) {
        let bounds = self.terrain.bounds();
        let min = Cell::new(-GATE_REACH, -GATE_REACH);
        let reach = CellRect { min, max: bounds.max.offset(GATE_REACH, GATE_REACH) };
        for (NeighbourDeclaration { room, corner, .. }, terrain, gates) in neighbours {
            let area =
                CellRect { min: *corner, max: corner.offset(terrain.width() - 1, terrain.height() - 1) };
            self.neighbours.push(NeighbourRoom { room: Rc::clone(room), area });
            for gate in *gates {
                let cell = gate.cell.offset(corner.col, corner.row);
                if area.contains(cell) && reach.contains(cell) && !bounds.contains(cell) {
                    self.gates.push(NamedCell { name: gate.name.clone(), cell });
                }
            }
        }
        let areas = self.neighbours.iter().map(|neighbour| neighbour.area);
        self.terrain = self.terrain.with_neighbours(areas.zip(neighbours.iter().map(|it| it.1)));
        self.add_seam_exits();

        // A neighbour holds its own copy of the cells beyond its edge, and would not see such a block fall.
        let (on_seam, kept): (Vec<Cell>, _) = self.crumbles.iter().partition(|&&cell| self.is_on_seam(cell));
        self.crumbles = kept;
        if let Some(&cell) = on_seam.first() {
            let cause =
                "a block on the edge between two levels cannot crumble, so it is a wall; move it one cell in";
            problems.push(self.error_at(cell, cause).into_warning());
        }
    }

    fn add_seam_exits(&mut self) {
        let opened = self.terrain.with(self.gates.iter().map(|gate| (gate.cell, Tile::Air)));
        for (step, glyph) in SIDES {
            // A wide body passes the end of a floor one column farther out.
            let ends = if step.1 == 0 { 1 } else { 2 };
            let mut sampled = Vec::new();
            for (room, cells) in self.edge_stretches(&opened, step) {
                for (index, &cell) in cells.iter().enumerate() {
                    if index < ends || index + ends >= cells.len() || index % EXIT_SPACING == 0 {
                        sampled.push((Rc::clone(&room), cell));
                    }
                }
            }
            let stride = sampled.len().div_ceil(MAX_EXITS_PER_SIDE);
            for (index, (room, cell)) in sampled.iter().enumerate() {
                if index % stride == 0 || sampled.get(index + 1).is_none_or(|(next, _)| next != room) {
                    let (to_room, target, spot) =
                        (Rc::clone(room), ExitTarget::Seam(step), self.spot_of(*cell));
                    self.exits.push(Exit { glyph, cells: vec![*cell], to_room, target, spot });
                }
            }
        }
    }

    /// The runs of one edge's cells that are open on both sides, and have the same floors and ceilings.
    fn edge_stretches(&self, terrain: &Terrain, (cols, rows): (i32, i32)) -> Vec<(Rc<str>, Vec<Cell>)> {
        let CellRect { min, max } = terrain.bounds();
        let edge = match (cols, rows) {
            (-1, _) => CellRect { min, max: Cell::new(min.col, max.row) },
            (1, _) => CellRect { min: Cell::new(max.col, min.row), max },
            (_, -1) => CellRect { min, max: Cell::new(max.col, min.row) },
            _ => CellRect { min: Cell::new(min.col, max.row), max },
        };
        let is_ledge = |cell: Cell| terrain.tile(cell) != Tile::Solid && terrain.has_floor(cell);
        let is_air = |cell| terrain.tile(cell) == Tile::Air;
        let air = |at: Cell, step| (0..MAX_DROP).take_while(|&dy| is_air(at.offset(0, dy * step))).count();
        let (mut stretches, mut previous) = (Vec::<(Rc<str>, Vec<Cell>)>::new(), None);
        for near in edge.cells() {
            let (far, before) = (near.offset(cols, rows), previous.take());
            let tiles = [near, far].map(|cell| terrain.tile(cell));
            let upper = if rows < 0 { tiles[1] } else { tiles[0] };
            let Some((room, _)) = self.neighbour_at(far) else { continue };
            if tiles.contains(&Tile::Solid) || (rows != 0 && upper.is_slope()) {
                continue;
            }
            let shape = if rows == 0 { None } else { Some((tiles, air(near, -rows), air(far, rows))) };
            let is_below_ledge =
                rows == 0 && CellRect::around(far.offset(0, -1), LEDGE_COLS, 0).cells().any(is_ledge);
            match stretches.last_mut() {
                Some((_, cells)) if before == Some((room, shape)) && !is_below_ledge => cells.push(near),
                _ => stretches.push((Rc::clone(room), vec![near])),
            }
            previous = Some((room, shape));
        }
        stretches
    }
}
