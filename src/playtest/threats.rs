//! What a bot knows of creatures and shots: only what the screen has shown, and that a moment late.

use std::collections::VecDeque;

use crate::creature::{AlertLevel, CreatureId, Subject};
use crate::geometry::{DT, Facing, Vec2};
use crate::physics::Body;
use crate::world::{PlayerVisibilityCheck, World};

const GLANCE_TICKS: u64 = 3;
/// A creature that has gone out of sight is kept in mind for this long.
const MEMORY_TICKS: u64 = 180;
/// In a crowd, only the nearest are.
const MAX_THREATS: usize = 8;
/// A creature is expected to keep on as it was going for this many ticks.
const FORESIGHT: f32 = 45.0;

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
        let is_drawn = !personality.look.hidden
            && !world.is_lurking(creature)
            && !world.is_hidden_by_holder(Subject::Creature(id));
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
