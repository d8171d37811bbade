//! Shallow water: its body, its surface, and the lights that glint on it.

use glam::{Vec3, vec3};

use super::floor_height;
use crate::geometry::{Cell, Vec2, vec2};
use crate::physics::Body;
use crate::sight::light_reaches;
use crate::view::draw::{Fill, LAMPLIGHT, Mesh, PALE, rgb, smoothstep};
use crate::view::ground::StaticRoomArt;
use crate::view::state::InterpolatedFrame;

/// Of the top cell. A crawling player's head stays above it.
pub const WATER_DEPTH: f32 = 0.42;
/// Where it lies on an open floor, and thins out to nothing.
const PUDDLE_DEPTH: f32 = 0.2;
const COLUMNS: usize = 6;
const BLUE: Vec3 = vec3(0.16, 0.42, 0.62);

pub(super) fn paint_water(
    art: &StaticRoomArt,
    frame: InterpolatedFrame,
    cell: Cell,
    bodies: &[Body],
    mesh: &mut Mesh,
) {
    let is_surface = !art.room.patches.is_water(cell.offset(0, -1));
    let columns = columns(art, cell, |x| {
        if is_surface { Some(wave(vec2(x, cell.feet().y), frame.time(), bodies)) } else { None }
    });
    let deep = Fill::translucent(BLUE.lerp(art.theme.sky, 0.5) * 0.6, 0.62);
    let upper = if is_surface { Fill::translucent(BLUE, 0.55) } else { deep };
    mesh.strip(columns.map(|[top, bed]| [(top, upper), (bed, deep)]));
    if is_surface {
        let line = Fill::translucent(BLUE.lerp(PALE, 0.6), 0.8);
        for pair in columns.windows(2).filter(|pair| pair.iter().any(|[top, bed]| top.y < bed.y)) {
            mesh.line(pair[0][0], pair[1][0], 0.045, line);
        }
        paint_glints(frame, cell, &columns, mesh);
    }
}

/// The top and the bed of the water across a cell. `wave_at` gives nothing for a cell that is full.
fn columns(
    art: &StaticRoomArt,
    cell: Cell,
    wave_at: impl Fn(f32) -> Option<f32>,
) -> [[Vec2; 2]; COLUMNS + 1] {
    let (foot, open_ends) = (cell.feet(), [-1, 1].map(|side| open_end(art, cell, side)));
    let level = if open_ends == [None; 2] { WATER_DEPTH } else { PUDDLE_DEPTH };
    std::array::from_fn(|index| {
        let across = index as f32 / COLUMNS as f32;
        let (x, bed) = (foot.x - 0.5 + across, floor_height(art.tile(cell), across));
        let to_ends = open_ends.into_iter().zip([across, 1.0 - across]);
        let share: f32 =
            to_ends.filter_map(|(cells, rest)| Some(smoothstep((cells? as f32 + rest) * 1.5))).product();
        let depth = wave_at(x).map_or(1.0, |wave| (level + wave) * share);
        [vec2(x, foot.y - depth.max(bed)), vec2(x, foot.y - bed)]
    })
}

/// How many cells of water lie to this side, if no wall or bank holds them in.
fn open_end(art: &StaticRoomArt, cell: Cell, side: i32) -> Option<i32> {
    let at = |cols: i32| cell.offset(side * cols, 0);
    let cells = (0..).take_while(|&cols| art.room.patches.is_water(at(cols + 1))).count() as i32;
    (!art.tile(at(cells)).has_wall() && !art.tile(at(cells + 1)).has_wall()).then_some(cells)
}

/// How far the surface is above its level: a slow swell, and rings round bodies that move.
fn wave(at: Vec2, time: f32, bodies: &[Body]) -> f32 {
    let ripple = |body: &Body| {
        let distance = body.feet.distance(at);
        let strength = (0.25 + body.velocity.length() / 8.0).min(1.0) * (1.0 - distance / 2.5).max(0.0);
        0.07 * strength * (distance * 7.0 - time * 10.0).sin()
    };
    0.018 * (at.x * 2.3 + time * 1.7).sin() + bodies.iter().map(ripple).sum::<f32>().clamp(-0.1, 0.1)
}

/// A light's reflection is a stack of wavering streaks, brightest straight under it.
fn paint_glints(frame: InterpolatedFrame, cell: Cell, columns: &[[Vec2; 2]], mesh: &mut Mesh) {
    let (snapshot, surface) = (frame.snapshot, cell.feet() - Vec2::Y * WATER_DEPTH);
    let lamp = (frame.eye(), frame.state.lamp_radius, LAMPLIGHT * (0.35 + 0.65 * frame.lamp_openness()));
    let fixed = snapshot.fixed_lights().map(|light| (light.at(), light.radius, rgb(light.colour)));
    for (at, radius, colour) in [lamp].into_iter().chain(fixed) {
        if !light_reaches(&snapshot.terrain, (at, radius), surface) {
            continue;
        }
        let spread = 1.3 + 0.25 * (surface.y - at.y).abs();
        for (row, sunk) in [0.0, 0.11, 0.22, 0.32].into_iter().enumerate() {
            mesh.strip(columns.iter().map(|&[top, bed]| {
                let shimmer = 0.55 + 0.45 * (top.x * 6.0 + frame.time() * 3.0 + row as f32 * 2.4).sin();
                let under = (1.0 - (top.x - at.x).abs() / (spread * (1.0 - sunk * 1.6))).max(0.0);
                let sheen = if row == 0 { 0.4 * (1.0 - top.distance(at) / radius).max(0.0) } else { 0.0 };
                let fill = Fill::glow(colour * (under * shimmer * 0.8 + sheen));
                [sunk - 0.02, sunk + 0.025].map(|down| (vec2(top.x, (top.y + down).min(bed.y)), fill))
            }));
        }
    }
}
