//! The fan beside `parry2d`, and the cells that it reads.

use std::collections::BTreeSet;

use fastrand::Rng;
use gloam::internals::geometry::{Cell, Vec2};
use gloam::internals::level::{Terrain, Tile};
use gloam::internals::sight::{VisibilityPolygon, visibility_polygon};
use gloam::internals::tuning::Tuning;
use parry2d::math::Vector;
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Polyline;

use crate::common::harness::{Bench, mean};
use crate::common::rooms::{cave, shipped};

/// The walls' outline, with edges that continue one another joined.
fn outline(terrain: &Terrain) -> Polyline {
    let mut edges = BTreeSet::new();
    let mut border = terrain.bounds();
    (border.min, border.max) = (border.min.offset(-1, -1), border.max.offset(1, 1));
    for cell in border.cells() {
        let corners: &[(i32, i32)] = match terrain.tile(cell) {
            Tile::Solid => &[(0, 0), (1, 0), (1, 1), (0, 1)],
            Tile::SlopeUp => &[(1, 0), (1, 1), (0, 1)],
            Tile::SlopeDown => &[(0, 0), (1, 1), (0, 1)],
            _ => &[],
        };
        let corners = corners.iter().map(|&(cols, rows)| cell.offset(cols, rows));
        for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
            // An edge that two walls share is inside.
            if !edges.remove(&(to, from)) {
                edges.insert((from, to));
            }
        }
    }
    let beyond = |(from, to): (Cell, Cell)| to.offset(to.col - from.col, to.row - from.row);
    let firsts = edges.iter().filter(|&&(from, to)| !edges.contains(&(beyond((to, from)), from)));
    let ends = firsts.flat_map(|&first| {
        let run = std::iter::successors(Some(first), |&edge| edges.get(&(edge.1, beyond(edge))).copied());
        [first.0, run.last().unwrap_or(first).1]
    });
    let vertices: Vec<Vector> = ends.map(|cell| Vector::new(cell.col as f32, cell.row as f32)).collect();
    let segments = (0..vertices.len() as u32 / 2).map(|index| [2 * index, 2 * index + 1]).collect();
    Polyline::new(vertices, Some(segments))
}

fn eyes(terrain: &Terrain, rng: &mut Rng, count: usize) -> Vec<Vec2> {
    let open: Vec<Cell> = terrain.bounds().cells().filter(|&cell| !terrain.tile(cell).has_wall()).collect();
    let mut eye = || rng.choice(&open).unwrap().bounds().min + Vec2::new(rng.f32(), rng.f32()) * 0.9 + 0.05;
    (0..count).map(|_| eye()).collect()
}

fn rays_of(fan: &VisibilityPolygon) -> Vec<Ray> {
    let vector = |point: Vec2| Vector::new(point.x, point.y);
    fan.points.iter().map(|&point| Ray::new(vector(fan.eye), vector(point - fan.eye).normalize())).collect()
}

fn reaches(walls: &Polyline, rays: &[Ray], range: f32) -> Vec<f32> {
    rays.iter().map(|ray| walls.cast_local_ray(ray, range, true).unwrap_or(range)).collect()
}

/// The rays of a fan that end beyond the wall that `parry2d` finds, and those that end short of it. A ray
/// that grazes a corner may fall on either side of it.
fn disagreements(walls: &Polyline, fan: &VisibilityPolygon, range: f32) -> (usize, usize) {
    let (mut long, mut short) = (0, 0);
    for (ray, point) in rays_of(fan).into_iter().zip(&fan.points) {
        let beside = [-1e-3, 0.0, 1e-3].map(|shift| Ray::new(ray.origin + ray.dir.perp() * shift, ray.dir));
        let (theirs, ours) = (reaches(walls, &beside, range), point.distance(fan.eye));

        long += usize::from(theirs.iter().all(|&reach| ours > reach + 0.01));
        short += usize::from(theirs.iter().all(|&reach| ours < reach - 0.01));
    }
    (long, short)
}

pub fn beside_parry(bench: &Bench) {
    let (rng, tuning) = (&mut Rng::with_seed(1), Tuning::default().sight);
    let terrain = cave(rng, 256, 128).room().terrain;
    let (walls, eyes) = (outline(&terrain), eyes(&terrain, rng, bench.size(300, 5)));
    let sweep =
        || eyes.iter().map(|&eye| visibility_polygon(&terrain, eye, 20.0, &tuning)).collect::<Vec<_>>();
    let rays: Vec<Vec<Ray>> = sweep().iter().map(rays_of).collect();
    let ((ours, fans), (theirs, _)) =
        bench.race(sweep, || rays.iter().map(|rays| reaches(&walls, rays, 20.0)).collect::<Vec<_>>());
    fans.iter().for_each(|fan| assert_eq!(disagreements(&walls, fan, 20.0), (0, 0), "from {}", fan.eye));
    let [ours, theirs] = [ours, theirs].map(|time| time * 1e3 / eyes.len() as f64);
    let cast = rays.iter().map(Vec::len).sum::<usize>() / eyes.len();
    bench.note(format_args!("{ours:.0} us for a fan of {cast} rays; parry2d {theirs:.0} us"));
    bench.at_least("faster by", theirs / ours, 4.0, "x");
}

pub fn probes(bench: &Bench) {
    let (rng, tuning, shipped) = (&mut Rng::with_seed(1), Tuning::default().sight, shipped());
    let open = Terrain::new(64, &[Tile::Air; 64 * 64]);
    let rooms = shipped.rooms().map(|(_, room)| &room.terrain).collect();
    for (name, terrains) in [("in the open", vec![&open]), ("in the shipped rooms", rooms)] {
        let (mut probes, mut leaks) = (Vec::new(), 0);
        for terrain in terrains {
            let walls = outline(terrain);
            for eye in eyes(terrain, rng, bench.size(200, 2)) {
                let fan = visibility_polygon(terrain, eye, 4.0, &tuning);
                probes.push(f64::from(fan.probes));
                leaks += disagreements(&walls, &fan, 4.0).0;
            }
        }
        assert_eq!(leaks, 0);
        bench.at_most(&format!("mean probes {name}, with no leak"), mean(&probes), 1000.0, "");
    }
}
