//! Reads a Tiled map, or a world of maps, into an [`ImportedMap`].
//!
//! `element` and `json` parse the two formats into one tree. `load` checks that and hands it to the `tiled`
//! crate, with `attributes` and `cells`. `layers`, `objects` and `marks` describe what the crate makes of it.

mod art;
mod attributes;
mod cells;
mod element;
mod json;
mod layers;
mod load;
mod marks;
mod objects;
mod world;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use art::ArtSource;
use layers::{FlatLayer, flat_layers, room_area};
use load::{LoadedMap, TiledLoader};
use tiled::LayerType;
use world::WorldMap;

use super::map::*;
use super::{MAX_WARNINGS, ReadLevelFileFn};
use crate::diagnostic::{Problem, SourceFile, TextPosition, composed};
use crate::geometry::{Cell, CellRect};
use crate::level::MAX_SIDE;
use crate::media::{joined_path, parent_path};

/// Whether JSON, which may be half written, is a Tiled map and not some other program's file.
pub fn is_tiled_json(text: &str) -> bool {
    let has = |key: &str| text.contains(&format!("\"{key}\""));
    let is_like_a_map =
        has("layers") && ["tilelayer", "objectgroup", "compressionlevel"].into_iter().any(has);
    is_like_a_map && !has("jsonVersion")
}

pub fn read_map(
    source: &SourceFile,
    fetch: ReadLevelFileFn,
    problems: &mut Vec<Problem>,
) -> Result<ImportedMap, Problem> {
    let (mut loader, mut project) = (TiledLoader::new(fetch), TiledProject::new(source));
    let path = source.name.rsplit('/').next().unwrap_or_default();
    let loaded = loader.load(source, path)?;
    project.add(loaded, &WorldMap { path: path.into(), corner: [0.0; 2], byte: 0 }, |byte| byte)?;
    problems.append(&mut loader.warnings);
    Ok(project.imported)
}

pub fn read_world(
    source: &SourceFile,
    fetch: ReadLevelFileFn,
    problems: &mut Vec<Problem>,
) -> Result<ImportedMap, Problem> {
    let maps = world::read_world(source, fetch)?;
    let (mut loader, mut project) = (TiledLoader::new(fetch), TiledProject::new(source));
    let mut paths = BTreeSet::new();
    for map in maps.iter().filter(|map| paths.insert(&map.path)) {
        if let Some(file) = (loader.fetch)(&map.path).transpose()? {
            project.add(loader.load(&file, &map.path)?, map, |_| map.byte)?;
        } else if project.imported.warnings.len() < MAX_WARNINGS {
            project
                .imported
                .warnings
                .push((map.byte, format!("there is no map `{}`, so it is left out", map.path)));
        }
    }
    if project.imported.levels.is_empty() {
        let cause = match maps.first() {
            Some(map) => format!("none of this world's maps is there, such as `{}`", map.path),
            None => "this world has no maps".into(),
        };
        return Err(
            source.error(maps.first().map_or(TextPosition::START, |it| source.position_at(it.byte)), cause)
        );
    }
    problems.append(&mut loader.warnings);
    Ok(project.imported)
}

struct TiledProject {
    imported: ImportedMap,
    /// Positions among the map's layers, by name.
    layer_numbers: BTreeMap<Rc<str>, usize>,
    /// The cell values, by the tileset's file, and the tile's id and flips.
    tile_values: BTreeMap<(String, TileKey), i32>,
}

type TileKey = (u32, [bool; 3]);

impl TiledProject {
    fn new(source: &SourceFile) -> Self {
        let imported = ImportedMap {
            source: source.clone(),
            editor: MapEditor::Tiled,
            grid: None,
            layers: Vec::new(),
            object_types: Vec::new(),
            tiles: Vec::new(),
            levels: Vec::new(),
            warnings: Vec::new(),
            parse_level_file: |_| Ok(Vec::new()),
        };
        Self { imported, layer_numbers: BTreeMap::new(), tile_values: BTreeMap::new() }
    }

    /// Adds a map as a level. `locate` turns a byte of its file into one of the project's.
    fn add(
        &mut self,
        loaded: LoadedMap,
        place: &WorldMap,
        locate: impl Fn(usize) -> usize,
    ) -> Result<(), Problem> {
        let (map, name) = (&loaded.map, composed(file_stem(&place.path)));
        // Heights are stretched so that a cell is square.
        let side = f64::from(map.tile_width);
        let stretch = side / f64::from(map.tile_height);
        self.imported.grid.get_or_insert(side);

        let flat = flat_layers(map);
        let mut layers = Vec::new();
        for layer in &flat {
            let (name, [x, y]) =
                (self.define_layer(layer, side, locate(layer.layer.id() as usize)), layer.offset());
            let mut objects = Vec::new();
            for object in layer.layer.as_object_layer().iter().flat_map(|layer| layer.objects()) {
                let byte = Some(locate(
                    *loaded.object_bytes.get(&object.id()).unwrap_or(&(layer.layer.id() as usize)),
                ));
                let object = objects::map_object(&object, &name, &place.path, stretch);
                objects.extend(object.map(|object| MapObject { byte, ..object }));
            }
            let (name, offset) = (name.to_string(), [x, y * stretch]);
            layers.push(MapLayer { name, grid: Some(side), offset, objects, ..MapLayer::default() });
        }

        let boxes = layers
            .iter()
            .flat_map(|layer| layer.objects.iter().map(|it| cells_under(it, layer.offset, side)));
        let area = room_area(map, &flat, boxes);
        let (cols, rows) = (area.max.col - area.min.col + 1, area.max.row - area.min.row + 1);
        if cols.max(rows) as usize > MAX_SIDE {
            let cause = format!(
                "the map `{name}` is {cols} by {rows} cells, over the limit of {MAX_SIDE} cells on a side"
            );
            return Err(self.imported.source.error(self.imported.source.position_at(place.byte), cause));
        }
        let origin = [area.min.col, area.min.row].map(|cells| f64::from(cells) * side);
        for (layer, flat) in layers.iter_mut().zip(&flat) {
            layer.columns = Some(cols as u32);
            if flat.layer.as_tile_layer().is_some() {
                layer.cells = self.cells(flat, &place.path, area);
            } else {
                layer.offset = [0, 1].map(|axis| layer.offset[axis] - origin[axis]);
            }
        }
        let art = ArtSource {
            map: loaded.map,
            path: place.path.clone(),
            layer_names: layers.iter().map(|layer| layer.name.clone()).collect(),
            origin: area.min,
            source: self.imported.source.clone(),
            byte: place.byte,
        };
        layers.reverse();
        self.imported.levels.push(MapLevel {
            name: NameWithFileOffset { text: name.into(), byte: place.byte },
            world: (0, file_stem(&self.imported.source.name).into()),
            depth: 0,
            position: LevelPosition::At([place.corner[0] + origin[0], place.corner[1] * stretch + origin[1]]),
            size: [cols, rows].map(|cells| f64::from(cells) * side),
            layers,
            file: None,
            art: art.into_reader(),
        });
        Ok(())
    }

    /// Returns the name of the layer's definition. Layers of one name share it, unless they are unlike.
    fn define_layer(&mut self, flat: &FlatLayer, side: f64, byte: usize) -> Rc<str> {
        let own_name =
            if flat.layer.name.contains(char::is_alphanumeric) { &flat.layer.name } else { "layer" };
        let mut def = MapLayerDef {
            name: NameWithFileOffset { text: own_name.into(), byte },
            kind: match flat.layer.layer_type() {
                LayerType::Tiles(_) => LayerKind::MarkedTiles,
                LayerType::Objects(_) => LayerKind::Objects,
                _ => LayerKind::Other,
            },
            grid: Some(side),
            has_parallax: flat.lineage().any(|layer| layer.parallax_x != 1.0 || layer.parallax_y != 1.0),
            values: Vec::new(),
            groups: Vec::new(),
            context: MapLayerContext {
                shared_name: None,
                parents: flat.groups.iter().rev().map(|group| group.name.as_str().into()).collect(),
                marks: marks::marks_of(&flat.layer.user_type, &flat.layer.properties),
                is_hidden: !flat.is_visible(),
            },
        };
        let path =
            flat.groups.iter().map(|group| &*group.name).chain([own_name]).collect::<Vec<_>>().join("/");
        let numbered = (2..).map(|number| format!("{path} {number}"));
        for name in [own_name.to_owned(), path.clone()].into_iter().chain(numbered) {
            def.context.shared_name = (name != own_name).then(|| own_name.into());
            def.name.text = name.into();
            let Some(&number) = self.layer_numbers.get(&def.name.text) else { break };
            let other = &self.imported.layers[number];
            if (other.kind, other.has_parallax, &other.context) == (def.kind, def.has_parallax, &def.context)
            {
                return def.name.text;
            }
        }
        let name = Rc::clone(&def.name.text);
        self.layer_numbers.insert(Rc::clone(&name), self.imported.layers.len());
        self.imported.layers.push(def);
        name
    }

    /// A tile layer's cells in `area`, in reading order.
    fn cells(&mut self, flat: &FlatLayer, map_path: &str, area: CellRect) -> Vec<(u32, i32)> {
        let (mut cells, mut values) = (Vec::new(), BTreeMap::new());
        flat.for_each_tile(|cell, tile| {
            let Some(index) = area.index(cell) else { return };
            let key = (tile.id(), [tile.flip_h, tile.flip_v, tile.flip_d]);
            let value = *values.entry((tile.tileset_index(), key)).or_insert_with(|| {
                let tileset = &flat.layer.map().tilesets()[tile.tileset_index()];
                let is_embedded = tileset.source == flat.layer.map().source;
                let file = if is_embedded {
                    format!("{map_path}#{}", tile.tileset_index())
                } else {
                    tileset.source.display().to_string()
                };
                *self.tile_values.entry((file, key)).or_insert_with(|| {
                    self.imported.tiles.push(objects::tile_def(tileset, tile));
                    self.imported.tiles.len() as i32
                })
            });
            cells.push((index as u32, value));
        });
        cells.sort_unstable();
        cells
    }
}

fn cells_under(object: &MapObject, offset: [f64; 2], side: f64) -> CellRect {
    let size = object.size.unwrap_or_default();
    let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
        let from = ((object.position[axis] + offset[axis]) / side).clamp(-1e8, 1e8);
        let last = (from + size[axis] / side).min(1e8).ceil() as i32 - 1;
        (last.min(from.floor() as i32), last)
    });
    CellRect { min: Cell::new(left, top), max: Cell::new(right, bottom) }
}

pub fn file_stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Where a path that is written in `file` leads. Both `file` and the result are from the project's folder.
fn path_beside(file: &str, written: &str) -> String {
    let written = written.replace('\\', "/");
    if written.starts_with('/') || written.contains(':') {
        return written;
    }
    joined_path(parent_path(file), &written)
}
