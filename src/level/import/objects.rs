//! A level's objects, put into its room.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::layout::PlacedLevel;
use super::map::{MapEditor, MapObject};
use super::mapping::ImportMappingRole;
use super::names::without_spawning;
use super::raster::LevelRaster;
use super::rules::ClassifiedMapName;
use crate::diagnostic::Problem;
use crate::geometry::Cell;
use crate::level::legend::{LegendItem, START_GLYPH};
use crate::level::room::arrival_cell;
use crate::level::{FixedLight, MapPiece, Room, RoomParamValue, Terrain, Tile};
use crate::look::Colour;

/// What messages and pictures show for something that was not drawn as a glyph.
pub const NO_GLYPH: char = '?';
const EXIT_GLYPH: char = '→';
const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// An object, or all the cells of one value, that is more than terrain.
#[derive(Clone, Default)]
pub struct ClassifiedMapObject {
    pub class: ClassifiedMapName,
    /// An object has the one cell that it stands in, unless it is of a kind that fills its box.
    pub cells: Vec<Cell>,
    pub fields: Vec<(String, RoomParamValue)>,
    pub is_mirrored: bool,
    /// It is in its room already, and is kept for its warning or because it `yields_to_creature`.
    pub is_placed: bool,
    /// If a personality has its name, it is [taken out](unplace) and is that creature instead.
    pub yields_to_creature: bool,
    pub is_exit_to_nowhere: bool,
    /// Not a value's cells.
    pub is_entity: bool,
    /// The layer of a value's cells.
    pub(super) layer: Option<Rc<str>>,
    id: Option<String>,
    refers_to: Option<String>,
}

impl ClassifiedMapObject {
    pub(super) fn new(class: ClassifiedMapName) -> Self {
        Self { class, ..Self::default() }
    }

    pub(super) fn of(object: &MapObject, class: ClassifiedMapName) -> Self {
        let (id, refers_to, fields) =
            (object.id.clone(), object.refers_to.clone(), object.properties.clone());
        Self { fields, is_mirrored: object.is_mirrored, is_entity: true, id, refers_to, ..Self::new(class) }
    }

    pub(super) fn piece(&self) -> Option<MapPiece> {
        match &self.layer {
            Some(layer) => Some(MapPiece::Cells { layer: Rc::clone(layer), cells: self.cells.clone() }),
            None => self.id.clone().map(MapPiece::Object),
        }
    }

    pub fn role(&self) -> Option<&ImportMappingRole> {
        self.class.rule.as_ref().map(|rule| &rule.role)
    }

    /// The most particular first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.class.aliases.iter().map(String::as_str).chain([&*self.class.name])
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
        self.is_entity && self.class.rule.as_ref().is_some_and(|rule| rule.is_last_resort())
    }

    fn is_portal(&self) -> bool {
        matches!(self.role(), Some(ImportMappingRole::Portal))
    }

    fn leads_to<'a>(&self, room: &str, targets: &'a PortalTargets) -> Option<&'a PortalTarget> {
        targets.get(self.refers_to.as_ref()?).filter(|to| to.is_portal || *to.room != *room)
    }

    /// A portal that leads to no object. The far end of a one-way portal is not one.
    pub(super) fn is_plain_exit(&self, room: &str, targets: &PortalTargets) -> bool {
        let is_far_end = self.id.as_ref().is_some_and(|id| targets.contains_key(id));
        self.is_portal() && self.leads_to(room, targets).is_none() && !is_far_end
    }
}

/// By id.
pub type PortalTargets = BTreeMap<String, PortalTarget>;

pub struct PortalTarget {
    room: Rc<str>,
    cell: Cell,
    is_portal: bool,
}

/// The objects that portals refer to.
pub fn portal_targets(placed: &[PlacedLevel], levels: &[LevelRaster]) -> PortalTargets {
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

/// Where the player starts. A `Player` comes before a mere `Spawn`, and that before a guess.
pub fn start_of(objects: &[ClassifiedMapObject]) -> Option<Cell> {
    let starts = objects.iter().filter(|object| matches!(object.role(), Some(ImportMappingRole::Player)));
    let is_vague = |object: &&ClassifiedMapObject| {
        let is_default = object.class.rule.as_ref().is_some_and(|rule| rule.is_default);
        is_default && object.names().all(|name| without_spawning(name).is_empty())
    };
    starts
        .min_by_key(|object| (object.class.guess.is_some(), is_vague(object)))
        .map(|object| arrival_cell(&object.cells))
}

/// Returns the objects that depend on which personalities there are, and those that need a warning.
pub fn place_objects(
    room: &mut Room,
    objects: Vec<ClassifiedMapObject>,
    targets: &PortalTargets,
    warnings: &mut Vec<Problem>,
) -> Vec<ClassifiedMapObject> {
    let (mut unplaced, mut portals) = (Vec::new(), Vec::new());
    room.start = room.start.or(start_of(&objects));
    // Objects of one name and meaning work together, as the cells of one glyph do.
    let (mut groups, mut group_numbers) = (Vec::new(), BTreeMap::new());
    for mut object in objects {
        if let Some(glyph) = object.text("arrival").and_then(|text| text.parse().ok()) {
            room.arrivals.insert(glyph, arrival_cell(&object.cells));
        }
        object.is_placed = match (object.role(), object.leads_to(&room.name, targets)) {
            (Some(ImportMappingRole::Portal), Some(to)) => {
                let room = if to.room == room.name { None } else { Some(to.room.to_string()) };
                let portal = LegendItem::Portal { room, cell: (to.cell.col, to.cell.row) };
                portals.push((portal, object.cells.clone()));
                true
            }
            _ if object.is_plain_exit(&room.name, targets) => {
                (object.class.rule, object.class.guess, object.is_exit_to_nowhere) = (None, None, true);
                false
            }
            (Some(ImportMappingRole::Legend(item)), _)
                if item.kind().is_none() && !object.is_last_resort() =>
            {
                let item = with_fields(item.clone(), &object);
                let key = (Rc::clone(&object.class.name), item.text());
                let number = *group_numbers.entry(key).or_insert(groups.len());
                if number == groups.len() {
                    groups.push((item, Vec::new()));
                }
                groups[number].1.extend(&object.cells);
                true
            }
            (None | Some(ImportMappingRole::Legend(_) | ImportMappingRole::Ember), _) => false,
            _ => true,
        };
        if !object.is_placed || object.yields_to_creature || object.class.guess.is_some() {
            unplaced.push(object);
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

/// Takes an object that [yields to a creature](ClassifiedMapObject::yields_to_creature) out of its room.
pub fn unplace(room: &mut Room, objects: &[&ClassifiedMapObject]) {
    let (mut tiles, mut cells) = (Vec::new(), BTreeSet::new());
    for object in objects {
        match object.role() {
            Some(&ImportMappingRole::Tile(tile)) => {
                tiles.extend(object.cells.iter().filter(|&&cell| room.terrain.tile(cell) == tile))
            }
            _ => cells.extend(object.cells.iter().copied()),
        }
    }
    if !tiles.is_empty() {
        room.terrain = room.terrain.with(tiles.into_iter().map(|cell: Cell| (cell, Tile::Air)));
    }
    room.exits.retain(|exit| exit.is_seam() || !cells.contains(&exit.door()));
    room.beacon.take_if(|beacon| cells.contains(&beacon.cell));
    room.items.retain(|placed| {
        let is_exit = matches!(placed.item, LegendItem::Exit { .. } | LegendItem::Beacon { .. });
        !(is_exit && cells.contains(&arrival_cell(&placed.cells)))
    });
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
pub fn ensure_start(room: &mut Room, editor: MapEditor) {
    let start = *room.start.get_or_insert_with(|| best_start(&room.terrain, editor));
    room.arrivals.entry(START_GLYPH).or_insert(start);
}

/// A floor with headroom in the largest open space, as near to the middle as there is one. A Tiled map is
/// most often run through from its left.
fn best_start(terrain: &Terrain, editor: MapEditor) -> Cell {
    let bounds = terrain.bounds();
    let is_open = |cell| !terrain.tile(cell).has_wall() && terrain.tile(cell) != Tile::Spikes;
    let score = |&cell: &Cell| {
        let off_centre = (2 * cell.col - bounds.max.col).abs() + (2 * cell.row - bounds.max.row).abs();
        let distance = if editor == MapEditor::Tiled {
            (cell.col - 2).abs() + bounds.max.row - cell.row
        } else {
            off_centre
        };
        let has_headroom = is_open(cell.offset(0, -1));
        (terrain.has_floor(cell), has_headroom, cell.row < bounds.max.row, -distance, cell)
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
