//! A level's things, put into its room.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::mapping::MappingRole;
use super::sheet::PlacedObject;
use crate::diagnostic::Problem;
use crate::geometry::Cell;
use crate::level::legend::{LegendEntry, LegendItem, START_GLYPH};
use crate::level::read::place;
use crate::level::room::arrival_cell;
use crate::level::{Exit, ExitTarget, Room, Terrain, Tile};

/// What messages and pictures show for something that was not drawn as a glyph.
pub const NO_GLYPH: char = '?';
const EXIT_GLYPH: char = '→';

/// Where a portal to an entity comes out.
pub struct Destination {
    pub room: Rc<str>,
    pub cell: Cell,
    pub is_portal: bool,
}

impl Destination {
    pub fn of(room: &Rc<str>, thing: &PlacedObject) -> Option<(String, Self)> {
        let is_portal = matches!(thing.role(), Some(MappingRole::Portal));
        Some((
            thing.iid.clone()?,
            Self { room: Rc::clone(room), cell: arrival_cell(&thing.cells)?, is_portal },
        ))
    }
}

/// Returns the things that depend on which personalities there are, and those that mean nothing.
pub fn furnish(
    room: &mut Room,
    things: Vec<PlacedObject>,
    destinations: &BTreeMap<String, Destination>,
    problems: &mut Vec<Problem>,
) -> Vec<PlacedObject> {
    let (mut extras, spot) = (Vec::new(), room.spot_of(Cell::default()));
    // Entities of one name and meaning work together, as the cells of one glyph do.
    let mut groups: Vec<(LegendItem, Vec<Cell>)> = Vec::new();
    let mut numbers = BTreeMap::new();
    for mut thing in things {
        if let Some((glyph, cell)) =
            thing.text("arrival").and_then(|text| text.parse().ok()).zip(arrival_cell(&thing.cells))
        {
            room.arrivals.insert(glyph, cell);
        }
        let leads_on = |to: &&Destination| to.is_portal || to.room != room.name;
        let destination = thing.refers_to.as_ref().and_then(|iid| destinations.get(iid)).filter(leads_on);
        let is_arrived_at =
            thing.iid.as_ref().and_then(|iid| destinations.get(iid)).is_some_and(|to| to.is_portal);
        match (thing.role(), destination) {
            (Some(MappingRole::Player), _) => room.start = room.start.or(arrival_cell(&thing.cells)),
            (Some(MappingRole::Portal), Some(to)) => {
                let (to_room, landing) = (Rc::clone(&to.room), ExitTarget::Cell(to.cell));
                room.exits.push(Exit {
                    glyph: EXIT_GLYPH,
                    cells: thing.cells,
                    to_room,
                    target: landing,
                    spot,
                });
            }
            // The far end of a one-way portal refers to nothing, and is no mistake.
            (Some(MappingRole::Portal), None) if is_arrived_at => {}
            (Some(MappingRole::Portal), None) => {
                thing.rule = None;
                extras.push(thing);
            }
            (Some(MappingRole::Legend(meaning)), _) if meaning.kind().is_none() => {
                let key = (
                    Rc::clone(&thing.name),
                    ["name", "text", "room", "glyph"].map(|field| thing.text(field).map(str::to_owned)),
                );
                let number = *numbers.entry(key).or_insert_with(|| {
                    groups.push((labelled(meaning, &thing), Vec::new()));
                    groups.len() - 1
                });
                groups[number].1.extend(&thing.cells);
            }
            _ => extras.push(thing),
        }
    }
    for (meaning, mut cells) in groups {
        cells.sort_unstable_by_key(|cell| (cell.row, cell.col));
        cells.dedup();
        let misfit = place(room, EXIT_GLYPH, &LegendEntry { meaning, spot }, cells).err();
        problems.extend(misfit.map(Problem::into_warning));
    }
    extras
}

/// The meaning, with what the entity's own fields say of it.
fn labelled(meaning: &LegendItem, thing: &PlacedObject) -> LegendItem {
    let mut meaning = meaning.clone();
    match &mut meaning {
        LegendItem::Marker(name) | LegendItem::Gate(name) | LegendItem::Lever(name) => {
            thing.text("name").into_iter().for_each(|text| *name = text.into())
        }
        LegendItem::Sign(words) => thing.text("text").into_iter().for_each(|text| *words = text.into()),
        LegendItem::Exit { room, glyph } => {
            thing.text("room").into_iter().for_each(|text| *room = text.into());
            *glyph = thing.text("glyph").and_then(|text| text.parse().ok()).unwrap_or(*glyph);
        }
        _ => {}
    }
    meaning
}

/// Gives a room without a player a start, so that any level can be played from.
pub fn settle_start(room: &mut Room) {
    let start = *room.start.get_or_insert_with(|| best_footing(&room.terrain));
    room.arrivals.entry(START_GLYPH).or_insert(start);
}

/// A floor with headroom in the largest open space, as near to the middle as there is one.
fn best_footing(terrain: &Terrain) -> Cell {
    let bounds = terrain.bounds();
    let is_open = |cell| !terrain.tile(cell).has_wall() && terrain.tile(cell) != Tile::Spikes;
    let merit = |cell: Cell| {
        let off_centre = (2 * cell.col - bounds.max.col).abs() + (2 * cell.row - bounds.max.row).abs();
        (terrain.has_floor(cell), is_open(cell.offset(0, -1)), cell.row < bounds.max.row, -off_centre, cell)
    };
    let mut met = vec![false; bounds.count()];
    let mut claim = |cell: Cell| {
        bounds.index(cell).is_some_and(|index| is_open(cell) && !std::mem::replace(&mut met[index], true))
    };
    let mut best = None;
    for first in bounds.cells() {
        let mut space = Vec::from_iter(claim(first).then_some(first));
        let mut next = 0;
        while let Some(&cell) = space.get(next) {
            next += 1;
            let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(cols, rows)| cell.offset(cols, rows));
            space.extend(beside.into_iter().filter(|&cell| claim(cell)));
        }
        best = best
            .max(space.iter().map(|&cell| merit(cell)).max().map(|merit| (merit.0, space.len(), merit.4)));
    }
    best.map_or(Cell::default(), |(.., cell)| cell)
}
