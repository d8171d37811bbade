//! Platforms, ladders and spikes.

use glam::vec3;

use super::{IRON, RoomArt, WOOD};
use crate::geometry::{Cell, Vec2, vec2};
use crate::level::Tile;
use crate::physics::SPIKE_HEIGHT;
use crate::view::chance::ArtRng;
use crate::view::ink::Fill;
use crate::view::mesh::Mesh;

/// In rows.
const SHORT_POST: i32 = 4;
const LONGEST_SUPPORT: i32 = 24;
const BONE: Fill = Fill::new(vec3(0.5, 0.56, 0.62), vec3(0.95, 0.86, 0.72));
const BLOOD: Fill = Fill::new(vec3(0.52, 0.16, 0.2), vec3(0.85, 0.14, 0.1));

pub(super) fn paint_fixture(site: &RoomArt, cell: Cell, mesh: &mut Mesh) {
    match site.tile(cell) {
        Tile::Platform => platform(site, cell, mesh),
        Tile::Ladder => ladder(site, cell, mesh),
        Tile::Spikes => spikes(site, cell, mesh),
        Tile::Air => supports(site, cell, mesh),
        _ => {}
    }
}

/// One board, whose top is the edge that is stood on.
pub(super) fn plank(left: Vec2, length: f32, dice: &mut ArtRng, mesh: &mut Mesh) {
    let ink = WOOD.shaded(dice.range(0.75, 1.0));
    let (from, to) = (left + Vec2::X * 0.012, left + Vec2::X * (length - 0.012));
    let mut under = |at: Vec2| at + vec2(dice.signed(0.02), dice.range(0.17, 0.22));
    mesh.polygon([from, to, under(to), under(from)], ink.shaded(0.62));
    mesh.rect(from, to + Vec2::Y * 0.11, ink);
    mesh.rect(from - Vec2::Y * 0.01, to + Vec2::Y * 0.04, Fill::new(ink.dark * 2.1, ink.lit * 1.5));
}

fn platform(site: &RoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut dice = site.dice(cell, "platform");
    let top = cell.centre() - Vec2::Y * 0.5;
    let beam = WOOD.shaded(0.42);
    mesh.rect(top + vec2(-0.5, 0.15), top + vec2(0.5, 0.3), beam);
    for side in [-1, 1] {
        let out = Vec2::X * side as f32;
        match site.tile(cell.offset(side, 0)) {
            Tile::Platform | Tile::Ladder => {}
            Tile::Solid => {
                mesh.line(top - out * 0.35 + Vec2::Y * 0.2, top + out * 0.62 + Vec2::Y, 0.14, beam)
            }
            _ => corbel(cell, top + out * 0.25, mesh),
        }
    }
    let split = dice.range(0.35, 0.65);
    plank(top - Vec2::X * 0.5, split, &mut dice, mesh);
    plank(top + Vec2::X * (split - 0.5), 1.0 - split, &mut dice, mesh);
}

/// How many rows it is to the first thing that is not air, going up (-1) or down (1).
fn rows_to(site: &RoomArt, cell: Cell, way: i32, most: i32) -> Option<i32> {
    (1..=most).find(|rows| site.tile(cell.offset(0, way * rows)) != Tile::Air)
}

/// A platform's end stands on a post if the ground is near, and else hangs from the ceiling if there is one.
fn hangs(site: &RoomArt, end: Cell) -> bool {
    let footing =
        |most| rows_to(site, end, 1, most).filter(|&rows| site.tile(end.offset(0, rows)) != Tile::Ladder);
    let has_ceiling = rows_to(site, end, -1, LONGEST_SUPPORT).is_some_and(|rows| rows <= end.row);
    footing(SHORT_POST).is_none() && (has_ceiling || footing(LONGEST_SUPPORT).is_none())
}

fn is_free_end(site: &RoomArt, cell: Cell, side: i32) -> bool {
    !matches!(site.tile(cell.offset(side, 0)), Tile::Platform | Tile::Ladder | Tile::Solid)
}

/// This cell's part of the ropes of a platform below it, and of the posts of one above.
fn supports(site: &RoomArt, cell: Cell, mesh: &mut Mesh) {
    for way in [1, -1] {
        let end = rows_to(site, cell, way, LONGEST_SUPPORT).map(|rows| cell.offset(0, way * rows));
        let Some(end) = end.filter(|&end| site.tile(end) == Tile::Platform && hangs(site, end) == (way > 0))
        else {
            continue;
        };
        for side in [-1, 1].into_iter().filter(|&side| is_free_end(site, end, side)) {
            let foot = cell.feet() + Vec2::X * side as f32 * 0.25;
            let above = if site.tile(cell.offset(0, -1)) == Tile::Platform { 0.75 } else { 0.1 };
            let under = site.tile(cell.offset(0, 1));
            let below = if way < 0 && (under.is_slope() || under == Tile::Spikes) { 0.97 } else { 0.0 };
            let width = if way > 0 { 0.05 } else { 0.13 };
            mesh.line(foot + Vec2::Y * below, foot - Vec2::Y * (1.0 + above), width, WOOD.shaded(0.36));
            if way < 0 && (cell.row - end.row) % 3 == 0 {
                // Where two poles are lashed together.
                mesh.line(foot - Vec2::Y * 0.3, foot - Vec2::Y * 0.6, 0.21, WOOD.shaded(0.46));
            }
        }
    }
}

/// The bracket under a platform's end.
fn corbel(cell: Cell, at: Vec2, mesh: &mut Mesh) {
    let beam = WOOD.shaded(0.36);
    let inward = (cell.centre().x - at.x).signum();
    mesh.polygon(
        [
            at + vec2(-inward * 0.1, 0.2),
            at + vec2(inward * 0.5, 0.2),
            at + vec2(0.0, 0.62),
            at + vec2(-inward * 0.1, 0.62),
        ],
        beam,
    );
    mesh.line(at - Vec2::Y * 0.03, at + Vec2::Y * 0.34, 0.1, IRON.shaded(0.7));
}

fn ladder(site: &RoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut dice = site.dice(cell, "ladder");
    let top = cell.centre() - Vec2::Y * 0.5;
    let is_top = site.tile(cell.offset(0, -1)) != Tile::Ladder;
    for side in [-1, 1] {
        let rail = |row: i32| side as f32 * 0.29 + 0.05 * (site.seed.with(row).with(side).value() - 0.5);
        let start = if is_top { -0.3 } else { -0.01 };
        mesh.line(
            top + vec2(rail(cell.row), start),
            top + vec2(rail(cell.row + 1), 1.01),
            0.1,
            WOOD.shaded(0.72),
        );
    }
    for rung in 0..3 {
        let middle = top + Vec2::Y * (rung as f32 + 0.5) / 3.0;
        let half = vec2(0.39, dice.signed(0.03));
        mesh.line(middle - half, middle + half, 0.09, WOOD.shaded(0.8));
        let lift = Vec2::Y * 0.03;
        mesh.line(
            middle - half - lift,
            middle + half - lift,
            0.035,
            Fill::new(WOOD.dark * 1.8, WOOD.lit * 1.3),
        );
    }
    if is_top {
        plank(top - Vec2::X * 0.5, 1.0, &mut dice, mesh);
    }
}

fn spikes(site: &RoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut dice = site.dice(cell, "spikes");
    for (count, shade) in [(3, 0.45), (4, 1.0)] {
        for index in 0..count {
            let across = ((index as f32 + 0.5) / count as f32 - 0.5) * 0.97;
            let base = cell.feet() + vec2(across, 0.05);
            let tip = base + vec2(dice.signed(0.14), -SPIKE_HEIGHT * dice.range(1.0, 1.6));
            mesh.spike(base, tip, 0.22, BONE.shaded(shade * 0.6));
            mesh.polygon([base - Vec2::X * 0.11, tip, base], BONE.shaded(shade));
            mesh.spike(base.lerp(tip, 0.6), tip, 0.095, BLOOD.shaded(shade));
        }
    }
}
