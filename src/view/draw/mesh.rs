//! Triangles, and the shapes that everything in the game is drawn with.

use std::f32::consts::TAU;

use glam::Affine2;

use super::fill::Fill;
use crate::geometry::{Vec2, vec2};

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec2,
    dark: [u8; 4],
    lit: [u8; 4],
}

impl Vertex {
    fn new(at: Vec2, fill: Fill) -> Self {
        let bytes = |colour: glam::Vec4| colour.to_array().map(|t| (t * 255.0 + 0.5) as u8);
        let (dark, lit) = (bytes(fill.dark.extend(fill.alpha)), bytes(fill.lit.extend(fill.sway)));
        Self { position: at, dark, lit }
    }
}

/// Later shapes cover earlier ones.
#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

/// Scenery in two parts: only the shapes cast ambient shadows.
#[derive(Default)]
pub struct SceneryMesh {
    pub shapes: Mesh,
    pub details: Mesh,
}

/// Bodies and the light that they give off.
#[derive(Default)]
pub struct SolidAndGlowMeshes {
    pub solid: Mesh,
    pub glow: Mesh,
}

impl Mesh {
    /// Triangles that all share the first corner.
    pub fn triangle_fan(&mut self, corners: impl IntoIterator<Item = (Vec2, Fill)>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.into_iter().map(|(at, fill)| Vertex::new(at, fill)));
        self.indices.extend((first + 2..self.vertices.len() as u32).flat_map(|last| [first, last - 1, last]));
    }

    /// The first corner must see all the others.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, fill: Fill) {
        self.triangle_fan(corners.into_iter().map(|at| (at, fill)));
    }

    /// A band through pairs of points.
    pub fn strip(&mut self, rungs: impl IntoIterator<Item = [(Vec2, Fill); 2]>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(rungs.into_iter().flatten().map(|(at, fill)| Vertex::new(at, fill)));
        self.indices
            .extend((first + 2..self.vertices.len() as u32).flat_map(|last| [last - 2, last - 1, last]));
    }

    pub fn rect(&mut self, min: Vec2, max: Vec2, fill: Fill) {
        self.polygon(rect_corners(min, max), fill);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, fill: Fill) {
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.polygon([from + side, to + side, to - side, from - side], fill);
    }

    pub fn polyline(&mut self, points: &[Vec2], width: f32, fill: Fill) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], width, fill);
        }
    }

    /// A triangle whose tip alone sways.
    pub fn spike(&mut self, base: Vec2, tip: Vec2, width: f32, fill: Fill) {
        let side = (tip - base).normalize_or_zero().perp() * width / 2.0;
        self.triangle_fan([(tip, fill), (base + side, fill.swaying(0.0)), (base - side, fill.swaying(0.0))]);
    }

    /// A pointed leaf, widest a little before its middle.
    pub fn leaf(&mut self, stem: Vec2, tip: Vec2, width: f32, fill: Fill) {
        let (middle, side) = (stem.lerp(tip, 0.42), (tip - stem).normalize_or_zero().perp() * width / 2.0);
        self.polygon([stem, middle + side, tip, middle - side], fill);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, fill: Fill) {
        self.ellipse(centre, Vec2::X * radius, Vec2::Y * radius, fill);
    }

    /// `a` and `b` reach from the centre to the edge.
    pub fn ellipse(&mut self, centre: Vec2, a: Vec2, b: Vec2, fill: Fill) {
        let sides = sides_for(a.length().max(b.length()));
        self.polygon(circle(sides).skip(1).map(|unit| centre + a * unit.x + b * unit.y), fill);
    }

    /// Two discs and the taper between them.
    pub fn capsule(&mut self, from: Vec2, from_radius: f32, to: Vec2, to_radius: f32, fill: Fill) {
        let along = (to - from).try_normalize().unwrap_or(Vec2::X);
        let half = sides_for(from_radius.max(to_radius)) / 2;
        let half_circle = || circle(half * 2).take(half + 1);
        let cap = |centre: Vec2, start: Vec2| half_circle().map(move |unit| centre + start.rotate(unit));
        self.polygon(cap(from, along.perp() * from_radius).chain(cap(to, -along.perp() * to_radius)), fill);
    }

    /// A band along `path`. `width` is asked from 0 at the start to 1 at the end, and the sway grows the
    /// same way.
    pub fn ribbon(&mut self, path: &[Vec2], width: impl Fn(f32) -> f32, fill: Fill) {
        let last = path.len().saturating_sub(1);
        self.strip(path.iter().enumerate().map(|(index, &at)| {
            let t = index as f32 / last.max(1) as f32;
            let along = path[(index + 1).min(last)] - path[index.saturating_sub(1)];
            let side = along.normalize_or_zero().perp() * width(t) / 2.0;
            [at + side, at - side].map(|edge| (edge, fill.swaying(fill.sway * t)))
        }));
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, fill: Fill) {
        let edges = [radius + width / 2.0, (radius - width / 2.0).max(0.0)];
        let sides = sides_for(radius) * 3 / 2;
        self.strip(circle(sides).map(|unit| edges.map(|edge| (centre + unit * edge, fill))));
    }

    /// A soft ball of light or smoke.
    pub fn halo(&mut self, centre: Vec2, radius: f32, fill: Fill) {
        let sides = if radius < 1.0 { 10 } else { 20 };
        for band in [(0.0, 1.0), (0.25, 0.5), (0.55, 0.15), (1.0, 0.0)].windows(2) {
            let edge = |unit: Vec2, (t, alpha): (f32, f32)| (centre + unit * radius * t, fill.faded(alpha));
            self.strip(circle(sides).map(|unit| [edge(unit, band[0]), edge(unit, band[1])]));
        }
    }

    pub fn append(&mut self, other: &Self) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(&other.vertices);
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }

    /// Makes everything in it more transparent.
    pub fn fade(&mut self, factor: f32) {
        for vertex in &mut self.vertices {
            vertex.dark = vertex.dark.map(|part| (f32::from(part) * factor + 0.5) as u8);
        }
    }

    /// Moves the vertices from this one on.
    pub fn transform_from(&mut self, first: usize, transform: Affine2) {
        for vertex in &mut self.vertices[first..] {
            vertex.position = transform.transform_point2(vertex.position);
        }
    }

    /// `other` moved and all in one fill. Under `other` itself, it shows as a lit edge.
    pub fn append_silhouette(&mut self, other: &Self, shift: Vec2, fill: Fill) {
        let first = self.vertices.len();
        self.append(other);
        let filled = Vertex::new(Vec2::ZERO, fill);
        for vertex in &mut self.vertices[first..] {
            *vertex = Vertex { position: vertex.position + shift, ..filled };
        }
    }
}

/// Enough that the corners do not show, for a radius in tiles.
fn sides_for(radius: f32) -> usize {
    (6.0 + 22.0 * radius.abs().sqrt()).min(64.0) as usize
}

/// Clockwise from `min`.
pub fn rect_corners(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}

/// Unit vectors all the way round, with the first again at the end.
pub fn circle(sides: usize) -> impl Iterator<Item = Vec2> + Clone {
    let turn = Vec2::from_angle(TAU / sides as f32);
    std::iter::successors(Some(Vec2::X), move |&unit| Some(turn.rotate(unit))).take(sides).chain([Vec2::X])
}

/// Points along a quadratic Bézier curve.
pub fn bezier(from: Vec2, control: Vec2, to: Vec2, steps: usize) -> Vec<Vec2> {
    let at = |t: f32| from.lerp(control, t).lerp(control.lerp(to, t), t);
    (0..=steps).map(|step| at(step as f32 / steps as f32)).collect()
}

/// The point `t` of the way along a path of evenly spaced points, and the heading there.
pub fn point_along(path: &[Vec2], t: f32) -> (Vec2, Vec2) {
    let place = t.clamp(0.0, 1.0) * (path.len() - 1) as f32;
    let index = (place as usize).min(path.len() - 2);
    let (from, to) = (path[index], path[index + 1]);
    (from.lerp(to, place - index as f32), (to - from).try_normalize().unwrap_or(Vec2::X))
}

/// The path without the points that it passes within `tolerance` of anyway.
pub fn simplified(path: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let mut kept = Vec::from_iter(path.first().copied());
    let mut spans = vec![path];
    while let Some(span) = spans.pop() {
        let [from, between @ .., to] = span else { continue };
        let chord = *to - *from;
        let distance_off = |at: &Vec2| {
            let t = (*at - *from).dot(chord) / chord.length_squared().max(f32::MIN_POSITIVE);
            at.distance(*from + chord * t.clamp(0.0, 1.0))
        };
        match between.iter().map(distance_off).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((i, worst)) if worst > tolerance => spans.extend([&span[i + 1..], &span[..=i + 1]]),
            _ => kept.push(*to),
        }
    }
    kept
}
