//! What each cell value and each type of object in one map means.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::MAX_WARNINGS;
use super::map::{ImportedMap, LayerKind, MapCellValueDef, MapLayerDef, NameWithFileOffset};
use super::mapping::{
    ImportMappingFile, ImportMappingRole, ImportMappingRule, ImportMappingTable, normalize_name, spellings,
    words,
};
use crate::diagnostic::{Problem, SourceFile, TextPosition, did_you_mean};
use crate::level::Tile;

/// A layer or a value with one of these words in its name is scenery, whatever else it is called.
const SCENERY: [&str; 11] =
    ["bg", "background", "back", "backdrop", "decor", "deco", "decoration", "shadow", "fake", "no", "non"];
const DEFAULT_GRID: f64 = 16.0;
/// The value under which a layer of tiles is listed.
pub const ANY_TILE: i32 = 0;

/// A cell value or a type of object, with the rule that says what it means, if any does.
#[derive(Clone)]
pub struct ClassifiedMapName {
    /// As messages and a mapping file call it.
    pub name: Rc<str>,
    pub rule: Option<Rc<ImportMappingRule>>,
    pub byte: usize,
}

pub struct MapClassifier<'a> {
    own: &'a ImportMappingFile,
    defaults: &'a ImportMappingFile,
    /// By layer, then by value.
    pub values: BTreeMap<Rc<str>, BTreeMap<i32, ClassifiedMapName>>,
    objects: BTreeMap<Rc<str>, ClassifiedMapName>,
    /// The value that was taken for walls because nothing is named like them.
    pub guessed_wall: Option<ClassifiedMapName>,
}

impl<'a> MapClassifier<'a> {
    pub fn new(map: &ImportedMap, own: &'a ImportMappingFile, defaults: &'a ImportMappingFile) -> Self {
        let (values, objects) = Default::default();
        let mut classifier = Self { own, defaults, values, objects, guessed_wall: None };
        let layers = |kind| map.layers.iter().filter(move |layer| layer.kind == kind);
        for layer in layers(LayerKind::Values) {
            classifier.add_value_layer(layer);
        }
        let needs_walls = !classifier.has_walls();
        for layer in layers(LayerKind::Tiles) {
            classifier.add_tile_layer(layer, needs_walls);
        }
        if !classifier.has_walls() {
            // The ground is usually the lowest layer.
            classifier.guess_wall(layers(LayerKind::Values).rev(), &map.source);
        }
        for object in &map.object_types {
            classifier.add_object_type(&object.name, &object.tags);
        }
        classifier
    }

    pub fn has_walls(&self) -> bool {
        self.values.values().any(has_wall)
    }

    /// Pixels to a tile: the mapping's, else the map's default if walls are on it, else the walls' finest.
    pub fn grid(&self, map: &ImportedMap) -> f64 {
        let has_walls = |layer: &&MapLayerDef| self.values.get(&layer.name.text).is_some_and(has_wall);
        let grids = map.layers.iter().filter(has_walls).filter_map(|layer| layer.grid);
        let grids: Vec<f64> = grids.filter(|&grid| grid >= 1.0).collect();
        let default = map.grid.filter(|&grid| grid >= 1.0);
        let found = default.filter(|grid| grids.contains(grid)).or(grids.into_iter().reduce(f64::min));
        self.own.grid.or(self.defaults.grid).map(f64::from).or(found).or(default).unwrap_or(DEFAULT_GRID)
    }

    /// A level may hold objects of a type that the map does not define.
    pub fn object_type(&mut self, name: &str) -> &ClassifiedMapName {
        if !self.objects.contains_key(name) {
            self.add_object_type(&NameWithFileOffset { text: name.into(), byte: 0 }, &[]);
        }
        &self.objects[name]
    }

    /// An object is known by its name, its last word (`Big_enemy`) or a tag.
    fn add_object_type(
        &mut self,
        NameWithFileOffset { text: name, byte }: &NameWithFileOffset,
        tags: &[String],
    ) {
        let own = |name: &str| find_exact(&self.own.entities, name);
        let default = |name: &str| find_loose(&self.defaults.entities, name);
        // A `Secret_wall` is no wall, and a `Camera_start` is not the player's.
        let needs_full_name =
            |role: &_| matches!(role, ImportMappingRole::Player | ImportMappingRole::Tile(Tile::Solid));
        let by_part = |part: &String| default(part).filter(|rule| !needs_full_name(&rule.role));
        let last_word = if is_scenery(name) { None } else { words(name).pop() };
        let by_default = || {
            first_choice(default(name).into_iter().chain(last_word.iter().chain(tags).filter_map(by_part)))
        };
        let rule = own(name).or_else(|| tags.iter().find_map(|tag| own(tag))).or_else(by_default);
        self.objects.insert(name.clone(), ClassifiedMapName { name: name.clone(), rule, byte: *byte });
    }

    fn add_value_layer(&mut self, layer: &MapLayerDef) {
        let (layer_name, is_background) = (&layer.name.text, is_background(layer));
        let own_of_layer = find_exact(&self.own.values, layer_name);
        let default_of_layer = self.default_by_words(layer_name);
        let mut values = BTreeMap::new();
        for value in &layer.values {
            let located = value.name.as_ref().filter(|name| !name.text.is_empty());
            let (name, group) = (located.map(|name| &*name.text), value.group.as_deref());
            let numbered = format!("{layer_name}.{}", value.number);
            let qualified = name.map(|name| format!("{layer_name}.{name}"));
            let mut keys = [qualified.as_deref(), Some(&numbered), name, group].into_iter().flatten();
            let mut rule = keys.find_map(|key| find_exact(&self.own.values, key)).or(own_of_layer.clone());
            if rule.is_none() && !is_background && !name.is_some_and(is_scenery) {
                let by_layer = if name.is_none() { default_of_layer.clone() } else { None };
                let by_names = name.into_iter().chain(group).filter_map(|name| self.default_by_words(name));
                rule = first_choice(by_names.chain(by_layer));
            }
            // `Background.walls` is left out, and a warning about `walls` would mislead.
            let name = if is_background { qualified.as_deref() } else { name }.unwrap_or(&numbered).into();
            let byte = located.unwrap_or(&layer.name).byte;
            values.insert(value.number, ClassifiedMapName { name, rule, byte });
        }
        self.values.insert(layer_name.clone(), values);
    }

    /// Tiles are pictures, unless the mapping names their layer or the map has no other walls.
    fn add_tile_layer(&mut self, layer: &MapLayerDef, needs_walls: bool) {
        let name = &layer.name.text;
        let mut rule = find_exact(&self.own.values, name);
        if rule.is_none() && needs_walls && !is_background(layer) {
            rule = self.default_by_words(name).filter(|rule| !rule.is_last_resort());
        }
        if rule.is_some() {
            let tiles = ClassifiedMapName { name: name.clone(), rule, byte: layer.name.byte };
            self.values.insert(name.clone(), BTreeMap::from([(ANY_TILE, tiles)]));
        }
    }

    /// A new project's one layer has one value without a name, and people draw their walls with it.
    fn guess_wall<'m>(&mut self, layers: impl Iterator<Item = &'m MapLayerDef>, source: &SourceFile) {
        for layer in layers.filter(|layer| !is_background(layer)) {
            if let Some(MapCellValueDef { number, name: None, .. }) = layer.values.first()
                && let Some(value) = self.values.get_mut(&layer.name.text).and_then(|it| it.get_mut(number))
                && value.rule.is_none()
            {
                let (role, spot) = (ImportMappingRole::Tile(Tile::Solid), TextPosition::START);
                value.rule =
                    Some(Rc::new(ImportMappingRule { role, is_default: true, source: source.clone(), spot }));
                self.guessed_wall = Some(value.clone());
                return;
            }
        }
    }

    /// A value is known by its name, its last word (`Stone_platform`) or its first (`Wall_top`).
    fn default_by_words(&self, name: &str) -> Option<Rc<ImportMappingRule>> {
        let (words, default) = (words(name), |name: &str| find_loose(&self.defaults.values, name));
        // `Light_blue` is no light.
        let by_first = words.first().and_then(|word| default(word)).filter(|rule| !rule.is_last_resort());
        first_choice(
            [default(name), words.last().and_then(|word| default(word)), by_first].into_iter().flatten(),
        )
    }

    /// Warns of the names in the map's own mapping file that the map does not have.
    pub fn check_mapping(&self, map: &ImportedMap, problems: &mut Vec<Problem>) {
        let mut values = BTreeSet::new();
        for layer in &map.layers {
            let layer_name = &layer.name.text;
            values.extend(layer.groups.iter().chain([layer_name]).map(|name| name.to_string()));
            for value in &layer.values {
                values.insert(format!("{layer_name}.{}", value.number));
                if let Some(name) = &value.name {
                    values.extend([name.text.to_string(), format!("{layer_name}.{}", name.text)]);
                }
            }
        }
        let tags = map.object_types.iter().flat_map(|object| object.tags.iter().cloned());
        let objects = self.objects.keys().map(|name| name.to_string()).chain(tags).collect();
        let tables = [(&self.own.values, values, map.value_noun), (&self.own.entities, objects, "entity")];
        for (table, known, noun) in tables {
            let keys: BTreeSet<String> = known.iter().map(|name| normalize_name(name)).collect();
            for (_, (name, rule)) in table.iter().filter(|(key, _)| !keys.contains(*key)).take(MAX_WARNINGS) {
                let hint = did_you_mean(name, known.iter().map(String::as_str));
                let cause = format!("the project has no {noun} `{name}`{hint}");
                problems.push(rule.source.warning(rule.spot, cause));
            }
        }
    }
}

/// The first, except that `Stone_light` is stone.
fn first_choice(rules: impl Iterator<Item = Rc<ImportMappingRule>>) -> Option<Rc<ImportMappingRule>> {
    rules.min_by_key(|rule| rule.is_last_resort())
}

fn has_wall(values: &BTreeMap<i32, ClassifiedMapName>) -> bool {
    let mut rules = values.values().filter_map(|value| value.rule.as_ref());
    rules.any(|rule| matches!(rule.role, ImportMappingRole::Tile(Tile::Solid)))
}

fn find_exact(table: &ImportMappingTable, name: &str) -> Option<Rc<ImportMappingRule>> {
    table.get(&normalize_name(name)).map(|(_, rule)| Rc::clone(rule))
}

fn find_loose(table: &ImportMappingTable, name: &str) -> Option<Rc<ImportMappingRule>> {
    spellings(name).iter().find_map(|name| table.get(name)).map(|(_, rule)| Rc::clone(rule))
}

fn is_scenery(name: &str) -> bool {
    words(name).iter().any(|word| SCENERY.contains(&word.strip_suffix('s').unwrap_or(word)))
}

fn is_background(layer: &MapLayerDef) -> bool {
    layer.has_parallax || is_scenery(&layer.name.text)
}
