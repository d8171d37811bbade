//! What happened in one run.

use rustc_hash::FxHashMap;

use super::bot::BotObserver;
use super::run::RunEnd;

use crate::content::Content;
use crate::creature::{CreatureId, KindId, Subject};
use crate::geometry::Vec2;
use crate::physics::{Input, touches_spikes};
use crate::world::{Event, World};

const TICKS_PER_ROUTE_POINT: u64 = 4;
/// A body that moves farther than this between two points has been carried there.
const LONGEST_STRIDE: f32 = 3.0;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HarmSource {
    /// By its kind's name.
    Creature(String),
    Spikes,
    Rain,
}

impl HarmSource {
    pub fn name(&self) -> &str {
        match self {
            Self::Creature(kind) => kind,
            Self::Spikes => "spikes",
            Self::Rain => "rain",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerHit {
    pub tick: u64,
    pub by: HarmSource,
    /// The player's feet. `None` in another room.
    pub at: Option<Vec2>,
    pub is_fatal: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunRecord {
    pub seed: u64,
    pub end: RunEnd,
    pub ticks: u64,
    /// The share of the room's that it gathered.
    pub embers: f64,
    pub hits: Vec<PlayerHit>,
    /// How many of them were by a creature that the bot had not seen in time to react.
    pub ambushes: usize,
    /// Each time that a creature which preys on the player saw it and was sure: the tick, and the player's feet.
    pub sightings: Vec<(u64, Vec2)>,
    /// The player's feet, in unbroken stretches.
    pub route: Vec<Vec<Vec2>>,
    /// Each is held for so many ticks.
    pub keys: Vec<(Input, u32)>,
    /// What scripts did wrong, each as it is shown.
    pub script_errors: Vec<String>,
}

impl RunRecord {
    pub fn deaths(&self) -> usize {
        self.hits.iter().filter(|hit| hit.is_fatal).count()
    }
}

pub(super) struct RunRecorder {
    record: RunRecord,
    embers: usize,
    /// Of every creature that has been near, since one may be gone by the time its shot lands.
    kinds: FxHashMap<CreatureId, KindId>,
    /// Those that have spotted the player, and are still sure.
    spotters: Vec<CreatureId>,
}

impl RunRecorder {
    pub fn new(seed: u64) -> Self {
        let (hits, sightings, route, keys, script_errors) = Default::default();
        let end = RunEnd::Finished;
        let record = RunRecord {
            seed,
            end,
            ticks: 0,
            embers: 0.0,
            hits,
            ambushes: 0,
            sightings,
            route,
            keys,
            script_errors,
        };
        Self { record, embers: 0, kinds: FxHashMap::default(), spotters: Vec::new() }
    }

    pub fn finish(self, end: RunEnd, ambushes: usize, room_embers: usize) -> RunRecord {
        let embers = if room_embers == 0 { 1.0 } else { (self.embers as f64 / room_embers as f64).min(1.0) };
        RunRecord { end, embers, ambushes, ..self.record }
    }

    fn note_route(&mut self, feet: Vec2) {
        let last = self.record.route.last().and_then(|stretch| stretch.last()).copied();
        match self.record.route.last_mut() {
            _ if last == Some(feet) => {}
            Some(stretch) if last.is_some_and(|last| last.distance(feet) < LONGEST_STRIDE) => {
                stretch.push(feet)
            }
            _ => self.record.route.push(vec![feet]),
        }
    }

    fn note_sightings(&mut self, world: &World) {
        for creature in world.rooms().on_screen.iter().flat_map(|shown| world.creatures_in(shown.room)) {
            self.kinds.insert(creature.id, creature.kind);
            let preys = world.content().personalities.get(creature.kind).relations.prey.player;
            let entry = creature.mind.memory().entry(Subject::Player).filter(|entry| entry.certainty >= 1.0);
            match entry.map(|entry| entry.seen) {
                None => self.spotters.retain(|&id| id != creature.id),
                Some(Some((at, tick))) if preys && u64::from(tick) == world.now() => {
                    if at.room == Content::START && !self.spotters.contains(&creature.id) {
                        self.spotters.push(creature.id);
                        self.record.sightings.push((world.now(), at.at));
                    }
                }
                Some(_) => {}
            }
        }
    }

    fn note_hit(&mut self, world: &World, by: Option<CreatureId>, is_fatal: bool) {
        let player = world.player();
        let kind = by.and_then(|id| self.kinds.get(&id).copied().or_else(|| Some(world.creature(id)?.kind)));
        let source = match kind {
            Some(kind) => HarmSource::Creature(world.content().personalities.get(kind).name.to_string()),
            None if by.is_some() => HarmSource::Creature("a creature that has gone".into()),
            None if touches_spikes(world.terrain(player.room), player.body.bounds()) => HarmSource::Spikes,
            None => HarmSource::Rain,
        };
        self.record.hits.push(PlayerHit {
            tick: world.now(),
            by: source,
            at: (player.room == Content::START).then_some(player.body.feet),
            is_fatal,
        });
    }
}

impl BotObserver for RunRecorder {
    fn note(&mut self, world: &World, input: Input, events: &[Event]) {
        self.record.ticks = world.now();
        match self.record.keys.last_mut() {
            Some((held, ticks)) if *held == input => *ticks += 1,
            _ => self.record.keys.push((input, 1)),
        }
        // Before the kinds are brought up to date, since one may hit and change in one tick.
        for event in events {
            match event {
                Event::Hit { id: Subject::Player, by, health, .. } => self.note_hit(world, *by, *health == 0),
                Event::EmberTaken { id: Subject::Player, .. } if world.player().room == Content::START => {
                    self.embers += 1;
                }
                Event::ScriptError(problem) => self.record.script_errors.push(problem.render()),
                _ => {}
            }
        }
        self.note_sightings(world);
        if world.now().is_multiple_of(TICKS_PER_ROUTE_POINT) && world.player().room == Content::START {
            self.note_route(world.player().body.feet);
        }
    }
}
