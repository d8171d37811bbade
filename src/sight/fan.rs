//! The fan: everything that an eye sees, as a polygon to draw.

use std::f64::consts::TAU;

use glam::DVec2;

use super::ray::{Caster, Surface};
use crate::geometry::Vec2;
use crate::level::Terrain;
use crate::tuning::SightTuning;

/// An opening in a wall is at least this wide, so two ends that are closer have none between them.
const NARROWEST_GAP: f32 = 1.0;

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
        points: Vec::with_capacity(tuning.rays as usize * 3 / 2),
    };
    // Turning one heading spares a sine and a cosine for every ray.
    let turn = DVec2::from_angle(TAU / f64::from(tuning.rays));
    let first = sweep.cast(DVec2::X);
    let mut last = first;
    for ray in 1..=tuning.rays {
        let next = if ray == tuning.rays { first } else { sweep.cast(turn.rotate(last.heading)) };
        sweep.points.push(last.point);
        sweep.find_corners(last, next, tuning.corner_steps);
        last = next;
    }
    Fan { eye, points: sweep.points, probes: sweep.caster.probes }
}

#[derive(Clone, Copy)]
struct End {
    heading: DVec2,
    point: Vec2,
    /// `None` at the edge of sight.
    surface: Option<Surface>,
}

impl End {
    fn is_flush_with(&self, other: &Self) -> bool {
        self.surface == other.surface
            && (self.surface.is_none() || self.point.distance_squared(other.point) < NARROWEST_GAP.powi(2))
    }
}

struct Sweep<'a> {
    caster: Caster<'a>,
    eye: DVec2,
    radius: f64,
    points: Vec<Vec2>,
}

impl Sweep<'_> {
    fn cast(&mut self, heading: DVec2) -> End {
        let span = heading * self.radius;
        let hit = self.caster.cast(self.eye + span);
        let point = self.eye + span * hit.map_or(1.0, |hit| hit.along);
        End { heading, point: point.as_vec2(), surface: hit.map(|hit| hit.surface) }
    }

    /// Halves the angle between two rays for as long as they end on different surfaces.
    fn find_corners(&mut self, before: End, after: End, halvings: u32) {
        if halvings > 0 && !before.is_flush_with(&after) {
            let middle = self.cast((before.heading + after.heading).normalize());
            self.find_corners(before, middle, halvings - 1);
            self.points.push(middle.point);
            self.find_corners(middle, after, halvings - 1);
        }
    }
}
