//! The trace: one line of JSON for every Kth tick.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::rc::Rc;

use serde::Serialize;

use crate::platform::OutputFile;
use crate::world::{Creature, Event, World};

pub struct TraceWriter {
    /// `None` is standard output.
    file: Option<OutputFile>,
    has_begun: bool,
    every: u64,
    events: Vec<TimedEvent>,
    last_written: Option<u64>,
}

#[derive(Serialize)]
struct TimedEvent {
    tick: u64,
    #[serde(flatten)]
    event: Event,
}

#[derive(Serialize)]
struct TraceLine<'a> {
    tick: u64,
    hash: String,
    player: TracedPlayer<'a>,
    creatures: Vec<TracedCreature<'a>>,
    signals: &'a BTreeSet<Rc<str>>,
    events: &'a [TimedEvent],
}

#[derive(Serialize)]
struct TracedPlayer<'a> {
    room: &'a str,
    x: f64,
    y: f64,
    health: u32,
    embers: u32,
}

#[derive(Serialize)]
struct TracedCreature<'a> {
    id: u32,
    kind: &'a str,
    room: &'a str,
    realized: bool,
    x: Option<f64>,
    y: Option<f64>,
    anim: &'a str,
    node: Option<&'a str>,
    health: u32,
    wish: Option<&'a str>,
}

impl TraceWriter {
    pub fn new(file: Option<OutputFile>, every: u64) -> Self {
        Self { file, has_begun: false, every, events: Vec::new(), last_written: None }
    }

    pub(super) fn after_tick(&mut self, world: &World, events: &[Event]) -> io::Result<()> {
        self.events.extend(events.iter().map(|event| TimedEvent { tick: world.now(), event: event.clone() }));
        // After a rewind, a tick may be written a second time.
        self.last_written = None;
        if world.now().is_multiple_of(self.every) { self.write_line(world) } else { self.write(&[]) }
    }

    /// Does nothing if this tick has its line already.
    pub(super) fn write_line(&mut self, world: &World) -> io::Result<()> {
        if self.last_written.replace(world.now()) == Some(world.now()) {
            return Ok(());
        }
        let player = world.player();
        let (room, feet) = (&world.content().room(player.room).name, player.body.feet.as_dvec2());
        let mut by_id: Vec<_> = world.creatures().iter().collect();
        by_id.sort_unstable_by_key(|creature| creature.id);
        let mut line = serde_json::to_vec(&TraceLine {
            tick: world.now(),
            hash: format!("{:016x}", world.hash()),
            player: TracedPlayer { room, x: feet.x, y: feet.y, health: player.health, embers: player.embers },
            creatures: by_id.into_iter().map(|creature| describe(world, creature)).collect(),
            signals: &world.rooms().signals,
            events: &self.events,
        })?;
        self.events.clear();
        line.push(b'\n');
        self.write(&line)
    }

    /// The file is emptied only now, when the game is known to have started.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(file) = &mut self.file else { return io::stdout().write_all(bytes) };
        if !self.has_begun {
            file.truncate(0)?;
            self.has_begun = true;
        }
        file.append(bytes)
    }
}

fn describe<'a>(world: &'a World, creature: &'a Creature) -> TracedCreature<'a> {
    let personality = world.content().personalities.get(creature.kind);
    let feet = creature.on_screen().map(|on_screen| on_screen.body.feet.as_dvec2());
    TracedCreature {
        id: creature.id,
        kind: &personality.name,
        room: &world.content().room(creature.room).name,
        realized: feet.is_some(),
        x: feet.map(|feet| feet.x),
        y: feet.map(|feet| feet.y),
        anim: creature.anim(),
        node: creature.mind.node(personality),
        health: creature.vitals.health,
        wish: creature.wish_name(),
    }
}
