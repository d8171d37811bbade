//! What a bot knows of creatures and shots: only what the screen has shown, and that a moment late.

use std::collections::VecDeque;

use super::moves::Move;
use super::route::{Danger, WAIT_TICKS};
use super::trial::TICKS_PER_POINT;
use crate::creature::{AlertLevel, CreatureId, Senses, Subject};
use crate::geometry::{Aabb, Cell, DT, Facing, Vec2, vec2};
use crate::level::Terrain;
use crate::physics::Body;
use crate::sight::clear_line;
use crate::tuning::Tuning;
use crate::world::{PlayerVisibilityCheck, World};

const GLANCE_TICKS: u64 = 3;
/// A creature that has gone out of sight is kept in mind for this long.
const MEMORY_TICKS: u64 = 180;
/// In a crowd, only the nearest are.
const MAX_THREATS: usize = 8;
/// A creature is expected to keep on as it was going for this many ticks.
const FORESIGHT: f32 = 45.0;
/// The room that is left round a body, and round one that is hunting.
const MARGIN: Vec2 = vec2(0.5, 0.3);
const HUNTER_MARGIN: Vec2 = vec2(1.3, 0.6);
/// Each is in ticks of a route's cost: for a tick in reach, for a tick in view, and for a loud landing.
const REACH_COST: f32 = 12.0;
const VIEW_COST: f32 = 8.0;
const NOISE_COST: f32 = 120.0;
const CRUMBLE_COST: f32 = 100.0;

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    /// For a shot, its shooter.
    pub id: CreatureId,
    pub is_shot: bool,
    pub tick: u64,
    pub body: Body,
    pub facing: Facing,
    pub is_hunting: bool,
    pub is_stunned: bool,
}

impl Sighting {
    /// Where its feet should be this many ticks after it was seen.
    pub fn feet_after(&self, ticks: f32) -> Vec2 {
        let Body { feet, velocity, .. } = self.body;
        if self.is_shot {
            feet + velocity * ticks * DT
        } else {
            feet + Vec2::X * velocity.x * ticks.min(FORESIGHT) * DT
        }
    }

    pub fn body_at(&self, now: u64) -> Body {
        Body { feet: self.feet_after((now - self.tick) as f32), ..self.body }
    }
}

pub struct Threats {
    reaction_ticks: u64,
    /// Glances that it has not reacted to yet, the oldest first.
    unnoticed: VecDeque<(u64, Vec<Sighting>)>,
    known: Vec<Sighting>,
    /// The tick of the last glance that it has reacted to.
    noticed_at: u64,
}

impl Threats {
    pub(super) fn new(reaction_ticks: u64) -> Self {
        Self { reaction_ticks, unnoticed: VecDeque::new(), known: Vec::new(), noticed_at: 0 }
    }

    /// Call after every tick.
    pub(super) fn look(&mut self, world: &World) {
        let now = world.now();
        if !now.is_multiple_of(GLANCE_TICKS) {
            return;
        }
        self.unnoticed.push_back((now, in_sight(world)));
        if self.unnoticed.front().is_some_and(|(tick, _)| tick + self.reaction_ticks <= now)
            && let Some((tick, mut seen)) = self.unnoticed.pop_front()
        {
            let is_remembered = |old: &&Sighting| {
                !old.is_shot
                    && tick - old.tick < MEMORY_TICKS
                    && seen.iter().all(|new| new.is_shot || new.id != old.id)
            };
            let remembered: Vec<Sighting> = self.known.iter().filter(is_remembered).copied().collect();
            seen.extend(remembered);
            seen.truncate(MAX_THREATS);
            (self.known, self.noticed_at) = (seen, tick);
        }
    }

    pub(super) fn forget(&mut self) {
        self.unnoticed.clear();
        self.known.clear();
    }

    /// Whether it has had time to react to this creature, or to a shot of its.
    pub fn knows_of(&self, id: CreatureId) -> bool {
        self.known.iter().any(|seen| seen.id == id)
    }

    pub(super) fn known(&self) -> &[Sighting] {
        &self.known
    }

    /// The creatures that were still in sight at the last glance, the nearest first.
    pub(super) fn in_view(&self) -> impl Iterator<Item = &Sighting> {
        self.known.iter().filter(|seen| seen.tick == self.noticed_at && !seen.is_shot)
    }

    pub(super) fn hunter(&self) -> Option<&Sighting> {
        self.known.iter().find(|seen| seen.is_hunting)
    }
}

fn in_sight(world: &World) -> Vec<Sighting> {
    let (player, tick, sight) = (world.player(), world.now(), PlayerVisibilityCheck::new(world));
    let mut seen = Vec::new();
    for creature in world.creatures_in(player.room) {
        let (Some(own), id) = (creature.tangible(), creature.id) else { continue };
        let personality = world.content().personalities.get(creature.kind);
        let is_drawn = !personality.look.hidden && !world.is_hidden_by_holder(Subject::Creature(id));
        if is_drawn && sight.shows(own.body.bounds(), personality.gait.phases) {
            seen.push(Sighting {
                id,
                is_shot: false,
                tick,
                body: own.body,
                facing: own.locomotion.facing,
                is_hunting: creature.alert == AlertLevel::Hunting,
                is_stunned: creature.is_stunned(tick),
            });
        }
    }
    for shot in world.projectiles().iter().filter(|shot| shot.from.room == player.room) {
        if let Some(id) = shot.shooter.and_then(|shooter| shooter.who.id())
            && sight.sees(shot.body.bounds())
        {
            let (body, facing) = (shot.body, Facing::default());
            seen.push(Sighting {
                id,
                is_shot: true,
                tick,
                body,
                facing,
                is_hunting: false,
                is_stunned: false,
            });
        }
    }
    let distance = |seen: &Sighting| seen.body.feet.distance_squared(player.body.feet);
    seen.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    seen.truncate(MAX_THREATS);
    seen
}

/// What the known threats make a move cost. It takes every creature to be dangerous, and to see as far as most do.
pub struct ThreatDanger<'a> {
    pub threats: &'a [Sighting],
    pub now: u64,
    pub terrain: &'a Terrain,
    pub crumbles: &'a [Cell],
    pub tuning: &'a Tuning,
    /// From 0 to 1: how much it minds being within reach, and being noticed.
    pub fear: f32,
    pub stealth: f32,
    pub crawls: bool,
}

impl ThreatDanger<'_> {
    /// `path` has a point for every `interval` ticks.
    fn along(&self, path: &[Vec2], begins: f32, interval: f32, noise: f32) -> f32 {
        let (size, Some(&end)) = (vec2(self.tuning.player.width, self.tuning.player.height), path.last())
        else {
            return 0.0;
        };
        let view_range = Senses::default().range * self.tuning.senses.shuttered_range + 1.0;
        let mut cost = 0.0;
        for seen in self.threats.iter().filter(|seen| !seen.is_stunned) {
            let (age, margin) = (
                (self.now - seen.tick) as f32 + begins,
                if seen.is_hunting { HUNTER_MARGIN } else { MARGIN },
            );
            let is_unaware = !seen.is_hunting && !seen.is_shot && self.stealth > 0.0;
            let mut in_view = 0.0;
            for (index, &feet) in path.iter().enumerate() {
                let theirs = seen.feet_after(age + (index + 1) as f32 * interval);
                let Aabb { min, max } = Aabb::standing(theirs, seen.body.size);
                if Aabb::standing(feet, size).overlaps(Aabb { min: min - margin, max: max + margin }) {
                    cost += REACH_COST * self.fear * interval;
                }
                let offset = feet - theirs;
                if is_unaware && offset.x * seen.facing.sign() > offset.y.abs() * 0.2 {
                    in_view += (1.0 - offset.length() / view_range).max(0.0) * interval;
                }
            }
            if in_view > 0.0 && clear_line(self.terrain, seen.body.eye(), end - Vec2::Y * 0.6) {
                cost += VIEW_COST * self.stealth * in_view;
            }
            if is_unaware && seen.body.feet.distance(end) < noise * 1.5 {
                cost += NOISE_COST * self.stealth;
            }
        }
        cost
    }
}

impl Danger for ThreatDanger<'_> {
    fn of_move(&self, step: &Move, begins: f32) -> f32 {
        let interval = (self.duration(step) / step.path.len() as f32).min(TICKS_PER_POINT as f32 * 3.0);
        self.along(&step.path, begins, interval, step.noise)
    }

    fn duration(&self, step: &Move) -> f32 {
        let player = &self.tuning.player;
        if self.crawls && step.is_step() {
            step.ticks * player.run_speed / player.crawl_speed
        } else {
            step.ticks
        }
    }

    fn of_waiting(&self, cell: Cell, begins: f32) -> f32 {
        let footing = if self.crumbles.contains(&cell.offset(0, 1)) { CRUMBLE_COST } else { 0.0 };
        footing + self.along(&[cell.feet()], begins, WAIT_TICKS, 0.0)
    }
}
