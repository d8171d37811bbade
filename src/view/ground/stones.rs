//! Solid cells and slopes: a dark core, faced with bricks or boulders that fade with depth.

use std::f32::consts::TAU;

use super::StaticRoomArt;
use crate::geometry::{Cell, CellRect, Vec2, vec2};
use crate::level::Tile;
use crate::view::draw::{ArtRng, Fill, Mesh, SceneryMesh, lerp, rect_corners};

/// The core stops this short of a wall or a ceiling, and the stones make the outline.
pub(super) const RECESS: f32 = 0.09;
const MORTAR: f32 = 0.028;
const OUTLINE_WIDTH: f32 = 0.06;
/// Cells deeper than this are bare core.
const STONE_DEPTH: i32 = 3;

pub(super) fn paint_wall(art: &StaticRoomArt, cell: Cell, meshes: &mut SceneryMesh) {
    let bounds = cell.bounds();
    let recess = |cols, rows| if art.tile(cell.offset(cols, rows)).has_wall() { 0.0 } else { RECESS };
    let core =
        rect_corners(bounds.min + vec2(recess(-1, 0), 0.0), bounds.max - vec2(recess(1, 0), recess(0, 1)));
    meshes.shapes.polygon(trim(art, cell, core.to_vec(), None), art.rock());
    if depth(art, cell, cell.centre()) < STONE_DEPTH as f32 {
        if is_masonry(art, cell) {
            bricks(art, cell, &mut meshes.details);
        } else {
            boulders(art, cell, &mut meshes.details);
        }
    }
}

pub(super) fn is_masonry(art: &StaticRoomArt, cell: Cell) -> bool {
    lerp(-0.2, 1.2, art.seed.noise_2d(cell.centre() * vec2(0.11, 0.16))).clamp(0.001, 0.999)
        < art.theme.masonry
}

/// How far a point near `cell` is from the open air.
fn depth(art: &StaticRoomArt, cell: Cell, point: Vec2) -> f32 {
    let near = CellRect::around(cell, STONE_DEPTH, STONE_DEPTH).cells();
    let open = near.filter(|&other| art.tile(other) != Tile::Solid).map(Cell::bounds);
    open.map(|bounds| point.distance(point.clamp(bounds.min, bounds.max))).fold(f32::MAX, f32::min)
}

/// The fill of a stone at `point`, unless it is lost in the dark.
fn stone_fill(art: &StaticRoomArt, cell: Cell, point: Vec2, rng: &mut ArtRng) -> Option<Fill> {
    let depth = depth(art, cell, point);
    let showing = 1.0 - depth / rng.range(1.3, STONE_DEPTH as f32 + 0.4);
    let strength = (showing * 0.62).max(0.0).powf(1.25) * rng.range(0.72, 1.2);
    (showing > 0.08).then(|| art.rock().lerp(art.stone(), strength))
}

/// Cuts a convex shape back to the cell's open faces and to the slopes beside it. `rng` roughens the cut.
fn trim(art: &StaticRoomArt, cell: Cell, mut shape: Vec<Vec2>, mut rng: Option<&mut ArtRng>) -> Vec<Vec2> {
    for (cols, rows) in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)] {
        let other = cell.offset(cols, rows);
        let outward = match art.tile(other) {
            Tile::Solid => continue,
            Tile::SlopeUp if cols <= 0 && rows <= 0 => vec2(-1.0, -1.0),
            Tile::SlopeDown if cols >= 0 && rows <= 0 => vec2(1.0, -1.0),
            _ => {
                let outward = vec2(cols as f32, rows as f32);
                // Floors stay true, because feet rest on them.
                let rough = match &mut rng {
                    Some(rng) if rows >= 0 => rng.range(-0.05, 0.09),
                    _ => 0.0,
                };
                shape = clip(&shape, cell.centre() + outward * (0.5 + rough), outward);
                continue;
            }
        };
        shape = clip(&shape, other.centre(), outward);
    }
    shape
}

/// The part of a convex shape that is behind a line.
fn clip(shape: &[Vec2], on_line: Vec2, outward: Vec2) -> Vec<Vec2> {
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
fn paint_stone(mesh: &mut Mesh, shape: &[Vec2], fill: Fill, bevel: f32, tilt: f32) {
    let up = vec2(tilt, -1.0);
    let Some(&top) = shape.iter().max_by(|a, b| a.dot(up).total_cmp(&b.dot(up))) else { return };
    mesh.polygon(shape.iter().copied(), fill);
    mesh.polygon(clip(shape, top + Vec2::Y * bevel, -up), fill.shaded(1.22));
}

/// A pale edge where a stone is part of a wall's face or of a ceiling. Floors have their paving.
fn paint_outline(art: &StaticRoomArt, cell: Cell, shape: &[Vec2], fill: Fill, mesh: &mut Mesh) {
    if art.outline == 0.0 {
        return;
    }
    let pale = Fill::new(fill.dark.lerp(art.theme.haze, art.outline), fill.lit * (1.0 + 2.0 * art.outline));
    for (cols, rows) in [(-1, 0), (1, 0), (0, 1)] {
        let outward = vec2(cols as f32, rows as f32);
        let reach = shape.iter().map(|&at| (at - cell.centre()).dot(outward)).fold(0.0, f32::max);
        if reach > 0.5 - RECESS && !art.tile(cell.offset(cols, rows)).has_wall() {
            mesh.polygon(clip(shape, cell.centre() + outward * (reach - OUTLINE_WIDTH), -outward), pale);
        }
    }
}

/// Two rows to a cell. A brick starts at a joint in its own cell and ends at the next cell's.
fn bricks(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut rng = art.rng(cell, "bricks");
    let is_brick = |cols| art.tile(cell.offset(cols, 0)).has_wall() && is_masonry(art, cell.offset(cols, 0));
    for row in 0..2 {
        let joint = |col: i32| {
            let jitter = art.seed.with(col).with(cell.row * 2 + row).value();
            col as f32 + 0.12 + 0.46 * row as f32 + 0.3 * jitter
        };
        let (left, top) = (cell.col as f32, cell.row as f32 + 0.5 * row as f32);
        let end = if is_brick(1) { joint(cell.col + 1) } else { left + 1.12 };
        let spans = [(left - 0.12, joint(cell.col)), (joint(cell.col), end)];
        for &(from, to) in if is_brick(-1) { &spans[1..] } else { &spans } {
            let middle = vec2((from + to) / 2.0, top + 0.25);
            let Some(fill) = stone_fill(art, cell, middle, &mut rng) else { continue };
            let brick = rect_corners(vec2(from, top) + MORTAR, vec2(to, top + 0.5) - MORTAR);
            let mut shape = trim(art, cell, brick.map(|at| at + rng.offset(0.018)).to_vec(), Some(&mut rng));
            // The brick may end in the next cell, whose floor and slope are not this one's.
            if is_brick(1) && art.tile(cell.offset(1, 0)).is_slope() {
                shape = trim(art, cell.offset(1, 0), shape, None);
            }
            for outward in rect_corners(-Vec2::ONE, Vec2::ONE) {
                let corner = shape.iter().copied().max_by(|a, b| a.dot(outward).total_cmp(&b.dot(outward)));
                if let Some(corner) = corner
                    && rng.chance(0.4)
                {
                    shape = clip(&shape, corner - outward * rng.range(0.02, 0.075), outward);
                }
            }
            paint_stone(mesh, &shape, fill, 0.07, 0.0);
            paint_outline(art, cell, &shape, fill, mesh);
        }
    }
}

fn boulders(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut rng = art.rng(cell, "boulders");
    let at_surface = depth(art, cell, cell.centre()) < 0.8;
    let stones: &[_] = if at_surface { &[(0.14, 0.66), (0.36, 0.3), (0.42, 0.22)] } else { &[(0.14, 0.52)] };
    for &(jitter, radius) in stones {
        let centre = cell.centre() + rng.offset(jitter);
        let Some(fill) = stone_fill(art, cell, centre, &mut rng) else { continue };
        let (start, radius) = (rng.range(0.0, TAU), radius * rng.range(0.8, 1.15));
        let corner = |side: u8| Vec2::from_angle(start + (f32::from(side) + rng.signed(0.3)) * TAU / 7.0);
        let outline: Vec<Vec2> = (0..7).map(corner).map(|unit| unit * vec2(1.12, 0.86)).collect();
        let grown = |by: f32| outline.iter().map(|&unit| centre + unit * (radius + by)).collect();
        let shape = trim(art, cell, grown(0.0), Some(&mut rng));
        mesh.polygon(trim(art, cell, grown(MORTAR * 1.6), None), art.rock());
        paint_stone(mesh, &shape, fill.shaded(0.88), radius * 0.6, rng.signed(0.7));
        paint_outline(art, cell, &shape, fill, mesh);
    }
}
