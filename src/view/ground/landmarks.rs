//! The fixed things that a room's legend places: exits, pipes, dens and shelters.

use std::f32::consts::{PI, TAU};

use glam::vec3;

use super::{IRON, StaticRoomArt, WOOD};
use crate::geometry::{Cell, CellRect, Vec2, vec2};
use crate::level::Tile;
use crate::view::draw::{ArtRng, Fill, Mesh, PALE, bezier};

const DARK_OPENING: Fill = Fill::new(vec3(0.015, 0.02, 0.035), vec3(0.04, 0.028, 0.025));

pub(super) fn paint_landmarks(art: &StaticRoomArt, area: CellRect, mesh: &mut Mesh) {
    let room = &art.room;
    for &cell in room.shelters.iter().filter(|&&cell| area.contains(cell)) {
        shelter(art, cell, mesh);
    }
    for sign in room.signs.iter().filter(|sign| area.contains(sign.cell)) {
        signpost(art, sign.cell, mesh);
    }
    for den in room.dens.iter().filter(|den| area.contains(den.cell)) {
        paint_den(art, den.cell, mesh);
    }
    for (pair, ends) in room.pipes.iter().enumerate() {
        for &cell in ends.iter().filter(|&&cell| area.contains(cell)) {
            pipe(art, cell, pair, mesh);
        }
    }
    // A map with art has its own doors.
    for exit in room.exits.iter().filter(|_| !art.has_map_art()) {
        for &cell in exit.cells.iter().filter(|&&cell| area.contains(cell)) {
            if edge_direction(art, cell).is_none() && !exit.cells.contains(&cell.offset(0, 1)) {
                let rows = (1..3).take_while(|&rows| exit.cells.contains(&cell.offset(0, -rows))).count();
                let size = vec2(0.55, 1.2 + rows as f32 * 0.6);
                archway(art, cell.feet(), size, &mut art.rng(cell, "door"), mesh);
            }
        }
    }
}

/// The way off the edge of the room, for a cell on that edge.
fn edge_direction(art: &StaticRoomArt, cell: Cell) -> Option<Vec2> {
    let sides = [(-1, 0), (1, 0), (0, 1), (0, -1)];
    let side = sides.into_iter().find(|&(cols, rows)| art.fixed.index(cell.offset(cols, rows)).is_none());
    side.map(|(cols, rows)| vec2(cols as f32, rows as f32))
}

/// The pale glow that marks a way on and a safe place, which shows in the dark too. A shelter's flame goes in
/// `behind`, so that it does not blot out the player.
pub fn paint_landmark_lights(
    art: &StaticRoomArt,
    area: CellRect,
    time: f32,
    behind: &mut Mesh,
    glow: &mut Mesh,
) {
    let light = art.theme.haze.lerp(PALE, 0.35);
    for exit in art.room.exits.iter().filter(|exit| !exit.is_seam()) {
        for &cell in exit.cells.iter().filter(|&&cell| area.contains(cell)) {
            let Some(out) = edge_direction(art, cell) else {
                glow.halo(cell.centre(), 1.0, Fill::glow(light * 0.45));
                continue;
            };
            let edge = cell.centre() + out * 0.5;
            glow.strip([(0.0, 0.62), (0.7, 0.3), (1.6, 0.1), (2.8, 0.0)].map(|(inward, strength)| {
                [-0.5, 0.5].map(|side| {
                    // It fades toward the top, or it would show as a box.
                    let is_top = (out.perp() * side).y < 0.0 && !exit.cells.contains(&cell.offset(0, -1));
                    let fill = if is_top { Fill::CLEAR } else { Fill::glow(light * strength) };
                    (edge - out * inward + out.perp() * side, fill)
                })
            }));
        }
    }
    for &cell in art.room.shelters.iter().filter(|&&cell| area.contains(cell)) {
        let (bowl, spark) = (cell.feet() - Vec2::Y * 0.75, art.theme.spark);
        glow.halo(bowl - Vec2::Y * 0.2, 1.9, Fill::glow(spark * (0.24 + 0.03 * (time * 3.1).sin())));
        let flames = [(-0.1, 0.36, 7.0, 0.7), (0.1, 0.42, 5.7, 0.8), (0.0, 0.62, 4.3, 1.0)];
        for (across, height, pace, heat) in flames {
            let tip =
                vec2(across + 0.06 * (time * pace).sin(), -height * (1.0 + 0.15 * (time * pace * 1.7).sin()));
            behind.leaf(bowl + vec2(across, 0.08), bowl + tip, 0.22, Fill::plain(spark * heat));
        }
    }
}

/// A dark opening in a frame of dressed stone. `size` is half its width, and the height of its sides.
fn archway(art: &StaticRoomArt, foot: Vec2, size: Vec2, rng: &mut ArtRng, mesh: &mut Mesh) {
    let arch_centre = foot - Vec2::Y * size.y;
    mesh.disc(arch_centre, size.x + 0.3, art.rock());
    mesh.rect(arch_centre - Vec2::X * (size.x + 0.3), foot + Vec2::X * (size.x + 0.3), art.rock());
    mesh.disc(arch_centre, size.x, DARK_OPENING);
    mesh.rect(arch_centre - Vec2::X * size.x, foot + Vec2::X * size.x, DARK_OPENING);
    for stone in 0..7 {
        let out = if stone == 3 { 0.5 } else { rng.range(0.3, 0.38) };
        let angle = |turn: f32| -PI * (stone as f32 + turn) / 7.0;
        let edge = |turn, out: f32| arch_centre + Vec2::from_angle(angle(turn)) * (size.x + out);
        let fill = art.stone().shaded(rng.range(0.75, 1.05));
        mesh.polygon([edge(0.05, 0.0), edge(0.05, out), edge(0.95, out), edge(0.95, 0.0)], fill);
    }
    let layers = (size.y / 0.4) as u32;
    for (layer, side) in (0..layers).flat_map(|layer| [(layer, -1.0), (layer, 1.0)]) {
        let y = |t: f32| size.y * (layer as f32 + t) / layers as f32;
        let out = size.x + 0.28 + 0.12 * (layer % 2) as f32;
        let fill = art.stone().shaded(rng.range(0.65, 0.95));
        mesh.rect(arch_centre + vec2(side * size.x, y(0.06)), arch_centre + vec2(side * out, y(0.94)), fill);
    }
}

/// A roofed shrine with a bowl of cold fire.
fn shelter(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut rng = art.rng(cell, "shelter");
    let foot = cell.feet();
    archway(art, foot, vec2(0.75, 1.3), &mut rng, mesh);
    for side in [-1.0, 1.0] {
        let eave =
            bezier(foot + vec2(0.0, -3.0), foot + vec2(side * 0.8, -2.2), foot + vec2(side * 1.75, -2.05), 6);
        mesh.ribbon(&eave, |t| 0.34 - 0.18 * t, WOOD.shaded(0.5));
        let shingles: Vec<Vec2> = eave.iter().map(|&at| at - Vec2::Y * 0.12).collect();
        mesh.ribbon(&shingles, |_| 0.09, WOOD);
    }
    mesh.disc(foot - Vec2::Y * 3.08, 0.17, WOOD);
    let profile = [(0.3, 0.0), (0.22, -0.1), (0.07, -0.18), (0.07, -0.48), (0.26, -0.58), (0.34, -0.76)];
    let metal = Fill::plain(art.theme.spark * 0.3);
    mesh.strip(profile.map(|(x, y)| [(foot + vec2(-x, y), metal), (foot + vec2(x, y), metal.shaded(0.6))]));
}

/// A leaning slab with glowing lines of script.
fn signpost(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut rng = art.rng(cell, "sign");
    let lean = Vec2::from_angle(rng.signed(0.08));
    let at = |(x, y): (f32, f32)| cell.feet() + lean.rotate(vec2(x, -y));
    let outline = [(-0.4, -0.1), (-0.36, 0.85), (-0.2, 1.08), (0.12, 1.14), (0.36, 0.9), (0.4, -0.1)];
    mesh.polygon(outline.map(at), art.stone().shaded(0.4));
    mesh.polygon(outline.map(|(x, y)| at((x * 0.84, y * 0.94))), art.stone().shaded(0.62));
    for y in [0.8, 0.6, 0.4] {
        let gap = rng.signed(0.1);
        for (from, to) in [(-0.2, gap - 0.04), (gap + 0.04, 0.2)] {
            mesh.line(at((from, y)), at((to, y)), 0.06, Fill::plain(art.theme.spark * 0.85));
        }
    }
}

/// A hole in a heap of sticks and bones.
fn paint_den(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut rng = art.rng(cell, "den");
    let on_floor = art.tile(cell.offset(0, 1)) != Tile::Air;
    let centre = if on_floor { cell.feet() - Vec2::Y * 0.32 } else { cell.centre() };
    let round = |turn: f32, radius: f32| {
        let at = centre + Vec2::from_angle(turn) * vec2(1.15, 1.0) * radius;
        vec2(at.x, at.y.min(if on_floor { cell.feet().y + 0.05 } else { f32::MAX }))
    };
    mesh.polygon((0..14).map(|step| round(step as f32 * TAU / 14.0, 0.72)), WOOD.shaded(0.22));
    let bone = Fill::new(PALE * 0.4, PALE * 0.75);
    for _ in 0..34 {
        let (turn, radius) = (rng.range(0.0, TAU), rng.range(0.55, 0.78));
        let from = round(turn, radius);
        let to = round(turn + rng.range(0.5, 0.9), radius + rng.range(-0.1, 0.25));
        let fill = if rng.chance(0.1) { bone } else { WOOD.shaded(rng.range(0.3, 0.7)) };
        mesh.line(from, to, 0.055, fill);
    }
    mesh.polygon((0..12).map(|step| round(step as f32 * TAU / 12.0, rng.range(0.42, 0.5))), DARK_OPENING);
}

/// A flanged mouth. The two ends of a pipe show the same number of glowing studs.
fn pipe(art: &StaticRoomArt, cell: Cell, pair: usize, mesh: &mut Mesh) {
    let centre = cell.centre();
    mesh.disc(centre, 0.62, IRON.shaded(0.6));
    mesh.ring(centre, 0.47, 0.14, IRON.shaded(1.5));
    mesh.disc(centre, 0.41, IRON.shaded(0.35));
    mesh.disc(centre + vec2(0.0, 0.04), 0.33, DARK_OPENING);
    for bolt in 0..8 {
        mesh.disc(centre + Vec2::from_angle((bolt as f32 + 0.5) * TAU / 8.0) * 0.56, 0.035, IRON.shaded(2.0));
    }
    let studs = pair % 5 + 1;
    for stud in 0..studs {
        let turn = -PI / 2.0 + (stud as f32 - (studs - 1) as f32 / 2.0) * 0.42;
        mesh.disc(centre + Vec2::from_angle(turn) * 0.48, 0.065, Fill::plain(art.theme.spark));
    }
}
