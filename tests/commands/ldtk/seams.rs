//! Crossing between levels that touch.

use gloam::internals::content::Content;
use gloam::internals::geometry::{Cell, Vec2, vec2};
use gloam::internals::survey::survey;
use gloam::internals::world::Event;
use serde_json::json;

use super::{add, cut, draft, entity, project, with_fields};
use crate::support::{Draft, Game, keys, random, seeds};

const SLOPES: &str = r#"(values: {"up": SlopeUp, "down": SlopeDown})"#;

fn corner(room: &str) -> Vec2 {
    room.split_once(',').map(|(x, y)| vec2(x.parse().unwrap(), y.parse().unwrap())).unwrap()
}

fn crossings(game: &Game, who: Option<u32>) -> Vec<u64> {
    let crossed =
        game.events.iter().filter(|(_, event)| matches!(event, Event::Crossed { id, .. } if id.id() == who));
    crossed.map(|&(tick, _)| tick).collect()
}

#[test]
fn the_player_moves_through_a_world_cut_into_levels_exactly_as_through_the_whole() {
    let mut crossed = 0;
    for seed in seeds(25, 2000) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut tiles = random::tiles(rng, 24, 18).replace(['p', 'L', 'M', '^'], ".");
        // Headroom, so that the player does not have to be moved out of a wall to begin with.
        for row in 0..3 {
            tiles.replace_range(25 * (7 + row) + 11..25 * (7 + row) + 12, [".", ".", "@"][row]);
        }
        let mut whole = Draft::new(&tiles, "", "").start();
        let mut parts =
            draft(&cut(&tiles, (rng.usize(3..13), rng.usize(3..10))).to_string(), SLOPES, "").start();
        for _ in 0..60 {
            let held = [["left", "right", ""], ["up", "down", ""], ["jump", "jump", ""]]
                .map(|keys| keys[rng.usize(..3)]);
            for _ in 0..rng.u8(1..30) {
                whole.tick(keys(&held.join(" ")));
                parts.tick(keys(&held.join(" ")));
                assert_eq!(parts.player() + corner(parts.player_room()), whole.player(), "seed {seed}");
            }
        }
        crossed += crossings(&parts, None).len();
    }
    assert!(crossed > 100, "{crossed}");
}

#[test]
fn a_player_who_shuffles_on_the_edge_stays_in_one_room() {
    let mut game = draft(&cut("........ ...@.... ########", (4, 9)).to_string(), "", "").start();
    game.move_player("0,0", vec2(3.95, 2.0));
    for side in ["right", "left"].repeat(20) {
        game.hold(3, side);
        game.wait(10);
    }
    assert_eq!((game.player_room(), crossings(&game, None).len()), ("0,0", 0));
}

#[test]
fn levels_off_the_grid_are_joined_at_the_nearest_row() {
    let mut project = project(&[("A", (0, 0), "... .@. ###"), ("B", (0, 0), "... ... ... ###")]);
    (project["levels"][0]["pxWid"], project["levels"][1]["worldX"], project["levels"][1]["worldY"]) =
        (json!(36), json!(36), json!(-19));
    let mut game = draft(&project.to_string(), "", "").start();
    game.hold(60, "right");
    assert_eq!((game.player_room(), game.player().y, crossings(&game, None).len()), ("B", 3.0, 1));
}

#[test]
fn a_gate_on_the_far_side_of_a_seam_holds_until_its_lever_is_pulled() {
    let mut project = cut("........ ..@..... ########", (4, 9));
    add(&mut project, 0, with_fields(entity("Switch", 2, 1), json!({ "name": "east" })));
    for row in 0..2 {
        add(&mut project, 1, with_fields(entity("Bars", 0, row), json!({ "name": "east" })));
    }
    let start =
        draft(&project.to_string(), r#"(entities: {"Switch": Lever("a"), "Bars": Gate("b")})"#, "").start();
    for (first, room) in [("", "0,0"), ("use", "4,0")] {
        let mut game = start.clone();
        game.hold(5, first);
        game.hold(60, "right");
        assert_eq!(game.player_room(), room);
    }
}

fn hunt(tiles: &str, size: (usize, usize), body: &str) -> Game {
    let script = format!(
        r#"personality("wolf", #{{ body: #{{ {body} }}, brain: sequence([chase("player"), say("got you"), idle()]) }});"#
    );
    // The hunter is seen first, so that it has set out before its room goes off screen.
    let mut game = draft(&cut(tiles, size).to_string(), "", &script).set("world.linger=0.1").start();
    let (room, feet, lair) = (game.player_room().to_owned(), game.player(), game.room_of(1).to_owned());
    game.move_player(&lair, game.creature(1).feet());
    game.move_player(&room, feet);
    game
}

#[test]
fn a_creature_chases_over_seams_in_every_direction() {
    let shaft =
        "#....m..# #.###.### #.###.### #####.### #####.### #####.### #####.### #.......# #@......# #########";
    let ladder = "#.......# #@......# #####H### #####H### #####H### #####H### #....H..# #m...H..# #########";
    let hole = "#.......# #@......# ####..### #.......# #...==..# #.......# #m......# #########";
    let step = "#..........# #.........@# #m....###### ############";
    let sky = "#.......# #......@# #......## #.......# #.......# #.......# #.......# #m......# #########";
    let pit = "############ #..........# #m........@# ###^^^^^^### ############";
    for (tiles, size, body) in [
        ("#................# #m..............@# ##################", (3, 9), ""),
        (step, (6, 9), ""),
        ("#..........# #m........@# ####....#### ####^^^^#### ############", (6, 9), ""),
        (shaft, (9, 2), ""),
        (ladder, (9, 4), "climbs: true"),
        (hole, (9, 3), ""),
        (sky, (4, 3), "flies: true"),
        (sky, (9, 3), "clings: true, jump_up: 0"),
        (sky, (4, 3), "clings: true, jump_up: 0"),
        (pit, (6, 9), "clings: true, jump_up: 0, jump_across: 0"),
    ] {
        let mut game = hunt(tiles, size, body);
        game.wait_until(900, |game| game.said("got you"));
        assert_eq!(game.room_of(1), game.player_room(), "{tiles}");
        assert!(crossings(&game, Some(1)).len() <= 5, "{tiles}");
    }
}

#[test]
fn a_walker_goes_to_and_fro_or_round_the_walls_of_a_world_cut_into_levels_as_in_the_whole() {
    let tiles = "############ #..........# #..........# #..........# #..........# #..........# #@m........# ############";
    let follow = r#"#{ walls: "follow", ledges: "follow" }"#;
    for (body, rules) in
        [("", "#{}"), ("clings: true", follow), ("clings: true, width: 0.4, height: 0.4", follow)]
    {
        for (way, size) in [("left", (6, 9)), ("right", (12, 4)), ("left", (5, 3)), ("right", (5, 3))] {
            let script =
                format!(r#"personality("wolf", #{{ body: #{{ {body} }}, brain: walk("{way}", {rules}) }});"#);
            let start =
                |size| draft(&cut(tiles, size).to_string(), "", &script).set("world.seam_range=20").start();
            let (mut whole, mut parts) = (start((99, 99)), start(size));
            for tick in 0..900 {
                whole.wait(1);
                parts.wait(1);
                let (expected, feet) =
                    (whole.creature(1).feet(), parts.creature(1).feet() + corner(parts.room_of(1)));
                assert!(
                    feet.distance(expected) < 0.01,
                    "{body} {way} {size:?}, tick {tick}: {feet}, not {expected}"
                );
            }
        }
    }
}

#[test]
fn a_creature_gets_no_higher_over_a_seam_than_it_can_jump_or_climb() {
    let tiles = "#.......# #@......# #####H### #####H### #####H### #....H..# #....H..# #m...H..# #########";
    let mut game = hunt(tiles, (9, 4), "jump_up: 5");
    game.wait(300);
    assert_eq!((game.room_of(1), crossings(&game, Some(1)).len()), ("0,4", 0));
    let mut game = hunt(tiles, (9, 4), "jump_up: 6");
    game.wait_until(300, |game| game.said("got you"));
}

#[test]
fn a_creature_that_falls_over_an_edge_lands_in_the_next_room() {
    let tiles = "#@...# ##...# #....# #....# #....# ######";
    let mut game =
        draft(&cut(tiles, (9, 3)).to_string(), "", r#"personality("wolf", #{ brain: idle() });"#).start();
    let (kind, room) = (game.world.content().personalities.find("wolf").unwrap(), game.world.player().room);
    game.move_player("0,3", vec2(1.5, 2.0));
    game.world.apply(crate::support::spawn(kind, room, vec2(3.5, 1.0)));
    game.wait(90);
    assert_eq!((game.room_of(1), game.creature(1).feet()), ("0,3", vec2(3.5, 2.0)));
}

#[test]
fn a_chase_through_a_world_cut_at_random_ends_and_mostly_as_it_does_in_the_whole() {
    let (mut possible, mut caught) = (0, 0);
    for seed in seeds(12, 300) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut tiles = random::tiles(rng, 24, 18).replace(['p', 'L', 'M', '^'], ".");
        for (glyph, col) in [("@", rng.usize(1..10)), ("m", rng.usize(14..23))] {
            let at = 25 * rng.usize(2..17) + col;
            for (at, glyph) in [(at - 25, "."), (at, glyph), (at + 25, "#")] {
                tiles.replace_range(at..=at, glyph);
            }
        }
        let body = format!(
            "climbs: {}, flies: {}, width: {}",
            rng.bool(),
            rng.u8(..5) == 0,
            [0.6, 1.0, 1.4][rng.usize(..3)]
        );
        let mut whole = hunt(&tiles, (99, 99), &body);
        whole.wait(500);
        if !whole.said("got you") {
            continue;
        }
        let size = (rng.usize(6..13), rng.usize(6..10));
        let mut parts = hunt(&tiles, size, &body);
        parts.wait(700);
        assert!(crossings(&parts, Some(1)).len() < 16, "seed {seed}");
        (possible, caught) = (possible + 1, caught + u32::from(parts.said("got you")));
    }
    println!("{caught} of {possible}");
    assert!(possible > 3 && caught * 4 >= possible * 3, "{caught} of {possible}");
}

#[test]
fn check_finds_what_can_be_reached_only_by_a_jump_over_a_seam() {
    let tiles = "..........*. ............ ............ ............ ............ ........*... ........#... ....#....... .@.......... ############";
    let warnings = |size| {
        let content = draft(&cut(tiles, size).to_string(), "", "").set("player.jump_height=2.2").content();
        survey(&content).warnings.into_iter().map(|problem| problem.message).collect::<Vec<_>>()
    };
    assert_eq!(
        warnings((99, 99)),
        ["in the level `0,0`, the player cannot reach the ember at 10,0 with the present tuning"]
    );
    assert_eq!(
        warnings((6, 99)),
        ["in the level `6,0`, the player cannot reach the ember at 4,0 with the present tuning"]
    );
}

#[test]
fn check_goes_on_from_a_ledge_that_it_first_only_skids_over() {
    // The one way up is from the pillar at 9,10 to the ladder at 13,5.
    let tiles = r"
        ##########################
        #...............====/#...#
        #*..#..*#....H....#/##...#
        #...#.\.##=..H..../#....*#
        #...#.#.....#H....#..*...#
        #...#*....\..H...**......#
        #...#.....=.............##
        #........................#
        #####................=/..#
        #.....................##.#
        #....H...#..............*#
        #....H...#.#=====........#
        #^^^#.*..#.....#.======..#
        ####.H...#.....#.........#
        #....H...#........@......#
        #...\.**.#.....======*...#
        #...#\.../.#####......#..#
        ##########################";
    let content = draft(&cut(tiles, (15, 11)).to_string(), SLOPES, "").content();
    assert_eq!(survey(&content).warnings, []);
}

#[test]
fn a_block_on_a_seam_is_a_wall_and_says_so() {
    let levels = project(&[("Top", (0, 0), "#@..# #..c# ##c##"), ("Below", (0, 3), "#...# #####")]);
    let draft = draft(&levels.to_string(), r#"(entities: {"Chest": Crumble})"#, "");
    assert!(draft.problems().iter().any(|problem| problem.message.contains("cannot crumble")));
    assert_eq!(draft.content().room(Content::START).crumbles, [Cell::new(3, 1)]);
}
