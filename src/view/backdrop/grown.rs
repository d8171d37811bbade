//! Trees, roots, reeds and crags.

use super::{OFFSTAGE, StripBuilder, tone};
use crate::geometry::{Vec2, vec2};
use crate::view::chance::mix;
use crate::view::mesh::{bezier, point_along};

/// A leafy strand that hangs from `from`.
pub(super) fn ivy(plot: &mut StripBuilder, from: Vec2, length: f32) {
    let ink = tone(0.88, 0.25).swaying(0.2);
    let path = bezier(from, from + vec2(plot.dice.signed(0.3), length / 2.0), from + Vec2::Y * length, 4);
    plot.sheet.details.ribbon(&path, |share| mix(0.08, 0.03, share), ink);
    let leaves = (length * 4.5 * plot.nearness) as u32;
    for leaf in 0..leaves {
        let share = leaf as f32 / leaves as f32;
        let (stem, side) = (point_along(&path, share).0, if leaf % 2 == 0 { 1.0 } else { -1.0 });
        let tip = stem + vec2(side, plot.dice.range(0.2, 1.0)) * mix(0.32, 0.14, share);
        plot.sheet.details.leaf(stem, tip, mix(0.22, 0.1, share), ink.swaying(0.2 * share));
    }
}

/// A path that sets off along `heading`, wanders, and is drawn toward `bias`.
fn wander(plot: &mut StripBuilder, from: Vec2, heading: Vec2, length: f32, bias: Vec2) -> Vec<Vec2> {
    let steps = (length / 0.7).clamp(4.0, 60.0) as usize;
    let (mut at, mut heading, mut bend) = (from, heading.normalize(), 0.0);
    let step = |_| {
        let here = at;
        at += heading * length / steps as f32;
        bend = bend * 0.55 + plot.dice.signed(0.24);
        heading = (Vec2::from_angle(bend).rotate(heading) + bias).normalize_or_zero();
        here
    };
    (0..=steps).map(step).collect()
}

pub(super) fn trees(plot: &mut StripBuilder) {
    let size = plot.size;
    for x in plot.positions(6.0) {
        let girth = plot.dice.range(0.7, 1.25) * size;
        let height = plot.height * plot.dice.range(0.6, 0.95) * size.sqrt().max(0.85);
        let heading = vec2(plot.dice.signed(0.3), -1.0);
        let trunk = wander(plot, vec2(x, 1.0), heading, height, Vec2::NEG_Y * 0.35);
        let width =
            |share: f32| girth * (mix(1.0, 0.12, share * share) + 0.6 * (1.0 - share * 5.0).max(0.0).powi(2));
        plot.sheet.shapes.ribbon(&trunk, width, tone(1.0, 0.5));
        for _ in 0..(height * plot.nearness * 2.5) as u32 {
            let (start, across) = (plot.dice.range(0.0, 0.85), plot.dice.signed(0.38));
            let span = plot.dice.range(1.0, 3.0) / height;
            let furrow = [0.0, 0.33, 0.67, 1.0].map(|step| {
                let (at, heading) = point_along(&trunk, start + span * step);
                at + heading.perp() * across * width((start + span * step).min(1.0))
            });
            let light = plot.dice.range(-0.6, 1.0);
            let ink = tone(1.0 + light * 0.1, 0.5 + light * 0.28);
            plot.sheet.details.ribbon(&furrow, |share| girth * 0.5 * share * (1.0 - share), ink);
        }
        for _ in 0..5 {
            let from = point_along(&trunk, plot.dice.range(1.5, 4.5) * size / height).0;
            let reach = plot.dice.signed(2.8) * size;
            let root = bezier(from, from + vec2(reach * 0.85, 0.3), vec2(x + reach, 1.0), 8);
            plot.sheet.shapes.ribbon(&root, |share| girth * mix(0.36, 0.14, share), tone(1.0, 0.5));
        }
        let boughs = (height / (2.4 * size)) as u32 + 2;
        for bough in 0..boughs {
            let share = mix(0.36, 1.0, bough as f32 / (boughs - 1) as f32);
            let heading = vec2(if bough % 2 == 0 { 1.0 } else { -1.0 }, plot.dice.range(-1.1, -0.3));
            let length = plot.dice.range(2.6, 4.2) * size.min(1.2) * mix(1.1, 0.6, share);
            branch(plot, point_along(&trunk, share).0, heading, length, width(share) * 0.5, 2);
        }
    }
    plot.ground(0.7);
}

fn branch(plot: &mut StripBuilder, from: Vec2, heading: Vec2, length: f32, girth: f32, forks: u32) {
    let path = wander(plot, from, heading, length, Vec2::NEG_Y * 0.06);
    plot.sheet.shapes.ribbon(&path, |share| mix(girth.max(0.07), 0.03, share), tone(1.0, 0.5));
    if forks == 0 {
        return;
    }
    for _ in 0..plot.dice.count(length * 1.1) {
        let from = point_along(&path, plot.dice.range(0.25, 1.0)).0;
        let (drop, width) = (plot.dice.range(0.4, 1.5).powi(2) * plot.size, plot.dice.range(0.08, 0.2));
        plot.sheet.shapes.spike(from, from + Vec2::Y * drop, width, tone(1.0, 0.35).swaying(drop * 0.1));
    }
    for side in [-1.0, 1.0] {
        let share = plot.dice.range(0.3, 0.75);
        let (at, heading) = point_along(&path, share);
        let heading = Vec2::from_angle(side * plot.dice.range(0.4, 0.9)).rotate(heading);
        branch(plot, at, heading, length * 0.55, girth * (1.0 - share) * 0.9, forks - 1);
    }
}

pub(super) fn roots(plot: &mut StripBuilder) {
    for x in plot.positions(2.2) {
        let top = vec2(x, -plot.height - 1.0);
        let reach = plot.dice.range(0.45, 1.0).powi(2);
        let girth = reach * 0.75 * plot.size;
        let heading = vec2(plot.dice.signed(0.6), 1.0);
        let path = wander(plot, top, heading, plot.height * reach, Vec2::Y * 0.22);
        plot.sheet.shapes.line(top + Vec2::Y * 0.2, top - Vec2::Y * OFFSTAGE, girth, tone(1.0, 0.5));
        plot.sheet.shapes.ribbon(&path, |share| mix(girth, 0.03, share), tone(1.0, 0.55).swaying(0.3));
        for _ in 0..plot.dice.count(path.len() as f32 * 0.3) {
            let share = plot.dice.range(0.05, 0.6);
            let (heading, length) = (vec2(plot.dice.signed(1.6), 1.0), plot.dice.range(1.5, 5.0));
            let rootlet = wander(plot, point_along(&path, share).0, heading, length, Vec2::Y * 0.3);
            let girth = girth * (1.0 - share) * 0.45;
            plot.sheet.shapes.ribbon(&rootlet, |share| mix(girth, 0.02, share), tone(1.0, 0.5).swaying(0.4));
        }
    }
}

pub(super) fn reeds(plot: &mut StripBuilder) {
    let size = plot.size;
    for x in plot.positions(1.3) {
        let tallest = mix(1.6, 5.0, plot.seed.noise(x * 0.22)) * size;
        for _ in 0..7 {
            let foot = vec2(x + plot.dice.signed(0.4) * size, 0.6);
            let height = tallest * plot.dice.range(0.45, 1.0);
            let ink = tone(1.0, plot.dice.range(0.3, 0.8)).swaying(0.1 * height);
            let is_cattail = plot.dice.chance(0.22);
            let bow = plot.dice.signed(if is_cattail { 0.12 } else { 0.45 }) * height;
            let path = bezier(foot, foot + vec2(bow * 0.1, -height * 0.8), foot + vec2(bow, -height), 5);
            let width = |share: f32| size * if is_cattail { 0.045 } else { mix(0.15, 0.0, share * share) };
            plot.sheet.shapes.ribbon(&path, width, ink);
            if is_cattail {
                let (from, to) =
                    (point_along(&path, 1.0 - 1.2 * size / height).0, point_along(&path, 0.94).0);
                plot.sheet.shapes.capsule(from, 0.075 * size, to, 0.075 * size, ink.swaying(ink.sway * 0.85));
            }
        }
    }
    plot.ground(0.9);
}

pub(super) fn crags(plot: &mut StripBuilder) {
    for (base, way) in [(1.0, -1.0), (-plot.height - 1.0, 1.0)] {
        for x in plot.positions(2.6) {
            let reach = plot.dice.range(0.35, 1.0).powi(2);
            let length = plot.height * 0.62 * reach + 1.5;
            let half = (0.5 + 1.3 * reach) * plot.size;
            let steps = (length * 1.2) as u32 + 2;
            let mut drift = x;
            let rows: Vec<[Vec2; 3]> = (0..=steps)
                .map(|step| {
                    let left = 1.0 - step as f32 / steps as f32;
                    let half = half * mix(left, left * left, 0.6) * plot.dice.range(0.8, 1.15);
                    drift += plot.dice.signed(0.07);
                    [-half, half * plot.dice.range(0.0, 0.5), half]
                        .map(|x| vec2(drift + x, base + way * length * (1.0 - left)))
                })
                .collect();
            let (shadow, face) = (tone(1.0, 0.5), tone(1.06, 0.72));
            plot.sheet.shapes.rect(rows[0][0], rows[0][2] - Vec2::Y * way * OFFSTAGE * way.max(0.0), shadow);
            plot.sheet.shapes.strip(rows.iter().map(|row| [(row[0], shadow), (row[2], shadow)]));
            plot.sheet.shapes.strip(rows.iter().map(|row| [(row[1], face), (row[2], face)]));
        }
    }
    plot.ground(1.0);
}
