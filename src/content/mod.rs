//! Sources in memory into one validated, immutable [`Content`].

mod entities;
mod game_file;
mod game_info;
mod graph_cache;
mod link_test;
mod load;
mod retune;
mod seams;
mod source_texts;
mod sources;
mod sprites;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use game_file::{GAME_FIELDS, GAME_FILE};
pub use game_info::{GameInfo, ThingInfo, WrittenLook};
pub use graph_cache::GraphCache;
pub use load::{LoadOptions, MAX_CREATURES, load, load_from_room};
pub use source_texts::SourceTexts;
pub use sources::{
    GameSources, MUSIC_FILE, ParsedMapProject, ParsedRoomFile, SOUNDS_FILE, TUNING_FILE, is_level_file,
};
pub use sprites::{Animation, FrameKey, Motion, Sprite, SpriteFrame, SpriteLibrary, sprite_names};

use crate::creature::{KindId, MarkerAndDenIndex, Personalities, WorldPoint};
use crate::diagnostic::{SourceFile, composed};
use crate::geometry::Cell;
use crate::level::{Room, RoomId, Terrain};
use crate::media::Media;
use crate::nav::{BakeInput, Gait, NavAgentParams, NavGraph};
use crate::physics::PlayerMoveParams;
use crate::tuning::Tuning;
use sources::LoadedRoom;

const BYTES_PER_ROOM: usize = 200;
const BYTES_PER_CELL: usize = 4;
const BYTES_PER_INTERPRETER: usize = 400_000;
const BYTES_PER_TREE_NODE: usize = 500;

#[derive(Clone)]
pub struct Content {
    pub tuning: Tuning,
    pub game: Rc<GameInfo>,
    pub athletics: PlayerMoveParams,
    pub personalities: Rc<Personalities>,
    pub places: Rc<MarkerAndDenIndex>,
    /// Every file under `assets/` but the tuning, by its path from the game's folder.
    pub assets: BTreeMap<String, SourceFile>,
    /// Images, sounds and fonts. The simulation never asks for one, and the fingerprint leaves them out.
    pub media: Media,
    /// Equal for equal sources and tuning, within one build.
    pub fingerprint: u64,
    pub has_shelters: bool,
    pub graphs: GraphCache,

    sprites: Rc<OnceCell<SpriteLibrary>>,
    /// The room that is played from comes first.
    rooms: Vec<Rc<LoadedRoom>>,
    start: Cell,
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

    /// They are read by the first call, which the simulation never makes.
    pub fn sprites(&self) -> &SpriteLibrary {
        self.sprites.get_or_init(|| SpriteLibrary::load(self))
    }

    /// Where the player starts.
    pub fn start(&self) -> WorldPoint {
        WorldPoint { room: Self::START, at: self.start.feet() }
    }

    /// Whether the HUD and the maps speak of a thing that rooms place. A game with a title of its own speaks
    /// only of those that it has.
    pub fn mentions(&self, has_one: fn(&Room) -> bool) -> bool {
        self.game.title.is_none() || self.rooms().any(|(_, room)| has_one(room))
    }

    /// The rooms with a gate of this name. Nothing, if no gate or lever has it.
    pub fn rooms_with(&self, gate: &str) -> Option<&[RoomId]> {
        self.gates.get(gate).map(Vec::as_slice)
    }

    pub fn find_room(&self, name: &str) -> Option<RoomId> {
        self.ids.get(name).or_else(|| self.ids.get(&*composed(name))).copied()
    }

    /// The room and cell that an exit leads to.
    pub fn exit_target(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        self.exit_targets[room.index()].get(exit).copied()
    }

    pub fn mover(&self, kind: KindId) -> NavAgentParams {
        NavAgentParams::new(self.personalities.get(kind).gait, &self.tuning)
    }

    pub fn player_agent(&self) -> NavAgentParams {
        NavAgentParams::new(self.player_gait(), &self.tuning)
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

    /// The graph of a room whose cells are now these. It is baked if it has not been.
    pub fn graph(&self, room: RoomId, terrain: &Terrain, agent: &NavAgentParams) -> Rc<NavGraph> {
        let room = self.room(room);
        self.graphs.get(&room.name, BakeInput::new(room, terrain, agent))
    }

    /// Lets the cache forget the graphs of rooms and bodies that this content does not have.
    pub fn retire_other_graphs(&self) {
        let mut agents: Vec<_> = self.personalities.iter().map(|(kind, _)| self.mover(kind)).collect();
        agents.push(self.player_agent());
        self.graphs.retire(|room, agent| self.ids.contains_key(room) && agents.contains(agent));
    }

    /// An estimate of the memory that it takes beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let (mut bytes, mut sources) = (self.rooms.len() * BYTES_PER_ROOM, BTreeMap::new());
        for room in self.rooms.iter().map(|loaded| &loaded.room) {
            let twin = other.find_room(&room.name).map(|id| other.room(id));
            if twin.is_none_or(|twin| twin.content_hash != room.content_hash) {
                bytes += room.terrain.bounds().count() * BYTES_PER_CELL;
                sources.insert(&room.source.name, room.source.text.len());
            }
        }
        if !Rc::ptr_eq(&self.personalities, &other.personalities) {
            let trees = self.personalities.all.iter().flat_map(|personality| &personality.trees);
            bytes +=
                BYTES_PER_INTERPRETER + trees.map(|tree| tree.len()).sum::<usize>() * BYTES_PER_TREE_NODE;
        }
        bytes + sources.values().sum::<usize>() + self.media.bytes_beyond(&other.media)
    }
}
