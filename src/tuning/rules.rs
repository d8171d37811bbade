//! Keys for the rules that creatures react to.

use super::key::section;

section! {
    /// The lamp's shutter, and what creatures notice. Each creature's own senses are in its script.
    senses: SensesTuning {
        /// How far the player sees with the lamp shuttered.
        shuttered_radius: f32 = 0.35, 0.01 => 1, "times sight.radius";
        /// How far off creatures see the player with the lamp shuttered.
        shuttered_range: f32 = 0.3, 0 => 1, "times their range";
        /// How long creatures take to be sure of the player with the lamp shuttered.
        shuttered_notice: f32 = 1.0, 1 => 100, "times their notice";
        /// 1 lets a light that a creature carries show the player, as a room's `Light` does.
        carried_lights: u32 = 0, 0 => 1, "off or on";
        /// Time for the shutter to open or close the light.
        shutter_time: f32 = 0.2, 0 => 5, "seconds";
        /// How far a noise carries through a wall.
        muffling: f32 = 0.6, 0 => 1, "times its radius";
        /// A creature stays suspicious for this long after a glimpse or a noise.
        doubt: f32 = 10.0, 0 => 600, "seconds";
    }
}

section! {
    /// How far sounds carry. Crawling and climbing make none.
    noise: NoiseTuning {
        /// A running footstep.
        step: f32 = 4.0, 0 => 100, "tiles";
        /// The distance run between footsteps.
        stride: f32 = 2.4, 0.5 => 100, "tiles";
        /// A landing at the top speed of a fall. Slower landings are quieter.
        landing: f32 = 7.0, 0 => 100, "tiles";
        /// Running through water, jumping from it or landing in it.
        splash: f32 = 12.0, 0 => 100, "tiles";
        /// The same, in reeds.
        rustle: f32 = 6.0, 0 => 100, "tiles";
        /// A stone, where it lands.
        stone: f32 = 10.0, 0 => 100, "tiles";
    }
}

section! {
    /// Thrown stones.
    stones: StoneTuning {
        /// Speed as it leaves the hand.
        speed: f32 = 22.0, 1 => 100, "tiles/s";
        /// How far above level it is thrown.
        angle: f32 = 7.0, -90 => 90, "degrees";
        /// Speed of a lob, which is a throw with `up` held.
        lob_speed: f32 = 15.0, 1 => 100, "tiles/s";
        /// How far above level it is lobbed.
        lob_angle: f32 = 52.0, -90 => 90, "degrees";
        /// How strongly it falls. Lower carries farther.
        weight: f32 = 0.3, 0.05 => 5, "times gravity";
        /// Time between throws.
        interval: f32 = 0.9, 0 => 60, "seconds";
        /// How long a creature that is hit stays stunned.
        stun: f32 = 1.5, 0 => 60, "seconds";
        /// A creature cannot be stunned again for this long after a stun ends, so it cannot be pinned.
        wary: f32 = 2.0, 0 => 60, "seconds";
        /// Health that a hit takes from a creature.
        damage: u32 = 0, 0 => 100, "hits";
    }
}

section! {
    /// Health and hits.
    combat: CombatTuning {
        /// Hits that send the player back to the last shelter.
        player_health: u32 = 3, 1 => 100, "hits";
        /// The player cannot be hit again for this long.
        player_grace: f32 = 1.2, 0 => 60, "seconds";
        /// Nor can a creature, for this long, except by the player's blows and stomps.
        creature_grace: f32 = 0.6, 0 => 60, "seconds";
        /// Sideways speed of a body that is hit.
        knock: f32 = 9.0, 0 => 100, "tiles/s";
        /// How high a hit throws it.
        knock_height: f32 = 0.7, 0 => 10, "tiles";
        /// Time from the last hit to waking in the shelter.
        respawn: f32 = 1.2, 0 => 60, "seconds";
        /// A dead creature lies this long, or until its `dying` reaction ends if that is later, up to
        /// five times this.
        corpse: f32 = 3.0, 0 => 60, "seconds";
        /// A creature in its den gets one hit back this often. 0 is never.
        den_healing: f32 = 4.0, 0 => 600, "seconds";
    }
}

section! {
    /// What scripts may spend.
    script: ScriptTuning {
        /// For all of a room's closures together on one tick. Creatures whose turn comes after it is spent
        /// think first on the next tick. Small brains share as much again.
        budget: u32 = 250000, 10000 => 100000000, "operations";
    }
}
