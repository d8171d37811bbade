//! What each creature makes of the player, and how hidden that leaves the player.

use crate::creature::Subject;
use crate::world::{Creature, World};

/// The senses of a creature that hunts or fears the player.
#[derive(Clone, Copy)]
pub struct Watcher {
    /// With the lamp open. 0 while it is stunned.
    pub range: f32,
    /// Degrees.
    pub fov: f32,
    /// How sure it is of the player, from 0 to 1.
    pub certainty: f32,
    /// On this tick, and not just in its memory.
    pub senses_player: bool,
    pub hunts_player: bool,
}

impl Watcher {
    /// `None` for one that is dead, has no interest in the player, or never acts on what it senses.
    pub fn of(creature: &Creature, world: &World) -> Option<Self> {
        let personality = world.content().personalities.get(creature.kind);
        let hunts_player = personality.relations.prey.player;
        let is_interested = hunts_player || personality.relations.threats.player;
        if creature.vitals.health == 0 || !is_interested || !creature.mind.shows_alert() {
            return None;
        }
        let senses = personality.senses.while_clinging(creature.on_screen()?.locomotion.surface().is_some());
        let memory = creature.mind.memory().entry(Subject::Player);

        Some(Self {
            range: if creature.is_stunned(world.now()) { 0.0 } else { senses.range },
            fov: senses.fov.min(360.0),
            certainty: memory.map_or(0.0, |entry| entry.certainty),
            senses_player: memory.is_some_and(|entry| u64::from(entry.sensed) + 1 >= world.now()),
            hunts_player,
        })
    }

    /// What the player is to this one creature, if anything.
    pub fn exposure(self) -> Option<Exposure> {
        match (self.certainty >= 1.0, self.senses_player) {
            (true, true) => Some(Exposure::Seen),
            (true, false) if self.hunts_player => Some(Exposure::Hunted),
            (false, true) => Some(Exposure::Glimpsed),
            _ => None,
        }
    }
}

/// From the safest to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exposure {
    /// In a shelter or a pipe, where nothing can sense the player.
    Concealed,
    /// Unnoticed, with the lamp shuttered.
    Dim,
    /// Unnoticed, with the lamp open.
    Lit,
    /// Something is growing sure of the player.
    Glimpsed,
    /// Something is sure of the player, but does not sense them now.
    Hunted,
    Seen,
}

impl Exposure {
    /// Whatever any creature makes of it.
    pub(super) fn of_player(world: &World) -> Self {
        match (world.player().is_exposed(), world.player().lamp_open) {
            (false, _) => Self::Concealed,
            (true, false) => Self::Dim,
            (true, true) => Self::Lit,
        }
    }
}
