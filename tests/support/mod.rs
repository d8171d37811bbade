//! Shared by the test binaries: rooms from ASCII, a game to poke at, and seeded generators.
#![allow(dead_code)]

pub mod folder;
pub mod images;
pub mod ldtk;
pub mod random;
pub mod sounds;
pub mod tiled;

use std::rc::Rc;

use gloam::internals::content::{self, Content, GameSources, LoadOptions, ParsedRoomFile};
use gloam::internals::creature::{Effect, KindId, Subject, WorldPoint};
use gloam::internals::diagnostic::{Problem, SourceFile};
use gloam::internals::geometry::{Cell, Vec2};
use gloam::internals::level::{Room, RoomId, read_room};
use gloam::internals::physics::{Input, Key};
use gloam::internals::world::{Creature, CreatureBody, Event, LinkTestFailure, World, WorldCommand};

/// The seeds of a property test: a few, or the share of the full count that `GLOAM_THOROUGH` gives.
pub fn seeds(quick: u64, thorough: u64) -> std::ops::Range<u64> {
    let Ok(share) = std::env::var("GLOAM_THOROUGH") else { return 0..quick };
    let share: f64 = share.parse().expect("GLOAM_THOROUGH should be a number, such as 1 or 0.1");
    0..quick.max((thorough as f64 * share) as u64)
}

pub fn room_text(tiles: &str, legend: &str) -> String {
    format!("(tiles: r\"{tiles}\", legend: {{ {legend} }})")
}

pub fn room(tiles: &str, legend: &str) -> Room {
    let mut problems = Vec::new();
    let room = read_room("test", &SourceFile::new("test.ron", &room_text(tiles, legend)), &mut problems);
    room.unwrap_or_else(|| panic!("{}", rendered(&problems)))
}

/// The cell of the first `glyph` in a drawing.
pub fn cell_of(tiles: &str, glyph: char) -> Cell {
    let rows = tiles.lines().map(str::trim).filter(|row| !row.is_empty()).zip(0..);
    let mut found =
        rows.filter_map(|(text, row)| Some(Cell::new(text.chars().position(|c| c == glyph)? as i32, row)));
    found.next().unwrap_or_else(|| panic!("no '{glyph}' in the drawing"))
}

pub fn keys(names: &str) -> Input {
    names.split_whitespace().map(|name| Key::named(name).expect("a key")).collect()
}

pub fn rendered(problems: &[Problem]) -> String {
    problems.iter().map(|problem| problem.render() + "\n").collect()
}

/// A game's files, in memory. The first room added is the one that is played from.
#[derive(Clone, Default)]
pub struct Draft {
    pub sources: GameSources,
    pub demands: LoadOptions,
}

impl Draft {
    pub fn new(tiles: &str, legend: &str, script: &str) -> Self {
        Self::default().room("start", tiles, legend).script(script)
    }

    pub fn room(self, name: &str, tiles: &str, legend: &str) -> Self {
        self.room_file(name, &room_text(tiles, legend))
    }

    pub fn room_file(mut self, name: &str, text: &str) -> Self {
        let file = format!("levels/{name}.ron");
        if self.sources.rooms.is_empty() {
            self.sources.start = (name.into(), file.clone());
        }
        self.sources
            .rooms
            .insert(name.into(), Rc::new(ParsedRoomFile::new(name, SourceFile::new(&file, text))));
        self
    }

    pub fn without_room(mut self, name: &str) -> Self {
        self.sources.rooms.remove(name);
        self
    }

    pub fn script(self, text: &str) -> Self {
        self.source("scripts/test.rhai", text)
    }

    pub fn source(mut self, path: &str, text: &str) -> Self {
        self.sources.files.insert(path.into(), SourceFile::new(path, text));
        self
    }

    pub fn set(mut self, key_and_value: &str) -> Self {
        self.demands.overrides.push(key_and_value.parse().expect("a tuning key"));
        self
    }

    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        content::load(&self.sources, &self.demands, &mut problems);
        problems
    }

    pub fn content(&self) -> Rc<Content> {
        let mut problems = Vec::new();
        let content = content::load(&self.sources, &self.demands, &mut problems);
        Rc::new(content.unwrap_or_else(|| panic!("{}", rendered(&problems))))
    }

    pub fn start(&self) -> Game {
        Game { world: World::new(self.content(), 0), events: Vec::new() }
    }
}

#[derive(Clone)]
pub struct Game {
    pub world: World,
    /// Everything so far, each with its tick.
    pub events: Vec<(u64, Event)>,
}

impl Game {
    pub fn tick(&mut self, input: Input) {
        self.world.tick(input);
        let now = self.world.now();
        self.events.extend(self.world.take_events().map(|event| (now, event)));
    }

    pub fn hold(&mut self, ticks: u32, names: &str) {
        (0..ticks).for_each(|_| self.tick(keys(names)));
    }

    pub fn wait(&mut self, ticks: u32) {
        self.hold(ticks, "");
    }

    /// Ticks until `done`, and returns how many that took.
    #[track_caller]
    pub fn wait_until(&mut self, limit: u32, done: impl Fn(&Self) -> bool) -> u32 {
        let took = (1..=limit).find(|_| {
            self.tick(Input::NONE);
            done(self)
        });
        let places: Vec<_> = self
            .world
            .creatures()
            .iter()
            .map(|creature| (self.room_of(creature.id), creature.feet()))
            .collect();
        took.unwrap_or_else(|| panic!("not within {limit} ticks; the creatures are at {places:?}"))
    }

    /// One tick, in which creature `id` must move soundly and fail no link.
    pub fn sound_tick(&mut self, id: u32) -> Result<(), String> {
        let (before, piped, known) =
            (self.figure(id).body, self.figure(id).locomotion.is_in_pipe(), self.events.len());
        self.tick(Input::NONE);
        if let Some(failure) =
            self.events[known..].iter().find(|(_, event)| matches!(event, Event::LinkFailed { .. }))
        {
            return Err(format!("{failure:?}"));
        }
        let room = self.creature(id).room;
        let (terrain, decks) =
            (self.world.terrain(room), &self.world.rooms().on_screen(room).expect("realized").lifts);
        let flaw = LinkTestFailure::in_step(
            &before,
            &self.figure(id).body,
            terrain,
            decks,
            &self.figure(id).graph.agent,
        );
        flaw.filter(|_| !piped).map_or(Ok(()), |flaw| Err(flaw.to_string()))
    }

    pub fn reload(&mut self, draft: &Draft) {
        self.world.apply(WorldCommand::Reload(draft.content()));
    }

    pub fn move_player(&mut self, room: &str, feet: Vec2) {
        let room = self.world.content().find_room(room).expect("a room");
        self.world.apply(move_player(room, feet));
    }

    pub fn player(&self) -> Vec2 {
        self.world.player().body.feet
    }

    pub fn player_room(&self) -> &str {
        &self.world.content().room(self.world.player().room).name
    }

    #[track_caller]
    pub fn creature(&self, id: u32) -> &Creature {
        self.world.creature(id).expect("the creature exists")
    }

    #[track_caller]
    pub fn figure(&self, id: u32) -> &CreatureBody {
        self.creature(id).on_screen().expect("the creature is on screen")
    }

    pub fn cell(&self, id: u32) -> Cell {
        Cell::of_feet(self.creature(id).feet())
    }

    pub fn room_of(&self, id: u32) -> &str {
        &self.world.content().room(self.creature(id).room).name
    }

    pub fn said(&self, text: &str) -> bool {
        self.events.iter().any(|(_, event)| matches!(event, Event::Say { text: said, .. } if &**said == text))
    }
}

pub fn spawn(kind: KindId, room: RoomId, at: Vec2) -> WorldCommand {
    WorldCommand::Effect(Effect::spawn(kind, WorldPoint { room, at }))
}

pub fn knock(id: u32, velocity: Vec2) -> WorldCommand {
    WorldCommand::Effect(Effect::Push { who: Subject::Creature(id), velocity })
}

pub fn move_player(room: RoomId, at: Vec2) -> WorldCommand {
    WorldCommand::Effect(Effect::Teleport { who: Subject::Player, to: WorldPoint { room, at } })
}
