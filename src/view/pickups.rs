//! What the player gathers: an ember, unless the game gives it a look of its own.

use glam::{Affine2, Vec2, Vec3, vec2};

use super::draw::{EMBER, FLAME, Fill, SolidAndGlowMeshes, WARNING, rgb};
use super::sprites::PlacedSprite;
use super::state::InterpolatedFrame;
use crate::content::{GameInfo, Motion};
use crate::geometry::Facing;

/// `None` for an ember. A pickup with a name or a look of its own is a coin, wherever no sprite stands for it.
pub fn coin_colour(game: &GameInfo) -> Option<Vec3> {
    match &game.pickup.look {
        Some(own) if own.sites.contains_key("colour") => Some(rgb(own.look.colour)),
        None if game.pickup.name == "ember" => None,
        _ => Some(WARNING),
    }
}

/// One that lies in the room. `at` is the middle of its cell.
pub fn paint_loose_pickup(
    frame: InterpolatedFrame,
    at: Vec2,
    meshes: &mut SolidAndGlowMeshes,
    sprites: &mut Vec<PlacedSprite>,
) {
    let time = frame.time();
    match &frame.snapshot.pickup_sprite {
        Some(sprite) => {
            let shown = sprite.moving(Motion::Idle, time);
            sprites.push(PlacedSprite::standing(sprite, shown, at + Vec2::Y * 0.5, Facing::Right));
        }
        None => paint_pickup(frame, at + Vec2::Y * 0.08 * (time * 2.0 + at.x).sin(), 1.0, meshes, sprites),
    }
}

/// `at` is its middle.
pub fn paint_pickup(
    frame: InterpolatedFrame,
    at: Vec2,
    size: f32,
    meshes: &mut SolidAndGlowMeshes,
    sprites: &mut Vec<PlacedSprite>,
) {
    let (game, time) = (&frame.snapshot.game, frame.time());
    if game.pickup.look.as_ref().is_some_and(|own| own.look.hidden) {
        return;
    }
    if let Some(sprite) = &frame.snapshot.pickup_sprite {
        let (shown, feet) = (sprite.moving(Motion::Idle, time), Vec2::Y * sprite.middle());
        let transform = Affine2::from_scale_angle_translation(Vec2::splat(size), 0.0, at);
        sprites.push(PlacedSprite::standing(sprite, shown, feet, Facing::Right).transformed(transform));
    } else if let Some(colour) = coin_colour(game) {
        paint_coin(colour, at, size, time, meshes);
    } else {
        paint_ember(at, size, time, meshes);
    }
}

fn paint_coin(colour: Vec3, at: Vec2, size: f32, time: f32, meshes: &mut SolidAndGlowMeshes) {
    let width = 0.25 + 0.75 * (time * 2.5 + at.x).cos().abs();
    for (radius, shade) in [(0.28 * size, 0.7), (0.21 * size, 1.0)] {
        meshes.solid.ellipse(at, Vec2::X * radius * width, Vec2::Y * radius, Fill::plain(colour * shade));
    }
    meshes.glow.halo(at, 0.8 * size, Fill::glow(colour * 0.25));
}

fn paint_ember(at: Vec2, size: f32, time: f32, meshes: &mut SolidAndGlowMeshes) {
    let flicker = |pace: f32| (time * pace + at.x * 3.0).sin();
    for (radius, height, colour) in [(0.17, 0.46, EMBER), (0.1, 0.24, FLAME)] {
        let tip = at + vec2(0.06 * flicker(6.0), -height * (1.0 + 0.12 * flicker(9.0))) * size;
        meshes.solid.capsule(at, radius * size, tip, 0.01, Fill::plain(colour));
    }
    meshes.glow.halo(at, 1.2 * size, Fill::glow(EMBER * (0.5 + 0.06 * flicker(5.0))));
    for spark in 0..3 {
        let risen = (time * 0.6 + spark as f32 / 3.0).fract();
        let place = at + vec2(0.2 * (risen * 5.0 + spark as f32 * 2.0).sin(), -0.3 - risen) * size;
        meshes.glow.disc(place, 0.035, Fill::glow(EMBER * (1.0 - risen)));
    }
}
