//! What lies behind every layer, and the light that falls between them. Both are laid out from the
//! middle of the screen, in tiles.

use glam::Vec3;

use crate::geometry::{Vec2, floor, vec2};
use crate::view::dawn::AirColours;
use crate::view::draw::{ArtSeed, EMBER, FLAME, Fill, Mesh, PALE, smoothstep};
use crate::view::theme::RoomTheme;

const GRID: (usize, usize) = (14, 8);
const SHAFT_GAP: f32 = 9.0;

fn moon_at(half: Vec2, seed: ArtSeed) -> Vec2 {
    half * vec2(0.2 + 0.35 * seed.value(), -0.52)
}

/// `moon` is its radius, and `reflectance` is how much lamplight the open air catches.
pub fn paint_sky(
    mesh: &mut Mesh,
    colours: AirColours,
    moon: f32,
    half: Vec2,
    seed: ArtSeed,
    reflectance: f32,
) {
    let air = |at: Vec2| {
        // The same blend as the layers' haze in backdrop.vert.glsl.
        let plain = colours.haze.lerp(colours.sky, 0.4 - 0.6 * at.y / half.y);
        let aura = moon.powi(2) / (moon.powi(2) + at.distance_squared(moon_at(half, seed)) * 0.1 + 1e-6);
        (at, Fill { alpha: reflectance, ..Fill::plain(plain.lerp(colours.haze * 1.3, aura * 0.8)) })
    };
    let place = |col, row| vec2(col as f32 / GRID.0 as f32, row as f32 / GRID.1 as f32) * 2.0 - 1.0;
    for row in 0..GRID.1 {
        mesh.strip((0..=GRID.0).map(|col| [row, row + 1].map(|row| air(half * place(col, row)))));
    }
}

/// With its stars and clouds. Below a `strength` of 1 the sky shows through it, and it has no halo.
pub fn paint_moon(mesh: &mut Mesh, theme: &RoomTheme, half: Vec2, seed: ArtSeed, time: f32, strength: f32) {
    if theme.moon == 0.0 {
        return;
    }
    let (moon, moonlight) = (moon_at(half, seed), theme.haze.lerp(PALE, 0.72) * 0.9);
    let mut rng = seed.rng();
    for _ in 0..70 {
        let at = half * vec2(rng.signed(1.0), rng.range(-1.0, -0.1));
        let twinkle = 0.75 + 0.25 * (time * rng.range(0.5, 2.0) + at.x).sin();
        let shine = rng.range(0.15, 0.7) * twinkle * (-at.y / half.y);
        mesh.disc(at, rng.range(0.02, 0.04), Fill::translucent(PALE, shine));
    }
    let mut crater = Fill::translucent(Vec3::ZERO, 0.045);
    if strength >= 1.0 {
        mesh.halo(moon, theme.moon * 4.0, Fill::glow(theme.haze * 0.22));
        crater = Fill::plain(moonlight * 0.955);
    }
    mesh.disc(moon, theme.moon, Fill::translucent(moonlight, strength));
    for _ in 0..9 {
        let at = moon + Vec2::from_angle(rng.signed(3.2)) * rng.range(0.2, 0.72) * theme.moon;
        mesh.disc(at, theme.moon * rng.range(0.07, 0.24), crater);
    }
    let vapour = Fill::translucent(theme.haze * 0.75, strength * strength);
    for cloud in 0..9 {
        let lap = half.x * 2.0 + 16.0;
        let x = (rng.range(0.0, lap) + time * rng.range(0.04, 0.12)) % lap - lap / 2.0;
        let centre = vec2(x, half.y * (-0.85 + 0.085 * cloud as f32));
        let (length, thickness) = (rng.range(3.0, 7.5), rng.range(0.2, 0.45));
        mesh.strip((0..=20).map(|step| {
            let t = step as f32 / 10.0 - 1.0;
            let swell = (1.0 - t * t) * thickness;
            let billow = 0.4 + 1.6 * seed.with(cloud).noise(t * 4.0);
            let edge = |y, alpha| (centre + vec2(t * length, y), vapour.faded(alpha));
            [edge(-swell * billow, 0.3), edge(swell * 0.35, 0.08)]
        }));
    }
}

/// `scroll` is how far they have moved with the camera.
pub fn paint_shafts(mesh: &mut Mesh, theme: &RoomTheme, half: Vec2, seed: ArtSeed, time: f32, scroll: f32) {
    if theme.shafts == 0.0 {
        return;
    }
    let slots = floor((scroll - half.x) / SHAFT_GAP) - 1..=floor((scroll + half.x + half.y) / SHAFT_GAP) + 1;
    for slot in slots {
        let mut rng = seed.with(slot).rng();
        let top = vec2((slot as f32 + rng.range(0.0, 0.7)) * SHAFT_GAP - scroll, -half.y);
        let foot = top + vec2(-0.8, 1.75) * half.y;
        let width = rng.range(0.5, 1.7);
        let breath = smoothstep(0.6 + 0.4 * (time * rng.range(0.15, 0.35) + rng.signed(3.0)).sin());
        let light = Fill::glow(theme.haze * 0.24 * theme.shafts * breath);
        mesh.strip([(-1.0, 0.0), (-0.6, 1.0), (0.4, 0.7), (1.0, 0.0)].map(|(across, strength)| {
            let side = Vec2::X * across * width;
            [(top + side, light.faded(strength)), (foot + side * 1.9, Fill::CLEAR)]
        }));
    }
}

/// Far beacons, which catch one after another as `beacon_fire` goes from 0 to 1.
pub fn paint_far_beacons(mesh: &mut Mesh, half: Vec2, beacon_fire: f32, time: f32) {
    let places = [(-0.62, -0.08), (0.74, 0.02), (-0.86, 0.1), (0.48, -0.16), (-0.36, 0.06)];
    for (index, place) in places.into_iter().enumerate() {
        let flicker = 0.85 + 0.15 * (time * 7.0 + index as f32 * 2.0).sin();
        let shine = smoothstep(beacon_fire * 8.0 - 3.0 - index as f32) * flicker;
        if shine > 0.0 {
            let at = half * Vec2::from(place);
            mesh.halo(at, 1.3, Fill::glow(EMBER * 0.7 * shine));
            mesh.leaf(at + Vec2::Y * 0.12, at - Vec2::Y * 0.3 * shine, 0.18, Fill::translucent(FLAME, shine));
        }
    }
}
