//! What has changed in each room since its file was read, and the graphs that follow from that.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use super::{Block, World};
use crate::content::Content;
use crate::creature::{KindId, Point};
use crate::geometry::Cell;
use crate::level::{Room, RoomId, Terrain, Tile};
use crate::nav::{Atlas, Explored, Graph, Mover, Onward, Site, explore};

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

/// The world's rooms as one kind of creature finds them.
pub(super) struct Charts<'a> {
    pub content: &'a Content,
    pub rooms: &'a mut [RoomState],
    pub kind: KindId,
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
        let door = self.content.room(room).exits.get(exit)?.door();
        let passage = self.content.passage(room, exit, door, &self.mover.gait);
        passage.filter(|&(next, cell)| {
            !self.content.room(room).exits[exit].is_seam()
                || self.rooms[next.index()].terrain.tile(cell) != Tile::Solid
        })
    }

    fn would_strand(&mut self, from: (RoomId, Cell), to: (RoomId, Cell)) -> bool {
        self.content.has_dens()
            && !(from.0 == to.0 && self.graph(from.0).round_trip(from.1, to.1))
            && self.nearest_den(to).is_none()
            && self.nearest_den(from).is_some()
    }
}

impl Charts<'_> {
    /// The den that is quickest to get to from a place.
    pub fn nearest_den(&mut self, from: (RoomId, Cell)) -> Option<Point> {
        let (content, kind) = (self.content, self.kind);
        content.dens_of(kind).next()?;
        let mut found = None;
        explore(self, from, |Explored { room, cell, graph, .. }| {
            let places =
                content.landmarks.dens_of(kind, room, &content.cast).filter_map(|den| graph.place_near(den));
            let distance = |to: Cell| to.feet().distance(cell.feet());
            let nearest = places
                .filter(|den| graph.reaches(cell, den.cell))
                .min_by(|a, b| distance(a.cell).total_cmp(&distance(b.cell)));
            found = nearest.map(|den| Point { room, at: den.cell.feet() });
            if found.is_some() { Onward::Stop } else { Onward::Yes }
        });
        found
    }
}

impl World {
    pub(super) fn residents(&self, room: RoomId) -> Vec<u32> {
        self.rooms[room.index()].residents.iter().copied().collect()
    }
    pub(super) fn charts(&mut self, kind: KindId) -> Charts<'_> {
        Charts { kind, mover: self.content.mover(kind), content: &self.content, rooms: &mut self.rooms }
    }
}
