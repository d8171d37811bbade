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
        strength: f32 = 1.0, 0 => 10, "factor";
    }
}

section! {
    /// The lamp's light.
    light: LightTuning {}
}

section! {
    /// The camera.
    camera: CameraTuning {}
}
