//! Reeds, alcoves, water and fixed lights.

use gloam::internals::content::Content;
use gloam::internals::creature::{PlayerVisibility, Subject};
use gloam::internals::geometry::Cell;
use gloam::internals::level::Patch;
use gloam::internals::survey::survey;
use gloam::internals::world::Event;

use crate::support::{Draft, Game, rendered, room};

const LEGEND: &str = r#"'r': Reeds, 'a': Alcove, 'w': Water, 'l': Light(radius: 4), 'm': Marker("m"),
    's': Light(signal: "power"), 'o': Light(off: "power"), 'p': Lever("power"),
    'c': Spawn(kind: "c", facing: Left)"#;
const WATCHER: &str = r#"senses: #{ range: 12 }, brain: selector([when(knows(prey()), idle()), idle()])"#;
const HUNTER: &str = r#"senses: #{ range: 12 }, contact: #{ damage: 1 }, body: #{ speed: 3 },
    brain: selector([when(knows(prey()), move_to(prey())), move_to("m")])"#;

fn hall(row: &str, fields: &str) -> Draft {
    let air = format!("{}\n", ".".repeat(row.len()));
    let tiles = format!("{}{row}\n{}", air.repeat(4), "#".repeat(row.len()));
    Draft::new(&tiles, LEGEND, &format!("personality(\"c\", #{{ {fields} }});")).set("noise.step=0")
}

fn shuttered(draft: Draft) -> Game {
    let mut game = draft.start();
    game.hold(1, "lamp");
    game
}

fn is_sure(game: &Game) -> bool {
    game.creature(1).mind.memory().is_sure_of(Subject::Player)
}

fn loudest(game: &Game) -> f32 {
    let radius =
        |(_, event): &(_, Event)| if let Event::Noise { radius, .. } = event { *radius } else { 0.0 };
    game.events.iter().map(radius).fold(0.0, f32::max)
}

#[test]
fn reeds_hide_a_player_who_is_low_or_still_and_an_alcove_any() {
    for (keys, in_reeds, in_alcove) in
        [("", true, true), ("down", true, true), ("down right", true, true), ("right", false, true)]
    {
        for (row, is_hidden) in [("r@rrrrrrr", in_reeds), ("a@aaaaaaa", in_alcove), (".@.......", false)] {
            let mut game = shuttered(hall(row, ""));
            game.hold(20, keys);
            assert_eq!(game.world.player().is_in_cover(), is_hidden, "{row} with `{keys}`");
            game.hold(1, "lamp");
            assert!(!game.world.player().is_in_cover());
        }
    }
}

#[test]
fn a_patrol_walks_past_a_player_in_cover() {
    for (row, is_found) in [("m...r@r.......c", false), ("m...a@al......c", false), ("m....@........c", true)]
    {
        let mut game = shuttered(hall(row, HUNTER));
        game.wait(400);
        let alerts = game.count(|event| matches!(event, Event::Alert { .. }));
        let hits = game.count(|event| matches!(event, Event::Hit { .. }));
        assert_eq!((alerts > 0, hits > 0), (is_found, is_found), "{row}");
        assert!(is_found || game.feet(1).0 < 2.0);
    }
}

#[test]
fn a_hunter_that_saw_the_player_go_in_finds_them() {
    let mut game = hall("m...r@r.......c", HUNTER).start();
    game.wait_until(200, is_sure);
    game.hold(1, "lamp");
    game.wait_until(400, |game| game.world.player().health < 3);
}

#[test]
fn a_hunter_that_had_lost_sight_of_the_player_does_not() {
    let mut game = hall("m..rr@.........c", HUNTER).start();
    game.wait_until(200, is_sure);
    game.hold(1, "lamp");
    game.hold(30, "down left");
    assert!(is_sure(&game) && game.world.player().is_in_cover());
    game.wait(600);
    assert!(game.feet(1).0 < 2.0);
    assert_eq!(game.world.player().health, 3);
}

#[test]
fn a_coin_is_picked_up_in_cover() {
    let mut game = shuttered(hall("r@rcrr", r#"reactions: #{ touched: say("mine") }"#));
    game.hold(60, "down right");
    assert!(game.said("mine"));
}

#[test]
fn reeds_rustle_and_water_splashes_but_not_under_a_crawl() {
    for (row, radius) in [("@..r.....", 5.0), ("@..w.....", 15.0), ("@..a.....", 0.0)] {
        for (keys, expected) in [("right", radius), ("down right", 0.0)] {
            let mut game = hall(row, "").set("noise.rustle=5").set("noise.splash=15").start();
            game.hold(120, keys);
            assert_eq!(loudest(&game), expected, "{row} with `{keys}`");
        }
    }
}

#[test]
fn a_jump_in_water_splashes_twice() {
    let mut game = hall("w@w", "").start();
    game.wait(5);
    game.hold(3, "jump");
    game.wait(60);
    assert_eq!(game.count(|event| matches!(event, Event::Splashed { id: Subject::Player, .. })), 2);
}

#[test]
fn a_light_shows_a_shuttered_player_at_full_range_unless_a_wall_is_between() {
    for (row, is_seen) in [("l..@........c", true), ("l....@......c", false), ("l#.@........c", false)] {
        let mut game = shuttered(hall(row, WATCHER));
        game.wait(200);
        assert_eq!(is_sure(&game), is_seen, "{row}");
    }
}

#[test]
fn a_signal_lights_one_light_and_douses_another() {
    let mut game = hall("s.....@p......o", "").start();
    let lit = |game: &Game| [1, 13].map(|col| game.world.is_lit(Content::START, Cell::new(col, 4).centre()));
    assert_eq!(lit(&game), [false, true]);
    game.hold(10, "right");
    game.hold(1, "use");
    assert_eq!(lit(&game), [true, false]);
}

#[test]
fn a_carried_light_shows_the_player_only_if_the_tuning_says_so() {
    let draft = || hall("@...c", "light: #{ radius: 6 }");
    assert_eq!(shuttered(draft()).world.player_visibility(), PlayerVisibility::Dim);
    let game = shuttered(draft().set("senses.carried_lights=1"));
    assert_eq!(game.world.player_visibility(), PlayerVisibility::InLight);
}

#[test]
fn a_patch_goes_on_behind_what_stands_in_it() {
    for (row, patch, expected) in [
        ("r*r.r*.@", Patch::Reeds, "xxx.x..."),
        ("rwr.a@Ha", Patch::Reeds, "x.x....."),
        ("rwr.a@Ha", Patch::Alcove, "....xxxx"),
        (r"\wrrw*/@", Patch::Water, "xxxxxxx."),
        (r"#@w*./w\", Patch::Water, ".xx...x."),
    ] {
        let patches = room(&format!("{row}\n########"), LEGEND).patches;
        let drawn: String =
            (0..8).map(|col| if patches.has(patch, Cell::new(col, 0)) { 'x' } else { '.' }).collect();
        assert_eq!(drawn, expected, "{patch:?} in {row}");
    }
}

#[test]
fn scripts_ask_about_cover_water_and_light() {
    let says = |row, test: &str| {
        let mut game = shuttered(hall(row, &format!(r#"brain: when({test}, say("yes"))"#)));
        game.wait(10);
        game.speech().contains("yes")
    };
    for (test, holds, fails) in [
        (r#"in_cover("player")"#, "r@r..c", "r@...c"),
        ("in_cover(itself())", "@..aca", "a@a.c."),
        (r#"condition("wet", |me| me.in_water("player"))"#, "w@w..c", ".@.wcw"),
        (r#"is_lit("player")"#, "o@...c", "s@...c"),
        ("near(nearest_cover(), 2)", "@r...rc", "@r....c"),
        ("knows(nearest_light())", "@.o..c", "@.s..c"),
    ] {
        assert_eq!((says(holds, test), says(fails, test)), (true, false), "{test}");
    }
}

#[test]
fn a_scripts_own_function_wins_over_these() {
    let script = r#"fn in_cover(who) { say("own") } personality("c", #{ brain: in_cover("player") });"#;
    assert!(hall("@..c", "").script(script).run(5).said("own"));
}

#[test]
fn a_place_knows_its_cover_water_and_light() {
    for (field, x) in [("cover", 2.5), ("water", 4.5), ("lit", 14.5)] {
        let score = format!("|me, place| if place.{field} {{ -place.seconds }}");
        let brain =
            format!(r#"brain: sequence([find_spot("it", {score}), move_to(recalled("it")), idle()])"#);
        let game = hall("@.r.w....c........l", &brain).run(300);
        assert!((game.feet(1).0 - x).abs() < 1.1, "{field}: {:?}", game.feet(1));
    }
}

#[test]
fn a_search_finds_a_player_in_cover_only_if_asked() {
    for asked in [false, true] {
        let brain = format!(r#"brain: search("m", 20, #{{ cover: {asked} }})"#);
        let mut game = shuttered(hall("..r@r..m......c", &brain));
        game.wait(900);
        assert_eq!(game.count(|event| matches!(event, Event::Alert { state: "hunting", .. })) > 0, asked);
    }
}

#[test]
fn what_lurks_is_unseen_while_it_is_still_and_not_close() {
    for (row, lurks, is_seen) in
        [("@.....rcr", true, false), ("@rcr", true, true), ("@.....rcr", false, true)]
    {
        let game =
            hall(row, &format!(r#"body: #{{ lurks: {lurks} }}, brain: when(is_seen(), say("seen"))"#)).run(5);
        assert_eq!(
            (game.said("seen"), !game.world.is_lurking(game.creature(1))),
            (is_seen, is_seen),
            "{row}"
        );
    }
}

#[test]
fn a_kind_that_shuns_water_goes_round_it_on_screen_and_off() {
    let tiles = "
        @#.............
        ##.............
        ##.H=========H.
        ##.H.........H.
        ##cH.wwwwwww.Hm
        ###############";
    for (cost, gets_wet) in [(1, true), (20, false)] {
        let script =
            format!(r#"personality("c", #{{ routes: #{{ water: {cost} }}, brain: move_to("m") }});"#);
        let game = Draft::new(tiles, LEGEND, &script).run(600);
        assert!(game.feet(1).0 > 14.0);
        assert_eq!(game.count(|event| matches!(event, Event::Splashed { .. })) > 0, gets_wet);

        // Off screen, creatures follow the graph's flow fields.
        let graph = &game.figure(1).graph;
        let spots = graph.roam_spots(graph.region_at(Cell::new(2, 4)).unwrap());
        let field =
            graph.field_to_spot(*spots.iter().max_by_key(|spot| (spot.row, spot.col)).unwrap()).unwrap();
        assert_eq!(field.links(graph, Cell::new(2, 4)).any(|link| link.to.cell == Cell::new(6, 4)), gets_wet);
    }
}

#[test]
fn a_reload_that_cuts_the_reeds_uncovers_the_player() {
    let mut game = shuttered(hall("r@r.c", WATCHER));
    game.wait(60);
    game.reload(&hall("r@r.c.", WATCHER));
    game.wait(60);
    assert!(!is_sure(&game));
    game.reload(&hall(".@..c.", WATCHER));
    game.wait_until(120, is_sure);
}

#[test]
fn the_same_keys_give_the_same_world() {
    let mut games = [0, 1].map(|_| hall("m.ww.rr@r.l...c", HUNTER).start());
    for (ticks, names) in [(40, ""), (1, "lamp"), (200, "down left"), (100, "right jump")] {
        for game in &mut games {
            game.hold(ticks, names);
        }
        assert_eq!(games[0].world.hash(), games[1].world.hash());
    }
}

#[test]
fn nonsense_is_named() {
    let warnings = rendered(&survey(&Draft::new("w.r\n...\n@.s\n###", LEGEND, "").content()).warnings);
    for expected in ["water at 0,0 has no floor", "reeds at 2,0 have no floor", "`power`, which nothing sets"]
    {
        assert!(warnings.contains(expected), "{warnings}");
    }
    for (entry, expected) in [("radius: 0", "from 1 to 30"), (r#"colour: "red""#, "is not a colour")] {
        let errors = rendered(&Draft::new("@l\n##", &format!("'l': Light({entry})"), "").errors());
        assert!(errors.contains(expected), "{errors}");
    }
}
