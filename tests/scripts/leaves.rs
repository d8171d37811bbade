//! The built-in leaves that move and fight.

use gloam::internals::creature::Subject;
use gloam::internals::world::Event;

use crate::support::{Draft, Game};
use crate::{LEGEND, with_brain};

/// Runs one leaf, which says how it ended.
fn doing(tiles: &str, leaf: &str) -> Game {
    let brain = format!(r#"sequence([selector([sequence([{leaf}, say("yes")]), say("no")]), idle()])"#);
    with_brain(&brain)
        .room("start", tiles, LEGEND)
        .room("other", "ab", r#"'a': Marker("a"), 'b': Marker("b")"#)
        .start()
}

fn ended(game: &mut Game) -> bool {
    game.wait_until(900, |game| !game.speech().is_empty());
    game.said("yes")
}

const FLAT: &str = "
    ..............................
    ..............................
    ..............................
    ..a.......c....@..............
    ##############################";

const LEDGE: &str = "
    ..........@a.......
    ........#####......
    ...................
    ...................
    ...................
    ...................
    ...................
    .c.................
    ###################";

#[test]
fn move_to_goes_where_the_target_was_and_chase_where_it_is() {
    let mut game = doing(FLAT, r#"move_to("player")"#);
    game.hold(30, "right");
    assert!(ended(&mut game) && game.feet(1) == (15.5, 4.0));
    let mut game = doing(FLAT, r#"chase("player")"#);
    game.hold(30, "right");
    assert!(ended(&mut game) && (0.8..=1.0).contains(&(game.player().x - game.feet(1).0)));
}

#[test]
fn with_no_route_it_goes_as_close_as_it_can_and_fails() {
    for (leaf, x) in [(r#"move_to("a")"#, 11.5), (r#"chase("player")"#, 10.5)] {
        let mut game = doing(LEDGE, leaf);
        assert!(!ended(&mut game) && game.feet(1) == (x, 8.0), "{leaf}: {:?}", game.feet(1));
    }
}

#[test]
fn restarting_a_chase_never_shows_an_idle_frame() {
    let mut game = doing(
        &FLAT.replace("@..............", ".............@."),
        r#"forever(timeout(0.05, chase("player")))"#,
    );
    game.wait_until(5, |game| game.creature(1).anim() == "run");
    for _ in 0..120 {
        game.wait(1);
        assert_eq!(game.creature(1).anim(), "run");
    }
}

#[test]
fn a_patrol_keeps_to_its_floor_or_goes_round_its_stops() {
    let extent = |tiles: &str, leaf: &str| {
        let mut game = doing(tiles, leaf);
        (0..900).fold((f32::MAX, f32::MIN), |(low, high), _| {
            game.wait(1);
            (low.min(game.feet(1).0), high.max(game.feet(1).0))
        })
    };
    assert_eq!(extent(FLAT, "patrol(3)"), (7.5, 13.5));
    assert_eq!(extent("@#.......\n##..c....\n..#####..\n#########", "patrol(9)"), (2.5, 6.5));
    assert_eq!(extent(FLAT, r#"patrol(["a", [20.5, 4]], #{ pace: 1 })"#), (2.5, 20.5));
}

#[test]
fn wandering_and_fleeing_stay_out_of_pits() {
    let tiles = format!("@...c.......\n#######.....\n{}############", "#######.....\n".repeat(7));
    let mut game = doing(&tiles, "forever(wander(12))");
    game.wait(1_200);
    assert_eq!(game.feet(1).1, 1.0);
    let mut game = doing(&tiles, r#"flee("player", 12)"#);
    assert!(!ended(&mut game) && game.feet(1) == (6.5, 1.0));
}

#[test]
fn distances_are_kept() {
    let gap = |leaf: &str| {
        let mut game = doing(FLAT, leaf);
        game.wait(180);
        game.player().x - game.feet(1).0
    };
    assert!((9.0..9.5).contains(&gap(r#"flee("player", 9)"#)));
    assert!((8.0..11.0).contains(&gap(r#"keep_distance("player", 8, 11)"#)));
    assert!((2.0..3.0).contains(&gap(r#"keep_distance("player", 2, 3)"#)));
    assert!((1.0..3.0).contains(&gap(r#"follow("player", 3)"#)));
}

#[test]
fn hiding_ends_out_of_the_players_sight() {
    let tiles = "..............\n..............\n...#..........\n...#..c....@..\n##############";
    let mut game = doing(tiles, "sequence([is_seen(), hide(), invert(is_seen())])");
    assert!(ended(&mut game) && game.feet(1).0 < 3.0);
    assert!(!ended(&mut doing("c..@\n####", "hide()")));
}

#[test]
fn it_waits_beneath_its_prey_or_guards_the_way_down() {
    for (leaf, x) in [(r#"wait_beneath("player")"#, 10.5), (r#"guard("a")"#, 13.5)] {
        let mut game = doing(LEDGE, leaf);
        game.wait(180);
        assert_eq!(game.feet(1), (x, 8.0), "{leaf}");
    }
}

#[test]
fn every_attack_winds_up_first_hits_once_and_can_be_dodged() {
    let strike = r#"strike("player", #{ reach: 5 })"#;
    for (leaf, delay, dodge) in
        [(strike, 15, "right"), (r#"pounce("player")"#, 25, "right"), (r#"shoot("player")"#, 52, "jump")]
    {
        let hits = |game: &Game| game.count(|event| matches!(event, Event::Hit { id: Subject::Player, .. }));
        let mut still = doing(FLAT, leaf);
        still.wait(15);
        assert_eq!((still.creature(1).anim(), hits(&still)), ("windup", 0), "{leaf}");
        let mut nimble = still.clone();
        nimble.wait(delay - 15);
        nimble.hold(90, dodge);
        still.wait(120);
        assert_eq!((hits(&still), still.said("yes"), hits(&nimble)), (1, true, 0), "{leaf}");
    }
}

#[test]
fn a_name_may_mean_a_creature_or_the_nearest_marker_in_another_room() {
    let exit =
        |glyph: char, room: &str, to: char| format!("'{glyph}': Exit(room: \"{room}\", glyph: '{to}'),");
    let world = |brain: &str| {
        let script = format!(
            r#"personality("d", #{{}}); personality("c", #{{ brain: sequence([{brain}, idle()]) }});"#
        );
        Draft::new(
            "@#..c..x\n########",
            &format!("'c': Creature(\"c\"), {}", exit('x', "near", 'y')),
            &script,
        )
        .room(
            "near",
            "y...m..x\n########",
            &format!("'m': Marker(\"m\"), 'y': Marker(\"y\"), {}", exit('x', "far", 'y')),
        )
        .room(
            "far",
            "y...m..d\n########",
            r#"'m': Marker("m"), 'y': Marker("y"), 'd': Creature("d")"#,
        )
    };
    assert_eq!(world(r#"move_to("m")"#).run(400).room_of(1), "near");
    assert_eq!(world(r#"chase("d")"#).run(400).room_of(1), "far");
}

#[test]
fn a_strike_misses_what_has_got_behind_it_or_is_behind_a_wall() {
    let mut game = doing("......\n......\n...c@.\n######", r#"strike("player", #{ windup: 0.8 })"#);
    game.wait(30);
    game.hold(40, "left");
    assert_eq!(game.world.player().health, 3);
    let mut game = doing("..#..\n.c#@.\n#####", r#"strike("player", #{ reach: 4 })"#);
    assert!(ended(&mut game) && game.world.player().health == 3);
}

#[test]
fn gestures_show() {
    let mut game = doing(FLAT, r#"sequence([face("a"), play("howl", 1), turn()])"#);
    game.wait(31);
    assert_eq!((game.creature(1).anim(), game.creature(1).pose.as_ref().unwrap().progress), ("howl", 0.5));
    assert_eq!(game.figure(1).locomotion.facing.sign(), -1.0);
    assert!(ended(&mut game) && game.figure(1).locomotion.facing.sign() == 1.0);
}

#[test]
fn of_two_creatures_that_reach_for_one_ember_one_gets_it() {
    let game =
        Draft::new("@#c*c\n#####", "'c': Creature(\"c\")", r#"personality("c", #{ brain: pick_up() });"#)
            .run(3);
    assert_eq!([1, 2].map(|id| game.creature(id).ember.is_some()), [true, false]);
}
