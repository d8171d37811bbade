//! The lit rim of every floor, and the moss, grass and vines on the terrain.

use glam::vec3;

use super::RoomArt;
use super::stones::is_masonry;
use crate::geometry::{Cell, Vec2, vec2};
use crate::level::Tile;
use crate::view::chance::{ArtRng, mix};
use crate::view::ink::Fill;
use crate::view::mesh::{Mesh, bezier, point_along};

pub(super) fn paint_growth(site: &RoomArt, cell: Cell, behind: &mut Mesh, over: &mut Mesh) {
    let mut dice = site.dice(cell, "growth");
    let lushness =
        (site.seed.with(1).noise_2d(cell.centre() * 0.3) * 1.7 + site.theme.growth * 1.3 - 1.2).min(1.0);
    let lushness = if site.theme.growth == 0.0 { 0.0 } else { lushness };
    if let Some(floor) = floor_of(site, cell) {
        rim(site, floor, is_masonry(site, cell), &mut dice, over);
        if site.tile(cell.offset(0, -1)) != Tile::Spikes {
            plants(site, floor, lushness, &mut dice, behind);
        }
        if lushness > 0.15 {
            moss(site, floor, lushness, &mut dice, over);
        }
    }
    // Nothing hangs from the top of the room, which may be meant for the sky.
    if cell.row >= 0 && site.tile(cell.offset(0, 1)) == Tile::Air {
        let headroom =
            (1..=5).take_while(|&rows| site.tile(cell.offset(0, rows)) == Tile::Air).count() as f32;
        let ceiling = cell.feet() - Vec2::Y * 0.12;
        for _ in 0..dice.count(lushness.max(0.0) * 1.8 + 0.1) {
            let length = dice.range(0.35, 1.0).powi(2) * headroom * 0.6;
            vine(site, ceiling + Vec2::X * dice.signed(0.4), length, &mut dice, behind);
        }
        // Blunt, so that nobody takes them for spikes.
        for _ in 0..dice.count(if is_masonry(site, cell) { 0.0 } else { 0.9 }) {
            let base = ceiling + Vec2::X * dice.signed(0.25);
            let tip = base + Vec2::Y * dice.range(0.15, 0.12 * headroom + 0.15);
            behind.capsule(
                base - Vec2::Y * 0.1,
                dice.range(0.14, 0.24),
                tip,
                0.05,
                site.rock().mix(site.stone(), 0.25),
            );
        }
    }
}

/// The two ends of what can be stood on in this cell, left first.
fn floor_of(site: &RoomArt, cell: Cell) -> Option<[Vec2; 2]> {
    let at = |x: f32, y: f32| cell.bounds().min + vec2(x, y);
    match site.tile(cell) {
        Tile::SlopeUp => Some([at(0.0, 1.0), at(1.0, 0.0)]),
        Tile::SlopeDown => Some([at(0.0, 0.0), at(1.0, 1.0)]),
        _ => (!site.tile(cell.offset(0, -1)).has_wall()).then(|| [at(0.0, 0.0), at(1.0, 0.0)]),
    }
}

fn leaves(site: &RoomArt) -> Fill {
    Fill::new(site.theme.moss * 0.75, site.theme.moss * vec3(1.3, 0.85, 0.3) + vec3(0.3, 0.22, 0.06))
}

/// Paving with a bright edge, which makes a floor plain even in the dark.
fn rim(site: &RoomArt, [left, right]: [Vec2; 2], paved: bool, dice: &mut ArtRng, mesh: &mut Mesh) {
    let split = dice.range(0.3, 0.7);
    let slabs: &[_] = if dice.chance(0.45) && paved { &[(0.0, 1.0)] } else { &[(0.0, split), (split, 1.0)] };
    for &(from, to) in slabs {
        let (from, to) = (left.lerp(right, from + 0.012), left.lerp(right, to - 0.012));
        let ink = site.stone().shaded(dice.range(0.72, 0.95));
        let mut down =
            |inset: f32| vec2(inset, if paved { dice.range(0.19, 0.25) } else { dice.range(0.1, 0.26) });
        let chamfer = if paved { 0.01 } else { 0.1 };
        let (left_foot, right_foot) = (from + down(chamfer), to + down(-chamfer));
        mesh.polygon([from, to, right_foot + Vec2::Y * 0.05, left_foot + Vec2::Y * 0.05], site.rock());
        mesh.polygon([from, to, right_foot, left_foot], ink);
        let edge = Fill::new(ink.dark.lerp(site.theme.haze, 0.42), ink.lit * 1.45);
        mesh.polygon(
            [from - Vec2::Y * 0.015, to - Vec2::Y * 0.015, to + Vec2::Y * 0.05, from + Vec2::Y * 0.05],
            edge,
        );
    }
}

fn moss(site: &RoomArt, [left, right]: [Vec2; 2], lushness: f32, dice: &mut ArtRng, mesh: &mut Mesh) {
    for _ in 0..dice.count(1.0 + lushness * 2.5) {
        let (share, half) = (dice.range(0.1, 0.9), dice.range(0.14, 0.26));
        let (ink, across) = (leaves(site).shaded(dice.range(0.8, 1.15)), (right - left) * half);
        let centre = left.lerp(right, share) + Vec2::Y * 0.04;
        for _ in 0..3 {
            let from = centre + across * dice.signed(0.7);
            mesh.spike(
                from,
                from + Vec2::Y * dice.range(0.15, 0.25 + 0.35 * lushness),
                0.16,
                ink.shaded(0.72),
            );
        }
        mesh.ellipse(centre, across, Vec2::Y * 0.09, ink);
        mesh.ellipse(centre - Vec2::Y * 0.04, across * 0.8, Vec2::Y * 0.05, ink.shaded(1.3));
    }
}

fn plants(site: &RoomArt, [left, right]: [Vec2; 2], lushness: f32, dice: &mut ArtRng, mesh: &mut Mesh) {
    let spot = |dice: &mut ArtRng| left.lerp(right, dice.range(0.1, 0.9)) + Vec2::Y * 0.05;
    for _ in 0..dice.count(0.3) {
        let (at, size) = (spot(dice), dice.range(0.1, 0.22));
        let outline = [(-1.0, 0.3), (-0.7, -0.7), (0.2, -1.0), (0.9, -0.5), (1.1, 0.3)];
        let ink = site.stone().shaded(dice.range(0.4, 0.7));
        mesh.polygon(outline.map(|(x, y)| at + (vec2(x, y) + dice.offset(0.15)) * size), ink);
    }
    for _ in 0..dice.count((lushness + 0.25).max(0.0) * 2.2) {
        let (root, tallest) = (spot(dice), dice.range(0.25, 0.45 + 0.4 * lushness.max(0.0)));
        for _ in 0..4 {
            let tip = root + vec2(dice.signed(0.45), -dice.range(0.5, 1.0)) * tallest;
            let blade = bezier(root, vec2(root.x, tip.y + 0.05), tip, 3);
            mesh.ribbon(
                &blade,
                |share| mix(0.065, 0.0, share),
                leaves(site).shaded(dice.range(0.45, 0.95)).swaying(0.12),
            );
        }
    }
    if dice.chance(lushness * 0.16) {
        fern(spot(dice), leaves(site).shaded(0.55), dice, mesh);
    } else if dice.chance(site.theme.growth.min(0.3) * 0.22) {
        let root = spot(dice);
        for _ in 0..3 {
            let (cap, size) =
                (root + vec2(dice.signed(0.22), -dice.range(0.15, 0.42)), dice.range(0.06, 0.12));
            let stalk = bezier(root, vec2(cap.x, root.y - 0.08), cap, 3);
            mesh.ribbon(&stalk, |_| 0.035, Fill::plain(site.theme.spark * 0.4));
            let dome = [(-1.0, 0.1), (-0.7, -0.55), (0.0, -0.8), (0.7, -0.55), (1.0, 0.1)];
            mesh.polygon(dome.map(|(x, y)| cap + vec2(x, y) * size), Fill::plain(site.theme.spark * 0.9));
        }
    }
}

fn fern(root: Vec2, ink: Fill, dice: &mut ArtRng, mesh: &mut Mesh) {
    for way in [-1.0, -0.4, 0.35, 1.0] {
        let height = dice.range(0.7, 1.1) * (1.2 - 0.55 * f32::abs(way));
        let frond = bezier(root, root + vec2(way * 0.2, -height * 1.2), root + vec2(way * 0.85, -height), 5);
        mesh.ribbon(&frond, |_| 0.03, ink.swaying(0.12));
        for step in 2..9 {
            let share = step as f32 / 8.0;
            let (stem, heading) = point_along(&frond, share);
            for side in [-1.0, 1.0] {
                let tip = stem + (heading.perp() * side + heading * 0.6) * mix(0.22, 0.06, share);
                mesh.leaf(stem, tip, 0.075, ink.swaying(0.12 * share));
            }
        }
    }
}

fn vine(site: &RoomArt, from: Vec2, length: f32, dice: &mut ArtRng, mesh: &mut Mesh) {
    let ink = leaves(site).shaded(dice.range(0.3, 0.6)).swaying(0.09 * length);
    let path = bezier(from, from + vec2(dice.signed(0.25), length / 2.0), from + Vec2::Y * length, 5);
    mesh.ribbon(&path, |share| mix(0.06, 0.025, share), ink);
    let count = (length * 5.5) as u32;
    for leaf in 1..=count {
        let share = leaf as f32 / count as f32;
        let (stem, side) = (point_along(&path, share).0, if leaf % 2 == 0 { 1.0 } else { -1.0 });
        let tip = stem + vec2(side, dice.range(0.4, 1.1)) * mix(0.2, 0.11, share);
        mesh.leaf(stem, tip, 0.12, ink.swaying(ink.sway * share));
    }
}
