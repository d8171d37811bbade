//! What is left to find in a room.

use crate::geometry::Cell;
use crate::level::{Room, Terrain, Tile};

/// What is known of a cell, one bit each.
#[derive(Clone, Copy, Default)]
struct Marks(u8);

impl Marks {
    /// Open space joins it to somewhere that the player has come in.
    const CONNECTED: u8 = 1;
    const TOUCHED: u8 = 1 << 1;
    /// A floor or a ladder that has not been stood on.
    const FOOTHOLD: u8 = 1 << 2;
    /// Spikes or a pipe, not yet touched.
    const OBJECT: u8 = 1 << 3;
    /// Part of an exit that has not been taken.
    const DOOR: u8 = 1 << 4;
    /// On an open edge, until the search has come into the space beyond.
    const SEAM: u8 = 1 << 5;
    const WANTED: u8 = 1 << 6;

    fn has(self, any_of: u8) -> bool {
        self.0 & any_of != 0
    }
}

/// How a cell is still to be found.
#[derive(Clone, Copy, PartialEq)]
pub enum Find {
    ByStanding,
    ByTouching,
}

pub struct RoomExplorationProgress<'a> {
    pub terrain: &'a Terrain,
    /// Empty until a cell is first marked.
    marks: Vec<Marks>,
    seams: Vec<Cell>,
    /// Groups of cells, of which none has been touched yet.
    wanted: Vec<Vec<Cell>>,
    exits_left: Vec<bool>,
    /// Whether any exit is not a seam. It is known once the room has been entered.
    pub has_doors: bool,
}

impl<'a> RoomExplorationProgress<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        Self {
            terrain,
            marks: Vec::new(),
            seams: Vec::new(),
            wanted: Vec::new(),
            exits_left: Vec::new(),
            has_doors: false,
        }
    }

    #[inline]
    fn marks(&self, cell: Cell) -> Marks {
        self.terrain.index(cell).and_then(|index| self.marks.get(index)).copied().unwrap_or_default()
    }

    fn mark(&mut self, cell: Cell, add: u8, remove: u8) {
        self.marks.resize(self.terrain.bounds().count(), Marks::default());
        if let Some(index) = self.terrain.index(cell) {
            self.marks[index].0 = self.marks[index].0 & !remove | add;
        }
    }

    /// Flood-fills the open space round `entry`, and adds what it holds. Says whether any of it was new.
    pub fn flood_from(&mut self, room: &Room, entry: Cell) -> bool {
        if self.is_connected(entry) {
            return false;
        }
        if self.exits_left.is_empty() {
            // Seams are tracked cell by cell.
            self.exits_left = room.exits.iter().map(|exit| !exit.is_seam()).collect();
            self.has_doors = self.exits_left.contains(&true);
        }
        self.marks.resize(self.terrain.bounds().count(), Marks::default());
        let (terrain, mut open) = (self.terrain, vec![entry]);
        while let Some(cell) = open.pop() {
            let (tile, Some(index)) = (terrain.tile(cell), terrain.index(cell)) else { continue };
            if self.marks[index].has(Marks::CONNECTED) || (tile == Tile::Solid && cell != entry) {
                continue;
            }
            open.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(cols, rows)| cell.offset(cols, rows)));
            let Marks(marks) = &mut self.marks[index];
            *marks |= Marks::CONNECTED;
            if tile == Tile::Ladder || terrain.has_floor(cell) {
                *marks |= Marks::FOOTHOLD;
            }
            if terrain.has_spikes(cell) || room.pipe_from(cell).is_some() {
                *marks |= Marks::OBJECT;
            }
            if self.has_doors && room.exit_at(cell).is_some_and(|exit| self.exits_left[exit]) {
                *marks |= Marks::DOOR;
            }
            if room.is_on_seam(cell) {
                *marks |= Marks::SEAM;
                self.seams.push(cell);
            }
        }
        terrain.index(entry).is_some()
    }

    /// Asks for any one of these cells to be touched.
    pub fn want(&mut self, cells: &[Cell]) {
        for &cell in cells {
            self.mark(cell, Marks::WANTED, 0);
        }
        self.wanted.push(cells.to_vec());
    }

    pub fn drop_touched_goals(&mut self) {
        let mut wanted = std::mem::take(&mut self.wanted);
        let touched: Vec<_> = wanted.extract_if(.., |cells| self.has_touched(cells)).flatten().collect();
        for &cell in &touched {
            self.mark(cell, 0, Marks::WANTED);
        }
        if !touched.is_empty() {
            // Groups may overlap.
            for &cell in wanted.iter().flatten() {
                self.mark(cell, Marks::WANTED, 0);
            }
        }
        self.wanted = wanted;
    }

    pub fn wants_nothing(&self) -> bool {
        self.wanted.is_empty()
    }

    pub fn has_open_goals(&self) -> bool {
        !self.wanted.is_empty() || !self.seams.is_empty() || self.exits_left.contains(&true)
    }

    pub fn is_connected(&self, cell: Cell) -> bool {
        self.marks(cell).has(Marks::CONNECTED)
    }

    pub fn has_touched(&self, cells: &[Cell]) -> bool {
        cells.iter().any(|&cell| self.marks(cell).has(Marks::TOUCHED))
    }

    /// Marks a cell that the body is in, and says whether it is the first time.
    #[inline]
    pub fn touch(&mut self, cell: Cell, is_standing: bool) -> bool {
        let Some(marks) = self.terrain.index(cell).and_then(|index| self.marks.get_mut(index)) else {
            return false;
        };
        let is_new = !marks.has(Marks::TOUCHED);
        let found = if is_standing { Marks::OBJECT | Marks::FOOTHOLD } else { Marks::OBJECT };
        marks.0 = marks.0 & !found | Marks::TOUCHED;
        is_new
    }

    pub fn take_exit(&mut self, room: &Room, exit: usize) {
        if std::mem::take(&mut self.exits_left[exit]) {
            for &cell in &room.exits[exit].cells {
                self.mark(cell, 0, Marks::DOOR);
            }
        }
    }

    /// Cells on an open edge, with space beyond that the search has not come into.
    pub fn seams(&self) -> &[Cell] {
        &self.seams
    }

    pub fn close_seams(&mut self, crossed: &[Cell]) {
        for &cell in crossed {
            self.mark(cell, 0, Marks::SEAM);
        }
        let mut seams = std::mem::take(&mut self.seams);
        seams.retain(|&cell| self.marks(cell).has(Marks::SEAM));
        self.seams = seams;
    }

    /// `None` if there is nothing left to find in the cell.
    #[inline]
    pub fn left_to_find(&self, cell: Cell) -> Option<Find> {
        let marks = self.marks(cell);
        if !marks.has(Marks::CONNECTED) {
            None
        } else if marks.has(Marks::OBJECT | Marks::DOOR | Marks::SEAM | Marks::WANTED) {
            Some(Find::ByTouching)
        } else if marks.has(Marks::FOOTHOLD) {
            Some(if self.terrain.tile(cell) == Tile::Ladder { Find::ByTouching } else { Find::ByStanding })
        } else {
            None
        }
    }
}
