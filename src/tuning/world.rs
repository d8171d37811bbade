//! Keys for life where the player is not, and for the rain.

use super::key::section;

section! {
    /// Life where the player is not.
    world: WorldTuning {
        /// The room just left stays on screen this long, so that a hunter can follow.
        linger: f32 = 4.0, 0 => 60, "seconds";
        /// A room that adjoins the player's is on screen, so that its creatures see and hear over the seam,
        /// while the player is within this of it.
        seam_range: f32 = 18.0, 0 => 200, "tiles";
        /// How often each small brain thinks.
        ponder: f32 = 2.0, 0.1 => 60, "seconds";
        /// Each time that it thinks off screen, a creature notices another in its room with this chance,
        /// or hears prey in the next room with half of it.
        notice_chance: f32 = 0.15, 0 => 1, "chance";
        /// An off-screen hunt that finds its prey within reach ends in a meal with this chance.
        catch_chance: f32 = 0.35, 0 => 1, "chance";
        /// How often dens replace the dead. 0 is never.
        refill: f32 = 60.0, 0 => 3600, "seconds";
    }
}

section! {
    /// The rain cycle. It runs in a world that has a shelter or a den.
    rain: RainTuning {
        /// From dawn to the warning.
        dry: f32 = 300.0, 1 => 100000, "seconds";
        /// From the warning to the rain. Creatures head for their dens.
        warning: f32 = 60.0, 1 => 3600, "seconds";
        /// From the first drop to dawn.
        length: f32 = 20.0, 1 => 3600, "seconds";
        /// A player out in the rain is hit this often.
        soak: f32 = 4.0, 0.1 => 3600, "seconds";
        /// A shelter keeps the rain off within this distance.
        cover: f32 = 2.5, 0.5 => 100, "tiles";
    }
}

section! {
    /// What follows a win.
    ending: EndingTuning {
        /// From the win to the ending's screen. The game runs on meanwhile.
        delay: f32 = 3.0, 0 => 600, "seconds";
        /// How long the sky takes to turn to dawn, and the gloom to lift. At 0 it stays night.
        dawn: f32 = 0.0, 0 => 600, "seconds";
    }
}
