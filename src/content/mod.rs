//! Sources in memory into one validated, immutable [`Content`].

mod bare_stage;
mod casting;
mod load;
mod retune;
mod seams;
mod sources;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use load::{Demands, MAX_CREATURES, load};
pub use sources::{ProjectFile, RoomFile, Sources, TUNING_FILE};

use crate::creature::{Cast, KindId, Landmarks};
use crate::diagnostic::Source;
use crate::geometry::Cell;
use crate::level::{Room, RoomId, Terrain};
use crate::nav::{Gait, Graph, Mover};
use crate::physics::Athletics;
use crate::tuning::Tuning;
use sources::Layout;

#[derive(Clone)]
pub struct Content {
    pub tuning: Tuning,
    pub athletics: Athletics,
    pub cast: Rc<Cast>,
    pub landmarks: Rc<Landmarks>,
    /// Every file under `assets/` but the tuning, by its path from the game's folder.
    pub assets: BTreeMap<String, Source>,
    /// Equal for equal sources and tuning, within one build.
    pub fingerprint: u64,
    pub has_shelters: bool,

    /// The room that is played from comes first.
    layouts: Vec<Rc<Layout>>,
    ids: BTreeMap<Rc<str>, RoomId>,
    /// For each room and each of its exits, where it leads.
    doors: Vec<Vec<(RoomId, Cell)>>,
}

impl Content {
    pub const START: RoomId = RoomId(0);

    pub fn room(&self, id: RoomId) -> &Room {
        &self.layouts[id.index()].room
    }

    pub fn rooms(&self) -> impl ExactSizeIterator<Item = (RoomId, &Room)> {
        self.layouts.iter().enumerate().map(|(index, layout)| (RoomId(index as u32), &layout.room))
    }

    pub fn find_room(&self, name: &str) -> Option<RoomId> {
        self.ids.get(name).copied()
    }

    /// The room and cell that an exit leads to.
    pub fn beyond(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        self.doors[room.index()].get(exit).copied()
    }

    pub fn mover(&self, kind: KindId) -> Mover {
        Mover::new(self.cast.get(kind).gait, &self.tuning)
    }

    /// The gait nearest to what the player can do. It is a sketch: the player's own step is the truth.
    pub fn player_gait(&self) -> Gait {
        let player = &self.tuning.player;
        let mut at_home = self.tuning.clone();
        at_home.physics.gravity = player.home_gravity;
        Gait {
            width: player.width,
            height: player.height,
            speed: player.run_speed.min(Gait::SPEED_RANGE.1 as f32),
            jump_up: (player.jump_height as u8).min(Gait::MAX_JUMP_UP),
            jump_across: (Athletics::new(&at_home).jump_length(&at_home.physics).round() as u8)
                .min(Gait::MAX_JUMP_ACROSS),
            climbs: true,
            crawls: true,
            pipes: true,
            ..Gait::default()
        }
    }

    /// The graph of a room as its file has it. It is baked on first use, and kept while that file is unchanged.
    pub fn baked(&self, room: RoomId, mover: &Mover) -> Rc<Graph> {
        self.layouts[room.index()].baked(mover)
    }

    /// One of a room's graphs, after the room's cells have become these.
    pub fn repaired(&self, room: RoomId, graph: &Rc<Graph>, terrain: &Terrain) -> Rc<Graph> {
        self.layouts[room.index()].repaired(graph, terrain)
    }
}
