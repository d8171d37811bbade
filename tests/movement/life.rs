//! Small brains, made-up events, dens and the rain.

use std::collections::BTreeSet;

use gloam::internals::geometry::{Cell, vec2};
use gloam::internals::world::{Event, WeatherPhase};

use crate::support::{Draft, Game};
use crate::travel::exits;
use crate::walker;

const FOLLOWS: &str = "selector([when(wants(\"anything\"), follow_wish()), idle()])";

/// The player's sealed cell beside a chain of rooms: `start`, `one`, `two`, and `cellar` down a one-way drop.
/// The walker lives in `one`; its den is in `two`.
fn chain(small_brain: &str, more_script: &str) -> Draft {
    let legend =
        |list| format!("{}, 'd': Den(\"walker\"), 'v': Creature(\"vole\"), 'e': Den(\"vole\")", exits(list));
    let fields = format!("small_brain: {small_brain}, relations: #{{ prey: [\"vole\"] }}");
    let script = walker(&fields, FOLLOWS)
        + if more_script.is_empty() { "personality(\"vole\", #{});" } else { more_script };
    Draft::new("..#......\n@g#.....a", &legend("a>one.x"), &script)
        .room("one", "............\nx....w.....y", &legend("x>start.a y>two.x"))
        .room("two", "................\nx..e....v...d..z", &legend("x>one.y z>cellar.o"))
        .room("cellar", "....\no...", &legend(""))
}

fn rooms_visited(game: &mut Game, ticks: u32) -> BTreeSet<String> {
    (0..ticks).map(|_| (game.wait(1), game.room_of(1).to_owned()).1).collect()
}

fn count(game: &Game, wanted: impl Fn(&Event) -> bool) -> usize {
    game.events.iter().filter(|(_, event)| wanted(event)).count()
}

#[test]
fn a_creature_roams_on_screen_and_off_but_only_where_it_can_return_from() {
    assert_eq!(
        Vec::from_iter(rooms_visited(&mut chain("roam(9)", "").start(), 20_000)),
        ["one", "start", "two"]
    );
    assert_eq!(Vec::from_iter(rooms_visited(&mut chain("roam(0)", "").start(), 5000)), ["one"]);
}

#[test]
fn the_small_brain_reloads_live() {
    let mut game = chain("roam(0)", "").start();
    game.wait(500);
    game.reload(&chain("go_home()", ""));
    game.wait(700);
    assert_eq!(
        (game.room_of(1), game.cell(1), game.creature(1).wish_name()),
        ("two", Cell::new(12, 1), Some("home"))
    );
}

#[test]
fn a_wish_that_leads_nowhere_fails_so_that_the_next_is_tried() {
    let mut game =
        chain("selector([travel(\"goal\"), sequence([say(\"never mind\"), go_home()])])", "").start();
    game.wait(1200);
    assert!(game.said("never mind"));
    assert_eq!((game.room_of(1), game.cell(1)), ("two", Cell::new(12, 1)));
}

#[test]
fn predators_and_prey_meet_off_screen_and_dens_replace_the_dead() {
    let mut game =
        chain("selector([when(heard_prey(20), hunt()), roam(0)])", "").set("world.refill=30").start();
    let mut most = 0;
    for _ in 0..40_000 {
        game.wait(1);
        most = most.max(game.world.creatures().len());
    }
    let (eaten, born) = (
        count(&game, |event| matches!(event, Event::Ate { id: 1, .. })),
        count(&game, |event| matches!(event, Event::Born { .. })),
    );
    assert!(eaten >= 2 && (eaten - 1..=eaten).contains(&born), "{eaten} eaten, {born} born");
    assert_eq!((most, game.world.rooms().on_screen.len()), (2, 1));
    assert_eq!(Vec::from_iter(game.world.census().meals), [(["walker".into(), "vole".into()], eaten as u32)]);
}

#[test]
fn prey_is_safe_in_its_den() {
    let draft = chain(
        "selector([when(heard_prey(20), hunt()), roam(1)])",
        "personality(\"vole\", #{ small_brain: go_home() });",
    );
    let mut game = draft.set("world.catch_chance=1").set("world.notice_chance=1").start();
    game.wait(20_000);
    assert_eq!(count(&game, |event| matches!(event, Event::Ate { .. })), 0);
}

fn short_days(draft: Draft) -> Draft {
    draft.set("rain.dry=5").set("rain.warning=15").set("rain.length=20")
}

#[test]
fn the_rain_gives_warning_sends_creatures_home_and_ends_in_a_new_day() {
    let mut game = short_days(chain("selector([when(rain_near(), go_home()), roam(0)])", "")).start();
    assert_eq!(game.wait_until(400, |game| game.world.weather().phase == WeatherPhase::Warning), 300);
    assert_eq!(game.wait_until(1000, |game| game.world.weather().phase == WeatherPhase::Rain), 900);
    assert_eq!((game.room_of(1), game.cell(1)), ("two", Cell::new(12, 1)));
    assert_eq!(game.wait_until(1300, |game| game.world.weather().day == 2), 1200);
    assert_eq!(game.world.player().health, 3, "with no shelter anywhere, the rain is harmless");
    game.wait_until(290, |game| game.creature(1).wish_name() == Some("roam"));
}

#[test]
fn a_shelter_keeps_the_rain_off_and_a_player_caught_out_wakes_there_to_a_new_day() {
    let draft = short_days(Draft::new("............\nS@..........", "'S': Shelter", ""));
    let mut dry = draft.start();
    dry.wait_until(2500, |game| game.world.weather().day == 2);
    assert_eq!(count(&dry, |event| matches!(event, Event::Hit { .. })), 0);

    let mut wet = draft.start();
    wet.hold(20, "left");
    wet.hold(100, "right");
    wet.wait_until(2300, |game| game.events.iter().any(|(_, event)| *event == Event::Respawned));
    assert_eq!(count(&wet, |event| matches!(event, Event::Hit { .. })), 3);
    assert_eq!(
        (wet.player(), wet.world.weather().day, wet.world.weather().phase),
        (vec2(0.5, 2.0), 2, WeatherPhase::Dry)
    );
}

#[test]
fn it_never_rains_on_a_world_with_no_shelter_and_no_den() {
    let mut game = short_days(Draft::new("@.", "", "")).start();
    game.wait(3000);
    assert_eq!(count(&game, |event| matches!(event, Event::Weather { .. })), 0);
}

#[test]
fn the_census_names_a_creature_that_is_walled_off_from_its_den() {
    let mut game = chain("idle()", "").start();
    game.wait(5);
    assert_eq!(game.world.census().stuck, []);
    game.reload(&chain("idle()", "").room("one", ".......#....\nx....w.#...y", &exits("x>start.a y>two.x")));
    assert_eq!(game.world.census().stuck, [(1, "it has no way to a den")]);
}

#[test]
fn a_creature_with_a_den_follows_the_player_anywhere_but_where_it_could_not_get_home_from() {
    let script = walker("", "chase(\"player\")") + "personality(\"vole\", #{});";
    let mut game = chain("idle()", "").script(&script).set("world.linger=60").start();
    game.move_player("one", vec2(1.5, 2.0));
    game.wait(1);
    game.move_player("two", vec2(14.5, 2.0));
    game.wait_until(400, |game| game.room_of(1) == "two" && game.cell(1).col >= 13);
    game.move_player("cellar", vec2(3.5, 2.0));
    game.wait(400);
    assert_eq!(game.room_of(1), "two");
}

#[test]
fn the_rain_takes_a_creature_that_is_cut_off_from_its_den_and_the_den_replaces_it() {
    let draft = |two: &str| {
        let legend = format!("{}, 'd': Den(\"walker\")", exits("x>one.y"));
        short_days(chain("travel(\"goal\")", "").room("two", two, &legend).room(
            "start",
            "..#..\n@.#.a",
            &exits("a>one.x"),
        ))
    };
    let mut game = draft("........\nx.d...g.").set("world.refill=50").start();
    game.wait_until(400, |game| game.room_of(1) == "two" && game.cell(1).col == 6);
    game.reload(&draft("....#...\nx.d.#.g.").set("world.refill=50"));
    game.wait_until(1500, |game| game.world.creatures().is_empty());
    assert_eq!(game.world.weather().phase, WeatherPhase::Rain);
    game.wait_until(3000, |game| game.world.creature(2).is_some());
}

#[test]
fn a_small_brain_finds_another_creature_by_the_name_of_its_kind() {
    let mut game = chain("sequence([travel(\"vole\"), say(\"met\"), idle()])", "").start();
    game.wait_until(1000, |game| game.said("met"));
    assert_eq!((game.room_of(1), game.cell(1)), ("two", Cell::new(8, 1)));

    let script =
        walker("small_brain: sequence([travel(\"vole\"), idle()])", FOLLOWS) + "personality(\"vole\", #{});";
    let mut game =
        Draft::new("@v.......w...v", &format!("{}, 'v': Creature(\"vole\")", exits("")), &script).start();
    game.wait(200);
    assert_eq!(game.cell(2), Cell::new(13, 0));
}

#[test]
fn a_kind_in_another_room_is_found_however_its_name_is_given() {
    for (target, legend) in [
        ("|me| \"vole\"", "Creature(\"walker\")"),
        ("|me| quarry()", "Creature(\"walker\")"),
        ("|me| captured", "Creature(\"walker\")"),
        ("|me| me.param(\"own\")", "Creature(\"walker\")"),
        ("param(\"foe\")", "Spawn(kind: \"walker\", params: {\"foe\": \"vole\"})"),
    ] {
        let own = if target.contains("own") { "vole" } else { "player" };
        let helper = if target.contains("quarry") { "fn quarry() { \"vole\" }" } else { "" };
        for trees in
            [format!("brain: chase({target})"), format!("small_brain: travel({target}), brain: {FOLLOWS}")]
        {
            let script = format!(
                "{helper} let captured = \"vole\"; personality(\"vole\", #{{}});
                personality(\"walker\", #{{ params: #{{ foe: \"player\", own: \"{own}\" }}, {trees} }});"
            );
            let mut game = Draft::new("@.k..a", &format!("{}, 'k': {legend}", exits("a>far.a")), &script)
                .room("far", "a..v", &format!("{}, 'v': Creature(\"vole\")", exits("a>start.a")))
                .start();
            game.wait(400);
            assert_eq!(game.room_of(1), "far", "{trees}");
        }
    }
}

#[test]
fn the_rain_takes_a_stranded_creature_that_has_no_small_brain_too() {
    let script = walker("", "move_to(\"goal\")");
    let draft = |far: &str| {
        let legend = format!("{}, 'd': Den(\"walker\")", exits("a>start.a"));
        short_days(Draft::new("@.w.a", &exits("a>far.a"), &script).room("far", far, &legend))
    };
    let mut game = draft("........\na.d...g.").start();
    game.wait_until(400, |game| game.room_of(1) == "far" && game.cell(1).col == 6);
    game.reload(&draft("....#...\na.d.#.g."));
    game.wait_until(1500, |game| game.world.creature(1).is_none());
}

#[test]
fn a_visitor_to_a_room_that_is_deleted_comes_back_with_a_body_even_if_gravity_changes() {
    let script = walker("", "sequence([optional(move_to([3.5, 1])), idle()])");
    let whole = Draft::new("@.w.a", &exits("a>far.a"), &walker("", "move_to(\"goal\")"));
    let mut game = whole.room("far", "a..g", &exits("a>start.a")).start();
    game.wait_until(400, |game| {
        game.room_of(1) == "far"
            && game.creature(1).journey().map(|journey| (journey.room, journey.point)).is_none()
    });
    game.reload(&Draft::new("@.w..", &exits(""), &script).set("physics.gravity=40"));
    assert!(game.room_of(1) == "start" && game.creature(1).on_screen().is_some());
}
