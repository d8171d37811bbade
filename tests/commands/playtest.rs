//! `gloam playtest`, and the runs that it hands on to other commands.

use serde_json::{Value, json};

use crate::support::folder::GameFolder;
use crate::support::ldtk::cut;
use crate::support::room_text;

const HALL: &str = "
    ........................
    ........................
    .......................>
    .@.......g......*......>";

fn game(damage: u32) -> GameFolder {
    let script = format!(
        r#"personality("guard", #{{ body: #{{ speed: 12 }}, contact: #{{ damage: {damage} }}, brain: chase("player") }});"#
    );
    let folder =
        GameFolder::new(HALL, r#"'g': Creature("guard"), '>': Exit(room: "back room", glyph: '<')"#, &script);
    let legend = r#"'<': Exit(room: "start", glyph: '>'), 'o': Exit(room: "start", glyph: '>')"#;
    folder.write("levels/back room.ron", room_text("<.........o\n<....*....o", legend));
    folder
}

fn rooms(folder: &GameFolder, flags: &str) -> Vec<Value> {
    let run = folder.run(&format!("playtest --json {flags}"));
    assert_eq!(run.status, 0, "{}", run.err);
    run.json()[0]["rooms"].as_array().unwrap().clone()
}

#[test]
fn every_room_is_played_in_both_styles_and_one_with_no_start_from_its_entrance() {
    let rooms = rooms(&game(1), "--runs 4");
    assert_eq!(Vec::from_iter(rooms.iter().map(|room| room["room"].clone())), ["start", "back room"]);
    for style in ["rush", "sneak"] {
        let quiet = &rooms[1]["styles"][style];
        let figures =
            ["runs", "finished", "spotted", "hits", "deaths", "embers"].map(|name| quiet[name].as_f64());
        assert_eq!(figures, [4.0, 1.0, 0.0, 0.0, 0.0, 1.0].map(Some));
        assert!(quiet["seconds"].as_f64().unwrap() > 1.0);
        assert_eq!(rooms[0]["styles"][style]["harm"][0]["by"], "guard");
    }
}

#[test]
fn the_report_is_the_same_for_any_number_of_threads_and_another_for_another_seed() {
    let folder = game(1);
    let report = |flags: &str| folder.run(&format!("playtest --room start --runs 6 {flags}")).out;
    assert_eq!(report("--threads 1"), report("--threads 4"));
    assert_ne!(report(""), report("--seed 100"));
}

#[test]
fn against_says_what_has_changed_beyond_chance() {
    let (before, now) = (game(0), game(1));
    let against = |other: &GameFolder| format!("--runs 20 --bot rush --against {}", other.path("").display());
    std::fs::write(now.path("levels/new.ron"), room_text("@.*", "")).unwrap();
    let played = rooms(&now, &against(&before));
    let verdicts = Vec::from_iter(played.iter().map(|room| room["styles"]["rush"]["verdict"].clone()));
    assert_eq!(verdicts, [json!("harder"), json!("same"), Value::Null]);
    let rush = &played[0]["styles"]["rush"];
    assert!(rush["changed"].as_array().unwrap().contains(&json!("hits")) && rush["against"]["hits"] == 0.0);
    assert!(now.run(&format!("playtest {}", against(&before))).out.contains("start, rush: harder"));
    assert!(
        now.run(&format!("playtest {}", against(&now))).out.contains("Nothing has changed beyond chance")
    );
}

#[test]
fn a_recorded_run_and_the_worst_runs_command_replay_its_hits() {
    let folder = game(1);
    let rush =
        rooms(&folder, "--room start --runs 1 --seed 7 --record runs").remove(0)["styles"]["rush"].take();
    let ticks = (rush["seconds"].as_f64().unwrap() * 60.0).round();
    let command = rush["worst"]["command"].as_str().unwrap();
    let flags = command.strip_prefix("gloam play ").unwrap().split(" --workbench").next().unwrap();
    for flags in ["--inputs runs/start-rush-7.keys", flags] {
        let run = folder.run(&format!("sim {flags} --ticks {ticks} --every {ticks} --trace -"));
        let line = run.json().remove(0);
        let hits =
            line["events"].as_array().unwrap().iter().filter(|it| it["type"] == "hit" && it["id"].is_null());
        assert_eq!(Some(hits.count() as f64), rush["hits"].as_f64(), "{flags}");
        assert!(rush["hits"] != 0.0 && !run.err.contains("differ"), "{}", run.err);
    }
}

#[test]
fn a_rooms_name_is_quoted_in_the_command() {
    let played = rooms(&game(1), "--runs 1");
    assert!(
        played[1]["styles"]["sneak"]["worst"]["command"].as_str().unwrap().contains("--room 'back room' ")
    );
}

#[test]
fn the_heat_map_shows_hits_only_where_there_were_any() {
    let red_pixels = |damage| {
        let folder = game(damage);
        rooms(&folder, "--room start --runs 8 --heatmap heat.png");
        let mut reader =
            png::Decoder::new(std::fs::File::open(folder.path("heat.png")).unwrap()).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size()];
        let width = reader.next_frame(&mut pixels).unwrap().line_size;
        // Below the key and the caption.
        pixels[width * 66..]
            .chunks(3)
            .filter(|it| it[0] > 140 && it[1] < 80 && it[1].abs_diff(it[2]) < 12)
            .count()
    };
    assert!(red_pixels(0) == 0 && red_pixels(1) > 50);
}

#[test]
fn the_levels_of_a_project_are_played_to_their_seams() {
    let folder = game(1);
    let tiles = "################\n#..............#\n#..............#\n#..............#\n################";
    folder.write("world.ldtk", cut(tiles, (8, 5)).to_string());
    let played = rooms(&folder, "--level world.ldtk --runs 2");
    assert_eq!(played.len(), 2);
    assert!(played.iter().all(|room| room["styles"]["rush"]["finished"] == 1.0), "{played:?}");
}

#[test]
fn mistakes_are_told_and_nothing_is_overwritten() {
    let (folder, broken) = (game(1), game(1));
    broken.write("scripts/main.rhai", "personality(");
    let room = folder.read("levels/start.ron");
    for (flags, status, words) in [
        ("--runs 0".to_owned(), 2, "--runs"),
        ("--room strat".to_owned(), 2, "start"),
        ("--against nowhere".to_owned(), 2, "no folder"),
        ("--against levels".to_owned(), 2, "no game folder"),
        ("--heatmap levels/start.ron".to_owned(), 2, "would overwrite"),
        (format!("--seed {}", u64::MAX), 2, "--seed"),
        (format!("--against {}", broken.path("").display()), 1, "main.rhai:1"),
    ] {
        let run = folder.run(&format!("playtest {flags}"));
        assert!(
            run.status == status && run.err.contains(words) && run.out.is_empty(),
            "{flags}: {}",
            run.err
        );
    }
    assert_eq!((broken.run("playtest").status, folder.read("levels/start.ron")), (1, room));
}

#[test]
fn a_scripts_mistake_is_told_once_and_the_runs_go_on() {
    let folder = game(1);
    folder.write("scripts/main.rhai", r#"personality("guard", #{ brain: action("a", |me| { loop {} }) });"#);
    let run = folder.run("playtest --room start --runs 3");
    assert_eq!((run.status, run.err.matches("main.rhai:1").count()), (0, 1), "{}", run.err);
}
