//! Tiled maps, drawn as text and written as Tiled would.

use std::rc::Rc;

use gloam::internals::content::ParsedMapProject;
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::level::import::ImportSourceFiles;

use super::Draft;

pub const GRID: i32 = 16;

/// A map whose first tileset is called `tiles`, and has the `<tile>` elements in `tiles`.
pub fn map((cols, rows): (usize, usize), tiles: &str, layers: &[String]) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="{cols}" height="{rows}" tilewidth="16" tileheight="16" infinite="0">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="4">{tiles}</tileset>
{}
</map>
"#,
        layers.join("\n")
    )
}

/// `.` is no tile, `#` is the first, and a digit is the tile with that id.
pub fn tile_ids(drawing: &str) -> Vec<u32> {
    let id = |glyph: char| glyph.to_digit(10).map_or(u32::from(glyph == '#'), |id| id + 1);
    drawing.split_whitespace().flat_map(str::chars).map(id).collect()
}

pub fn csv(ids: &[u32]) -> String {
    ids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

pub fn size(drawing: &str) -> (usize, usize) {
    let rows: Vec<&str> = drawing.split_whitespace().collect();
    (rows[0].len(), rows.len())
}

pub fn layer(name: &str, drawing: &str) -> String {
    layer_of(name, size(drawing), &format!(r#"<data encoding="csv">{}</data>"#, csv(&tile_ids(drawing))))
}

pub fn layer_of(name: &str, (cols, rows): (usize, usize), inside: &str) -> String {
    format!(r#" <layer name="{name}" width="{cols}" height="{rows}">{inside}</layer>"#)
}

pub fn objects(name: &str, objects: &[String]) -> String {
    format!(" <objectgroup name=\"{name}\">\n{}\n </objectgroup>", objects.join("\n"))
}

/// A rectangle of one cell.
pub fn object(attributes: &str, cell: (i32, i32)) -> String {
    shape(attributes, cell, (1, 1), "")
}

pub fn shape(attributes: &str, (col, row): (i32, i32), (cols, rows): (i32, i32), inside: &str) -> String {
    let [x, y, width, height] = [col, row, cols, rows].map(|cells| cells * GRID);
    format!(r#"  <object {attributes} x="{x}" y="{y}" width="{width}" height="{height}">{inside}</object>"#)
}

/// Each is a name, a type and a value.
pub fn properties(list: &[(&str, &str, &str)]) -> String {
    let property =
        |(name, kind, value): &_| format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#);
    format!("<properties>{}</properties>", list.iter().map(property).collect::<String>())
}

/// A game of a script and files in memory: the project, and then its mapping and its other files, by their paths.
pub fn draft(files: &[(&str, &str)], script: &str) -> Draft {
    let find =
        |path: &str| files.iter().find(|file| file.0 == path).map(|(name, text)| SourceFile::new(name, text));
    let (name, text) = files[0];
    let file = ParsedMapProject::new(ImportSourceFiles {
        project: &SourceFile::new(name, text),
        defaults: find("assets/ldtk.ron").as_ref(),
        mapping: find(&format!("{name}.ron")).as_ref(),
        fetch: &mut |path| find(path).map(Ok),
    });
    let mut draft = Draft::default().script(script);
    draft.sources.start = (file.start.clone().unwrap_or_default(), name.into());
    draft.sources.add_project(Rc::new(file));
    draft
}
