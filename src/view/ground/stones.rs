//! Solid cells and slopes: a dark core, faced with bricks or boulders that fade with depth.

use std::f32::consts::TAU;

use super::RoomArt;
use crate::geometry::{Cell, CellRect, Vec2, vec2};
use crate::level::Tile;
use crate::view::chance::{ArtRng, mix};
use crate::view::ink::Fill;
use crate::view::mesh::{Mesh, SceneryMesh};

/// The core stops this short of a wall or a ceiling, and the stones make the outline.
pub(super) const RECESS: f32 = 0.09;
const MORTAR: f32 = 0.028;
/// Cells deeper than this are bare core.
const FACING: i32 = 3;

pub(super) fn paint_wall(site: &RoomArt, cell: Cell, sheet: &mut SceneryMesh) {
    let bounds = cell.bounds();
    let recess = |cols, rows| if site.tile(cell.offset(cols, rows)).has_wall() { 0.0 } else { RECESS };
    let core = corners(bounds.min + vec2(recess(-1, 0), 0.0), bounds.max - vec2(recess(1, 0), recess(0, 1)));
    sheet.shapes.polygon(trim(site, cell, core.to_vec(), None), site.rock());
    if depth(site, cell, cell.centre()) < FACING as f32 {
        if is_masonry(site, cell) {
            bricks(site, cell, &mut sheet.details);
        } else {
            boulders(site, cell, &mut sheet.details);
        }
    }
}

pub(super) fn is_masonry(site: &RoomArt, cell: Cell) -> bool {
    mix(-0.2, 1.2, site.seed.noise_2d(cell.centre() * vec2(0.11, 0.16))).clamp(0.001, 0.999)
        < site.theme.masonry
}

fn corners(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}

/// How far a point near `cell` is from the open air.
fn depth(site: &RoomArt, cell: Cell, point: Vec2) -> f32 {
    let open =
        CellRect::around(cell, FACING, FACING).cells().filter(|&other| site.tile(other) != Tile::Solid);
    open.map(|other| point.distance(point.clamp(other.bounds().min, other.bounds().max)))
        .fold(f32::MAX, f32::min)
}

/// The ink of a stone at `point`, unless it is lost in the dark.
fn facing(site: &RoomArt, cell: Cell, point: Vec2, dice: &mut ArtRng) -> Option<Fill> {
    let depth = depth(site, cell, point);
    let showing = 1.0 - depth / dice.range(1.3, FACING as f32 + 0.4);
    let strength = (showing * 0.62).max(0.0).powf(1.25) * dice.range(0.72, 1.2);
    (showing > 0.08).then(|| site.rock().mix(site.stone(), strength))
}

/// Cuts a convex shape back to the cell's open faces and to the slopes beside it. `dice` roughens the cut.
fn trim(site: &RoomArt, cell: Cell, mut shape: Vec<Vec2>, mut dice: Option<&mut ArtRng>) -> Vec<Vec2> {
    for (cols, rows) in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)] {
        let other = cell.offset(cols, rows);
        let outward = match site.tile(other) {
            Tile::Solid => continue,
            Tile::SlopeUp if cols <= 0 && rows <= 0 => vec2(-1.0, -1.0),
            Tile::SlopeDown if cols >= 0 && rows <= 0 => vec2(1.0, -1.0),
            _ => {
                let outward = vec2(cols as f32, rows as f32);
                // Floors stay true, because feet rest on them.
                let rough = dice.as_mut().filter(|_| rows >= 0).map_or(0.0, |dice| dice.range(-0.05, 0.09));
                shape = cut(&shape, cell.centre() + outward * (0.5 + rough), outward);
                continue;
            }
        };
        shape = cut(&shape, other.centre(), outward);
    }
    shape
}

/// The part of a convex shape that is behind a line.
fn cut(shape: &[Vec2], on_line: Vec2, outward: Vec2) -> Vec<Vec2> {
    let mut kept = Vec::with_capacity(shape.len() + 1);
    for (index, &from) in shape.iter().enumerate() {
        let to = shape[(index + 1) % shape.len()];
        let (from_out, to_out) = ((from - on_line).dot(outward), (to - on_line).dot(outward));
        if from_out <= 0.0 {
            kept.push(from);
        }
        if from_out * to_out < 0.0 {
            kept.push(from.lerp(to, from_out / (from_out - to_out)));
        }
    }
    kept
}

/// A stone with a lighter upper edge.
fn paint_stone(mesh: &mut Mesh, shape: &[Vec2], ink: Fill, bevel: f32, tilt: f32) {
    let up = vec2(tilt, -1.0);
    let Some(&top) = shape.iter().max_by(|a, b| a.dot(up).total_cmp(&b.dot(up))) else { return };
    mesh.polygon(shape.iter().copied(), ink);
    mesh.polygon(cut(shape, top + Vec2::Y * bevel, -up), ink.shaded(1.22));
}

/// Two courses to a cell. A brick starts at a joint in its own cell and ends at the next cell's.
fn bricks(site: &RoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut dice = site.dice(cell, "bricks");
    let is_brick =
        |cols| site.tile(cell.offset(cols, 0)).has_wall() && is_masonry(site, cell.offset(cols, 0));
    for course in 0..2 {
        let joint = |col: i32| {
            col as f32
                + 0.12
                + 0.46 * course as f32
                + 0.3 * site.seed.with(col).with(cell.row * 2 + course).value()
        };
        let (left, top) = (cell.col as f32, cell.row as f32 + 0.5 * course as f32);
        let end = if is_brick(1) { joint(cell.col + 1) } else { left + 1.12 };
        let lead_in = (!is_brick(-1)).then_some((left - 0.12, joint(cell.col)));
        for (from, to) in lead_in.into_iter().chain([(joint(cell.col), end)]) {
            let Some(ink) = facing(site, cell, vec2((from + to) / 2.0, top + 0.25), &mut dice) else {
                continue;
            };
            let outline = corners(vec2(from, top) + MORTAR, vec2(to, top + 0.5) - MORTAR);
            let mut shape =
                trim(site, cell, outline.map(|at| at + dice.offset(0.018)).to_vec(), Some(&mut dice));
            // The brick may end in the next cell, whose floor and slope are not this one's.
            if is_brick(1) && site.tile(cell.offset(1, 0)).is_slope() {
                shape = trim(site, cell.offset(1, 0), shape, None);
            }
            for outward in corners(-Vec2::ONE, Vec2::ONE) {
                let corner = shape.iter().copied().max_by(|a, b| a.dot(outward).total_cmp(&b.dot(outward)));
                if let Some(corner) = corner.filter(|_| dice.chance(0.4)) {
                    shape = cut(&shape, corner - outward * dice.range(0.02, 0.075), outward);
                }
            }
            paint_stone(mesh, &shape, ink, 0.07, 0.0);
        }
    }
}

fn boulders(site: &RoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut dice = site.dice(cell, "boulders");
    let at_surface = depth(site, cell, cell.centre()) < 0.8;
    let chips = [(0.36, 0.3), (0.42, 0.22)].into_iter().filter(|_| at_surface);
    for (stray, radius) in [(0.14, if at_surface { 0.66 } else { 0.52 })].into_iter().chain(chips) {
        let centre = cell.centre() + dice.offset(stray);
        let Some(ink) = facing(site, cell, centre, &mut dice) else { continue };
        let (start, radius) = (dice.range(0.0, TAU), radius * dice.range(0.8, 1.15));
        let corner = |side: u8| Vec2::from_angle(start + (f32::from(side) + dice.signed(0.3)) * TAU / 7.0);
        let outline: Vec<Vec2> = (0..7).map(corner).map(|unit| unit * vec2(1.12, 0.86)).collect();
        let grown = |by: f32| outline.iter().map(|&unit| centre + unit * (radius + by)).collect();
        let shape = trim(site, cell, grown(0.0), Some(&mut dice));
        mesh.polygon(trim(site, cell, grown(MORTAR * 1.6), None), site.rock());
        paint_stone(mesh, &shape, ink.shaded(0.88), radius * 0.6, dice.signed(0.7));
    }
}
