//! The world's graphs with every gate open that a lever can open.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::content::Content;
use crate::geometry::Cell;
use crate::level::{Room, RoomId, Tile};
use crate::nav::{Atlas, Graph, Mover};

pub fn lever_names(content: &Content) -> BTreeSet<&str> {
    content.rooms().flat_map(|(_, room)| &room.levers).map(|lever| &*lever.name).collect()
}

pub struct OpenCharts<'a> {
    content: &'a Content,
    mover: Mover,
    levers: BTreeSet<&'a str>,
    graphs: BTreeMap<RoomId, Rc<Graph>>,
}

impl<'a> OpenCharts<'a> {
    pub fn new(content: &'a Content, mover: Mover) -> Self {
        Self { content, mover, levers: lever_names(content), graphs: BTreeMap::new() }
    }

    pub fn with_gates_shut(content: &'a Content, mover: Mover) -> Self {
        Self { levers: BTreeSet::new(), ..Self::new(content, mover) }
    }
}

impl Atlas for OpenCharts<'_> {
    fn graph(&mut self, id: RoomId) -> Rc<Graph> {
        let bake = || {
            let room = self.content.room(id);
            let opened = room.gates.iter().filter(|gate| self.levers.contains(&*gate.name));
            let terrain = room.terrain.with(opened.map(|gate| (gate.cell, Tile::Air)));
            Rc::new(Graph::bake(room, &terrain, &self.mover))
        };
        Rc::clone(self.graphs.entry(id).or_insert_with(bake))
    }

    fn room(&self, room: RoomId) -> &Room {
        self.content.room(room)
    }

    fn beyond(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        self.content.passage(room, exit, &self.mover.gait)
    }
}
