//! A room file into a [`Room`].

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use super::grid::GlyphGrid;
use super::legend::{self, EMBER_GLYPH, Legend, LegendEntry, LegendItem, START_GLYPH};
use super::room::{RoomLocation, arrival_cell};
use super::{Beacon, Den, Exit, ExitTarget, Lift, NamedCell, Room, Spawn, Terrain, Tile};
use crate::diagnostic::{Problem, RonReader, SourceFile, did_you_mean, has_errors, too_many_errors};
use crate::geometry::{Cell, Facing};

pub const MAX_SIDE: usize = 1024;
pub const MAX_ROOMS: usize = 10_000;
const FORMAT_VERSION: u32 = 1;
const FIELDS: [&str; 4] = ["version", "tiles", "legend", "theme"];
const LIFT_SPEED: f32 = 3.0;
const LIFT_PAUSE: f32 = 1.2;
/// A file that is no room at all has thousands of undefined glyphs.
const MAX_UNDEFINED_SHOWN: usize = 20;

/// The room, unless its file has an error. Every problem found is added to `problems`.
pub fn read_room(name: &str, source: &SourceFile, problems: &mut Vec<Problem>) -> Option<Room> {
    let before = problems.len();
    let room = read_fields(name, source, problems).map_err(|problem| problems.push(problem)).ok();
    room.filter(|_| !has_errors(&problems[before..]))
}

fn read_fields(name: &str, source: &SourceFile, problems: &mut Vec<Problem>) -> Result<Room, Problem> {
    let ron = RonReader(source);
    if source.text.trim().is_empty() {
        return Err(ron.error(&source.text, "this file is empty; a room is written (tiles: r\"…\")"));
    }
    let fields = ron.fields(&source.text)?;
    ron.check_version(&fields, FORMAT_VERSION)?;
    if let Some((unknown, _)) = fields.iter().find(|(name, _)| !FIELDS.contains(name)) {
        return Err(
            ron.error(unknown, format!("a room has no field `{unknown}`{}", did_you_mean(unknown, FIELDS)))
        );
    }
    let field = |wanted: &str| fields.iter().find(|(name, _)| *name == wanted).map(|&(_, value)| value);
    let legend =
        field("legend").map(|written| legend::read(ron, written, problems)).transpose()?.unwrap_or_default();
    let theme = field("theme").map(|written| ron.parse(written)).transpose()?;
    let grid =
        GlyphGrid::read(ron, field("tiles").ok_or_else(|| ron.error(&source.text, "a room needs `tiles`"))?)?;

    let tiles: Vec<Tile> = grid.glyphs.iter().map(|glyph| tile_of(*glyph, &legend)).collect();
    let mut room = Room::empty(
        name,
        source,
        RoomLocation::Rows(grid.row_spots.clone()),
        Terrain::new(grid.width, &tiles),
    );
    (room.theme, room.content_hash) =
        (theme, BuildHasherDefault::<DefaultHasher>::new().hash_one(&source.text));
    furnish(&mut room, &grid, &legend, problems);
    Ok(room)
}

fn tile_of(glyph: char, legend: &Legend) -> Tile {
    Tile::from_glyph(glyph).unwrap_or_else(|| match legend.get(&glyph) {
        Some(Some(LegendEntry { meaning: LegendItem::Gate(_) | LegendItem::Crumble, .. })) => Tile::Solid,
        _ => Tile::Air,
    })
}

fn furnish(room: &mut Room, grid: &GlyphGrid, legend: &Legend, problems: &mut Vec<Problem>) {
    let mut cells_of: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
    for (cell, glyph) in grid.cells().filter(|&(_, glyph)| Tile::from_glyph(glyph).is_none()) {
        cells_of.entry(glyph).or_default().push(cell);
    }
    let mut undefined = 0;
    for (glyph, cells) in cells_of {
        if too_many_errors(problems) {
            break;
        }
        room.arrivals.extend(arrival_cell(&cells).map(|cell| (glyph, cell)));
        match (glyph, legend.get(&glyph)) {
            (_, Some(Some(entry))) => problems.extend(place(room, glyph, entry, cells).err()),
            (_, Some(None)) => {}
            (EMBER_GLYPH, None) => room.embers = cells,
            (START_GLYPH, None) => {
                room.start = Some(cells[0]);
                let second =
                    |&cell| room.error_at(cell, format!("there is a second '@' at {cell}; keep one"));
                problems.extend(cells.get(1).map(second));
            }
            (_, None) if undefined < MAX_UNDEFINED_SHOWN => {
                undefined += 1;
                problems.push(room.error_at(cells[0], undefined_glyph(glyph, cells[0])));
            }
            (_, None) => {}
        }
    }
    room.spawns.sort_by_key(|spawn| (spawn.cell.row, spawn.cell.col));
}

fn undefined_glyph(glyph: char, cell: Cell) -> String {
    match glyph {
        '\t' => format!("there is a tab inside the row at {cell}; use '.' for air"),
        '\u{a0}' => format!("there is a no-break space inside the row at {cell}; use '.' for air"),
        _ => format!("the glyph {glyph:?} at {cell} is not in the legend"),
    }
}

pub(super) fn place(
    room: &mut Room,
    glyph: char,
    entry: &LegendEntry,
    cells: Vec<Cell>,
) -> Result<(), Problem> {
    let spot = entry.spot;
    let named = |name: &str| {
        let name: Rc<str> = name.into();
        cells.iter().map(move |&cell| NamedCell { name: name.clone(), cell })
    };
    let spawns = |kind: &str, facing, params: &[_]| {
        let (kind, params): (Rc<str>, Rc<[_]>) = (kind.into(), params.into());
        cells.iter().map(move |&cell| Spawn {
            glyph,
            cell,
            kind: kind.clone(),
            facing,
            params: params.clone(),
            spot,
        })
    };
    match &entry.meaning {
        LegendItem::Creature(kind) => room.spawns.extend(spawns(kind, Facing::Right, &[])),
        LegendItem::Spawn { kind, facing, params } => room.spawns.extend(spawns(kind, *facing, &params.0)),
        LegendItem::Marker(name) => room.markers.extend(named(name)),
        LegendItem::Gate(name) => room.gates.extend(named(name)),
        LegendItem::Lever(name) => room.levers.extend(named(name)),
        LegendItem::Den(kind) => {
            room.dens.extend(named(kind).map(|den| Den { cell: den.cell, kind: den.name, spot }))
        }
        LegendItem::Sign(text) => room.signs.extend(named(text)),
        LegendItem::Crumble => room.crumbles.extend(cells),
        LegendItem::Shelter => room.shelters.extend(cells),
        &LegendItem::Beacon { embers } => {
            let last = cells[cells.len() - 1];
            if room.beacon.replace(Beacon { cell: last, embers }).is_some() || cells.len() > 1 {
                return Err(room.error_at(last, format!("there is a second beacon at {last}; keep one")));
            }
        }
        LegendItem::Exit { room: to_room, glyph: to_glyph } => {
            room.exits.push(Exit {
                glyph,
                cells,
                to_room: to_room.as_str().into(),
                target: ExitTarget::Glyph(*to_glyph),
                spot,
            });
        }
        LegendItem::Pipe => match cells[..] {
            [one, other] => room.pipes.push([one, other]),
            _ => {
                let cause = format!("a pipe has two ends, but the room has {} of '{glyph}'", cells.len());
                return Err(room.error_at(cells[cells.len().min(3) - 1], cause));
            }
        },
        &LegendItem::Lift { travel, speed, pause } => {
            for deck in cells.chunk_by(|a, b| a.offset(1, 0) == *b) {
                let (cell, width) = (deck[0], deck.len() as i32);
                let far_stop = [0, width - 1].map(|col| cell.offset(col + travel.0, travel.1));
                if !far_stop.iter().all(|&end| room.terrain.bounds().contains(end)) {
                    return Err(room.error_at(cell, format!("the lift at {cell} travels out of the room")));
                }
                let (speed, pause) = (speed.unwrap_or(LIFT_SPEED), pause.unwrap_or(LIFT_PAUSE));
                room.lifts.push(Lift { cell, width, travel, speed, pause });
            }
        }
    }
    Ok(())
}
