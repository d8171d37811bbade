//! Lines of sight, as creatures and the rules use them.

use fastrand::Rng;
use glam::DVec2;
use gloam::internals::geometry::{Aabb, Cell, Vec2, vec2};
use gloam::internals::level::Tile;
use gloam::internals::physics::{Body, fits, floor_between};
use gloam::internals::sight::{clear_line, sees_body, sees_box};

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

#[test]
fn two_like_bodies_both_see_or_neither_does() {
    let (mut seen, mut by_one_middle) = (0, 0);
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let terrain = seeded(rng);
        for _ in 0..300 {
            let size = Body::exact_size(vec2(0.4 + rng.f32(), 0.4 + rng.f32() * 2.0));
            // In the air, on floors and slopes, and with an eye on a grid line or at a corner.
            let [a, b] = [(); 2].map(|()| {
                let mut body = Body::new(open_point(&terrain, rng), size);
                let floor = floor_between(&terrain, body.bounds(), 99.0, f32::NEG_INFINITY);
                match rng.u8(..3) {
                    0 => body.feet.y = floor.unwrap_or(body.feet.y),
                    1 => body.feet.y += body.feet.y - body.eye().y,
                    _ => {}
                }
                body
            });
            let range = 2.0 + rng.f32() * 30.0;
            let sees = |viewer: Body, target: Body| {
                let in_range = |offset: Vec2| offset.length_squared() <= range * range;
                sees_body(&terrain, (viewer.feet, size.y), (target.feet, size.y), in_range)
            };
            assert_eq!(sees(a, b), sees(b, a), "seed {seed}: {a:?} and {b:?}");
            if fits(&terrain, a.bounds()) && fits(&terrain, b.bounds()) {
                let clear = |from, to| clear_line(&terrain, from, to);
                seen += u32::from(sees(a, b));
                by_one_middle += u32::from(
                    !clear(a.eye(), b.eye()) && clear(a.eye(), b.centre()) != clear(b.eye(), a.centre()),
                );
            }
        }
    }
    assert!(seen > 500 && by_one_middle > 20, "the hard cases must be tried: {seen}, {by_one_middle}");
}

#[test]
fn a_short_body_sees_the_middle_of_a_tall_one_whose_head_is_hidden() {
    let terrain = drawn("###... ###... ...... ######");
    assert!(sees_body(&terrain, (vec2(0.5, 3.0), 0.5), (vec2(3.5, 3.0), 2.0), |_| true));
    assert!(!sees_body(&terrain, (vec2(0.5, 3.0), 0.5), (vec2(3.5, 3.0), 3.0), |_| true));
}
