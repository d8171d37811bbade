//! `ron` blocks, each checked as the file that its first line names.

use egui_macroquad::egui::FontDefinitions;

use super::{lone_snippets, path_of};
use crate::support::folder::GameFolder;
use crate::support::images::{self, Aseprite};
use crate::support::tiled;

const SCRIPT: &str = r#"personality("wolf", #{}); personality("shambler", #{ params: #{ beat: 1 } });"#;

/// A map with everything that the example of a mapping names.
fn cave() -> String {
    let walls = "........ ........ ........ ########";
    let mut layers = vec![tiled::layer("Walls", walls)];
    for (name, row) in
        [("lava", ".......#"), ("acid", ".......#"), ("water", "......#."), ("Ledges", "3.......")]
    {
        layers.push(tiled::layer(name, &format!("........ ........ {row} ........")));
    }
    let names = ["Player", "Mob", "Chest", "Switch", "Bars"].iter().zip(1..);
    let objects: Vec<_> =
        names.map(|(name, col)| tiled::object(&format!("name=\"{name}\""), (col, 2))).collect();
    layers.push(tiled::objects("Things", &objects));
    tiled::map(tiled::size(walls), "", &layers).replace("name=\"tiles\"", "name=\"Collisions\"")
}

/// Writes the other files that a snippet names.
fn supply(folder: &GameFolder, snippet: &str) {
    let green = [0, 200, 0, 255];
    let sheet = images::png(16, 16, |_, _| green);
    let files: [(&str, &str, Vec<u8>); 7] = [
        (
            "\"cellar\"",
            "levels/cellar.ron",
            r#"(tiles: "b..", legend: {'b': Exit(room: "start", glyph: 'a')})"#.into(),
        ),
        ("\"east\"", "levels/east.ron", r#"(tiles: "...\n...\n###", neighbours: {"start": (-8, 0)})"#.into()),
        ("cave.tmx", "cave.tmx", cave().into()),
        ("mine.ttf", "assets/mine.ttf", FontDefinitions::default().font_data["Hack"].font.to_vec()),
        ("hero.aseprite", "assets/sprites/hero.aseprite", Aseprite::new(16, 16, 100).filled(green).bytes()),
        ("coin.png", "assets/sprites/coin.png", sheet.clone()),
        ("flag.png", "assets/sprites/flag.png", sheet),
    ];
    for (_, path, contents) in files.iter().filter(|(name, ..)| snippet.contains(name)) {
        folder.write(path, contents);
    }
}

#[test]
fn every_ron_block_checks_clean_as_the_file_that_it_names() {
    for (page, snippets) in lone_snippets("ron") {
        for snippet in snippets {
            let (folder, path) = (GameFolder::new("@..", "", SCRIPT), path_of(&snippet));
            supply(&folder, &snippet);
            let map = path.strip_suffix(".ron").filter(|map| map.ends_with(".tmx"));
            let check = map.map_or("check".to_owned(), |map| format!("check --level {map}"));

            folder.write(path, &snippet);
            let run = folder.run(&check);
            assert!(run.status == 0 && run.err.contains(" 0 warnings"), "{page}: {}{}", run.out, run.err);

            folder.write(path, "(no_such_field: 1)");
            assert_eq!(folder.run(&check).status, 1, "{page}: the game does not read {path}");
        }
    }
}
