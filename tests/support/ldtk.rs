//! LDtk projects, drawn as text and written as LDtk would.

use serde_json::{Value, json};

/// The glyph and the name of each IntGrid value, from 1.
pub const VALUES: [(char, &str); 7] = [
    ('#', "Walls"),
    ('H', "LADDER"),
    ('=', "one_way_platform"),
    ('^', "spikes"),
    ('~', "water"),
    ('/', "up"),
    ('\\', "down"),
];
pub const ENTITIES: [(char, &str); 4] = [('@', "Player"), ('m', "Mob"), ('*', "Item"), ('c', "Chest")];
pub const GRID: i32 = 16;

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

pub fn level(name: &str, (left, top): (i32, i32), tiles: &str) -> Value {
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
pub fn entity(name: &str, col: i32, row: i32) -> Value {
    json!({ "__identifier": name, "px": [col * GRID + GRID / 2, (row + 1) * GRID], "__pivot": [0.5, 1], "width": GRID, "height": GRID })
}

/// A drawing cut into levels of `size`, each named by the column and row of its corner.
pub fn cut(tiles: &str, (width, height): (usize, usize)) -> Value {
    let rows: Vec<&str> = tiles.split_whitespace().collect();
    let mut levels = Vec::new();
    for (band, top) in rows.chunks(height).zip((0..).step_by(height)) {
        for left in (0..rows[0].len()).step_by(width) {
            let part: Vec<&str> = band.iter().map(|row| &row[left..row.len().min(left + width)]).collect();
            levels.push((format!("{left},{top}"), (left as i32, top), part.join(" ")));
        }
    }
    project(
        &levels
            .iter()
            .map(|(name, corner, tiles)| (name.as_str(), *corner, tiles.as_str()))
            .collect::<Vec<_>>(),
    )
}
