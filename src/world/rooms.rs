//! What has changed in each room since its file was read, and the graphs that follow from that.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use super::{Block, World};
use crate::content::Content;
use crate::creature::KindId;
use crate::geometry::Cell;
use crate::level::{Room, RoomId, Terrain};
use crate::nav::{Atlas, Graph, Mover, Site};

#[derive(Clone, Serialize)]
pub(super) struct RoomState {
    /// A function of the room's file, the open gates and `blocks`.
    #[serde(skip)]
    pub terrain: Terrain,
    /// One for each mover that has asked. Each is repaired when it is next asked for.
    #[serde(skip)]
    pub graphs: Vec<Rc<Graph>>,
    pub blocks: Vec<Block>,
    /// For each of the room's spawns, the creature that it last made.
    pub placed: Vec<Option<u32>>,
    /// The creatures that are in the room now.
    pub residents: BTreeSet<u32>,
}

impl RoomState {
    pub fn new(room: &Room) -> Self {
        Self {
            terrain: room.terrain.clone(),
            graphs: Vec::new(),
            blocks: room.crumbles.iter().map(|_| Block::Whole).collect(),
            placed: vec![None; room.spawns.len()],
            residents: BTreeSet::new(),
        }
    }
}

/// The world's rooms as one mover finds them.
pub(super) struct Charts<'a> {
    pub content: &'a Content,
    pub rooms: &'a mut [RoomState],
    pub mover: Mover,
}

impl Atlas for Charts<'_> {
    fn graph(&mut self, room: RoomId) -> Rc<Graph> {
        let RoomState { terrain, graphs, .. } = &mut self.rooms[room.index()];
        let index = graphs.iter().position(|graph| graph.mover == self.mover).unwrap_or_else(|| {
            graphs.push(self.content.baked(room, &self.mover));
            graphs.len() - 1
        });
        let graph = &mut graphs[index];
        if graph.terrain() != terrain {
            *graph = Rc::new(
                graph.repaired(Site { terrain, room: self.content.room(room), mover: &self.mover }).graph,
            );
        }
        Rc::clone(graph)
    }

    fn room(&self, room: RoomId) -> &Room {
        self.content.room(room)
    }

    fn beyond(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        self.content.beyond(room, exit)
    }
}

impl World {
    pub(super) fn residents(&self, room: RoomId) -> Vec<u32> {
        self.rooms[room.index()].residents.iter().copied().collect()
    }
    pub(super) fn charts(&mut self, kind: KindId) -> Charts<'_> {
        Charts { mover: self.content.mover(kind), content: &self.content, rooms: &mut self.rooms }
    }
}
