//! What is saved follows what an edit has only moved.

use std::fs;

use gloam::internals::creature::Effect;
use serde_json::json;

use super::{BOTH, LEGEND, Sitting, When, in_start, with_rooms, write_hub};
use crate::support::folder::GameFolder;
use crate::support::room_text;

#[test]
fn evenly_spaced_embers_are_told_apart_whatever_is_done_round_them() {
    type Cells = &'static [(i32, i32)];
    let cases: [(&str, u32, Cells); 12] = [
        ("#...........#\n#@.*.*.*.*..#", 2, &[(7, 1), (9, 1)]),
        ("###@.*.*.*.*..#", 2, &[(9, 0), (11, 0)]),
        ("#@...*.*.*.*..#", 2, &[(9, 0), (11, 0)]),
        ("#@.*...*.*.*..#", 2, &[(9, 0), (11, 0)]),
        ("@*.*.*.*..#", 2, &[(5, 0), (7, 0)]),
        ("#@..*.*.*.*.#", 2, &[(8, 0), (10, 0)]),
        ("#..*.*.*.*..#\n#@..........#", 2, &[(7, 0), (9, 0)]),
        ("#@**.*.*.*..#", 2, &[(2, 0), (7, 0), (9, 0)]),
        ("#@...*.*.*..#", 1, &[(7, 0), (9, 0)]),
        ("#@...*.*.*.*#", 1, &[(7, 0), (9, 0), (11, 0)]),
        ("#.*...........#\n###@.*.*...*..#", 2, &[(2, 0), (11, 1)]),
        ("#@*..*.*.*..#", 2, &[(7, 0), (9, 0)]),
    ];
    for (when, (edited, count, loose)) in BOTH.into_iter().flat_map(|when| cases.map(|case| (when, case))) {
        let mut sitting = Sitting::new("#@.*.*.*.*..#");
        sitting.visit("start", 3, 0);
        sitting.visit("start", 5, 0);
        sitting.edit(when, edited);
        assert_eq!((sitting.count(), &sitting.loose("start")[..]), (count, loose), "{when:?}\n{edited}");
    }
}

#[test]
fn shelters_and_creatures_follow_a_shift_onto_their_neighbours_cells() {
    for when in BOTH {
        let mut sitting = Sitting::new("@.S..S..b..b..b");
        sitting.visit("start", 5, 0);
        sitting.apply(Effect::Remove(2));
        sitting.edit(when, "@....S..S..b..b..b");
        assert_eq!(sitting.shelter(), in_start(8, 0), "{when:?}");
        assert_eq!(sitting.bosses(), [(11, Some(8)), (17, Some(14))], "{when:?}");
    }
}

#[test]
fn an_ember_that_is_carried_through_a_shift_is_not_doubled() {
    let mut sitting = Sitting::new("@....b*");
    let thief = r#"personality("boss", #{ brain: sequence([pick_up(), idle()]) });"#;
    sitting.edit_files(When::Live, |folder| folder.write("scripts/main.rhai", thief));
    sitting.game.wait(5);
    sitting.edit(When::Live, ".......\n@....b*");
    assert_eq!(sitting.loose("start"), []);
    sitting.apply(Effect::Remove(1));
    let [(col, row)] = sitting.loose("start")[..] else { panic!("it drops the one ember") };
    sitting.visit("start", col, row);
    sitting.restart();
    assert_eq!((sitting.count(), sitting.loose("start")), (1, vec![]));
}

const FAR: &str = "#####.....\no.*.*.S.b.\n######.###";

#[test]
fn a_renamed_room_keeps_its_progress_and_a_different_room_does_not_get_it() {
    let shifted = "..........\n#####.....\no.*.*.S.b.\n######.###";
    for (tiles, count, loose) in [(FAR, 1, (4, 1)), (shifted, 1, (4, 2)), ("===\no.*\n^^^", 0, (2, 1))] {
        for when in BOTH {
            let mut sitting = with_rooms(&[("far", FAR), ("twin", FAR)]);
            sitting.visit("far", 2, 1);
            sitting.edit_files(when, |folder| {
                fs::remove_file(folder.path("levels/far.ron")).unwrap();
                folder.write("levels/near.ron", room_text(tiles, LEGEND));
                write_hub(folder, &["near", "twin"]);
            });
            assert_eq!((sitting.count(), sitting.loose("near")), (count, vec![loose]), "{when:?}\n{tiles}");
            assert_eq!(sitting.loose("twin").len(), 2);
            assert_eq!(sitting.game.world.rooms().visited.contains("near"), count == 1);
        }
    }
}

#[test]
fn a_room_that_is_copied_and_then_edited_keeps_its_progress() {
    for when in BOTH {
        let mut sitting = with_rooms(&[("far", FAR)]);
        sitting.visit("far", 2, 1);
        sitting.edit_files(when, |folder| {
            folder.write("levels/copy.ron", room_text(FAR, LEGEND));
            folder.write("levels/far.ron", room_text(&format!("..........\n{FAR}"), LEGEND));
            write_hub(folder, &["far", "copy"]);
        });
        assert_eq!((sitting.loose("far"), sitting.loose("copy").len()), (vec![(4, 2)], 2), "{when:?}");
    }
}

/// Levels side by side and named by their numbers, as LDtk names them.
fn write_project(folder: &GameFolder, levels: &[&str]) {
    let (mut left, mut written) = (0, Vec::new());
    for (index, tiles) in levels.iter().enumerate() {
        let (width, height) = (tiles.lines().next().unwrap().len(), tiles.lines().count());
        let glyphs = || tiles.lines().flat_map(str::chars);
        let entity = |(at, glyph): (usize, char)| {
            let name = [('@', "Player"), ('*', "Ember")].into_iter().find(|(known, _)| *known == glyph)?.1;
            let (col, row) = (at % width, at / width);
            Some(json!({ "__identifier": name, "__grid": [col, row], "px": [col * 16, row * 16],
                "__pivot": [0, 0], "width": 16, "height": 16, "fieldInstances": [] }))
        };
        let layer = |name, kind, cells: Vec<u8>, entities: Vec<_>| {
            json!({ "__identifier": name, "__type": kind, "__gridSize": 16, "__cWid": width, "__cHei": height,
                "layerDefUid": 1, "intGridCsv": cells, "entityInstances": entities })
        };
        let layers = [
            layer("Entities", "Entities", Vec::new(), glyphs().enumerate().filter_map(entity).collect()),
            layer("Collisions", "IntGrid", glyphs().map(|glyph| (glyph == '#').into()).collect(), Vec::new()),
        ];
        written.push(
            json!({ "identifier": format!("Level_{index}"), "iid": format!("{index}"), "uid": index,
            "worldX": left * 16, "worldY": -16 * height as i32, "pxWid": width * 16, "pxHei": height * 16,
            "fieldInstances": [], "layerInstances": layers }),
        );
        left += width;
    }
    let walls = json!({ "identifier": "Collisions", "uid": 1, "intGridValues": [{ "value": 1, "identifier": "walls" }] });
    let project = json!({ "jsonVersion": "1.5.3", "worldLayout": "Free", "defs": { "layers": [walls] }, "levels": written });
    folder.write("levels/start.ldtk", project.to_string());
}

#[test]
fn progress_follows_ldtk_levels_that_are_resized_and_renumbered() {
    let (first, second, third) =
        ("......\n@.....\n######", "......\n.*.*..\n######", "#.....\n..*.*.\n######");
    for when in BOTH {
        let folder = GameFolder::empty();
        folder.write("scripts/main.rhai", "");
        write_project(&folder, &[first, second, third]);
        let mut sitting = Sitting::open(&folder.into());
        sitting.visit("Level_1", 1, 1);
        sitting.visit("Level_2", 4, 1);
        let resized = "........\n........\n...*.*..\n########";
        sitting.edit_files(when, |folder| write_project(folder, &[first, resized, third]));
        assert_eq!((sitting.count(), sitting.loose("Level_1")), (2, vec![(5, 2)]), "{when:?}");
        sitting.edit_files(when, |folder| write_project(folder, &[first, "...\n.*.\n###", resized, third]));
        let loose = ["Level_1", "Level_2", "Level_3"].map(|level| sitting.loose(level));
        assert_eq!((sitting.count(), loose), (2, [vec![(1, 1)], vec![(5, 2)], vec![(2, 1)]]), "{when:?}");
    }
}

#[test]
fn a_version_1_save_follows_a_plain_shift_and_counts_no_ember_twice() {
    for (embers, tiles, count, loose) in [
        (r#"("start", 2, 0), ("start", 4, 0)"#, ".......\n@.*.*.*", 2, vec![(6, 1)]),
        (r#"("start", 2, 0), ("start", 4, 0)"#, "...........\n....@.*.*.*", 2, vec![(10, 1)]),
        (r#"("start", 4, 0)"#, ".........\n@....*..*", 1, vec![(8, 1)]),
        (r#"("start", 2, 0), ("start", 2, 1)"#, ".......\n@.*...*", 1, vec![(6, 1)]),
    ] {
        let folder = Sitting::new(tiles).folder;
        let rest = "shelter: None, open_gates: [], visited: [], day: 1, ticks: 0, beacon_lit: false";
        folder.write("data/save.ron", format!("(version: 1, embers: [{embers}], {rest})"));
        let sitting = Sitting::open(&folder);
        assert_eq!((sitting.count(), sitting.loose("start")), (count, loose), "{embers}\n{tiles}");
    }
}
