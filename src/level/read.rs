//! A room file into a [`Room`].

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault};

use super::grid::GlyphGrid;
use super::legend::{self, EMBER_GLYPH, Legend, START_GLYPH};
use super::room::{RoomSourceLocation, arrival_cell};
use super::seams::MAX_NEIGHBOURS;
use super::{NeighbourDeclaration, Room, Terrain, Tile};
use crate::diagnostic::{self, Problem, RonMapEntries, RonReader, SourceFile, has_errors, too_many_errors};
use crate::geometry::Cell;
use crate::hashing::ContentHasher;

pub const MAX_SIDE: usize = 1024;
pub const MAX_ROOMS: usize = 10_000;
const FORMAT_VERSION: u32 = 1;
pub const FIELDS: [&str; 8] =
    ["version", "tiles", "legend", "theme", "pits", "placed", "arrivals", "neighbours"];
/// A file that is no room at all has thousands of undefined glyphs.
const MAX_UNDEFINED_SHOWN: usize = 20;

type CellsByGlyph = BTreeMap<char, Vec<Cell>>;

/// The room, unless its file has an error. Every problem found is added to `problems`.
pub fn read_room(name: &str, source: &SourceFile, problems: &mut Vec<Problem>) -> Option<Room> {
    let before = problems.len();
    match read_fields(name, source, problems) {
        Ok(room) if !has_errors(&problems[before..]) => return Some(room),
        Ok(_) => {}
        Err(problem) => problems.push(problem),
    }
    None
}

fn read_fields(name: &str, source: &SourceFile, problems: &mut Vec<Problem>) -> Result<Room, Problem> {
    let ron = RonReader(source);
    if source.text.trim().is_empty() {
        return Err(ron.error(&source.text, "this file is empty; a room is written (tiles: r\"…\")"));
    }
    let fields = ron.fields(&source.text)?;
    ron.check_version(&fields, FORMAT_VERSION)?;
    if let Some((unknown, _)) = fields.iter().find(|(name, _)| !FIELDS.contains(name)) {
        let hint = diagnostic::did_you_mean(unknown, FIELDS);
        return Err(ron.error(unknown, format!("a room has no field `{unknown}`{hint}")));
    }
    let field = |wanted: &str| fields.iter().find(|(name, _)| *name == wanted).map(|&(_, value)| value);
    let legend = field("legend").map(|written| legend::read(ron, written, problems));
    let legend = legend.transpose()?.unwrap_or_default();
    let theme = field("theme").map(|written| ron.parse(written)).transpose()?;
    let tiles = field("tiles").ok_or_else(|| ron.error(&source.text, "a room needs `tiles`"))?;
    let grid = GlyphGrid::read(ron, tiles)?;

    let tiles: Vec<Tile> = grid.glyphs.iter().map(|glyph| tile_of(*glyph, &legend)).collect();
    let mut terrain = Terrain::new(grid.width, &tiles);
    terrain.has_pits = field("pits").map_or(Ok(false), |written| ron.parse(written))?;
    let bounds = terrain.bounds();
    let inside = |written, glyph: char, (col, row)| match Cell::new(col, row) {
        cell if bounds.contains(cell) => Ok(cell),
        cell => Err(ron.error(written, format!("the cell {cell} of {glyph:?} is outside the room"))),
    };
    let mut cells_of = CellsByGlyph::new();
    for (cell, &glyph) in bounds.cells().zip(&grid.glyphs) {
        if Tile::from_glyph(glyph).is_none() {
            cells_of.entry(glyph).or_default().push(cell);
        }
    }
    if let Some(written) = field("placed") {
        for (glyph, cells) in ron.parse::<RonMapEntries<char, Vec<(i32, i32)>>>(written)?.0 {
            for cell in cells {
                cells_of.entry(glyph).or_default().push(inside(written, glyph, cell)?);
            }
        }
    }
    let mut room = Room::empty(name, source, RoomSourceLocation::Rows(grid.row_spots), terrain);
    room.theme = theme;
    room.content_hash = BuildHasherDefault::<ContentHasher>::new().hash_one(&source.text);
    place_glyphs(&mut room, cells_of, legend, problems);
    if let Some(written) = field("arrivals") {
        for (glyph, cell) in ron.parse::<RonMapEntries<char, (i32, i32)>>(written)?.0 {
            room.arrivals.insert(glyph, inside(written, glyph, cell)?);
        }
    }
    if let Some(written) = field("neighbours") {
        let spot = source.position_of(written);
        for (name, (col, row)) in ron.parse::<RonMapEntries<String, (i16, i16)>>(written)?.0 {
            let corner = Cell::new(col.into(), row.into());
            room.neighbour_links.push(NeighbourDeclaration { room: name.into(), corner, spot });
        }
        if room.neighbour_links.len() > MAX_NEIGHBOURS {
            let cause = format!("this room is over the limit of {MAX_NEIGHBOURS} neighbours");
            return Err(source.error(spot, cause));
        }
    }
    Ok(room)
}

fn tile_of(glyph: char, legend: &Legend) -> Tile {
    Tile::from_glyph(glyph).unwrap_or_else(|| match legend.get(&glyph) {
        Some(Some((item, _))) => item.tile(),
        _ => Tile::Air,
    })
}

fn place_glyphs(room: &mut Room, cells_of: CellsByGlyph, mut legend: Legend, problems: &mut Vec<Problem>) {
    let mut undefined = 0;
    for (glyph, mut cells) in cells_of {
        if too_many_errors(problems) {
            break;
        }
        cells.sort_unstable_by_key(|cell| (cell.row, cell.col));
        cells.dedup();
        room.arrivals.insert(glyph, arrival_cell(&cells));
        match (glyph, legend.remove(&glyph)) {
            (_, Some(Some((item, spot)))) => {
                if let Err(problem) = room.place(glyph, item, cells, spot) {
                    problems.push(problem);
                }
            }
            (EMBER_GLYPH, None) => room.embers = cells,
            (START_GLYPH, None) => {
                room.start = Some(cells[0]);
                if let Some(&cell) = cells.get(1) {
                    problems.push(room.error_at(cell, format!("there is a second '@' at {cell}; keep one")));
                }
            }
            (_, None) if undefined < MAX_UNDEFINED_SHOWN => {
                undefined += 1;
                problems.push(room.error_at(cells[0], undefined_glyph(glyph, cells[0])));
            }
            _ => {}
        }
    }
    room.fill_blocks();
    room.fill_patches();
    room.spawns.sort_by_key(|spawn| (spawn.cell.row, spawn.cell.col));
}

fn undefined_glyph(glyph: char, cell: Cell) -> String {
    match glyph {
        '\t' => format!("there is a tab inside the row at {cell}; use '.' for air"),
        '\u{a0}' => format!("there is a no-break space inside the row at {cell}; use '.' for air"),
        _ => format!("the glyph {glyph:?} at {cell} is not in the legend"),
    }
}
