//! One file of each stored format, as its first version had it. Users have such files, so these are never
//! edited: a later format gets a folder of its own beside them. Nor is `new-game`, which is the whole folder
//! that `gloam new` wrote in version 0.1.0.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use gloam::internals::app::{SavedGame, Settings, StoredFormat, TypedStorageFile};
use gloam::internals::content::Content;
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::files::ContentFolder;
use gloam::internals::geometry::{Cell, Facing};
use gloam::internals::level::{Beacon, LiftDef, Room, RoomParamValue};
use gloam::internals::physics::Key;
use gloam::internals::timeline::{InputFile, RecordingHeader};
use gloam::internals::tuning::keys;
use gloam::internals::view::Quality;
use gloam::internals::world::SavedProgress;

use crate::support::folder::GameFolder;
use crate::support::{self, Draft};

pub fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/v1").join(file)
}

pub fn text(file: &str) -> String {
    std::fs::read_to_string(path(file)).unwrap()
}

pub fn game() -> Draft {
    Draft { sources: ContentFolder::find(Some(&path("")), None).read(), ..Draft::default() }
}

fn drawing(room: &Room) -> Vec<String> {
    let row =
        |row| (0..room.terrain.width()).map(|col| room.terrain.tile(Cell::new(col, row)).glyph()).collect();
    (0..room.terrain.height()).map(row).collect()
}

/// From a copy, since a file that cannot be read is moved aside.
fn stored<T: StoredFormat>(file: &str) -> T {
    let folder = GameFolder::empty();
    folder.write(file, text(file));
    TypedStorageFile::at(Some(folder.path(file))).load().unwrap().unwrap()
}

#[test]
fn the_room_opens_whole() {
    let (content, at) = (game().content(), Cell::new);
    let room = content.room(Content::START);
    assert_eq!(
        drawing(room)[3..8],
        [
            "#===.==..H..##..####.###",
            "#........H.............#",
            "#........H.............#",
            "#........H..........#..#",
            "#######/\\#^##..#########",
        ]
    );
    assert_eq!(
        (room.theme.as_deref(), room.start, &room.embers[..]),
        (Some("ruins"), Some(at(2, 6)), &[at(4, 6)][..])
    );
    let spawns: Vec<_> = room.spawns.iter().map(|spawn| (&*spawn.kind, spawn.cell, spawn.facing)).collect();
    assert_eq!(
        spawns,
        [
            ("gnat", at(11, 2), Facing::Right),
            ("guard", at(13, 6), Facing::Left),
            ("hound", at(16, 6), Facing::Right)
        ]
    );
    let params: Vec<_> = room.spawns[1].params.iter().map(|(_, value)| value.clone()).collect();
    assert_eq!(
        params,
        [RoomParamValue::Number(1.0), RoomParamValue::Text("halt".into()), RoomParamValue::Flag(true)]
    );
    let named =
        [&room.markers, &room.gates, &room.levers, &room.signs].map(|named| (&*named[0].name, named[0].cell));
    assert_eq!(
        named,
        [("perch", at(5, 2)), ("door", at(20, 6)), ("door", at(11, 6)), ("{jump} jumps", at(2, 5))]
    );
    assert_eq!(
        (&room.pipes[..], &room.crumbles[..]),
        (&[[at(2, 2), at(21, 2)]][..], &[at(12, 3), at(13, 3)][..])
    );
    assert_eq!(room.lifts, [LiftDef { cell: at(13, 7), width: 2, travel: (0, -3), speed: 2.0, pause: 1.5 }]);
    assert_eq!(
        (&*room.dens[0].kind, room.dens[0].cell, &room.shelters[..]),
        ("guard", at(18, 6), &[at(6, 6)][..])
    );
    assert_eq!(
        (room.beacon, &room.exits[0].cells[..]),
        (Some(Beacon { cell: at(17, 2), embers: 2 }), &[at(22, 5), at(22, 6)][..])
    );
    assert_eq!(content.exit_target(Content::START, 0), content.find_room("Cellar").zip(Some(at(1, 1))));
}

#[test]
fn the_mapping_opens_whole() {
    let content = game().content();
    let [cellar, vault] = ["Cellar", "Vault"].map(|name| content.room(content.find_room(name).unwrap()));
    assert_eq!(drawing(cellar), ["..H=.", "..H..", "###^#"]);
    assert_eq!((vault.theme.as_deref(), &vault.embers[..]), (Some("marsh"), &[Cell::new(2, 1)][..]));
    let brute = &vault.spawns[0];
    assert_eq!(
        (&*brute.kind, brute.facing, &brute.params[0].1),
        ("guard", Facing::Left, &RoomParamValue::Number(4.5))
    );
}

#[test]
fn every_value_of_the_tuning_arrives() {
    let (tuning, text) = (game().content().tuning.clone(), text("assets/tuning.ron"));
    let (mut section, mut values) = ("", 0);
    for (name, value) in
        text.lines().filter_map(|line| line.trim().split_once(": ")).filter(|&(name, _)| name != "version")
    {
        if value == "(" {
            section = name;
            continue;
        }
        let key = keys().find(|key| (key.section, key.name) == (section, name)).expect(name);
        assert_eq!(Ok((key.get)(&tuning) as f32), value.trim_end_matches(',').parse(), "{section}.{name}");
        values += 1;
    }
    assert!(values > 80, "{values}");
}

#[test]
fn the_scripts_load_run_and_pass_their_test() {
    assert_eq!(game().problems(), []);
    let mut game = game().start();
    let cast = Rc::clone(&game.world.content().personalities);
    let hound = cast.get(cast.find("hound").unwrap()).gait;
    assert_eq!(
        (hound.width, hound.height, hound.speed, hound.jump_down, hound.pipes),
        (0.9, 0.8, 5.0, 7, true)
    );
    game.wait(600);
    for words in
        ["bzz", "halt", "grr", "woof", "guard 5/5 facing -1, patience 1", "hound 5/5 facing 1, patience 3"]
    {
        assert!(game.said(words), "{words}");
    }
    assert!(!format!("{:?}", game.events).contains("ScriptError"));
    let run = GameFolder::empty().command("test --dir").arg(path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&run.stdout).ends_with("1 passed, 0 failed\n"), "{run:?}");
}

#[test]
fn the_recording_opens_whole() {
    let inputs = InputFile::read(&SourceFile::new("run.keys", &text("run.keys"))).unwrap();
    let header = RecordingHeader {
        version: Some("0.1.0".into()),
        seed: Some(7),
        level: Some("levels/start.ron".into()),
        room: Some("start".into()),
        sets: vec!["player.run_speed=7".into()],
        content: Some(0xd640_224a_0488_cc2a),
    };
    assert_eq!((&inputs.header, inputs.len()), (&header, 60));
    let held = ["right", "right jump", "lamp", "left down", "up use throw", ""]
        .map(|names| Some(support::keys(names)));
    assert_eq!([20, 21, 35, 36, 53, 60].map(|tick| inputs.at(tick)), held);
    assert_eq!(
        [1, 26, 60].map(|tick| inputs.checksum_at(tick).unwrap().to_string()),
        ["MTtG", "segj", "mlnI"]
    );
    assert!(inputs.replay_warnings(&header).concat().contains("after tick 53 by a slider"));
}

#[test]
fn the_settings_open_whole() {
    let settings: Settings = stored("settings.ron");
    assert_eq!((settings.volume, settings.speed, settings.quality), (35, 70, Quality::Low));
    assert_eq!((settings.full_screen, settings.shake, settings.invincible), (true, false, true));
    let keys = Key::ALL.map(|key| settings.keys.names(key).collect::<Vec<_>>().join("+"));
    assert_eq!(keys, ["J", "L", "I", "K", "Space+1", "U+Enter", "Kp0", "LeftShift", "R+V"]);
}

#[test]
fn the_save_opens_whole() {
    let place = |room: &str, col, row| (room.into(), Cell::new(col, row));
    let expected = SavedProgress {
        shelter: Some(place("start", 6, 6)),
        embers: vec![place("start", 4, 6), place("Vault", 2, 1)],
        signals: vec!["door".into()],
        visited: vec!["Cellar".into(), "start".into()],
        day: 3,
        ticks: 54321,
        has_won: true,
        ..SavedProgress::default()
    };
    assert_eq!(SavedProgress::from(stored::<SavedGame>("save.ron")), expected);
}

#[test]
fn a_folder_from_the_first_gloam_new_checks_tests_and_runs() {
    let run = |call: &str| {
        let output = GameFolder::empty().command(call).current_dir(path("../new-game")).output().unwrap();
        let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert!(output.status.success() && text.contains("new-game"), "{call}: {text}");
        text
    };
    for (call, expected) in [
        ("check", "gloam: 0 errors, 0 warnings\n"),
        ("test", "36 passed, 0 failed\n"),
        ("sim --ticks 600", "  shambler 1 at (20.50, 20.00), wait\n  wolf 2 at (62.55, 21.00), patrol\n"),
    ] {
        let text = run(call);
        assert!(text.ends_with(expected) && !text.contains("error:"), "{call}: {text}");
    }
}
