//! One run of a room: from its start, to the embers that can be reached, and out by the farthest exit.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::bot::{Bot, BotOutcome, BotStyle};
use super::goal::{BotGoal, GoalArea};
use super::moves::MoveCache;
use super::record::{RunRecord, RunRecorder};

use super::trial::WayOut;
use crate::content::Content;
use crate::geometry::{Aabb, Cell, Vec2};
use crate::level::{NamedCell, Room, Tile};
use crate::world::{PlayerVisibilityCheck, World};

const SECOND: u64 = 60;
const MAX_DEATHS: u32 = 5;
const MAX_TICKS: u64 = 30 * 60 * SECOND;
/// How long it fights for a gate that only a script opens, and how long it keeps to one creature.
const FIGHT_TICKS: u64 = 90 * SECOND;
const FOE_TICKS: u64 = 3 * SECOND;
/// How long a fall at the start may take.
const LANDING_TICKS: u64 = 60 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunEnd {
    Finished,
    Died,
    NoWayOut,
    OutOfTime,
    Strayed,
}

impl RunEnd {
    pub fn description(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Died => "died five times",
            Self::NoWayOut => "found no way to the exit",
            Self::OutOfTime => "could not get past",
            Self::Strayed => "left by another exit, with no way back",
        }
    }
}

/// Plays the content's first room. The same seed gives the same run.
pub fn play_room(content: &Rc<Content>, style: BotStyle, seed: u64, cache: &mut MoveCache) -> RunRecord {
    let (world, room) = (World::new(Rc::clone(content), seed), content.room(Content::START));
    let mut recorder = RunRecorder::new(seed);
    let bot = Bot::new(world, style, seed, cache, &mut recorder);
    let embers = room.embers.iter().map(|cell| cell.feet()).collect();
    let mut run = RoomRun { bot, room, exit: None, embers, done: Vec::new(), has_given_up: false };
    let (end, ambushes) = (run.play(), run.bot.ambushes.len());
    recorder.finish(end, ambushes, room.embers.len())
}

struct RoomRun<'a> {
    bot: Bot<'a>,
    room: &'a Room,
    exit: Option<WayOut>,
    /// Where it believes that embers lie: at first, where the map has them.
    embers: Vec<Vec2>,
    /// What it has been to, or given up on.
    done: Vec<GoalArea>,
    has_given_up: bool,
}

impl RoomRun<'_> {
    fn play(&mut self) -> RunEnd {
        // So that runs meet a patrol at different points of its round.
        self.bot.hesitate(1..2 * SECOND);
        if let Some(start) = self.land() {
            self.exit = self.farthest_exit(start);
        }
        let mut crossings = self.bot.crossings;
        loop {
            let (world, has_crossed) = (&self.bot.world, self.bot.crossings != crossings);
            let (here, came_from_room) = (world.player().room, self.bot.crossings == crossings + 1);
            let has_left = has_crossed && came_from_room && self.exit.is_some_and(|exit| exit.to == here);
            let end = if has_left || world.player().has_won {
                Some(RunEnd::Finished)
            } else if self.bot.deaths >= MAX_DEATHS {
                Some(RunEnd::Died)
            } else if world.now() >= MAX_TICKS {
                Some(RunEnd::OutOfTime)
            } else if here != Content::START {
                self.go_back()
            } else {
                crossings = self.bot.crossings;
                self.do_next_thing()
            };
            if let Some(end) = end {
                return end;
            }
        }
    }

    /// `None` if it leaves the room first, or never finds a footing.
    fn land(&mut self) -> Option<Cell> {
        let deadline = self.bot.world.now() + LANDING_TICKS;
        while self.bot.world.player().room == Content::START && self.bot.world.now() < deadline {
            if let Some(cell) = self.bot.footing() {
                return Some(cell);
            }
            self.bot.find_footing(None, &BotGoal::Stand(Vec::new()));
        }
        None
    }

    /// In a straight line. It passes over an exit behind a gate that is opened from elsewhere, and a seam that
    /// cannot be reached. Any other that cannot be reached makes a run that does not finish.
    fn farthest_exit(&mut self, start: Cell) -> Option<WayOut> {
        let can_open =
            |name: &str| self.room.switches().any(|switch| switch == name) || self.is_scripted(name);
        let own_gates = Vec::from_iter(self.room.gates.iter().filter(|gate| can_open(&gate.name)));
        let mut ways_out_with = |open: Vec<&NamedCell>| {
            let terrain = self.room.terrain.with(open.iter().map(|gate| (gate.cell, Tile::Air)));
            self.bot.graph_of(&terrain, start).ways_out()
        };
        let (with_all_open, reachable) =
            (ways_out_with(self.room.gates.iter().collect()), ways_out_with(own_gates));
        let counts =
            |way: &WayOut| reachable.contains(way) || (way.door.is_some() && !with_all_open.contains(way));
        let mut distances = BTreeMap::new();
        for (index, exit) in self.room.exits.iter().enumerate() {
            if let Some(way) = WayOut::of(self.bot.world.content(), Content::START, index).filter(counts) {
                let distance = exit.door().feet().distance(start.feet());
                distances
                    .entry(way)
                    .and_modify(|least: &mut f32| *least = least.min(distance))
                    .or_insert(distance);
            }
        }
        distances.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(way, _)| way)
    }

    /// Whether a creature of this room may be what opens a gate.
    fn is_scripted(&self, gate: &str) -> bool {
        let signals = &self.bot.world.content().personalities.signals;
        let is_written =
            signals.has_computed_write || signals.written.iter().any(|(name, _)| &**name == gate);
        is_written && !self.room.spawns.is_empty()
    }

    fn go_back(&mut self) -> Option<RunEnd> {
        let here = self.bot.room();
        let ways = (0..here.room().exits.len()).filter_map(|exit| WayOut::of(here.content, here.id, exit));
        let back = ways.filter(|way| way.to == Content::START).collect();
        match self.bot.go(&BotGoal::Leave(back), MAX_TICKS) {
            BotOutcome::NoRoute | BotOutcome::OutOfTime(_) => Some(RunEnd::Strayed),
            _ => None,
        }
    }

    fn do_next_thing(&mut self) -> Option<RunEnd> {
        if self.sit_out_rain() || self.gather() {
            return None;
        }
        let Some(exit) = self.exit else {
            let end = if self.has_given_up { RunEnd::OutOfTime } else { RunEnd::Finished };
            return Some(if self.room.exits.is_empty() { end } else { RunEnd::NoWayOut });
        };
        match self.bot.go(&BotGoal::Leave(vec![exit]), MAX_TICKS) {
            BotOutcome::NoRoute if self.step_on_switch() || self.fight(exit) => None,
            BotOutcome::NoRoute => Some(RunEnd::NoWayOut),
            BotOutcome::OutOfTime(_) => Some(RunEnd::OutOfTime),
            _ => None,
        }
    }

    /// Each of these returns whether it found anything to do.
    fn sit_out_rain(&mut self) -> bool {
        let shelters = self.room.shelters.iter().map(|&cell| GoalArea::usable(cell));
        self.bot.world.weather().is_threatening()
            && matches!(self.bot.go(&BotGoal::Touch(shelters.collect()), MAX_TICKS), BotOutcome::Touched(_))
    }

    /// Embers, levers that open a gate here or darken it, and the beacon. What it can come back from goes first.
    fn gather(&mut self) -> bool {
        self.look_for_embers();
        let (world, room) = (&self.bot.world, self.room);
        let is_shut = |name: &Rc<str>| {
            !world.rooms().signals.contains(name) && room.gates.iter().any(|gate| gate.name == *name)
        };
        let douses = |name: &Rc<str>| {
            self.bot.style == BotStyle::Sneak
                && world.fixed_lights(Content::START).any(|light| light.off.as_ref() == Some(name))
        };
        let levers = room
            .levers
            .iter()
            .filter(|lever| is_shut(&lever.name) || douses(&lever.name))
            .map(|lever| lever.cell);
        let mut areas: Vec<_> = self.embers.iter().map(|&feet| GoalArea::ember(feet)).collect();
        areas.extend(levers.map(GoalArea::usable));
        let beacon = room.beacon.filter(|beacon| beacon.embers <= world.player().embers);
        let beacon = Vec::from_iter(beacon.map(|beacon| GoalArea::usable(beacon.cell)));
        self.visit(areas) || self.visit(beacon)
    }

    fn look_for_embers(&mut self) {
        let (world, sight) = (&self.bot.world, PlayerVisibilityCheck::new(&self.bot.world));
        let is_seen = |feet: &Vec2| sight.sees(GoalArea::ember(*feet).area);
        self.embers.retain(|feet| !is_seen(feet));
        self.embers.extend(world.embers(Content::START).filter(is_seen));
    }

    fn step_on_switch(&mut self) -> bool {
        let signals = &self.bot.world.rooms().signals;
        let switches =
            self.room.plates.iter().chain(&self.room.zones).filter(|it| !signals.contains(&it.name));
        self.visit(switches.map(|it| GoalArea::cell(it.cell)).collect())
    }

    fn visit(&mut self, mut areas: Vec<GoalArea>) -> bool {
        areas.retain(|area| !self.done.contains(area));
        if areas.is_empty() {
            return false;
        }
        let Some(here) = self.land() else { return true };
        let (goal, back) = (BotGoal::Touch(areas), self.bot.plan(here, &BotGoal::Stand(vec![here]), None));
        let mut outcome = self.bot.go_within(&goal, MAX_TICKS, Some(&back));
        if outcome == BotOutcome::NoRoute {
            let Some(here) = self.land() else { return true };
            let onward = self.exit.map(|exit| self.bot.plan(here, &BotGoal::Leave(vec![exit]), None));
            let onward = onward.filter(|route| route.cost_from(here).is_some());
            outcome = self.bot.go_within(&goal, MAX_TICKS, onward.as_ref());
        }
        match outcome {
            BotOutcome::NoRoute => return false,
            BotOutcome::Touched(area) => {
                self.done.push(area);
                self.bot.hesitate(0..SECOND / 3);
            }
            BotOutcome::OutOfTime(area) => {
                self.done.extend(area);
                self.has_given_up = true;
            }
            BotOutcome::Reached | BotOutcome::Interrupted => {}
        }
        true
    }

    /// Goes for the creatures until a gate opens. Returns whether there is any use in going on.
    fn fight(&mut self, exit: WayOut) -> bool {
        if !self.room.gates.iter().any(|gate| self.is_scripted(&gate.name)) {
            return false;
        }
        let (deadline, deaths) = (self.bot.world.now() + FIGHT_TICKS, self.bot.deaths);
        let (mut terrain, goal) = (self.bot.room().terrain.clone(), BotGoal::Leave(vec![exit]));
        self.bot.fights = true;
        while self.bot.fights && self.bot.world.now() < deadline {
            self.close_in();
            let Some(here) = self.land() else { break };
            let has_changed = std::mem::replace(&mut terrain, self.bot.room().terrain.clone()) != terrain;
            let is_open = has_changed && self.bot.plan(here, &goal, None).cost_from(here).is_some();
            self.bot.fights = !is_open && self.bot.deaths == deaths && !self.bot.world.player().has_won;
        }
        self.bot.fights = false;
        self.bot.world.now() < deadline
    }

    /// A few steps toward a creature: to where a blow lands, or with no blow to its head. With none in
    /// sight, toward anywhere.
    fn close_in(&mut self) {
        let (now, player) = (self.bot.world.now(), self.bot.world.content().tuning.player);
        let foes: Vec<_> = self.bot.threats.in_view().map(|seen| seen.body_at(now)).collect();
        let (area, ticks) = match foes.get((now / FOE_TICKS) as usize % foes.len().max(1)) {
            Some(foe) if player.strike_damage > 0 => {
                let reach = Vec2::X * player.strike_reach * 0.7;
                (Aabb::swept(foe.feet - reach, foe.feet + reach, foe.size), SECOND / 3)
            }
            Some(foe) => {
                (Aabb::standing(foe.feet - Vec2::Y * (foe.size.y + player.height), foe.size), SECOND / 3)
            }
            None => {
                let size = self.room.terrain.size();
                let point = Vec2::new(self.bot.rng.f32(), self.bot.rng.f32()) * size;
                (Aabb::standing(point, Vec2::splat(4.0)), 2 * SECOND)
            }
        };
        if self.bot.go(&BotGoal::Touch(vec![GoalArea { area, presses_use: false }]), ticks)
            == BotOutcome::NoRoute
        {
            self.bot.wait(SECOND / 4);
        }
    }
}
