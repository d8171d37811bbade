//! A map from a level editor into rooms. What cannot be understood is left out with a warning.
//!
//! An editor's reader (`ldtk` or `tiled`) makes an `ImportedMap` (`map`). `classify` gives its names their
//! meanings, by the `rules` of a `mapping`: `walls` does so for layers, `tile_rules` for tiles and `object_rules`
//! for objects. `layout` places its levels, `raster` draws their tiles, and `exits` and `objects` add the rest.

mod art;
mod classify;
mod exits;
mod json;
mod layout;
mod ldtk;
mod map;
mod mapping;
mod names;
mod object_rules;
mod objects;
mod raster;
mod rules;
mod shapes;
mod tile_rules;
mod tiled;
mod walls;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use self::tiled::is_tiled_json;
pub use art::hide_art_of;
use classify::MapClassifier;
use exits::PlainExitResolver;
use layout::PlacedLevel;
pub use map::KIND_FIELDS;
use map::{ImportedMap, MapEditor, MapLayer, NameWithFileOffset};
use mapping::ImportMappingFile;
pub use mapping::{ImportMappingRole, ImportMappingRule};
pub use names::{is_general_enemy, is_only_picture, normalize_name, spellings, without_spawning, words};
pub use objects::{ClassifiedMapObject, NO_GLYPH, place_last_resorts, unplace};
use raster::{LevelRaster, LevelRasterizer};
pub use rules::ClassifiedMapName;
use rules::MappingRules;

use super::room::RoomSourceLocation;
use super::{LazyLevelArt, NeighbourDeclaration, Room, RoomArt, Terrain, Tile};
use crate::diagnostic::{Problem, SourceFile, TextPosition};
use crate::geometry::Cell;
use crate::hashing::ContentHasher;

/// Of each kind. A file that is no real project could otherwise give millions.
pub const MAX_WARNINGS: usize = 100;
const MAX_OBJECTS: usize = 500_000;

/// The path of a text that lists the maps in the project's folder, one to a line.
pub const FOLDER_LISTING: &str = ".";

/// Reads a level, a tileset or a template, by its path from the project's folder. `None` if there is no such file.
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

fn read_map(
    source: &SourceFile,
    fetch: ReadLevelFileFn,
    problems: &mut Vec<Problem>,
) -> Result<ImportedMap, Problem> {
    match &*source.name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase() {
        "tmx" | "tmj" => tiled::read_map(source, fetch, problems),
        "json" if is_tiled_json(&source.text) => tiled::read_map(source, fetch, problems),
        "world" => tiled::read_world(source, fetch, problems),
        "json" if !source.text.contains("\"levels\"") && !source.text.contains("\"jsonVersion\"") => {
            Err(source.error(TextPosition::START, "this is neither a Tiled map nor an LDtk project"))
        }
        _ => ldtk::read(source),
    }
}

fn import(sources: ImportSourceFiles, problems: &mut Vec<Problem>) -> Result<ImportedRooms, Problem> {
    let ImportSourceFiles { project: source, defaults, mapping, .. } = sources;
    let mut hasher = ContentHasher::default();
    [Some(source), defaults, mapping].map(|file| file.map(|file| &file.text)).hash(&mut hasher);
    let (defaults, own) =
        (ImportMappingFile::read_defaults(defaults)?, ImportMappingFile::read(mapping, false)?);
    let fetch = &mut |path: &str| {
        let file = (sources.fetch)(path);
        file.as_ref().map(|file| file.as_ref().ok().map(|file| &file.text)).hash(&mut hasher);
        file
    };
    let mut map = read_map(source, fetch, problems)?;
    let mut causes = std::mem::take(&mut map.warnings);
    let rules = MappingRules { own: &own, defaults: &defaults, project: source };
    let classifier = MapClassifier::new(&map, rules);
    let (grid, grid_warning) = classifier.grid();
    causes.extend(grid_warning);
    let placed = layout::lay_out(&map, grid)?;

    let mut rasterizer =
        LevelRasterizer { classifier, grid, budget: layout::MAX_CELLS, warnings: BTreeMap::new() };
    let (mut rasters, mut arts, mut object_count) = (Vec::new(), Vec::new(), 0);
    for (level, PlacedLevel { name, spot, size, .. }) in map.levels.iter().zip(&placed) {
        let file = level.file.as_ref().map(|path| fetch_level(source, fetch, name, path)).transpose()?;
        let layers_in_file = file.as_ref().map(map.parse_level_file).transpose()?;
        let layers = layers_in_file.as_ref().unwrap_or(&level.layers);
        object_count += layers.iter().map(|layer| layer.objects.len()).sum::<usize>();
        if object_count > MAX_OBJECTS {
            let cause = format!("this project is over the limit of {MAX_OBJECTS} entities");
            return Err(source.error(*spot, cause));
        }
        let raster = rasterizer.rasterize(*size, layers);
        rasters.push(raster.ok_or_else(|| source.error(*spot, layout::too_many_cells()))?);
        arts.push(LazyLevelArt::new(Rc::clone(&level.art), file));
    }
    rasterizer.classifier.check_mapping(problems);
    causes.extend(rasterizer.warnings.iter().map(|(cause, &byte)| (byte, cause.to_string())));
    causes.extend(why_no_walls(&map, &rasters, &rasterizer.classifier).map(|cause| (0, cause)));
    causes.sort();
    let mut spots = source.positions();
    problems.extend(causes.into_iter().map(|(byte, cause)| source.warning(spots.at(byte), cause)));

    let targets = objects::portal_targets(&placed, &rasters);
    let mut exits = PlainExitResolver { map: &map, rules, placed: &placed, targets: &targets, fetch };
    for (index, raster) in rasters.iter_mut().enumerate() {
        exits.resolve(index, raster);
    }
    let (mut levels, mut warnings) = (Vec::new(), Vec::new());
    let has_art = own.art.or(defaults.art).unwrap_or(true);
    let fills_gaps = own.fill_gaps.or(defaults.fill_gaps).unwrap_or(true);
    for ((level, raster), art) in placed.iter().zip(rasters).zip(arts) {
        let terrain = Terrain::new(level.size.col as usize, &raster.tiles);
        let mut room = Room::empty(&level.name, source, RoomSourceLocation::Level(level.spot), terrain);
        (room.content_hash, room.theme) = (hasher.finish(), own.theme.clone().or(defaults.theme.clone()));
        room.art =
            has_art.then(|| RoomArt { level: art, grid: grid as f32, fills_gaps, replaced: Vec::new() });
        for object in raster.objects.iter().filter(|object| art::gives_way(object)) {
            hide_art_of(object, &mut room);
        }
        let unplaced = objects::place_objects(&mut room, raster.objects, &targets, &mut warnings);
        room.fill_blocks();

        warnings.truncate(MAX_WARNINGS);
        levels.push((room, unplaced));
    }
    problems.append(&mut warnings);
    let start = levels.iter().position(|(room, _)| room.start.is_some());
    if let (None, [PlacedLevel { name, spot, .. }, ..]) = (start, &placed[..]) {
        let lack = if map.editor == MapEditor::Ldtk {
            "no level has a `Player` entity"
        } else {
            "no object is named `Player`"
        };
        let cause = format!("{lack}, so the player starts on a floor in `{name}`");
        problems.push(source.warning(*spot, cause));
    }
    join_levels(&placed, &mut levels, map.editor, problems);
    for (room, _) in &mut levels {
        let is_implied = || map.editor == MapEditor::Tiled && starts_over_ground(room);
        room.terrain.has_pits = own.pits.or(defaults.pits).unwrap_or_else(is_implied);
    }
    let rules = own.values.values().chain(own.entities.values()).map(|(_, rule)| Rc::clone(rule)).collect();
    Ok(ImportedRooms { levels, start: Rc::clone(&placed[start.unwrap_or(0)].name), rules })
}

/// If not, the map's game must have had a floor at its bottom edge.
fn starts_over_ground(room: &Room) -> bool {
    let start = room.start.unwrap_or_default();
    let mut column = (start.row..room.terrain.height()).map(|row| Cell::new(start.col, row));
    column.any(|cell| room.terrain.tile(cell) != Tile::Air)
}

fn fetch_level(
    project: &SourceFile,
    fetch: ReadLevelFileFn,
    name: &str,
    file: &NameWithFileOffset,
) -> Result<SourceFile, Problem> {
    let error = |cause: &str| {
        let message = format!("the level `{name}` is kept in `{}`, {cause}", file.text);
        project.error(project.position_at(file.byte), message)
    };
    let path = file.text.replace('\\', "/");
    if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
        return Err(error("which is outside the project's folder"));
    }
    fetch(&path).filter(|_| path != FOLDER_LISTING).ok_or_else(|| error("but there is no such file"))?
}

/// `None` if there are any, or if an LDtk project only has none drawn yet.
fn why_no_walls(map: &ImportedMap, rasters: &[LevelRaster], classifier: &MapClassifier) -> Option<String> {
    if rasters.iter().any(|level| level.tiles.contains(&Tile::Solid)) {
        return None;
    } else if map.editor == MapEditor::Ldtk {
        let cause = "this project has no walls; draw them in an IntGrid layer, with a value named `walls`";
        return (!classifier.has_walls()).then(|| cause.into());
    }
    let layers = map.levels.iter().flat_map(|level| &level.layers);
    let filled = layers.filter(|layer| !layer.cells.is_empty() || !layer.objects.is_empty());
    let filled = filled.max_by_key(|layer| (layer.cells.len(), layer.objects.len()));
    let Some(MapLayer { name, .. }) = filled else {
        return Some(
            "this map has no walls, since its layers are empty; draw them in a layer named `Walls`".into(),
        );
    };
    let layer = ClassifiedMapName { name: name.as_str().into(), noun: "layer", ..Default::default() };
    let advice = layer.warning("has none", "Solid", &map.source);
    Some(format!("this map has no walls, since no layer, tile or shape is named or marked as one: {advice}"))
}

fn join_levels(
    placed: &[PlacedLevel],
    levels: &mut [ImportedLevel],
    editor: MapEditor,
    problems: &mut Vec<Problem>,
) {
    let apart: Vec<_> = levels.iter().map(|(room, _)| (room.terrain.clone(), room.gates.clone())).collect();
    for (index, (room, _)) in levels.iter_mut().enumerate() {
        let (mut neighbours, spot) = (Vec::new(), placed[index].spot);
        for (other, corner) in layout::neighbours_of(placed, index) {
            let link = NeighbourDeclaration { room: Rc::clone(&placed[other].name), corner, spot };
            room.neighbour_links.push(link.clone());
            neighbours.push((link, &apart[other].0, &apart[other].1[..]));
        }
        room.join(&neighbours, problems);
        objects::ensure_start(room, editor);
        room.fill_patches();
    }
}
