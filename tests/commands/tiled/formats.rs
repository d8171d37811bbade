//! Each way that a map can be saved gives the same room, and each fault is placed.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::write::{GzEncoder, ZlibEncoder};
use gloam::internals::geometry::Facing;
use gloam::internals::level::RoomParamValue;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use super::*;

const PLAYED: &str = "#....# #@...# ######";

fn packed(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut packed, Default::default()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut packed, Default::default()).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    STANDARD.encode(packed)
}

fn with_data(data: &str) -> String {
    map(size(YARD), "", &[layer_of("Walls", size(YARD), data), player((1, 1))])
}

fn base64_data(ids: &[u32], compression: &str) -> String {
    format!(
        "<data encoding=\"base64\" compression=\"{compression}\">\n   {}\n  </data>",
        packed(ids, compression)
    )
}

pub fn json_yard() -> Value {
    json!({
        "type": "map", "orientation": "orthogonal", "width": 6, "height": 3, "tilewidth": 16, "tileheight": 16,
        "infinite": false, "tilesets": [{ "firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16 }],
        "layers": [
            { "type": "tilelayer", "name": "Walls", "width": 6, "height": 3, "data": tile_ids(YARD), "visible": true },
            { "type": "objectgroup", "name": "Things", "objects": [
                { "id": 1, "name": "", "type": "Player", "x": 16, "y": 16, "width": 16, "height": 16 },
            ]},
        ],
    })
}

/// The one error, with the start of the text that it points at.
fn fault(files: &[(&str, &str)]) -> String {
    let problems = draft(files, SCRIPT).problems();
    let [problem] = &problems[..] else { panic!("{problems:?}") };
    assert!(problem.is_error());
    let text =
        problem.excerpt.iter().flat_map(|line| line.chars()).skip(problem.position.column as usize - 1);
    format!("{} at `{}`: {}", problem.file, text.take(6).collect::<String>(), problem.message)
}

#[test]
fn every_encoding_and_compression_in_both_formats_gives_the_same_room() {
    // Flipped in each way.
    let ids: Vec<u32> = tile_ids(YARD).iter().zip(0..).map(|(&id, n)| id * (1 | (n % 16) << 28)).collect();
    let elements: String = ids
        .iter()
        .map(|id| if *id == 0 { "<tile/>".into() } else { format!("<tile gid=\"{id}\"/>") })
        .collect();
    assert_eq!(drawn(&with_data(&format!("<data>{elements}</data>"))), PLAYED);
    assert_eq!((drawn(&yard()), messages(&[("m.tmx", &yard())])), (PLAYED.into(), vec![]));
    assert_eq!(drawing(&room(&[("m.json", &json_yard().to_string())])), PLAYED);
    for compression in ["", "gzip", "zlib", "zstd"] {
        assert_eq!(drawn(&with_data(&base64_data(&ids, compression))), PLAYED, "{compression}");
        let mut map = json_yard();
        let layer = &mut map["layers"][0];
        (layer["encoding"], layer["compression"]) = (json!("base64"), json!(compression));
        layer["data"] = json!(packed(&ids, compression));
        assert_eq!(drawing(&room(&[("m.tmj", &map.to_string())])), PLAYED, "{compression}");
    }
}

#[test]
fn a_tileset_in_either_format_and_of_any_age_serves_a_map_in_either() {
    let spikes =
        properties(&[("isSpike", "bool", "true"), ("tint", "color", ""), ("big", "int", "4294967296")]);
    let xml = format!(
        r#"<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png"/><tile id="1">{spikes}</tile></tileset>"#
    );
    let sizes = r#""name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 4000000000"#;
    let json = format!(r#"{{{sizes}, "tiles": [{{"id": 1, "class": "spikes", "image": "../a.png"}}]}}"#);
    let old_json = format!(r#"{{{sizes}, "tileproperties": {{"1": {{"lethal": "true"}}}}}}"#);
    let cells = "#....# #..1.# ######";
    for (path, tileset) in [("../sets/t.tsx", xml), ("t.tsj", json), ("t.json", old_json)] {
        let embedded = r#"name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="4""#;
        let source = format!("source=\"{}\"", path.replace('/', "\\"));
        let xml_map =
            map(size(cells), "", &[layer("Walls", cells), player((1, 1))]).replace(embedded, &source);
        let mut json_map = json_yard();
        (json_map["tilesets"], json_map["layers"][0]["data"]) =
            (json!([{ "firstgid": 1, "source": path }]), json!(tile_ids(cells)));
        for map in [("m.tmx", &*xml_map), ("m.tmj", &json_map.to_string())] {
            assert_eq!(drawing(&room(&[map, (path, &tileset)])), "#....# #@.^.# ######", "{path}");
            assert_eq!(drawing(&room(&[map])), "#....# #@.#.# ######");
            assert!(messages(&[map])[0].starts_with("there is no tileset"));
        }
    }
}

#[test]
fn an_object_takes_what_it_lacks_from_its_template_and_its_tile() {
    let tile = format!(
        r#"<tile id="0" type="wolf">{}</tile>"#,
        properties(&[("patience", "int", "5"), ("label", "string", "7")])
    );
    let tileset = format!(r#"<tileset name="t" tilewidth="16" tileheight="16">{tile}</tileset>"#);
    let xml =
        r#"<template><tileset firstgid="1" source="../t.tsx"/><object gid="1" template="a.tx"/></template>"#;
    let json = json!({ "type": "template", "object": { "name": "cave_bat", "point": true } }).to_string();
    let things = [
        r#"<object template="parts/a.tx" x="32" y="32"/>"#.into(),
        format!(
            r#"<object template="parts/a.tx" x="48" y="32">{}</object>"#,
            properties(&[("patience", "string", "0.1")])
        ),
        r#"<object template="parts/b.tj" x="70" y="32"/><object template="coin.tx" x="70" y="8"/>"#.into(),
        r#"<object class="wolf" gid="2147483649" x="16" y="16"/>"#.into(),
    ];
    let map = map(size(YARD), "", &[layer("Walls", YARD), player((1, 1)), objects("More", &things)]);
    let room = room(&[("m.tmx", &map), ("t.tsx", &tileset), ("parts/a.tx", xml), ("parts/b.tj", &json)]);
    assert_eq!((drawing(&room).as_str(), room.spawns[0].facing), ("#w..*# #@wwc# ######", Facing::Left));
    let params = |patience| {
        [
            ("label".into(), RoomParamValue::Text("7".into())),
            ("patience".into(), RoomParamValue::Number(patience)),
        ]
    };
    assert_eq!(
        (&room.spawns[1].params[..], &room.spawns[2].params[..]),
        (&params(5.0)[..], &params(0.1)[..])
    );
}

#[test]
fn groups_add_their_offsets_and_lend_their_names() {
    let group =
        |attributes: &str, inside: &[String]| format!("<group {attributes}>{}</group>", inside.concat());
    let shifted = group(r#"name="b" offsetx="16""#, &[layer("Ground", "#... .... ...."), player((0, 0))]);
    let layers = [
        group(r#"name="Background""#, &[layer("Ground", "#### #### ....")]),
        group(r#"name="a" offsetx="16" offsety="16""#, &[shifted.replace(r#"y="0""#, r#"y="-16""#)]),
        group(r#"name="Collision""#, &[layer("one", ".... .... ####")]),
    ];
    assert_eq!(drawn(&map((4, 3), "", &layers)), "..@. ..#. ####");
}

#[test]
fn a_cell_is_one_tile_whatever_its_shape() {
    let tall =
        yard().replacen(r#"tileheight="16""#, r#"tileheight="48""#, 1).replace(r#"y="16""#, r#"y="80""#);
    assert_eq!(drawn(&tall), PLAYED);
}

#[test]
fn an_infinite_map_is_as_large_as_what_is_drawn_with_room_to_jump() {
    let infinite = |chunks: &[((i32, i32), &str)]| {
        let chunk = |&((x, y), cells): &(_, &str)| {
            let (cols, rows) = size(cells);
            format!(
                r#"<chunk x="{x}" y="{y}" width="{cols}" height="{rows}">{}</chunk>"#,
                csv(&tile_ids(cells))
            )
        };
        let data = format!(r#"<data encoding="csv">{}</data>"#, chunks.iter().map(chunk).collect::<String>());
        map((30, 20), "", &[layer_of("Walls", (30, 20), &data), player((-1, -17))])
            .replace(r#"infinite="0""#, r#"infinite="1""#)
    };
    assert_eq!(
        drawn(&infinite(&[((0, -18), "##.. .#.. ##.."), ((-3, -18), ".## .#. .##")])),
        "#### #@.# ####"
    );
    assert_eq!(drawn(&infinite(&[((-1, -16), "##")])), ".. .. .. .. .. @. ##");
    let far_apart = infinite(&[((0, 0), "#"), ((99_999_999, 0), "#")]);
    assert!(fault(&[("m.tmx", &far_apart)]).contains("over the limit of 1024 cells on a side"));
}

#[test]
fn a_worlds_maps_are_joined_where_they_touch() {
    let west = map((3, 2), "", &[layer("Walls", "#.. ###"), player((1, 0))]);
    let east = map((3, 2), "", &[layer("Walls", "..# ###")]);
    let listed = json!({ "maps": [
        { "fileName": "far/m_1_0.tmx", "x": 48, "y": 0 }, { "fileName": "m_0_0.tmx" }, { "fileName": "gone.tmx" },
    ]});
    let patterned =
        json!({ "patterns": [{ "regexp": r"m_(\d+)_(\d+)\.tmx", "multiplierX": 48, "offsetY": 7 }] });
    for (world, warnings) in [(listed, 1), (patterned, 0)] {
        let world = world.to_string();
        let maps = [("m_0_0.tmx", &*west), ("m_1_0.tmx", &east), ("far/m_1_0.tmx", &east)];
        let files = [&[("w.world", &*world), (".", "m_0_0.tmx\nm_1_0.tmx\nother.tmx\n")], &maps[..]].concat();
        let mut game = draft(&files, SCRIPT).start();
        game.hold(60, "right");
        assert_eq!((game.player_room(), messages(&files).len()), ("m_1_0", warnings));
    }
}

#[test]
fn a_world_may_mix_every_kind_of_file() {
    let content = draft(&EVERY_KIND_OF_FILE, SCRIPT).content();
    let rooms: Vec<_> = content.rooms().map(|(_, room)| drawing(room)).collect();
    assert_eq!(rooms, ["#....H #@./#w ######", "#### .@^# ####"]);
    assert_eq!(content.rooms().map(|(_, room)| room.embers.len()).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn each_fault_is_named_where_it_is() {
    let (ids, walls) = (tile_ids(YARD), "the layer `Walls`");
    let nested = ["<group>".repeat(40), "</group>".repeat(40)].concat();
    for (map, expected) in [
        (
            yard().replace("orthogonal", "isometric"),
            "`<map v`: this map is isometric, and Gloam plays only orthogonal maps".into(),
        ),
        (
            yard().replacen(r#"width="6""#, r#"width="1025""#, 1),
            "`<map v`: this map is 1025 by 3 cells, over the limit of 1024".into(),
        ),
        (yard().replace(r#"x="16""#, r#"x="16,5""#), "`<objec`: `x` must be a number".into()),
        (yard().replace(r#"x="16""#, r#"x="NaN""#), "`<objec`: `x` must be a number".into()),
        (yard().replace("</layer>", "</lair>"), "`</lair`: this is not XML as Tiled writes it".into()),
        (yard().replace("</map>\n", ""), "``: this file is cut short".into()),
        (yard().replace("</map>", &nested), "`<group`: this is nested past the limit of 32 deep".into()),
        (
            with_data(r#"<data encoding="csv">1,0</data>"#),
            format!("`<data `: {walls} holds 2 cells, but its size gives it 18"),
        ),
        (
            with_data(r#"<data encoding="csv">1,x</data>"#),
            format!("`<data `: {walls} holds `x`, which is no tile's id"),
        ),
        (
            with_data(&base64_data(&ids, "lzma")),
            format!("`<data `: {walls} has the unknown compression `lzma`"),
        ),
        (
            with_data(&base64_data(&ids, "gzip").replace("gzip", "zstd")),
            format!("`<data `: {walls} is damaged"),
        ),
        (
            with_data(&base64_data(&[0; 100_000], "zlib")),
            format!("`<data `: {walls} holds more than the 18 cells"),
        ),
        (
            map((6, 3), "", &[layer_of("Walls", (99_999, 99_999), "<data/>")]),
            "`<layer`: the layers unpack to more than the limit".into(),
        ),
    ] {
        let (fault, expected): (_, String) = (fault(&[("m.tmx", &map)]), expected);
        assert!(fault.starts_with(&format!("m.tmx at {expected}")), "{fault}");
    }
    let mut map = json_yard();
    map["layers"][1]["objects"] = json!(4321);
    assert_eq!(
        fault(&[("m.tmj", &map.to_string())]),
        "m.tmj at `4321}]`: this is not as Tiled writes it: expected a list"
    );
    map = json_yard();
    map["tilesets"][0]["source"] = json!("t.tsx");
    let files = [("m.tmj", &*map.to_string()), ("t.tsx", r#"<tileset name="t"/>"#)];
    assert_eq!(fault(&files), "t.tsx at `<tiles`: this tileset has no `tilewidth`");
    assert_eq!(fault(&[files[0], ("t.tsx", "secret")]), "t.tsx at ``: this is not a Tiled tileset");
    let world = r#"{"patterns": [{"regexp": "m(\\d)"}]}"#;
    assert!(fault(&[("w.world", world)]).ends_with("needs two groups, for a map's x and y"));
}

#[test]
fn json_from_a_script_may_have_points_in_its_ids_and_a_comment_is_an_error_in_its_place() {
    let clean = json_yard().to_string();
    let pointed = clean.replace("1,0,0", "1.0,0.0,0.0");
    assert!(pointed != clean && drawing(&room(&[("m.json", &pointed)])) == drawn(&yard()));
    let problem = draft(&[("m.json", &format!("\n// mine\n{clean}"))], SCRIPT).problems().remove(0);
    assert!(problem.position.line == 2 && problem.message.contains("not as Tiled writes it"), "{problem:?}");
}
