//! A save keeps what it does not recognise, and does not count it.

use gloam::internals::app::SavedGame;
use gloam::internals::creature::Effect;

use super::{BOTH, SCRIPT, Sitting, When, in_start, with_rooms, write_hub};
use crate::frozen;
use crate::support::folder::GameFolder;

const HALL: &str = "@.l.*.*.*..S....S..b..b.G";

/// Two embers, the gate, the far shelter, and the first boss.
fn played() -> Sitting {
    let mut sitting = Sitting::new(HALL);
    for col in [4, 8, 16] {
        sitting.visit("start", col, 0);
    }
    sitting.apply(Effect::Toggle("door".into()));
    sitting.apply(Effect::Remove(1));
    sitting.game.move_player("start", [0.5, 1.0].into());
    sitting
}

#[track_caller]
fn assert_whole(sitting: &Sitting, case: &str) {
    assert_eq!((sitting.count(), sitting.loose("start")), (2, vec![(6, 0)]), "{case}");
    assert_eq!((sitting.shelter(), sitting.is_open("door")), (in_start(16, 0), true), "{case}");
    assert_eq!(sitting.bosses(), [(22, Some(22))], "{case}");
    assert_eq!(sitting.game.world.saved_progress().missing, [], "{case}");
}

#[test]
fn undoing_the_removal_of_anything_restores_it() {
    for (edited, count, shelter) in [
        ("@...*.*.*..S....S..b..b..", 2, in_start(16, 0)),
        ("@.l.*.*.*..S.......b..b.G", 2, in_start(11, 0)),
        ("@.l...*.*..........b..b.G", 1, None),
        ("@.l.*.*.*..S....S.......G", 2, in_start(16, 0)),
        ("@.l.*.*.*..S....S.....b.G", 2, in_start(16, 0)),
        ("@", 0, None),
    ] {
        for (removed, undone) in BOTH.into_iter().flat_map(|removed| BOTH.map(|undone| (removed, undone))) {
            let (mut sitting, case) = (played(), format!("{edited}, {removed:?} then {undone:?}"));
            sitting.edit(removed, edited);
            sitting.game.wait(5);
            assert_eq!((sitting.count(), sitting.shelter()), (count, shelter.clone()), "{case}");
            sitting.restart();
            sitting.game.wait(5);
            sitting.edit(undone, HALL);
            assert_whole(&sitting, &case);
        }
    }
}

#[test]
fn what_is_put_back_after_other_edits_is_restored_where_it_now_is() {
    for when in BOTH {
        let mut sitting = played();
        sitting.edit(when, "@.l...*.*..S..........b.G");
        sitting.edit(when, "...........................\n@...l...*.*..S..........b.G");
        sitting.edit(when, "...........................\n@...l.*.*.*..S....S..b..b.G");
        assert_eq!((sitting.count(), sitting.loose("start")), (2, vec![(8, 1)]), "{when:?}");
        assert_eq!(
            (sitting.shelter(), sitting.bosses()),
            (in_start(18, 1), vec![(24, Some(22))]),
            "{when:?}"
        );
    }
}

#[test]
fn what_is_missing_is_never_taken_for_something_that_was_there_all_along() {
    for when in BOTH {
        let mut sitting = Sitting::new("@.*..*.b.....b......\n####################");
        let forgetful = r#"personality("boss", #{ persistent: true });"#;
        sitting.edit_files(when, |folder| folder.write("scripts/main.rhai", forgetful));
        sitting.visit("start", 2, 0);
        sitting.apply(Effect::Remove(1));
        sitting.edit(when, "@....*.......b......\n####################");
        sitting.edit(when, "@..*...............b\n####################");
        sitting.edit(when, "@.*................b\n####################");
        assert_eq!((sitting.count(), sitting.bosses()), (0, vec![(19, None)]), "{when:?}");
    }
}

#[test]
fn a_shelter_reached_since_outranks_one_that_comes_back() {
    for when in BOTH {
        let mut sitting = played();
        sitting.edit(when, "@.l.*.*.*..S.......b..b.G");
        sitting.visit("start", 0, 0);
        sitting.visit("start", 11, 0);
        sitting.edit(when, HALL);
        assert_eq!(sitting.shelter(), in_start(11, 0), "{when:?}");
    }
}

#[test]
fn a_creature_that_is_not_persistent_for_a_while_keeps_what_was_saved() {
    for when in BOTH {
        let mut sitting = played();
        sitting.edit_files(when, |folder| folder.write("scripts/main.rhai", r#"personality("boss", #{});"#));
        sitting.restart();
        assert_eq!(sitting.bosses().len(), 2);
        sitting.restart();
        sitting.edit_files(when, |folder| folder.write("scripts/main.rhai", SCRIPT));
        assert_whole(&sitting, &format!("{when:?}"));
    }
}

#[test]
fn a_room_that_is_cut_off_and_joined_again_is_as_it_was_left() {
    for when in BOTH {
        let mut sitting = with_rooms(&[("far", "o.*.*.S.b")]);
        sitting.visit("far", 2, 0);
        sitting.visit("far", 6, 0);
        sitting.apply(Effect::Remove(1));
        sitting.edit_files(when, |folder| write_hub(folder, &[]));
        sitting.restart();
        assert_eq!((sitting.count(), sitting.game.player_room()), (0, "start"), "{when:?}");
        sitting.edit_files(when, |folder| write_hub(folder, &["far"]));
        sitting.restart();
        assert_eq!((sitting.count(), sitting.loose("far"), sitting.bosses()), (1, vec![(4, 0)], vec![]));
        assert_eq!((sitting.game.player_room(), sitting.game.player().x), ("far", 6.5), "{when:?}");
    }
}

#[test]
fn a_version_1_save_keeps_what_it_does_not_recognise() {
    let mut sitting = Sitting::new("@.....*.*........");
    sitting.folder.write(
        "data/save.ron",
        r#"(version: 1, shelter: Some(("start", 16, 0)), embers: [("start", 4, 0), ("start", 8, 0), ("gone", 1, 1)],
            open_gates: ["door"], visited: ["gone"], day: 1, ticks: 9, beacon_lit: false,
            creatures: [(glyph: ("start", 19, 0), dead: true, blackboard: {})])"#,
    );
    sitting = Sitting::open(&sitting.folder);
    assert_eq!((sitting.count(), sitting.loose("start")), (1, vec![(6, 0)]));
    sitting.edit(When::Closed, HALL);
    assert_eq!((sitting.count(), sitting.shelter(), sitting.is_open("door")), (2, in_start(16, 0), true));
    assert_eq!(sitting.bosses(), [(22, None)]);
    sitting.save();
    assert!(sitting.folder.read("data/save.ron").contains("(\"gone\", 1, 1)"));
}

#[test]
fn the_frozen_version_2_save_opens_whole() {
    let folder = GameFolder::empty();
    for (from, to) in [("save.ron", "data/"), ("levels/start.ron", ""), ("scripts/boss.rhai", "")] {
        folder.write(&format!("{to}{from}"), frozen::text(&format!("../v2/{from}")));
    }
    let mut sitting = Sitting::open(&folder.into());
    assert_eq!(
        (sitting.count(), sitting.loose("start"), sitting.shelter()),
        (1, vec![(7, 2)], in_start(12, 2))
    );
    // With its layout and its signature, which saves on users' disks are compared by.
    let stored: SavedGame = ron::from_str(&sitting.folder.read("data/save.ron")).unwrap();
    assert_eq!(sitting.game.world.saved_progress(), stored.into());

    let wall = "#".repeat(26);
    sitting.edit(
        When::Closed,
        &format!("{wall}\n{wall}\n#........===.............#\n#@.l.*.*.*..S....S.b..b.G#\n{wall}"),
    );
    assert_eq!(
        (sitting.count(), sitting.loose("start"), sitting.shelter()),
        (2, vec![(7, 3)], in_start(17, 3))
    );
    assert_eq!((sitting.bosses(), sitting.is_open("door")), (vec![(22, Some(22))], true));
}

#[test]
fn a_save_with_impossible_layouts_still_resumes() {
    let clean = frozen::text("../v2/save.ron");
    for (part, damaged) in [
        ("\"26#\"", "\"\""),
        ("\"26#\"", "\"99999999999999999999#é9\""),
        ("Ember(9, 2)", "Ember(65535, 65535)"),
        ("Ember(7, 2)", "Ember(9, 2)"),
        ("(\"start\", 9, 2)", "(\"start\", 65535, 0)"),
        ("room: \"start\"", "room: \"\""),
    ] {
        assert!(clean.contains(part), "{part}");
        let folder = Sitting::new(HALL).folder;
        folder.write("data/save.ron", clean.replace(part, damaged));
        let sitting = Sitting::open(&folder);
        assert_eq!(sitting.count() as usize + sitting.loose("start").len(), 3, "{damaged}");
    }
}
