//! Which bodies the player is shown. The picture and the sound both ask here.

use crate::geometry::{Aabb, Vec2};
use crate::level::Terrain;
use crate::physics::fits;
use crate::sight::{sees_box_through_rock, sees_lit_box};
use crate::world::World;

pub struct PlayerVisibilityCheck {
    terrain: Terrain,
    eye: Vec2,
    lamp_radius: f32,
    lights: Vec<(Vec2, f32)>,
}

impl PlayerVisibilityCheck {
    pub fn new(world: &World) -> Self {
        let player = world.player();
        Self {
            terrain: world.terrain(player.room).clone(),
            eye: player.body.eye(),
            lamp_radius: world.lamp_radius(),
            lights: world.lights(player.room).map(|(at, light)| (at, light.radius)).collect(),
        }
    }

    pub fn sees(&self, bounds: Aabb) -> bool {
        sees_lit_box(&self.terrain, self.eye, self.lamp_radius, &self.lights, bounds)
    }

    pub fn sees_point(&self, at: Vec2) -> bool {
        self.sees(Aabb { min: at - 0.1, max: at + 0.1 })
    }

    /// For a body that phases.
    pub fn sees_in_rock(&self, bounds: Aabb) -> bool {
        !fits(&self.terrain, bounds)
            && sees_box_through_rock(&self.terrain, self.eye, self.lamp_radius, &self.lights, bounds)
    }

    /// By the same rule as a script's `is_seen`.
    pub fn shows(&self, bounds: Aabb, phases: bool) -> bool {
        self.sees(bounds) || (phases && self.sees_in_rock(bounds))
    }
}
