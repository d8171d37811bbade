//! Motes, drizzle and the rain. All are functions of place and time, so they need no memory.

use std::f32::consts::TAU;

use glam::Vec3;

use super::draw::{ArtSeed, Fill, Mesh, PALE, circle, lerp};
use super::state::InterpolatedFrame;
use super::theme::RoomTheme;
use crate::geometry::{Cell, Vec2, floor, vec2};
use crate::level::Tile;

/// Each square of this side has one mote and its own drops.
const PATCH: f32 = 4.0;
/// Drops in a patch, in a theme's heaviest drizzle and in the full rain.
const DRIZZLE: f32 = 4.0;
const DOWNPOUR: f32 = 26.0;

pub fn paint_weather(theme: &RoomTheme, frame: InterpolatedFrame, mesh: &mut Mesh) {
    let (snapshot, view, time, rain) = (frame.snapshot, frame.view, frame.time(), frame.state.rain_strength);
    let cover = snapshot.tuning.rain.cover;
    let is_exposed = |at: Vec2| snapshot.room.shelters.iter().all(|cell| cell.feet().distance(at) > cover);
    let drizzle = if snapshot.game.has_rain { theme.drizzle * DRIZZLE } else { 0.0 };
    let water = theme.haze.lerp(PALE, rain * 0.5);
    if rain > 0.0 {
        for shelter in &snapshot.room.shelters {
            let dome: Vec<Vec2> = circle(48).skip(24).map(|unit| shelter.feet() + unit * cover).collect();
            mesh.polygon(dome.iter().copied(), Fill::glow(theme.spark * 0.07 * rain));
            mesh.ribbon(&dome, |_| 0.05, Fill::glow(theme.spark * 0.5 * rain.sqrt()));
        }
        paint_splashes(frame, water, is_exposed, mesh);
    }
    let (min, max) = ((view.centre - view.half) / PATCH, (view.centre + view.half) / PATCH);
    for row in floor(min.y) - 1..=floor(max.y) + 1 {
        for col in floor(min.x) - 1..=floor(max.x) + 1 {
            let mut rng = ArtSeed::named("weather").with(col).with(row).rng();
            let corner = vec2(col as f32, row as f32) * PATCH;
            let mut wave = |pace: f32| (time * pace * rng.range(0.6, 1.4) + rng.signed(TAU)).sin();
            let (at, shine) = (corner + vec2(wave(0.2), wave(0.15)) * PATCH * 0.6, wave(0.7) * (1.0 - rain));
            if shine > 0.0 {
                mesh.disc(at, 0.035, Fill::glow(theme.spark * shine * 0.7));
                mesh.halo(at, 0.22, Fill::glow(theme.spark * shine * 0.22));
            }
            let fall = vec2(lerp(-0.7, -1.3, rain), PATCH);
            for _ in 0..rng.count(drizzle + rain * rain * DOWNPOUR) {
                let fallen = (time * rng.range(4.0, 6.5) + rng.range(0.0, 1.0)).fract();
                let tip = corner + vec2(rng.range(0.0, PATCH), rng.signed(PATCH / 2.0)) + fall * fallen;
                if is_exposed(tip) && !snapshot.terrain.tile(Cell::containing(tip)).has_wall() {
                    let fill = Fill::glow(water * lerp(0.9, 1.5, rain) * fallen * (1.0 - fallen));
                    mesh.spike(tip, tip - fall * lerp(0.22, 0.4, rain), 0.04, fill);
                }
            }
        }
    }
}

fn paint_splashes(frame: InterpolatedFrame, water: Vec3, is_exposed: impl Fn(Vec2) -> bool, mesh: &mut Mesh) {
    let terrain = &frame.snapshot.terrain;
    let is_floor = |cell: &Cell| {
        matches!(terrain.tile(*cell), Tile::Solid | Tile::Platform)
            && !terrain.tile(cell.offset(0, -1)).has_wall()
    };
    for cell in frame.view.cells(0).cells().filter(is_floor) {
        let seed = ArtSeed::named("splash").with(cell.col).with(cell.row);
        let beats = frame.time() * 5.0 + seed.value();
        let (mut rng, progress) = (seed.with(floor(beats)).rng(), beats.fract());
        let at = cell.bounds().min + Vec2::X * rng.range(0.0, 1.0);
        if rng.chance(frame.state.rain_strength) && is_exposed(at) {
            for dir in [vec2(-0.8, -0.7), vec2(rng.signed(0.2), -1.1), vec2(0.8, -0.7)] {
                let reach = dir * (0.08 + 0.25 * progress);
                mesh.spike(at + reach, at + reach * 0.3, 0.05, Fill::glow(water * 0.7 * (1.0 - progress)));
            }
        }
    }
}
