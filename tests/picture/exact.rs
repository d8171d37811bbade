//! Visibility worked out from the walls' edges by plain geometry, sharing nothing with the ray walker.

use std::f64::consts::TAU;

use glam::DVec2;
use gloam::internals::geometry::{CellRect, Vec2};
use gloam::internals::level::{Terrain, Tile};

/// Each edge has its wall on the side that `perp` points to.
pub struct Walls(Vec<[DVec2; 2]>);

impl Walls {
    pub fn of(terrain: &Terrain) -> Self {
        let bounds = terrain.bounds();
        let mut edges = Vec::new();
        for cell in (CellRect { min: bounds.min.offset(-1, -1), max: bounds.max.offset(1, 1) }).cells() {
            let outline: &[(f64, f64)] = match terrain.tile(cell) {
                Tile::Solid => &[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)],
                Tile::SlopeUp => &[(1.0, 0.0), (1.0, 1.0), (0.0, 1.0)],
                Tile::SlopeDown => &[(0.0, 0.0), (1.0, 1.0), (0.0, 1.0)],
                _ => &[],
            };
            let corner =
                |index: usize| cell.bounds().min.as_dvec2() + DVec2::from(outline[index % outline.len()]);
            edges.extend((0..outline.len()).map(|index| [corner(index), corner(index + 1)]));
        }
        Self(edges)
    }

    /// The edges within `radius` that turn their open side to the eye, measured from the eye.
    fn facing(&self, eye: DVec2, radius: f64) -> Vec<[DVec2; 2]> {
        let edges = self.0.iter().map(|edge| edge.map(|end| end - eye));
        edges
            .filter(|&[from, to]| (to - from).perp_dot(-from) <= 0.0 && from.length() < radius + 1.5)
            .collect()
    }

    /// How far a ray gets. It must not be aimed exactly at a corner.
    pub fn reach(&self, eye: Vec2, heading: DVec2, radius: f64) -> f64 {
        nearest(&self.facing(eye.as_dvec2(), radius), eye.as_dvec2(), heading, radius)
            .map_or(radius, |(far, _)| far)
    }

    /// The area that an eye sees. Between two angles at which an edge ends or meets the rim, that is one
    /// triangle or one sector.
    pub fn area_seen(&self, eye: Vec2, radius: f64) -> f64 {
        let edges = self.facing(eye.as_dvec2(), radius);
        let mut angles = vec![-TAU / 2.0, TAU / 2.0];
        for &[from, to] in &edges {
            let along = (to - from).normalize();
            let foot = from - along * from.dot(along);
            let half_chord = (radius * radius - foot.length_squared()).max(0.0).sqrt();
            let points = [from, to, foot + along * half_chord, foot - along * half_chord];
            angles.extend(points.map(|point| point.y.atan2(point.x)));
        }
        angles.sort_by(f64::total_cmp);
        let wedge = |pair: &[f64]| match nearest(
            &edges,
            eye.as_dvec2(),
            DVec2::from_angle((pair[0] + pair[1]) / 2.0),
            radius,
        ) {
            None => radius * radius * (pair[1] - pair[0]) / 2.0,
            Some((0.0, _)) => 0.0,
            Some((_, edge)) => {
                let sides = [pair[0], pair[1]].map(|angle| distance_to_line(edge, DVec2::from_angle(angle)));
                sides[0] * sides[1] * (pair[1] - pair[0]).sin() / 2.0
            }
        };
        angles.windows(2).filter(|pair| pair[1] - pair[0] > 1e-10).map(wedge).sum()
    }
}

fn distance_to_line([from, to]: [DVec2; 2], heading: DVec2) -> f64 {
    from.perp_dot(to - from) / heading.perp_dot(to - from)
}

fn nearest(edges: &[[DVec2; 2]], eye: DVec2, heading: DVec2, radius: f64) -> Option<(f64, [DVec2; 2])> {
    // An eye on a wall's corner is on two edges at once. Starting a hair along the ray settles which count.
    let start = heading * 1e-9 * (1.0 + eye.length());
    let hit = |&edge: &[DVec2; 2]| {
        let [from, to] = edge;
        let enters = (to - from).perp_dot(heading) > 0.0;
        let far = distance_to_line(edge, heading).abs();
        let straddles = heading.perp_dot(from) * heading.perp_dot(to) < 0.0;
        let at_corner = far == 0.0 && (from == DVec2::ZERO || to == DVec2::ZERO) && buries(edges, start);
        (enters && (straddles || at_corner) && far < radius).then_some((far, edge))
    };
    edges.iter().filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Whether a point just beside the eye is inside a wall that has a corner at the eye.
fn buries(edges: &[[DVec2; 2]], point: DVec2) -> bool {
    // Going round the eye, a wall begins at each edge that leaves the eye and ends at each that arrives.
    let turn_to = |end: DVec2| end.angle_between(point).rem_euclid(TAU);
    let leaving = edges.iter().filter(|[from, _]| *from == DVec2::ZERO).map(|[_, to]| turn_to(*to));
    let arriving = edges.iter().filter(|[_, to]| *to == DVec2::ZERO).map(|[from, _]| turn_to(*from));
    leaving.fold(TAU, f64::min) <= arriving.fold(TAU, f64::min)
}
