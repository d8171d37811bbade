//! Which bodies the player is shown. The picture and the sound both ask here.

use crate::geometry::{Aabb, Vec2};
use crate::level::Terrain;
use crate::physics::fits;
use crate::sight::sees_lit_box;
use crate::world::World;

/// A body inside rock shows from this far, however low the lamp.
const NEAR: f32 = 5.0;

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

    /// By the same rule as a script's `is_seen`.
    pub fn sees(&self, bounds: Aabb) -> bool {
        sees_lit_box(&self.terrain, self.eye, self.lamp_radius, &self.lights, bounds)
    }

    pub fn sees_point(&self, at: Vec2) -> bool {
        self.sees(Aabb { min: at - 0.1, max: at + 0.1 })
    }

    /// A body that phases shows through the rock that it is in, since it may come out anywhere.
    pub fn sees_in_rock(&self, bounds: Aabb) -> bool {
        let is_within = |from: Vec2, radius: f32| from.distance(from.clamp(bounds.min, bounds.max)) <= radius;
        let is_lit = |&(light, radius): &(Vec2, f32)| is_within(light, radius) && self.sees_point(light);
        !fits(&self.terrain, bounds)
            && (is_within(self.eye, self.lamp_radius.max(NEAR)) || self.lights.iter().any(is_lit))
    }

    pub fn shows(&self, bounds: Aabb, phases: bool) -> bool {
        self.sees(bounds) || (phases && self.sees_in_rock(bounds))
    }
}
