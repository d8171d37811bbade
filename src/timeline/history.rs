//! The last two minutes: snapshots, and the keys and commands between them. Any tick can be had again by
//! replaying from the snapshot before it, under the content of its time.

use std::collections::VecDeque;
use std::rc::Rc;

use postcard::ser_flavors::Size;

use super::TickChecksum;
use crate::content::Content;
use crate::creature::Subject;
use crate::nav::NavGraph;
use crate::physics::Input;
use crate::world::{Event, TickObserver, World, WorldCommand, WorldWithoutGraphs};

const SPAN: u64 = 120 * 60;
/// Ticks between snapshots, in a world that is small enough to afford it.
const INTERVAL: u64 = 30;
/// Bytes for all the snapshots. A bigger world has fewer of them, and so slower seeks.
const BUDGET: usize = 96 << 20;
/// How many times more a world takes in memory than serialized.
const MEMORY_PER_SERIALIZED_BYTE: usize = 6;
/// Bytes for the scripts and rooms that reloads have replaced. Past it, the history is cut short.
const CONTENT_BUDGET: usize = 64 << 20;
/// Of one tick, besides the player's.
const MAX_EVENTS: usize = 8;

/// One tick, and the commands that were given after it.
#[derive(Clone, Default)]
pub struct TickRecord {
    pub input: Input,
    pub checksum: TickChecksum,
    /// Those that are worth a mark on a time line.
    pub events: Vec<Event>,
    pub commands: Vec<WorldCommand>,
    /// Of the content that was replaced just before it.
    old_content_bytes: usize,
}

#[derive(Clone)]
struct WorldSnapshot {
    /// Before the commands of its tick.
    world: Rc<WorldWithoutGraphs>,
    bytes: usize,
}

/// Clones share their snapshots.
#[derive(Clone)]
pub struct RewindHistory {
    /// Never empty.
    snapshots: VecDeque<WorldSnapshot>,
    /// From the first snapshot's tick on.
    records: VecDeque<TickRecord>,
    /// Those of the newest snapshot. Each step of a drag goes back to it, and must not bake them again.
    graphs_held: Vec<Rc<NavGraph>>,
    /// That of the last tick.
    content: Rc<Content>,
}

impl RewindHistory {
    /// `None` if the world is too big for a history.
    pub(super) fn begin(world: &World) -> Option<Self> {
        Some(Self {
            snapshots: [WorldSnapshot::of(world)?].into(),
            records: [TickRecord::default()].into(),
            graphs_held: world.graphs().cloned().collect(),
            content: Rc::clone(world.content()),
        })
    }

    pub fn first(&self) -> u64 {
        self.snapshots[0].world.now()
    }

    pub fn last(&self) -> u64 {
        self.first() + self.records.len() as u64 - 1
    }

    pub fn record(&self, tick: u64) -> Option<&TickRecord> {
        self.records.get(tick.checked_sub(self.first())? as usize)
    }

    /// An estimate.
    pub fn bytes(&self) -> usize {
        self.snapshots.iter().map(|snapshot| snapshot.bytes).sum()
    }

    /// The world after a tick and its commands, or after the nearest that is kept.
    pub fn world_at(&self, tick: u64) -> World {
        let after = self.snapshots.partition_point(|snapshot| snapshot.world.now() <= tick);
        let mut world = self.snapshots[after.saturating_sub(1)].world.restored();
        self.apply_commands(&mut world);
        while world.now() < tick && self.step(&mut world, &mut ()) {}
        drop(world.take_events());
        world
    }

    /// Takes a world from this history one tick on, unless it is at the end. Its events are left in it.
    pub fn step(&self, world: &mut World, observer: &mut impl TickObserver) -> bool {
        let Some(record) = self.record(world.now() + 1) else { return false };
        world.tick_observed(record.input, observer);
        self.apply_commands(world);
        true
    }

    fn apply_commands(&self, world: &mut World) {
        for command in self.record(world.now()).into_iter().flat_map(|record| &record.commands) {
            world.apply(command.clone());
        }
    }

    /// The commands after the last tick.
    pub(super) fn last_commands(&mut self) -> &mut Vec<WorldCommand> {
        let last = self.records.len() - 1;
        &mut self.records[last].commands
    }

    /// Adds the tick that the world has just done. `None` if it has grown too big for a history.
    pub(super) fn extend(&mut self, world: &World, input: Input, events: &[Event]) -> Option<()> {
        let players = events.iter().filter(|event| involves_player(event));
        let others = events.iter().filter(|event| shows_on_screen(event, world)).take(MAX_EVENTS);
        let (checksum, events) = (TickChecksum::of(world), players.chain(others).cloned().collect());
        let old = std::mem::replace(&mut self.content, Rc::clone(world.content()));
        let is_reloaded = !Rc::ptr_eq(&old.personalities, &self.content.personalities);
        let old_content_bytes = if is_reloaded { old.bytes_beyond(&self.content) } else { 0 };
        self.records.push_back(TickRecord {
            input,
            checksum,
            events,
            commands: Vec::new(),
            old_content_bytes,
        });

        let newest = &self.snapshots[self.snapshots.len() - 1];
        let interval = INTERVAL.max(SPAN * newest.bytes as u64 / BUDGET as u64);
        // Reloading is slow, so no seek should have to do it twice, unless a snapshot is slower.
        let has_reloaded =
            newest.bytes <= BUDGET / 32 && !Rc::ptr_eq(newest.world.content(), world.content());
        if has_reloaded || world.now() >= newest.world.now() + interval {
            self.snapshots.push_back(WorldSnapshot::of(world)?);
            self.graphs_held = world.graphs().cloned().collect();
            self.thin();
        }
        Some(())
    }

    /// Drops the snapshots that are closest to their neighbours, until the rest fit.
    fn thin(&mut self) {
        while self.bytes() > BUDGET {
            let tick = |index: usize| self.snapshots[index].world.now();
            let inner = 1..self.snapshots.len() - 1;
            let Some(index) = inner.min_by_key(|&index| tick(index + 1) - tick(index - 1)) else { return };
            self.snapshots.remove(index);
        }
    }

    /// Forgets what is too old. There is only ever something to do when a snapshot has just been taken.
    pub(super) fn trim(&mut self) {
        if self.snapshots.back().is_none_or(|newest| newest.world.now() != self.last()) {
            return;
        }
        while let Some(second) = self.snapshots.get(1).map(|second| second.world.now()) {
            let content_bytes: usize = self.records.iter().map(|record| record.old_content_bytes).sum();
            if self.last() - second < SPAN && content_bytes <= CONTENT_BUDGET {
                return;
            }
            self.records.drain(..(second - self.first()) as usize);
            self.snapshots.pop_front();
        }
    }

    /// Takes away the ticks after this one.
    pub(super) fn cut(&mut self, tick: u64) -> VecDeque<TickRecord> {
        self.snapshots.retain(|snapshot| snapshot.world.now() <= tick);
        let newest = self.snapshots[self.snapshots.len() - 1].world.restored();
        (self.graphs_held, self.content) = (newest.graphs().cloned().collect(), Rc::clone(newest.content()));
        self.records.split_off((tick + 1 - self.first()) as usize)
    }
}

impl WorldSnapshot {
    fn of(world: &World) -> Option<Self> {
        let bytes = postcard::serialize_with_flavor::<_, _, usize>(world, Size::default()).ok()?
            * MEMORY_PER_SERIALIZED_BYTE;
        if bytes > BUDGET / 3 {
            return None;
        }
        Some(Self { world: Rc::new(WorldWithoutGraphs::of(world)), bytes })
    }
}

fn involves_player(event: &Event) -> bool {
    matches!(
        event,
        Event::Hit { id: Subject::Player, .. }
            | Event::Died { id: Subject::Player }
            | Event::Crossed { id: Subject::Player, .. }
            | Event::Noise { by: Some(Subject::Player) | None, .. }
            | Event::Gate { .. }
            | Event::Stomped { .. }
            | Event::Stunned { id: Subject::Player }
            | Event::Healed { id: Subject::Player, .. }
            | Event::Won
    )
}

fn shows_on_screen(event: &Event, world: &World) -> bool {
    let id = match *event {
        Event::ScriptError(_) | Event::Signal { .. } => return true,
        Event::Vanished { ref room, .. } => return *room == world.content().room(world.player().room).name,
        Event::Summoned { id, .. } | Event::Became { id, .. } | Event::Blocked { id, .. } => id,
        Event::Healed { id: Subject::Creature(id), .. }
        | Event::Teleported { id: Subject::Creature(id), .. } => id,
        Event::Hit { id: Subject::Creature(id), .. } | Event::Died { id: Subject::Creature(id) } => id,
        Event::Say { id, .. } | Event::Alert { id, .. } | Event::Call { id, .. } => id,
        Event::Noise { by: Some(Subject::Creature(id)), .. } => id,
        _ => return false,
    };
    world.creature(id).is_some_and(|creature| creature.on_screen().is_some())
}
