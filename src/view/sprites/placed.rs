//! One frame of a sprite, where it is drawn.

use glam::{Affine2, Vec2, Vec3};

use crate::content::{Motion, Sprite, SpriteFrame};
use crate::geometry::{Cell, DT, Facing};
use crate::view::snapshot::{CreatureView, creature_view, player_view};
use crate::view::state::{CLOCK_PERIOD, InterpolatedFrame};
use crate::world::{Creature, World};

pub struct PlacedSprite {
    pub frame: SpriteFrame,
    /// Where the frame's corners go, clockwise from its top left.
    pub corners: [Vec2; 4],
    /// Multiplies its colours.
    pub tint: Vec3,
    /// At 1 it is all the colour of its tint, whatever the light.
    pub flash: f32,
}

/// A frame's sprites, by whether sight may hide them.
#[derive(Default)]
pub struct SpriteLayers<T> {
    pub behind: T,
    pub in_sight: T,
    pub always: T,
}

impl PlacedSprite {
    pub fn standing(sprite: &Sprite, frame: usize, feet: Vec2, facing: Facing) -> Self {
        Self {
            frame: sprite.frame(frame).clone(),
            corners: sprite.corners(frame, facing).map(|corner| feet + corner),
            tint: Vec3::ONE,
            flash: 0.0,
        }
    }

    /// For a body with no rig to remember its earlier ticks. `time` is in seconds, and it is drawn where it was
    /// `lag` seconds ago.
    pub(in crate::view) fn without_rig(
        sprite: &Sprite,
        creature: &CreatureView,
        time: f32,
        lag: f32,
    ) -> Self {
        let (body, age) = (&creature.actor.body, creature.pose_time.ticks as f32 * DT);
        let shown = match creature.pose.as_deref().and_then(|name| sprite.named(name)) {
            Some(pose) if creature.health == 0 => pose.once(age),
            Some(pose) => pose.looped(age),
            None => sprite.moving(creature.motion(), time),
        };
        let feet = Vec2::Y * body.size.y / 2.0;
        let transform =
            Affine2::from_angle_translation(creature.angle(), body.centre() - body.velocity * lag);
        Self::standing(sprite, shown, feet, creature.facing_along_surface()).transformed(transform)
    }

    /// That of a creature, or else of the player, if it has one.
    pub fn in_world(world: &World, creature: Option<&Creature>) -> Option<Self> {
        let sprites = world.content().sprites();
        let (sprite, view) = match creature {
            Some(it) => (sprites.of_kind(it.kind)?, creature_view(it, world, world.terrain(it.room))?),
            None => (sprites.player.as_ref()?, player_view(world).as_creature?),
        };
        Some(Self::without_rig(sprite, &view, (world.now() % CLOCK_PERIOD) as f32 * DT, 0.0))
    }

    pub(in crate::view) fn of_beacon(sprite: &Sprite, cell: Cell, frame: InterpolatedFrame) -> Self {
        let shown = match sprite.own(Motion::Lit) {
            Some(lit) if frame.snapshot.beacon_lit => lit.looped(frame.state.beacon_ticks as f32 * DT),
            _ => sprite.moving(Motion::Idle, frame.time()),
        };
        Self::standing(sprite, shown, cell.feet(), Facing::Right)
    }

    pub fn transformed(self, transform: Affine2) -> Self {
        Self { corners: self.corners.map(|corner| transform.transform_point2(corner)), ..self }
    }
}
