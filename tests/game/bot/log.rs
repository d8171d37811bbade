//! What happened to the bot, room by room.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use gloam::internals::creature::Subject;
use gloam::internals::physics::{Input, touches_spikes};
use gloam::internals::world::{Creature, Event, WeatherPhase, World};

use super::BotObserver;

/// A blow this soon after arriving is one that nobody could have seen coming.
const AMBUSH_TICKS: u64 = 75;

#[derive(Default)]
struct RoomStats {
    ticks: u64,
    deaths: u32,
    /// By what dealt them.
    hits: BTreeMap<Rc<str>, u32>,
}

/// It may cover several runs.
#[derive(Default)]
pub struct BotLog {
    rooms: BTreeMap<Rc<str>, RoomStats>,
    arrived: u64,
    pub ambushes: u32,
}

impl BotObserver for BotLog {
    fn note(&mut self, world: &World, _: Input, events: &[Event]) {
        let player = world.player();
        let stay = self.rooms.entry(world.content().room(player.room).name.clone()).or_default();
        stay.ticks += 1;
        for event in events {
            match event {
                Event::Crossed { id: Subject::Player, .. } | Event::Respawned => self.arrived = world.now(),
                Event::Died { id: Subject::Player } => stay.deaths += 1,
                Event::Hit { id: Subject::Player, .. } => {
                    *stay.hits.entry(culprit(world)).or_default() += 1;
                    self.ambushes += u32::from(world.now().abs_diff(self.arrived) < AMBUSH_TICKS);
                }
                _ => {}
            }
        }
    }
}

impl BotLog {
    pub fn deaths(&self) -> u32 {
        self.rooms.values().map(|stay| stay.deaths).sum()
    }

    pub fn hits(&self) -> u32 {
        self.rooms.values().flat_map(|stay| stay.hits.values()).sum()
    }

    pub fn hits_by(&self, culprit: &str) -> u32 {
        self.rooms.values().filter_map(|stay| stay.hits.get(culprit)).sum()
    }
}

fn culprit(world: &World) -> Rc<str> {
    let player = world.player();
    let here = world.creatures().iter().filter(|creature| creature.room == player.room);
    let hunters =
        here.filter(|creature| world.content().personalities.get(creature.kind).relations.prey.player);
    let remoteness = |creature: &&Creature| {
        let is_near = creature.feet().distance(player.body.feet) < 3.0 && creature.anim() == "strike";
        let shoots = &*world.content().personalities.get(creature.kind).name == "spitter";
        (!is_near, !shoots, creature.feet().distance(player.body.feet) as u32)
    };
    match hunters.min_by_key(remoteness) {
        _ if touches_spikes(world.terrain(player.room), player.body.bounds()) => "spikes".into(),
        _ if world.weather().phase == WeatherPhase::Rain => "rain".into(),
        Some(hunter) => world.content().personalities.get(hunter.kind).name.clone(),
        None => "nothing".into(),
    }
}

impl fmt::Display for BotLog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, RoomStats { ticks, deaths, hits }) in &self.rooms {
            writeln!(f, "{name:12}{:5} s{deaths:3} deaths  {hits:?}", ticks / 60)?;
        }
        write!(f, "{} deaths, {} hits, {} on arrival", self.deaths(), self.hits(), self.ambushes)
    }
}
