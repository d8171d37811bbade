//! What each cell value and each type of object in one map means.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::map::{ImportedMap, LayerKind, MapEditor, MapLayerDef, MapObject, MapObjectType};
use super::mapping::MappingTableKind::{Entities, Values};
use super::names::{is_plain_platform, is_scenery, normalize_name};
use super::object_rules::{ObjectReader, ObjectTraits};
use super::rules::{ClassifiedMapName, MappingRules, NameReading, first_choice};
use super::{MAX_WARNINGS, walls};
use crate::diagnostic::{Problem, did_you_mean};
use crate::level::{MAX_SIDE, Tile};

const DEFAULT_GRID: f64 = 16.0;
/// The value under which a layer of tiles is listed.
pub const ANY_TILE: i32 = 0;

pub struct MapClassifier<'a> {
    pub map: &'a ImportedMap,
    pub rules: MappingRules<'a>,
    /// By layer, then by value.
    pub values: BTreeMap<Rc<str>, BTreeMap<i32, ClassifiedMapName>>,
    /// The layers that are taken for ground but may be only its picture, each with what it is then.
    pub drawn_ground: BTreeMap<Rc<str>, ClassifiedMapName>,
    pub object_types: BTreeMap<&'a str, &'a MapObjectType>,
    /// Each with what it holds, going by its name.
    object_layers: BTreeMap<&'a str, (&'a MapLayerDef, Option<NameReading>)>,
    objects: BTreeMap<ObjectTraits, ClassifiedMapName>,
    marks_solid_pictures: bool,
    /// What objects that are named `platform` are, if they are the map's ground.
    platforms: Option<NameReading>,
}

impl<'a> MapClassifier<'a> {
    pub fn new(map: &'a ImportedMap, rules: MappingRules<'a>) -> Self {
        let layers = |kind| map.layers.iter().filter(move |layer| layer.kind == kind);
        let object_layer =
            |layer: &'a MapLayerDef| (&*layer.name.text, (layer, walls::read_layer(rules, layer)));
        let mut classifier = Self {
            map,
            rules,
            values: BTreeMap::new(),
            drawn_ground: BTreeMap::new(),
            object_types: map.object_types.iter().map(|object| (&*object.name.text, object)).collect(),
            object_layers: layers(LayerKind::Objects).map(object_layer).collect(),
            objects: BTreeMap::new(),
            platforms: None,
            marks_solid_pictures: walls::marks_solid_pictures(map),
        };
        if map.editor == MapEditor::Tiled {
            walls::classify_tile_layers(&mut classifier);
            return classifier;
        }
        for layer in layers(LayerKind::Values) {
            classifier.add_value_layer(layer);
        }
        let needs_walls = !classifier.has_walls();
        for layer in layers(LayerKind::Tiles) {
            classifier.add_tile_layer(layer, needs_walls);
        }
        if !classifier.has_walls() {
            classifier.guess_wall();
        }
        classifier
    }

    pub fn has_walls(&self) -> bool {
        self.values.values().any(has_wall)
    }

    /// Pixels to a tile: the mapping's, else the finest that walls are drawn on and that the levels fit.
    /// Also a warning, with its byte, if that was a choice.
    pub fn grid(&self) -> (f64, Option<(usize, String)>) {
        let map = self.map;
        if let Some(grid) = self.rules.own.grid.or(self.rules.defaults.grid) {
            return (grid.into(), None);
        }
        let in_levels = map.levels.iter().flat_map(|level| &level.layers);
        let filled = in_levels.filter(|layer| !layer.cells.is_empty() || !layer.tiles.is_empty());
        let filled: BTreeSet<&str> = filled.map(|layer| &*layer.name).collect();
        let has_files = map.levels.iter().any(|level| level.file.is_some());
        let longest = map.levels.iter().flat_map(|level| level.size).fold(0.0, f64::max);
        let with_walls =
            map.layers.iter().filter(|layer| self.values.get(&layer.name.text).is_some_and(has_wall));
        let grids: Vec<_> =
            with_walls.filter_map(|layer| Some((layer.grid.filter(|&it| it >= 1.0)?, layer))).collect();
        let is_usable = |&&(grid, layer): &&(f64, &MapLayerDef)| {
            (has_files || filled.contains(&*layer.name.text)) && longest / grid <= MAX_SIDE as f64
        };
        let default = map.grid.filter(|&grid| grid >= 1.0);
        let Some(&(grid, layer)) = grids.iter().filter(is_usable).min_by(|a, b| a.0.total_cmp(&b.0)) else {
            let on_default = default.filter(|&default| grids.iter().any(|&(grid, _)| grid == default));
            let finest = grids.iter().map(|&(grid, _)| grid).reduce(f64::min);
            return (on_default.or(finest).or(default).unwrap_or(DEFAULT_GRID), None);
        };
        let warning = grids.iter().filter(is_usable).find(|other| other.0 != grid).map(|(other, _)| {
            let (name, file) = (&layer.name.text, map.source.name.rsplit('/').next().unwrap_or_default());
            let cause = format!(
                "walls are on several grids, and a tile is taken to be {grid} pixels, as in `{name}`"
            );
            (layer.name.byte, format!("{cause}; to change that, write (grid: {other}) in {file}.ron"))
        });
        (grid, warning)
    }

    pub fn object(&mut self, object: &MapObject, layer: &str) -> &ClassifiedMapName {
        self.objects.entry(ObjectTraits::of(object, layer)).or_insert_with_key(|traits| {
            // A level may hold objects of a type that the map does not define.
            let of_type = self.object_types.get(&*object.type_name);
            let (layer, of_layer) = self.object_layers.get(layer).cloned().unzip();
            let (rules, editor, tags) = (self.rules, self.map.editor, of_type.map_or(&[][..], |it| &it.tags));
            let (of_layer, goes_by_marks) = (of_layer.flatten(), self.marks_solid_pictures);
            let reader = ObjectReader { rules, editor, object: traits, tags, layer, of_layer, goes_by_marks };
            let (reading, is_of_layer) = reader.read().unzip();
            let reading = reading.map(|it| {
                let is_plain =
                    it.is(Tile::Platform) && it.rule.is_default && is_plain_platform(&object.type_name);
                self.platforms.clone().filter(|_| is_plain).unwrap_or(it)
            });
            // A nameless object goes by its flag, since the others in its layer may be anything.
            let is_known = |flag: &&String| rules.whole(Entities, flag).is_some();
            let flag = (object.flags.iter().find(is_known).or(object.flags.first()))
                .filter(|_| !object.is_named && is_of_layer != Some(true));
            let is_named = object.is_named || flag.is_some();
            let class = ClassifiedMapName {
                name: flag.unwrap_or(&object.type_name).as_str().into(),
                aliases: object.aliases.clone(),
                noun: if is_named { editor.object_noun() } else { "layer" },
                table: Entities,
                byte: of_type.map(|it| it.name.byte).or(object.byte).unwrap_or(0),
                ..Default::default()
            };
            let Some(layer) = layer.filter(|_| is_of_layer == Some(true) || !is_named) else {
                return class.read_as(reading, rules.project);
            };
            // One warning does for all that are guessed from their layer.
            let (name, byte) = (layer.name.text.clone(), layer.name.byte);
            let of_layer = ClassifiedMapName { name, noun: "layer", byte, ..class.clone() }
                .read_as(reading, rules.project);
            if object.is_named {
                ClassifiedMapName { rule: of_layer.rule, guess: of_layer.guess, ..class }
            } else {
                of_layer
            }
        })
    }

    /// Says what a layer's objects are, where their own names do not.
    pub fn set_object_layer(&mut self, layer: &'a MapLayerDef, reading: NameReading) {
        self.object_layers.insert(&layer.name.text, (layer, Some(reading)));
        self.objects.clear();
    }

    pub fn set_platforms(&mut self, reading: NameReading) {
        self.platforms = Some(reading);
        self.objects.clear();
    }

    fn add_value_layer(&mut self, layer: &MapLayerDef) {
        let (layer_name, is_background, rules) = (&layer.name.text, layer.is_background(), self.rules);
        let default_of_layer = rules.value(layer_name);
        let mut values = BTreeMap::new();
        for value in &layer.values {
            let located = value.name.as_ref().filter(|name| !name.text.is_empty());
            let (name, group) = (located.map(|name| &*name.text), value.group.as_deref());
            let numbered = format!("{layer_name}.{}", value.number);
            let qualified = name.map(|name| format!("{layer_name}.{name}"));
            let keys = [qualified.as_deref(), Some(&numbered), name, group, Some(layer_name)];
            let mut reading = rules.own(Values, keys.into_iter().flatten());
            if reading.is_none() && !is_background && !name.is_some_and(is_scenery) {
                let by_layer = default_of_layer.clone();
                let by_names = name.into_iter().chain(group).filter_map(|name| rules.value(name));
                reading = first_choice(by_names.chain(by_layer.clone().filter(|_| name.is_none())));
                if reading.is_none() && layer.values.len() == 1 {
                    reading = by_layer
                        .map(|it| it.doubted(format!("as the only value of the layer `{layer_name}`")));
                }
            }
            // `Background.walls` is left out, and a warning about `walls` would mislead.
            let name = if is_background { qualified.as_deref() } else { name }.unwrap_or(&numbered).into();
            let (byte, noun) = (located.unwrap_or(&layer.name).byte, self.map.editor.value_noun());
            let class = ClassifiedMapName { name, noun, byte, ..Default::default() };
            values.insert(value.number, class.read_as(reading, rules.project));
        }
        self.values.insert(layer_name.clone(), values);
    }

    /// Tiles are pictures, unless the mapping names their layer or the map has no other walls.
    fn add_tile_layer(&mut self, layer: &MapLayerDef, needs_walls: bool) {
        let name = &layer.name.text;
        let mut reading = self.rules.own(Values, [name]);
        if reading.is_none() && needs_walls && !layer.is_background() {
            reading = self.rules.value(name).filter(|reading| !reading.rule.is_last_resort());
        }
        if reading.is_some() {
            let class = ClassifiedMapName {
                name: name.clone(),
                noun: "layer",
                byte: layer.name.byte,
                ..Default::default()
            };
            self.values.insert(
                name.clone(),
                BTreeMap::from([(ANY_TILE, class.read_as(reading, self.rules.project))]),
            );
        }
    }

    /// People draw their walls with a layer's first value. It is best in a layer that is named like walls, then
    /// without a name as in a new project, then in the lowest layer.
    fn guess_wall(&mut self) {
        let layers =
            self.map.layers.iter().filter(|layer| layer.kind == LayerKind::Values && !layer.is_background());
        let candidates = layers.filter_map(|layer| {
            let first = layer.values.first()?;
            let class = self.values.get(&layer.name.text)?.get(&first.number)?;
            let is_named_so = self.rules.value(&layer.name.text).is_some_and(|it| it.is(Tile::Solid));
            let is_open = class.rule.is_none() && !is_scenery(&class.name);
            is_open
                .then(|| ((is_named_so, first.name.is_none()), &layer.name.text, first.number, class.clone()))
        });
        if let Some((_, layer, number, class)) = candidates.max_by_key(|&(rank, ..)| rank) {
            let walls = self.rules.implied_tile(Tile::Solid).doubted("since no value is named like a wall");
            self.values
                .entry(layer.clone())
                .or_default()
                .insert(number, class.read_as(Some(walls), self.rules.project));
        }
    }

    /// Warns of the names in the map's own mapping file that the map does not have.
    pub fn check_mapping(&self, problems: &mut Vec<Problem>) {
        let (map, own) = (self.map, self.rules.own);
        if own.values.is_empty() && own.entities.is_empty() {
            return;
        }
        let (mut values, mut objects) = (BTreeSet::new(), BTreeSet::new());
        for layer in &map.layers {
            let layer_name = &layer.name.text;
            values.extend(layer.groups.iter().map(|name| &**name).chain(layer.names()).map(str::to_owned));
            let mut add = |name: &str| values.extend([name.to_owned(), format!("{layer_name}.{name}")]);
            for value in layer.values.iter().filter_map(|value| value.name.as_ref()) {
                add(&value.text);
            }
            if layer.kind == LayerKind::MarkedTiles {
                let used = self.values.get(layer_name).into_iter().flat_map(BTreeMap::keys);
                for name in used.flat_map(|&value| map.tile(value).names()) {
                    add(name);
                }
            } else if layer.kind == LayerKind::Objects {
                objects.extend(layer.names().map(str::to_owned));
            }
            values.extend(layer.values.iter().map(|value| format!("{layer_name}.{}", value.number)));
        }
        for object in &map.object_types {
            objects.extend(object.tags.iter().cloned().chain([object.name.text.to_string()]));
        }
        for ObjectTraits { type_name, aliases, kinds, flags, .. } in self.objects.keys() {
            objects.extend([type_name].into_iter().chain(aliases).chain(kinds).chain(flags).cloned());
        }
        let tables = [
            (&own.values, values, map.editor.value_noun()),
            (&own.entities, objects, map.editor.object_noun()),
        ];
        for (table, known, noun) in tables {
            let keys: BTreeSet<String> = known.iter().map(|name| normalize_name(name)).collect();
            for (_, (name, rule)) in table.iter().filter(|(key, _)| !keys.contains(*key)).take(MAX_WARNINGS) {
                let hint = did_you_mean(name, known.iter().map(String::as_str));
                let cause = format!("the {} has no {noun} `{name}`{hint}", map.editor.file_noun());
                problems.push(rule.source.warning(rule.spot, cause));
            }
        }
    }
}

fn has_wall(values: &BTreeMap<i32, ClassifiedMapName>) -> bool {
    values.values().any(|value| value.is(Tile::Solid))
}
