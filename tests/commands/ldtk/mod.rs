//! LDtk projects, drawn as text and written as LDtk would.

mod calls;
mod reading;
mod samples;
mod seams;
mod writing;

use std::rc::Rc;

use gloam::internals::content::ParsedLdtkProject;
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::level::import::ImportSourceFiles;
use serde_json::{Value, json};

use crate::support::Draft;

/// The glyph and the name of each IntGrid value, from 1.
const VALUES: [(char, &str); 7] = [
    ('#', "Walls"),
    ('H', "LADDER"),
    ('=', "one_way_platform"),
    ('^', "spikes"),
    ('~', "water"),
    ('/', "up"),
    ('\\', "down"),
];
const ENTITIES: [(char, &str); 4] = [('@', "Player"), ('m', "Mob"), ('*', "Item"), ('c', "Chest")];
const GRID: i32 = 16;

/// Each level is a name, the column and row of its corner, and a drawing.
pub fn project(levels: &[(&str, (i32, i32), &str)]) -> Value {
    let values: Vec<Value> = VALUES
        .iter()
        .zip(1..)
        .map(|((_, name), value)| json!({ "value": value, "identifier": name }))
        .collect();
    json!({
        "jsonVersion": "1.5.3", "defaultGridSize": GRID, "worldLayout": "Free", "worlds": [],
        "defs": {
            "layers": [{ "__type": "IntGrid", "identifier": "Collisions", "gridSize": GRID, "intGridValues": values }],
            "entities": ENTITIES.map(|(_, name)| json!({ "identifier": name, "width": GRID, "height": GRID })),
        },
        "levels": levels.iter().map(|&(name, corner, tiles)| level(name, corner, tiles)).collect::<Vec<_>>(),
    })
}

fn level(name: &str, (left, top): (i32, i32), tiles: &str) -> Value {
    let rows: Vec<&str> = tiles.split_whitespace().collect();
    let cells = || {
        rows.iter()
            .zip(0..)
            .flat_map(|(text, row)| text.chars().zip(0..).map(move |(glyph, col)| (glyph, col, row)))
    };
    let value = |glyph| VALUES.iter().position(|&(known, _)| known == glyph).map_or(0, |index| index + 1);
    let standing = cells().filter_map(|(glyph, col, row)| {
        Some(entity(ENTITIES.iter().find(|known| known.0 == glyph)?.1, col, row))
    });
    json!({
        "identifier": name, "worldX": left * GRID, "worldY": top * GRID, "worldDepth": 0,
        "pxWid": rows[0].len() as i32 * GRID, "pxHei": rows.len() as i32 * GRID, "externalRelPath": null,
        "layerInstances": [
            { "__identifier": "Entities", "__gridSize": GRID, "entityInstances": standing.collect::<Vec<_>>() },
            { "__identifier": "Collisions", "__gridSize": GRID, "__cWid": rows[0].len(),
              "intGridCsv": cells().map(|(glyph, ..)| value(glyph)).collect::<Vec<_>>() },
        ],
    })
}

/// One cell in size, and held by the middle of its feet.
fn entity(name: &str, col: i32, row: i32) -> Value {
    json!({ "__identifier": name, "px": [col * GRID + GRID / 2, (row + 1) * GRID], "__pivot": [0.5, 1], "width": GRID, "height": GRID })
}

fn add(project: &mut Value, level: usize, entity: Value) {
    project["levels"][level]["layerInstances"][0]["entityInstances"].as_array_mut().unwrap().push(entity);
}

fn with_fields(mut entity: Value, fields: Value) -> Value {
    let field = |(name, value)| json!({ "__identifier": name, "__value": value });
    entity["fieldInstances"] = fields.as_object().unwrap().iter().map(field).collect();
    entity
}

/// A game of the project's text, the text of the mapping beside it, and a script.
pub fn draft(project: &str, mapping: &str, script: &str) -> Draft {
    let defaults = SourceFile::new("assets/ldtk.ron", include_str!("../../../assets/ldtk.ron"));
    let (project, mapping) = (&SourceFile::new("w.ldtk", project), SourceFile::new("w.ldtk.ron", mapping));
    let file = ParsedLdtkProject::new(ImportSourceFiles {
        project,
        defaults: Some(&defaults),
        mapping: Some(&mapping),
        fetch: &mut |_| None,
    });
    let mut draft = Draft::default().script(script);
    draft.sources.start = (file.start.clone().unwrap_or_default(), "w.ldtk".into());
    draft.sources.add_project(Rc::new(file));
    draft
}
