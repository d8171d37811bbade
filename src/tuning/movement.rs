//! Keys for how bodies move and find their way.

use super::key::section;

section! {
    /// What every body obeys.
    physics: PhysicsTuning {
        /// Downward pull. It changes the time a jump takes, never its height or length.
        gravity: f32 = 60.0, 1 => 1000, "tiles/s²";
        /// A fall stops gaining speed after this distance.
        terminal_drop: f32 = 4.0, 0.5 => 100, "tiles";
        /// How quickly a knocked body slides to a stop on the ground.
        friction: f32 = 50.0, 1 => 1000, "tiles/s²";
    }
}

section! {
    /// The player's body and controls.
    player: PlayerTuning {
        /// Width of the body.
        width: f32 = 0.6, 0.4 => 1, "tiles";
        /// Height of the body when upright.
        height: f32 = 1.4, 0.4 => 3, "tiles";
        /// Top speed on the ground.
        run_speed: f32 = 8.0, 0.1 => 100, "tiles/s";
        /// Speed while crawling, which is silent.
        crawl_speed: f32 = 3.2, 0.1 => 100, "tiles/s";
        /// Speed on a ladder.
        climb_speed: f32 = 5.5, 0.1 => 100, "tiles/s";
        /// Time from standing to top speed, and back.
        run_up: f32 = 0.09, 0 => 2, "seconds";
        /// Share of the ground's acceleration that is left in the air.
        air_control: f32 = 0.65, 0 => 1, "fraction";
        /// Speed in the air equals run_speed at this gravity. At any other it scales so that jumps keep
        /// their length.
        home_gravity: f32 = 60.0, 1 => 1000, "tiles/s²";
        /// Height risen with the key held.
        jump_height: f32 = 3.4, 0 => 20, "tiles";
        /// Gravity while still rising with the key let go. Higher makes a tap a smaller hop.
        release_gravity: f32 = 3.5, 1 => 20, "times gravity";
        /// Gravity near the top of a jump with the key held. Lower hangs longer.
        hang_gravity: f32 = 0.5, 0.1 => 1, "times gravity";
        /// The hang applies below this share of the launch speed.
        hang_window: f32 = 0.15, 0 => 0.9, "fraction";
        /// A jump still works this long after running off a ledge.
        ledge_grace: f32 = 0.1, 0 => 1, "seconds";
        /// A jump pressed this long before landing still happens.
        jump_buffer: f32 = 0.12, 0 => 1, "seconds";
        /// A rising head is moved up to this far sideways round a ceiling's corner.
        corner_nudge: f32 = 0.4, 0 => 0.5, "tiles";
        /// How high spikes throw the player, so that a pit can be left.
        spike_bounce: f32 = 2.2, 0 => 20, "tiles";
        /// How fast spikes on a wall or a ceiling throw the player off. They hurt only in the half of the cell
        /// that they fill. At 0 they act as spikes on a floor do.
        spike_push: f32 = 0.0, 0 => 40, "tiles a second";
        /// Holding down, and nothing else, drops through a platform after this long. Down and jump
        /// together drop at once.
        drop_hold: f32 = 0.15, 0 => 5, "seconds";
        /// Health that the player's blow takes, on the `strike` key. At 0 there is no blow.
        strike_damage: u32 = 0, 0 => 1000, "hits";
        /// How far in front of the body the blow lands.
        strike_reach: f32 = 1.3, 0.1 => 10, "tiles";
        /// Time between blows.
        strike_interval: f32 = 0.35, 0.1 => 60, "seconds";
    }
}

section! {
    /// The arcs of creatures' jumps. How high and far each may jump is in its script.
    jump: JumpTuning {
        /// The apex that a jump prefers, above the higher of its two ends.
        apex: f32 = 0.6, 0.1 => 1, "tiles";
        /// A jump faster than this raises its apex, while the body and the ceiling allow.
        pace: f32 = 1.4, 0.5 => 10, "times running speed";
        /// Nothing flies faster than a hop this high would need to cover the body's jump_across. Lower
        /// lets creatures dart under lower ceilings.
        flattest: f32 = 0.4, 0.05 => 1, "tiles";
        /// Added to each jump when routes are compared, so that creatures do not hop for a tiny gain.
        reluctance: f32 = 0.25, 0 => 5, "seconds";
    }
}

section! {
    /// How creatures plan and follow routes.
    nav: NavTuning {
        /// Search work done each tick in a room, shared among its searches.
        budget: u32 = 2000, 1 => 1000000, "expansions";
        /// A goal that moves farther than this drops the search under way.
        goal_leap: f32 = 8.0, 1 => 1024, "tiles";
        /// Speed on ladders.
        climb_pace: f32 = 0.65, 0.1 => 2, "times running speed";
        /// Speed while crawling.
        crawl_pace: f32 = 0.55, 0.1 => 2, "times running speed";
        /// Speed through a pipe, for the player too.
        pipe_speed: f32 = 18.0, 1 => 200, "tiles/s";
        /// A creature avoids a link that failed it for this long.
        avoid_failed: f32 = 4.0, 0 => 60, "seconds";
    }
}

section! {
    /// Crumbling blocks.
    blocks: BlockTuning {
        /// A block falls this long after it is stood on.
        crumble_delay: f32 = 0.6, 0 => 30, "seconds";
        /// A fallen block returns to its place after this long. 0 is never.
        regrow: f32 = 0.0, 0 => 600, "seconds";
    }
}
