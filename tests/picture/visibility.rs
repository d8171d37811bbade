//! The fan against exact visibility.

use fastrand::Rng;
use glam::DVec2;
use gloam::internals::geometry::{Vec2, vec2};
use gloam::internals::level::Terrain;
use gloam::internals::sight::{VisibilityPolygon, visibility_polygon};
use gloam::internals::tuning::SightTuning;

use crate::exact::Walls;
use crate::rooms::{drawn, open_point, seeded};

fn look(terrain: &Terrain, eye: Vec2, tuning: SightTuning) -> VisibilityPolygon {
    visibility_polygon(terrain, eye, tuning.radius, &tuning)
}

/// As a share of the true area.
fn error(terrain: &Terrain, eye: Vec2, tuning: SightTuning) -> f64 {
    let exact = Walls::of(terrain).area_seen(eye, tuning.radius.into());
    (look(terrain, eye, tuning).area() / exact - 1.0).abs()
}

#[test]
fn the_exact_area_matches_rooms_worked_out_by_hand() {
    let walls = Walls::of(&drawn("..... ..#.. ..../"));
    // The block and its shadow are a trapezium, 1 high at x = 2 and 2.5 high at x = 5.
    assert!(
        (Walls::of(&drawn("..... ..#.. .....")).area_seen(vec2(0.0, 1.5), 20.0) - (15.0 - 5.25)).abs() < 1e-9
    );
    assert!((Walls::of(&drawn("... ../")).area_seen(vec2(0.5, 0.5), 20.0) - 5.5).abs() < 1e-9);
    assert!((walls.area_seen(vec2(1.0, 1.0), 0.5) - std::f64::consts::PI / 4.0).abs() < 1e-9);
    assert!((walls.area_seen(vec2(2.0, 1.0), 0.5) - std::f64::consts::PI * 3.0 / 16.0).abs() < 1e-9);
}

#[test]
fn the_area_is_within_half_a_percent_for_nearly_every_eye_and_one_percent_for_all() {
    let mut errors = Vec::new();
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let terrain = seeded(&mut rng);
        for _ in 0..8 {
            let eye = open_point(&terrain, &mut rng);
            let error = error(&terrain, eye, SightTuning::default());
            assert!(error < 0.01, "seed {seed}, eye {eye}: off by {error}");
            errors.push(error);
        }
    }
    errors.sort_by(f64::total_cmp);
    let (usual, worst) = (errors[errors.len() * 99 / 100], errors[errors.len() - 1]);
    println!("99% of eyes within {:.3}%, all within {:.3}%", usual * 100.0, worst * 100.0);
    assert!(usual < 0.005);
}

#[test]
fn no_ray_passes_a_wall_or_stops_short_of_one() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let terrain = seeded(&mut rng);
        let (walls, eye, tuning) =
            (Walls::of(&terrain), open_point(&terrain, &mut rng), SightTuning::default());
        for point in look(&terrain, eye, tuning).points {
            let spoke = point.as_dvec2() - eye.as_dvec2();
            if spoke.length() < 0.01 {
                continue;
            }
            // The point was rounded to an f32, and may have been aimed at a corner, so either side will do.
            let slack = 1e-5 / spoke.length();
            let turned = |by: f64| DVec2::from_angle(by).rotate(spoke.normalize());
            let reaches =
                [-slack, slack * 0.01, slack].map(|by| walls.reach(eye, turned(by), tuning.radius.into()));
            let (least, most) =
                (reaches.into_iter().fold(f64::MAX, f64::min), reaches.into_iter().fold(0.0, f64::max));
            assert!(spoke.length() <= most + 1e-3, "seed {seed}: {eye} to {point} passes a wall at {most}");
            assert!(spoke.length() >= least - 0.01, "seed {seed}: {eye} to {point} stops short of {least}");
        }
    }
}

#[test]
fn walls_that_touch_at_corners_seal_the_light_in() {
    for fence in ["...#... ..#.#.. .#...#. ..#.#.. ...#...", r".../\.. ../..\. ..\../. ...\/.. ......."] {
        let terrain = drawn(fence);
        for eye in [vec2(3.5, 2.5), vec2(4.0, 2.0), vec2(3.5, 2.0), vec2(4.0, 2.5)] {
            for point in look(&terrain, eye, SightTuning::default()).points {
                assert!(point.distance(eye) < 2.6, "{eye} sees {point} in {fence}");
            }
        }
    }
}

#[test]
fn an_eye_on_a_floor_sees_the_half_above_it() {
    let terrain = drawn("..... ..... #####");
    assert!((look(&terrain, vec2(2.0, 2.0), SightTuning::default()).area() - 10.0).abs() < 0.01);
}

#[test]
fn an_eye_in_a_wall_or_outside_the_room_sees_nothing() {
    let terrain = drawn("..... .##./ .....");
    let buried = [
        vec2(1.5, 1.5),
        vec2(2.0, 1.5),
        vec2(4.8, 1.8),
        vec2(-3.0, 1.0),
        vec2(2.0, 900.0),
        vec2(3e38, -3e38),
    ];
    for eye in buried {
        let fan = look(&terrain, eye, SightTuning::default());
        assert!(fan.points.iter().all(|&point| point == eye), "{eye}");
    }
}

#[test]
fn the_rim_is_in_order_of_angle() {
    let terrain = drawn(r"......... ..#...#.. ......... .../#\...");
    let fan = look(&terrain, vec2(4.3, 1.7), SightTuning::default());
    let spokes: Vec<Vec2> = fan.points.iter().map(|&point| point - fan.eye).collect();
    assert!(spokes.len() > 360);
    assert!(spokes.windows(2).all(|pair| pair[0].perp_dot(pair[1]) > 0.0));
}

#[test]
fn without_refinement_the_light_is_ragged_on_slopes() {
    let (terrain, eye) = (drawn("...../ ..../# .../## ../###"), vec2(0.7, 0.6));
    let off_slope = |refine_steps| {
        let points = look(&terrain, eye, SightTuning { refine_steps, ..Default::default() }).points;
        let facing =
            points.into_iter().filter(|point| (2.0..6.0).contains(&point.x) && (0.1..3.9).contains(&point.y));
        facing.map(|point| 6.0 - point.x - point.y).fold(0.0, f32::max)
    };
    assert!(off_slope(0) > 0.9);
    assert!((0.1..0.5).contains(&off_slope(2)));
    assert!(off_slope(SightTuning::default().refine_steps) < 0.005);
}

#[test]
fn without_corner_steps_shadow_edges_miss_their_corners() {
    let (terrain, eye) = (drawn("............ ............ .......#.... ............"), vec2(0.4, 0.7));
    let miss = |corner_steps| {
        let points = look(&terrain, eye, SightTuning { corner_steps, ..Default::default() }).points;
        points.into_iter().map(|point| point.distance(vec2(8.0, 2.0))).fold(f32::MAX, f32::min)
    };
    assert!(miss(0) > 0.1);
    assert!(miss(SightTuning::default().corner_steps) < 0.01);
}

#[test]
fn open_space_is_crossed_in_big_steps() {
    let (hall, tuning) = (drawn(&format!("{} ", ".".repeat(60)).repeat(60)), SightTuning::default());
    assert_eq!(visibility_polygon(&hall, vec2(30.3, 30.6), 4.0, &tuning).probes, 1);
    let beside_the_floor = visibility_polygon(&hall, vec2(30.3, 58.9), 4.0, &tuning).probes;
    assert!((100..1000).contains(&beside_the_floor), "{beside_the_floor}");
}
