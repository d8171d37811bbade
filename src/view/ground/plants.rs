//! The lit rim of every floor, and the moss, grass and vines on the terrain.

use glam::vec3;

use super::StaticRoomArt;
use super::stones::is_masonry;
use crate::geometry::{Cell, Vec2, vec2};
use crate::level::Tile;
use crate::view::draw::{ArtRng, Fill, Mesh, bezier, lerp, point_along};

pub(super) fn paint_plants(art: &StaticRoomArt, cell: Cell, behind: &mut Mesh, over: &mut Mesh) {
    let mut rng = art.rng(cell, "growth");
    let (noise, growth) = (art.seed.with(1).noise_2d(cell.centre() * 0.3), art.theme.growth);
    let lushness = if growth == 0.0 { 0.0 } else { (noise * 1.7 + growth * 1.3 - 1.2).min(1.0) };
    if let Some(floor) = floor_of(art, cell) {
        rim(art, floor, is_masonry(art, cell), &mut rng, over);
        if art.tile(cell.offset(0, -1)) != Tile::Spikes {
            plants(art, floor, lushness, &mut rng, behind);
        }
        if lushness > 0.15 {
            moss(art, floor, lushness, &mut rng, over);
        }
    }
    // Nothing hangs from the top of the room, which may be meant for the sky.
    if cell.row >= 0 && art.tile(cell.offset(0, 1)) == Tile::Air {
        let headroom = (1..=5).take_while(|&rows| art.tile(cell.offset(0, rows)) == Tile::Air).count() as f32;
        let ceiling = cell.feet() - Vec2::Y * 0.12;
        for _ in 0..rng.count(lushness.max(0.0) * 1.8 + 0.1) {
            let length = rng.range(0.35, 1.0).powi(2) * headroom * 0.6;
            vine(art, ceiling + Vec2::X * rng.signed(0.4), length, &mut rng, behind);
        }
        // Stalactites are blunt, so that nobody takes them for spikes.
        for _ in 0..rng.count(if is_masonry(art, cell) { 0.0 } else { 0.9 }) {
            let base = ceiling + Vec2::X * rng.signed(0.25);
            let tip = base + Vec2::Y * rng.range(0.15, 0.12 * headroom + 0.15);
            let fill = art.rock().lerp(art.stone(), 0.25);
            behind.capsule(base - Vec2::Y * 0.1, rng.range(0.14, 0.24), tip, 0.05, fill);
        }
    }
}

/// The two ends of what can be stood on in this cell, left first.
fn floor_of(art: &StaticRoomArt, cell: Cell) -> Option<[Vec2; 2]> {
    let at = |x: f32, y: f32| cell.bounds().min + vec2(x, y);
    match art.tile(cell) {
        Tile::SlopeUp => Some([at(0.0, 1.0), at(1.0, 0.0)]),
        Tile::SlopeDown => Some([at(0.0, 0.0), at(1.0, 1.0)]),
        _ if art.tile(cell.offset(0, -1)).has_wall() => None,
        _ => Some([at(0.0, 0.0), at(1.0, 0.0)]),
    }
}

fn leaves(art: &StaticRoomArt) -> Fill {
    Fill::new(art.theme.moss * 0.75, art.theme.moss * vec3(1.3, 0.85, 0.3) + vec3(0.3, 0.22, 0.06))
}

/// Paving with a bright edge, which makes a floor plain even in the dark.
fn rim(art: &StaticRoomArt, [left, right]: [Vec2; 2], paved: bool, rng: &mut ArtRng, mesh: &mut Mesh) {
    let split = rng.range(0.3, 0.7);
    let slabs: &[_] = if rng.chance(0.45) && paved { &[(0.0, 1.0)] } else { &[(0.0, split), (split, 1.0)] };
    for &(from, to) in slabs {
        let (from, to) = (left.lerp(right, from + 0.012), left.lerp(right, to - 0.012));
        let fill = art.stone().shaded(rng.range(0.72, 0.95));
        let mut down = |inset| vec2(inset, if paved { rng.range(0.19, 0.25) } else { rng.range(0.1, 0.26) });
        let chamfer = if paved { 0.01 } else { 0.1 };
        let (left_foot, right_foot) = (from + down(chamfer), to + down(-chamfer));
        mesh.polygon([from, to, right_foot + Vec2::Y * 0.05, left_foot + Vec2::Y * 0.05], art.rock());
        mesh.polygon([from, to, right_foot, left_foot], fill);
        let edge = Fill::new(fill.dark.lerp(art.theme.haze, 0.42), fill.lit * 1.45);
        let (above, below) = (Vec2::Y * 0.015, Vec2::Y * 0.05);
        mesh.polygon([from - above, to - above, to + below, from + below], edge);
    }
}

fn moss(art: &StaticRoomArt, [left, right]: [Vec2; 2], lushness: f32, rng: &mut ArtRng, mesh: &mut Mesh) {
    for _ in 0..rng.count(1.0 + lushness * 2.5) {
        let (t, half) = (rng.range(0.1, 0.9), rng.range(0.14, 0.26));
        let (fill, across) = (leaves(art).shaded(rng.range(0.8, 1.15)), (right - left) * half);
        let centre = left.lerp(right, t) + Vec2::Y * 0.04;
        for _ in 0..3 {
            let from = centre + across * rng.signed(0.7);
            let length = rng.range(0.15, 0.25 + 0.35 * lushness);
            mesh.spike(from, from + Vec2::Y * length, 0.16, fill.shaded(0.72));
        }
        mesh.ellipse(centre, across, Vec2::Y * 0.09, fill);
        mesh.ellipse(centre - Vec2::Y * 0.04, across * 0.8, Vec2::Y * 0.05, fill.shaded(1.3));
    }
}

fn plants(art: &StaticRoomArt, [left, right]: [Vec2; 2], lushness: f32, rng: &mut ArtRng, mesh: &mut Mesh) {
    let spot = |rng: &mut ArtRng| left.lerp(right, rng.range(0.1, 0.9)) + Vec2::Y * 0.05;
    for _ in 0..rng.count(0.3) {
        let (at, size) = (spot(rng), rng.range(0.1, 0.22));
        let outline = [(-1.0, 0.3), (-0.7, -0.7), (0.2, -1.0), (0.9, -0.5), (1.1, 0.3)];
        let fill = art.stone().shaded(rng.range(0.4, 0.7));
        mesh.polygon(outline.map(|(x, y)| at + (vec2(x, y) + rng.offset(0.15)) * size), fill);
    }
    for _ in 0..rng.count((lushness + 0.25).max(0.0) * 2.2) {
        let (root, tallest) = (spot(rng), rng.range(0.25, 0.45 + 0.4 * lushness.max(0.0)));
        for _ in 0..4 {
            let tip = root + vec2(rng.signed(0.45), -rng.range(0.5, 1.0)) * tallest;
            let blade = bezier(root, vec2(root.x, tip.y + 0.05), tip, 3);
            let fill = leaves(art).shaded(rng.range(0.45, 0.95)).swaying(0.12);
            mesh.ribbon(&blade, |t| lerp(0.065, 0.0, t), fill);
        }
    }
    if rng.chance(lushness * 0.16) {
        fern(spot(rng), leaves(art).shaded(0.55), rng, mesh);
    } else if rng.chance(art.theme.growth.min(0.3) * 0.22) {
        let root = spot(rng);
        for _ in 0..3 {
            let (cap, size) = (root + vec2(rng.signed(0.22), -rng.range(0.15, 0.42)), rng.range(0.06, 0.12));
            let stalk = bezier(root, vec2(cap.x, root.y - 0.08), cap, 3);
            mesh.ribbon(&stalk, |_| 0.035, Fill::plain(art.theme.spark * 0.4));
            let dome = [(-1.0, 0.1), (-0.7, -0.55), (0.0, -0.8), (0.7, -0.55), (1.0, 0.1)];
            mesh.polygon(dome.map(|(x, y)| cap + vec2(x, y) * size), Fill::plain(art.theme.spark * 0.9));
        }
    }
}

fn fern(root: Vec2, fill: Fill, rng: &mut ArtRng, mesh: &mut Mesh) {
    for dir in [-1.0, -0.4, 0.35, 1.0] {
        let height = rng.range(0.7, 1.1) * (1.2 - 0.55 * f32::abs(dir));
        let frond = bezier(root, root + vec2(dir * 0.2, -height * 1.2), root + vec2(dir * 0.85, -height), 5);
        mesh.ribbon(&frond, |_| 0.03, fill.swaying(0.12));
        for step in 2..9 {
            let t = step as f32 / 8.0;
            let (stem, heading) = point_along(&frond, t);
            for side in [-1.0, 1.0] {
                let tip = stem + (heading.perp() * side + heading * 0.6) * lerp(0.22, 0.06, t);
                mesh.leaf(stem, tip, 0.075, fill.swaying(0.12 * t));
            }
        }
    }
}

fn vine(art: &StaticRoomArt, from: Vec2, length: f32, rng: &mut ArtRng, mesh: &mut Mesh) {
    let fill = leaves(art).shaded(rng.range(0.3, 0.6)).swaying(0.09 * length);
    let path = bezier(from, from + vec2(rng.signed(0.25), length / 2.0), from + Vec2::Y * length, 5);
    mesh.ribbon(&path, |t| lerp(0.06, 0.025, t), fill);
    let count = (length * 5.5) as u32;
    for leaf in 1..=count {
        let t = leaf as f32 / count as f32;
        let (stem, side) = (point_along(&path, t).0, if leaf % 2 == 0 { 1.0 } else { -1.0 });
        let tip = stem + vec2(side, rng.range(0.4, 1.1)) * lerp(0.2, 0.11, t);
        mesh.leaf(stem, tip, 0.12, fill.swaying(fill.sway * t));
    }
}
