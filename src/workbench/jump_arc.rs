//! Where a jump from the player's place would go, simulated with the player's own controller.

use crate::content::Content;
use crate::geometry::{Facing, Vec2};
use crate::physics::{Body, Input, Key, PhysicsScene, PlayerController, floor_between};
use crate::world::World;

const MAX_FLIGHT_TICKS: usize = 240;

pub struct JumpPreviewPath {
    /// The feet on each tick, from take-off to landing.
    pub path: Vec<Vec2>,
}

impl JumpPreviewPath {
    /// A running jump from the floor under the player, with the key held to the end or only tapped.
    pub fn new(world: &World, content: &Content, is_held: bool) -> Option<Self> {
        let (player, move_params) = (world.player(), &content.athletics);
        let (terrain, facing) = (world.terrain(player.room), player.controls.facing);
        let floor = floor_between(terrain, player.body.bounds(), terrain.height() as f32, f32::NEG_INFINITY)?;
        let mut body = Body::new(player.body.feet.with_y(floor), move_params.size());
        body.push_out_of_walls(terrain);
        let scene = PhysicsScene { terrain, lifts: &[], physics: &content.tuning.physics };
        let mut controls = PlayerController::default();
        controls.tick(&mut body, Input::NONE, scene, move_params);
        body.velocity.x = facing.sign() * move_params.top_speed(true);

        let run = Input::NONE.with(if facing == Facing::Left { Key::Left } else { Key::Right });
        let mut path = vec![body.feet];
        while path.len() == 1 || (!body.grounded && path.len() < MAX_FLIGHT_TICKS) {
            let keys = if is_held || path.len() == 1 { run.with(Key::Jump) } else { run };
            controls.tick(&mut body, keys, scene, move_params);
            path.push(body.feet);
        }
        Some(Self { path })
    }

    pub fn apex(&self) -> Vec2 {
        self.path.iter().copied().fold(self.path[0], |top, point| if point.y < top.y { point } else { top })
    }

    /// Tiles across to the landing, and up to the apex.
    pub fn extent(&self) -> Vec2 {
        let (start, end) = (self.path[0], self.path[self.path.len() - 1]);
        Vec2::new((end.x - start.x).abs(), start.y - self.apex().y)
    }
}
