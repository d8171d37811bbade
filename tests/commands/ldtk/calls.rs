//! Projects on a disk, through the command line.

use gloam::internals::files::ContentFolder;
use gloam::internals::runner::{GameRunner, RunOptions};
use serde_json::{Value, json};

use super::{add, entity, project, with_fields};
use crate::support::folder::GameFolder;
use crate::support::room_text;

const WOLF: &str = r#"personality("wolf", #{ brain: idle() });"#;

fn two_levels() -> Value {
    project(&[("West", (0, 0), "#..... #.@... ######"), ("East", (6, 0), ".....# ...m.# ######")])
}

fn folder() -> GameFolder {
    GameFolder::new(".. @. ##".replace(' ', "\n").as_str(), "", WOLF)
}

fn last_state(folder: &GameFolder, flags: &str) -> Value {
    let output = folder.run(&format!("sim --ticks 90 --every 90 --trace - {flags}"));
    assert_eq!(output.status, 0, "{}", output.err);
    output.json().remove(0)
}

/// Moves each level's layers to a file of its own.
fn write_apart(folder: &GameFolder, mut project: Value) {
    for level in project["levels"].as_array_mut().unwrap() {
        let path = format!("w/{}.ldtkl", level["identifier"].as_str().unwrap());
        folder.write(&format!("art/{path}"), level.to_string());
        (level["layerInstances"], level["externalRelPath"]) = (json!(null), json!(path));
    }
    folder.write("art/w.ldtk", project.to_string());
}

#[test]
fn every_command_takes_a_project_and_one_of_its_rooms() {
    let folder = folder();
    folder.write("W.LDTK", two_levels().to_string());
    folder.write("keys", "90 right");
    assert_eq!(last_state(&folder, "--level W.LDTK")["player"]["room"], "West");
    assert_eq!(last_state(&folder, "--level W.LDTK --inputs keys")["player"]["room"], "East");
    assert_eq!(last_state(&folder, "--level W.LDTK --room east")["creatures"][0]["realized"], true);
    for command in ["check", "test", "tuning", "sight --at 2,1", "nav --as wolf --verify"] {
        let output = folder.run(&format!("{command} --level W.LDTK --room East"));
        assert_eq!(output.status, 0, "{command}: {}", output.err);
        assert!(!output.err.contains("warning:"), "{command}: {}", output.err);
    }
    let wrong = folder.run("check --level W.LDTK --room Eest");
    assert_eq!((wrong.status, wrong.err.contains("no room `Eest`; did you mean `East`?")), (2, true));
}

#[test]
fn a_levels_own_file_is_read_only_from_inside_the_projects_folder() {
    let folder = folder();
    write_apart(&folder, two_levels());
    assert_eq!(last_state(&folder, "--level art/w.ldtk")["creatures"][0]["room"], "East");
    folder.write("East.ldtkl", folder.read("art/w/East.ldtkl"));
    let (text, absolute) = (folder.read("art/w.ldtk"), folder.path("East.ldtkl"));
    for (path, cause) in [
        ("../East.ldtkl", "outside the project's folder"),
        ("w\\\\..\\\\..\\\\East.ldtkl", "outside the project's folder"),
        (absolute.to_str().unwrap(), "outside the project's folder"),
        ("w/Gone.ldtkl", "there is no such file"),
    ] {
        folder.write("art/w.ldtk", text.replace("w/East.ldtkl", path));
        let output = folder.run("check --level art/w.ldtk");
        assert!(output.status == 1 && output.err.contains(cause), "{}", output.err);
    }
}

#[test]
fn a_save_of_a_levels_file_or_of_the_mapping_is_reloaded() {
    let folder = folder();
    write_apart(&folder, two_levels());
    let mut runner = GameRunner::watching(
        ContentFolder::find(Some(&folder.path("")), Some(&folder.path("art/w.ldtk"))),
        RunOptions::default(),
    );
    let mut await_creatures = |count: usize| {
        let reloaded = (0..1000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            runner.reload_edits();
            runner.world().unwrap().creatures().len() == count
        });
        assert!(reloaded, "{count}");
    };
    let mut edited = two_levels();
    add(&mut edited, 1, entity("Mob", 1, 1));
    folder.write("art/w/East.ldtkl", edited["levels"][1].to_string());
    await_creatures(2);
    folder.write("art/w.ldtk.ron", r#"(entities: {"Mob": Ignore})"#);
    await_creatures(0);
}

#[test]
fn a_game_folder_may_mix_rooms_and_projects_and_start_in_either() {
    let folder = GameFolder::new("....\n@.b.\n####", r#"'b': Exit(room: "West", glyph: 'w')"#, WOLF);
    let mut project = two_levels();
    add(&mut project, 0, with_fields(entity("Marker", 3, 1), json!({ "arrival": "w" })));
    add(&mut project, 1, with_fields(entity("Hatch", 4, 1), json!({ "room": "end" })));
    folder.write("levels/world.ldtk", project.to_string());
    folder.write("levels/world.ldtk.ron", r#"(entities: {"Hatch": Exit(room: "start", glyph: '@')})"#);
    folder.write("levels/end.ron", r#"(tiles: ".\n@\n#")"#);
    folder.write("keys", "90 right");
    for flags in ["--inputs keys", "--inputs keys --level levels/start.ron"] {
        let state = last_state(&folder, flags);
        let crossed = state["events"].as_array().unwrap().iter().filter(|event| event["type"] == "crossed");
        assert_eq!(crossed.map(|event| &event["to"]).collect::<Vec<_>>(), ["West", "East", "end"]);
    }
    std::fs::remove_file(folder.path("levels/start.ron")).unwrap();
    std::fs::rename(folder.path("levels/world.ldtk"), folder.path("levels/start.ldtk")).unwrap();
    assert_eq!(last_state(&folder, "")["player"]["room"], "West");
}

#[test]
fn a_start_project_that_is_left_out_is_an_error() {
    let folder = folder();
    std::fs::rename(folder.path("levels/start.ron"), folder.path("levels/East.ron")).unwrap();
    folder.write("levels/start.ldtk", two_levels().to_string());
    let output = folder.run("check");
    assert!(
        output.status == 1 && output.err.contains("it is left out") && output.err.contains("`East` too"),
        "{}",
        output.err
    );
}

#[test]
fn a_level_file_that_cannot_be_read_stops_only_a_world_that_may_need_it() {
    for (file, bytes) in [("levels/draft.ldtk", &b"{\"levels\": ["[..]), ("levels/old.ron", b"// caf\xe9")] {
        let folder = folder();
        folder.write(file, bytes);
        let played = folder.run("sim --ticks 1");
        assert!(played.status == 0 && played.err.contains(file), "{}", played.err);
        assert_eq!(folder.run("check").status, 1);
        folder.write("levels/start.ron", room_text("@.x", "'x': Exit(room: \"old\", glyph: '@')"));
        assert_eq!(folder.run("sim --ticks 1").status, 1);
    }
}

#[test]
fn a_replay_in_another_level_of_the_same_project_says_so() {
    let folder = folder();
    folder.write("w.ldtk", two_levels().to_string());
    folder.run("sim --ticks 5 --level w.ldtk --room East --record run.txt");
    let err = folder.run("sim --ticks 5 --level w.ldtk --inputs run.txt").err;
    assert!(err.contains("it starts in East, not West"), "{err}");
}

#[test]
fn levels_that_are_written_out_play_as_the_project_does() {
    let folder = folder();
    folder.write("w.ldtk", two_levels().to_string());
    folder.write("keys", "90 right");
    let state = |level: &str| {
        let mut state = last_state(&folder, &format!("--inputs keys --level {level}"));
        state["hash"].take();
        state
    };
    // The shell makes the file before the command runs.
    folder.write("levels/West.ron", "");
    let west = folder.run("room --level w.ldtk");
    assert!(west.err.contains("West is joined to East"), "{}", west.err);
    folder.write("levels/West.ron", west.out);
    let alone = folder.run("sim --ticks 1 --room West");
    assert!(alone.status == 0 && alone.err.contains("there is no other room `East`"), "{}", alone.err);

    folder.write("levels/East.ron", folder.run("room --level w.ldtk --room East").out);
    assert_eq!(state("levels/West.ron"), state("w.ldtk"));
    assert_eq!(folder.run("room --json --room West").out, folder.run("room --json --level w.ldtk").out);
    folder.write("levels/East.ron", "(tiles: ");
    assert_eq!(folder.run("sim --ticks 1 --room West").status, 1);
}
