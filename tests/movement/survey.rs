//! What `check` says the player cannot reach.

use fastrand::Rng;
use gloam::internals::geometry::Cell;
use gloam::internals::physics::{Input, Key};
use gloam::internals::survey::{survey, survey_within};

use crate::support::{Draft, random, seeds};
use crate::walker;

const LEGEND: &str =
    "'G': Gate(\"a\"), 'l': Lever(\"a\"), 'X': Gate(\"no lever\"), 'p': Pipe, 'L': Lift(travel: (0, -6))";

fn warnings(draft: &Draft) -> Vec<String> {
    survey(&draft.content())
        .warnings
        .into_iter()
        .inspect(|problem| assert!(!problem.is_error()))
        .map(|problem| problem.message)
        .collect()
}

fn warnings_in(tiles: &str) -> Vec<String> {
    warnings(&Draft::new(tiles, LEGEND, ""))
}

fn cannot_reach(what: &str) -> [String; 1] {
    [format!("the player cannot reach the {what} with the present tuning")]
}

const NONE: [String; 0] = [];

#[test]
fn a_sealed_or_too_high_ember_is_named_with_its_cell() {
    assert_eq!(warnings_in("....###\n....#*#\n@*..###"), cannot_reach("ember at 5,1"));
    assert_eq!(warnings_in("..*..\n.....\n.....\n.....\n.....\n@...."), cannot_reach("ember at 2,0"));
    assert_eq!(warnings_in(".....\n..*..\n.....\n.....\n.....\n@...."), NONE);
}

#[test]
fn lowering_the_jump_tells_what_broke() {
    let draft = Draft::new(".......\n.......\n......l\n...####\n...####\n@..####", LEGEND, "");
    assert_eq!(warnings(&draft), NONE);
    assert_eq!(warnings(&draft.set("player.jump_height=2.5")), cannot_reach("lever `a` at 6,2"));
}

#[test]
fn the_longest_jump_is_found_and_a_longer_one_is_not() {
    let gap = |width: usize| {
        let row = |left: &str, right: &str| format!("{left}{}{right}\n", ".".repeat(width));
        let tiles = [row("...", "..").repeat(6), row("@..", ".*"), row("###", "##").repeat(6)].concat();
        warnings_in(&tiles).iter().any(|warning| warning.contains("ember"))
    };
    assert_eq!((gap(7), gap(9)), (false, true));
}

#[test]
fn gates_with_levers_pipes_lifts_ladders_and_crawls_all_count() {
    assert_eq!(warnings_in("...G..\n@l.G.*"), NONE);
    assert_eq!(warnings_in("...X..\n@..X.*"), cannot_reach("ember at 5,1"));
    assert_eq!(warnings_in("...#..\n@p.#p*"), NONE);
    assert_eq!(warnings_in(&format!("...*\n{}@LL.", "....\n".repeat(8))), NONE);
    assert_eq!(warnings_in(&format!("...*\n{}@.H.", "..H.\n".repeat(8))), NONE);
    assert_eq!(warnings_in("..####\n@....*"), NONE);
}

#[test]
fn an_exit_out_of_reach_is_named_and_so_is_the_room_behind_it() {
    let draft = Draft::new("..#.\n@.#a", "'a': Exit(room: \"far\", glyph: 'b')", "").room(
        "far",
        "...\nb.*",
        "'b': Marker(\"b\")",
    );
    assert_eq!(
        warnings(&draft),
        ["the player cannot reach the room `far`".to_owned(), cannot_reach("exit 'a' at 3,1")[0].clone()]
    );
}

#[test]
fn a_place_that_the_player_cannot_return_from_is_named() {
    let pit = |depth, floor: &str| {
        warnings_in(&format!(".....\n.....\n@....\n{}##{floor}##", "##.##\n".repeat(depth)))
    };
    assert_eq!(pit(5, "."), ["the player can get to 2,8, but cannot return from there"]);
    assert_eq!(pit(2, "."), NONE);
    assert_eq!(pit(5, "^"), NONE);
    let one_way = Draft::new("...\n@.a", "'a': Exit(room: \"far\", glyph: 'b')", "").room(
        "far",
        "...\nb..",
        "'b': Marker(\"b\")",
    );
    assert_eq!(warnings(&one_way), ["the player can get to 0,1, but cannot return from there"]);
}

#[test]
fn a_search_that_runs_out_of_budget_names_what_it_left_unchecked() {
    let tiles = ".......*..\n..........\n..........\n..........\n..........\n.........a\n@*......##\n####.#####\n####.#####\n####.#####\n####.#####\n####.#####";
    let content = Draft::new(tiles, "'a': Exit(room: \"far\", glyph: 'b')", "")
        .room("far", "...\nb.c", "'b': Marker(\"b\"), 'c': Exit(room: \"start\", glyph: '@')")
        .content();
    let whole = survey(&content);
    assert_eq!((whole.warnings.len(), whole.unchecked.len()), (2, 0));

    let capped = survey_within(&content, 0);
    let messages: Vec<_> = capped.warnings.iter().map(|problem| &*problem.message).collect();
    assert_eq!(
        messages,
        [
            "the search of the player's moves stopped at its limit of 0 ticks, and left 5 unchecked: everything in \
             `far`, the ember at 7,0 in `start`, the ember at 1,6 in `start`, the exit 'a' at 9,5 in `start`, the way \
             back from 4,11 in `start`"
        ]
    );
    assert_eq!(capped.unchecked.len(), 5);
}

#[test]
fn steering_round_an_overhang_and_dropping_through_a_platform_are_not_given_up_on() {
    let overhang = "@.......\n####....\n####....\n####....\n#*......\n####....\n####^^^^";
    assert_eq!(warnings_in(overhang), NONE);
    assert_eq!(warnings_in("@...\n====\n....\n..*.\n...."), NONE);
}

#[test]
fn a_creature_with_no_way_to_its_den_is_named() {
    let den = |tiles| {
        warnings(&Draft::new(tiles, "'w': Creature(\"walker\"), 'd': Den(\"walker\")", &walker("", "idle()")))
    };
    assert_eq!(den("...#.\n@w.#d"), ["the walker at 1,1 has no way to a den of its kind"]);
    assert_eq!(den(".....\n@w..d"), NONE);
}

#[test]
fn nothing_touched_in_random_play_is_warned_about() {
    let mut warned = 0;
    for seed in seeds(4, 60) {
        let rng = &mut Rng::with_seed(seed);
        let tiles = random::tiles(rng, 18, 13).replace('^', ".");
        let start = tiles.rfind('.').unwrap();
        let glyph = |(index, glyph)| {
            if index == start {
                '@'
            } else if glyph == '.' {
                '*'
            } else {
                glyph
            }
        };
        let draft = Draft::new(&tiles.char_indices().map(glyph).collect::<String>(), random::LEGEND, "")
            .set("player.jump_height=2.2");
        let warnings = warnings(&draft);
        warned += warnings.len();
        let mut touched = std::collections::BTreeSet::<Cell>::new();
        for _ in 0..10 {
            let mut game = draft.start();
            for _ in 0..400 {
                let keys: Input = Key::ALL
                    .into_iter()
                    .take(6)
                    .filter(|&key| rng.u8(..10) < if key == Key::Jump { 6 } else { 3 })
                    .collect();
                for _ in 0..rng.u8(1..25) {
                    game.tick(keys);
                    touched.extend(game.world.player().body.bounds().cells().cells());
                }
            }
        }
        for cell in touched {
            assert!(
                !warnings.contains(&cannot_reach(&format!("ember at {cell}"))[0]),
                "seed {seed}: {cell}\n{tiles}"
            );
        }
    }
    assert!(warned > 20);
}

#[test]
fn a_misspelt_lever_a_walled_lift_and_a_greedy_beacon_are_named() {
    let legend =
        "'G': Gate(\"door\"), 'l': Lever(\"dor\"), 'L': Lift(travel: (0, -2)), 'B': Beacon(embers: 2)";
    assert_eq!(
        warnings(&Draft::new("......\n....#.\n@lB*LG", legend, "")),
        [
            "the beacon takes 2 embers, but the world has 1",
            "no gate is named `dor`; did you mean `door`?",
            "the lift at 4,2 runs through the wall at 4,1"
        ]
    );
}

#[test]
fn a_creature_to_ride_or_bounce_off_may_be_the_way_up() {
    let tiles = format!(".*.\n{}@.c", "...\n".repeat(9));
    for (fields, expected) in [("", 1), ("body: #{ platform: true }", 0), ("contact: #{ stomp: true }", 0)] {
        let script = format!("personality(\"c\", #{{ brain: idle(), {fields} }});");
        assert_eq!(
            warnings(&Draft::new(&tiles, "'c': Creature(\"c\")", &script)).len(),
            expected,
            "{fields}"
        );
    }
}
