//! Maps on a disk, through the command line.

use std::time::Duration;

use gloam::internals::files::ContentFolder;
use gloam::internals::runner::{GameRunner, RunOptions};
use serde_json::{Value, json};

use super::formats::json_yard;
use super::*;
use crate::support::folder::GameFolder;

fn folder() -> GameFolder {
    GameFolder::new("..\n@.\n##", "", SCRIPT)
}

fn room_json(folder: &GameFolder, flags: &str) -> Value {
    let output = folder.run(&format!("room --json {flags}"));
    assert_eq!(output.status, 0, "{}", output.err);
    output.json().remove(0)
}

fn yard_with(thing: String) -> String {
    map(size(YARD), "", &[layer("Walls", YARD), player((1, 1)), objects("More", &[thing])])
}

#[test]
fn every_format_plays_from_anywhere_and_from_the_levels_folder() {
    let world = json!({ "patterns": [{ "regexp": r"(\d)_(\d)" }] }).to_string();
    let json = json_yard().to_string();
    for (extension, text) in [("TMX", &yard()), ("tmj", &json), ("json", &json), ("world", &world)] {
        let folder = folder();
        std::fs::remove_file(folder.path("levels/start.ron")).unwrap();
        folder.write(&format!("levels/start.{extension}"), text);
        folder.write(&format!("levels/start.{extension}.ron"), r#"(values: {"Walls": Platform})"#);
        folder.write("levels/0_0.tmx", yard());
        for flags in ["", &format!("--level levels/start.{extension}")] {
            assert_eq!(
                room_json(&folder, flags)["rows"],
                json!(["=....=", "=....=", "======"]),
                "{extension}"
            );
        }
        let checked = folder.run("check");
        assert!(checked.status == 0 && !checked.err.contains("left out"), "{}", checked.err);
    }
}

#[test]
fn other_files_among_the_levels_are_left_alone() {
    let folder = folder();
    let project = crate::ldtk::project(&[("Cave", (0, 0), "@ #")]).to_string();
    folder.write("levels/notes.json", r#"{"layers": ["#);
    folder.write("levels/binary.json", [0, 255]);
    folder.write("levels/set.json", r#"{"type": "tileset", "tilewidth": 16}"#);
    folder.write("levels/ldtk.json", project);
    folder.write("assets/app.tsx", [0, 255]);
    folder.write(
        "levels/start.ron",
        crate::support::room_text("@x", "'x': Exit(room: \"hello.world\", glyph: '@')"),
    );
    folder.write("levels/hello.world.ron", r#"(tiles: "@")"#);
    let checked = folder.run("check");
    assert!(checked.status == 0 && !checked.err.contains(".json"), "{}", checked.err);
    assert_eq!(room_json(&folder, "--level levels/ldtk.json")["name"], "Cave");
    assert!(
        folder.run("room --level levels/set.json").err.contains("neither a Tiled map nor an LDtk project")
    );
    assert_eq!(folder.run("room --level assets/app.tsx").status, 2);
}

#[test]
fn an_exit_leads_to_the_map_that_it_names_or_to_the_next_and_the_last_ends_the_game() {
    let (folder, flag) = (folder(), || yard_with(object(r#"name="flag""#, (4, 1))));
    let to = properties(&[("to", "file", "maps/level09.tmx")]);
    folder.write("maps/hub.tmx", yard_with(shape(r#"name="door""#, (4, 1), (1, 1), &to)));
    folder.write("maps/level09.tmx", flag());
    folder.write("maps/level10.tmx", flag());
    folder.write("maps/broken.tmx", "<");
    folder.write("keys", "200 right\n1 use\n300 use");
    let played = folder.run("sim --ticks 500 --every 500 --trace - --inputs keys --level maps/hub.tmx");
    let state = played.json().remove(0);
    let events = state["events"].as_array().unwrap();
    let crossed: Vec<_> =
        events.iter().filter(|event| event["type"] == "crossed").map(|event| &event["to"]).collect();
    assert_eq!(crossed, ["level09", "level10"], "{}", played.err);
    assert!(events.iter().any(|event| event["type"] == "won"), "{events:?}");
}

#[test]
fn a_save_of_a_map_a_tileset_or_a_template_is_reloaded() {
    let folder = folder();
    let map_with = |count: usize| {
        let mut map = json_yard();
        let things = map["layers"][1]["objects"].as_array_mut().unwrap();
        things.extend(vec![json!({ "template": "../parts/a.tx", "x": 48, "y": 32 }); count]);
        map.to_string()
    };
    let template = |class: &str| {
        format!(r#"<template><tileset firstgid="1" source="t.json"/><object gid="1" {class}/></template>"#)
    };
    let tileset = |class| {
        json!({ "tilewidth": 16, "tileheight": 16, "tiles": [{ "id": 0, "type": class }] }).to_string()
    };
    folder.write("maps/m.json", map_with(1));
    folder.write("parts/a.tx", template(""));
    let level = folder.path("maps/m.json");
    let mut runner = GameRunner::watching(
        ContentFolder::find(Some(&folder.path("")), Some(&level)),
        RunOptions::default(),
    );
    for (file, text, creatures) in [
        ("parts/t.json", tileset("wolf"), 1),
        ("maps/m.json", map_with(2), 2),
        ("parts/t.json", tileset("coin"), 0),
        ("parts/a.tx", template(r#"type="wolf""#), 2),
    ] {
        folder.write(file, text);
        let reloaded = (0..1000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            runner.reload_edits();
            runner.world().unwrap().creatures().len() == creatures
        });
        assert!(reloaded, "{file}");
    }
}

#[test]
fn a_gap_in_the_bottom_row_is_a_pit_unless_the_player_starts_over_one() {
    let folder = folder();
    let drawing = ["........ ".repeat(2), "###...## ".repeat(6)].concat();
    let with_start = |col| map(size(&drawing), "", &[layer("Walls", &drawing), player((col, 1))]);
    folder.write("keys", "25 right");
    let is_hurt = |level: &str| {
        let state = folder
            .run(&format!("sim --ticks 150 --every 150 --trace - --inputs keys --level {level}"))
            .json()
            .remove(0);
        state["events"].as_array().unwrap().iter().any(|event| event["type"] == "hit")
    };
    let is_trap = || folder.run("check --level maps/m.tmx").err.contains("cannot return");
    folder.write("maps/m.tmx", with_start(1));
    assert!(is_hurt("maps/m.tmx") && !is_trap());
    assert_eq!(room_json(&folder, "--level maps/m.tmx")["rows"][7], "###...##");
    folder.write("maps/written.ron", folder.run("room --level maps/m.tmx").out);
    assert!(is_hurt("maps/written.ron"));

    folder.write("maps/m.tmx.ron", "(pits: false)");
    assert!(!is_hurt("maps/m.tmx") && is_trap());
    folder.write("maps/floor.tmx", with_start(4));
    assert!(!is_hurt("maps/floor.tmx"));
}

#[test]
fn a_map_whose_file_name_is_decomposed_has_the_name_that_people_type() {
    let folder = folder();
    folder.write("levels/cafe\u{301}.tmx", yard());
    assert_eq!(room_json(&folder, "--level levels/cafe\u{301}.tmx --room caf\u{e9}")["name"], "caf\u{e9}");
}
