//! An LDtk project into rooms. What cannot be understood is left out with a warning.

mod furnish;
mod glossary;
mod json;
mod mapping;
mod plots;
mod sheet;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

pub use furnish::NO_GLYPH;
use furnish::{Destination, furnish, settle_start};
use glossary::{Glossary, has_walls};
use mapping::MappingFile;
pub use mapping::{MappingRole, MappingRule, normalize_name, spellings, words};
use plots::{MAX_CELLS, Plot};
pub use sheet::PlacedObject;
use sheet::{Painter, Sheet};

use super::room::RoomLocation;
use super::{LegendItem, NamedCell, NeighbourRoom, Room, Terrain, Tile};
use crate::diagnostic::{Problem, SourceFile, TextPosition};
use crate::geometry::{Cell, CellRect};

/// Of each sort. A file that is no real project could otherwise give millions.
pub const MAX_WARNINGS: usize = 100;
const MAX_ENTITIES: usize = 500_000;
/// A body that is still in one room may touch a gate this many cells into the next.
const GATE_REACH: i32 = 4;

/// Reads a level's own file, by its path from the project's folder. `None` if there is no such file.
pub type ReadLevelFile<'a> = &'a mut dyn FnMut(&str) -> Option<Result<SourceFile, Problem>>;

pub struct ProjectSources<'a> {
    pub project: &'a SourceFile,
    /// The game's mapping, and the one beside the project.
    pub defaults: Option<&'a SourceFile>,
    pub mapping: Option<&'a SourceFile>,
    pub fetch: ReadLevelFile<'a>,
}

pub struct ImportedRooms {
    /// Each room, with the things in it that depend on which personalities there are or that mean nothing.
    pub levels: Vec<(Room, Vec<PlacedObject>)>,
    /// The first level with a player in it, or else the first.
    pub start: Rc<str>,
    /// Those of the project's own mapping.
    pub rules: Vec<Rc<MappingRule>>,
}

/// The project, unless one of its files has an error. Every problem found is added to `problems`.
pub fn read_project(files: ProjectSources, problems: &mut Vec<Problem>) -> Option<ImportedRooms> {
    read(files, problems).map_err(|problem| problems.push(problem)).ok()
}

/// How a message ends that is about a name which a mapping could explain.
pub fn how_to_map(project: &SourceFile, table: &str) -> String {
    let file = project.name.rsplit('/').next().unwrap_or_default();
    format!("say what it is under `{table}` in {file}.ron")
}

fn read(
    ProjectSources { project: source, defaults, mapping, fetch }: ProjectSources,
    problems: &mut Vec<Problem>,
) -> Result<ImportedRooms, Problem> {
    let mut edition = DefaultHasher::new();
    [Some(source), defaults, mapping].map(|file| file.map(|file| &file.text)).hash(&mut edition);
    let read_mapping = |file: Option<&SourceFile>, is_default| {
        file.map(|file| MappingFile::read(file, is_default)).transpose()
    };
    let (defaults, own) = (
        read_mapping(defaults, true)?.unwrap_or_default(),
        read_mapping(mapping, false)?.unwrap_or_default(),
    );
    let project: json::Project = json::parse(source)?;
    let glossary = Glossary::new(&project, source, &own, &defaults);
    let plots = plots::lay_out(&project, source, glossary.grid)?;
    let first = plots
        .first()
        .ok_or_else(|| source.error(TextPosition::START, "this is not an LDtk project with a level in it"))?;

    let mut painter = Painter { glossary, budget: MAX_CELLS, unknown: BTreeMap::new() };
    let (mut sheets, mut entities) = (Vec::new(), 0);
    for plot in &plots {
        let separate = separate_file(plot, source, fetch)?;
        separate.as_ref().map(|file| &file.text).hash(&mut edition);
        let separate: Option<json::Level> = separate.as_ref().map(json::parse).transpose()?;
        let layers = separate.as_ref().unwrap_or(plot.level).layer_instances.as_deref().unwrap_or_default();
        entities += layers.iter().map(|layer| layer.entity_instances.len()).sum::<usize>();
        if entities > MAX_ENTITIES {
            return Err(
                source.error(plot.spot, format!("this project is over the limit of {MAX_ENTITIES} entities"))
            );
        }
        let sheet = painter.paint(plot.size, layers);
        sheets.push(sheet.ok_or_else(|| source.error(plot.spot, plots::over_the_cell_limit()))?);
    }
    problems.extend(doubts(&project, source, &painter));

    let destinations = destinations(&plots, &sheets);
    let (mut levels, mut misfits) = (Vec::new(), Vec::new());
    for (plot, mut sheet) in plots.iter().zip(sheets) {
        let things = std::mem::take(&mut sheet.things);
        let mut room = Room::empty(&plot.name, source, RoomLocation::Level(plot.spot), shape(sheet, &things));
        (room.content_hash, room.theme) = (edition.finish(), own.theme.clone().or(defaults.theme.clone()));
        let extras = furnish(&mut room, things, &destinations, &mut misfits);
        misfits.truncate(MAX_WARNINGS);
        levels.push((room, extras));
    }
    problems.append(&mut misfits);
    let start = levels.iter().find(|(room, _)| room.start.is_some()).map(|(room, _)| Rc::clone(&room.name));
    let start = start.unwrap_or_else(|| {
        let cause =
            format!("no level has a `Player` entity, so the player starts on a floor in `{}`", first.name);
        problems.push(source.warning(first.spot, cause));
        Rc::clone(&first.name)
    });
    join(&plots, &mut levels);
    problems.extend(levels.iter_mut().filter_map(|(room, _)| fix_blocks_on_seams(room)));
    let rules = own.values.values().chain(own.entities.values()).map(|(_, rule)| Rc::clone(rule)).collect();
    Ok(ImportedRooms { levels, start, rules })
}

/// The file that holds a level's layers, if the project file does not.
fn separate_file(
    plot: &Plot,
    source: &SourceFile,
    fetch: ReadLevelFile,
) -> Result<Option<SourceFile>, Problem> {
    let Some(written) =
        plot.level.external_rel_path.as_ref().filter(|_| plot.level.layer_instances.is_none())
    else {
        return Ok(None);
    };
    let refusal = |cause: &str| {
        source.error(
            source.position_at(written.byte_in(source)),
            format!("the level `{}` is kept in `{}`, {cause}", plot.name, written.0),
        )
    };
    let path = written.0.replace('\\', "/");
    if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
        return Err(refusal("which is outside the project's folder"));
    }
    fetch(&path).ok_or_else(|| refusal("but there is no such file"))?.map(Some)
}

/// The warnings about a project's names and its version.
fn doubts(
    project: &json::Project,
    source: &SourceFile,
    Painter { glossary, unknown, .. }: &Painter,
) -> Vec<Problem> {
    let (how, mut causes) = (how_to_map(source, "values"), Vec::new());
    causes.extend(
        project
            .json_version
            .as_ref()
            .and_then(|version| Some((version.byte_in(source), json::too_new(&version.0)?))),
    );
    causes.extend(unknown.iter().take(MAX_WARNINGS).map(|(name, &byte)| {
        (byte, format!("the IntGrid value `{name}` is not understood, and is left out; {how}"))
    }));
    causes.extend(glossary.guess.as_ref().map(|(name, byte)| {
        (*byte, format!("no IntGrid value is named like a wall, so `{name}` is taken for one; {how}"))
    }));
    if unknown.is_empty() && !glossary.values.values().any(has_walls) {
        causes.push((
            0,
            "this project has no walls; draw them in an IntGrid layer, with a value named `walls`".into(),
        ));
    }
    causes.sort();
    let mut spots = source.positions();
    let warnings = causes.into_iter().map(|(byte, cause)| source.warning(spots.at(byte), cause));
    warnings.chain(glossary.misspellings(project)).collect()
}

/// The entities that portals refer to, by `iid`.
fn destinations(plots: &[Plot], sheets: &[Sheet]) -> BTreeMap<String, Destination> {
    let things = || {
        plots
            .iter()
            .zip(sheets)
            .flat_map(|(plot, sheet)| sheet.things.iter().map(|thing| (&plot.name, thing)))
    };
    let portals = things().filter(|(_, thing)| matches!(thing.role(), Some(MappingRole::Portal)));
    let wanted: BTreeSet<&String> = portals.filter_map(|(_, thing)| thing.refers_to.as_ref()).collect();
    let referred_to =
        things().filter(|(_, thing)| thing.iid.as_ref().is_some_and(|iid| wanted.contains(iid)));
    referred_to.filter_map(|(room, thing)| Destination::of(room, thing)).collect()
}

/// The sheet's tiles, with every gate shut and every crumbling block in place.
fn shape(mut sheet: Sheet, things: &[PlacedObject]) -> Terrain {
    let blocks = things.iter().filter(|thing| {
        matches!(thing.role(), Some(MappingRole::Legend(LegendItem::Gate(_) | LegendItem::Crumble)))
    });
    blocks.flat_map(|thing| &thing.cells).for_each(|&cell| sheet.draw(cell, Tile::Solid));
    Terrain::new(sheet.bounds.max.col as usize + 1, &sheet.tiles)
}

fn join(plots: &[Plot], levels: &mut [(Room, Vec<PlacedObject>)]) {
    let alone: Vec<(Terrain, Vec<NamedCell>)> =
        levels.iter().map(|(room, _)| (room.terrain.clone(), room.gates.clone())).collect();
    for (index, (room, _)) in levels.iter_mut().enumerate() {
        let (near, bounds) = (plots::around(plots, index), room.terrain.bounds());
        let reach = CellRect {
            min: Cell::new(-GATE_REACH, -GATE_REACH),
            max: bounds.max.offset(GATE_REACH, GATE_REACH),
        };
        for &(other, area) in &near {
            let gates = alone[other]
                .1
                .iter()
                .map(|gate| NamedCell { cell: gate.cell.offset(area.min.col, area.min.row), ..gate.clone() });
            room.gates.extend(gates.filter(|gate| reach.contains(gate.cell) && !bounds.contains(gate.cell)));
        }
        room.join(near.iter().map(|&(other, area)| {
            (NeighbourRoom { room: Rc::clone(&plots[other].name), area }, &alone[other].0)
        }));
        settle_start(room);
    }
}

/// A neighbour holds its own copy of the cells beyond its edge, and would not see such a block fall.
fn fix_blocks_on_seams(room: &mut Room) -> Option<Problem> {
    let (fixed, loose): (Vec<Cell>, _) = room.crumbles.iter().partition(|&&cell| room.is_on_seam(cell));
    room.crumbles = loose;
    let cause = "a block on the edge between two levels cannot crumble, so it is a wall; move it one cell in";
    fixed.first().map(|&cell| room.error_at(cell, cause).into_warning())
}
