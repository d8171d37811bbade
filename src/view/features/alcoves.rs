//! An alcove: a black recess in a frame of pale stones.

use glam::vec3;

use crate::geometry::{Cell, Vec2, vec2};
use crate::level::Patch;
use crate::view::draw::{Fill, PALE, SceneryMesh, bezier};
use crate::view::ground::StaticRoomArt;

const RECESS: Fill = Fill::new(vec3(0.004, 0.006, 0.014), vec3(0.035, 0.026, 0.024));
/// The recess rises this far above its top cell, so that one row is enough to stand in.
const HEADROOM: f32 = 0.85;
/// The height of a corner's curve.
const SHOULDER: f32 = 0.6;
const FRAME_WIDTH: f32 = 0.24;

pub(super) fn paint_alcove(art: &StaticRoomArt, cell: Cell, mesh: &mut SceneryMesh) {
    let is_alcove = |cols, rows| art.room.patches.has(Patch::Alcove, cell.offset(cols, rows));
    let (is_top, foot) = (!is_alcove(0, -1), cell.feet());
    let headroom =
        if is_top && !is_alcove(0, 1) && !art.tile(cell.offset(0, -1)).has_wall() { HEADROOM } else { 0.0 };
    let crown = foot - Vec2::Y * (1.0 + headroom);
    for side in [-1, 1] {
        let (out, is_end) = (Vec2::X * side as f32 * 0.5, !is_alcove(side, 0));
        // From the foot of this half's outer side to the middle of the top.
        let outline = if is_top && is_end {
            [vec![foot + out], bezier(crown + out + Vec2::Y * SHOULDER, crown + out, crown, 3)].concat()
        } else {
            vec![foot + out, crown + out, crown]
        };
        mesh.shapes.polygon([foot].into_iter().chain(outline.iter().copied()), RECESS);
        let framed = &outline[usize::from(!is_end)..if is_top { outline.len() } else { 2 }];
        for edge in framed.windows(2) {
            paint_stones(art, edge[0], edge[1], side as f32, mesh);
        }
    }
    if !is_alcove(0, 1) && !art.room.terrain.has_floor(cell) {
        paint_stones(art, foot - vec2(0.5, 0.0), foot + vec2(0.5, 0.0), 1.0, mesh);
    }
}

/// Along an edge, on its outer side.
fn paint_stones(art: &StaticRoomArt, from: Vec2, to: Vec2, side: f32, mesh: &mut SceneryMesh) {
    let mut rng = art.seed.at(from + to).rng();
    let fill = Fill::new(art.theme.stone.lerp(art.theme.haze.lerp(PALE, 0.3), 0.3), art.theme.lit);
    let (count, along) = ((from.distance(to) / 0.4).round().max(1.0), (to - from).normalize_or_zero());
    for index in 0..count as u32 {
        let width = FRAME_WIDTH * rng.range(0.85, 1.35);
        let [start, end] =
            [index, index + 1].map(|at| from.lerp(to, at as f32 / count) + along.perp() * side * width / 2.0);
        mesh.details.line(
            start + along * 0.015,
            end - along * 0.015,
            width,
            fill.shaded(rng.range(0.75, 1.1)),
        );
    }
}
