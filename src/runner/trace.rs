//! The trace: one line of JSON for every Kth tick.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::rc::Rc;

use serde::Serialize;

use crate::platform::OutputFile;
use crate::world::{Creature, Event, World};

/// A trace that nobody asks for forgets its older events past this many.
const MAX_KEPT_EVENTS: usize = 2000;

enum Destination {
    File(OutputFile),
    Stdout,
    /// The latest line that was asked for.
    Memory(Vec<u8>),
}

pub struct TraceWriter {
    destination: Destination,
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
        let destination = file.map_or(Destination::Stdout, Destination::File);
        Self { destination, has_begun: false, every, events: Vec::new(), last_written: None }
    }

    /// One that makes a line only when it is asked, with the events since it was last asked.
    pub fn on_request() -> Self {
        Self { destination: Destination::Memory(Vec::new()), ..Self::new(None, u64::MAX) }
    }

    pub(super) fn latest_line(&mut self, world: &World) -> Option<String> {
        if !self.has_begun {
            return None;
        }
        self.write_line(world).ok()?;
        let Destination::Memory(line) = &self.destination else { return None };
        Some(String::from_utf8_lossy(line).into_owned())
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
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match &mut self.destination {
            Destination::File(file) if is_first => file.truncate(0).and_then(|()| file.append(bytes)),
            Destination::File(file) => file.append(bytes),
            Destination::Stdout => io::stdout().write_all(bytes),
            Destination::Memory(line) => {
                bytes.clone_into(line);
                if self.events.len() > MAX_KEPT_EVENTS {
                    self.events.drain(..self.events.len() - MAX_KEPT_EVENTS / 2);
                }
                Ok(())
            }
        }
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
