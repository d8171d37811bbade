//! A creature's side of the rules: its health, and how it is seen to be faring.

use serde::Serialize;

use super::embers::EmberId;
use crate::creature::{AlertLevel, Personality, PlaceIndex, Pose, WorldPoint};
use crate::geometry::{Vec2, to_ticks};
use crate::locomotion::AnimState;
use crate::physics::touches_spikes;
use crate::world::{Creature, World};

/// A `dying` reaction may keep a body for this many times as long as it would have lain.
const LONGEST_DEATH: u64 = 5;

#[derive(Clone, Serialize)]
pub struct Vitals {
    pub health: u32,
    /// The tick of the last blow that it took.
    pub(super) struck: Option<u64>,
    pub(super) stunned_until: Option<u64>,
    pub(in crate::world) ember: Option<EmberId>,
    pub(in crate::world) pose: Option<Pose>,
    pub(in crate::world) gaze: Option<Vec2>,
    pub(in crate::world) alert: AlertLevel,
}

impl Vitals {
    pub(in crate::world) fn new(personality: &Personality) -> Self {
        let (struck, stunned_until, ember, pose, gaze, alert) = Default::default();
        Self { health: personality.health, struck, stunned_until, ember, pose, gaze, alert }
    }

    pub fn is_stunned(&self, now: u64) -> bool {
        self.stunned_until.is_some_and(|until| now <= until)
    }
}

impl Creature {
    /// The animation that a trace names: its script's, or else what its legs are doing.
    pub fn anim(&self) -> &str {
        let legs = self.on_screen().map_or(AnimState::Idle, |figure| figure.locomotion.anim());
        self.pose().map_or(legs.name(), Pose::name)
    }

    pub fn pose(&self) -> Option<&Pose> {
        self.vitals.pose.as_ref()
    }

    pub fn alert(&self) -> AlertLevel {
        self.vitals.alert
    }

    /// What its eyes are turned to.
    pub fn gaze(&self) -> Option<Vec2> {
        self.vitals.gaze
    }

    pub fn carries_ember(&self) -> bool {
        self.vitals.ember.is_some()
    }
}

impl World {
    /// Spikes, dens and corpses.
    pub(super) fn tend_creatures(&mut self, stage: usize) {
        let (combat, room) = (self.content.tuning.combat, self.stages[stage].room);
        let healing = u64::from(to_ticks(combat.den_healing));
        let heals_now = healing > 0 && self.tick.is_multiple_of(healing);
        // From the last, since a corpse may be taken out of the list.
        for position in (0..self.stages[stage].ids.len()).rev() {
            let id = self.stages[stage].ids[position];
            let Some(index) = self.index_of(id) else { continue };
            let (creature, cast) = (&self.creatures[index], &self.content.personalities);
            let (Some(figure), personality) = (creature.on_screen(), cast.get(creature.kind)) else {
                continue;
            };
            let feet = figure.body.feet;
            if creature.vitals.health == 0 {
                let (lain, corpse) =
                    (self.tick - creature.vitals.struck.unwrap_or(0), u64::from(to_ticks(combat.corpse)));
                let patience = if creature.mind.node(personality).is_some() { LONGEST_DEATH } else { 1 };
                if lain > corpse * patience {
                    self.remove_creature(id);
                }
            } else if figure.locomotion.anim() == AnimState::Tumble
                && touches_spikes(self.terrain(room), figure.body.bounds())
            {
                self.hurt_creature(id, 1, None, WorldPoint { room, at: feet });
            } else if heals_now
                && creature.vitals.health < personality.health
                && self
                    .content
                    .places
                    .dens_of(creature.kind, room, cast)
                    .any(|den| den.distance(feet) <= PlaceIndex::DEN_RADIUS)
            {
                self.creatures[index].vitals.health += 1;
            }
        }
    }
}
