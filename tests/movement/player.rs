//! The player's body under real keys.

use fastrand::Rng;
use gloam::internals::geometry::vec2;
use gloam::internals::physics::{Input, Key, fits};

use crate::support::{Draft, Game, random, seeds};

fn play(tiles: &str) -> Game {
    let mut game = Draft::new(tiles, "", "").start();
    game.wait(2);
    game
}

fn hall() -> Draft {
    let air = format!("{}\n", ".".repeat(60)).repeat(24);
    Draft::new(&format!("{air}.@{}", ".".repeat(58)), "", "")
}

/// The height risen, and the distance and ticks from take-off to landing.
fn jump(draft: &Draft, held_ticks: u32, across: &str) -> (f32, f32, u32) {
    let mut game = draft.start();
    game.hold(40, across);
    let (start, mut highest, mut ticks) = (game.player(), 0f32, 0);
    while ticks == 0 || !game.world.player().body.grounded {
        game.hold(1, &format!("{across} {}", if ticks < held_ticks { "jump" } else { "" }));
        (highest, ticks) = (highest.max(start.y - game.player().y), ticks + 1);
    }
    (highest, game.player().x - start.x, ticks)
}

#[test]
fn a_held_jump_rises_jump_height_under_any_gravity() {
    for gravity in [5, 30, 60, 112, 500] {
        for height in [0.5, 2.0, 3.4, 7.0, 15.0] {
            let draft = hall()
                .set(&format!("physics.gravity={gravity}"))
                .set(&format!("player.jump_height={height}"));
            let (risen, _, _) = jump(&draft, u32::MAX, "");
            assert!((risen - height).abs() < 0.1, "{risen} for {height} under {gravity}");
        }
    }
}

#[test]
fn gravity_changes_the_time_of_a_jump_and_not_its_length() {
    let [light, usual, heavy] = [30, 60, 120]
        .map(|gravity| jump(&hall().set(&format!("physics.gravity={gravity}")), u32::MAX, "right"));
    assert!(light.2 > usual.2 + 10 && usual.2 > heavy.2 + 10);
    assert!(
        (light.1 - usual.1).abs() < 0.35 && (heavy.1 - usual.1).abs() < 0.35,
        "{light:?} {usual:?} {heavy:?}"
    );
}

#[test]
fn a_tap_is_a_hop_and_a_longer_press_goes_higher() {
    let heights = [1, 5, 10, 40].map(|ticks| jump(&hall(), ticks, "").0);
    assert!(heights[0] < 1.4 && heights.windows(2).all(|pair| pair[0] + 0.3 < pair[1]), "{heights:?}");
}

#[test]
fn running_reaches_run_speed() {
    let mut game = hall().set("player.run_speed=11").start();
    game.hold(20, "right");
    let from = game.player().x;
    game.hold(60, "right");
    assert!((game.player().x - from - 11.0).abs() < 0.02);
}

#[test]
fn a_jump_still_works_just_after_a_ledge_but_not_later() {
    let rises_after = |ticks| {
        let mut game = play(&format!(
            "{}.@........\n##........\n{}",
            "..........\n".repeat(6),
            "..........\n".repeat(8)
        ));
        while game.world.player().body.grounded {
            game.hold(1, "right");
        }
        game.hold(ticks, "right");
        game.hold(2, "jump");
        game.world.player().body.velocity.y < 0.0
    };
    assert!(rises_after(0) && rises_after(5));
    assert!(!rises_after(7));
}

#[test]
fn a_jump_pressed_just_before_landing_happens() {
    let falling = || Draft::new(&format!(".@.\n{}", "...\n".repeat(8)), "", "").start();
    let fall = falling().wait_until(100, |game| game.world.player().body.grounded);
    let rises = |early: u32| {
        let mut game = falling();
        game.wait(fall - early);
        game.hold(early + 3, "jump");
        game.world.player().body.velocity.y < 0.0
    };
    assert!(rises(5));
    assert!(!rises(12));
}

#[test]
fn a_head_is_nudged_round_a_corner_that_it_barely_clips() {
    let highest_from = |x: f32| {
        let mut game = play(".....\n.....\n.....\n###..\n.....\n.....\n.@...");
        game.move_player("start", vec2(x, 7.0));
        game.wait(2);
        (0..30).map(|_| (game.hold(1, "jump"), 7.0 - game.player().y).1).fold(0.0, f32::max)
    };
    assert!(highest_from(3.0) > 3.3);
    assert!(highest_from(2.6) < 1.7);
}

#[test]
fn platforms_are_passed_from_below_stood_on_and_dropped_through() {
    for (ticks, drop) in [(3, "down jump"), (20, "down")] {
        let mut game = play("...\n...\n...\n===\n.@.");
        game.hold(70, "jump");
        assert_eq!(game.player().y, 3.0);
        game.wait(1);
        game.hold(ticks, drop);
        game.wait(40);
        assert_eq!(game.player().y, 5.0, "{drop}");
    }
}

#[test]
fn crawling_along_a_platform_and_stopping_does_not_drop() {
    let mut game = play(".....\n.@...\n=====\n.....");
    game.hold(20, "down right");
    game.hold(60, "down");
    assert_eq!(game.player().y, 2.0);
}

#[test]
fn a_ladder_is_climbed_stood_on_and_descended() {
    let mut game = play(".....\n.....\n##H##\n..H..\n..H..\n.@H..");
    game.hold(7, "right");
    game.hold(90, "up");
    assert_eq!((game.player(), game.world.player().body.grounded), (vec2(2.5, 2.0), true));
    game.wait(20);
    assert_eq!(game.player().y, 2.0);
    game.hold(20, "down");
    let hanging = game.player();
    game.wait(30);
    assert!(game.player() == hanging && hanging.y > 3.0 && hanging.y < 6.0);
    game.hold(60, "down");
    assert_eq!(game.player().y, 6.0);
}

#[test]
fn slopes_are_run_up_and_down_without_leaving_the_ground() {
    let mut game = play("............\n............\n..../#\\.....\n.@./###\\....");
    let mut highest = 4f32;
    for _ in 0..75 {
        game.hold(1, "right");
        assert!(game.world.player().body.grounded, "in the air at {}", game.player());
        highest = highest.min(game.player().y);
    }
    assert!(highest == 2.0 && game.player().x > 9.0 && game.player().y == 4.0);
}

#[test]
fn the_player_crawls_through_a_one_tile_gap_and_stands_up_beyond() {
    for keys in ["right", "down right"] {
        let mut game = play("...###...\n...###...\n.@.......");
        game.hold(150, keys);
        game.wait(2);
        assert!(game.player().x > 7.0 && !game.world.player().controls.crawling, "{keys}");
    }
}

#[test]
fn nothing_tunnels_at_the_highest_speeds() {
    let tiles = format!(
        ".@.......#.........\n{}=========#.........\n.........#.........",
        ".........#.........\n".repeat(60)
    );
    let draft = Draft::new(&tiles, "", "")
        .set("player.run_speed=100")
        .set("physics.gravity=1000")
        .set("physics.terminal_drop=100");
    let mut game = draft.start();
    game.hold(120, "right");
    assert_eq!(game.world.player().body.bounds().max, vec2(9.0, 61.0));
}

#[test]
fn random_keys_never_put_the_player_in_a_wall() {
    for seed in seeds(30, 1000) {
        let rng = &mut Rng::with_seed(seed);
        let mut game =
            Draft::new(&random::tiles(rng, 26, 16).replacen('.', "@", 1), random::LEGEND, "").start();
        for _ in 0..100 {
            let keys: Input = Key::ALL.into_iter().take(6).filter(|_| rng.u8(..3) == 0).collect();
            for _ in 0..rng.u8(1..30) {
                game.tick(keys);
                let player = game.world.player();
                assert!(
                    fits(game.world.terrain(player.room), player.body.bounds()),
                    "seed {seed}: {:?}",
                    player.body
                );
            }
        }
    }
}
