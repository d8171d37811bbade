//! A level's objects, put into its room.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::classify::ClassifiedMapName;
use super::layout::PlacedLevel;
use super::mapping::{ImportMappingRole, ImportMappingRule};
use super::raster::LevelRaster;
use crate::diagnostic::Problem;
use crate::geometry::Cell;
use crate::level::legend::{LegendItem, START_GLYPH};
use crate::level::room::arrival_cell;
use crate::level::{FixedLight, Room, RoomParamValue, Terrain, Tile};
use crate::look::Colour;

/// What messages and pictures show for something that was not drawn as a glyph.
pub const NO_GLYPH: char = '?';
const EXIT_GLYPH: char = '→';
const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// An object, or all the cells of one value, that is more than terrain.
#[derive(Clone, Default)]
pub struct ClassifiedMapObject {
    pub name: Rc<str>,
    pub rule: Option<Rc<ImportMappingRule>>,
    /// Where the map's file defines it.
    pub byte: usize,
    /// An object has the one cell that it stands in, unless it is of a kind that fills its box.
    pub cells: Vec<Cell>,
    pub fields: Vec<(String, RoomParamValue)>,
    /// Not a value's cells.
    pub(super) is_entity: bool,
    pub(super) id: Option<String>,
    pub(super) refers_to: Option<String>,
}

impl ClassifiedMapObject {
    pub(super) fn new(class: &ClassifiedMapName) -> Self {
        Self { name: Rc::clone(&class.name), rule: class.rule.clone(), byte: class.byte, ..Self::default() }
    }

    pub fn role(&self) -> Option<&ImportMappingRole> {
        self.rule.as_ref().map(|rule| &rule.role)
    }

    /// A text field, by its name in any letter case.
    pub fn text(&self, field: &str) -> Option<&str> {
        self.fields.iter().find_map(|(name, value)| match value {
            RoomParamValue::Text(text) if name.eq_ignore_ascii_case(field) && !text.is_empty() => {
                Some(&**text)
            }
            _ => None,
        })
    }

    /// Whether it is a patch or a light only if no personality has its name.
    pub fn is_last_resort(&self) -> bool {
        self.is_entity && self.rule.as_ref().is_some_and(|rule| rule.is_last_resort())
    }

    fn is_portal(&self) -> bool {
        matches!(self.role(), Some(ImportMappingRole::Portal))
    }
}

pub struct PortalTarget {
    room: Rc<str>,
    cell: Cell,
    is_portal: bool,
}

/// The objects that portals refer to, by id.
pub fn portal_targets(placed: &[PlacedLevel], levels: &[LevelRaster]) -> BTreeMap<String, PortalTarget> {
    let portals = levels.iter().flat_map(|level| &level.objects).filter(|object| object.is_portal());
    let wanted: BTreeSet<&String> = portals.filter_map(|portal| portal.refers_to.as_ref()).collect();
    let mut targets = BTreeMap::new();
    for (PlacedLevel { name, .. }, level) in placed.iter().zip(levels) {
        for object in &level.objects {
            if let Some(id) = object.id.as_ref().filter(|id| wanted.contains(id)) {
                let (room, cell) = (Rc::clone(name), arrival_cell(&object.cells));
                targets.insert(id.clone(), PortalTarget { room, cell, is_portal: object.is_portal() });
            }
        }
    }
    targets
}

/// Returns the objects that depend on which personalities there are, and those that mean nothing.
pub fn place_objects(
    room: &mut Room,
    objects: Vec<ClassifiedMapObject>,
    targets: &BTreeMap<String, PortalTarget>,
    warnings: &mut Vec<Problem>,
) -> Vec<ClassifiedMapObject> {
    let (mut unplaced, mut portals) = (Vec::new(), Vec::new());
    // Objects of one name and meaning work together, as the cells of one glyph do.
    let (mut groups, mut group_numbers) = (Vec::new(), BTreeMap::new());
    for object in objects {
        if let Some(glyph) = object.text("arrival").and_then(|text| text.parse().ok()) {
            room.arrivals.insert(glyph, arrival_cell(&object.cells));
        }
        let target = |id: &Option<String>| targets.get(id.as_ref()?);
        let leads_to = target(&object.refers_to).filter(|to| to.is_portal || to.room != room.name);
        match (object.role(), leads_to) {
            (Some(ImportMappingRole::Player), _) => {
                room.start = room.start.or(Some(arrival_cell(&object.cells)))
            }
            (Some(ImportMappingRole::Portal), Some(to)) => {
                let room = if to.room == room.name { None } else { Some(to.room.to_string()) };
                portals.push((LegendItem::Portal { room, cell: (to.cell.col, to.cell.row) }, object.cells));
            }
            // The far end of a one-way portal refers to nothing, and is no mistake.
            (Some(ImportMappingRole::Portal), None) if target(&object.id).is_some_and(|to| to.is_portal) => {}
            (Some(ImportMappingRole::Portal), None) => {
                unplaced.push(ClassifiedMapObject { rule: None, ..object })
            }
            (Some(ImportMappingRole::Legend(item)), _)
                if item.kind().is_none() && !object.is_last_resort() =>
            {
                let item = with_fields(item.clone(), &object);
                let number =
                    *group_numbers.entry((Rc::clone(&object.name), item.text())).or_insert(groups.len());
                if number == groups.len() {
                    groups.push((item, Vec::new()));
                }
                groups[number].1.extend(&object.cells);
            }
            _ => unplaced.push(object),
        }
    }
    let spot = room.spot_of(Cell::default());
    for (item, mut cells) in portals.into_iter().chain(groups) {
        cells.sort_unstable_by_key(|cell| (cell.row, cell.col));
        cells.dedup();
        if let Err(problem) = room.place(EXIT_GLYPH, item, cells, spot) {
            warnings.push(problem.into_warning());
        }
    }
    unplaced
}

/// Places the [last resorts](ClassifiedMapObject::is_last_resort) that are no creatures. Returns warnings.
pub fn place_last_resorts(room: &mut Room, objects: &[&ClassifiedMapObject]) -> Vec<Problem> {
    let settled = objects.iter().map(|&object| ClassifiedMapObject { is_entity: false, ..object.clone() });
    let mut warnings = Vec::new();
    place_objects(room, settled.collect(), &BTreeMap::new(), &mut warnings);
    warnings
}

/// The item, with what the object's own fields say of it.
fn with_fields(mut item: LegendItem, object: &ClassifiedMapObject) -> LegendItem {
    let (text, field) = match &mut item {
        LegendItem::Marker(name)
        | LegendItem::Gate(name)
        | LegendItem::Lever(name)
        | LegendItem::Plate(name)
        | LegendItem::Zone(name) => (name, "name"),
        LegendItem::Sign(words) => (words, "text"),
        LegendItem::Exit { room, glyph } => {
            *glyph = object.text("glyph").and_then(|text| text.parse().ok()).unwrap_or(*glyph);
            (room, "room")
        }
        LegendItem::Light { radius, colour, signal, off } => {
            let own_radius = object.fields.iter().find_map(|(name, value)| match *value {
                RoomParamValue::Number(tiles) if name.eq_ignore_ascii_case("radius") => Some(tiles as f32),
                _ => None,
            });
            *radius = own_radius.filter(|tiles| (1.0..=FixedLight::MAX_RADIUS).contains(tiles)).or(*radius);
            let own_colour = object.text("colour").or(object.text("color"));
            let own_colour = own_colour.filter(|text| text.parse::<Colour>().is_ok());
            for (field, own) in
                [(colour, own_colour), (signal, object.text("signal")), (off, object.text("off"))]
            {
                if let Some(own) = own {
                    *field = Some(own.into());
                }
            }
            return item;
        }
        _ => return item,
    };
    if let Some(own) = object.text(field) {
        *text = own.into();
    }
    item
}

/// Gives a room without a player a start, so that any level can be played from.
pub fn ensure_start(room: &mut Room) {
    let start = *room.start.get_or_insert_with(|| best_start(&room.terrain));
    room.arrivals.entry(START_GLYPH).or_insert(start);
}

/// A floor with headroom in the largest open space, as near to the middle as there is one.
fn best_start(terrain: &Terrain) -> Cell {
    let bounds = terrain.bounds();
    let is_open = |cell| !terrain.tile(cell).has_wall() && terrain.tile(cell) != Tile::Spikes;
    let score = |&cell: &Cell| {
        let off_centre = (2 * cell.col - bounds.max.col).abs() + (2 * cell.row - bounds.max.row).abs();
        (terrain.has_floor(cell), is_open(cell.offset(0, -1)), cell.row < bounds.max.row, -off_centre, cell)
    };
    let mut unvisited: Vec<bool> = bounds.cells().map(is_open).collect();
    let (mut best, mut waiting) = ((false, 0, Cell::default()), Vec::new());
    for first in bounds.cells() {
        let mut space = Vec::new();
        waiting.push(first);
        while let Some(cell) = waiting.pop() {
            if let Some(index) = bounds.index(cell).filter(|&index| unvisited[index]) {
                unvisited[index] = false;
                space.push(cell);
                waiting.extend(SIDES.map(|(cols, rows)| cell.offset(cols, rows)));
            }
        }
        if let Some((has_floor, .., cell)) = space.iter().map(score).max() {
            best = best.max((has_floor, space.len(), cell));
        }
    }
    best.2
}
