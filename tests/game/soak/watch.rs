//! Watches a run for creatures that are stuck and for script errors, and keeps what it takes to replay it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::rc::Rc;

use gloam::internals::creature::{CreatureId, MindTreeRole, Subject};
use gloam::internals::locomotion::Journey;
use gloam::internals::nav::{RoomGraphs, has_room_route};
use gloam::internals::physics::Input;
use gloam::internals::playtest::BotObserver;
use gloam::internals::survey::AllGatesOpenGraphs;
use gloam::internals::timeline::keys_line;
use gloam::internals::world::{Creature, Event, World};

use super::MINUTE;
use super::progress::{ProgressTracker, Stall};
use crate::bot::rooms::BotGraphs;

/// More than two days of the shipped world.
pub const LONGEST_CUT_OFF: u64 = 15 * MINUTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Stalled(CreatureId, Stall),
    /// The census has called it stuck for longer than the rain should take to replace it.
    CutOff(CreatureId),
    ScriptError,
}

pub struct Finding {
    pub tick: u64,
    pub fault: Fault,
    /// The creature stands on its graph, and the rooms as they are give it no route to its goal.
    pub has_no_route: bool,
    pub description: String,
}

/// What the player did, to show that the run was no idle one.
#[derive(Default)]
pub struct Activity {
    pub rooms: BTreeSet<Rc<str>>,
    pub gate_moves: u32,
    pub stones: u32,
    pub stuns: u32,
    pub deaths: u32,
}

#[derive(Default)]
pub struct SoakWatch {
    pub findings: Vec<Finding>,
    pub activity: Activity,
    reported: BTreeSet<CreatureId>,
    trackers: BTreeMap<CreatureId, ProgressTracker>,
    /// Since when the census has named each.
    cut_off: BTreeMap<CreatureId, u64>,
    /// Ticks, and the keys held for them.
    inputs: Vec<(u32, Input)>,
}

impl BotObserver for SoakWatch {
    fn note(&mut self, world: &World, input: Input, events: &[Event]) {
        let tick = world.now();
        match self.inputs.last_mut() {
            Some((ticks, held)) if *held == input => *ticks += 1,
            _ => self.inputs.push((1, input)),
        }
        self.activity.note(world, events);
        for event in events {
            if let Event::ScriptError(problem) = event {
                self.findings.push(Finding {
                    tick,
                    fault: Fault::ScriptError,
                    has_no_route: false,
                    description: problem.render(),
                });
            }
        }
        for creature in world.creatures().iter().filter(|creature| creature.vitals.health > 0) {
            let tracker = self.trackers.entry(creature.id).or_default();
            let Some(stall) = tracker.update(world, creature) else { continue };
            if !self.reported.contains(&creature.id) && is_waiting_at_a_gate(world, creature) {
                *tracker = ProgressTracker::default();
            } else {
                let symptom = match stall {
                    Stall::Still => "does not move",
                    Stall::Looping => "goes round in a loop",
                };
                self.report(world, creature, Fault::Stalled(creature.id, stall), symptom);
            }
        }
        if tick.is_multiple_of(MINUTE) {
            self.take_census(world);
        }
    }
}

impl SoakWatch {
    fn take_census(&mut self, world: &World) {
        let before = std::mem::take(&mut self.cut_off);
        for (id, why) in world.census().stuck {
            let since = before.get(&id).copied().unwrap_or(world.now());
            self.cut_off.insert(id, since);
            if world.now() - since >= LONGEST_CUT_OFF {
                self.report(
                    world,
                    world.creature(id).unwrap(),
                    Fault::CutOff(id),
                    &format!("is cut off ({why})"),
                );
            }
        }
    }

    /// Once for each creature.
    fn report(&mut self, world: &World, creature: &Creature, fault: Fault, symptom: &str) {
        if self.reported.insert(creature.id) {
            self.findings.push(Finding {
                tick: world.now(),
                fault,
                has_no_route: has_no_route(world, creature),
                description: describe(world, creature, symptom),
            });
        }
    }

    /// For `--inputs`.
    pub fn input_file(&self) -> String {
        self.inputs.iter().map(|&(ticks, input)| keys_line(input, ticks)).collect()
    }
}

fn has_route(graphs: &mut dyn RoomGraphs, creature: &Creature, journey: Journey) -> bool {
    let mut place = |room, at| Some((room, graphs.graph(room).place_near(at)?.cell));
    let ends = place(creature.room, creature.footing().at).zip(place(journey.room, journey.point));
    ends.is_some_and(|(from, to)| has_room_route(graphs, from, to))
}

fn has_no_route(world: &World, creature: &Creature) -> bool {
    let mut graphs = BotGraphs { world, agent: world.content().mover(creature.kind) };
    creature.on_screen().is_none_or(|own| own.locomotion.origin().is_some())
        && creature.journey().is_some_and(|journey| !has_route(&mut graphs, creature, journey))
}

/// Off screen with no small brain, a creature waits for a shut gate on its way for as long as it takes.
fn is_waiting_at_a_gate(world: &World, creature: &Creature) -> bool {
    let mut open = AllGatesOpenGraphs::new(world.content(), world.content().mover(creature.kind));
    creature.on_screen().is_none()
        && !world.content().personalities.get(creature.kind).has_small_brain()
        && has_no_route(world, creature)
        && creature.journey().is_some_and(|journey| has_route(&mut open, creature, journey))
}

fn describe(world: &World, creature: &Creature, symptom: &str) -> String {
    let (content, feet) = (world.content(), creature.feet());
    let personality = content.personalities.get(creature.kind);
    let role = if creature.on_screen().is_some() { creature.mind.active() } else { MindTreeRole::SmallBrain };
    let (tree, state) = (personality.tree(role), creature.mind.state(role));
    let branch: Vec<_> = state.running(tree).map(|node| tree.label(node)).collect();
    let running = match branch.last() {
        Some(leaf) => {
            let titles: Vec<_> = branch.iter().map(|label| label.title()).collect();
            format!("{} ({})", titles.join(" > "), leaf.origin)
        }
        None => "nothing".into(),
    };
    let order = match (creature.journey(), creature.on_screen()) {
        (Some(journey), _) => {
            format!(
                "go to {:.2}, {:.2} in {}",
                journey.point.x,
                journey.point.y,
                content.room(journey.room).name
            )
        }
        (None, Some(own)) => format!("{:?}", own.locomotion.order()),
        (None, None) => "none".into(),
    };
    format!(
        "{} {} {symptom} at {:.2}, {:.2} in {}, {} screen\n    order: {order}; wish: {}; showing {}\n    running: {running}",
        personality.name,
        creature.id,
        feet.x,
        feet.y,
        content.room(creature.room).name,
        if creature.on_screen().is_some() { "on" } else { "off" },
        creature.wish_name().unwrap_or("none"),
        creature.anim(),
    )
}

impl Activity {
    fn note(&mut self, world: &World, events: &[Event]) {
        let room = &world.content().room(world.player().room).name;
        if !self.rooms.contains(room) {
            self.rooms.insert(Rc::clone(room));
        }
        for event in events {
            match event {
                Event::Gate { .. } => self.gate_moves += 1,
                Event::Threw => self.stones += 1,
                Event::Stunned { id: Subject::Creature(_) } => self.stuns += 1,
                Event::Died { id: Subject::Player } => self.deaths += 1,
                _ => {}
            }
        }
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rooms, gate_moves, stones, stuns, deaths } = self;
        write!(
            f,
            "{} rooms, {gate_moves} gate moves, {stones} stones, {stuns} stuns, {deaths} deaths",
            rooms.len()
        )
    }
}
