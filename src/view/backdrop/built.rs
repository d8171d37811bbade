//! Towers, pillars, chains and wheels.

use std::f32::consts::TAU;

use super::grown::ivy;
use super::{OFFSTAGE, StripBuilder, tone};
use crate::geometry::{Vec2, vec2};
use crate::view::mesh::{Mesh, bezier};

pub(super) fn towers(plot: &mut StripBuilder) {
    let (ink, size) = (tone(1.0, 0.5), plot.size);
    for x in plot.positions(5.5) {
        let height = plot.height * plot.dice.range(0.25, 0.8) * size.sqrt();
        let mut half = plot.dice.range(0.9, 1.6) * size;
        let hall = vec2(plot.dice.signed(5.0) * size, -height * plot.dice.range(0.15, 0.4));
        let ridge = [
            vec2(0.0, 1.0),
            vec2(0.0, hall.y - size),
            vec2(hall.x * 0.7, hall.y - size),
            hall,
            vec2(hall.x, 1.0),
        ];
        plot.sheet.shapes.polygon(ridge.map(|at| at + Vec2::X * x), ink);
        let lean = plot.dice.signed(0.045);
        let at = |across: f32, up: f32| vec2(x + across + lean * up, -up + lean * across);
        let mut base = -1.0;
        for share in [0.55, 0.82, 1.0] {
            let top = height * share;
            half *= 0.82;
            plot.sheet.shapes.polygon([at(-half, base), at(-half, top), at(half, top), at(half, base)], ink);
            plot.sheet.shapes.line(at(-half * 1.2, top), at(half * 1.2, top), 0.22 * size, ink);
            for side in [-1.0, 1.0] {
                if plot.dice.chance(0.7) {
                    plot.sheet.shapes.spike(
                        at(side * half, top),
                        at(side * half, top + 1.2 * size),
                        0.3 * size,
                        ink,
                    );
                }
                let (across, up) = (side * half * 0.4, top - 0.7 * size);
                if top - base > 2.0 * size && plot.dice.chance(0.75) {
                    let slit = [(0.0, 0.0), (0.14, 0.25), (0.14, 1.0), (-0.14, 1.0), (-0.14, 0.25)];
                    plot.sheet
                        .details
                        .polygon(slit.map(|(x, y)| at(across + x * size, up - y * size)), tone(1.14, 0.2));
                }
            }
            base = top;
        }
        let roof = plot.dice.range(0.0, 1.0);
        let shapes = &mut plot.sheet.shapes;
        if roof < 0.4 {
            shapes.spike(at(0.0, height), at(0.0, height + half * 5.5), half * 1.8, ink);
        } else if roof < 0.65 {
            shapes.ellipse(at(0.0, height), Vec2::X * half, Vec2::Y * half * 1.35, ink);
            shapes.spike(at(0.0, height), at(0.0, height + half * 3.2), half * 0.4, ink);
        } else {
            let stumps = [-1.0, -0.5, 0.0, 0.5, 1.0]
                .map(|across| at(across * half, height + plot.dice.range(0.1, 2.2) * size));
            shapes.polygon(
                [at(0.0, height), at(-half, height)].into_iter().chain(stumps).chain([at(half, height)]),
                ink,
            );
        }
    }
    plot.ground(0.9);
}

pub(super) fn pillars(plot: &mut StripBuilder) {
    let size = plot.size;
    for x in plot.positions(5.0) {
        let whole = plot.dice.chance(0.45);
        let height = if whole { plot.height + 12.0 } else { plot.height * plot.dice.range(0.25, 0.75) };
        let lean = if whole { 0.0 } else { plot.dice.signed(0.07) };
        let half = plot.dice.range(0.5, 0.7) * size;
        let at = |across: f32, up: f32| vec2(x + across * half + lean * up, -up + lean * across * half);
        let block = |from: f32, to: f32, low: f32, high: f32| {
            [at(from, low), at(from, high), at(to, high), at(to, low)]
        };
        let (mut up, mut drums) = (-1.0, 0);
        while up < height {
            let (top, slip) = (up + plot.dice.range(1.3, 2.0) * size, plot.dice.signed(0.07));
            plot.sheet.shapes.polygon(block(slip - 1.0, slip + 1.0, up - 0.01, top), tone(1.0, 0.5));
            for (flute, catch) in [(-0.85, 0.62), (-0.38, 0.82), (0.09, 0.88), (0.56, 0.68)] {
                let face = block(slip + flute, slip + flute + 0.3, up + 0.05, top - 0.05);
                plot.sheet.details.polygon(face, tone(0.9 + catch * 0.22, catch));
            }
            (up, drums) = (top, drums + 1);
            if drums % 5 == 2 || (up >= height && plot.dice.chance(0.6)) {
                for (wide, low, high) in [(1.15, -0.1, 0.15), (1.4, 0.15, 0.4), (1.65, 0.4, 0.7)] {
                    let course = block(-wide, wide, up + low * size, up + high * size);
                    plot.sheet.shapes.polygon(course, tone(1.05, 0.5 + wide * 0.2));
                }
                up += 0.7 * size;
                for _ in 0..plot.dice.count(1.3) {
                    let (from, length) = (at(plot.dice.signed(1.6), up), plot.dice.range(1.0, 4.0));
                    ivy(plot, from, length);
                }
            } else if up >= height {
                let peak = at(plot.dice.signed(1.0), up + plot.dice.range(0.4, 1.1));
                plot.sheet.shapes.polygon([at(slip - 1.0, up), peak, at(slip + 1.0, up)], tone(1.0, 0.6));
            }
        }
    }
    plot.ground(0.6);
}

pub(super) fn chains(plot: &mut StripBuilder) {
    let (size, ink) = (plot.size, tone(0.9, 0.3));
    for x in plot.positions(6.5) {
        let top = vec2(x, -plot.height - 1.0);
        let drop = plot.height * plot.dice.range(0.15, 0.7);
        plot.sheet.shapes.line(top, top - Vec2::Y * OFFSTAGE, 0.1 * size, ink);
        if plot.dice.chance(0.3) {
            let far = top + Vec2::X * plot.dice.range(5.0, 8.5);
            plot.sheet.shapes.line(far, far - Vec2::Y * OFFSTAGE, 0.1 * size, ink);
            let sag = bezier(top, top.lerp(far, 0.5) + Vec2::Y * drop * 1.5, far, 200);
            links(&mut plot.sheet.shapes, &sag, size, 0.0);
            continue;
        }
        let end = top + Vec2::Y * drop;
        // Everything on the end sways as one, so the sway is slight enough not to bend it.
        let (sway, shapes) = (0.12, &mut plot.sheet.shapes);
        links(shapes, &bezier(top, top.lerp(end, 0.5), end, 300), size, sway);
        let (ink, at) = (ink.swaying(sway), |x: f32, y: f32| end + vec2(x, y) * size);
        shapes.ring(at(0.0, 0.05), 0.2 * size, 0.08 * size, ink);
        let load = plot.dice.range(0.0, 1.0);
        if load < 0.35 {
            for bar in [-0.62, -0.32, 0.0, 0.32, 0.62] {
                let mut path = bezier(at(0.0, 0.25), at(bar, 0.25), at(bar, 0.95), 4);
                path.push(at(bar, 2.0));
                path.windows(2).for_each(|pair| shapes.line(pair[0], pair[1], 0.06 * size, ink));
            }
            shapes.line(at(-0.68, 1.0), at(0.68, 1.0), 0.07 * size, ink);
            shapes.line(at(-0.72, 2.0), at(0.72, 2.0), 0.16 * size, ink);
        } else if load < 0.6 {
            let profile = [(0.12, 0.2), (0.34, 0.32), (0.43, 0.6), (0.48, 1.0), (0.6, 1.25), (0.76, 1.42)];
            shapes.strip(profile.map(|(x, y)| [(at(-x, y), tone(1.0, 0.6).swaying(sway)), (at(x, y), ink)]));
            shapes.disc(at(0.0, 1.48), 0.13 * size, ink);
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
        let ink = tone(0.9, 0.35).swaying(sway * index as f32 / path.len() as f32);
        let (middle, reach) = (from.lerp(to, 0.5), (to - from) * 0.72);
        if face_on {
            let side = reach.perp().normalize_or_zero() * 0.13 * size;
            let outline =
                [(1.0, 0.0), (0.6, 1.0), (-0.6, 1.0), (-1.0, 0.0), (-0.6, -1.0), (0.6, -1.0), (1.0, 0.0)];
            mesh.strip(outline.map(|(a, b)| {
                [(middle + reach * a + side * b, ink), (middle + reach * a * 0.7 + side * b * 0.45, ink)]
            }));
        } else {
            mesh.line(middle - reach, middle + reach, 0.08 * size, ink);
        }
        (from, face_on) = (to, !face_on);
    }
}

pub(super) fn wheels(plot: &mut StripBuilder) {
    let (size, ink) = (plot.size, tone(1.0, 0.55));
    for x in plot.positions(9.0) {
        let mut hub = vec2(x, -plot.dice.range(1.0, 5.0));
        while hub.y > -plot.height {
            let radius = plot.dice.range(1.6, 3.4) * size.min(1.5);
            let shapes = &mut plot.sheet.shapes;
            shapes.line(hub, vec2(hub.x, 1.0), 0.4 * size, ink);
            shapes.ring(hub, radius, 0.45 * size, ink);
            shapes.ring(hub, radius * 0.6, 0.14 * size, ink);
            shapes.disc(hub, 0.55 * size, ink);
            let (teeth, start) = ((radius * 1.4 / size) as u32 * 6 + 6, plot.dice.range(0.0, TAU));
            for tooth in 0..teeth {
                let unit = Vec2::from_angle(start + TAU * tooth as f32 / teeth as f32);
                let from = if tooth % (teeth / 6) == 0 { 0.0 } else { radius };
                shapes.line(hub + unit * from, hub + unit * radius, 0.22 * size, ink);
                shapes.line(hub + unit * radius, hub + unit * (radius + 0.55 * size), 0.36 * size, ink);
            }
            hub = vec2(x + plot.dice.signed(2.5), hub.y - radius - plot.dice.range(3.0, 9.0));
        }
    }
    plot.ground(0.5);
}
