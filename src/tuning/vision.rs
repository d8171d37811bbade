//! Keys for what the player sees and how it is drawn.

use super::key::section;

section! {
    /// The player's sight, drawn as a fan of rays.
    sight: SightTuning {
        /// How far the player sees with the lamp open.
        radius: f32 = 14.0, 0.5 => 200, "tiles";
        /// Rays cast round the eye before corners are refined.
        rays: u32 = 360, 3 => 8192, "rays";
        /// Binary search toward a slope's surface. 0 leaves the light ragged on slopes.
        refine_steps: u32 = 10, 0 => 20, "halvings";
        /// Binary search of the angle toward a corner. 0 makes shadow edges jump as the eye moves.
        corner_steps: u32 = 7, 0 => 20, "halvings";
    }
}

section! {
    /// Soft shadows that nearer layers cast on farther ones.
    ambient: AmbientTuning {
        /// How dark the shadows are. 0 is off.
        strength: f32 = 0.7, 0 => 10, "factor";
        /// Radius of the disc of 16 samples. Wider is softer.
        spread: f32 = 0.007, 0 => 0.1, "screen widths";
        /// The samples are moved this far right, so that shadows fall to the left.
        shift_right: f32 = 0.001, -0.1 => 0.1, "screen widths";
        /// The samples are moved this far up, so that shadows fall downward.
        shift_up: f32 = 0.003, -0.1 => 0.1, "screen widths";
        /// A sample must be nearer than its pixel by more than this to shade it.
        threshold: f32 = 0.01, 0 => 1, "depth";
        /// A sample nearer by this much or more casts nothing. Below it, a smaller gap is darker.
        cutoff: f32 = 0.08, 0 => 1, "depth";
        /// The step in the depth map from one layer to the next.
        layer_gap: f32 = 0.02, 0 => 0.07, "depth";
        /// How far the shadows are blurred. 0 shows each sample's edge.
        blur: f32 = 1.0, 0 => 8, "shadow pixels";
        /// Size of the depth and shadow maps. Smaller is faster and more smeared.
        resolution: f32 = 0.5, 0.1 => 1, "share of the picture";
    }
}

section! {
    /// The lamp's light.
    light: LightTuning {
        /// Brightness beside the lamp.
        brightness: f32 = 1.1, 0 => 4, "factor";
        /// How the light dies toward the rim. 0 fades evenly; higher keeps it close to the lamp.
        falloff: f32 = 4.0, 0 => 50, "factor";
        /// How much lamplight the open air catches.
        haze: f32 = 0.17, 0 => 1, "fraction";
        /// How much of the cold background the light drowns.
        warmth: f32 = 0.4, 0 => 1, "fraction";
        /// How much darker the background is where the player cannot see.
        gloom: f32 = 0.4, 0 => 1, "fraction";
        /// How much light is left at the rim of sight, where it ends in a sharp edge. 0 fades into the gloom.
        edge: f32 = 0.0, 0 => 1, "fraction";
        /// How strongly the moon, shafts of light and rain clouds show through the gloom.
        sky: f32 = 1.0, 0 => 1, "fraction";
        /// Makes the terrain readable in the dark: walls and ceilings get a pale edge, and the piers behind
        /// them are dimmed. 0 is off.
        outline: f32 = 0.0, 0 => 1, "fraction";
        /// How bright a map's tiles and sprites are out of the lamp's reach. 1 shows them as they were drawn.
        art: f32 = 0.5, 0 => 1, "fraction";
        /// How much the flame wavers.
        flicker: f32 = 0.05, 0 => 1, "fraction";
        /// How deep the light soaks into the walls that it falls on.
        spill: f32 = 1.3, 0.1 => 2, "tiles";
        /// How much bright things bleed into their surroundings. 0 is off.
        bloom: f32 = 0.8, 0 => 4, "factor";
        /// Only colours brighter than this bloom.
        bloom_threshold: f32 = 0.68, 0 => 1, "fraction of white";
        /// How far the bloom reaches.
        bloom_spread: f32 = 0.014, 0 => 0.05, "screen widths";
        /// How much the picture's corners are darkened.
        vignette: f32 = 0.4, 0 => 1, "fraction";
    }
}

section! {
    /// What the player is told. Nothing that is drawn gives away a creature that is out of sight.
    hints: HintTuning {
        /// How strongly a creature's field of view is drawn. 0 is off.
        cones: f32 = 0.0, 0 => 1, "fraction";
        /// 1 draws a ring over a creature, which fills as it grows sure of the player.
        suspicion: u32 = 0, 0 => 1, "off or on";
        /// 1 draws an eye under the player's health, which says whether the player is hidden.
        exposure: u32 = 0, 0 => 1, "off or on";
        /// How far off the `voices` in sounds.ron are heard, through walls too. 0 is off.
        voices: f32 = 0.0, 0 => 100, "tiles";
        /// 1 gives the player a map that zooms and scrolls, and marks the ways not yet taken.
        map: u32 = 0, 0 => 1, "off or on";
    }
}

section! {
    /// The camera.
    camera: CameraTuning {
        /// How much of the room a wide window shows from top to bottom.
        height: f32 = 19.0, 6 => 80, "tiles";
        /// The camera looks this far ahead of the way the player faces.
        look_ahead: f32 = 2.5, 0 => 12, "tiles";
        /// The camera looks this far above the player's feet.
        look_up: f32 = 2.2, -8 => 8, "tiles";
        /// Time for the camera to close most of the way to where it should be.
        lag: f32 = 0.25, 0 => 3, "seconds";
        /// How hard a hit shakes the picture. 0 is off.
        shake: f32 = 0.25, 0 => 2, "tiles";
        /// How fast the nearest background layer moves.
        parallax_near: f32 = 0.9, 0 => 1, "times the room's speed";
        /// How fast the farthest background layer moves.
        parallax_far: f32 = 0.3, 0 => 1, "times the room's speed";
        /// The size that the picture is drawn at. 2 smooths its edges, and 0.5 is blocky and fast. 0 leaves
        /// it to the quality setting.
        resolution: f32 = 0.0, 0 => 2, "times the window's";
    }
}
