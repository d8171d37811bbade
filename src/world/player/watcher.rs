//! What a creature makes of the player. The picture and the music both ask here.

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
}
