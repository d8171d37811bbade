//! Towers, pillars, chains and wheels.

use std::f32::consts::TAU;

use super::nature::ivy;
use super::{BackdropStripBuilder, OFF_SCREEN, tone};
use crate::geometry::{Vec2, vec2};
use crate::view::draw::{Mesh, bezier};

pub(super) fn towers(strip: &mut BackdropStripBuilder) {
    let (fill, size) = (tone(1.0, 0.5), strip.size);
    for x in strip.positions(5.5) {
        let height = strip.height * strip.rng.range(0.25, 0.8) * size.sqrt();
        let mut half = strip.rng.range(0.9, 1.6) * size;
        let hall = vec2(strip.rng.signed(5.0) * size, -height * strip.rng.range(0.15, 0.4));
        let ridge_y = hall.y - size;
        let roof = [vec2(0.0, 1.0), vec2(0.0, ridge_y), vec2(hall.x * 0.7, ridge_y), hall, vec2(hall.x, 1.0)];
        strip.shapes.polygon(roof.map(|at| at + Vec2::X * x), fill);
        let lean = strip.rng.signed(0.045);
        let at = |across: f32, up: f32| vec2(x + across + lean * up, -up + lean * across);
        let mut base = -1.0;
        for t in [0.55, 0.82, 1.0] {
            let top = height * t;
            half *= 0.82;
            strip.shapes.polygon([at(-half, base), at(-half, top), at(half, top), at(half, base)], fill);
            strip.shapes.line(at(-half * 1.2, top), at(half * 1.2, top), 0.22 * size, fill);
            for side in [-1.0, 1.0] {
                if strip.rng.chance(0.7) {
                    let x = side * half;
                    strip.shapes.spike(at(x, top), at(x, top + 1.2 * size), 0.3 * size, fill);
                }
                let (across, up) = (side * half * 0.4, top - 0.7 * size);
                if top - base > 2.0 * size && strip.rng.chance(0.75) {
                    let slit = [(0.0, 0.0), (0.14, 0.25), (0.14, 1.0), (-0.14, 1.0), (-0.14, 0.25)];
                    let slit = slit.map(|(x, y)| at(across + x * size, up - y * size));
                    strip.details.polygon(slit, tone(1.14, 0.2));
                }
            }
            base = top;
        }
        let roof = strip.rng.range(0.0, 1.0);
        let shapes = &mut strip.shapes;
        if roof < 0.4 {
            shapes.spike(at(0.0, height), at(0.0, height + half * 5.5), half * 1.8, fill);
        } else if roof < 0.65 {
            shapes.ellipse(at(0.0, height), Vec2::X * half, Vec2::Y * half * 1.35, fill);
            shapes.spike(at(0.0, height), at(0.0, height + half * 3.2), half * 0.4, fill);
        } else {
            let stumps = [-1.0, -0.5, 0.0, 0.5, 1.0]
                .map(|across| at(across * half, height + strip.rng.range(0.1, 2.2) * size));
            let outline = [at(0.0, height), at(-half, height)].into_iter().chain(stumps);
            shapes.polygon(outline.chain([at(half, height)]), fill);
        }
    }
    strip.ground(0.9);
}

pub(super) fn pillars(strip: &mut BackdropStripBuilder) {
    let size = strip.size;
    for x in strip.positions(5.0) {
        let whole = strip.rng.chance(0.45);
        let height = if whole { strip.height + 12.0 } else { strip.height * strip.rng.range(0.25, 0.75) };
        let lean = if whole { 0.0 } else { strip.rng.signed(0.07) };
        let half = strip.rng.range(0.5, 0.7) * size;
        let at = |across: f32, up: f32| vec2(x + across * half + lean * up, -up + lean * across * half);
        let block = |from, to, low, high| [at(from, low), at(from, high), at(to, high), at(to, low)];
        let (mut up, mut blocks) = (-1.0, 0);
        while up < height {
            let (top, slip) = (up + strip.rng.range(1.3, 2.0) * size, strip.rng.signed(0.07));
            strip.shapes.polygon(block(slip - 1.0, slip + 1.0, up - 0.01, top), tone(1.0, 0.5));
            for (groove, reflectance) in [(-0.85, 0.62), (-0.38, 0.82), (0.09, 0.88), (0.56, 0.68)] {
                let face = block(slip + groove, slip + groove + 0.3, up + 0.05, top - 0.05);
                strip.details.polygon(face, tone(0.9 + reflectance * 0.22, reflectance));
            }
            (up, blocks) = (top, blocks + 1);
            if blocks % 5 == 2 || (up >= height && strip.rng.chance(0.6)) {
                for (wide, low, high) in [(1.15, -0.1, 0.15), (1.4, 0.15, 0.4), (1.65, 0.4, 0.7)] {
                    let slab = block(-wide, wide, up + low * size, up + high * size);
                    strip.shapes.polygon(slab, tone(1.05, 0.5 + wide * 0.2));
                }
                up += 0.7 * size;
                for _ in 0..strip.rng.count(1.3) {
                    let (from, length) = (at(strip.rng.signed(1.6), up), strip.rng.range(1.0, 4.0));
                    ivy(strip, from, length);
                }
            } else if up >= height {
                let peak = at(strip.rng.signed(1.0), up + strip.rng.range(0.4, 1.1));
                strip.shapes.polygon([at(slip - 1.0, up), peak, at(slip + 1.0, up)], tone(1.0, 0.6));
            }
        }
    }
    strip.ground(0.6);
}

pub(super) fn chains(strip: &mut BackdropStripBuilder) {
    let (size, fill) = (strip.size, tone(0.9, 0.3));
    for x in strip.positions(6.5) {
        let top = vec2(x, -strip.height - 1.0);
        let drop = strip.height * strip.rng.range(0.15, 0.7);
        strip.shapes.line(top, top - Vec2::Y * OFF_SCREEN, 0.1 * size, fill);
        if strip.rng.chance(0.3) {
            let far = top + Vec2::X * strip.rng.range(5.0, 8.5);
            strip.shapes.line(far, far - Vec2::Y * OFF_SCREEN, 0.1 * size, fill);
            let sag = bezier(top, top.lerp(far, 0.5) + Vec2::Y * drop * 1.5, far, 200);
            links(&mut strip.shapes, &sag, size, 0.0);
            continue;
        }
        let end = top + Vec2::Y * drop;
        // Everything on the end sways as one, so the sway is slight enough not to bend it.
        let (sway, shapes) = (0.12, &mut strip.shapes);
        links(shapes, &bezier(top, top.lerp(end, 0.5), end, 300), size, sway);
        let (fill, at) = (fill.swaying(sway), |x: f32, y: f32| end + vec2(x, y) * size);
        shapes.ring(at(0.0, 0.05), 0.2 * size, 0.08 * size, fill);
        let load = strip.rng.range(0.0, 1.0);
        if load < 0.35 {
            for bar in [-0.62, -0.32, 0.0, 0.32, 0.62] {
                let mut path = bezier(at(0.0, 0.25), at(bar, 0.25), at(bar, 0.95), 4);
                path.push(at(bar, 2.0));
                shapes.polyline(&path, 0.06 * size, fill);
            }
            shapes.line(at(-0.68, 1.0), at(0.68, 1.0), 0.07 * size, fill);
            shapes.line(at(-0.72, 2.0), at(0.72, 2.0), 0.16 * size, fill);
        } else if load < 0.6 {
            let profile = [(0.12, 0.2), (0.34, 0.32), (0.43, 0.6), (0.48, 1.0), (0.6, 1.25), (0.76, 1.42)];
            shapes.strip(profile.map(|(x, y)| [(at(-x, y), tone(1.0, 0.6).swaying(sway)), (at(x, y), fill)]));
            shapes.disc(at(0.0, 1.48), 0.13 * size, fill);
        }
    }
}

/// Links face on and edge on by turns, along a finely cut path.
fn links(mesh: &mut Mesh, path: &[Vec2], size: f32, sway: f32) {
    let (mut from, mut face_on) = (path[0], false);
    for (index, &to) in path.iter().enumerate() {
        if from.distance(to) < 0.3 * size && index + 1 < path.len() {
            continue;
        }
        let fill = tone(0.9, 0.35).swaying(sway * index as f32 / path.len() as f32);
        let (middle, reach) = (from.lerp(to, 0.5), (to - from) * 0.72);
        if face_on {
            let side = reach.perp().normalize_or_zero() * 0.13 * size;
            let outline =
                [(1.0, 0.0), (0.6, 1.0), (-0.6, 1.0), (-1.0, 0.0), (-0.6, -1.0), (0.6, -1.0), (1.0, 0.0)];
            mesh.strip(outline.map(|(a, b)| {
                [(middle + reach * a + side * b, fill), (middle + reach * a * 0.7 + side * b * 0.45, fill)]
            }));
        } else {
            mesh.line(middle - reach, middle + reach, 0.08 * size, fill);
        }
        (from, face_on) = (to, !face_on);
    }
}

pub(super) fn wheels(strip: &mut BackdropStripBuilder) {
    let (size, fill) = (strip.size, tone(1.0, 0.55));
    for x in strip.positions(9.0) {
        let mut hub = vec2(x, -strip.rng.range(1.0, 5.0));
        while hub.y > -strip.height {
            let radius = strip.rng.range(1.6, 3.4) * size.min(1.5);
            let shapes = &mut strip.shapes;
            shapes.line(hub, vec2(hub.x, 1.0), 0.4 * size, fill);
            shapes.ring(hub, radius, 0.45 * size, fill);
            shapes.ring(hub, radius * 0.6, 0.14 * size, fill);
            shapes.disc(hub, 0.55 * size, fill);
            let (teeth, start) = ((radius * 1.4 / size) as u32 * 6 + 6, strip.rng.range(0.0, TAU));
            for tooth in 0..teeth {
                let unit = Vec2::from_angle(start + TAU * tooth as f32 / teeth as f32);
                let from = if tooth % (teeth / 6) == 0 { 0.0 } else { radius };
                shapes.line(hub + unit * from, hub + unit * radius, 0.22 * size, fill);
                shapes.line(hub + unit * radius, hub + unit * (radius + 0.55 * size), 0.36 * size, fill);
            }
            hub = vec2(x + strip.rng.signed(2.5), hub.y - radius - strip.rng.range(3.0, 9.0));
        }
    }
    strip.ground(0.5);
}
