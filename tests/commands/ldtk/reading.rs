//! What the names, layers and entities of a project become.

use gloam::internals::content::Content;
use gloam::internals::geometry::{Cell, Facing};
use gloam::internals::level::{Patch, Room, RoomParamValue, write_room};
use serde_json::{Value, json};

use super::{add, draft, entity, project, with_fields};
use crate::support::Draft;

const SCRIPT: &str = r#"
    personality("wolf", #{ params: #{ patience: 3 } });
    personality("cave_bat", #{});"#;

fn one_level(tiles: &str) -> Value {
    project(&[("Yard", (0, 0), tiles)])
}

fn room(project: &Value, mapping: &str) -> Room {
    draft(&project.to_string(), mapping, SCRIPT).content().room(Content::START).clone()
}

fn drawing(room: &Room) -> String {
    let row = |row| {
        (0..room.terrain.width())
            .map(|col| room.terrain.tile(Cell::new(col, row)).glyph())
            .collect::<String>()
    };
    (0..room.terrain.height()).map(row).collect::<Vec<_>>().join(" ")
}

fn messages(project: &Value, mapping: &str) -> Vec<String> {
    let problems = draft(&project.to_string(), mapping, SCRIPT).problems();
    problems
        .iter()
        .map(|problem| format!("{:?} {}: {}", problem.severity, problem.file, problem.message))
        .collect()
}

fn spawns(room: &Room) -> Vec<String> {
    room.spawns.iter().map(|spawn| format!("{} {}", spawn.kind, spawn.cell)).collect()
}

#[test]
fn values_and_entities_are_known_by_their_names_in_any_case() {
    let project = one_level("H.=.* H@m.^ #####");
    let room = room(&project, "");
    assert_eq!((&*room.name, drawing(&room).as_str()), ("Yard", "H.=.. H...^ #####"));
    assert_eq!((room.start, &room.embers[..]), (Some(Cell::new(1, 1)), &[Cell::new(4, 0)][..]));
    assert_eq!((spawns(&room), messages(&project, "")), (vec!["wolf 2,1".to_owned()], vec![]));
}

#[test]
fn a_value_is_known_by_a_word_of_its_name_its_group_or_its_layer() {
    for (layer, name, group, expected) in [
        ("IntGrid", json!("Dirt"), 0, '#'),
        ("IntGrid", json!("STONE_2"), 0, '#'),
        ("IntGrid", json!("stonePlatforms"), 0, '='),
        ("IntGrid", json!("wall_top"), 0, '#'),
        ("IntGrid", json!("marble"), 7, '#'),
        ("Collisions", json!("marble"), 0, '#'),
        ("Ladders", json!("marble"), 0, 'H'),
        ("Collisions", json!("bg_wall"), 7, '.'),
        ("Background", json!("wall"), 0, '.'),
        ("Collisions", json!("stone_light"), 0, '#'),
        ("Collisions", json!("grass"), 0, '#'),
        ("Collisions", json!("water"), 7, '#'),
        ("Ladders", json!(null), 0, 'H'),
        ("IntGrid", json!(null), 0, '#'),
    ] {
        let mut project = one_level("@#");
        project["levels"][0]["layerInstances"][1]["__identifier"] = json!(layer);
        project["defs"]["layers"][0] = json!({
            "__type": "IntGrid", "identifier": layer, "gridSize": 16, "intGridValuesGroups": [{ "uid": 7, "identifier": "walls" }],
            "intGridValues": [{ "value": 1, "identifier": name, "groupUid": group }],
        });
        assert_eq!(drawing(&room(&project, "")), format!(".{expected}"), "{layer} {name}");
    }
}

#[test]
fn what_is_not_understood_is_left_out_with_one_warning_for_each_name() {
    let mut project = project(&[("A", (0, 0), "@cc~~ #####"), ("B", (5, 0), "c~ ##")]);
    project["defs"]["layers"][0]["intGridValues"][4]["identifier"] = json!("honey");
    assert_eq!(
        messages(&project, ""),
        [
            r#"Warning w.ldtk: the IntGrid value `honey` is not understood, and plays no part; to change that, write (values: {"honey": Solid}) in w.ldtk.ron"#,
            r#"Warning w.ldtk: the entity `Chest` is not understood, and plays no part until a personality has its name; to change that, write (entities: {"Chest": Ember}) in w.ldtk.ron"#,
        ]
    );
    let text = serde_json::to_string_pretty(&project).unwrap();
    let problem = &draft(&text, "", SCRIPT).problems()[0];
    assert!(problem.excerpt.as_ref().unwrap()[problem.position.column as usize - 1..].starts_with("honey"));
}

#[test]
fn a_mapping_beside_the_project_comes_first() {
    let project = one_level("@cm*~H ######");
    let mapping = r#"(
        values: { "WATER": Spikes, "Collisions.2": Ignore },
        entities: { "chest": Marker("loot"), "Mob, Item": Spawn(kind: "wolf", facing: Left, params: {"patience": 1}) },
    )"#;
    let room = room(&project, mapping);
    assert_eq!((drawing(&room).as_str(), &*room.markers[0].name), ("....^. ######", "loot"));
    assert_eq!(spawns(&room), ["wolf 2,0", "wolf 3,0"]);
    assert_eq!(
        (room.spawns[0].facing, &room.spawns[0].params[0].1),
        (Facing::Left, &RoomParamValue::Number(1.0))
    );
    assert!(messages(&project, mapping).is_empty());
}

#[test]
fn a_mappings_mistakes_are_named() {
    for (mapping, expected) in [
        (
            r#"(values: {"water": Spike})"#,
            "Error w.ldtk.ron: unknown meaning `Spike`; did you mean `Spikes`?",
        ),
        (r#"(value: {})"#, "Error w.ldtk.ron: a mapping has no field `value`; did you mean `values`?"),
        (
            r#"(values: {"watr": Solid})"#,
            "Warning w.ldtk.ron: the project has no IntGrid value `watr`; did you mean `water`?",
        ),
        (r#"(values: {"water": Solid, "Water": Ladder})"#, "Error w.ldtk.ron: `Water` is set twice"),
        (
            r#"(entities: {"Mob": Creature("wolff")})"#,
            "Error w.ldtk.ron: no script has a personality `wolff`; did you mean `wolf`?",
        ),
        ("(grid: 0)", "Error w.ldtk.ron: `grid` must be a whole number from 1 to 4096 (pixels to a tile)"),
        (
            "(version: 2)",
            "Error w.ldtk.ron: this file is format version 2, from a newer Gloam; this one reads up to 1",
        ),
    ] {
        assert_eq!(messages(&one_level("@m"), mapping), [expected]);
    }
}

#[test]
fn an_entity_named_like_a_personality_is_that_creature_and_its_fields_are_params() {
    let mut project = one_level("@.... #####");
    add(&mut project, 0, entity("CaveBat", 1, 0));
    add(&mut project, 0, with_fields(entity("Enemy", 2, 0), json!({ "type": "Cave_Bat" })));
    add(
        &mut project,
        0,
        with_fields(entity("WOLF", 3, 0), json!({ "Patience": 9, "loot": ["Meat"], "facing": "Left" })),
    );
    add(&mut project, 0, with_fields(entity("Big_wolf", 4, 0), json!({ "patience": "much" })));
    let room = room(&project, "");
    assert_eq!(spawns(&room), ["cave_bat 1,0", "cave_bat 2,0", "wolf 3,0", "wolf 4,0"]);
    assert_eq!(
        (&room.spawns[2].params[..], room.spawns[2].facing),
        (&[("patience".to_owned(), RoomParamValue::Number(9.0))][..], Facing::Left)
    );
    assert!(room.spawns[3].params.is_empty());
    assert!(
        messages(&project, "")[0].starts_with("Warning w.ldtk: a field of the entity `Big_wolf` is left out")
    );
}

#[test]
fn scripts_without_the_usual_enemy_lend_another_or_none() {
    let text = one_level("@m ##").to_string();
    let lent = draft(&text, "", r#"personality("rat", #{});"#);
    assert_eq!(spawns(lent.content().room(Content::START)), ["rat 1,0"]);
    assert!(lent.problems()[0].message.contains("`Mob` is played by the personality `rat`"));
    assert!(draft(&text, "", "").content().room(Content::START).spawns.is_empty());
}

#[test]
fn an_entity_fills_its_box_or_stands_at_its_foot_whatever_its_pivot() {
    let mut project = one_level("..... ..... ..... #####");
    let boxed = |name: &str, px: [i32; 2], size: [i32; 2], pivot: [f32; 2]| json!({ "__identifier": name, "px": px, "width": size[0], "height": size[1], "__pivot": pivot });
    add(&mut project, 0, boxed("Ladder", [0, 0], [16, 64], [0.0, 0.0]));
    add(&mut project, 0, boxed("Platform", [80, 20], [48, 4], [1.0, 1.0]));
    add(&mut project, 0, boxed("Player", [24, 40], [24, 24], [0.5, 0.5]));
    add(&mut project, 0, boxed("Mob", [900, -70], [8, 8], [0.0, 0.0]));
    let room = room(&project, "");
    assert_eq!(drawing(&room), "H.... H.=== H.... #####");
    assert_eq!((room.start, spawns(&room)), (Some(Cell::new(1, 2)), vec!["wolf 4,0".to_owned()]));
}

#[test]
fn layers_with_other_grids_and_offsets_are_laid_on_the_grid_of_the_walls() {
    let mut project = one_level("@... .... ####");
    for (name, grid, columns, offset, cells) in
        [("Ladders", 32, 2, 0, json!([0, 1])), ("Spikes", 8, 8, 16, json!([1]))]
    {
        let values = json!([{ "value": 1, "identifier": null }]);
        let definition =
            json!({ "__type": "IntGrid", "identifier": name, "gridSize": grid, "intGridValues": values });
        project["defs"]["layers"].as_array_mut().unwrap().push(definition);
        project["levels"][0]["layerInstances"].as_array_mut().unwrap().push(json!({
            "__identifier": name, "__gridSize": grid, "__cWid": columns, "intGridCsv": cells,
            "__pxTotalOffsetX": offset, "__pxTotalOffsetY": offset,
        }));
    }
    assert_eq!(drawing(&room(&project, "")), "..HH .^HH ####");
    assert_eq!(drawing(&room(&one_level("@# ##"), "(grid: 8)")), "..## ..## #### ####");
}

#[test]
fn a_slope_rises_toward_its_wall() {
    assert_eq!(drawing(&room(&one_level("@~#~. #####"), r#"(values: {"water": Slope})"#)), "./#\\. #####");
}

#[test]
fn a_layer_of_tiles_is_the_walls_only_where_there_are_no_others() {
    let mut project = one_level("@. ..");
    project["defs"]["layers"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "__type": "Tiles", "identifier": "Ground", "gridSize": 16 }));
    let layer = json!({ "__identifier": "Ground", "__gridSize": 16, "gridTiles": [{ "px": [16, 16] }] });
    project["levels"][0]["layerInstances"].as_array_mut().unwrap().push(layer);
    assert_eq!(drawing(&room(&project, "")), ".. ..");
    project["defs"]["layers"][0]["intGridValues"] = json!([]);
    assert_eq!(drawing(&room(&project, "")), ".. .#");
}

#[test]
fn a_project_from_before_format_0_8_is_read() {
    let old = json!({
        "jsonVersion": "0.6.0", "defaultGridSize": 8,
        "defs": {
            "layers": [{ "__type": "IntGrid", "identifier": "C", "gridSize": 8, "intGridValues": [{ "identifier": "walls" }, { "identifier": "ladder" }] }],
            "entities": [{ "identifier": "Player", "width": 8, "height": 16, "pivotX": 0.5, "pivotY": 1 }],
        },
        "levels": [{ "identifier": "Old", "pxWid": 24, "pxHei": 24, "layerInstances": [
            { "__identifier": "E", "intGrid": [], "entityInstances": [{ "__identifier": "Player", "px": [4, 16] }] },
            { "__identifier": "C", "__gridSize": 8, "__cWid": 3, "intGrid": [{ "coordId": 6, "v": 0 }, { "coordId": 5, "v": 1 }] },
        ]}],
    });
    let room = room(&old, "");
    assert_eq!((drawing(&room).as_str(), room.start), ("... ..H #..", Some(Cell::new(0, 1))));
}

#[test]
fn a_newer_format_is_read_and_says_so() {
    let mut project = one_level("@");
    project["jsonVersion"] = json!("2.0.0");
    let note = "this project is format version 2.0.0, from a newer LDtk; Gloam knows up to 1.5";
    assert_eq!(messages(&project, ""), [format!("Warning w.ldtk: {note}")]);
    project["levels"] = json!(4);
    assert!(messages(&project, "")[0].starts_with("Error") && messages(&project, "")[0].ends_with(note));
}

#[test]
fn the_game_starts_at_the_player_or_else_on_a_floor_in_the_largest_space() {
    assert_eq!(&*room(&project(&[("A", (0, 0), ". #"), ("B", (9, 0), "@ #")]), "").name, "B");
    let empty = one_level("#.#...... ###...... ###^^^..# #########");
    assert_eq!(room(&empty, "").start, Some(Cell::new(6, 2)));
    assert_eq!(
        messages(&empty, ""),
        ["Warning w.ldtk: no level has a `Player` entity, so the player starts on a floor in `Yard`"]
    );
}

#[test]
fn only_levels_of_one_world_and_depth_are_joined_and_linear_ones_in_their_order() {
    let rooms = |project: &Value| {
        let content = draft(&project.to_string(), "", SCRIPT).content();
        content.rooms().map(|(_, room)| room.name.to_string()).collect::<Vec<_>>()
    };
    let row = project(&[
        ("A", (0, 0), "@. ##"),
        ("B", (2, 0), ".. ##"),
        ("C", (4, 0), "#. ##"),
        ("A", (-3, 0), ".. ##"),
    ]);
    assert_eq!(rooms(&row), ["A", "B"]);
    let mut deep = row.clone();
    deep["levels"][1]["worldDepth"] = json!(1);
    assert_eq!(rooms(&deep), ["A"]);

    let mut worlds = row.clone();
    let [a, b, _, twin] = [0, 1, 2, 3].map(|index| row["levels"][index].clone());
    worlds["worlds"] = json!([
        { "identifier": "Day", "worldLayout": "Free", "levels": [b] },
        { "identifier": "Night", "worldLayout": "LinearHorizontal", "levels": [a, twin] },
    ]);
    (worlds["levels"], worlds["worldLayout"]) = (json!([]), json!(null));
    assert_eq!(rooms(&worlds), ["A", "Night.A"]);
}

#[test]
fn a_door_leads_to_the_entity_that_it_refers_to() {
    let mut project =
        project(&[("A", (0, 0), "#....# #@...# ######"), ("B", (50, 0), "#....# #....# ######")]);
    add(&mut project, 0, with_fields(entity("Door", 3, 1), json!({ "to": { "entityIid": "far" } })));
    let mut far = entity("Door", 2, 1);
    far["iid"] = json!("far");
    add(&mut project, 1, far);
    let mut game = draft(&project.to_string(), "", SCRIPT).start();
    game.hold(60, "right");
    assert_eq!((game.player_room(), messages(&project, "")), ("B", vec![]));
}

#[test]
fn two_creatures_in_one_cell_last_through_a_reload() {
    let mut project = one_level("@m ##");
    add(&mut project, 0, entity("Mob", 1, 0));
    let draft = draft(&project.to_string(), "", SCRIPT);
    let mut game = draft.start();
    game.reload(&draft);
    assert_eq!(game.world.creatures().iter().map(|creature| creature.id).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn water_cover_and_lights_are_known_by_name_and_written_out() {
    let mut project = one_level("@~~...... #########");
    let mut bush = entity("Bush", 4, 0);
    bush["width"] = json!(48);
    add(&mut project, 0, bush);
    add(&mut project, 0, entity("Alcove", 6, 0));
    let fields = json!({ "radius": 7, "color": "#00ff00", "off": "dark" });
    add(&mut project, 0, with_fields(entity("Wall_torch", 7, 0), fields));
    let imported = room(&project, "");
    let cols = |patch| Vec::from_iter(imported.patches.cells(patch).map(|cell| cell.col));
    assert_eq!(
        [Patch::Water, Patch::Reeds, Patch::Alcove].map(cols),
        [vec![0, 1, 2], vec![3, 4, 5], vec![6]]
    );
    let light = &imported.lights[0];
    assert_eq!((light.radius, light.colour.0, light.off.as_deref()), (7.0, [0, 255, 0], Some("dark")));

    let written =
        Draft::default().room_file("start", &write_room(&imported).unwrap()).script(SCRIPT).content();
    let written = written.room(Content::START);
    assert_eq!((&written.patches, &written.lights), (&imported.patches, &imported.lights));
}

#[test]
fn a_personality_named_like_a_light_is_still_a_creature() {
    let mut project = one_level("@.. ###");
    add(&mut project, 0, entity("Torch", 1, 0));
    add(&mut project, 0, entity("Big_torch", 2, 0));
    let content = draft(&project.to_string(), "", r#"personality("torch", #{});"#).content();
    let room = content.room(Content::START);
    assert_eq!((room.spawns.len(), room.lights.len()), (2, 0));
}

#[test]
fn a_tile_is_a_cell_of_the_finest_layer_that_walls_are_drawn_in() {
    let mut project = one_level("@. ##");
    let definition = json!({
        "__type": "IntGrid", "identifier": "Trim", "gridSize": 8, "intGridValues": [{ "value": 1, "identifier": "wall" }],
    });
    project["defs"]["layers"].as_array_mut().unwrap().push(definition);
    assert_eq!(drawing(&room(&project, "")), ".. ##");
    let layer = json!({ "__identifier": "Trim", "__gridSize": 8, "__cWid": 4, "intGridCsv": [0, 0, 0, 1] });
    project["levels"][0]["layerInstances"].as_array_mut().unwrap().push(layer);
    assert_eq!(drawing(&room(&project, "")), "...# .... #### ####");
    assert!(messages(&project, "")[0].ends_with("write (grid: 16) in w.ldtk.ron"));
    assert_eq!(
        (drawing(&room(&project, "(grid: 16)")).as_str(), messages(&project, "(grid: 16)")),
        (".# ##", vec![])
    );
}

#[test]
fn a_guess_from_one_word_and_an_enemy_with_no_script_are_each_reported_once() {
    let mut project = one_level("@.... #####");
    for (name, col) in [("Balloon_rope", 1), ("Balloon_rope", 2), ("Slime", 3), ("Slime", 4)] {
        add(&mut project, 0, entity(name, col, 0));
    }
    assert_eq!(spawns(&room(&project, "")), ["wolf 3,0", "wolf 4,0"]);
    let [rope, slime] = &messages(&project, "")[..] else { panic!() };
    assert!(rope.contains("`Balloon_rope` is taken for a ladder") && slime.contains("`Slime` is played by"));
    let own =
        draft(&project.to_string(), "", r#"personality("slime", #{}); personality("balloon_rope", #{});"#);
    let content = own.content();
    let room = content.room(Content::START);
    assert_eq!((drawing(room).as_str(), room.spawns.len(), own.problems()), ("..... #####", 4, vec![]));
}

#[test]
fn an_exit_with_no_reference_leads_to_the_next_level_unless_its_level_is_part_of_a_map() {
    let mut project = project(&[("A", (0, 0), "#@...# ######"), ("B", (6, 0), "#..@.# ######")]);
    add(&mut project, 0, entity("Exit", 3, 0));
    assert!(room(&project, "").exits.is_empty() && messages(&project, "")[0].contains("leads nowhere"));
    project["worldLayout"] = json!("LinearHorizontal");
    let mut game = draft(&project.to_string(), "", SCRIPT).start();
    game.hold(60, "right");
    assert_eq!(game.player_room(), "B");
}

#[test]
fn the_first_releases_defaults_gain_the_new_names_and_keep_their_own() {
    let old = include_str!("../../frozen/new-game/assets/ldtk.ron");
    let edited = old.replace(r#""marker": "#, r#""goblin": Creature("cave_bat"), "key": Ignore, "marker": "#);
    let mut project = one_level("@... ####");
    for (name, col) in [("Goblin", 1), ("Key", 2), ("Slime", 3)] {
        add(&mut project, 0, entity(name, col, 0));
    }
    let draft =
        crate::tiled::draft(&[("w.ldtk", &project.to_string()), ("assets/ldtk.ron", &edited)], SCRIPT);
    let content = draft.content();
    let room = content.room(Content::START);
    assert_eq!(spawns(room), ["cave_bat 1,0", "wolf 3,0"]);
    assert_eq!((room.embers.len(), draft.problems().len()), (0, 1));
}
