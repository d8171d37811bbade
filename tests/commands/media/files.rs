//! Binary files on a real disk.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gloam::internals::files::{ContentFolder, FileEditWatcher};
use gloam::internals::media::{MAX_BINARY_BYTES, Media};
use gloam::internals::platform::JobMode;

use crate::support::folder::GameFolder;
use crate::support::images::{BLUE, RED, png};

fn game() -> (GameFolder, ContentFolder) {
    let game = GameFolder::empty();
    game.write("game/assets/tuning.ron", "()");
    game.write("game/levels/start.ron", "(tiles: \"@\")");
    game.write("game/scripts/main.rhai", "");
    game.write("game/assets/sprites/bat.png", png(1, 1, |_, _| RED));
    game.write("art/far.png", png(1, 1, |_, _| RED));
    let folder = ContentFolder::find(Some(&game.path("game")), None);
    (game, folder)
}

fn next_save(watcher: &mut FileEditWatcher) -> Media {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(sources) = watcher.poll() {
            return sources.media;
        }
        assert!(Instant::now() < deadline, "the save was not noticed");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn a_file_is_found_from_the_assets_or_from_a_level_wherever_it_is() {
    let (game, mut folder) = game();
    let media = folder.read().media;
    assert!(folder.media_paths().is_empty());
    assert_eq!(&*media.asset(".\\sprites\\bat.png").unwrap().name, "assets/sprites/bat.png");
    assert_eq!(&*media.beside("levels/start.ron", "../../art/far.png").unwrap().name, "../art/far.png");
    assert!(media.asset(game.path("art/far.png").to_str().unwrap()).is_ok());
    let cause = |path| media.asset(path).err().unwrap().to_string();
    assert_eq!(
        cause("sprites/Bet.png"),
        "there is no file `assets/sprites/Bet.png`; did you mean `bat.png`?"
    );
    fs::File::create(game.path("game/assets/huge.wav")).unwrap().set_len(MAX_BINARY_BYTES + 1).unwrap();
    assert_eq!(cause("huge.wav"), "`assets/huge.wav` is over the limit of 128 MiB");
    assert_eq!(media.list(""), ["huge.wav", "sprites/bat.png"]);
    assert_eq!(folder.media_paths().len(), 3);
}

#[test]
fn a_save_is_noticed_and_decoded_aside_and_an_unchanged_file_is_kept() {
    let (game, folder) = game();
    let mut watcher = FileEditWatcher::new(folder, JobMode::Threads);
    let before = watcher.sources().media.clone();
    let files =
        |media: &Media| ["../../art/far.png", "sprites/bat.png"].map(|path| media.asset(path).unwrap());
    let [far, bat] = files(&before);
    before.picture(&far).unwrap();
    game.write("art/far.png", png(1, 1, |_, _| BLUE));
    let after = next_save(&mut watcher);
    let [new_far, new_bat] = files(&after);
    assert!(new_far.contents.is_decoded() && Arc::ptr_eq(&bat.contents, &new_bat.contents));
    assert_eq!(after.picture(&new_far).unwrap().first().pixels, [BLUE]);
    assert!(files(&before)[0] == far);

    assert!(after.list("sounds").is_empty() && after.asset("late.png").is_err());
    game.write("game/assets/sounds/jump.WAV", "x");
    assert_eq!(next_save(&mut watcher).list("sounds"), ["jump.WAV"]);
    game.write("game/assets/late.png", "x");
    assert!(next_save(&mut watcher).asset("late.png").is_ok());
}

#[test]
fn stray_files_in_the_assets_are_no_problem() {
    let game = GameFolder::new("@", "", "");
    for stray in ["notes.png", "sprites/unused.aseprite", "old.ttf"] {
        game.write(&format!("assets/{stray}"), [0, 255, 1]);
    }
    assert_eq!(game.run("check --json").json()[0]["problems"], serde_json::json!([]));
}
