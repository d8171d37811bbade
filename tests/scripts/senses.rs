//! Sight, suspicion, hearing and memory.

use gloam::internals::creature::AlertLevel;
use gloam::internals::world::Event;

use crate::support::{Draft, Game};

fn watcher(row: &str, fields: &str) -> Draft {
    let (air, floor) = (".".repeat(row.len()), "#".repeat(row.len()));
    let above = row.replace(|glyph| glyph != '#', ".");
    let legend = r#"'c': Creature("c"), 'd': Creature("d"), 'm': Marker("m")"#;
    Draft::new(
        &format!("{air}\n{above}\n{above}\n{row}\n{floor}"),
        legend,
        &format!(r#"personality("c", #{{ {fields} }}); personality("d", #{{ extends: "c" }});"#),
    )
}

fn sees(row: &str, senses: &str, keys: &str) -> bool {
    let mut game =
        watcher(row, &format!(r#"senses: #{{ {senses} }}, brain: when(sees("player"), idle())"#)).start();
    game.hold(2, keys);
    game.node(1).is_some()
}

fn alert(game: &Game) -> AlertLevel {
    game.creature(1).alert
}

#[test]
fn sees_needs_range_cone_and_line_of_sight() {
    assert!(sees("c.............@", "range: 14.1", ""));
    assert!(!sees("c.............@", "range: 13.9", ""));
    assert!(!sees("@...c", "", ""));
    assert!(sees("@...c", "fov: 360", ""));
    assert!(!sees("c..#..@", "", ""));
    assert!(sees("c..=H.@", "", ""));
    assert!(!sees("c@", "range: 0", ""));
}

#[test]
fn a_shuttered_lamp_is_seen_from_less_far() {
    assert!(!sees("c.......@", "", "lamp"));
    assert!(sees("c..@", "", "lamp"));
}

#[test]
fn plain_sight_makes_it_sure_sooner_close_by() {
    let time_to_hunt = |row: &str| {
        let mut game = watcher(row, "senses: #{ notice: 1 }").start();
        game.wait_until(90, |game| alert(game) == AlertLevel::Suspicious)
            + game.wait_until(90, |game| alert(game) == AlertLevel::Hunting)
    };
    let (far, close) = (time_to_hunt("c............@"), time_to_hunt("c.@"));
    assert!((55..=62).contains(&far) && close < 22, "{far} {close}");
}

#[test]
fn shuttered_notice_slows_it_only_while_the_lamp_is_shuttered() {
    let time_to_hunt = |factor: u32, keys: &str| {
        let draft = watcher("c............@", "senses: #{ notice: 1 }").set("senses.shuttered_range=1");
        let mut game = draft.set(&format!("senses.shuttered_notice={factor}")).start();
        game.hold(1, keys);
        game.wait_until(200, |game| alert(game) == AlertLevel::Hunting)
    };
    let usual = time_to_hunt(1, "");
    assert_eq!([time_to_hunt(1, "lamp"), time_to_hunt(3, "")], [usual; 2]);
    assert!(time_to_hunt(3, "lamp").abs_diff(3 * usual) < 6);
}

#[test]
fn the_edge_of_the_cone_gives_only_suspicion() {
    let game = watcher(
        "c...............@",
        r#"brain: when(selector([sees("player"), knows(prey()), knows(last_seen("player"))]), idle())"#,
    )
    .run(600);
    assert_eq!((alert(&game), game.node(1)), (AlertLevel::Suspicious, None));
}

#[test]
fn last_seen_stays_where_the_target_was_and_then_fades() {
    let brain = r#"when(near(last_seen("player"), 4.1), idle())"#;
    let mut game =
        watcher("c...@.#...", &format!("senses: #{{ memory: 3, persistence: 1 }}, brain: {brain}")).run(60);
    game.move_player("start", (9.5, 4.0).into());
    assert_eq!(game.wait_until(200, |game| alert(game) == AlertLevel::Suspicious), 61);
    assert_eq!(game.wait_until(200, |game| game.node(1).is_none()), 120);
    game.wait_until(200, |game| alert(game) == AlertLevel::Calm);
}

#[test]
fn a_hunter_that_finds_the_spot_empty_stops_being_sure() {
    let mut game =
        watcher("c......@.#...", "senses: #{ persistence: 30 }, brain: when(knows(prey()), move_to(prey()))")
            .run(40);
    game.move_player("start", (12.5, 4.0).into());
    game.wait_until(90, |game| alert(game) == AlertLevel::Suspicious);
    assert!(game.feet(1).0 > 5.4);
}

#[test]
fn running_and_landing_are_heard_and_crawling_is_not() {
    let heard = |row: &str, senses: &str, keys: &str| {
        let mut game = watcher(
            row,
            &format!(r#"senses: #{{ range: 0, {senses} }}, brain: sequence([hears(), say("!")])"#),
        )
        .start();
        game.hold(50, keys);
        game.said("!")
    };
    assert!(heard("c.@........", "hearing: 1.3", "right"));
    assert!(!heard("c.@........", "hearing: 0", "right"));
    assert!(!heard("c.@........", "hearing: 9", "right down"));
    assert!(heard("c...@", "", "jump"));
    assert!(!heard("c.#.@", "", "jump"));
}

#[test]
fn a_call_tells_the_pack_and_nobody_else() {
    let fields = |pack: &str| {
        format!(
            r#"relations: #{{ pack: [{pack}] }}, brain: sequence([sees("player"), call_pack("player", 9)])"#
        )
    };
    let told = |row: &str, pack: &str| alert(&watcher(row, &fields(pack)).run(3)) == AlertLevel::Hunting;
    assert!(told("d.#.c...@", r#""c""#));
    assert!(!told("d.#.c...@", ""));
    assert!(!told("d.#.......c...@", r#""c""#));
}

#[test]
fn relations_sort_what_it_sees_into_prey_and_threats() {
    let fields = r#"relations: #{ prey: ["d"], threats: ["player"] },
        brain: when(sequence([near(prey(), 3.1), near(threat(), 6.1), invert(near(threat(), 5))]), idle())"#;
    assert_eq!(watcher("c..d..@", fields).run(60).node(1), Some("idle"));
}

#[test]
fn a_hunter_sees_which_exit_the_player_takes() {
    let draft = watcher("c....@...m", "brain: when(knows(prey()), chase(prey()))")
        .room(
            "start",
            "..........\n..........\nc....@...x\n##########",
            "'c': Creature(\"c\"), 'x': Exit(room: \"next\", glyph: 'y')",
        )
        .room("next", "..........\n..........\ny.........\n##########", "'y': Marker(\"y\")");
    let mut game = draft.run(20);
    game.hold(50, "right");
    assert_eq!(game.player_room(), "next");
    game.wait_until(120, |game| game.room_of(1) == "next");
}

#[test]
fn like_creatures_both_see_or_neither_does() {
    let script = r#"personality("c", #{ senses: #{ range: 40, fov: 360 },
        brain: sequence([wait(1), when(sees("c"), say("seen")), idle()]) });"#;
    let mut outcomes = [0; 3];
    for seed in crate::support::seeds(60, 1_000) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut tiles: Vec<char> = crate::support::random::tiles(&mut rng, 16, 12).chars().collect();
        let mut air: Vec<usize> = (0..tiles.len()).filter(|&at| tiles[at] == '.').collect();
        rng.shuffle(&mut air);
        for (at, glyph) in air.into_iter().zip("@cc".chars()) {
            tiles[at] = glyph;
        }
        let legend = format!("{}, 'c': Creature(\"c\")", crate::support::random::LEGEND);
        let game = Draft::new(&String::from_iter(tiles), &legend, script).run(62);
        if game.figure(1).body.size == game.figure(2).body.size {
            let seers = game.count(|event| matches!(event, Event::Say { .. }));
            assert_ne!(seers, 1, "seed {seed}");
            outcomes[seers] += 1;
        }
    }
    assert!(outcomes[0] > 5 && outcomes[2] > 5, "{outcomes:?}");
}

#[test]
fn a_point_in_rock_cannot_be_reached() {
    let brain = r#"sequence([can_reach([4.5, 5]), invert(can_reach([3.9, 5])), say("right"), idle()])"#;
    assert!(crate::with_brain(brain).run(2).said("right"));
}

#[test]
fn sight_and_hearing_cross_a_seam_but_sight_does_not_cross_a_wall() {
    for (east, sees) in [("....c.", true), ("..#.c.", false)] {
        let folder = crate::support::folder::GameFolder::new("@", "", "");
        let room = |row: &str, more: &str| {
            let above = row.replace(|glyph| glyph != '#', ".");
            format!("(tiles: \"{above}\n{above}\n{row}\n######\", {more})")
        };
        folder.write("levels/start.ron", room("...@..", r#"neighbours: {"east": (6, 0)}"#));
        let legend = r#"legend: {'c': Spawn(kind: "c", facing: Left)}"#;
        folder
            .write("levels/east.ron", room(east, &format!(r#"{legend}, neighbours: {{"start": (-6, 0)}}"#)));
        folder.write(
            "scripts/test.rhai",
            r#"personality("c", #{ senses: #{ hearing: 3 }, brain: selector([
                once(when(sees("player"), say("seen"))), once(when(hears(), say("heard"))), idle()]) });"#,
        );
        folder.write("keys", "10\n20 right\n20");
        let trace = folder.command("sim --ticks 50 --inputs keys --trace -").output().unwrap().stdout;
        let trace = String::from_utf8(trace).unwrap();
        assert_eq!((trace.contains("\"seen\""), trace.contains("\"heard\"")), (sees, true), "{east}");
    }
}
