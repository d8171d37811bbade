//! A map from a level editor into rooms. What cannot be understood is left out with a warning.
//!
//! An editor's reader (`ldtk`) makes an `ImportedMap` (`map`). The rest knows no editor: `classify` gives its
//! names their meanings, `layout` places its levels, `raster` draws their tiles and `objects` adds the rest.

mod classify;
mod layout;
mod ldtk;
mod map;
mod mapping;
mod objects;
mod raster;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use classify::MapClassifier;
use layout::PlacedLevel;
use map::{ImportedMap, NameWithFileOffset};
use mapping::ImportMappingFile;
pub use mapping::{ImportMappingRole, ImportMappingRule, normalize_name, spellings, words};
pub use objects::{ClassifiedMapObject, NO_GLYPH, place_last_resorts};
use raster::LevelRasterizer;

use super::room::RoomSourceLocation;
use super::{NeighbourDeclaration, Room, Terrain};
use crate::diagnostic::{Problem, SourceFile};

/// Of each kind. A file that is no real project could otherwise give millions.
pub const MAX_WARNINGS: usize = 100;
const MAX_OBJECTS: usize = 500_000;

/// Reads a level's own file, by its path from the project's folder. `None` if there is no such file.
pub type ReadLevelFileFn<'a> = &'a mut dyn FnMut(&str) -> Option<Result<SourceFile, Problem>>;

pub struct ImportSourceFiles<'a> {
    pub project: &'a SourceFile,
    /// The game's mapping, and the one beside the project.
    pub defaults: Option<&'a SourceFile>,
    pub mapping: Option<&'a SourceFile>,
    pub fetch: ReadLevelFileFn<'a>,
}

/// A room, and the objects in it that depend on which personalities there are or that mean nothing.
pub type ImportedLevel = (Room, Vec<ClassifiedMapObject>);

pub struct ImportedRooms {
    pub levels: Vec<ImportedLevel>,
    /// The first level with a player in it, or else the first.
    pub start: Rc<str>,
    /// Those of the project's own mapping.
    pub rules: Vec<Rc<ImportMappingRule>>,
}

/// The project, unless one of its files has an error. Every problem found is added to `problems`.
pub fn read_project(sources: ImportSourceFiles, problems: &mut Vec<Problem>) -> Option<ImportedRooms> {
    import(sources, problems).map_err(|problem| problems.push(problem)).ok()
}

/// How a message ends that is about a name which a mapping could explain.
pub fn how_to_map(project: &SourceFile, table: &str) -> String {
    let file = project.name.rsplit('/').next().unwrap_or_default();
    format!("say what it is under `{table}` in {file}.ron")
}

fn import(mut sources: ImportSourceFiles, problems: &mut Vec<Problem>) -> Result<ImportedRooms, Problem> {
    let ImportSourceFiles { project: source, defaults, mapping, .. } = sources;
    let mut hasher = DefaultHasher::new();
    [Some(source), defaults, mapping].map(|file| file.map(|file| &file.text)).hash(&mut hasher);
    let (defaults, own) =
        (ImportMappingFile::read(defaults, true)?, ImportMappingFile::read(mapping, false)?);
    let map = ldtk::read(source)?;
    let classifier = MapClassifier::new(&map, &own, &defaults);
    let grid = classifier.grid(&map);
    let placed = layout::lay_out(&map, grid)?;

    let object_types = map.object_types.iter().map(|object| (&*object.name.text, object)).collect();
    let (budget, unknown_values) = (layout::MAX_CELLS, BTreeMap::new());
    let mut rasterizer = LevelRasterizer { classifier, object_types, grid, budget, unknown_values };
    let (mut rasters, mut object_count) = (Vec::new(), 0);
    for (level, PlacedLevel { name, spot, size, .. }) in map.levels.iter().zip(&placed) {
        let file = level.file.as_ref().map(|path| sources.fetch_level(name, path)).transpose()?;
        file.as_ref().map(|file| &file.text).hash(&mut hasher);
        let layers_in_file = file.as_ref().map(map.parse_level_file).transpose()?;
        let layers = layers_in_file.as_ref().unwrap_or(&level.layers);
        object_count += layers.iter().map(|layer| layer.objects.len()).sum::<usize>();
        if object_count > MAX_OBJECTS {
            let cause = format!("this project is over the limit of {MAX_OBJECTS} entities");
            return Err(source.error(*spot, cause));
        }
        let raster = rasterizer.rasterize(*size, layers);
        rasters.push(raster.ok_or_else(|| source.error(*spot, layout::too_many_cells()))?);
    }
    warn_of_names(&map, &rasterizer, problems);

    let targets = objects::portal_targets(&placed, &rasters);
    let (mut levels, mut warnings) = (Vec::new(), Vec::new());
    for (level, raster) in placed.iter().zip(rasters) {
        let terrain = Terrain::new(level.size.col as usize, &raster.tiles);
        let mut room = Room::empty(&level.name, source, RoomSourceLocation::Level(level.spot), terrain);
        (room.content_hash, room.theme) = (hasher.finish(), own.theme.clone().or(defaults.theme.clone()));
        let unplaced = objects::place_objects(&mut room, raster.objects, &targets, &mut warnings);
        room.fill_blocks();

        warnings.truncate(MAX_WARNINGS);
        levels.push((room, unplaced));
    }
    problems.append(&mut warnings);
    let start = levels.iter().position(|(room, _)| room.start.is_some());
    if let (None, [PlacedLevel { name, spot, .. }, ..]) = (start, &placed[..]) {
        let cause = format!("no level has a `Player` entity, so the player starts on a floor in `{name}`");
        problems.push(source.warning(*spot, cause));
    }
    join_levels(&placed, &mut levels, problems);
    let rules = own.values.values().chain(own.entities.values()).map(|(_, rule)| Rc::clone(rule)).collect();
    Ok(ImportedRooms { levels, start: Rc::clone(&placed[start.unwrap_or(0)].name), rules })
}

impl ImportSourceFiles<'_> {
    fn fetch_level(&mut self, name: &str, file: &NameWithFileOffset) -> Result<SourceFile, Problem> {
        let error = |cause: &str| {
            let message = format!("the level `{name}` is kept in `{}`, {cause}", file.text);
            self.project.error(self.project.position_at(file.byte), message)
        };
        let path = file.text.replace('\\', "/");
        if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
            return Err(error("which is outside the project's folder"));
        }
        (self.fetch)(&path).ok_or_else(|| error("but there is no such file"))?
    }
}

fn warn_of_names(map: &ImportedMap, rasterizer: &LevelRasterizer, problems: &mut Vec<Problem>) {
    let LevelRasterizer { classifier, unknown_values, .. } = rasterizer;
    let (noun, how, mut causes) = (map.value_noun, how_to_map(&map.source, "values"), map.warnings.clone());
    for (name, &byte) in unknown_values.iter().take(MAX_WARNINGS) {
        causes.push((byte, format!("the {noun} `{name}` is not understood, and is left out; {how}")));
    }
    if let Some(wall) = &classifier.guessed_wall {
        let cause = format!("no {noun} is named like a wall, so `{}` is taken for one; {how}", wall.name);
        causes.push((wall.byte, cause));
    }
    if unknown_values.is_empty() && !classifier.has_walls() {
        causes.push((0, format!("this project has no walls; {}", map.wall_advice)));
    }
    causes.sort();
    let mut spots = map.source.positions();
    for (byte, cause) in causes {
        problems.push(map.source.warning(spots.at(byte), cause));
    }
    classifier.check_mapping(map, problems);
}

fn join_levels(placed: &[PlacedLevel], levels: &mut [ImportedLevel], problems: &mut Vec<Problem>) {
    let apart: Vec<_> = levels.iter().map(|(room, _)| (room.terrain.clone(), room.gates.clone())).collect();
    for (index, (room, _)) in levels.iter_mut().enumerate() {
        let (mut neighbours, spot) = (Vec::new(), placed[index].spot);
        for (other, corner) in layout::neighbours_of(placed, index) {
            let link = NeighbourDeclaration { room: Rc::clone(&placed[other].name), corner, spot };
            room.neighbour_links.push(link.clone());
            neighbours.push((link, &apart[other].0, &apart[other].1[..]));
        }
        room.join(&neighbours, problems);
        objects::ensure_start(room);
        room.fill_patches();
    }
}
