//! Searches spread over ticks, shared, dropped, and what to do when there is no way.

use std::rc::Rc;

use gloam::internals::geometry::{Cell, vec2};
use gloam::internals::nav::RoutePlanner;

use crate::support::{Draft, Game, cell_of};
use crate::{LEGEND, TO_GOAL, walker};

const CHASE: &str = "sequence([chase(\"player\"), say(\"caught\")])";

fn planner(game: &Game) -> &RoutePlanner {
    &game.world.rooms().on_screen[0].planner
}

fn corridor(walkers: usize) -> String {
    format!("{}\n{}{}@{}", ".".repeat(120), "w".repeat(walkers), ".".repeat(99 - walkers), ".".repeat(20))
}

#[test]
fn a_search_is_spread_over_ticks_under_its_budget() {
    let mut game = Draft::new(&corridor(1), LEGEND, &walker("", CHASE)).set("nav.budget=10").start();
    for tick in 1..=9 {
        game.wait(1);
        assert_eq!((planner(&game).expansions, game.creature(1).feet().x), (tick * 10, 0.5));
    }
    game.wait_until(1200, |game| game.said("caught"));
}

#[test]
fn a_goal_that_moves_every_tick_is_caught() {
    let mut game = Draft::new(&corridor(1), LEGEND, &walker("", CHASE)).set("nav.budget=3").start();
    while !game.said("caught") {
        game.move_player("start", vec2(97.5 + (game.world.now() % 5) as f32, 2.0));
        game.wait(1);
        assert!(game.world.now() < 1100, "still at {}", game.creature(1).feet());
    }
}

#[test]
fn a_pursuer_follows_its_last_route_while_the_next_search_is_under_way() {
    let mut game = Draft::new(&corridor(1), LEGEND, &walker("", CHASE)).set("nav.budget=3").start();
    game.wait_until(60, |game| game.creature(1).feet().x > 0.5);
    for _ in 0..200 {
        let before = game.creature(1).feet().x;
        game.hold(1, if game.world.now() % 40 < 20 { "right" } else { "left" });
        assert!(game.creature(1).feet().x > before);
    }
    assert!(planner(&game).searches_started > 3);
}

#[test]
fn an_unchanged_goal_costs_nothing() {
    let mut game = Draft::new(&corridor(1), LEGEND, &walker("", CHASE)).start();
    game.wait(2);
    let spent = planner(&game).expansions;
    game.wait(500);
    assert_eq!((planner(&game).searches_started, planner(&game).expansions), (1, spent));
}

#[test]
fn one_search_serves_every_pursuer_that_moves_alike() {
    let script =
        walker("", CHASE) + "personality(\"twin\", #{ extends: \"walker\", senses: #{ range: 3 } });";
    let legend = format!("{LEGEND}, 't': Creature(\"twin\")");
    let mut game = Draft::new(&corridor(30).replacen("ww", "tt", 5), &legend, &script).start();
    game.wait(2);
    assert!(
        game.world.creatures().iter().all(|creature| creature
            .on_screen()
            .unwrap()
            .locomotion
            .links()
            .count()
            > 60)
    );
    assert!(Rc::ptr_eq(&game.figure(1).graph, &game.figure(30).graph));
    assert_eq!(planner(&game).searches_started, 1);
    assert!(planner(&game).expansions <= 120);
}

#[test]
fn pursuers_on_separate_ledges_share_one_search() {
    let (ledges, air) = (".w......".repeat(8), ".".repeat(64) + "\n");
    let tiles = format!("{ledges}\n{}\n{}@{}", ledges.replace('w', "#"), air.repeat(6), ".".repeat(63));
    let mut game = Draft::new(&tiles, LEGEND, &walker("", CHASE)).start();
    game.wait(2);
    assert_eq!(planner(&game).searches().count(), 1);
    assert!(planner(&game).searches_started <= 2);
    game.wait_until(900, |game| game.world.creatures().iter().all(|creature| creature.feet().x < 2.0));
}

#[test]
fn a_search_skips_what_the_pursuer_cannot_reach() {
    // The long shelf leads down to the goal, so a search outward from the goal would spread along it.
    let shelf = format!("..{}\n..{}\n", ".".repeat(60), "#".repeat(60));
    let tiles = format!("{shelf}{}.@{}w", format!("{}\n", ".".repeat(62)).repeat(6), ".".repeat(59));
    let mut game = Draft::new(&tiles, LEGEND, &walker("routes: #{ fall: 0.1 }", CHASE)).start();
    game.wait(2);
    assert!((60..=62).contains(&planner(&game).expansions), "{}", planner(&game).expansions);
}

#[test]
fn a_goal_that_jumps_into_the_pursuers_sealed_room_is_answered_at_once() {
    let tiles = format!("{0}#{0}\nw{1}#{1}@", ".".repeat(100), ".".repeat(99));
    let mut game = Draft::new(&tiles, LEGEND, &walker("", CHASE)).set("nav.budget=1").start();
    game.wait(10);
    assert_eq!(game.creature(1).feet().x, 0.5, "the long search for the wall is still under way");
    game.move_player("start", vec2(3.5, 2.0));
    assert!(game.wait_until(60, |game| game.creature(1).feet().x > 0.5) <= 8);
}

const LEDGE: &str = "
    @#...................
    ##...................
    ..................g..
    .......##############
    .....................
    .....................
    .....................
    .....................
    ######...............
    ######...............
    ######......w........";

#[test]
fn closest_0_waits_beneath_the_goal_and_closest_1_where_the_missing_link_is_shortest() {
    let waits_at = |closest| {
        let brain =
            "sequence([optional(sequence([move_to(\"goal\"), say(\"there\")])), say(\"gave up\"), idle()])";
        let mut game =
            Draft::new(LEDGE, LEGEND, &walker(&format!("routes: #{{ closest: {closest} }}"), brain)).start();
        game.wait_until(400, |game| game.said("gave up"));
        assert!(!game.said("there"));
        game.cell(1)
    };
    assert_eq!(waits_at(0), Cell::new(18, 10));
    assert_eq!(waits_at(1), Cell::new(5, 7));
}

#[test]
fn a_creature_does_not_go_down_a_pit_for_a_goal_that_it_cannot_reach() {
    let tiles = "@#.........\n##w........\n########.##\n########.##\n########.##\n########.##\n########.##\n########.#g";
    let mut game = Draft::new(tiles, LEGEND, &walker("", TO_GOAL)).start();
    game.wait(400);
    assert_eq!(game.cell(1), Cell::new(10, 1));
}

#[test]
fn a_quarry_in_the_air_is_met_where_it_will_land() {
    let tiles = format!("........@...\n{}w...........", "............\n".repeat(60));
    let mut game = Draft::new(&tiles, LEGEND, &walker("", CHASE)).start();
    game.wait(100);
    assert!(game.player().y < 50.0);
    assert_eq!(game.cell(1), Cell::new(8, 61));
}

const RING: &str = "
    .........................
    .........................
    ............@............
    H#######################H
    H.......................H
    H.......................H
    H.......................H
    H...........w...........H";

#[test]
fn between_two_equal_routes_a_creature_commits_to_one() {
    for period in [1, 3, 10, 25] {
        let script = walker("body: #{ climbs: true, jump_up: 0, jump_across: 0 }", CHASE);
        let mut game = Draft::new(RING, LEGEND, &script).start();
        let mut turns = 0;
        while game.creature(1).feet().y > 7.0 {
            let side = if (game.world.now() / period).is_multiple_of(2) { -1.0 } else { 1.0 };
            game.move_player("start", cell_of(RING, '@').feet() + vec2(side, 0.0));
            let facing = game.figure(1).locomotion.facing;
            game.wait(1);
            turns += u32::from(game.figure(1).locomotion.facing != facing && game.world.now() > 1);
            assert!(game.world.now() < 160, "period {period}");
        }
        assert_eq!(turns, 0, "period {period}");
    }
}

#[test]
fn a_pursuer_turns_at_once_when_its_quarry_gets_behind_it() {
    let mut game = Draft::new(&corridor(1), LEGEND, &walker("", CHASE)).start();
    game.wait(305);
    let x = game.creature(1).feet().x;
    game.move_player("start", vec2(5.5, 2.0));
    game.wait(2);
    assert!(game.creature(1).feet().x < x);
}
