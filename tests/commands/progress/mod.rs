//! The saved game on a real disk, through edits made live and edits made while the game is closed.

mod random_edits;
mod shifts;
mod two_games;
mod undoing;

use std::rc::Rc;

use gloam::internals::app::SaveSlot;
use gloam::internals::content::{self, Content, LoadOptions};
use gloam::internals::creature::{Effect, Value};
use gloam::internals::files::ContentFolder;
use gloam::internals::geometry::Cell;
use gloam::internals::world::{World, WorldCommand};

use crate::support::folder::GameFolder;
use crate::support::{Game, rendered, room_text};

const LEGEND: &str = r#"'S': Shelter, 'l': Lever("door"), 'G': Gate("door"), 'b': Creature("boss"),
    'o': Marker("door")"#;
/// A boss remembers where it first stood.
const SCRIPT: &str = r#"personality("boss", #{ persistent: true, brain: sequence([
    action("note", |me| me.remember("home", me.recall("home", me.x))), idle()]) });"#;

#[derive(Clone, Copy, Debug)]
enum When {
    Live,
    Closed,
}

const BOTH: [When; 2] = [When::Live, When::Closed];

/// A running game, and its saved game.
struct Sitting {
    folder: Rc<GameFolder>,
    slot: SaveSlot,
    game: Game,
}

fn load(folder: &GameFolder) -> Rc<Content> {
    let (sources, mut problems) = (ContentFolder::find(Some(&folder.path("")), None).read(), Vec::new());
    let content = content::load(&sources, &LoadOptions::default(), &mut problems);
    Rc::new(content.unwrap_or_else(|| panic!("{}", rendered(&problems))))
}

impl Sitting {
    fn new(tiles: &str) -> Self {
        Self::open(&Rc::new(GameFolder::new(tiles, LEGEND, SCRIPT)))
    }

    fn open(folder: &Rc<GameFolder>) -> Self {
        let mut slot = SaveSlot::open(Some(folder.path("data/save.ron")));
        let mut world = World::new(load(folder), 0);
        if let Some(saved) = slot.load().unwrap() {
            world.apply(WorldCommand::Resume(saved));
        }
        Self { folder: Rc::clone(folder), slot, game: Game { world, events: Vec::new() } }
    }

    /// Returns what the player is told.
    fn save(&mut self) -> Option<String> {
        self.slot.save(&self.game.world).unwrap()
    }

    fn restart(&mut self) {
        assert_eq!(self.save(), None);
        *self = Self::open(&self.folder);
    }

    fn edit_files(&mut self, when: When, edit: impl FnOnce(&GameFolder)) {
        edit(&self.folder);
        match when {
            When::Live => self.game.world.apply(WorldCommand::Reload(load(&self.folder))),
            When::Closed => self.restart(),
        }
    }

    fn edit(&mut self, when: When, tiles: &str) {
        self.edit_files(when, |folder| folder.write("levels/start.ron", room_text(tiles, LEGEND)));
    }

    /// Stands there for a tick, which gathers an ember or reaches a shelter.
    fn visit(&mut self, room: &str, col: i32, row: i32) {
        self.game.move_player(room, Cell::new(col, row).feet());
        self.game.wait(1);
    }

    fn apply(&mut self, effect: Effect) {
        self.game.world.apply(WorldCommand::Effect(effect));
    }

    fn count(&self) -> u32 {
        self.game.world.player().embers
    }

    /// The columns and rows of the embers that still lie in a room.
    fn loose(&self, room: &str) -> Vec<(i32, i32)> {
        let embers = self.game.world.embers(self.game.world.content().find_room(room).unwrap());
        let mut cells: Vec<_> = embers.map(Cell::of_feet).map(|cell| (cell.col, cell.row)).collect();
        cells.sort();
        cells
    }

    fn shelter(&self) -> Option<(String, i32, i32)> {
        let shelter = self.game.world.saved_progress().shelter;
        shelter.map(|(room, cell)| (room.to_string(), cell.col, cell.row))
    }

    /// The living: the column of each one's glyph, and the column in which it first stood.
    fn bosses(&self) -> Vec<(i32, Option<i32>)> {
        let living = self.game.world.creatures().iter().map(|boss| {
            let first = boss.mind.blackboard().find_map(|(_, value)| Value::number(value));
            (boss.mind.home().at.x as i32, first.map(|x| x as i32))
        });
        let mut living: Vec<_> = living.collect();
        living.sort();
        living
    }

    fn is_open(&self, gate: &str) -> bool {
        self.game.world.rooms().signals.contains(gate)
    }
}

fn in_start(col: i32, row: i32) -> Option<(String, i32, i32)> {
    Some(("start".into(), col, row))
}

/// A first room with exits to these others.
fn write_hub(folder: &GameFolder, rooms: &[&str]) {
    let glyphs = &"123456789"[..rooms.len()];
    let exits = glyphs
        .chars()
        .zip(rooms)
        .map(|(glyph, room)| format!("'{glyph}': Exit(room: \"{room}\", glyph: 'o'),"));
    folder.write("levels/start.ron", room_text(&format!("@.{glyphs}"), &String::from_iter(exits)));
}

fn with_rooms(rooms: &[(&str, &str)]) -> Sitting {
    let folder = GameFolder::new("@", "", SCRIPT);
    write_hub(&folder, &Vec::from_iter(rooms.iter().map(|(name, _)| *name)));
    for (name, tiles) in rooms {
        folder.write(&format!("levels/{name}.ron"), room_text(tiles, LEGEND));
    }
    Sitting::open(&Rc::new(folder))
}
