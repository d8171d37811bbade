//! Everything that an eye sees, as a polygon to draw: a fan of rays.

use std::f64::consts::TAU;

use glam::DVec2;

use super::ray::{RayCaster, WallFaceLine};
use crate::geometry::Vec2;
use crate::level::Terrain;
use crate::maths::wide_direction;
use crate::tuning::SightTuning;

/// An opening in a wall is at least this wide, so two ends that are closer have none between them.
const NARROWEST_GAP: f32 = 1.0;
/// No wall fits between two rays that are this close.
const THINNEST_WALL: f64 = 0.7;
/// The sharpest corner of a wall pokes less than this many times their gap in between the ends of two rays.
const MAX_CORNER_DEPTH: f64 = 1.5;
/// Every so many rays are cast first, and those between make use of what their neighbours have found.
const RAYS_PER_BATCH: usize = 8;
/// Radians between the rays of a cone.
const CONE_STEP: f64 = 0.04;

#[derive(Clone, Debug, PartialEq)]
pub struct VisibilityPolygon {
    pub eye: Vec2,
    /// The outline in order of angle, starting toward +x and turning toward +y. For an eye inside a wall,
    /// every point is the eye.
    pub points: Vec<Vec2>,
    /// Reads of a cell.
    pub probes: u32,
}

impl VisibilityPolygon {
    /// In square tiles.
    pub fn area(&self) -> f64 {
        let offsets = self.points.iter().map(|point| point.as_dvec2() - self.eye.as_dvec2());
        offsets.clone().zip(offsets.cycle().skip(1)).map(|(a, b)| a.perp_dot(b) / 2.0).sum()
    }
}

pub fn visibility_polygon(
    terrain: &Terrain,
    eye: Vec2,
    radius: f32,
    tuning: &SightTuning,
) -> VisibilityPolygon {
    let mut builder = VisibilityBuilder::new(terrain, eye, radius, tuning);
    // Turning one direction spares a sine and a cosine for every ray.
    let turn = wide_direction(TAU / f64::from(tuning.rays));
    let first = builder.cast(DVec2::X);
    let (mut last, mut left, mut directions) = (first, tuning.rays as usize, [DVec2::ZERO; RAYS_PER_BATCH]);
    while left > 0 {
        // Never more than a quarter turn, so that the rays between two are inside their triangle.
        let count = left.min((tuning.rays as usize / 4).clamp(1, RAYS_PER_BATCH));
        let mut direction = last.direction;
        for slot in &mut directions[..count] {
            direction = turn.rotate(direction);
            *slot = direction;
        }
        left -= count;
        let next = if left == 0 { first } else { builder.cast(direction) };
        builder.add(&last, &directions[..count - 1], &next);
        last = next;
    }
    VisibilityPolygon { eye, points: builder.points, probes: builder.caster.probes }
}

/// The outline of what lies within `fov` radians round `heading`, in order of angle and without the eye.
pub fn visibility_cone(
    terrain: &Terrain,
    eye: Vec2,
    radius: f32,
    (heading, fov): (Vec2, f32),
    tuning: &SightTuning,
) -> Vec<Vec2> {
    let mut builder = VisibilityBuilder::new(terrain, eye, radius, tuning);
    let steps = (f64::from(fov) / CONE_STEP).ceil().max(1.0);
    let turn = wide_direction(f64::from(fov) / steps);
    let mut last = builder.cast(wide_direction(f64::from(-fov / 2.0)).rotate(heading.as_dvec2()));
    for _ in 0..steps as u32 {
        let next = builder.cast(turn.rotate(last.direction));
        builder.add(&last, &[], &next);
        last = next;
    }
    builder.points.push(last.point);
    builder.points
}

#[derive(Clone, Copy)]
struct VisibilityRayEnd {
    direction: DVec2,
    point: Vec2,

    distance: f64,
    /// `None` at the edge of sight.
    face: Option<WallFaceLine>,
}

impl VisibilityRayEnd {
    fn is_on_same_face(&self, other: &Self) -> bool {
        self.face == other.face
            && (self.face.is_none() || self.point.distance_squared(other.point) < NARROWEST_GAP.powi(2))
    }

    /// The axis and grid line of a flat face that both end on, if no wall fits between them before it.
    fn shared_flat_face(&self, other: &Self) -> Option<(usize, i32)> {
        let face = match self.face? {
            WallFaceLine::Vertical(x) => (0, x),
            WallFaceLine::Horizontal(y) => (1, y),
            _ => return None,
        };
        let (nearer, sine) = (self.distance.min(other.distance), self.direction.perp_dot(other.direction));
        (self.is_on_same_face(other) && nearer > 0.0 && nearer * sine < THINNEST_WALL).then_some(face)
    }
}

struct VisibilityBuilder<'a> {
    caster: RayCaster<'a>,
    eye: DVec2,
    radius: f64,
    corner_steps: u32,
    points: Vec<Vec2>,
}

impl<'a> VisibilityBuilder<'a> {
    fn new(terrain: &'a Terrain, eye: Vec2, radius: f32, tuning: &SightTuning) -> Self {
        Self {
            caster: RayCaster::new(terrain, eye, tuning.refine_steps),
            eye: eye.as_dvec2(),
            radius: f64::from(radius),
            corner_steps: tuning.corner_steps,
            points: Vec::with_capacity(tuning.rays as usize * 2),
        }
    }

    fn cast(&mut self, direction: DVec2) -> VisibilityRayEnd {
        self.cast_beyond(direction, 0.0)
    }

    fn cast_between(
        &mut self,
        direction: DVec2,
        before: &VisibilityRayEnd,
        after: &VisibilityRayEnd,
    ) -> VisibilityRayEnd {
        // The gap between the two for each tile along them, or a little more.
        let spread = (after.direction - before.direction).abs().element_sum();
        let known_clear = before.distance.min(after.distance).min(THINNEST_WALL / spread);
        self.cast_beyond(direction, known_clear * (1.0 - MAX_CORNER_DEPTH * spread) - 0.01)
    }

    fn cast_beyond(&mut self, direction: DVec2, clear: f64) -> VisibilityRayEnd {
        let delta = direction * self.radius;
        let hit = self.caster.cast_beyond(self.eye + delta, clear / self.radius);
        let fraction = hit.map_or(1.0, |hit| hit.fraction);
        let (point, distance) = ((self.eye + delta * fraction).as_vec2(), self.radius * fraction);
        VisibilityRayEnd { direction, point, distance, face: hit.map(|hit| hit.face) }
    }

    /// Adds the end of `before`, and of all that lies between it and `after`.
    fn add(&mut self, before: &VisibilityRayEnd, between: &[DVec2], after: &VisibilityRayEnd) {
        let (earlier, rest) = between.split_at(between.len() / 2);
        let Some((&direction, later)) = rest.split_first() else {
            self.points.push(before.point);
            return self.find_corners(before, after, self.corner_steps);
        };
        if let Some((axis, line)) = before.shared_flat_face(after) {
            let (eye, gap) = (self.eye, f64::from(line) - self.eye[axis]);
            self.points.push(before.point);
            self.points.extend(
                between.iter().map(|&direction| (eye + direction * (gap / direction[axis])).as_vec2()),
            );
        } else {
            let middle = self.cast_between(direction, before, after);
            self.add(before, earlier, &middle);
            self.add(&middle, later, after);
        }
    }

    /// Halves the angle between two rays for as long as they end on different surfaces.
    fn find_corners(&mut self, before: &VisibilityRayEnd, after: &VisibilityRayEnd, halvings: u32) {
        if halvings > 0 && !before.is_on_same_face(after) {
            let middle = self.cast_between((before.direction + after.direction).normalize(), before, after);
            self.find_corners(before, &middle, halvings - 1);
            self.points.push(middle.point);
            self.find_corners(&middle, after, halvings - 1);
        }
    }
}
