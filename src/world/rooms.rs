//! What has changed in each room since its file was read, and the graphs that follow from that.

use std::rc::Rc;

use serde::Serialize;

use super::population::Residents;
use super::{CrumbleBlock, World};
use crate::level::{Room, RoomId, Terrain};
use crate::nav::NavGraph;

#[derive(Clone, Serialize)]
pub(super) struct RoomState {
    /// A function of the room's file, the open gates and `blocks`.
    #[serde(skip)]
    pub terrain: Terrain,
    /// One for each mover that has asked. Each is repaired when it is next asked for.
    #[serde(skip)]
    pub graphs: Vec<Rc<NavGraph>>,
    pub blocks: Vec<CrumbleBlock>,
    /// For each of the room's spawns, the creature that it last made.
    pub placed: Vec<Option<u32>>,
    pub residents: Residents,
}

impl RoomState {
    pub fn new(room: &Room) -> Self {
        Self {
            terrain: room.terrain.clone(),
            graphs: Vec::new(),
            blocks: room.crumbles.iter().map(|_| CrumbleBlock::Whole).collect(),
            placed: vec![None; room.spawns.len()],
            residents: Residents::default(),
        }
    }
}

impl World {
    pub(super) fn residents(&self, room: RoomId) -> Vec<u32> {
        self.rooms[room.index()].residents.iter().map(|&(id, _)| id).collect()
    }
}
