//! Reads an LDtk project into an [`ImportedMap`].

mod art;
mod art_json;
mod json;

use std::collections::BTreeMap;
use std::rc::Rc;

use json::*;

use super::map::*;
use crate::diagnostic::{Problem, SourceFile, TextPosition};
use crate::level::ReadLevelArtFn;

pub fn read(source: &SourceFile) -> Result<ImportedMap, Problem> {
    let project: LdtkProject = json::parse(source)?;
    let (identifier, world_layout) = ("World".into(), project.world_layout);
    let main_world = LdtkWorld { identifier, world_layout, levels: project.levels };
    let (mut levels, art_of) = (Vec::new(), art::art_readers(source));
    for (number, world) in [main_world].into_iter().chain(project.worlds).enumerate() {
        let (name, layout) = (Rc::<str>::from(world.identifier), world.world_layout.as_deref());
        for json in world.levels {
            levels.push(level(json, (number, name.clone()), layout, source, art_of(levels.len())));
        }
    }
    if levels.is_empty() {
        return Err(source.error(TextPosition::START, "this is not an LDtk project with a level in it"));
    }
    let mut warnings = Vec::new();
    if let Some(version) = project.json_version.map(|version| version.locate(source))
        && let Some(cause) = json::too_new(&version.text)
    {
        warnings.push((version.byte, cause));
    }
    Ok(ImportedMap {
        source: source.clone(),
        editor: MapEditor::Ldtk,
        tiles: Vec::new(),
        grid: project.default_grid_size,
        layers: project.defs.layers.into_iter().map(|def| layer_def(def, source)).collect(),
        object_types: project.defs.entities.into_iter().map(|def| object_type(def, source)).collect(),
        levels,
        warnings,
        parse_level_file: |file| json::parse(file).map(|it: LdtkLevel| layers(it.layer_instances)),
    })
}

fn layer_def(def: LdtkLayerDef, source: &SourceFile) -> MapLayerDef {
    let groups = def.int_grid_values_groups.into_iter().flatten();
    let groups: BTreeMap<_, _> = groups.filter_map(|group| Some((group.uid, group.identifier?))).collect();
    let values = def.int_grid_values.into_iter().zip(1..).map(|(value, position)| MapCellValueDef {
        number: value.value.unwrap_or(position),
        name: value.identifier.map(|name| name.locate(source)),
        group: value.group_uid.and_then(|uid| groups.get(&uid).cloned()),
    });
    MapLayerDef {
        name: def.identifier.locate(source),
        kind: match def.kind.or(def.editor_kind).as_deref() {
            Some("IntGrid") | None => LayerKind::Values,
            Some("Tiles") => LayerKind::Tiles,
            Some("Entities") => LayerKind::Objects,
            Some(_) => LayerKind::Other,
        },
        grid: def.grid_size,
        has_parallax: or_zero(def.parallax_factor_x, def.parallax_factor_y) != [0.0; 2],
        values: values.collect(),
        groups: groups.into_values().collect(),
        context: MapLayerContext::default(),
    }
}

fn object_type(def: LdtkEntityDef, source: &SourceFile) -> MapObjectType {
    let (size, pivot) = (def.width.zip(def.height).map(Into::into), or_zero(def.pivot_x, def.pivot_y));
    MapObjectType { name: def.identifier.locate(source), tags: def.tags.unwrap_or_default(), size, pivot }
}

fn level(
    level: LdtkLevel,
    world: (usize, Rc<str>),
    layout: Option<&str>,
    source: &SourceFile,
    art: ReadLevelArtFn,
) -> MapLevel {
    let file = if level.layer_instances.is_none() { level.external_rel_path } else { None };
    let (name, file) = (level.identifier.locate(source), file.map(|path| path.locate(source)));
    let (depth, size) = (level.world_depth.unwrap_or(0), [level.px_wid, level.px_hei]);
    let position = match (layout, level.world_x.zip(level.world_y)) {
        (Some("LinearVertical"), _) => LevelPosition::NextInColumn,
        (Some("LinearHorizontal"), _) | (_, None) => LevelPosition::NextInRow,
        (_, Some(corner)) => LevelPosition::At(corner.into()),
    };
    MapLevel { name, world, depth, position, size, layers: layers(level.layer_instances), file, art }
}

fn layers(layers: Option<Vec<LdtkLayer>>) -> Vec<MapLayer> {
    let convert = |layer: LdtkLayer| {
        let is_filled = |&(_, value): &(u32, i32)| value > 0;
        let old_cells = layer.int_grid.iter().flatten().map(|cell| (cell.coord_id, cell.v.saturating_add(1)));
        MapLayer {
            name: layer.identifier,
            grid: layer.grid_size,
            columns: layer.columns,
            offset: or_zero(layer.offset_x, layer.offset_y),
            cells: match layer.int_grid_csv {
                Some(values) if !values.is_empty() => (0..).zip(values).filter(is_filled).collect(),
                _ => old_cells.filter(is_filled).collect(),
            },
            tiles: layer.grid_tiles.iter().flatten().map(|tile| tile.px).collect(),
            objects: layer.entity_instances.into_iter().flatten().map(object).collect(),
        }
    };
    layers.into_iter().flatten().map(convert).collect()
}

fn object(entity: LdtkEntity) -> MapObject {
    let LdtkEntity { identifier: type_name, iid: id, px: position, pivot, width, height, .. } = entity;
    let (mut properties, mut refers_to) = (Vec::new(), None);
    for field in entity.field_instances.into_iter().flatten() {
        match field.value {
            LdtkFieldValue::Plain(value) => properties.push((field.identifier, value)),
            LdtkFieldValue::Reference(id) => refers_to = refers_to.or(Some(id)),
            LdtkFieldValue::Other => {}
        }
    }
    let size = width.zip(height).map(Into::into);
    MapObject {
        type_name,
        is_named: true,
        id,
        position,
        pivot,
        size,
        properties,
        refers_to,
        ..MapObject::default()
    }
}

fn or_zero(x: Option<f64>, y: Option<f64>) -> [f64; 2] {
    [x.unwrap_or(0.0), y.unwrap_or(0.0)]
}
