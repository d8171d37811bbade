//! A player that goes where it is sent. It presses keys and nothing else, and it makes a player's mistakes.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use fastrand::Rng;
use rustc_hash::FxHasher;

use super::goal::{BotGoal, GoalArea};
use super::graph::MoveGraph;
use super::moves::{Move, MoveCache, MoveFinder};
use super::route::{Route, WAIT_TICKS};
use super::steering::{JumpError, MoveFollower, MoveKind, MovePlan, PlayerMotion};
use super::tactics::{Situation, StoneUse, Tactics};
use super::threats::{ThreatDanger, Threats};
use super::trial::{MoveEnd, Trial, TrialRoom};
use crate::creature::Subject;
use crate::geometry::{Cell, Vec2};
use crate::level::Terrain;
use crate::physics::{Input, Key};
use crate::sight::clear_line;
use crate::world::{Event, World};

/// Each run draws its own reaction time from these.
const REACTION_TICKS: Range<u64> = 12..24;
/// The standard deviations of a jump's errors: in tiles, and in ticks.
const JUMP_ERROR: f32 = 0.2;
const HOLD_ERROR: f32 = 1.0;
/// Each run finds some blocks of cells up to this much longer than they are, and so has routes of its own.
const DISLIKE: f32 = 0.8;
const DISLIKE_BLOCK: (i32, i32) = (6, 4);
/// A move costs this many ticks more for each time that it has gone wrong, and after this many is not tried.
const MISS_COST: f32 = 40.0;
const MAX_MISSES: u32 = 8;
/// To `sneak`, for each tile that a landing carries.
const NOISE_COST: f32 = 6.0;
/// A goal is given up after this many ticks, and this many times as long again as its route.
const BASE_PATIENCE: u64 = 1200;
const PATIENCE_PER_TICK: f32 = 8.0;
/// Having waited long enough for a way past, it goes on regardless for this long.
const DASH_TICKS: u64 = 90;
/// It hides only where it can be in this many ticks, for no longer than this, and not again for this long.
const HIDING_RANGE: f32 = 150.0;
const MAX_HIDING_TICKS: u64 = 360;
const HIDING_INTERVAL: u64 = 480;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BotStyle {
    /// Runs with the lamp open, and jumps what is in its way.
    Rush,
    /// Shutters the lamp, crawls, waits, hides and throws stones.
    Sneak,
}

impl BotStyle {
    pub const ALL: [Self; 2] = [Self::Rush, Self::Sneak];

    pub fn name(self) -> &'static str {
        ["rush", "sneak"][self as usize]
    }

    /// How many ticks it waits for a safe way past.
    fn patience(self) -> u64 {
        [45, 420][self as usize]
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
    route_seed: u64,
    reaction_ticks: u64,
    misses: BTreeMap<(Cell, MoveEnd), u32>,
    /// The areas of its goal, and the one that it has touched.
    sought: Vec<GoalArea>,
    touched: Option<GoalArea>,
    /// Each is a tick.
    hit_at: u64,
    dashes_until: u64,
    lobs_until: u64,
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
            dashes_until: 0,
            lobs_until: 0,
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
            BotStyle::Rush => StoneUse::None,
            BotStyle::Sneak if now < self.dashes_until => StoneUse::Anyone,
            BotStyle::Sneak if now < self.lobs_until => StoneUse::Lob,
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
        if player.lamp_open != (self.style == BotStyle::Rush) {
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

    /// Goes to a goal in the room that it is in, for no more than `ticks`. `keeps_to` is a route to
    /// somewhere that it must still be able to get to afterwards.
    pub(super) fn go_within(&mut self, goal: &BotGoal, ticks: u64, keeps_to: Option<&Route>) -> BotOutcome {
        let outer = (std::mem::replace(&mut self.sought, goal.areas().to_vec()), self.touched.take());
        let outcome = self.travel(goal, self.world.now().saturating_add(ticks), keeps_to);
        (self.sought, self.touched) = outer;
        outcome
    }

    pub fn go(&mut self, goal: &BotGoal, ticks: u64) -> BotOutcome {
        self.go_within(goal, ticks, None)
    }

    fn travel(&mut self, goal: &BotGoal, mut deadline: u64, keeps_to: Option<&Route>) -> BotOutcome {
        let (deaths, crossings) = (self.deaths, self.crossings);
        let mut route: Option<Route> = None;
        // The least cost to the goal so far, and since when.
        let mut closest = (f32::INFINITY, self.world.now());
        loop {
            if self.crossings != crossings {
                let is_meant = matches!(goal, BotGoal::Leave(ways) if ways.iter().any(|way| way.to == self.world.player().room));
                return if is_meant { BotOutcome::Reached } else { BotOutcome::Interrupted };
            }
            if self.deaths != deaths || self.world.player().health == 0 || self.world.player().has_won {
                self.wait_to_wake();
                return BotOutcome::Interrupted;
            }
            let footing = self.footing();
            match (self.touched, footing) {
                (Some(area), _) => return BotOutcome::Touched(area),
                (_, Some(cell)) if goal.is_met_at(MoveEnd::Cell(cell)) => return BotOutcome::Reached,
                _ if self.world.now() >= deadline => {
                    return BotOutcome::OutOfTime(
                        route.zip(footing).and_then(|(route, cell)| self.area_ahead(&route, cell)),
                    );
                }
                _ => {}
            }
            let Some(cell) = footing else {
                self.find_footing(route.as_ref(), goal);
                continue;
            };
            let known = route.take().filter(|route| route.cost_from(cell).is_some());
            let current = known.unwrap_or_else(|| self.plan(cell, goal, keeps_to));
            let Some(cost) = current.cost_from(cell) else { return BotOutcome::NoRoute };
            if closest.0.is_infinite() {
                deadline = deadline.min(self.world.now() + BASE_PATIENCE + (cost * PATIENCE_PER_TICK) as u64);
            }
            if cost < closest.0 || self.threats.known().is_empty() {
                closest = (cost, self.world.now());
            }
            self.lose_patience(&mut closest.1);
            if self.hide(cell, &current) || self.take_next_move(cell, &current) {
                route = Some(current);
            }
        }
    }

    fn wait_to_wake(&mut self) {
        while self.world.player().health == 0 {
            self.press(Input::NONE);
        }
    }

    fn area_ahead(&self, route: &Route, cell: Cell) -> Option<GoalArea> {
        let (last, size) = (route.moves_from(cell).last()?, self.world.content().athletics.size());
        self.sought.iter().copied().find(|area| area.is_touched_by(last, size))
    }

    /// Half way to the end of its patience it lobs a stone, and at the end it makes a dash.
    fn lose_patience(&mut self, stalled_since: &mut u64) {
        let (now, patience) = (self.world.now(), self.style.patience());
        if now - *stalled_since > patience {
            (self.dashes_until, *stalled_since) = (now + DASH_TICKS, now);
        } else if now - *stalled_since > patience / 2 && now > self.lobs_until + patience / 2 {
            self.lobs_until = now + self.reaction_ticks * 2;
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

    /// The graph of its room, if that had these cells.
    pub(super) fn graph_of(&mut self, terrain: &Terrain, from: Cell) -> Rc<MoveGraph> {
        let (content, id) = (self.world.content(), self.world.player().room);
        let is_current = |graph: &Rc<MoveGraph>| {
            graph.room == id && graph.terrain == *terrain && graph.node_at(from).is_some()
        };
        let room = TrialRoom { content, id, terrain, now: None, crosses_spikes: false };
        let graph = self.graph.take().filter(is_current);
        Rc::clone(
            self.graph.insert(graph.unwrap_or_else(|| Rc::new(MoveGraph::flood(&room, from, self.cache)))),
        )
    }

    pub(super) fn plan(&mut self, from: Cell, goal: &BotGoal, keeps_to: Option<&Route>) -> Route {
        let terrain = self.room().terrain.clone();
        let graph = self.graph_of(&terrain, from);
        let noise_cost = if self.style == BotStyle::Sneak { NOISE_COST } else { 0.0 };
        let cost = |cell: Cell, step: &Move| {
            let misses = self.misses.get(&(cell, step.end)).copied().unwrap_or(0);
            let is_allowed = match (step.end, keeps_to) {
                (MoveEnd::Out(_), _) => goal.is_met_at(step.end),
                (MoveEnd::Cell(end), Some(route)) => {
                    route.graph.node_at(end).is_none() || route.cost_from(end).is_some()
                }
                (MoveEnd::Cell(_), None) => true,
            };
            if !is_allowed || misses >= MAX_MISSES {
                return f32::INFINITY;
            }
            step.cost * (1.0 + self.dislike(cell)) + step.noise * noise_cost + misses as f32 * MISS_COST
        };
        Route::new(graph, goal, self.world.content().athletics.size(), cost)
    }

    fn dislike(&self, cell: Cell) -> f32 {
        let mut hasher = FxHasher::default();
        (self.route_seed, cell.col / DISLIKE_BLOCK.0, cell.row / DISLIKE_BLOCK.1).hash(&mut hasher);
        Rng::with_seed(hasher.finish()).f32() * DISLIKE
    }

    fn crawls(&self) -> bool {
        let is_hurried = self.world.now() < self.dashes_until
            || self.threats.known().iter().any(|seen| seen.is_hunting || seen.is_stunned)
            || self.world.weather().is_threatening();
        self.style == BotStyle::Sneak && !is_hurried && !self.fights && !self.is_on_crumbling_block()
    }

    fn danger(&self) -> ThreatDanger<'_> {
        let (now, room) = (self.world.now(), self.room());
        let is_bold = self.fights || now < self.dashes_until;
        ThreatDanger {
            threats: self.threats.known(),
            now,
            terrain: room.terrain,
            crumbles: &room.room().crumbles,
            tuning: &room.content.tuning,
            fear: if is_bold { 0.25 } else { 1.0 },
            stealth: if is_bold || self.style == BotStyle::Rush { 0.0 } else { 1.0 },
            crawls: self.crawls(),
        }
    }

    /// Returns whether the route is still good.
    fn take_next_move(&mut self, cell: Cell, route: &Route) -> bool {
        let step = if self.threats.known().is_empty() {
            route.moves_from(cell).next()
        } else {
            route.next_move(cell, &self.danger())
        };
        let Some(step) = step else {
            self.wait(WAIT_TICKS as u64);
            return true;
        };
        if !self.would_work(step) {
            let awaits_lift = matches!(step.end, MoveEnd::Cell(end) if self.room().lift_under(end).is_some());
            if *self.room().terrain != route.graph.terrain {
                return false;
            }
            // The move was found from a stand, in the middle of the cell.
            let middle = cell.feet().x + self.normal(0.05);
            self.follow(MovePlan::new(MoveKind::Stop, middle), 30.0);
            if awaits_lift || self.footing() != Some(cell) {
                self.wait(1);
                return true;
            }
            if !self.would_work(step) {
                self.wait(1);
                *self.misses.entry((cell, step.end)).or_default() += 1;
                return false;
            }
        }
        self.make_move(cell, step, route)
    }

    fn would_work(&self, step: &Move) -> bool {
        matches!(step.plan.kind, MoveKind::Pipe | MoveKind::Ride)
            || self.room().try_move(self.motion(), step.plan).end == Some(step.end)
    }

    /// Returns whether it went well enough. It takes more care over a jump each time that it misses.
    fn make_move(&mut self, cell: Cell, step: &Move, route: &Route) -> bool {
        let (began, misses) = (self.world.now(), self.misses.get(&(cell, step.end)).copied().unwrap_or(0));
        let care = 1.0 + misses as f32;
        let error = JumpError {
            takeoff: self.normal(JUMP_ERROR / care),
            aim: self.normal(JUMP_ERROR / care),
            hold_ticks: self.normal(HOLD_ERROR / care).round() as i32,
        };
        let crossings = self.crossings;
        self.follow(step.plan.with_error(error), step.ticks);
        let is_no_nearer = self.footing().and_then(|end| route.cost_from(end)) >= route.cost_from(cell);
        let has_missed = matches!(step.plan.kind, MoveKind::Jump { .. })
            && self.footing().map(MoveEnd::Cell) != Some(step.end)
            && is_no_nearer
            && self.hit_at <= began
            && self.crossings == crossings;
        if has_missed {
            *self.misses.entry((cell, step.end)).or_default() += 1;
        }
        !has_missed
    }

    /// Until the move is over, it is hit, or it has taken far longer than `ticks`.
    fn follow(&mut self, plan: MovePlan, ticks: f32) {
        let (began, crossings) = (self.world.now(), self.crossings);
        let mut follower = MoveFollower::new(plan, self.crawls());
        while self.world.now() < began + 30 + 4 * ticks as u64
            && self.crossings == crossings
            && (self.hit_at <= began || self.world.now() < self.hit_at + self.reaction_ticks)
        {
            if self.world.player().pipe.is_some() {
                self.act(Input::NONE);
                continue;
            }
            match follower.keys(&self.motion(), self.footing(), &self.world.content().athletics) {
                Some(keys) => self.act(keys),
                None if self.world.now() == began && plan.kind != MoveKind::Stop => return self.wait(1),
                None => return,
            }
        }
    }

    pub fn wait(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.act(Input::NONE);
        }
    }

    /// For a body in the air, among spikes, or on something that moves: makes for the best place in reach.
    pub(super) fn find_footing(&mut self, route: Option<&Route>, goal: &BotGoal) {
        let (room, motion) = (TrialRoom { crosses_spikes: true, ..self.room() }, self.motion());
        let is_helpless =
            self.world.player().pipe.is_some() || self.world.holder_of(Subject::Player).is_some();
        if is_helpless || room.is_on_lift(&motion.body) {
            return self.wait(1);
        }
        let (mut finder, cell) = (MoveFinder::new(&room, motion), Cell::of_feet(motion.body.feet));
        if motion.body.grounded {
            finder.try_all(cell);
        } else {
            finder.try_falls(cell);
        }
        let cost = |trial: &Trial| {
            let onward = match trial.end? {
                end if goal.is_met_at(end) => 0.0,
                MoveEnd::Cell(cell) => route.and_then(|route| route.cost_from(cell)).unwrap_or(1e4),
                MoveEnd::Out(_) => 2e4,
            };
            Some(onward + trial.ticks as f32 + trial.spike_ticks as f32 * 100.0)
        };
        let priced = finder.tried.iter().filter_map(|(plan, trial)| Some((cost(trial)?, *plan, trial.ticks)));
        match priced.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, plan, ticks)) => self.follow(plan, ticks as f32 / 4.0),
            None => self.wait(self.reaction_ticks),
        }
    }

    /// If `sneak` is hunted: goes out of the hunter's sight, and stays until it has given up or comes near.
    /// Returns whether it did.
    fn hide(&mut self, cell: Cell, onward: &Route) -> bool {
        let now = self.world.now();
        let may_hide = self.style == BotStyle::Sneak && !self.fights && now >= self.hides_from;
        let (true, Some(hunter)) = (may_hide, self.threats.hunter().map(|seen| seen.body_at(now))) else {
            return false;
        };
        self.hides_from = now + HIDING_INTERVAL;
        let (room, own) = (self.room(), cell.feet());
        let is_hidden = |place: &Cell| {
            let feet = place.feet();
            let is_cover = feet.distance(hunter.feet) > feet.distance(own) + 2.0
                && feet.y < hunter.feet.y - 2.0
                && !clear_line(room.terrain, hunter.eye(), feet - Vec2::Y);
            room.room().shelters.contains(place) || is_cover
        };
        let mut places: Vec<Cell> = onward.graph.cells.iter().copied().filter(is_hidden).collect();
        places.sort_unstable();
        let (goal, deaths) = (BotGoal::Stand(places), self.deaths);
        if self.plan(cell, &goal, Some(onward)).cost_from(cell).is_none_or(|cost| cost > HIDING_RANGE) {
            return false;
        }
        if self.go_within(&goal, HIDING_RANGE as u64 * 2, Some(onward)) == BotOutcome::Reached {
            let until = self.world.now() + MAX_HIDING_TICKS;
            while self.world.now() < until && self.deaths == deaths && self.is_worth_hiding() {
                self.wait(1);
            }
        }
        true
    }

    fn is_worth_hiding(&self) -> bool {
        let player = self.world.player();
        let is_found = |feet: Vec2| player.is_exposed() && feet.distance(player.body.feet) < 3.0;
        self.threats.hunter().is_some_and(|seen| !is_found(seen.body.feet)) && !self.is_on_crumbling_block()
    }

    /// A sum of uniform numbers, which is near enough to a normal one and the same on every system.
    fn normal(&mut self, deviation: f32) -> f32 {
        (self.rng.f32() + self.rng.f32() + self.rng.f32() - 1.5) * 2.0 * deviation
    }
}
