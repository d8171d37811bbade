//! Choosing the next move, and making it as well as a player would.

use super::{Bot, BotStyle};
use crate::creature::Subject;
use crate::geometry::Cell;
use crate::physics::Input;
use crate::playtest::danger::{Danger, WAIT_TICKS};
use crate::playtest::goal::BotGoal;
use crate::playtest::moves::{Move, MoveFinder};
use crate::playtest::route::Route;
use crate::playtest::steering::{JumpError, MoveFollower, MoveKind, MovePlan};
use crate::playtest::trial::{MoveEnd, Trial, TrialRoom};

/// The standard deviations of a jump's errors, in tiles but for the last, which is in ticks.
const TAKEOFF_ERROR: f32 = 0.3;
const AIM_ERROR: f32 = 0.2;
const HOLD_ERROR: f32 = 1.0;
const FEAR_IN_A_FIGHT: f32 = 0.25;
/// To a body that is looking for a footing: a cell with no known route, a wrong exit, and a tick among spikes.
const LOST_COST: f32 = 1e4;
const WRONG_EXIT_COST: f32 = 2e4;
const SPIKE_COST: f32 = 100.0;

impl Bot<'_> {
    /// Returns whether the route is still good.
    pub(super) fn take_next_move(&mut self, cell: Cell, route: &Route) -> bool {
        let step = if self.threats.known().is_empty() || self.style == BotStyle::Hop {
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

    fn danger(&self) -> Danger<'_> {
        let (now, room) = (self.world.now(), self.room());
        let is_bold = self.fights || self.patience.is_dashing(now);
        Danger {
            threats: self.threats.known(),
            now,
            terrain: room.terrain,
            room: room.room(),
            lights: self.world.fixed_lights(room.id).map(|light| (light.at(), light.radius)).collect(),
            tuning: &room.content.tuning,
            fear: if self.fights { FEAR_IN_A_FIGHT } else { self.patience.fear(now) },
            is_stealthy: self.style == BotStyle::Sneak && !is_bold,
            crawls: self.crawls(),
        }
    }

    fn crawls(&self) -> bool {
        let is_hurried = self.patience.is_dashing(self.world.now())
            || self.threats.known().iter().any(|seen| seen.is_hunting || seen.is_stunned)
            || self.world.weather().is_threatening();
        self.style == BotStyle::Sneak && !is_hurried && !self.fights && !self.is_on_crumbling_block()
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
            takeoff: self.normal(TAKEOFF_ERROR / care),
            aim: self.normal(AIM_ERROR / care),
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

    /// For a body in the air, among spikes, or on something that moves: makes for the best place in reach.
    pub(in crate::playtest) fn find_footing(&mut self, route: Option<&Route>, goal: &BotGoal) {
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
                MoveEnd::Cell(cell) => route.and_then(|route| route.cost_from(cell)).unwrap_or(LOST_COST),
                MoveEnd::Out(_) => WRONG_EXIT_COST,
            };
            Some(onward + trial.ticks as f32 + trial.spike_ticks as f32 * SPIKE_COST)
        };
        let priced = finder.tried.iter().filter_map(|(plan, trial)| Some((cost(trial)?, *plan, trial.ticks)));
        match priced.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, plan, ticks)) => self.follow(plan, ticks as f32 / 4.0),
            None => self.wait(self.reaction_ticks),
        }
    }

    /// A sum of uniform numbers, which is near enough to a normal one and the same on every system.
    fn normal(&mut self, deviation: f32) -> f32 {
        (self.rng.f32() + self.rng.f32() + self.rng.f32() - 1.5) * 2.0 * deviation
    }
}
