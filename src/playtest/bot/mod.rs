//! A player that goes where it is sent. It presses keys and nothing else, and it makes a player's mistakes.

mod hiding;
mod moving;
mod patience;
mod tactics;
mod travel;

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use fastrand::Rng;
use patience::Patience;
use tactics::{Situation, StoneUse, Tactics};

use super::goal::GoalArea;
use super::graph::MoveGraph;
use super::moves::MoveCache;
use super::steering::PlayerMotion;
use super::threats::Threats;
use super::trial::{MoveEnd, TrialRoom};
use crate::creature::Subject;
use crate::geometry::Cell;
use crate::physics::{Input, Key};
use crate::world::{Event, World};

/// Each run draws its own reaction time from these.
const REACTION_TICKS: Range<u64> = 12..24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BotStyle {
    /// Runs with the lamp open, and jumps what is in its way.
    Rush,
    /// Shutters the lamp, crawls, waits, hides and throws stones.
    Sneak,
    /// Runs and hops with the lamp open, and heeds no creature.
    Hop,
}

impl BotStyle {
    pub const ALL: [Self; 3] = [Self::Rush, Self::Sneak, Self::Hop];
    /// Those that a playtest has unless it is told otherwise.
    pub const USUAL: [Self; 2] = [Self::Rush, Self::Sneak];

    pub fn name(self) -> &'static str {
        ["rush", "sneak", "hop"][self as usize]
    }
}

/// Is told of every tick that a bot plays.
pub trait BotObserver {
    fn note(&mut self, world: &World, input: Input, events: &[Event]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BotOutcome {
    Reached,
    /// With the area that it has touched.
    Touched(GoalArea),
    NoRoute,
    /// With the area that it was making for, if it was.
    OutOfTime(Option<GoalArea>),
    /// It has died, won, or left the room some other way.
    Interrupted,
}

pub struct Bot<'a> {
    pub world: World,
    pub style: BotStyle,
    pub deaths: u32,
    /// How many times it has left a room alive.
    pub crossings: u32,
    /// The ticks of hits from creatures that it had not seen in time to react.
    pub ambushes: Vec<u64>,
    pub(super) rng: Rng,
    pub(super) threats: Threats,
    /// It makes for creatures, and does not keep away from them.
    pub(super) fights: bool,
    cache: &'a mut MoveCache,
    observer: &'a mut dyn BotObserver,
    graph: Option<Rc<MoveGraph>>,
    tactics: Tactics,
    patience: Patience,
    route_seed: u64,
    reaction_ticks: u64,
    misses: BTreeMap<(Cell, MoveEnd), u32>,
    /// The areas of its goal, and the one that it has touched.
    sought: Vec<GoalArea>,
    touched: Option<GoalArea>,
    /// Each is a tick.
    hit_at: u64,

    hides_from: u64,
    events: Vec<Event>,
}

impl<'a> Bot<'a> {
    pub fn new(
        world: World,
        style: BotStyle,
        seed: u64,
        cache: &'a mut MoveCache,
        observer: &'a mut dyn BotObserver,
    ) -> Self {
        // The world's own numbers come from the same seed.
        let mut rng = Rng::with_seed(seed).fork();
        let (reaction_ticks, route_seed) = (rng.u64(REACTION_TICKS), rng.u64(..));
        Self {
            world,
            style,
            deaths: 0,
            crossings: 0,
            ambushes: Vec::new(),
            rng,
            threats: Threats::new(reaction_ticks),
            fights: false,
            cache,
            observer,
            graph: None,
            tactics: Tactics::default(),
            route_seed,
            reaction_ticks,
            misses: BTreeMap::new(),
            sought: Vec::new(),
            touched: None,
            hit_at: 0,
            patience: Patience::new(style),
            hides_from: 0,
            events: Vec::new(),
        }
    }

    /// One tick with exactly these keys.
    pub fn press(&mut self, input: Input) {
        self.world.tick(input);
        self.events.clear();
        self.events.extend(self.world.take_events());
        self.observer.note(&self.world, input, &self.events);
        for event in &self.events {
            match event {
                Event::Hit { id: Subject::Player, by, .. } => {
                    self.hit_at = self.world.now();
                    if by.is_some_and(|id| !self.threats.knows_of(id)) {
                        self.ambushes.push(self.hit_at);
                    }
                }
                Event::Died { id: Subject::Player } => self.deaths += 1,
                Event::Respawned => self.threats.forget(),
                Event::Crossed { id: Subject::Player, .. } => {
                    self.crossings += 1;
                    self.threats.forget();
                    self.misses.clear();
                }
                _ => {}
            }
        }
        self.threats.look(&self.world);
    }

    /// One tick with these keys, and whatever else its style calls for.
    fn act(&mut self, keys: Input) {
        let (now, player, tuning) = (self.world.now(), self.world.player(), &self.world.content().tuning);
        let stones = match self.style {
            _ if self.fights && tuning.stones.damage > 0 => StoneUse::Anyone,
            BotStyle::Rush | BotStyle::Hop => StoneUse::None,
            BotStyle::Sneak if self.patience.is_dashing(now) => StoneUse::Anyone,
            BotStyle::Sneak if self.patience.is_lobbing(now) => StoneUse::Lob,
            BotStyle::Sneak => StoneUse::Hunters,
        };
        let (terrain, held) = (self.world.terrain(player.room), player.controls.held());
        let mut keys = self.tactics.amend(
            keys,
            stones,
            Situation { now, player, terrain, tuning, threats: &self.threats },
        );
        let mut tap = |key: Key| {
            if !held.is_held(key) {
                keys = keys.with(key);
            }
        };
        if player.lamp_open == (self.style == BotStyle::Sneak) {
            tap(Key::Lamp);
        }
        if self.world.holder_of(Subject::Player).is_some() {
            tap(Key::Strike);
            tap(Key::Throw);
        }
        let bounds = player.body.bounds();
        if self.touched.is_none() && player.pipe.is_none() {
            self.touched = self.sought.iter().copied().find(|it| it.area.overlaps(bounds));
            if self.touched.is_some_and(|it| it.presses_use) {
                tap(Key::Use);
            }
        }
        self.press(keys);
    }

    /// Stands, unless a creature comes for it.
    pub fn hesitate(&mut self, ticks: Range<u64>) {
        for _ in 0..self.rng.u64(ticks) {
            if self.threats.hunter().is_some() || self.is_on_crumbling_block() {
                return;
            }
            self.act(Input::NONE);
        }
    }

    pub(super) fn room(&self) -> TrialRoom<'_> {
        let (content, id) = (self.world.content(), self.world.player().room);
        TrialRoom {
            content,
            id,
            terrain: self.world.terrain(id),
            now: Some(self.world.now()),
            crosses_spikes: false,
        }
    }

    fn motion(&self) -> PlayerMotion {
        PlayerMotion { body: self.world.player().body, controls: self.world.player().controls }
    }

    pub(super) fn footing(&self) -> Option<Cell> {
        if self.world.player().pipe.is_some() { None } else { self.room().footing(&self.motion()) }
    }

    fn is_on_crumbling_block(&self) -> bool {
        self.footing().is_some_and(|cell| self.room().room().crumbles.contains(&cell.offset(0, 1)))
    }

    pub fn wait(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.act(Input::NONE);
        }
    }
}
