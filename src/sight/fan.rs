//! The fan: everything that an eye sees, as a polygon to draw.

use std::f64::consts::TAU;

use glam::DVec2;

use super::ray::{Caster, Surface};
use crate::geometry::Vec2;
use crate::level::Terrain;
use crate::tuning::SightTuning;

/// An opening in a wall is at least this wide, so two ends that are closer have none between them.
const NARROWEST_GAP: f32 = 1.0;
/// No wall fits between two rays that are this close.
const THINNEST_WALL: f64 = 0.7;
/// The sharpest corner of a wall pokes less than this many times their gap in between the ends of two rays.
const DEEPEST_POKE: f64 = 1.5;
/// Every so many rays are cast first, and those between make use of what their neighbours have found.
const SHEAF: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Fan {
    pub eye: Vec2,
    /// The rim in order of angle, starting toward +x and turning toward +y. For an eye inside a wall,
    /// every point is the eye.
    pub points: Vec<Vec2>,
    /// Reads of a cell.
    pub probes: u32,
}

impl Fan {
    /// In square tiles.
    pub fn area(&self) -> f64 {
        let spokes = self.points.iter().map(|point| point.as_dvec2() - self.eye.as_dvec2());
        spokes.clone().zip(spokes.cycle().skip(1)).map(|(a, b)| a.perp_dot(b) / 2.0).sum()
    }
}

pub fn fan(terrain: &Terrain, eye: Vec2, radius: f32, tuning: &SightTuning) -> Fan {
    let mut sweep = Sweep {
        caster: Caster::new(terrain, eye, tuning.refine_steps),
        eye: eye.as_dvec2(),
        radius: f64::from(radius),
        corner_steps: tuning.corner_steps,
        points: Vec::with_capacity(tuning.rays as usize * 2),
    };
    // Turning one heading spares a sine and a cosine for every ray.
    let turn = DVec2::from_angle(TAU / f64::from(tuning.rays));
    let first = sweep.cast(DVec2::X);
    let (mut last, mut left, mut headings) = (first, tuning.rays as usize, [DVec2::ZERO; SHEAF]);
    while left > 0 {
        // Never more than a quarter turn, so that the rays between two are inside their triangle.
        let count = left.min((tuning.rays as usize / 4).clamp(1, SHEAF));
        let mut heading = last.heading;
        headings[..count].fill_with(|| {
            heading = turn.rotate(heading);
            heading
        });
        left -= count;
        let next = if left == 0 { first } else { sweep.cast(heading) };
        sweep.add(&last, &headings[..count - 1], &next);
        last = next;
    }
    Fan { eye, points: sweep.points, probes: sweep.caster.probes }
}

#[derive(Clone, Copy)]
struct End {
    heading: DVec2,
    point: Vec2,
    /// How far that is.
    reach: f64,
    /// `None` at the edge of sight.
    surface: Option<Surface>,
}

impl End {
    fn is_flush_with(&self, other: &Self) -> bool {
        self.surface == other.surface
            && (self.surface.is_none() || self.point.distance_squared(other.point) < NARROWEST_GAP.powi(2))
    }

    /// The axis and grid line of a flat face that both end on, if no wall fits between them before it.
    fn bare_face_to(&self, other: &Self) -> Option<(usize, i32)> {
        let face = match self.surface? {
            Surface::Upright(x) => (0, x),
            Surface::Level(y) => (1, y),
            _ => return None,
        };
        let (nearer, sine) = (self.reach.min(other.reach), self.heading.perp_dot(other.heading));
        (self.is_flush_with(other) && nearer > 0.0 && nearer * sine < THINNEST_WALL).then_some(face)
    }
}

struct Sweep<'a> {
    caster: Caster<'a>,
    eye: DVec2,
    radius: f64,
    corner_steps: u32,
    points: Vec<Vec2>,
}

impl Sweep<'_> {
    fn cast(&mut self, heading: DVec2) -> End {
        self.cast_beyond(heading, 0.0)
    }

    fn cast_between(&mut self, heading: DVec2, before: &End, after: &End) -> End {
        // The gap between the two for each tile along them, or a little more.
        let spread = (after.heading - before.heading).abs().element_sum();
        let flanked = before.reach.min(after.reach).min(THINNEST_WALL / spread);
        self.cast_beyond(heading, flanked * (1.0 - DEEPEST_POKE * spread) - 0.01)
    }

    fn cast_beyond(&mut self, heading: DVec2, clear: f64) -> End {
        let span = heading * self.radius;
        let hit = self.caster.cast_beyond(self.eye + span, clear / self.radius);
        let along = hit.map_or(1.0, |hit| hit.along);
        let (point, reach) = ((self.eye + span * along).as_vec2(), self.radius * along);
        End { heading, point, reach, surface: hit.map(|hit| hit.surface) }
    }

    /// Adds the end of `before`, and of all that lies between it and `after`.
    fn add(&mut self, before: &End, between: &[DVec2], after: &End) {
        let (earlier, rest) = between.split_at(between.len() / 2);
        let Some((&heading, later)) = rest.split_first() else {
            self.points.push(before.point);
            return self.find_corners(before, after, self.corner_steps);
        };
        if let Some((axis, line)) = before.bare_face_to(after) {
            let (eye, gap) = (self.eye, f64::from(line) - self.eye[axis]);
            self.points.push(before.point);
            self.points
                .extend(between.iter().map(|&heading| (eye + heading * (gap / heading[axis])).as_vec2()));
        } else {
            let middle = self.cast_between(heading, before, after);
            self.add(before, earlier, &middle);
            self.add(&middle, later, after);
        }
    }

    /// Halves the angle between two rays for as long as they end on different surfaces.
    fn find_corners(&mut self, before: &End, after: &End, halvings: u32) {
        if halvings > 0 && !before.is_flush_with(after) {
            let middle = self.cast_between((before.heading + after.heading).normalize(), before, after);
            self.find_corners(before, &middle, halvings - 1);
            self.points.push(middle.point);
            self.find_corners(&middle, after, halvings - 1);
        }
    }
}
