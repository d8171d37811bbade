//! Sliders act at once, and saving them changes nothing else in the file.

use std::rc::Rc;

use gloam::internals::diagnostic::SourceFile;
use gloam::internals::runner::{GameRunner, RunOptions};
use gloam::internals::tuning::{self, Tuning, TuningOverride, annotated_text, read_strict, splice};
use gloam::internals::workbench::{JumpPreviewPath, save_sliders};
use gloam::internals::world::Event;

use crate::support::Draft;
use crate::support::folder::GameFolder;
use crate::{TestSession, hound, key, two_rooms};

const FILE: &str = "assets/tuning.ron";

fn with_tuning(mut draft: Draft, text: &str) -> Draft {
    draft.sources.files.insert(FILE.into(), SourceFile::new(FILE, text));
    draft
}

#[test]
fn a_slider_compiles_nothing_and_bakes_only_what_it_must() {
    let mut session = TestSession::new(&two_rooms(&hound(4.0)));
    session.hold(5, "");
    let parts = |session: &TestSession| {
        let graph = &session.world().creature(1).unwrap().on_screen().unwrap().graph;
        (Rc::clone(&session.world().content().personalities), Rc::clone(graph))
    };
    let (cast, graph) = parts(&session);
    for (path, value, keeps_graph) in
        [("player.jump_height", 2.0, true), ("player.width", 0.5, true), ("physics.gravity", 33.0, false)]
    {
        session.runner.slide(key(path), value);
        assert_eq!((key(path).get)(&session.world().content().tuning), value);
        assert_eq!(
            (Rc::ptr_eq(&cast, &parts(&session).0), Rc::ptr_eq(&graph, &parts(&session).1)),
            (true, keeps_graph),
            "{path}"
        );
        session.hold(1, "");
        assert!(!session.runner.events().contains(&Event::Reloaded));
    }
    let loaded =
        two_rooms(&hound(4.0)).set("player.jump_height=2").set("player.width=0.5").set("physics.gravity=33");
    assert_eq!(session.world().content().fingerprint, loaded.content().fingerprint);
}

#[test]
fn set_outranks_a_slider_and_a_slider_outranks_all_but_a_later_edit_of_its_key() {
    let draft = |text| with_tuning(two_rooms(&hound(4.0)).set("sight.radius=7"), text);
    let mut session = TestSession::new(&draft("(player: (run_speed: 8))"));
    let paths = ["sight.radius", "player.run_speed", "player.jump_height"];
    for path in paths {
        session.runner.slide(key(path), 5.0);
    }
    let mut after = |text| {
        session.runner.reload(&draft(text).sources);
        paths.map(|path| (key(path).get)(&session.world().content().tuning))
    };
    assert_eq!(after("(player: (run_speed: 8)) // a comment"), [7.0, 5.0, 5.0]);
    assert_eq!(after("(player: (run_speed: oops))"), [7.0, 5.0, 5.0]);
    assert_eq!(after("(player: (run_speed: 9))"), [7.0, 9.0, 5.0]);
}

#[test]
fn the_arc_is_the_jump_that_the_player_then_makes() {
    let hall =
        format!("{}#.@{}#\n{}", format!("#{}#\n", ".".repeat(38)).repeat(9), ".".repeat(36), "#".repeat(40));
    let mut session = TestSession::new(&Draft::new(&hall, "", ""));
    session.runner.slide(key("player.jump_height"), 5.0);
    session.hold(40, "right");
    let [held, tapped] = [true, false]
        .map(|is_held| JumpPreviewPath::new(session.world(), session.world().content(), is_held).unwrap());
    assert!((held.extent().y - 5.0).abs() < 0.1 && tapped.extent().y < 3.0);
    for point in &held.path {
        assert_eq!(session.world().player().body.feet, *point);
        session.hold(1, "right jump");
    }
}

#[test]
fn a_splice_changes_one_value_or_adds_it_in_the_style_around_it() {
    let set = ["player.jump_height=4.1".parse().unwrap()];
    for (before, after) in [
        (
            "(player: (jump_height: /* 3 */ 3.0 /* ! */)) // jump_height: 1",
            "(player: (jump_height: /* 3 */ 4.1 /* ! */)) // jump_height: 1",
        ),
        ("(player: (run_speed: 8))", "(player: (run_speed: 8, jump_height: 4.1))"),
        ("(player: ())", "(player: (jump_height: 4.1))"),
        ("()", "(player: (jump_height: 4.1))"),
        ("// é", "// é\n(player: (jump_height: 4.1))\n"),
        (
            "(\n\tplayer: (\n\t\trun_speed: 8 // a, b\n\t),\n)",
            "(\n\tplayer: (\n\t\trun_speed: 8, // a, b\n\t\tjump_height: 4.1,\n\t),\n)",
        ),
        (
            "// (\n(\n  version: 1,\n) // )\n",
            "// (\n(\n  version: 1,\n  player: (jump_height: 4.1),\n) // )\n",
        ),
    ] {
        assert_eq!(splice(FILE, before, &set).as_deref(), Ok(after));
    }
    assert!(splice(FILE, "(player: (", &set).is_err());
}

#[test]
fn every_key_survives_a_splice_into_the_whole_file_and_into_an_empty_one() {
    let value = |key: &tuning::TuningKey| {
        Some(key.min + (key.max - key.min) / 3.0)
            .map(|value| if key.is_integer { value.round() } else { value })
    };
    let sets: Vec<TuningOverride> =
        tuning::keys().map(|key| TuningOverride { key, value: value(key).unwrap() }).collect();
    let mut wanted = Tuning::default();
    for set in &sets {
        set.apply(&mut wanted);
    }
    assert_eq!(splice(FILE, &annotated_text(&Tuning::default()), &sets), Ok(annotated_text(&wanted)));
    assert_eq!(read_strict(&SourceFile::new(FILE, &splice(FILE, "", &sets).unwrap())), Ok(wanted));
}

#[test]
fn saving_never_overwrites_what_was_edited_outside_and_keeps_the_encoding() {
    let mut runner = GameRunner::new(
        &with_tuning(two_rooms(&hound(4.0)), "(player: (run_speed: 8, jump_height: 3))").sources,
        RunOptions::default(),
    );
    runner.slide(key("player.run_speed"), 6.0);
    runner.slide(key("player.jump_height"), 2.5);
    let folder = GameFolder::empty();
    let save_over = |contents: &[u8]| {
        folder.write(FILE, contents);
        (
            save_sliders(Some(&folder.path(".")), &mut runner.sliders().clone()),
            std::fs::read(folder.path(FILE)).unwrap(),
        )
    };
    let (outcome, after) =
        save_over(b"// mine\n(player: (run_speed: 9, jump_height: 3), sight: (radius: 5))");
    assert_eq!(after, b"// mine\n(player: (run_speed: 9, jump_height: 2.5), sight: (radius: 5))");
    assert!(outcome.unwrap_err().contains("meanwhile: player.run_speed"));

    let (outcome, after) = save_over(b"(\nplayer: (run_speed: 8,, ");
    assert!(outcome.unwrap_err().contains("line 2") && after == b"(\nplayer: (run_speed: 8,, ");

    let encodings: [fn(&str) -> Vec<u8>; 2] =
        [|text| text.into(), |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect()];
    for encode in encodings {
        let (outcome, after) =
            save_over(&encode("\u{feff}// é\r\n(player: (run_speed: 8, jump_height: 3))\r\n"));
        assert_eq!(
            (outcome.is_ok(), after),
            (true, encode("\u{feff}// é\r\n(player: (run_speed: 6, jump_height: 2.5))\r\n"))
        );
    }
    assert_eq!(std::fs::read_dir(folder.path("assets")).unwrap().count(), 1);

    std::fs::remove_dir_all(folder.path("assets")).unwrap();
    assert!(
        save_sliders(Some(&folder.path(".")), &mut runner.sliders().clone()).is_ok()
            && folder.read(FILE).contains("run_speed: 6,")
    );
    assert!(save_sliders(None, runner.sliders_mut()).unwrap_err().contains("gloam new"));
}

#[test]
fn a_slider_is_saved_again_and_again_into_the_users_own_file_with_no_reload_between() {
    let (folder, text) = (GameFolder::empty(), "(player: (jump_height: 3))");
    folder.write("assets/tuning.RON", text);
    let mut runner =
        GameRunner::new(&with_tuning(two_rooms(&hound(4.0)), text).sources, RunOptions::default());
    for height in ["4", "5"] {
        runner.slide(key("player.jump_height"), height.parse().unwrap());
        save_sliders(Some(&folder.path(".")), runner.sliders_mut()).unwrap();
        assert_eq!(folder.read("assets/tuning.RON"), text.replace('3', height));
    }
    assert_eq!(std::fs::read_dir(folder.path("assets")).unwrap().count(), 1);
}
