//! Where a body comes out that leaves its room across an open edge.

use super::Content;
use crate::geometry::{Cell, CellRect, Vec2};
use crate::level::{ExitTarget, LEDGE_COLS, RoomId, Terrain, Tile};
use crate::nav::Gait;

/// A body is in the next room once it is this far over the edge, so that one on the edge stays in one room.
const OVERSHOOT: f32 = 0.25;

/// A shaft through more rooms than this is no way for a route.
const MAX_ROOMS_FALLEN: usize = 64;

impl Content {
    /// The room that a body has strayed into, if any, and where its feet are there.
    pub fn room_beyond_edge(&self, room: RoomId, feet: Vec2) -> Option<(RoomId, Vec2)> {
        let (point, size) = (feet - Vec2::Y * 0.5, self.room(room).terrain.size());
        let is_out = point.cmplt(Vec2::splat(-OVERSHOOT)).any() || point.cmpgt(size + OVERSHOOT).any();
        if !is_out {
            return None;
        }
        let cell = Cell::containing(point);
        let (next, there) = self.cell_beyond_edge(room, cell)?;
        Some((next, feet + (there.feet() - cell.feet())))
    }

    /// Where a creature goes on from that takes an exit; `None` if it cannot. Across a
    /// seam, that is the room in which it will find its footing.
    pub fn exit_arrival(&self, room: RoomId, exit: usize, gait: &Gait) -> Option<(RoomId, Cell)> {
        let (next, door) = self.exit_target(room, exit)?;
        let ExitTarget::Seam((cols, rows)) = self.room(room).exits[exit].target else {
            return Some((next, door));
        };
        let terrain = &self.room(next).terrain;
        let is_solid = |cols, rows| terrain.tile(door.offset(cols, rows)) == Tile::Solid;
        let has_hold = is_solid(-1, 0) || is_solid(1, 0) || (gait.height <= 1.0 && is_solid(0, -1));
        if gait.flies || (gait.climbs && terrain.tile(door) == Tile::Ladder) || (gait.clings && has_hold) {
            Some((next, door))
        } else if rows < 0 {
            ledge_above(terrain, door, gait).map(|ledge| (next, ledge))
        } else {
            let ledge = ledge_beyond(terrain, door, cols, gait);
            ledge.map(|ledge| (next, ledge)).or_else(|| self.foot_of_shaft(next, door))
        }
    }

    /// The room that a cell outside `room` is in, and that cell as it counts it.
    pub fn cell_beyond_edge(&self, room: RoomId, cell: Cell) -> Option<(RoomId, Cell)> {
        let (name, there) = self.room(room).neighbour_at(cell)?;
        Some((self.find_room(name)?, there))
    }

    /// The room in which a fall from `door` ends, and the cell by which it comes in.
    fn foot_of_shaft(&self, mut room: RoomId, mut door: Cell) -> Option<(RoomId, Cell)> {
        for _ in 0..MAX_ROOMS_FALLEN {
            let terrain = &self.room(room).terrain;
            let mut column = (door.row..terrain.height()).map(|row| Cell::new(door.col, row));
            match column.find(|&cell| terrain.has_floor(cell)) {
                Some(floor) => return (terrain.tile(floor) != Tile::Spikes).then_some((room, door)),
                None => (room, door) = self.cell_beyond_edge(room, Cell::new(door.col, terrain.height()))?,
            }
        }
        None
    }
}

fn is_free(terrain: &Terrain, cell: Cell) -> bool {
    !matches!(terrain.tile(cell), Tile::Solid | Tile::Spikes)
}

/// The far side of a gap that a seam runs down, if a floor on the near side is within a jump of it.
fn ledge_beyond(terrain: &Terrain, door: Cell, side: i32, gait: &Gait) -> Option<Cell> {
    let ahead = (0..=LEDGE_COLS).map(|cols| door.offset(side * cols, 0));
    let mut ahead =
        ahead.take_while(|&cell| side != 0 && terrain.bounds().contains(cell) && is_free(terrain, cell));
    let ledge = ahead.find(|&cell| terrain.has_floor(cell))?;
    let farthest = ledge.offset(-side * i32::from(gait.jump_across), -i32::from(gait.jump_down));
    let mut take_offs = CellRect::spanning(door.offset(-side, gait.jump_up.into()), farthest).cells();
    let is_behind = |cell: Cell| {
        (door.col - cell.col) * side > 0 && cell.col.abs_diff(ledge.col) <= gait.jump_across.into()
    };
    let is_near = take_offs.any(|cell| is_behind(cell) && is_free(terrain, cell) && terrain.has_floor(cell));
    is_near.then_some(ledge)
}

/// The floor that a jump up through `door` lands on, if the whole jump is within the gait. No one graph holds
/// both of its ends, so it is judged by its height and a free column.
fn ledge_above(terrain: &Terrain, door: Cell, gait: &Gait) -> Option<Cell> {
    let is_free = |cell| is_free(terrain, cell);
    // The cells on a row that a body can get to from the column of the door, the nearest first.
    let beside = |rows: i32| {
        let reach = move |side: i32| {
            let cells = (1..=LEDGE_COLS).map(move |cols| door.offset(side * cols, rows));
            cells.take_while(move |&cell| is_free(cell))
        };
        let mut cells: Vec<_> = [door.offset(0, rows)].into_iter().chain(reach(-1)).chain(reach(1)).collect();
        cells.sort_by_key(|cell| cell.col.abs_diff(door.col));
        cells
    };
    let floor_within = |step: i32, first: i32, last: i32| {
        let column = (first..=last).take_while(|&rows| is_free(door.offset(0, rows * step)));
        column.flat_map(|rows| beside(rows * step)).find(|&cell| terrain.has_floor(cell))
    };
    let jump = i32::from(gait.jump_up);
    let take_off = floor_within(1, 1, jump)?;
    floor_within(-1, 0, jump - (take_off.row - door.row)).filter(|&ledge| terrain.bounds().contains(ledge))
}
