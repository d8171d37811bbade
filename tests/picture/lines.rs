//! Lines of sight, as creatures and the rules use them.

use fastrand::Rng;
use glam::DVec2;
use gloam::internals::geometry::{Aabb, Cell, vec2};
use gloam::internals::level::Tile;
use gloam::internals::sight::{clear_line, sees_box};

use crate::exact::Walls;
use crate::rooms::{drawn, open_point, seeded};

#[test]
fn a_line_is_clear_exactly_when_one_a_hair_beside_it_is_and_the_same_both_ways() {
    let mut clear_lines = 0;
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let terrain = seeded(&mut rng);
        let walls = Walls::of(&terrain);
        for _ in 0..100 {
            let (from, to) = (open_point(&terrain, &mut rng), open_point(&terrain, &mut rng));
            let span = to.as_dvec2() - from.as_dvec2();
            let clear = clear_line(&terrain, from, to);
            assert_eq!(clear, clear_line(&terrain, to, from), "seed {seed}: {from} and {to}");
            // Turning the line about an end that is on a wall would not move it off that wall.
            if [from, to].iter().all(|end| end.x.fract() != 0.0 && end.y.fract() != 0.0) && from != to {
                let beside =
                    |by: f64| walls.reach(from, DVec2::from_angle(by).rotate(span.normalize()), 99.0);
                assert_eq!(
                    clear,
                    beside(1e-10).max(beside(-1e-10)) > span.length(),
                    "seed {seed}: {from} to {to}"
                );
            }
            clear_lines += u32::from(clear);
        }
    }
    assert!((2000..8000).contains(&clear_lines), "both answers must be tried often: {clear_lines}");
}

#[test]
fn two_solids_that_touch_at_a_corner_block_a_line_but_one_can_be_grazed() {
    assert!(!clear_line(&drawn(".# #."), vec2(0.5, 0.5), vec2(1.5, 1.5)));
    assert!(!clear_line(&drawn("#. .#"), vec2(0.5, 1.5), vec2(1.5, 0.5)));
    assert!(!clear_line(&drawn("./ /."), vec2(0.5, 0.5), vec2(1.5, 1.5)));
    assert!(clear_line(&drawn(".. #."), vec2(0.5, 0.5), vec2(1.5, 1.5)));
    assert!(clear_line(&drawn(".# .."), vec2(0.5, 0.5), vec2(1.5, 1.5)));
}

#[test]
fn a_line_runs_along_a_floor_but_not_along_a_seam() {
    assert!(clear_line(&drawn(".... ####"), vec2(0.5, 1.0), vec2(3.5, 1.0)));
    assert!(!clear_line(&drawn(".#.. .#.."), vec2(0.5, 1.0), vec2(3.5, 1.0)));
    assert!(!clear_line(&drawn(".#.. ..#."), vec2(0.5, 1.0), vec2(3.5, 1.0)));
    assert!(!clear_line(&drawn(".. ./ /. .."), vec2(1.0, 0.5), vec2(1.0, 3.5)));
}

#[test]
fn a_slope_blocks_exactly_below_its_diagonal() {
    let terrain = drawn(".../ ../# ./##");
    assert!(clear_line(&terrain, vec2(1.0, 3.0), vec2(3.5, 0.5)));
    assert!(clear_line(&terrain, vec2(0.5, 0.5), vec2(2.499, 1.5)));
    assert!(!clear_line(&terrain, vec2(0.5, 0.5), vec2(2.501, 1.5)));
}

#[test]
fn platforms_ladders_and_spikes_hide_nothing() {
    assert!(clear_line(&drawn(".=H^."), vec2(0.5, 0.5), vec2(4.5, 0.9)));
}

#[test]
fn a_body_is_seen_if_any_of_it_shows_within_range() {
    let terrain = drawn(".......... .......... ....#..... ##########");
    let eye = vec2(0.5, 1.9);
    let body = |x: f32, height: f32| Aabb::standing(vec2(x, 3.0), vec2(0.8, height));
    assert!(!sees_box(&terrain, eye, 14.0, body(5.4, 0.9)), "flush behind the block");
    assert!(sees_box(&terrain, eye, 14.0, body(5.4, 1.2)), "its head shows");
    assert!(sees_box(&terrain, eye, 2.2, body(3.0, 1.4)), "its near side is in range");
    assert!(!sees_box(&terrain, eye, 2.0, body(3.0, 1.4)));
}

#[test]
fn a_tall_body_is_seen_through_a_slit() {
    let terrain = drawn("....##. ....##. ....... ....##. ....##.");
    assert!(sees_box(&terrain, vec2(0.5, 2.5), 14.0, Aabb::standing(vec2(6.5, 5.0), vec2(0.8, 3.0))));
}

#[test]
fn sight_follows_a_changed_cell_at_once() {
    let (hall, middle) = (drawn(&format!("{} ", ".".repeat(21)).repeat(21)), Cell::new(10, 10));
    let (from, to) = (vec2(4.5, 10.5), vec2(16.5, 10.5));
    let blocked = hall.with([(middle, Tile::Solid)]);
    assert!(!clear_line(&blocked, from, to));
    assert!(clear_line(&blocked.with([(middle, Tile::Air)]), from, to));
}
