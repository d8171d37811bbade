//! Trees, roots, reeds and crags.

use super::{BackdropStripBuilder, OFF_SCREEN, tone};
use crate::geometry::{Vec2, vec2};
use crate::view::draw::{bezier, lerp, point_along};

/// A leafy strand that hangs from `from`.
pub(super) fn ivy(strip: &mut BackdropStripBuilder, from: Vec2, length: f32) {
    let fill = tone(0.88, 0.25).swaying(0.2);
    let path = bezier(from, from + vec2(strip.rng.signed(0.3), length / 2.0), from + Vec2::Y * length, 4);
    strip.details.ribbon(&path, |t| lerp(0.08, 0.03, t), fill);
    let leaves = (length * 4.5 * strip.nearness) as u32;
    for leaf in 0..leaves {
        let t = leaf as f32 / leaves as f32;
        let (stem, side) = (point_along(&path, t).0, if leaf % 2 == 0 { 1.0 } else { -1.0 });
        let tip = stem + vec2(side, strip.rng.range(0.2, 1.0)) * lerp(0.32, 0.14, t);
        strip.details.leaf(stem, tip, lerp(0.22, 0.1, t), fill.swaying(0.2 * t));
    }
}

/// A path that sets off along `heading`, wanders, and is drawn toward `bias`.
fn wander(strip: &mut BackdropStripBuilder, from: Vec2, heading: Vec2, length: f32, bias: Vec2) -> Vec<Vec2> {
    let steps = (length / 0.7).clamp(4.0, 60.0) as usize;
    let (mut at, mut heading, mut bend) = (from, heading.normalize(), 0.0);
    let mut path = Vec::with_capacity(steps + 1);
    for _ in 0..=steps {
        path.push(at);
        at += heading * length / steps as f32;
        bend = bend * 0.55 + strip.rng.signed(0.24);
        heading = (Vec2::from_angle(bend).rotate(heading) + bias).normalize_or_zero();
    }
    path
}

pub(super) fn trees(strip: &mut BackdropStripBuilder) {
    let size = strip.size;
    for x in strip.positions(6.0) {
        let girth = strip.rng.range(0.7, 1.25) * size;
        let height = strip.height * strip.rng.range(0.6, 0.95) * size.sqrt().max(0.85);
        let heading = vec2(strip.rng.signed(0.3), -1.0);
        let trunk = wander(strip, vec2(x, 1.0), heading, height, Vec2::NEG_Y * 0.35);
        let width = |t: f32| girth * (lerp(1.0, 0.12, t * t) + 0.6 * (1.0 - t * 5.0).max(0.0).powi(2));
        strip.shapes.ribbon(&trunk, width, tone(1.0, 0.5));
        for _ in 0..(height * strip.nearness * 2.5) as u32 {
            let (start, across) = (strip.rng.range(0.0, 0.85), strip.rng.signed(0.38));
            let span = strip.rng.range(1.0, 3.0) / height;
            let furrow = [0.0, 0.33, 0.67, 1.0].map(|step| {
                let (at, heading) = point_along(&trunk, start + span * step);
                at + heading.perp() * across * width((start + span * step).min(1.0))
            });
            let light = strip.rng.range(-0.6, 1.0);
            let fill = tone(1.0 + light * 0.1, 0.5 + light * 0.28);
            strip.details.ribbon(&furrow, |t| girth * 0.5 * t * (1.0 - t), fill);
        }
        for _ in 0..5 {
            let from = point_along(&trunk, strip.rng.range(1.5, 4.5) * size / height).0;
            let reach = strip.rng.signed(2.8) * size;
            let root = bezier(from, from + vec2(reach * 0.85, 0.3), vec2(x + reach, 1.0), 8);
            strip.shapes.ribbon(&root, |t| girth * lerp(0.36, 0.14, t), tone(1.0, 0.5));
        }
        let boughs = (height / (2.4 * size)) as u32 + 2;
        for bough in 0..boughs {
            let t = lerp(0.36, 1.0, bough as f32 / (boughs - 1) as f32);
            let heading = vec2(if bough % 2 == 0 { 1.0 } else { -1.0 }, strip.rng.range(-1.1, -0.3));
            let length = strip.rng.range(2.6, 4.2) * size.min(1.2) * lerp(1.1, 0.6, t);
            branch(strip, point_along(&trunk, t).0, heading, length, width(t) * 0.5, 2);
        }
    }
    strip.ground(0.7);
}

fn branch(strip: &mut BackdropStripBuilder, from: Vec2, heading: Vec2, length: f32, girth: f32, forks: u32) {
    let path = wander(strip, from, heading, length, Vec2::NEG_Y * 0.06);
    strip.shapes.ribbon(&path, |t| lerp(girth.max(0.07), 0.03, t), tone(1.0, 0.5));
    if forks == 0 {
        return;
    }
    for _ in 0..strip.rng.count(length * 1.1) {
        let from = point_along(&path, strip.rng.range(0.25, 1.0)).0;
        let (drop, width) = (strip.rng.range(0.4, 1.5).powi(2) * strip.size, strip.rng.range(0.08, 0.2));
        strip.shapes.spike(from, from + Vec2::Y * drop, width, tone(1.0, 0.35).swaying(drop * 0.1));
    }
    for side in [-1.0, 1.0] {
        let t = strip.rng.range(0.3, 0.75);
        let (at, heading) = point_along(&path, t);
        let heading = Vec2::from_angle(side * strip.rng.range(0.4, 0.9)).rotate(heading);
        branch(strip, at, heading, length * 0.55, girth * (1.0 - t) * 0.9, forks - 1);
    }
}

pub(super) fn roots(strip: &mut BackdropStripBuilder) {
    for x in strip.positions(2.2) {
        let top = vec2(x, -strip.height - 1.0);
        let reach = strip.rng.range(0.45, 1.0).powi(2);
        let girth = reach * 0.75 * strip.size;
        let heading = vec2(strip.rng.signed(0.6), 1.0);
        let path = wander(strip, top, heading, strip.height * reach, Vec2::Y * 0.22);
        strip.shapes.line(top + Vec2::Y * 0.2, top - Vec2::Y * OFF_SCREEN, girth, tone(1.0, 0.5));
        strip.shapes.ribbon(&path, |t| lerp(girth, 0.03, t), tone(1.0, 0.55).swaying(0.3));
        for _ in 0..strip.rng.count(path.len() as f32 * 0.3) {
            let t = strip.rng.range(0.05, 0.6);
            let (heading, length) = (vec2(strip.rng.signed(1.6), 1.0), strip.rng.range(1.5, 5.0));
            let rootlet = wander(strip, point_along(&path, t).0, heading, length, Vec2::Y * 0.3);
            let girth = girth * (1.0 - t) * 0.45;
            strip.shapes.ribbon(&rootlet, |t| lerp(girth, 0.02, t), tone(1.0, 0.5).swaying(0.4));
        }
    }
}

pub(super) fn reeds(strip: &mut BackdropStripBuilder) {
    let size = strip.size;
    for x in strip.positions(1.3) {
        let tallest = lerp(1.6, 5.0, strip.seed.noise(x * 0.22)) * size;
        for _ in 0..7 {
            let foot = vec2(x + strip.rng.signed(0.4) * size, 0.6);
            let height = tallest * strip.rng.range(0.45, 1.0);
            let fill = tone(1.0, strip.rng.range(0.3, 0.8)).swaying(0.1 * height);
            let is_cattail = strip.rng.chance(0.22);
            let bow = strip.rng.signed(if is_cattail { 0.12 } else { 0.45 }) * height;
            let path = bezier(foot, foot + vec2(bow * 0.1, -height * 0.8), foot + vec2(bow, -height), 5);
            let width = |t: f32| size * if is_cattail { 0.045 } else { lerp(0.15, 0.0, t * t) };
            strip.shapes.ribbon(&path, width, fill);
            if is_cattail {
                let [from, to] = [1.0 - 1.2 * size / height, 0.94].map(|t| point_along(&path, t).0);
                strip.shapes.capsule(from, 0.075 * size, to, 0.075 * size, fill.swaying(fill.sway * 0.85));
            }
        }
    }
    strip.ground(0.9);
}

pub(super) fn crags(strip: &mut BackdropStripBuilder) {
    for (base, dir) in [(1.0, -1.0), (-strip.height - 1.0, 1.0)] {
        for x in strip.positions(2.6) {
            let reach = strip.rng.range(0.35, 1.0).powi(2);
            let length = strip.height * 0.62 * reach + 1.5;
            let half = (0.5 + 1.3 * reach) * strip.size;
            let steps = (length * 1.2) as u32 + 2;
            let mut drift = x;
            let mut rows = Vec::new();
            for step in 0..=steps {
                let left = 1.0 - step as f32 / steps as f32;
                let half = half * lerp(left, left * left, 0.6) * strip.rng.range(0.8, 1.15);
                drift += strip.rng.signed(0.07);
                let y = base + dir * length * (1.0 - left);
                rows.push([-half, half * strip.rng.range(0.0, 0.5), half].map(|x| vec2(drift + x, y)));
            }
            let (shadow, face) = (tone(1.0, 0.5), tone(1.06, 0.72));
            let overshoot = if dir > 0.0 { OFF_SCREEN } else { 0.0 };
            strip.shapes.rect(rows[0][0], rows[0][2] - Vec2::Y * overshoot, shadow);
            strip.shapes.strip(rows.iter().map(|row| [(row[0], shadow), (row[2], shadow)]));
            strip.shapes.strip(rows.iter().map(|row| [(row[1], face), (row[2], face)]));
        }
    }
    strip.ground(1.0);
}
