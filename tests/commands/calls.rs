//! Each command, run as a user would run it.

use std::process::Stdio;

use serde_json::json;

use crate::support::folder::GameFolder;
use crate::support::room_text;
use crate::{LEGEND, YARD, saying};

fn yard() -> GameFolder {
    GameFolder::new(
        YARD,
        LEGEND,
        "personality(\"walker\", #{ brain: sequence([say(\"off\"), move_to(\"perch\"), idle()]) });",
    )
}

#[test]
fn a_trace_has_a_line_after_every_kth_tick_and_after_the_last() {
    let lines = yard().run("sim --ticks 125 --every 50 --trace -").json();
    assert_eq!(lines.iter().map(|line| line["tick"].clone()).collect::<Vec<_>>(), [50, 100, 125]);
    assert_eq!(lines[0]["events"][0], json!({ "tick": 1, "type": "say", "id": 1, "text": "off" }));
    assert_eq!(
        (&lines[2]["player"]["room"], &lines[2]["player"]["x"], &lines[2]["player"]["y"]),
        (&json!("start"), &json!(2.5), &json!(5.0))
    );
    let walker = &lines[2]["creatures"][0];
    for (field, value) in json!({ "id": 1, "kind": "walker", "room": "start", "realized": true, "x": 6.5, "y": 3.0, "anim": "idle", "node": "idle" }).as_object().unwrap() {
        assert_eq!(&walker[field], value, "{field}");
    }
    assert_eq!(lines[2]["events"], json!([]));
}

#[test]
fn an_input_file_presses_keys_and_a_recording_repeats_the_run() {
    let folder = yard();
    folder.write("keys.txt", "# a run and a hop\n\n20 right\n12 right jump  # up\n5\n");
    let first = folder.run("sim --ticks 90 --inputs keys.txt --seed 7 --record again.txt --trace -").json();
    assert!(first[31]["player"]["y"].as_f64().unwrap() < 4.0);
    assert_eq!(first[88]["player"], first[89]["player"]);
    let recording = folder.read("again.txt");
    assert!(
        recording.contains("# seed: 7\n# level: levels/start.ron\n")
            && recording.lines().filter(|line| !line.starts_with('#')).eq([
                "20 right",
                "12 right jump",
                "58"
            ]),
        "{recording}"
    );
    assert_eq!(folder.run("sim --ticks 90 --inputs again.txt --trace -").json(), first);
    assert!(
        folder
            .run("sim --ticks 1 --inputs again.txt --set player.run_speed=3")
            .err
            .contains("made with other")
    );
}

#[test]
fn a_bad_input_file_names_its_line() {
    let folder = yard();
    for (text, cause) in [
        ("5 left\n3 rigth", "did you mean `right`?"),
        ("5 left\nright 3", "whole number of ticks"),
        ("\n-4", "not `-4`"),
    ] {
        folder.write("keys.txt", text);
        let run = folder.run("sim --ticks 1 --inputs keys.txt");
        assert!(run.status == 1 && run.err.contains(cause) && run.err.contains("keys.txt:2:"), "{}", run.err);
    }
}

#[test]
fn a_wrong_call_exits_with_2_and_says_why() {
    let folder = yard();
    for (call, cause) in [
        ("sim", "--ticks"),
        ("sim --ticks 1 --every 0", "--every"),
        ("sim --ticks 1 --set player.jump_hight=3", "did you mean `player.jump_height`?"),
        ("sim --ticks 1 --set physics.gravity=NaN", "from 1 to 1000"),
        ("check --dir nowhere", "no folder nowhere"),
        ("check --level nowhere.ron", "no file nowhere.ron"),
        ("nav --as waker", "did you mean `walker`?"),
        ("nav --as walker --from 1,4", "--to"),
        ("nav --as walker --from 1,4 --to 99,4", "outside the room"),
        ("--trace - sim --ticks 1", "go after the command"),
        ("dance", "dance"),
    ] {
        let run = folder.run(call);
        assert!(run.status == 2 && run.err.contains(cause) && run.out.is_empty(), "{call}: {}", run.err);
    }
}

#[test]
fn check_reports_every_files_problems_at_once() {
    let folder = yard();
    assert_eq!(folder.run("check --json").json(), [json!({ "ok": true, "problems": [] })]);
    folder.write("scripts/main.rhai", "\n\npersonality(\"walker\", #{ brain: idle( });");
    folder.write("assets/tuning.ron", "(\n  sight: (radius: -1))");
    folder.write("levels/spare.ron", room_text("\n..\n.?", ""));
    folder.write("scripts/tests/a.rhai", "test(\"a\", || {");
    let run = folder.run("check --json");
    let report = &run.json()[0];
    let places: Vec<String> = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|p| format!("{} {}:{}", p["severity"], p["file"], p["line"]).replace('"', ""))
        .collect();
    assert_eq!(
        places,
        [
            "error assets/tuning.ron:2",
            "error levels/spare.ron:3",
            "error scripts/main.rhai:3",
            "error scripts/tests/a.rhai:1"
        ]
    );
    assert_eq!((run.status, &report["ok"]), (1, &json!(false)));
    assert!(folder.run("check").err.contains("2 |   sight: (radius: -1))"));
    assert_eq!(folder.run("sim --ticks 1").status, 1);
}

#[test]
fn warnings_leave_the_status_at_0() {
    let folder = GameFolder::new("@#*", "", "");
    folder.write("levels/spare.ron", room_text("..", ""));
    let run = folder.run("check");
    assert!(
        run.status == 0 && run.err.contains("ember at 2,0") && run.err.contains("`spare` cannot be reached"),
        "{}",
        run.err
    );
}

#[test]
fn nav_counts_verifies_plans_explains_and_draws() {
    let folder = yard();
    let report =
        &folder.run("nav --as walker --json --verify --from 11,4 --to 6,2 --svg graph.svg").json()[0];
    let links: u64 = report["links"].as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum();
    assert_eq!(
        (&report["nodes"], &report["verified"], &report["failed"]),
        (&json!(17), &json!(links), &json!([]))
    );
    assert_eq!(report["route"]["reaches"], true);
    assert_eq!(report["route"]["steps"].as_array().unwrap().last().unwrap()["to"], json!([6, 2]));
    assert!(folder.read("graph.svg").matches("<polyline").count() as u64 > links);
    let run = folder.run("nav --as player --from 11,4 --to 6,2 --set player.jump_height=1.5");
    assert!(run.status == 0 && run.out.contains("too high: 2 up, and jump_up is 1"), "{}", run.out);
    folder.write("levels/start.ron", room_text("m.G.@", &format!("{LEGEND}, 'G': Gate(\"door\")")));
    assert!(folder.run("nav --as walker --from 4,0 --to 0,0").out.contains("when the gate `door` is open"));
}

#[test]
fn the_folder_is_the_nearest_above_and_what_it_lacks_is_built_in() {
    let folder = GameFolder::empty();
    assert!(folder.run("sim --ticks 1").err.contains("built-in"));
    folder.write("assets/tuning.ron", "(player: (run_speed: 2))");
    folder.write("deep/down/keys.txt", "60 right");
    folder.write("deep/down/flat.ron", room_text("..........\n@.........", ""));
    let x_after = |extra: &str| {
        let mut command = folder.command(&format!(
            "sim --ticks 60 --every 60 --level flat.ron --inputs keys.txt --trace - {extra}"
        ));
        let output = command.current_dir(folder.path("deep/down")).output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["player"]["x"].as_f64().unwrap()
    };
    assert!((x_after("") - 2.45).abs() < 0.1);
    assert!((x_after("--set player.run_speed=4") - 4.35).abs() < 0.1);
}

#[test]
fn level_loads_only_the_rooms_that_its_exits_lead_to() {
    let folder = GameFolder::new("@?", "", &saying("hi"));
    folder.write("elsewhere/one.ron", room_text("@.a", "'a': Exit(room: \"two\", glyph: 'w')"));
    folder.write("elsewhere/two.RON", room_text(".w", LEGEND));
    folder.write("elsewhere/junk.ron", "not a room");
    let lines = folder.run("sim --ticks 1 --level elsewhere/one.ron --trace -").json();
    let creature = &lines[0]["creatures"][0];
    assert_eq!(
        (&creature["room"], &creature["realized"], &creature["x"]),
        (&json!("two"), &json!(false), &json!(null))
    );
}

#[test]
fn new_writes_a_folder_that_runs_and_never_overwrites() {
    let folder = GameFolder::empty();
    assert_eq!(folder.run("new mine").status, 0);
    let run = folder.run("sim --ticks 30 --dir mine");
    assert!(run.status == 0 && run.err.contains("using the game folder mine"), "{}", run.err);
    folder.write("mine/assets/tuning.ron", "()");
    assert_eq!(folder.run("new mine").status, 1);
    assert_eq!(folder.read("mine/assets/tuning.ron"), "()");
}

#[test]
fn a_closed_pipe_or_an_unwritable_file_is_an_ordinary_error() {
    let folder = yard();
    let mut child = folder
        .command("sim --ticks 1000000 --trace -")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
    let run = folder.run("sim --ticks 1 --trace no/such/folder.jsonl");
    assert!(run.status == 1 && run.err.contains("no/such/folder.jsonl cannot be written"));
}

#[test]
fn a_start_that_fails_leaves_every_output_file_as_it_was() {
    let (broken, good, old) = (GameFolder::new("@", "", "personality("), yard(), "old\n".repeat(9000));
    for (folder, call) in [
        (&broken, "sim --ticks 1 --trace a --record b"),
        (&broken, "sim --ticks 1 --watch --trace a --record b"),
        (&broken, "nav --as player --svg a"),
        (&good, "sim --ticks 1 --trace a --record no/such/folder"),
        (&good, "sim --ticks 1 --trace no/such/folder --record b"),
        (&good, "sim --ticks 1 --trace a --record b --inputs missing.keys"),
        // Elsewhere there is no way to withhold the display.
        #[cfg(target_os = "linux")]
        (&good, "play --trace a --record b"),
        #[cfg(target_os = "linux")]
        (&good, "shot --out a"),
    ] {
        folder.write("a", &old);
        folder.write("b", &old);
        let run = folder.command(call).env_remove("DISPLAY").output().unwrap();
        assert!(!run.status.success() && folder.read("a") == old && folder.read("b") == old, "{call}");
    }
    assert_eq!(good.run("sim --ticks 2 --every 2 --trace a --record b").status, 0);
    assert_eq!(good.read("a"), good.run("sim --ticks 2 --every 2 --trace -").out);
    assert!(good.read("b").ends_with("\n2\n"));
}

#[test]
fn nav_finds_a_route_that_leaves_the_room_and_comes_back() {
    let legend = |there: &str| {
        format!("'a': Exit(room: \"{there}\", glyph: 'a'), 'b': Exit(room: \"{there}\", glyph: 'b')")
    };
    let folder = GameFolder::new("@.a#b..", &legend("attic"), &saying("hi"));
    folder.write("levels/attic.ron", room_text("a.b", &legend("start")));
    let route = &folder.run("nav --as walker --from 0,0 --to 6,0 --json").json()[0]["route"];
    let steps = route["steps"].as_array().unwrap();
    assert_eq!((&route["reaches"], steps.len()), (&json!(true), 8));
    assert_eq!(steps[2], json!({ "kind": "exit", "to": [0, 0], "room": "attic" }));
    assert_eq!(steps[7], json!({ "kind": "walk", "to": [6, 0] }));
}

#[test]
fn check_looks_at_the_assets_even_when_a_script_is_broken() {
    let folder = GameFolder::new("@", "", "personality(");
    folder.write("assets/sounds.ron", "(cue: {})");
    let run = folder.run("check");
    assert!(run.err.contains("assets/sounds.ron:1") && run.err.contains("2 errors"), "{}", run.err);
}

#[test]
fn an_animation_that_is_almost_a_known_one_gets_a_warning() {
    let run =
        GameFolder::new("@", "", r#"personality("a", #{ brain: race([play("hwol", 1), pose("my_own")]) });"#)
            .run("check");
    assert!(
        run.status == 0 && run.err.contains("did you mean `howl`?") && run.err.contains("1 warning"),
        "{}",
        run.err
    );
}

#[test]
fn a_beginners_slips_are_told_what_to_write() {
    for (fields, advice) in [
        ("brain: when(!sees(\"player\"), idle())", "`invert(a)` for not"),
        ("brain: when(sees(\"player\") && near(\"player\", 2), idle())", "`sequence([a, b])` for and"),
        ("body: { speed: 5 }", "a map starts with `#{`"),
        ("params: #{ n: 1 }, brain: switch param(\"n\") { 1 => idle(), _ => wait(1) }", "`me.param(name)`"),
        ("brain: idle", "call it: `idle(…)`"),
        ("brain: action(\"a\", || me.say(\"hi\"))", "start the closure with `|me|`"),
    ] {
        let run = GameFolder::new("@", "", &format!("personality(\"a\", #{{ {fields} }});")).run("check");
        assert!(run.status == 1 && run.err.contains(advice), "{}", run.err);
    }
    let folder = yard();
    folder
        .write("scripts/tests/a.rhai", "test(\"t\", || { room(`@`, #{}); expect(count(\"hits\") == 0); });");
    let run = folder.run("test");
    assert!(run.status == 1 && (run.err + run.out.as_str()).contains("did you mean `hit`?"));
}
