//! Platforms, ladders and spikes.

use glam::{Affine2, vec3};

use super::{IRON, StaticRoomArt, WOOD};
use crate::geometry::{Cell, Vec2, vec2};
use crate::level::Tile;
use crate::physics::SPIKE_HEIGHT;
use crate::view::draw::{ArtRng, Fill, Mesh};

/// In rows.
const SHORT_POST: i32 = 4;
const LONGEST_SUPPORT: i32 = 24;
const BONE: Fill = Fill::new(vec3(0.5, 0.56, 0.62), vec3(0.95, 0.86, 0.72));
const BLOOD: Fill = Fill::new(vec3(0.52, 0.16, 0.2), vec3(0.85, 0.14, 0.1));

pub(super) fn paint_fixture(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    match art.tile(cell) {
        Tile::Platform => platform(art, cell, mesh),
        Tile::Ladder => ladder(art, cell, mesh),
        Tile::Spikes => spikes(art, cell, mesh),
        Tile::Air if !art.has_map_art() => supports(art, cell, mesh),
        _ => {}
    }
}

/// One board, whose top is the edge that is stood on.
pub(super) fn plank(left: Vec2, length: f32, rng: &mut ArtRng, mesh: &mut Mesh) {
    let fill = WOOD.shaded(rng.range(0.75, 1.0));
    let (from, to) = (left + Vec2::X * 0.012, left + Vec2::X * (length - 0.012));
    let mut under = |at: Vec2| at + vec2(rng.signed(0.02), rng.range(0.17, 0.22));
    mesh.polygon([from, to, under(to), under(from)], fill.shaded(0.62));
    mesh.rect(from, to + Vec2::Y * 0.11, fill);
    mesh.rect(from - Vec2::Y * 0.01, to + Vec2::Y * 0.04, Fill::new(fill.dark * 2.1, fill.lit * 1.5));
}

fn platform(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut rng = art.rng(cell, "platform");
    let top = cell.centre() - Vec2::Y * 0.5;
    let beam = WOOD.shaded(0.42);
    mesh.rect(top + vec2(-0.5, 0.15), top + vec2(0.5, 0.3), beam);
    for side in [-1, 1] {
        let out = Vec2::X * side as f32;
        let brace_top = top - out * 0.35 + Vec2::Y * 0.2;
        match art.tile(cell.offset(side, 0)) {
            Tile::Platform | Tile::Ladder => {}
            Tile::Solid => mesh.line(brace_top, top + out * 0.62 + Vec2::Y, 0.14, beam),
            _ => bracket(cell, top + out * 0.25, mesh),
        }
    }
    let split = rng.range(0.35, 0.65);
    plank(top - Vec2::X * 0.5, split, &mut rng, mesh);
    plank(top + Vec2::X * (split - 0.5), 1.0 - split, &mut rng, mesh);
}

/// How many rows it is to the first thing that is not air, going up (-1) or down (1).
fn rows_to(art: &StaticRoomArt, cell: Cell, dir: i32, most: i32) -> Option<i32> {
    (1..=most).find(|rows| art.tile(cell.offset(0, dir * rows)) != Tile::Air)
}

/// A platform's end stands on a post if the ground is near, and else hangs from the ceiling if there is one.
fn hangs(art: &StaticRoomArt, end: Cell) -> bool {
    let footing = |most| rows_to(art, end, 1, most).filter(|&dy| art.tile(end.offset(0, dy)) != Tile::Ladder);
    let has_ceiling = rows_to(art, end, -1, LONGEST_SUPPORT).is_some_and(|rows| rows <= end.row);
    footing(SHORT_POST).is_none() && (has_ceiling || footing(LONGEST_SUPPORT).is_none())
}

fn is_free_end(art: &StaticRoomArt, cell: Cell, side: i32) -> bool {
    !matches!(art.tile(cell.offset(side, 0)), Tile::Platform | Tile::Ladder | Tile::Solid)
}

/// This cell's part of the ropes of a platform below it, and of the posts of one above.
fn supports(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    for dir in [1, -1] {
        let Some(rows) = rows_to(art, cell, dir, LONGEST_SUPPORT) else { continue };
        let end = cell.offset(0, dir * rows);
        if art.tile(end) != Tile::Platform || hangs(art, end) != (dir > 0) {
            continue;
        }
        for side in [-1, 1].into_iter().filter(|&side| is_free_end(art, end, side)) {
            let foot = cell.feet() + Vec2::X * side as f32 * 0.25;
            let above = if art.tile(cell.offset(0, -1)) == Tile::Platform { 0.75 } else { 0.1 };
            let under = art.tile(cell.offset(0, 1));
            let below = if dir < 0 && (under.is_slope() || under == Tile::Spikes) { 0.97 } else { 0.0 };
            let width = if dir > 0 { 0.05 } else { 0.13 };
            mesh.line(foot + Vec2::Y * below, foot - Vec2::Y * (1.0 + above), width, WOOD.shaded(0.36));
            if dir < 0 && (cell.row - end.row) % 3 == 0 {
                // Where two poles are lashed together.
                mesh.line(foot - Vec2::Y * 0.3, foot - Vec2::Y * 0.6, 0.21, WOOD.shaded(0.46));
            }
        }
    }
}

/// The bracket under a platform's end.
fn bracket(cell: Cell, at: Vec2, mesh: &mut Mesh) {
    let inward = (cell.centre().x - at.x).signum();
    let outline = [(-0.1, 0.2), (0.5, 0.2), (0.0, 0.62), (-0.1, 0.62)];
    mesh.polygon(outline.map(|(x, y)| at + vec2(inward * x, y)), WOOD.shaded(0.36));
    mesh.line(at - Vec2::Y * 0.03, at + Vec2::Y * 0.34, 0.1, IRON.shaded(0.7));
}

fn ladder(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut rng = art.rng(cell, "ladder");
    let top = cell.centre() - Vec2::Y * 0.5;
    let is_top = art.tile(cell.offset(0, -1)) != Tile::Ladder;
    for side in [-1, 1] {
        let rail = |row: i32| side as f32 * 0.29 + 0.05 * (art.seed.with(row).with(side).value() - 0.5);
        let from = top + vec2(rail(cell.row), if is_top { -0.3 } else { -0.01 });
        mesh.line(from, top + vec2(rail(cell.row + 1), 1.01), 0.1, WOOD.shaded(0.72));
    }
    for rung in 0..3 {
        let middle = top + Vec2::Y * (rung as f32 + 0.5) / 3.0;
        let half = vec2(0.39, rng.signed(0.03));
        mesh.line(middle - half, middle + half, 0.09, WOOD.shaded(0.8));
        let (lift, highlight) = (Vec2::Y * 0.03, Fill::new(WOOD.dark * 1.8, WOOD.lit * 1.3));
        mesh.line(middle - half - lift, middle + half - lift, 0.035, highlight);
    }
    if is_top {
        plank(top - Vec2::X * 0.5, 1.0, &mut rng, mesh);
    }
}

fn spikes(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut rng = art.rng(cell, "spikes");
    let first = mesh.vertices.len();
    for (count, shade) in [(3, 0.45), (4, 1.0)] {
        for index in 0..count {
            let across = ((index as f32 + 0.5) / count as f32 - 0.5) * 0.97;
            let base = cell.feet() + vec2(across, 0.05);
            let tip = base + vec2(rng.signed(0.14), -SPIKE_HEIGHT * rng.range(1.0, 1.6));
            mesh.spike(base, tip, 0.22, BONE.shaded(shade * 0.6));
            mesh.polygon([base - Vec2::X * 0.11, tip, base], BONE.shaded(shade));
            mesh.spike(base.lerp(tip, 0.6), tip, 0.095, BLOOD.shaded(shade));
        }
    }
    let direction = art.room.terrain.spike_direction(cell);
    if direction != Vec2::NEG_Y {
        let turn = Affine2::from_cols(direction.perp(), -direction, cell.centre());
        mesh.transform_from(first, turn * Affine2::from_translation(-cell.centre()));
    }
}
