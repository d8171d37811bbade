//! The text of everything that a game is made from.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::diagnostic::{Problem, Source};
use crate::level::{Room, read_room};
use crate::nav::{Graph, Mover, Site};

pub const TUNING_FILE: &str = "assets/tuning.ron";
pub const MAX_ROOMS: usize = 10_000;

#[derive(Clone, Default, PartialEq)]
pub struct Sources {
    /// Scripts and assets, by their paths from the game's folder.
    pub files: BTreeMap<String, Source>,
    /// The room that is played from: its name, and its file's name for when there is no such file.
    pub start: (String, String),
    /// The rooms that exits may lead to, by name.
    pub rooms: BTreeMap<String, Rc<RoomFile>>,
    /// Rooms of the folder that are no part of this world. Scripts may still name their markers.
    pub spare_rooms: Vec<Rc<RoomFile>>,
    /// Files that could not be read as text.
    pub unreadable: Vec<Problem>,
    /// Assets that the folder lacks, and that come from the built-in copy.
    pub stand_ins: BTreeSet<Rc<str>>,
}

/// A room's file, parsed once and shared by every reload in which it is unchanged.
pub struct RoomFile {
    pub source: Source,
    pub problems: Vec<Problem>,
    pub(super) layout: Option<Rc<Layout>>,
}

impl RoomFile {
    pub fn new(name: &str, source: Source) -> Self {
        let mut problems = Vec::new();
        let layout = read_room(name, &source, &mut problems).map(Layout::new);
        Self { source, problems, layout }
    }

    pub fn room(&self) -> Option<&Room> {
        self.layout.as_ref().map(|layout| &layout.room)
    }
}

impl PartialEq for RoomFile {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

/// A room, and the graphs baked for it so far.
pub(super) struct Layout {
    pub room: Room,
    graphs: RefCell<Vec<Rc<Graph>>>,
}

impl Layout {
    pub fn new(room: Room) -> Rc<Self> {
        Rc::new(Self { room, graphs: RefCell::default() })
    }

    pub fn baked(&self, mover: &Mover) -> Rc<Graph> {
        let known = self.graphs.borrow().iter().find(|graph| graph.mover == *mover).cloned();
        known.unwrap_or_else(|| {
            let graph = Rc::new(Graph::bake(Site { terrain: &self.room.terrain, room: &self.room, mover }));
            self.graphs.borrow_mut().push(Rc::clone(&graph));
            graph
        })
    }

    pub fn keep_graphs_for(&self, movers: &[Mover]) {
        self.graphs.borrow_mut().retain(|graph| movers.contains(&graph.mover));
    }
}
