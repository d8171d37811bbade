//! `gloam export`: what it writes plays by itself, and what it did not write is never touched.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gloam::internals::export::{MANIFEST_FILE, Manifest};

use crate::support::folder::{GameFolder, Output};
use crate::support::images::{RED, png};
use crate::support::sounds::wav;
use crate::{LEGEND, YARD, saying, tiled};

fn game(word: &str) -> GameFolder {
    GameFolder::new(YARD, LEGEND, &saying(word))
}

#[track_caller]
fn export(game: &GameFolder, out: &Path, flags: &str) -> String {
    let output = try_export(game, out, flags);
    assert_eq!(output.status, 0, "{}", output.err);
    output.err
}

fn try_export(game: &GameFolder, out: &Path, flags: &str) -> Output {
    Output::of(game.command(&format!("export {flags}")).arg(out))
}

fn executable(out: &Path) -> PathBuf {
    out.join(format!("gloam{EXE_SUFFIX}"))
}

/// From inside another game's folder.
fn run(executable: &Path, args: &str) -> Output {
    let other = game("other");
    Output::of(Command::new(executable).args(args.split_whitespace()).current_dir(other.path("")))
}

#[track_caller]
fn said(executable: &Path) -> String {
    let output = run(executable, "sim --ticks 1 --trace -");
    assert_eq!(output.status, 0, "{}", output.err);
    let events = output.json()[0]["events"].as_array().unwrap().clone();
    events.iter().filter_map(|event| event["text"].as_str()).collect()
}

fn id(out: &Path) -> String {
    Manifest::read(out).unwrap().unwrap().identity.id
}

/// Each file's size and time.
fn listing(folder: &Path) -> BTreeMap<PathBuf, (u64, std::time::SystemTime)> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|it| !it.file_type().is_dir());
    entries
        .map(|it| (it.path().into(), it.metadata().map(|it| (it.len(), it.modified().unwrap())).unwrap()))
        .collect()
}

#[test]
fn it_plays_its_own_game_from_anywhere_once_moved_and_the_original_is_gone() {
    let (game, place) = (game("mine"), GameFolder::empty());
    game.write("assets/sounds/jump.wav", wav(300.0, 0.1));
    let run_in_original = game.run("sim --ticks 90 --every 90 --set player.run_speed=3 --trace -").out;
    let before = listing(&game.path(""));
    export(&game, &place.path("a/out"), "--set player.run_speed=3");
    assert_eq!(listing(&game.path("")), before);
    drop(game);
    let out = place.path("mön jeu");
    fs::rename(place.path("a/out"), &out).unwrap();
    let renamed = out.join(format!("mine{EXE_SUFFIX}"));
    fs::rename(executable(&out), &renamed).unwrap();

    assert_eq!(run(&renamed, "sim --ticks 90 --every 90 --trace -").out, run_in_original);
    assert_eq!(run(&renamed, "check --json").json()[0]["problems"], serde_json::json!([]));
    assert_eq!(fs::read(out.join("game/assets/sounds/jump.wav")).unwrap(), wav(300.0, 0.1));
    assert!(run(&renamed, "sim --ticks 1 --dir . --trace -").out.contains("other"));
    let refusal = run(&renamed, "play --workbench");
    assert!(refusal.status == 2 && refusal.err.contains("exported without"), "{}", refusal.err);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&renamed, place.path("link")).unwrap();
        assert_eq!(said(&place.path("link")), "mine");
    }
    fs::remove_dir_all(out.join("game")).unwrap();
    assert!(run(&renamed, "check").err.contains("`game` beside it is missing"));
}

#[test]
fn a_game_with_an_error_or_a_place_that_is_part_of_it_is_refused_and_nothing_is_written() {
    let game = game("mine");
    game.write("notes.txt", "");
    for out in [".", "levels", "assets/out", "dist/../scripts/out", "notes.txt"] {
        assert_eq!(try_export(&game, Path::new(out), "").status, 2, "{out}");
    }
    game.write("assets/sounds/jump.wav", &wav(300.0, 0.1)[..100]);
    let output = try_export(&game, Path::new("dist"), "");
    assert!(output.status == 1 && output.err.contains("assets/sounds/jump.wav"), "{}", output.err);
    assert!(!game.path("dist").exists() && listing(&game.path("")).len() == 5);
}

#[test]
fn an_update_replaces_and_removes_only_what_is_as_an_export_left_it() {
    let game = game("one");
    let out = &game.path("dist");
    game.write("dist/README.txt", "mine");
    game.write("dist/game/scripts/main.rhai", saying("one"));
    let refused = |cause: &str| {
        let (before, output) = (listing(out), try_export(&game, out, ""));
        assert!(output.status == 1 && output.err.contains(cause), "{}", output.err);
        assert_eq!(listing(out), before);
    };
    refused("main.rhai was not written by an export");
    fs::remove_file(game.path("dist/game/scripts/main.rhai")).unwrap();
    for name in ["scripts/lib/old.rhai", "scripts/edited.rhai"] {
        game.write(name, "");
    }
    export(&game, out, "");

    game.write("scripts/main.rhai", saying("two"));
    game.write("dist/game/scripts/main.rhai", saying("theirs"));
    refused("main.rhai has been changed");
    fs::remove_file(game.path("dist/game/scripts/main.rhai")).unwrap();
    #[cfg(unix)]
    {
        fs::rename(game.path("dist/game/levels"), game.path("kept")).unwrap();
        std::os::unix::fs::symlink(game.path("kept"), game.path("dist/game/levels")).unwrap();
        refused("levels is a link");
        fs::remove_file(game.path("dist/game/levels")).unwrap();
    }
    for name in ["scripts/lib/old.rhai", "scripts/edited.rhai"] {
        fs::remove_file(game.path(name)).unwrap();
    }
    game.write("dist/game/scripts/edited.rhai", "// theirs");
    let told = export(&game, out, "");
    assert!(told.contains("edited.rhai is not part of this game, but the export will read it"), "{told}");
    assert_eq!(said(&executable(out)), "two");
    assert!(!game.path("dist/game/scripts/lib").exists());
    assert_eq!(
        [game.read("dist/README.txt"), game.read("dist/game/scripts/edited.rhai")],
        ["mine", "// theirs"]
    );

    let manifest = game.read(&format!("dist/{MANIFEST_FILE}"));
    game.write(&format!("dist/{MANIFEST_FILE}"), manifest.replace("game/levels/", "../levels/"));
    refused("outside its folder");
    game.write(&format!("dist/{MANIFEST_FILE}"), &manifest[..manifest.len() / 2]);
    refused("cannot be used (line ");
}

#[test]
fn an_export_that_was_cut_off_does_not_play_and_is_finished_by_the_next() {
    let (game, out) = (game("one"), GameFolder::empty());
    export(&game, &out.path(""), "");
    // The room is written before the script, which stops it.
    let (script, writable) =
        (out.path("game/scripts/main.rhai"), game.path("scripts/main.rhai").metadata().unwrap());
    let mut read_only = writable.permissions();
    read_only.set_readonly(true);
    fs::set_permissions(&script, read_only).unwrap();
    game.write("scripts/main.rhai", saying("two"));
    game.write("levels/start.ron", game.read("levels/start.ron") + "\n");
    assert!(try_export(&game, &out.path(""), "").err.contains("export again to finish"));
    assert!(run(&executable(&out.path("")), "check").err.contains("was interrupted"));

    fs::set_permissions(&script, writable.permissions()).unwrap();
    game.write("scripts/main.rhai", saying("three"));
    game.write("levels/start.ron", game.read("levels/start.ron") + "\n");
    export(&game, &out.path(""), "");
    assert_eq!(said(&executable(&out.path(""))), "three");
}

#[test]
fn a_game_keeps_its_id_through_updates_and_no_other_game_has_it() {
    let (first, second, place) = (game("one"), game("one"), GameFolder::empty());
    let id_of = |game: &GameFolder, out: &str| {
        export(game, &place.path(out), "");
        id(&place.path(out))
    };
    let original = id_of(&first, "a");
    assert_ne!(id_of(&second, "a"), original);
    first.write("scripts/main.rhai", saying("two"));
    assert_eq!(id_of(&first, "b"), original);
    // It gets a title, and then moves.
    for game in [&first, &second] {
        game.write("assets/game.ron", r#"(title: "Mine")"#);
        assert_eq!(id_of(game, "b"), original);
    }
    second.write("assets/game.ron", r#"(id: "chosen")"#);
    assert_eq!(id_of(&second, "b"), "chosen");
}

#[test]
fn the_built_in_game_and_a_folder_with_no_scripts_stay_what_they_were() {
    let (nowhere, bare) = (GameFolder::empty(), GameFolder::new("@", "", ""));
    fs::remove_file(bare.path("scripts/main.rhai")).unwrap();
    for (game, args) in [(nowhere, "sim --ticks 30 --every 30 --trace -"), (bare, "nav --as wolf")] {
        export(&game, Path::new("dist"), "--workbench");
        let (exported, original) = (run(&executable(&game.path("dist")), args), game.run(args));
        assert_eq!((exported.status, exported.out), (original.status, original.out));
    }
}

#[test]
fn a_maps_tilesets_templates_and_images_come_from_outside_the_game_too() {
    let place = GameFolder::empty();
    let thing = r#"<object template="../../parts/walker.tx" x="48" y="16"/>"#.to_owned();
    let layers = [tiled::layer("Walls", ".... .... ####"), tiled::objects("Things", &[thing])];
    let map =
        tiled::map((4, 3), "", &layers).replace(r#"name="tiles""#, r#"source="../../parts/sets/rock.tsx""#);
    let tileset = r#"<tileset tilewidth="16" tileheight="16" columns="1"><image source="..\..\art\rock.png"/></tileset>"#;
    let files = [
        ("game/assets/tuning.ron", "()".into()),
        ("game/scripts/main.rhai", saying("mine").into()),
        ("game/levels/start.tmx", map.into()),
        ("parts/walker.tx", r#"<template><object type="walker"/></template>"#.into()),
        ("parts/sets/rock.tsx", tileset.into()),
        ("art/rock.png", png(16, 16, |_, _| RED)),
        ("art/unused.png", png(1, 1, |_, _| RED)),
    ];
    for (path, bytes) in &files {
        place.write(path, bytes);
    }
    let out = GameFolder::empty();
    export(&place, &out.path(""), "--dir game");
    drop(place);

    let (checked, executable) = (|| run(&executable(&out.path("")), "check").err, executable(&out.path("")));
    assert!(!checked().contains("there is no"), "{}", checked());
    assert_eq!(said(&executable), "mine");
    let images: Vec<_> = listing(&out.path(""))
        .into_keys()
        .filter(|it| it.extension().is_some_and(|it| it == "png"))
        .collect();
    assert!(matches!(&images[..], [image] if image.ends_with("art/rock.png")), "{images:?}");
    fs::remove_file(&images[0]).unwrap();
    assert!(checked().contains("there is no file"), "{}", checked());
}

/// A module with only the custom sections that an export looks for. `tests/web` uses the real one.
fn runtime_of_version(version: &str) -> Vec<u8> {
    let mut module = b"\0asm\x01\0\0\0".to_vec();
    for (name, contents) in [("gloam-version", version), ("gloam/index.html", "<p>"), ("gloam/../up.js", "")]
    {
        module.extend([0, (1 + name.len() + contents.len()) as u8, name.len() as u8]);
        module.extend([name, contents].concat().bytes());
    }
    module
}

#[test]
fn a_site_has_the_page_and_a_pack_of_the_game_and_takes_the_place_of_an_earlier_export() {
    let (game, parent) = (game("packed"), tempfile::tempdir().unwrap());
    let out = &parent.path().join("site");
    fs::write(game.path("runtime.wasm"), runtime_of_version(env!("CARGO_PKG_VERSION"))).unwrap();
    export(&game, out, "");
    export(&game, out, "--web --runtime runtime.wasm");
    let mut names = Vec::from_iter(fs::read_dir(out).unwrap().map(|entry| entry.unwrap().file_name()));
    names.sort();
    assert_eq!(names, ["game.bin", "game.json", MANIFEST_FILE, "gloam.wasm", "index.html"]);
    assert!(!parent.path().join("up.js").exists());

    let index: serde_json::Value = serde_json::from_slice(&fs::read(out.join("game.json")).unwrap()).unwrap();
    let mut pack = &fs::read(out.join("game.bin")).unwrap()[..];
    let files: Vec<(String, usize)> = serde_json::from_value(index["files"].clone()).unwrap();
    assert!(files.iter().any(|(path, _)| path == "game/levels/start.ron"));
    for (path, size) in files {
        let original = fs::read(game.path(path.strip_prefix("game/").unwrap())).unwrap_or_default();
        assert_eq!(pack.split_off(..size).unwrap(), original, "{path}");
    }
    assert!(pack.is_empty());
}

#[test]
fn a_runtime_that_is_missing_or_wrong_is_refused_with_the_command_that_builds_one() {
    let (game, parent) = (game("packed"), tempfile::tempdir().unwrap());
    let (out, good) = (&parent.path().join("site"), runtime_of_version(env!("CARGO_PKG_VERSION")));
    let cases: [(&[u8], &str); 4] = [
        (b"<html>", "is not a WebAssembly file"),
        (&good[..8], "is not Gloam's runtime"),
        (&good[..good.len() - 1], "is cut short"),
        (&runtime_of_version("0.0.1"), "is of Gloam 0.0.1"),
    ];
    for (bytes, cause) in cases {
        fs::write(game.path("runtime.wasm"), bytes).unwrap();
        let Output { status, err, .. } = try_export(&game, out, "--web --runtime runtime.wasm");
        assert!(status == 1 && err.contains(cause) && err.contains("`cargo web`"), "{err}");
    }
    let Output { status, err, .. } = try_export(&game, out, "--web --runtime nothing.wasm");
    assert!(status == 2 && err.contains("`cargo web`"), "{err}");
    assert!(!out.exists());
}
