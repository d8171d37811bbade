//! What a bot is sent to do in the room that it is in.

use super::moves::Move;
use super::trial::{MoveEnd, WayOut, path_touches};
use crate::geometry::{Aabb, Cell, Vec2, vec2};
use crate::level::Room;

/// A little less than the box that gathers it, so that a jump a little off still does.
const EMBER_SIZE: Vec2 = vec2(0.5, 0.8);
const SWITCH_SIZE: Vec2 = vec2(0.5, 1.0);

#[derive(Clone, Debug, PartialEq)]
pub enum BotGoal {
    /// Whichever is nearest.
    Touch(Vec<GoalArea>),
    /// In any of these cells, which are sorted.
    Stand(Vec<Cell>),
    Leave(Vec<WayOut>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoalArea {
    pub area: Aabb,
    pub presses_use: bool,
}

impl GoalArea {
    pub fn ember(feet: Vec2) -> Self {
        Self { area: Aabb::standing(feet, EMBER_SIZE), presses_use: false }
    }

    pub fn cell(cell: Cell) -> Self {
        Self { area: Aabb::standing(cell.feet(), SWITCH_SIZE), presses_use: false }
    }

    /// A lever, the beacon, or a shelter to rest in.
    pub fn usable(cell: Cell) -> Self {
        Self { presses_use: true, ..Self::cell(cell) }
    }

    /// All that a room's file has to jump for.
    pub(super) fn all_in(room: &Room) -> impl Iterator<Item = Self> {
        let usable = room.levers.iter().map(|lever| lever.cell).chain(room.beacon.map(|beacon| beacon.cell));
        room.embers.iter().map(|cell| Self::ember(cell.feet())).chain(usable.map(Self::usable))
    }

    pub(super) fn is_touched_by(&self, step: &Move, body_size: Vec2) -> bool {
        step.area.overlaps(self.area) && path_touches(&step.path, body_size, self.area)
    }
}

impl BotGoal {
    pub(super) fn areas(&self) -> &[GoalArea] {
        if let Self::Touch(areas) = self { areas } else { &[] }
    }

    pub(super) fn is_met_at(&self, end: MoveEnd) -> bool {
        match (self, end) {
            (Self::Stand(cells), MoveEnd::Cell(cell)) => cells.binary_search(&cell).is_ok(),
            (Self::Leave(ways), MoveEnd::Out(way)) => ways.contains(&way),
            _ => false,
        }
    }
}
