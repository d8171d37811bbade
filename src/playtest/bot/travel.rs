//! Going to a goal: planning, planning again, and giving up.

use std::rc::Rc;

use fastrand::Rng;

use super::{Bot, BotOutcome, BotStyle};
use crate::geometry::{Cell, Vec2};
use crate::hashing::quick_hash;
use crate::level::Terrain;
use crate::physics::Input;
use crate::playtest::goal::{BotGoal, GoalArea};
use crate::playtest::graph::MoveGraph;
use crate::playtest::moves::Move;
use crate::playtest::route::Route;
use crate::playtest::trial::{MoveEnd, TrialRoom};

/// Each run finds some blocks of cells up to this much longer than they are, and so has routes of its own.
const DISLIKE: f32 = 0.8;
const DISLIKE_BLOCK: (i32, i32) = (6, 4);
/// A move costs this many ticks more for each time that it has gone wrong, and after this many is not tried.
const MISS_COST: f32 = 40.0;
const MAX_MISSES: u32 = 8;
/// To `sneak`, for each tile that a noise carries and each tick in a light; to `hop`, for each tick on foot.
const NOISE_COST: f32 = 6.0;
const LIGHT_COST: f32 = 4.0;
const WALKING_COST: f32 = 1.5;
/// A goal is given up after this many ticks, and this many more for each tick of its route.
const BASE_TIME_LIMIT: u64 = 1800;
const TIME_LIMIT_PER_TICK: f32 = 8.0;

impl Bot<'_> {
    /// Goes to a goal in the room that it is in, for no more than `ticks`.
    pub fn go(&mut self, goal: &BotGoal, ticks: u64) -> BotOutcome {
        self.go_within(goal, ticks, None)
    }

    /// `keeps_to` is a route to somewhere that it must still be able to get to afterwards.
    pub(in crate::playtest) fn go_within(
        &mut self,
        goal: &BotGoal,
        ticks: u64,
        keeps_to: Option<&Route>,
    ) -> BotOutcome {
        let outer = (std::mem::replace(&mut self.sought, goal.areas().to_vec()), self.touched.take());
        self.patience.reset();
        let outcome = self.travel(goal, self.world.now().saturating_add(ticks), keeps_to);
        self.patience.reset();
        (self.sought, self.touched) = outer;
        outcome
    }

    fn travel(&mut self, goal: &BotGoal, mut deadline: u64, keeps_to: Option<&Route>) -> BotOutcome {
        let (deaths, crossings) = (self.deaths, self.crossings);
        // With the cell that it was last followed from.
        let (mut last, mut is_stale) = (None::<(Route, Cell)>, false);
        loop {
            if let Some(outcome) = self.outcome(goal, deaths, crossings) {
                return outcome;
            }
            if self.world.now() >= deadline {
                return BotOutcome::OutOfTime(last.and_then(|(route, cell)| self.area_ahead(&route, cell)));
            }
            let Some(cell) = self.footing() else {
                self.find_footing(last.as_ref().map(|(route, _)| route), goal);
                continue;
            };
            let is_first = last.is_none();
            let route = match last {
                Some((route, _)) if !is_stale && route.cost_from(cell).is_some() => route,
                _ => self.plan(cell, goal, keeps_to),
            };
            let Some(cost) = route.cost_from(cell) else { return BotOutcome::NoRoute };
            if is_first {
                deadline =
                    deadline.min(self.world.now() + BASE_TIME_LIMIT + (cost * TIME_LIMIT_PER_TICK) as u64);
            }
            self.patience.note(self.world.now(), cost, !self.threats.known().is_empty());
            is_stale = !self.hide(cell, &route) && !self.take_next_move(cell, &route);
            last = Some((route, cell));
        }
    }

    /// `None` while it should go on. The counts are as they were when it set out.
    fn outcome(&mut self, goal: &BotGoal, deaths: u32, crossings: u32) -> Option<BotOutcome> {
        while self.world.player().health == 0 {
            self.press(Input::NONE);
        }
        let here = self.world.player().room;
        if self.deaths != deaths || self.world.player().has_won {
            Some(BotOutcome::Interrupted)
        } else if self.crossings != crossings {
            let is_meant = matches!(goal, BotGoal::Leave(ways) if ways.iter().any(|way| way.to == here));
            Some(if is_meant { BotOutcome::Reached } else { BotOutcome::Interrupted })
        } else if let Some(area) = self.touched {
            Some(BotOutcome::Touched(area))
        } else {
            goal.is_met_at(MoveEnd::Cell(self.footing()?)).then_some(BotOutcome::Reached)
        }
    }

    fn area_ahead(&self, route: &Route, cell: Cell) -> Option<GoalArea> {
        let (last, size) = (route.moves_from(cell).last()?, self.world.content().athletics.size());
        self.sought.iter().copied().find(|area| area.is_touched_by(last, size))
    }

    /// The graph of its room, if that had these cells.
    pub(in crate::playtest) fn graph_of(&mut self, terrain: &Terrain, from: Cell) -> Rc<MoveGraph> {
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

    pub(in crate::playtest) fn plan(
        &mut self,
        from: Cell,
        goal: &BotGoal,
        keeps_to: Option<&Route>,
    ) -> Route {
        let terrain = self.room().terrain.clone();
        let graph = self.graph_of(&terrain, from);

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
            step.cost * (1.0 + self.dislike(cell)) + self.style_cost(step) + misses as f32 * MISS_COST
        };
        Route::new(graph, goal, self.world.content().athletics.size(), cost)
    }

    /// What its style adds to a move, with no creature in sight.
    fn style_cost(&self, step: &Move) -> f32 {
        let (room, feet) = (self.room(), step.path[step.path.len() - 1]);
        match self.style {
            BotStyle::Rush => 0.0,
            BotStyle::Hop if step.is_step() => step.ticks * WALKING_COST,
            BotStyle::Hop => 0.0,
            BotStyle::Sneak => {
                let is_covered = room.room().patches.cover_at(Cell::of_feet(feet)).is_some();
                let is_shown = !is_covered && self.world.is_lit(room.id, feet - Vec2::Y * 0.5);
                step.noise * NOISE_COST + if is_shown { step.ticks * LIGHT_COST } else { 0.0 }
            }
        }
    }

    fn dislike(&self, cell: Cell) -> f32 {
        let block = (self.route_seed, cell.col / DISLIKE_BLOCK.0, cell.row / DISLIKE_BLOCK.1);
        Rng::with_seed(quick_hash(block)).f32() * DISLIKE
    }
}
