//! Exits, and journeys through rooms that are not on screen.

use fastrand::Rng;
use gloam::internals::geometry::{Cell, vec2};
use gloam::internals::nav::NavPlaceKind;
use gloam::internals::world::{Event, WorkbenchWorldEdit, WorldCommand};

use crate::support::{Draft, Game, random, seeds};
use crate::{LEGEND, TO_GOAL, walker};

/// A legend with the usual entries, and an exit for each `glyph>room.glyph`.
pub fn exits(list: &str) -> String {
    let entry = |exit: &str| {
        let (glyph, rest) = exit.split_once('>').unwrap();
        let (room, arrival) = rest.split_once('.').unwrap();
        format!(", '{glyph}': Exit(room: \"{room}\", glyph: '{arrival}')")
    };
    list.split_whitespace()
        .map(entry)
        .fold(format!("{LEGEND}, 'G': Gate(\"a\"), 'o': Marker(\"arrival\")"), |legend, entry| {
            legend + entry.as_str()
        })
}

fn crossings(game: &Game, who: Option<u32>) -> Vec<(u64, &str)> {
    let crossed = game.events.iter().filter_map(|(tick, event)| match event {
        Event::Crossed { id, to, .. } if id.id() == who => Some((*tick, &**to)),
        _ => None,
    });
    crossed.collect()
}

fn rooms_entered(game: &Game, id: u32) -> Vec<&str> {
    crossings(game, Some(id)).into_iter().map(|(_, room)| room).collect()
}

#[test]
fn an_exit_leads_to_its_glyph_and_fires_again_only_after_it_is_left() {
    let mut game = Draft::new("...a\n.@.a", &exits("a>far.b"), "")
        .room("far", "b....\nb....", &exits("b>start.a"))
        .start();
    while game.player_room() == "start" {
        game.hold(1, "right");
    }
    assert_eq!(game.player(), vec2(0.5, 2.0));
    game.hold(60, "left");
    assert_eq!(game.player_room(), "far");
    game.hold(20, "right");
    game.hold(25, "left");
    assert_eq!(crossings(&game, None).iter().map(|(_, room)| *room).collect::<Vec<_>>(), ["far", "start"]);
}

#[test]
fn the_room_just_left_stays_realized_for_a_few_seconds() {
    let draft =
        Draft::new("w..\nw@a", &exits("a>far.o"), &walker("", "idle()")).room("far", "...\no.w", &exits(""));
    let mut game = draft.set("world.linger=2").start();
    let realized = |game: &Game| [1, 3].map(|id| game.creature(id).on_screen().is_some());
    assert_eq!(realized(&game), [true, false]);
    game.hold(10, "right");
    game.wait(100);
    assert_eq!(realized(&game), [true, true]);
    game.wait(30);
    assert_eq!(realized(&game), [false, true]);
}

#[test]
fn a_hunter_follows_the_player_through_an_exit_even_after_its_room_goes_off_screen() {
    for linger in [10, 0] {
        let script = walker("", "sequence([chase(\"player\"), say(\"caught\")])");
        let start = format!("{}\nw{}@a", ".".repeat(23), ".".repeat(20));
        let draft = Draft::new(&start, &exits("a>far.b"), &script).room(
            "far",
            "..........\nb.........",
            &exits("b>start.a"),
        );
        let mut game = draft.set(&format!("world.linger={linger}.1")).start();
        game.hold(80, "right");
        assert_eq!((game.player_room(), game.room_of(1)), ("far", "start"));
        game.wait_until(300, |game| game.said("caught"));
        assert_eq!(game.room_of(1), "far");
    }
}

/// The first room is cut in two. The way round leads through `west`, `middle` and `east`.
fn detour(middle: &str) -> Draft {
    Draft::new("#####@#####\n###########\na.w..#..g.b", &exits("a>west.x b>east.x"), &walker("", TO_GOAL))
        .room("west", "......\ny....x", &exits("x>start.a y>middle.x"))
        .room("middle", middle, &exits("x>west.y y>east.y"))
        .room("east", "......\nx....y", &exits("x>start.b y>middle.y"))
}

const FLAT: &str = "............\nx..........y";
const DROP_TO_THE_EAST: &str = "x.......\n###.....\n###.....\n###.....\n###.....\n###.....\n###....y";
const DROP_TO_THE_WEST: &str = ".......y\n.....###\n.....###\n.....###\n.....###\n.....###\nx....###";

#[test]
fn two_sealed_halves_of_a_room_are_joined_by_rooms_that_were_never_realized() {
    for middle in [FLAT, DROP_TO_THE_EAST] {
        let mut game = detour(middle).start();
        game.wait_until(600, |game| {
            assert_eq!(game.world.rooms().on_screen.len(), 1);
            game.said("there")
        });
        assert_eq!(
            (rooms_entered(&game, 1), game.cell(1)),
            (vec!["west", "middle", "east", "start"], Cell::new(8, 2))
        );
    }
}

#[test]
fn it_does_not_try_when_a_one_way_drop_forbids_it() {
    let mut game = detour(DROP_TO_THE_WEST).start();
    game.wait(600);
    assert_eq!((rooms_entered(&game, 1), game.cell(1)), (vec![], Cell::new(4, 2)));
}

#[test]
fn the_way_between_rooms_follows_a_gate_a_room_file_and_a_jump_value() {
    let gated = "......G.....\nx.....G....y";
    type Change = fn(&mut Game);
    let changes: [(&str, Change); 3] = [
        (gated, |game| game.world.apply(WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate("a".into())))),
        (gated, |game| game.reload(&detour(FLAT))),
        (DROP_TO_THE_WEST, |game| {
            game.reload(&detour(DROP_TO_THE_WEST).script(&walker("body: #{ jump_up: 6 }", TO_GOAL)))
        }),
    ];
    for (middle, change) in changes {
        let mut game = detour(middle).start();
        game.wait(200);
        assert!(rooms_entered(&game, 1).is_empty());
        change(&mut game);
        game.wait_until(700, |game| game.said("there"));
    }
}

#[test]
fn a_gate_that_shuts_off_screen_stops_a_traveller_until_it_opens() {
    let mut game = detour(&format!("{0}G.\nx{1}Gy", ".".repeat(30), ".".repeat(29))).start();
    game.world.apply(WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate("a".into())));
    game.wait_until(300, |game| game.room_of(1) == "middle");
    game.wait(100);
    game.world.apply(WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate("a".into())));
    game.wait(1000);
    assert_eq!(game.room_of(1), "middle");
    game.world.apply(WorldCommand::Stage(WorkbenchWorldEdit::ToggleGate("a".into())));
    game.wait_until(600, |game| game.said("there"));
}

#[test]
fn an_exit_in_mid_air_is_jumped_or_fallen_into() {
    let fall = format!("@#..\n##w.\n###.\n{}###a\n###.\n###.", "###.\n".repeat(15));
    for tiles in ["@#.a.\n##...\n.....\nw....", &fall] {
        let mut game = Draft::new(tiles, &exits("a>far.o"), &walker("", TO_GOAL))
            .room("far", "o...\n....\n...g", &exits(""))
            .start();
        game.wait_until(300, |game| game.room_of(1) == "far");
        game.wait(200);
        game.move_player("far", vec2(0.5, 3.0));
        assert_eq!(game.cell(1), Cell::new(3, 2));
    }
}

/// A walker that must cross `tiles`, from its first glyph `x` to its `y`, and a sealed cell to watch from.
fn crossing(tiles: &str, fields: &str, pace: f32) -> Draft {
    let width = tiles.lines().next().unwrap().len();
    let tiles = format!("{}\n{}\n{tiles}", ".".repeat(width), "#".repeat(width));
    let script = walker(fields, &format!("move_to(\"goal\", #{{ pace: {pace:?} }})"));
    Draft::new("@#....\n##....\n......\n......\n......\n.w...a", &exits("a>middle.x"), &script)
        .room("middle", &tiles, &format!("{}, {}", exits("x>start.a y>end.o"), random::LEGEND))
        .room("end", ".....\n.....\n.....\n..o.g", &exits(""))
        .set("world.linger=60")
}

#[test]
fn crossing_a_room_off_screen_takes_as_long_as_on_screen() {
    let mut compared = 0;
    for seed in seeds(60, 1000) {
        let rng = &mut Rng::with_seed(seed);
        // A lift's wait depends on the moment of arrival; off screen it is the mean.
        let mut tiles = random::tiles(rng, 40, 12).replace(['L', 'M'], ".").into_bytes();
        for (index, glyph) in [(10 * 41 + 2, b'x'), (10 * 41 + 37, b'y')] {
            let index = if tiles[index] == b'p' { index + 1 } else { index };
            tiles[index] = glyph;
        }
        let gait = random::gait(rng);
        let draft = crossing(
            &String::from_utf8(tiles).unwrap(),
            &format!("body: {}", random::body_of(&gait)),
            rng.choice([1.0, 0.5]).unwrap(),
        );
        let took = |watched: bool| {
            let mut game = draft.start();
            game.wait(1);
            if watched {
                game.move_player("middle", vec2(0.5, 1.0));
            }
            (0..5000).any(|_| {
                game.wait(1);
                game.room_of(1) == "end" || (game.world.now() > 600 && game.room_of(1) == "start")
            });
            if let [(entered, _), (left, _)] = crossings(&game, Some(1))[..] {
                Some((left - entered) as f32)
            } else {
                None
            }
        };
        let (off, on) = (took(false), took(true));
        assert_eq!(off.is_some(), on.is_some(), "seed {seed}");
        if let Some((off, on)) = off.zip(on) {
            assert!((off / on - 1.0).abs() < 0.15, "seed {seed}: {off} off screen, {on} on");
            compared += 1;
        }
    }
    assert!(compared >= 10, "{compared}");
}

const COURSE: &str = "\
..............................
..............................
..............................
............###...............
x......##...###....^^.......y.";

#[test]
fn walking_in_on_a_traveller_finds_it_on_its_path_and_it_carries_on() {
    let mut reference = crossing(COURSE, "", 1.0).start();
    reference.wait_until(1000, |game| game.room_of(1) == "end");
    let [(entered, _), (left, _)] = crossings(&reference, Some(1))[..] else { panic!() };
    let mut last_x = 0.0;
    for moment in (entered + 1..left).step_by(13) {
        let mut game = crossing(COURSE, "", 1.0).start();
        game.wait(moment as u32);
        game.move_player("middle", vec2(0.5, 1.0));
        let (figure, share) = (game.figure(1), (moment - entered) as f32 / (left - entered) as f32);
        let place = figure.graph.place_at(game.cell(1)).unwrap();
        assert_eq!((place.feet, place.support), (figure.body.feet, NavPlaceKind::Floor));
        assert!(
            place.feet.x >= last_x && (place.feet.x - 28.0 * share).abs() < 7.0,
            "at {} after {share}",
            place.feet
        );
        last_x = place.feet.x;
        game.wait_until((left - moment) as u32 + 60, |game| game.room_of(1) == "end");
    }
}

#[test]
fn a_hidden_player_sees_a_creature_enter_cross_and_leave_unchanged() {
    let mut game = crossing(COURSE, "health: 7", 1.0).set("world.linger=0").start();
    game.wait(1);
    game.move_player("middle", vec2(0.5, 1.0));
    let identity = |game: &Game| {
        (
            game.world.creatures().len(),
            game.creature(1).vitals.health,
            game.creature(1).journey().map(|journey| (journey.room, journey.point)),
        )
    };
    let before = identity(&game);
    assert!(before.2.is_some());
    let mut seen = Vec::new();
    while game.room_of(1) != "end" {
        game.wait(1);
        assert_eq!(identity(&game), before);
        seen.extend(
            game.creature(1).on_screen().map(|figure| (figure.body.feet.x, figure.locomotion.anim().name())),
        );
        assert!(game.world.now() < 600);
    }
    assert!(
        seen[0].0 == 0.5 && seen[1].0 > 0.5 && seen[seen.len() - 1].0 > 28.0,
        "it moves on its first tick"
    );
    assert!(seen.iter().all(|(_, anim)| *anim != "idle"));
}

#[test]
fn with_no_small_brain_it_finishes_its_journey_and_waits() {
    let mut game = crossing(COURSE, "", 1.0).start();
    game.wait(3000);
    assert_eq!(
        (
            game.room_of(1),
            game.cell(1),
            game.creature(1).journey().map(|journey| (journey.room, journey.point))
        ),
        ("end", Cell::new(4, 3), None)
    );
}

#[test]
fn editing_adding_or_deleting_a_room_under_a_traveller_does_no_harm() {
    let bypass = || {
        let draft =
            detour(FLAT).without_room("middle").room("bypass", "....\nx..y", &exits("x>west.y y>east.y"));
        draft.room("west", "......\ny....x", &exits("x>start.a y>bypass.x")).room(
            "east",
            "......\nx....y",
            &exits("x>start.b y>bypass.y"),
        )
    };
    let edits: [&dyn Fn() -> Draft; 3] = [
        &|| detour("x.y"),
        &|| detour("..............\n..............\n..........x..y\n##############\n##############"),
        &bypass,
    ];
    for edit in edits {
        for moment in (10..260).step_by(25) {
            for watched in ["start", "middle"] {
                let mut game = detour(FLAT).start();
                game.wait(moment);
                if watched == "middle" {
                    game.move_player("middle", vec2(5.5, 2.0));
                }
                game.reload(&edit());
                game.wait(20);
                game.move_player("start", vec2(5.5, 1.0));
                game.wait_until(900, |game| game.said("there"));
                assert_eq!((game.world.creatures().len(), game.world.census().stuck), (1, Vec::new()));
            }
        }
    }
}

#[test]
fn cut_off_from_the_exit_that_it_needs_it_goes_as_close_as_it_can_and_then_fails() {
    let brain = "sequence([optional(move_to(\"goal\")), say(\"gave up\"), idle()])";
    let mut game = Draft::new("........G..\n@.w.....G.a", &exits("a>far.a"), &walker("", brain))
        .room("far", "a..g", &exits("a>start.a"))
        .start();
    game.wait_until(200, |game| game.said("gave up"));
    assert_eq!((game.room_of(1), game.cell(1)), ("start", Cell::new(7, 1)));
}
