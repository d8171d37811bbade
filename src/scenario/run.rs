//! One test's game.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use crate::content::{Content, GameSources, LoadOptions};
use crate::creature::{Effect, Subject, WorldPoint};
use crate::diagnostic::{Problem, did_you_mean, printable};
use crate::geometry::Vec2;
use crate::physics::Input;
use crate::runner::{GameRunner, RunOptions, tell};
use crate::world::{Creature, Event, World, WorldCommand};

/// Ten minutes.
const MAX_TICKS: u64 = 36_000;
/// How many of a creature's latest leaves a failure shows.
const HISTORY: usize = 8;

/// What every test starts from.
#[derive(Clone)]
pub struct TestSetup {
    /// The game's scripts and tuning. Its rooms only lend their markers' names.
    pub sources: GameSources,
    pub options: LoadOptions,
    pub seed: u64,
    /// The warnings about the folder, which no test repeats.
    pub told: Vec<Problem>,
}

pub struct TestRun {
    pub setup: TestSetup,
    has_room: bool,
    /// Started by the first call that needs it.
    runner: Option<GameRunner>,
    /// Held whenever time passes.
    pub keys: Input,
    pub expectations: u32,
    /// Everything that has been said, and by whom.
    pub speech: Vec<(u32, Rc<str>)>,
    /// How many events of each type there have been.
    pub counts: BTreeMap<String, i64>,
    /// Each creature's latest leaves, with the tick on which each began.
    pub history: BTreeMap<u32, VecDeque<(u64, String)>>,
}

fn located(problem: &Problem) -> String {
    format!("{} ({}:{})", problem.message, problem.file, problem.position.line)
}

impl TestRun {
    pub fn new(setup: TestSetup) -> Self {
        let (has_room, runner, keys, expectations, speech, counts, history) = Default::default();
        Self { setup, has_room, runner, keys, expectations, speech, counts, history }
    }

    /// The setting, while it can still be changed.
    pub fn before_start(&mut self, call: &str) -> Result<&mut TestSetup, String> {
        if self.runner.is_some() {
            return Err(format!(
                "`{call}` must come before anything that looks at the game or lets time pass"
            ));
        }
        Ok(&mut self.setup)
    }

    pub fn started(&self) -> Option<&World> {
        self.runner.as_ref()?.world()
    }

    pub fn set_room(&mut self, text: &str) -> Result<(), String> {
        let file = self.before_start("room")?.sources.use_test_room(text);
        self.has_room = true;
        file.problems
            .iter()
            .find(|problem| problem.is_error())
            .map_or(Ok(()), |problem| Err(problem.message.clone()))
    }

    pub fn apply(&mut self, effect: Effect) -> Result<(), String> {
        self.runner()?.apply(WorldCommand::Effect(effect));
        Ok(())
    }

    /// From inside a wall, the player moves on to the nearest free space.
    pub fn put_player(&mut self, at: Vec2) -> Result<(), String> {
        let Vec2 { x: width, y: height } = self.world()?.terrain(Content::START).bounds().max.bounds().max;
        if !((0.0..=width).contains(&at.x) && (0.0..=height).contains(&at.y)) {
            return Err(format!("{at} is outside the room, which is {width} by {height} tiles"));
        }
        self.apply(Effect::Teleport { who: Subject::Player, to: WorldPoint { room: Content::START, at } })
    }

    fn runner(&mut self) -> Result<&mut GameRunner, String> {
        if !self.has_room {
            return Err("a test starts with `room(…)`".into());
        }
        let TestSetup { sources, options, seed, told } = &self.setup;
        let setup = || RunOptions {
            demands: options.clone(),
            seed: *seed,
            told: told.clone(),
            ..RunOptions::default()
        };
        let runner = self.runner.get_or_insert_with(|| GameRunner::new(sources, setup()));
        let refusal = runner.problems().find(|problem| problem.is_error()).map(located);
        refusal.map_or(Ok(runner), Err)
    }

    pub fn world(&mut self) -> Result<&World, String> {
        self.runner()?.world().ok_or_else(|| "the game did not start".into())
    }

    /// A script's mistake fails the test.
    pub fn tick(&mut self, keys: Input) -> Result<(), String> {
        if self.world()?.now() >= MAX_TICKS {
            return Err("this test passes the limit of 600 seconds of game time".into());
        }
        self.runner()?.tick(keys).map_err(|error| error.to_string())?;
        let Some((runner, world)) = self.runner.as_ref().and_then(|runner| Some((runner, runner.world()?)))
        else {
            return Ok(());
        };
        for creature in world.creatures() {
            let node =
                creature.mind.node(world.content().personalities.get(creature.kind)).unwrap_or("nothing");
            let history = self.history.entry(creature.id).or_default();
            if history.back().is_none_or(|(_, last)| last != node) {
                history.push_back((world.now(), node.to_owned()));
                history.drain(..history.len().saturating_sub(HISTORY));
            }
        }
        for event in runner.events() {
            match event {
                Event::Say { id, text } => self.speech.push((*id, Rc::clone(text))),
                Event::Print { text, .. } => tell(&printable(text)),
                Event::ScriptError(problem) if problem.is_error() => {
                    return Err(format!("a script made a mistake: {}", located(problem)));
                }
                _ => {}
            }
            let entry = serde_json::to_value(event).unwrap_or_default();
            *self.counts.entry(entry["type"].as_str().unwrap_or_default().to_owned()).or_default() += 1;
        }
        Ok(())
    }

    /// The id of the first creature placed with this glyph or of this kind. Ids follow the room's reading
    /// order.
    pub fn id_of(&mut self, name: &str) -> Result<u32, String> {
        let spawns = &self.world()?.content().room(Content::START).spawns;
        let position = spawns.iter().position(|spawn| name.chars().eq([spawn.glyph]) || &*spawn.kind == name);
        match position {
            Some(index) => Ok(index as u32 + 1),
            // One that is yet to be summoned is nowhere, like one that has gone.
            None => Ok(self.living(name)?.first().map_or(0, |(creature, _)| creature.id)),
        }
    }

    pub fn living(&mut self, kind: &str) -> Result<Vec<(&Creature, &World)>, String> {
        let world = self.world()?;
        let personalities = &world.content().personalities;
        let unknown =
            || format!("the room has no creature `{kind}`{}", did_you_mean(kind, personalities.names()));
        let personality = personalities.named(kind).ok_or_else(unknown)?;
        let alike =
            world.creatures_in(Content::START).filter(|it| it.kind == personality.id && it.vitals.health > 0);
        Ok(alike.map(|creature| (creature, world)).collect())
    }

    /// `None` once it has died and gone.
    pub fn creature(&mut self, name: &str) -> Result<Option<(&Creature, &World)>, String> {
        let id = self.id_of(name)?;
        let world = self.world()?;
        Ok(world.creature(id).map(|creature| (creature, world)))
    }

    /// Where a glyph was drawn, or where the marker of this name is.
    pub fn place(&mut self, name: &str) -> Result<Vec2, String> {
        let room = self.world()?.content().room(Content::START);
        let drawn = room.arrivals.iter().find(|(glyph, _)| name.chars().eq([**glyph])).map(|(_, &cell)| cell);
        let marked = || room.markers.iter().find(|marker| &*marker.name == name).map(|marker| marker.cell);
        Ok(drawn.or_else(marked).ok_or_else(|| format!("the room has no glyph or marker `{name}`"))?.feet())
    }
}
