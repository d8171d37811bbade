//! Motes, drizzle and the rain. All are functions of place and time, so they need no memory.

use std::f32::consts::TAU;

use glam::Vec3;

use super::camera::CameraView;
use super::chance::{ArtSeed, mix};
use super::ink::{Fill, PALE};
use super::mesh::{Mesh, circle};
use super::stage::FrameState;
use super::theme::RoomTheme;
use crate::geometry::{Cell, Vec2, floor, vec2};
use crate::level::Tile;

/// Each square of this side has one mote and its own drops.
const PATCH: f32 = 4.0;
/// Drops in a patch, in a theme's heaviest drizzle and in the full rain.
const DRIZZLE: f32 = 4.0;
const DOWNPOUR: f32 = 26.0;

pub fn paint_weather(theme: &RoomTheme, moment: FrameState, lens: CameraView, mesh: &mut Mesh) {
    let (scene, time, storm) = (moment.scene, moment.time(), moment.stage.storm);
    let cover = scene.tuning.rain.cover;
    let is_open = |at: Vec2| scene.room.shelters.iter().all(|shelter| shelter.feet().distance(at) > cover);
    let water = theme.haze.lerp(PALE, storm * 0.5);
    if storm > 0.0 {
        for shelter in &scene.room.shelters {
            let dome: Vec<Vec2> = circle(48).skip(24).map(|unit| shelter.feet() + unit * cover).collect();
            mesh.polygon(dome.iter().copied(), Fill::glow(theme.spark * 0.07 * storm));
            mesh.ribbon(&dome, |_| 0.05, Fill::glow(theme.spark * 0.5 * storm.sqrt()));
        }
        paint_splashes(moment, lens, water, is_open, mesh);
    }
    let (min, max) = ((lens.centre - lens.half) / PATCH, (lens.centre + lens.half) / PATCH);
    for row in floor(min.y) - 1..=floor(max.y) + 1 {
        for col in floor(min.x) - 1..=floor(max.x) + 1 {
            let mut dice = ArtSeed::named("weather").with(col).with(row).dice();
            let corner = vec2(col as f32, row as f32) * PATCH;
            let mut wave = |pace: f32| (time * pace * dice.range(0.6, 1.4) + dice.signed(TAU)).sin();
            let (at, shine) = (corner + vec2(wave(0.2), wave(0.15)) * PATCH * 0.6, wave(0.7) * (1.0 - storm));
            if shine > 0.0 {
                mesh.disc(at, 0.035, Fill::glow(theme.spark * shine * 0.7));
                mesh.halo(at, 0.22, Fill::glow(theme.spark * shine * 0.22));
            }
            let fall = vec2(mix(-0.7, -1.3, storm), PATCH);
            for _ in 0..dice.count(theme.drizzle * DRIZZLE + storm * storm * DOWNPOUR) {
                let fallen = (time * dice.range(4.0, 6.5) + dice.range(0.0, 1.0)).fract();
                let tip = corner + vec2(dice.range(0.0, PATCH), dice.signed(PATCH / 2.0)) + fall * fallen;
                if is_open(tip) && !scene.terrain.tile(Cell::containing(tip)).has_wall() {
                    let ink = Fill::glow(water * mix(0.9, 1.5, storm) * fallen * (1.0 - fallen));
                    mesh.spike(tip, tip - fall * mix(0.22, 0.4, storm), 0.04, ink);
                }
            }
        }
    }
}

fn paint_splashes(
    moment: FrameState,
    lens: CameraView,
    water: Vec3,
    is_open: impl Fn(Vec2) -> bool,
    mesh: &mut Mesh,
) {
    let terrain = &moment.scene.terrain;
    let is_floor = |cell: &Cell| {
        matches!(terrain.tile(*cell), Tile::Solid | Tile::Platform)
            && !terrain.tile(cell.offset(0, -1)).has_wall()
    };
    for cell in lens.cells(0).cells().filter(is_floor) {
        let seed = ArtSeed::named("splash").with(cell.col).with(cell.row);
        let beats = moment.time() * 5.0 + seed.value();
        let (mut dice, spent) = (seed.with(floor(beats)).dice(), beats.fract());
        let at = cell.bounds().min + Vec2::X * dice.range(0.0, 1.0);
        if dice.chance(moment.stage.storm) && is_open(at) {
            for way in [vec2(-0.8, -0.7), vec2(dice.signed(0.2), -1.1), vec2(0.8, -0.7)] {
                let reach = way * (0.08 + 0.25 * spent);
                mesh.spike(at + reach, at + reach * 0.3, 0.05, Fill::glow(water * 0.7 * (1.0 - spent)));
            }
        }
    }
}
