//! LDtk's own sample projects, which are not part of this one. `.ci/run` runs these when it has them.

use std::path::PathBuf;

use gloam::internals::creature::AlertLevel;
use gloam::internals::files::ContentFolder;
use gloam::internals::geometry::{Cell, vec2};
use serde_json::Value;

use crate::support::Draft;
use crate::support::folder::GameFolder;

fn samples() -> PathBuf {
    std::env::var_os("GLOAM_LDTK_SAMPLES").expect("GLOAM_LDTK_SAMPLES names the samples' folder").into()
}

/// The JSON that a command prints, with the built-in game and a sample.
fn run(folder: &GameFolder, sample: &str, args: &str) -> Vec<Value> {
    let output = folder.command(args).arg("--level").arg(samples().join(sample)).output().unwrap();
    assert!(output.status.success(), "{sample} {args}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
#[ignore = "needs LDtk's samples"]
fn every_level_loads_and_every_link_verifies() {
    let (folder, mut levels) = (GameFolder::empty(), 0);
    let files =
        std::fs::read_dir(samples()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for sample in files.filter(|file| file.ends_with(".ldtk")) {
        let project: Value =
            serde_json::from_slice(&std::fs::read(samples().join(&sample)).unwrap()).unwrap();
        for level in
            project["levels"].as_array().unwrap().iter().map(|level| level["identifier"].as_str().unwrap())
        {
            levels += 1;
            for kind in ["player", "wolf", "moth"] {
                let graph =
                    &run(&folder, &sample, &format!("nav --as {kind} --room {level} --verify --json"))[0];
                assert!(
                    graph["verified"].as_u64().unwrap() > 0 && graph["failed"] == Value::Array(Vec::new())
                );
            }
        }
    }
    assert!(levels >= 7);
}

#[test]
#[ignore = "needs LDtk's samples"]
fn a_wolf_chases_the_player_from_one_level_into_the_next() {
    let project = samples().join("Typical_2D_platformer_example.ldtk");
    let sources = ContentFolder::find(Some(env!("CARGO_MANIFEST_DIR").as_ref()), Some(&project)).read();
    let mut game = Draft { sources, ..Draft::default() }.start();
    let (first, wolf) = ("Your_typical_2D_platformer", 1);
    assert_eq!((game.room_of(wolf), game.cell(wolf)), (first, Cell::new(45, 8)));
    // On the ledge over its pit, until it has noticed.
    game.move_player(first, vec2(46.2, 7.0));
    game.wait_until(300, |game| game.creature(wolf).alert == AlertLevel::Hunting);
    for _ in 0..90 {
        if game.player_room() == first {
            game.hold(1, "right");
        }
    }
    assert_eq!((game.player_room(), game.room_of(wolf)), ("World_Level_3", first));
    game.hold(20, "right");
    game.wait_until(600, |game| {
        game.room_of(wolf) == "World_Level_3" && game.creature(wolf).feet().distance(game.player()) < 2.0
    });
}

#[test]
#[ignore = "needs LDtk's samples"]
fn every_level_reads_back_as_it_was_written() {
    let mut levels = 0;
    for file in std::fs::read_dir(samples()).unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|ending| ending == "ldtk") {
            let sources = ContentFolder::find(Some(env!("CARGO_MANIFEST_DIR").as_ref()), Some(&file)).read();
            levels += super::writing::assert_game_round_trips(Draft { sources, ..Draft::default() });
        }
    }
    assert!(levels >= 7);
}
