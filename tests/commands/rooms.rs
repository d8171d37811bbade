//! Room files, good and bad.

use gloam::internals::diagnostic::SourceFile;
use gloam::internals::geometry::Cell;
use gloam::internals::level::{Tile, read_room};

use crate::support::{Draft, rendered, room};

/// The place and message of the file's only problem.
fn problem(text: &str) -> String {
    let mut problems = Vec::new();
    assert!(read_room("r", &SourceFile::new("r.ron", text), &mut problems).is_none());
    assert_eq!(problems.len(), 1, "{}", rendered(&problems));
    format!("{}:{} {}", problems[0].position.line, problems[0].position.column, problems[0].message)
}

#[test]
fn blank_lines_and_margins_are_ignored_and_a_space_is_air() {
    let room = room("\n\n\t#. #  \n\n   #é@#\n", "'é': Marker(\"m\")");
    assert_eq!((room.terrain.width(), room.terrain.height()), (4, 2));
    assert_eq!(
        (room.terrain.tile(Cell::new(2, 0)), room.terrain.tile(Cell::new(4, 0))),
        (Tile::Air, Tile::Solid)
    );
    assert_eq!((room.start, room.markers[0].cell), (Some(Cell::new(2, 1)), Cell::new(1, 1)));
}

#[test]
fn an_exit_that_spans_cells_is_arrived_at_by_its_lowest_then_leftmost() {
    assert_eq!(room("aaa\n.aa\n...", "'a': Exit(room: \"x\", glyph: 'b')").arrivals[&'a'], Cell::new(1, 1));
}

#[test]
fn a_placed_glyph_keeps_the_tile_under_it_unless_it_is_a_block() {
    let text = r#"(tiles: "HH*", legend: {'g': Gate("g")}, placed: {'*': [(0, 0), (2, 0)], 'g': [(1, 0)]})"#;
    let room = read_room("r", &SourceFile::new("r.ron", text), &mut Vec::new()).unwrap();
    assert_eq!(room.terrain.glyph_rows(), [['H', '#', '.']]);
    assert_eq!(room.embers, [Cell::new(0, 0), Cell::new(2, 0)]);
}

#[test]
fn each_mistake_is_named_with_its_place() {
    for (text, expected) in [
        ("(tiles: r\"\n  ...\n  ..\n  ...\n\")", "3:3 row 1 is 2 cells long, but the other rows are 3"),
        ("(tiles: r\"\n  ..\n  ...\n  ...\n\")", "2:3 row 0 is 2 cells long, but the other rows are 3"),
        ("(tiles: r\"\n  ..x\n\")", "2:5 the glyph 'x' at 2,0 is not in the legend"),
        ("(tiles: \"@@\")", "1:11 there is a second '@' at 1,0; keep one"),
        ("(tiles: \"p.\", legend: {'p': Pipe})", "1:10 a pipe has two ends, but the room has 1 of 'p'"),
        ("(tiles: \".\", legend: {'x': Shelter,\n'x': Crumble})", "2:6 the glyph 'x' is defined twice"),
        ("(tiles: \".\", legend: {'#': Shelter})", "1:28 the glyph '#' is built in; choose another"),
        (
            "(tiles: \"x\",\nlegend: {'x': Creture(\"a\")})",
            "2:15 unknown name `Creture`; did you mean `Creature`?",
        ),
        ("(tile: \".\")", "1:2 a room has no field `tile`; did you mean `tiles`?"),
        ("(tiles: \"x\", legend: {'x': Gate(door)})", "1:33 expected string; write it like Gate(\"name\")"),
        ("(tiles: \"..\", placed: {'*': [(2, 0)]})", "1:23 the cell 2,0 of '*' is outside the room"),
        ("(tiles: \"..\", placed: {'x': [(1, 0)]})", "1:11 the glyph 'x' at 1,0 is not in the legend"),
        ("(tiles: \"..\", arrivals: {'a': (0, -1)})", "1:25 the cell 0,-1 of 'a' is outside the room"),
        ("(legend: {})", "1:1 a room needs `tiles`"),
        ("(tiles: \"\")", "1:9 `tiles` has no rows"),
        (
            "(version: 2, shape: 1)",
            "1:11 this file is format version 2, from a newer Gloam; this one reads up to 1",
        ),
        ("(tiles: “.”)", "1:9 this is a curly quote; type a straight one (\")"),
        (
            "(tiles: \"L\", legend: {'L': Lift(travel: (0, 3))})",
            "1:10 the lift at 0,0 travels out of the room",
        ),
        (
            "(tiles: \"x\", legend: {'x': Exit(room: \"../up\", glyph: 'a')})",
            "1:28 `../up` is not a room's name; an exit names a file in the same folder, without .ron",
        ),
    ] {
        assert_eq!(problem(text), expected);
    }
    assert!(problem(&format!("(tiles: \"{}\")", ".".repeat(1025))).contains("limit of 1024 cells"));
    let crowd = "\"x\": (1, 0),".repeat(129);
    assert!(problem(&format!("(tiles: \".\", neighbours: {{{crowd}}})")).contains("limit of 128 neighbours"));
}

#[test]
fn rooms_are_checked_against_one_another_and_against_the_scripts() {
    let messages =
        |draft: Draft| draft.problems().into_iter().map(|problem| problem.message).collect::<Vec<_>>();
    let leaving =
        |exit: &str| Draft::new("@a", &format!("'a': Exit({exit})"), "").room("cellar", "b", "'b': Shelter");
    assert_eq!(
        messages(leaving("room: \"celar\", glyph: 'b'")),
        ["the exit 'a' leads nowhere: there is no room `celar`; did you mean `cellar`?"]
    );
    assert_eq!(
        messages(leaving("room: \"cellar\", glyph: 'c'")),
        ["the exit 'a' leads nowhere: the room `cellar` has no glyph 'c' of its own"]
    );
    assert_eq!(
        messages(Draft::new("..", "", "")),
        ["this room is played from, so it needs an '@' where the player starts"]
    );
    assert!(messages(Draft::new("@w", crate::LEGEND, ""))[0].contains("`walker`"));
}

#[test]
fn a_byte_order_mark_crlf_and_utf_16_change_nothing() {
    let clean = "(tiles: r\"\n.é\n@.\n\", legend: {'é': Shelter})";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf_16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &utf_16] {
        assert_eq!(SourceFile::decode("r.ron", bytes), Ok(SourceFile::new("r.ron", clean)));
    }
    let latin_1 = SourceFile::decode("r.ron", b"(\n// caf\xe9\n)").unwrap_err();
    assert_eq!((latin_1.position.line, latin_1.position.column), (2, 7));
}
