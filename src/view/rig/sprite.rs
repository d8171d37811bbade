//! A rig whose look is a sprite: it stands, turns and grows as a skeleton does.

use std::f32::consts::PI;

use glam::{Affine2, Vec2, Vec3, vec2};

use super::CreatureRig;
use super::motion::RigGround;
use crate::content::Motion;
use crate::view::draw::{DANGER, lerp, smoothstep};
use crate::view::snapshot::CreatureView;
use crate::view::sprites::{PlacedSprite, SpriteAnimator};

/// Seconds that a sprite with no death of its own takes to turn onto its back, and how dark it goes.
const TOPPLE_TIME: f32 = 0.25;
const CORPSE_SHADE: f32 = 0.55;

pub(super) struct RigSprite {
    animator: SpriteAnimator,
    /// From the middle of the body down to the ground. On a slope, a box rests on its corner.
    drop: f32,
}

impl RigSprite {
    /// One tick later, or `None` if the creature has no sprite. `centre` is what the rig turns about.
    pub fn advanced(
        before: Option<Self>,
        creature: &CreatureView,
        centre: Vec2,
        ground: RigGround,
    ) -> Option<Self> {
        let (sprite, body) = (creature.sprite.clone()?, &creature.actor.body);
        let animator = match before {
            Some(Self { mut animator, .. }) => {
                animator.sprite = sprite;
                animator.advance(creature);
                animator
            }
            None => SpriteAnimator::new(sprite, creature),
        };
        let feet = ground.at(body, body.feet.x).unwrap_or(body.feet.y);
        Some(Self { animator, drop: feet - centre.y })
    }

    pub fn height(&self) -> f32 {
        self.animator.sprite.height()
    }
}

impl CreatureRig {
    pub fn sprite_frame(&self) -> Option<usize> {
        Some(self.sprite.as_ref()?.animator.frame)
    }

    pub fn placed_sprite(&self, creature: &CreatureView, blend: f32) -> Option<PlacedSprite> {
        let (RigSprite { animator, drop }, placement) = (self.sprite.as_ref()?, self.placement(blend));
        let (sprite, creature) = (&animator.sprite, self.upright.as_ref().unwrap_or(creature));
        let (actor, feet) = (&creature.actor, placement.centre + Vec2::Y * *drop);
        let mut placed = PlacedSprite::standing(sprite, animator.frame, Vec2::ZERO, actor.facing);
        let mut squash = 1.0;
        if sprite.own(Motion::Crouch).or(sprite.own(Motion::Crawl)).is_none() {
            squash = (actor.body.size.y / actor.standing_height).min(1.0);
        }
        let mut upright = Affine2::from_scale_angle_translation(vec2(1.0, squash), 0.0, feet);
        if let Some(age) = animator.toppling {
            let (turned, middle) = (smoothstep(age / TOPPLE_TIME), Vec2::Y * sprite.middle());
            let turn = Affine2::from_angle_translation(-actor.facing.sign() * PI * turned, -middle);
            upright = upright * turn * Affine2::from_translation(middle);
            placed.tint = Vec3::splat(lerp(1.0, CORPSE_SHADE, turned));
        }
        let (white, red) = (animator.flash().max(self.pose.flash), self.pose.warning * 0.8);
        if white > 0.02 || red > 0.02 {
            (placed.tint, placed.flash) =
                if white > red { (Vec3::ONE, white) } else { (Vec3::ONE.lerp(DANGER, red), red / 2.0) };
        }
        Some(placed.transformed(placement.transform() * upright))
    }
}
