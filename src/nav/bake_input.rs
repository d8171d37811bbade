//! All that a graph is baked from, as a value that can be sent to another thread.

use super::NavAgentParams;
use crate::geometry::Cell;
use crate::level::{Lift, Room, Terrain};

#[derive(Clone, Debug)]
pub struct BakeInput {
    pub(super) terrain: Terrain,
    pub(super) agent: NavAgentParams,
    pub(super) features: RoomFeatures,
}

impl BakeInput {
    /// `terrain` is the room's, with its gates and blocks as they are now.
    pub fn new(room: &Room, terrain: &Terrain, mover: &NavAgentParams) -> Self {
        let pipes = room.pipes.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).collect();
        let mut exits: Vec<Cell> = room.exits.iter().flat_map(|exit| &exit.cells).copied().collect();
        exits.sort_unstable();
        let features = RoomFeatures { pipes, exits, lifts: room.lifts.clone() };
        Self { terrain: terrain.clone(), agent: *mover, features }
    }
}

/// What a graph depends on in a room, besides its tiles.
#[derive(Clone, Debug)]
pub(super) struct RoomFeatures {
    /// Each mouth, and the mouth that it leads to.
    pipes: Vec<(Cell, Cell)>,
    /// Sorted.
    exits: Vec<Cell>,
    pub lifts: Vec<Lift>,
}

impl RoomFeatures {
    pub fn pipe_from(&self, cell: Cell) -> Option<Cell> {
        self.pipes.iter().find(|(mouth, _)| *mouth == cell).map(|&(_, far_end)| far_end)
    }

    pub fn is_exit(&self, cell: Cell) -> bool {
        self.exits.binary_search(&cell).is_ok()
    }
}
