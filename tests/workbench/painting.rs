//! A brush changes its cells and the legend, and not a byte besides.

use gloam::internals::diagnostic::SourceFile;
use gloam::internals::geometry::Cell;
use gloam::internals::level::{Brush, LegendItem, Room, Tile, paint_room, read_room};
use gloam::internals::workbench::{Stroke, StrokeShape, UndoDirection};

use crate::documents::{Editing, ROOM};

fn painted(text: &str, brush: Brush, cells: &[(i32, i32)]) -> String {
    let cells: Vec<_> = cells.iter().map(|&(col, row)| Cell::new(col, row)).collect();
    let text = paint_room(&SourceFile::new(ROOM, text), &brush, &cells).unwrap();
    let mut problems = Vec::new();
    assert!(
        read_room("start", &SourceFile::new(ROOM, &text), &mut problems).is_some(),
        "{text}\n{problems:?}"
    );
    text
}

#[test]
fn cells_change_however_the_tiles_are_written() {
    for (before, glyph, after) in [
        (
            "// é \"\n(tiles: r\"\n\t#..\n\n  @ .  \n\") // #",
            '\\',
            "// é \"\n(tiles: r\"\n\t#..\n\n  @\\.  \n\") // #",
        ),
        (
            r##"(tiles: r#"...
                        @.."#)"##,
            '#',
            r##"(tiles: r#"...
                        @#."#)"##,
        ),
        (r#"(tiles: "\\\u{2e}.\n\x40\u{2e}.")"#, '\\', r#"(tiles: "\\\u{2e}.\n\x40\\.")"#),
        (r#"(tiles: "...\n@ .")"#, '.', r#"(tiles: "...\n@ .")"#),
        (r#"(tiles: "@..\n...")"#, '@', r#"(tiles: "...\n.@.")"#),
        (r#"(tiles: "H..\n...", placed: {'@': [(0, 0)]})"#, '@', r#"(tiles: "H..\n.@.", placed: {'@': []})"#),
        (
            r#"(tiles: "...\n.H.", placed: {'*': [(1, 1), (0, 0)]})"#,
            '.',
            r#"(tiles: "...\n...", placed: {'*': [(0, 0)]})"#,
        ),
    ] {
        assert_eq!(painted(before, Brush::Glyph(glyph), &[(1, 1), (9, 1), (-1, 0)]), after);
    }
}

#[test]
fn the_legend_gains_an_entry_in_the_style_around_it() {
    for (before, after) in [
        (r#"(tiles: "@.")"#, r#"(tiles: "@w", legend: { 'w': Creature("wolf") })"#),
        (
            "(\n  tiles: \"@.\" // a, b\n) // )",
            "(\n  tiles: \"@w\", // a, b\n  legend: { 'w': Creature(\"wolf\") },\n) // )",
        ),
        (r#"(legend: {}, tiles: "@.")"#, r#"(legend: {'w': Creature("wolf")}, tiles: "@w")"#),
        (
            r#"(tiles: "@.", legend: { 'x': Creature( "wolf" ) })"#,
            r#"(tiles: "@x", legend: { 'x': Creature( "wolf" ) })"#,
        ),
        (
            "(tiles: \"@.\", arrivals: {'W': (0, 0)}, legend: {\n\t'w': Shelter // }\n})",
            "(tiles: \"@o\", arrivals: {'W': (0, 0)}, legend: {\n\t'w': Shelter, // }\n\t'o': Creature(\"wolf\"),\n})",
        ),
    ] {
        assert_eq!(painted(before, Brush::Item(LegendItem::Creature("wolf".into())), &[(1, 0)]), after);
    }
    assert!(
        painted(r#"(tiles: "@.")"#, Brush::Item(LegendItem::PLAIN_LIGHT), &[(1, 0)]).contains("'l': Light(")
    );
    let outside = painted(r#"(tiles: "@.")"#, Brush::Item(LegendItem::Shelter), &[(5, 0)]);
    assert_eq!(outside, r#"(tiles: "@.")"#);
}

impl Editing {
    fn room(&self) -> Room {
        self.runner.latest_content().unwrap().rooms().next().unwrap().1.clone()
    }

    fn stroke(&mut self, brush: Brush, shape: StrokeShape, path: &[(i32, i32)]) -> Result<(), String> {
        let (room, mut cells) = (self.room(), path.iter().map(|&(col, row)| Cell::new(col, row)));
        let first = cells.next().unwrap();
        let mut stroke = Stroke::begin(&room, (brush, shape), first, &mut self.documents, &mut self.runner)?;
        for cell in cells {
            stroke.move_to(cell, &mut self.documents);
            self.settle();
        }
        let outcome = stroke.finish(&mut self.documents, &mut self.runner);
        self.settle();
        outcome
    }
}

#[test]
fn a_stroke_is_one_undo_step_and_the_graph_follows_it() {
    let mut game = Editing::of(Editing::yard());
    let before = game.folder.read(ROOM);
    let can_stand = |game: &Editing| {
        let graph = &game.runner.world().unwrap().creature(1).unwrap().on_screen().unwrap().graph;
        graph.place_at(Cell::new(16, 2)).is_some()
    };
    game.stroke(Brush::Glyph('='), StrokeShape::Freehand, &[(14, 3), (15, 3), (18, 3)]).unwrap();
    assert!(
        can_stand(&game)
            && (14..=18).all(|col| game.room().terrain.tile(Cell::new(col, 3)) == Tile::Platform)
    );
    game.documents.with_latest_step(UndoDirection::Undo).unwrap().step(UndoDirection::Undo);
    game.settle();
    assert!(!can_stand(&game) && game.document(ROOM).text() == before);

    game.stroke(Brush::Glyph('*'), StrokeShape::Rectangle, &[(3, 1), (9, 3), (4, 2)]).unwrap();
    let hound = Brush::Item(LegendItem::Creature("hound".into()));
    game.stroke(hound, StrokeShape::Freehand, &[(6, 4), (8, 4)]).unwrap();
    assert_eq!((game.room().embers.len(), game.runner.world().unwrap().creatures().len()), (4, 2));
    game.save().unwrap();
    assert!(game.folder.read(ROOM).contains("#.@.....h..........h...#"));
}

#[test]
fn a_stroke_that_would_break_the_room_says_why_and_leaves_nothing() {
    let mut game = Editing::of(Editing::yard());
    let why = game.stroke(Brush::Glyph('#'), StrokeShape::Freehand, &[(5, 4), (4, 4), (1, 4)]).unwrap_err();
    assert!(why.contains("needs an '@'"), "{why}");
    assert_eq!((game.room().terrain.tile(Cell::new(4, 4)), game.runner.errors()), (Tile::Air, vec![]));
    assert!(
        game.documents.unsaved().next().is_none()
            && game.documents.with_latest_step(UndoDirection::Undo).is_none()
    );
}

#[test]
fn an_imported_room_says_where_to_edit_it() {
    let folder = Editing::yard();
    std::fs::remove_file(folder.path(ROOM)).unwrap();
    folder.write("levels/start.ldtk", include_str!("../frozen/v1/levels/below.ldtk"));
    let why = Editing::of(folder).stroke(Brush::Glyph('#'), StrokeShape::Freehand, &[(1, 1)]).unwrap_err();
    assert!(why.contains("levels/start.ldtk is imported"), "{why}");
}
