//! A fixed light: a brazier on a floor or a hanging lantern, and the area that it lights.

use glam::vec3;

use crate::geometry::{Vec2, vec2};
use crate::level::FixedLight;
use crate::view::draw::{FLAME, Fill, Mesh, rgb};
use crate::view::ground::StaticRoomArt;
use crate::view::lights::{MAX_LIGHTS, rim};
use crate::view::state::InterpolatedFrame;

/// It stands in its own light, which must not wash it out.
const BLACK_IRON: Fill = Fill::new(vec3(0.2, 0.22, 0.28), vec3(0.13, 0.09, 0.07));
const LONGEST_CHAIN: i32 = 12;

/// `areas` lies behind the terrain. A fixed light gives no creature away, so its area shows out of sight too.
pub fn paint_lights(
    art: &StaticRoomArt,
    frame: InterpolatedFrame,
    areas: &mut Mesh,
    solid: &mut Mesh,
    glow: &mut Mesh,
) {
    let shown = |light: &&FixedLight| frame.view.cells(light.radius as i32 + 1).contains(light.cell);
    for light in art.room.lights.iter().filter(shown) {
        paint_holder(art, light, solid);
    }
    let mut burning: Vec<_> = frame.snapshot.fixed_lights().filter(shown).collect();
    burning.sort_by(|a, b| a.at().distance(frame.eye()).total_cmp(&b.at().distance(frame.eye())));
    for (index, light) in burning.into_iter().enumerate() {
        paint_flame(light, art.room.terrain.has_floor(light.cell), frame.time(), solid, glow);
        if index < MAX_LIGHTS {
            paint_area(light, &rim(frame, light.at(), light.radius), areas);
        }
    }
}

/// It ends in an edge, since that is where the player starts to be seen.
fn paint_area(light: &FixedLight, rim: &[Vec2], mesh: &mut Mesh) {
    let colour = rgb(light.colour);
    let edge = rim.iter().map(|&at| (at, Fill::glow(colour * 0.085)));
    mesh.triangle_fan([(light.at(), Fill::glow(colour * 0.11))].into_iter().chain(edge));
    mesh.polyline(rim, 0.05, Fill::glow(colour * 0.16));
}

fn paint_holder(art: &StaticRoomArt, light: &FixedLight, mesh: &mut Mesh) {
    let (at, foot) = (light.at(), light.cell.feet());
    let from_centre = |points: [(f32, f32); 4]| points.map(|(x, y)| at + vec2(x, y));
    if art.room.terrain.has_floor(light.cell) {
        for side in [-0.26, 0.0, 0.26] {
            mesh.line(at, foot + Vec2::X * side, 0.07, BLACK_IRON);
        }
        mesh.polygon(from_centre([(-0.42, -0.2), (0.42, -0.2), (0.2, 0.1), (-0.2, 0.1)]), BLACK_IRON);
        return;
    }
    let ceiling = (1..=LONGEST_CHAIN).find(|&rows| art.tile(light.cell.offset(0, -rows)).has_wall());
    let wall = [-1, 1].into_iter().find(|&cols| art.tile(light.cell.offset(cols, 0)).has_wall());
    let hook = at - Vec2::Y * 0.5;
    match (wall, ceiling) {
        (Some(cols), _) => mesh.line(hook, hook + Vec2::X * cols as f32 * 0.6, 0.07, BLACK_IRON),
        (None, Some(rows)) => mesh.line(hook, at - Vec2::Y * (rows as f32 - 0.4), 0.05, BLACK_IRON),
        (None, None) => mesh.spike(hook, hook - Vec2::Y * 4.0, 0.06, BLACK_IRON),
    }
    mesh.polygon(from_centre([(-0.07, -0.52), (0.07, -0.52), (0.32, -0.28), (-0.32, -0.28)]), BLACK_IRON);
    mesh.polyline(&from_centre([(-0.25, -0.3), (-0.19, 0.3), (0.19, 0.3), (0.25, -0.3)]), 0.06, BLACK_IRON);
}

fn paint_flame(light: &FixedLight, is_brazier: bool, time: f32, solid: &mut Mesh, glow: &mut Mesh) {
    let (colour, flicker) = (rgb(light.colour), |pace: f32| (time * pace + light.at().x * 3.0).sin());
    let (base, size) =
        if is_brazier { (light.at() - Vec2::Y * 0.36, 1.0) } else { (light.at() + Vec2::Y * 0.12, 0.55) };
    let core = colour.lerp(FLAME, 0.75);
    for (across, radius, height, colour) in [
        (-0.16, 0.13, 0.45, colour),
        (0.16, 0.13, 0.52, colour),
        (0.0, 0.18, 0.8, colour),
        (0.0, 0.11, 0.4, core),
    ] {
        let from = base + Vec2::X * across * size;
        let tip =
            from + vec2(0.07 * flicker(6.0 + height), -height * (1.0 + 0.14 * flicker(9.0 + height))) * size;
        solid.capsule(from, radius * size, tip, 0.01, Fill::plain(colour));
    }
    glow.halo(base, 1.5, Fill::glow(colour * (0.2 + 0.04 * flicker(5.0))));
}
