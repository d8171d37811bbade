//! Sources in memory into one validated, immutable [`Content`].

mod entities;
mod link_test;
mod load;
mod retune;
mod seams;
mod sources;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use load::{LoadOptions, MAX_CREATURES, load};
pub use sources::{GameSources, ParsedLdtkProject, ParsedRoomFile, TUNING_FILE};

use crate::creature::{KindId, MarkerAndDenIndex, Personalities, WorldPoint};
use crate::diagnostic::SourceFile;
use crate::geometry::Cell;
use crate::level::{Room, RoomId, Terrain};
use crate::nav::{Gait, NavAgentParams, NavGraph};
use crate::physics::PlayerMoveParams;
use crate::tuning::Tuning;
use sources::RoomWithGraphCache;

#[derive(Clone)]
pub struct Content {
    pub tuning: Tuning,
    pub athletics: PlayerMoveParams,
    pub personalities: Rc<Personalities>,
    pub places: Rc<MarkerAndDenIndex>,
    /// Every file under `assets/` but the tuning, by its path from the game's folder.
    pub assets: BTreeMap<String, SourceFile>,
    /// Equal for equal sources and tuning, within one build.
    pub fingerprint: u64,
    pub has_shelters: bool,

    /// The room that is played from comes first.
    rooms: Vec<Rc<RoomWithGraphCache>>,
    ids: BTreeMap<Rc<str>, RoomId>,
    /// For the name of each gate and lever, the rooms that have gates of that name.
    gates: BTreeMap<Rc<str>, Vec<RoomId>>,
    /// For each room and each of its exits, where it leads.
    exit_targets: Vec<Vec<(RoomId, Cell)>>,
}

impl Content {
    pub const START: RoomId = RoomId(0);

    pub fn room(&self, id: RoomId) -> &Room {
        &self.rooms[id.index()].room
    }

    pub fn rooms(&self) -> impl ExactSizeIterator<Item = (RoomId, &Room)> {
        self.rooms.iter().enumerate().map(|(index, loaded)| (RoomId(index as u32), &loaded.room))
    }

    /// Where the player starts.
    pub fn start(&self) -> WorldPoint {
        WorldPoint { room: Self::START, at: self.room(Self::START).start.unwrap_or_default().feet() }
    }

    /// The rooms with a gate of this name. Nothing, if no gate or lever has it.
    pub fn rooms_with(&self, gate: &str) -> Option<&[RoomId]> {
        self.gates.get(gate).map(Vec::as_slice)
    }

    pub fn find_room(&self, name: &str) -> Option<RoomId> {
        self.ids.get(name).copied()
    }

    /// The room and cell that an exit leads to.
    pub fn exit_target(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        self.exit_targets[room.index()].get(exit).copied()
    }

    pub fn mover(&self, kind: KindId) -> NavAgentParams {
        NavAgentParams::new(self.personalities.get(kind).gait, &self.tuning)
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
            jump_across: (PlayerMoveParams::new(&at_home).jump_length(&at_home.physics).round() as u8)
                .min(Gait::MAX_JUMP_ACROSS),
            climbs: true,
            crawls: true,
            pipes: true,
            ..Gait::default()
        }
    }

    /// The graph of a room as its file has it. It is baked on first use, and kept while that file is
    /// unchanged.
    pub fn baked(&self, room: RoomId, mover: &NavAgentParams) -> Rc<NavGraph> {
        self.rooms[room.index()].baked(mover)
    }

    /// One of a room's graphs, after the room's cells have become these.
    pub fn repaired(&self, room: RoomId, graph: &Rc<NavGraph>, terrain: &Terrain) -> Rc<NavGraph> {
        self.rooms[room.index()].repaired(graph, terrain)
    }
}
