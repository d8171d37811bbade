//! What a map's layers, tiles and objects become with no mapping file, and how that is reported.

use gloam::internals::geometry::Cell;

use super::*;

const FLOOR: &str = "...... ...... ######";
const LEDGE: &str = "...... ...##. ......";

fn of_layers(tiles: &str, layers: &[String]) -> String {
    map((6, 3), tiles, &[layers, &[player((0, 1))]].concat())
}

fn marked(id: u32, list: &[(&str, &str, &str)]) -> String {
    format!(r#"<tile id="{id}">{}</tile>"#, properties(list))
}

fn shaped(id: u32, points: &str) -> String {
    format!(
        r#"<tile id="{id}"><objectgroup><object x="0" y="0"><polygon points="{points}"/></object></objectgroup></tile>"#
    )
}

fn with_objects(layer_name: &str, things: &[String]) -> String {
    of_layers("", &[layer("Ground", FLOOR), objects(layer_name, things)])
}

/// The map is drawn so, with one warning that starts with each of `guesses`. The mapping that each warning gives
/// is sound, silences it and changes the room.
#[track_caller]
fn assert_guessed(map: &str, expected: &str, guesses: &[&str]) {
    let warnings = messages(&[("m.tmx", map)]);
    assert_eq!((drawn(map).as_str(), warnings.len()), (expected, guesses.len()), "{warnings:#?}");
    for guess in guesses {
        let warning =
            warnings.iter().find(|it| it.starts_with(guess)).unwrap_or_else(|| panic!("{warnings:#?}"));
        let mapping = warning.split_once(", write ").unwrap().1.strip_suffix(" in m.tmx.ron").unwrap();
        let files = [("m.tmx", map), ("m.tmx.ron", mapping)];
        let problems = draft(&files, SCRIPT).problems();
        assert!(problems.iter().all(|it| it.file == "m.tmx" && it.message != *warning), "{problems:#?}");
        let (before, after) = (room(&files[..1]), room(&files));
        let state = |room: &Room| (drawing(room), room.beacon, room.exits.len());
        assert_ne!(state(&before), state(&after), "{mapping}");
    }
}

#[test]
fn layers_are_known_by_their_names_and_scenery_is_passed_over() {
    let layers = [
        layer("BG", "###### ###### ######"),
        layer("Terrain", FLOOR),
        layer("ground details", LEDGE),
        layer("Ladders", ".#.... .#.... ......"),
        layer("Don't Touch", "...... ..#... ......"),
        layer("Coins", "...##. ...... ......"),
        layer("Enemies", "...... .....# ......"),
        layer("cave_bats", ".....# ...... ......"),
        layer("Foreground", LEDGE),
    ];
    assert_guessed(&of_layers("", &layers), ".H.**c @H^..w ######", &[]);
}

#[test]
fn platforms_are_one_way_beside_other_ground_and_are_the_ground_without() {
    let beside = of_layers("", &[layer("Terrain", FLOOR), layer("Platforms", LEDGE)]);
    assert_guessed(
        &beside,
        "...... @..==. ######",
        &["the layer `Platforms` is taken for one-way platforms"],
    );
    let alone = of_layers("", &[layer("Background", LEDGE), layer("Platforms", FLOOR)]);
    assert_guessed(&alone, "...... @..... ######", &["the layer `Platforms` is taken for walls"]);
}

#[test]
fn with_nothing_named_the_likeliest_layer_is_the_ground() {
    let sole = of_layers("", &[layer("background", FLOOR)]);
    assert_guessed(&sole, "...... @..... ######", &["the layer `background` is taken for walls"]);
    let unnamed =
        [layer("Tile Layer 1", "###### ###### ######"), layer("Tile Layer 2", FLOOR), layer("a, b", LEDGE)];
    let guesses = [
        "the layer `Tile Layer 2` is taken for walls",
        "the layer `Tile Layer 1` is not",
        "the layer `a, b` is not",
    ];
    assert_guessed(&of_layers("", &unnamed), "...... @..... ######", &guesses);
    let painted = of_layers("", &[layer("Level", "555555 555555 ######")]);
    let guesses = ["the layer `Level` is taken for walls", "the tile `tiles.5` is taken for scenery"];
    assert_guessed(&painted, "...... @..... ######", &guesses);
}

#[test]
fn tiles_are_known_by_their_properties_but_not_in_the_background() {
    let tiles = [
        marked(0, &[("collides", "bool", "true"), ("isSpike", "bool", "false")]),
        marked(1, &[("collides", "bool", "true"), ("isLethal", "bool", "true")]),
        marked(2, &[("collides", "bool", "false")]),
        marked(3, &[("type", "string", "ladder")]),
        marked(4, &[("blocked", "string", "")]),
    ];
    for name in ["Ground", "World", "Tile Layer 1"] {
        let layers = [layer("Background", "###### ...... ......"), layer(name, "...... .12359 ####44")];
        assert_guessed(&of_layers(&tiles.concat(), &layers), "...... @^.H.. ######", &[]);
    }
}

#[test]
fn a_layers_own_property_outranks_its_name() {
    let flagged = |name, cells, value| {
        layer(name, cells).replace("<data", &(properties(&[("collidable", "bool", value)]) + "<data"))
    };
    let layers = [flagged("background", FLOOR, "true"), flagged("Walls", LEDGE, "false")];
    assert_guessed(&of_layers("", &layers), "...... @..... ######", &[]);
}

#[test]
fn collision_shapes_make_walls_slopes_and_platforms_and_flip_with_their_tiles() {
    let tiles =
        [shaped(0, "0,0 16,0 16,16 0,16"), shaped(1, "0,16 16,0 16,16"), shaped(2, "0,0 16,0 16,4 0,4")];
    let map = of_layers(&tiles.concat(), &[layer("Tile Layer 1", "....22 .1#8.5 ######")]);
    let mirrored = (2 | 1_u32 << 31).to_string();
    assert_guessed(&map.replace(",9,", &format!(",{mirrored},")), r"....== @/#\.. ######", &[]);
}

#[test]
fn rectangles_polygons_lines_and_ellipses_are_ground() {
    let room = |shapes: &[String]| drawn(&map((8, 4), "", &[objects("Collisions", shapes), player((0, 0))]));
    let outline =
        |kind: &str, points: &str| [shape("", (0, 0), (0, 0), &format!(r#"<{kind} points="{points}"/>"#))];
    assert_eq!(room(&outline("polygon", "0,64 32,32 64,32 128,64")), r"@....... ........ ./##\... /#####\.");
    assert_eq!(
        room(&outline("polyline", "0,48 32,48 48,32 80,32 80,64")),
        "@....... ........ ../##... ###.#..."
    );
    assert_eq!(room(&[shape("", (2, 0), (4, 4), "<ellipse/>")]), r"@../\... ../##\.. ..####.. ...##...");
    let turned = shape(r#"rotation="90""#, (3, 1), (3, 1), "");
    let ledge = shape(r#"class="Platform""#, (5, 1), (2, 0), "");
    assert_eq!(room(&[turned, ledge, shape("", (5, 3), (3, 1), "")]), "@....... ..#..==. ..#..... ..#..###");
}

#[test]
fn collision_shapes_over_a_layer_leave_it_a_picture() {
    let shapes = [shape("", (0, 2), (4, 1), ""), shape(r#"type="platform""#, (4, 2), (2, 1), "")];
    let covered = of_layers("", &[layer("Ground", "...... ..#... ######"), objects("colliders", &shapes)]);
    assert_guessed(&covered, "...... @..... ####==", &["the layer `Ground` is taken for scenery"]);
    assert_guessed(&with_objects("Walls", &[shape("", (0, 0), (6, 1), "")]), "###### @..... ######", &[]);
    let nameless = of_layers(
        "",
        &[layer("Art", FLOOR), objects("Object Layer 1", &[shapes[0].clone(), object("", (5, 2))])],
    );
    assert_guessed(
        &nameless,
        "...... @..... ####.#",
        &["the layer `Object Layer 1` is taken for walls", "the layer `Art` is not"],
    );
}

#[test]
fn an_object_is_known_by_its_names_its_properties_or_its_layer() {
    let flag = |name| properties(&[(name, "bool", "true")]);
    for (layer, attributes, inside, glyph, guess) in [
        ("Things", r#"name="CoinEntity""#, "".into(), '*', None),
        ("Things", r#"name="coin 12""#, "".into(), '*', None),
        ("Things", r#"type="spawn" name="Cave Bat 2""#, "".into(), 'c', None),
        ("Things", r#"type="enemy" name="wolf""#, "".into(), 'w', None),
        (
            "Things",
            r#"type="enemy" name="slime""#,
            "".into(),
            'w',
            Some("the enemy `slime` is played by the personality `wolf`"),
        ),
        ("Things", r#"name="GoblinChief""#, "".into(), 'w', Some("the object `GoblinChief` is played by")),
        (
            "Things",
            r#"name="Grunt""#,
            properties(&[("hp", "int", "3")]),
            'w',
            Some("the object `Grunt` is played by"),
        ),
        (
            "Things",
            r#"name="boat""#,
            flag("platform"),
            '=',
            Some("the object `boat` is taken for one-way platforms"),
        ),
        (
            "Things",
            r#"name="floor_spike""#,
            "".into(),
            '^',
            Some("the object `floor_spike` is taken for spikes"),
        ),
        ("Things", r#"name="enemy_path""#, "".into(), '.', Some("the object `enemy_path` is not understood")),
        ("Things", "", properties(&[("type", "string", "item")]), '*', None),
        ("Things", "", properties(&[("enemy", "string", "yes")]), 'w', None),
        ("Things", "", properties(&[("bodyType", "string", "static")]), '#', None),
        ("Pipes", "", "".into(), '#', Some("the layer `Pipes` is taken for walls")),
        ("Enemies", r#"name="tooth""#, "".into(), 'w', Some("the object `tooth` is played by")),
        ("Enemies", r#"name="spawn""#, "".into(), 'w', None),
        ("Goombas", "", "".into(), 'w', Some("the layer `Goombas` is played by")),
        ("Items", r#"name="snail""#, "".into(), '*', None),
        ("Spikes", "", "".into(), '^', None),
        ("EnemyWalls", "", "".into(), '.', Some("the layer `EnemyWalls` is not understood")),
        (
            "Spawnpoints",
            r#"class="Trampoline""#,
            "".into(),
            '.',
            Some("the object `Trampoline` is not understood"),
        ),
    ] {
        let map = with_objects(layer, &[shape(attributes, (3, 1), (1, 1), &inside)]);
        let guesses = Vec::from_iter(guess);
        assert_guessed(&map, &format!("...... @..{glyph}.. ######"), &guesses);
    }
}

#[test]
fn a_tile_object_stands_on_its_position_and_in_the_background_is_only_a_picture() {
    let coins = [object(r#"gid="1" name="coin""#, (3, 2))];
    assert_guessed(&with_objects("Things", &coins), "...... @..*.. ######", &[]);
    assert_guessed(&with_objects("BG details", &coins), "...... @..... ######", &[]);
    let top_left = with_objects("Things", &[object(r#"gid="1" name="coin""#, (3, 0))]);
    assert_eq!(
        drawn(&top_left.replace("columns=", r#"objectalignment="topleft" columns="#)),
        "...*.. @..... ######"
    );
}

#[test]
fn a_personality_wins_over_a_built_in_name() {
    let map = with_objects(
        "Things",
        &[shape(r#"name="saw""#, (2, 1), (2, 1), ""), object(r#"name="flag""#, (5, 1))],
    );
    assert_guessed(&map, "...... @.^^.. ######", &["the object `flag` is taken for the beacon"]);
    let draft = draft(&[("m.tmx", &map)], r#"personality("saw", #{}); personality("flag", #{});"#);
    let (content, problems) = (draft.content(), draft.problems());
    let room = content.room(Content::START);
    assert_eq!((drawing(room).as_str(), room.beacon, problems), ("...... @.s..f ######", None, vec![]));
}

#[test]
fn an_objects_name_names_its_marker_and_a_field_that_is_no_param_is_reported() {
    let wolf = shape(r#"name="wolf""#, (3, 1), (1, 1), &properties(&[("speed", "int", "3")]));
    let map = with_objects("Things", &[object(r#"type="Marker" name="perch""#, (4, 0)), wolf]);
    let marker = &room(&[("m.tmx", &map)]).markers[0];
    assert_eq!((&*marker.name, marker.cell), ("perch", Cell::new(4, 0)));
    let expected = "a field of the object `wolf` is left out: the personality `wolf` has no param `speed`";
    assert_eq!(messages(&[("m.tmx", &map)]), [expected]);
}

#[test]
fn a_map_with_no_walls_or_no_player_says_so() {
    let empty = messages(&[("m.tmx", &map((6, 3), "", &[layer("Walls", "...... ...... ......")]))]);
    assert!(
        empty[0].contains("no object is named `Player`") && empty[1].contains("its layers are empty"),
        "{empty:?}"
    );
    let coins = messages(&[("m.tmx", &of_layers("", &[layer("Coins", FLOOR)]))]);
    assert!(
        coins[0]
            .starts_with("this map has no walls, since no layer, tile or shape is named or marked as one")
    );
    assert_eq!(drawn(&map((6, 3), "", &[layer("Walls", FLOOR)])), "...... ..@... ######");
}

#[test]
fn the_start_has_many_names_and_a_guess_gives_way_to_a_sure_one() {
    let with_start = |attributes, inside: &str| {
        let start = objects("Things", &[shape(attributes, (4, 1), (1, 1), inside)]);
        map((6, 3), "", &[layer("Ground", FLOOR), start])
    };
    for name in [r#"name="startZone""#, r#"name="p1""#, r#"type="SpawnPosition""#] {
        assert_guessed(&with_start(name, ""), "...... ....@. ######", &[]);
    }
    assert_guessed(&with_start("", &properties(&[("player", "string", "yes")])), "...... ....@. ######", &[]);
    let guess = "the object `player_idle` is taken for the player's start";
    assert_guessed(&with_start(r#"name="player_idle""#, ""), "...... ....@. ######", &[guess]);
    assert_eq!(
        drawn(&with_objects("Things", &[object(r#"name="PlayerCamera""#, (4, 1))])),
        "...... @..... ######"
    );
}

#[test]
fn a_tileset_that_is_named_for_its_setting_says_nothing_of_its_tiles() {
    let layers = [layer("Ground", FLOOR), layer("Extra", LEDGE)];
    let named =
        |name: &str, layers| of_layers("", layers).replace(r#"name="tiles""#, &format!(r#"name="{name}""#));
    for name in ["slime_cave", "Treasure Island", "lava castle"] {
        assert_guessed(&named(name, &layers), "...... @..... ######", &["the layer `Extra` is not"]);
    }
    assert_guessed(&named("lava", &layers[..1]), "...... @..... ######", &[]);
    assert_guessed(
        &named("coins", &layers),
        "...... @..**. ######",
        &["the tile `coins` is taken for a pickup"],
    );
    let enemies = [layer("Ground", FLOOR), layer("Enemies", "...... ...#.. ......")];
    assert_guessed(&named("packed", &enemies), "...... @..w.. ######", &["the layer `Enemies` is played by"]);
}

#[test]
fn a_tile_among_the_walls_is_known_by_its_own_image() {
    let tiles = r#"<tile id="1"><image source="spikes.png"/></tile><tile id="2"><image source="waterTop.png"/></tile>"#;
    assert_eq!(drawn(&of_layers(tiles, &[layer("Ground", "...... ..1... ####2#")])), "...... @.^... ####.#");
}

#[test]
fn unknown_classes_of_tiles_share_one_warning() {
    let tiles = r#"<tile id="1" type="Daisy"/><tile id="2" type="Tulip"/><tile id="3" type="Rose"/>"#;
    let map = of_layers(tiles, &[layer("Ground", FLOOR), layer("Extra", "...... ..123. ......")]);
    let warning = "the tile `Daisy` is not understood, and plays no part, nor do `Rose`, `Tulip`;";
    assert!(matches!(&messages(&[("m.tmx", &map)])[..], [only] if only.starts_with(warning)));
}

#[test]
fn where_pictures_are_marked_as_solid_the_others_are_only_pictures() {
    let solid = properties(&[("bodyType", "string", "static")]);
    let picture = |cell, inside| shape(r#"gid="1""#, cell, (3, 1), inside);
    let ground = objects("Ground", &[picture((0, 3), &solid), picture((3, 3), &solid), picture((3, 1), "")]);
    assert_guessed(&of_layers("", &[ground]), "...... @..... ######", &[]);
}

#[test]
fn a_saw_stays_in_the_middle_of_its_track_and_a_platform_fills_its_own() {
    let moving = |name, row| shape(name, (1, row), (5, 1), &properties(&[("speed", "int", "60")]));
    let map = with_objects("Things", &[moving(r#"name="platform""#, 0), moving(r#"name="saw""#, 1)]);
    let guesses =
        ["the object `platform` is taken for", "the object `saw` is taken for spikes, in the middle"];
    assert_guessed(&map, ".===== @..^.. ######", &guesses);
}

#[test]
fn boxes_that_mark_rooms_are_not_the_ground() {
    let rooms = objects("Rooms", &[shape("", (0, 0), (3, 3), ""), shape("", (3, 0), (3, 3), "")]);
    assert_eq!(drawn(&of_layers("", &[layer("Tile Layer 1", FLOOR), rooms])), "...... @..... ######");
}

#[test]
fn of_nameless_layers_the_ground_is_what_objects_stand_on_or_else_has_the_most_floor() {
    let layers = [layer("Tile Layer 1", "####.. ####.. ####.."), layer("Tile Layer 2", FLOOR)];
    assert_eq!(drawn(&of_layers("", &layers)), "...... @..... ######");
    let (back, ground) = ("##...... ".repeat(8), ["........ ".repeat(6), "######## ".repeat(2)].concat());
    let layers = [layer("a", &back.replace("##.", "###")), layer("b", &ground)];
    assert!(drawn(&map((8, 8), "", &layers)).ends_with("..@..... ######## ########"));
}

#[test]
fn a_layer_named_as_walls_that_buries_the_player_is_the_back_wall_if_another_has_the_ground() {
    let back = layer("Walls", "###... ###... ###...");
    let both = of_layers("", &[back.clone(), layer("Ground", FLOOR)]);
    assert_guessed(&both, "...... @..... ######", &["the layer `Walls` is taken for scenery"]);
    assert!(drawn(&of_layers("", &[back])).ends_with("###..."));
    let sunk = map((6, 3), "", &[layer("Ground", FLOOR), layer("Bricks", LEDGE), player((0, 2))]);
    assert_eq!(drawn(&sunk), "...... @..##. ######");
}

#[test]
fn objects_named_platform_are_the_ground_if_they_lie_where_it_would() {
    let platform = |row| objects("Things", &[shape(r#"type="platform""#, (0, row), (6, 1), "")]);
    let guess = ["the object `platform` is taken for walls"];
    assert_guessed(&of_layers("", &[platform(2)]), "...... @..... ######", &guess);
    assert_eq!(drawn(&of_layers("", &[layer("Art", FLOOR), platform(0)])), "====== @..... ######");
}

#[test]
fn a_tile_may_say_how_it_collides_by_a_text_or_side_by_side() {
    let sides = |down| [("collideUp", "bool", "true"), ("collideDown", "bool", down)];
    let tiles = [
        marked(0, &[("collision", "string", "full")]),
        marked(1, &[("collision", "string", "oneway")]),
        marked(2, &[("collision", "string", "none")]),
        marked(3, &sides("false")),
        marked(4, &sides("true")),
        marked(5, &[("passable", "bool", "false")]),
    ];
    let map = of_layers(&tiles.concat(), &[layer("Map", "...... .12345 ######")]);
    assert_guessed(&map, "...... @=.=## ######", &[]);
}

#[test]
fn words_may_be_run_together() {
    for (name, glyph) in
        [("redslime", 'w'), ("NPCEnemy", 'w'), ("goldcoin", '*'), ("butterfly", '.'), ("monkey", '.')]
    {
        let map = with_objects("Things", &[object(&format!(r#"name="{name}""#), (3, 1))]);
        assert_eq!(drawn(&map), format!("...... @..{glyph}.. ######"), "{name}");
    }
    let layers = [layer("backgroundlayer", LEDGE), layer("groundlayer", FLOOR)];
    assert_guessed(&of_layers("", &layers), "...... @..... ######", &[]);
}
