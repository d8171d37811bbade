//! Which layers of a Tiled map hold what, and above all which are its walls.

use std::collections::BTreeMap;

use super::classify::MapClassifier;
use super::map::{ImportedMap, LayerKind, MapLayerDef, MapLevel, MapObject, MapOutline};
use super::mapping::ImportMappingRole;
use super::mapping::MappingTableKind::Values;
use super::names;
use super::rules::{ClassifiedMapName, MappingRules, NameReading};
use super::tile_rules::{TileLayerReader, TileUses, count_uses};
use crate::geometry::Cell;
use crate::level::{LegendItem, Tile};

/// A layer that fills more of the map than this is a backdrop, if there is any other.
const FULL_SHARE: f64 = 0.9;
/// Cells deeper than this under a floor are no sign that their layer is the ground.
const GROUND_DEPTH: usize = 4;
/// Of a level's objects, when looking at what they stand on.
const MAX_SAMPLED_OBJECTS: usize = 100;
const NO_OTHER: &str = "since no other layer has the ground";

/// What a layer holds, going by its own name, its class and flags, and its groups' names.
pub fn read_layer(rules: MappingRules, layer: &MapLayerDef) -> Option<NameReading> {
    let (context, name) = (&layer.context, layer.own_name());
    if let Some(own) = rules.own(Values, layer.names()) {
        return Some(own);
    } else if context.marks.denied.iter().any(|mark| names::is_collision(mark)) {
        let scenery =
            (layer.kind == LayerKind::MarkedTiles).then(|| rules.implied(ImportMappingRole::Ignore));
        return rules.layer(name).filter(|it| !it.is(Tile::Solid) && !it.is(Tile::Platform)).or(scenery);
    }
    let by_marks = context.marks.present.iter().filter(|mark| !names::is_scenery(mark));
    let by_mark = by_marks.filter_map(|mark| rules.layer(mark)).min_by_key(|it| it.is(Tile::Solid));
    let by_group =
        || context.parents.iter().find_map(|group| rules.layer(group).filter(|it| it.doubt.is_none()));
    let by_name = match layer.is_background() {
        true => None,
        false if layer.is_for_looks() => rules.layer(name),
        false => rules.layer(name).filter(|_| !names::is_general(name)).or_else(by_group),
    };
    let reading = match (by_mark, by_name) {
        // `collidable` on a layer of ladders does not make walls of them.
        (Some(mark), Some(name))
            if mark.is(Tile::Solid) && !name.is(Tile::Platform) && !name.is(Tile::Solid) =>
        {
            name
        }
        (mark, name) => mark.or(name)?,
    };
    let is_light = matches!(reading.role(), ImportMappingRole::Legend(LegendItem::Light { .. }));
    (!(is_light && layer.kind == LayerKind::MarkedTiles)).then_some(reading)
}

/// Classifies every layer of marked tiles. While the map has too little ground, it tries weaker evidence.
pub fn classify_tile_layers(classifier: &mut MapClassifier) {
    let search = WallSearch::new(classifier);
    let layers: Vec<_> = search.layers(LayerKind::MarkedTiles).collect();
    for layer in &layers {
        let reading = read_layer(search.rules, layer).map(|reading| {
            let is_unsure = is_named_platforms(search.rules, layer) && reading.doubt.is_none();
            if is_unsure { reading.doubted("since another layer has the ground") } else { reading }
        });
        search.classify(classifier, layer, reading, !layer.is_for_looks());
    }
    for layer in &layers {
        search.clear_back_wall(classifier, layer);
    }
    let walls = search.rules.implied_tile(Tile::Solid).doubted(NO_OTHER);
    let is_open = |layer: &&&MapLayerDef| read_layer(search.rules, layer).is_none();
    let open: Vec<_> = layers.iter().filter(is_open).copied().collect();

    if !search.has_ground(classifier, true) {
        for layer in open.iter().filter(|layer| !layer.is_background()) {
            search.classify(classifier, layer, None, true);
        }
    }
    if !search.has_ground(classifier, true) {
        for layer in open.iter().filter(|it| names::is_general(it.own_name()) && !it.is_background()) {
            if !search.is_full(layer) && !layer.own_name().eq_ignore_ascii_case("grass") {
                search.classify(classifier, layer, Some(walls.clone()), true);
            }
        }
    }
    if !search.has_ground(classifier, false) {
        for layer in layers.iter().filter(|layer| is_named_platforms(search.rules, layer)) {
            search.classify(classifier, layer, Some(walls.clone()), true);
        }
    }
    if !search.has_ground(classifier, true) {
        for layer in search.layers(LayerKind::Objects).filter(|layer| is_named_platforms(search.rules, layer))
        {
            classifier.set_object_layer(layer, walls.clone());
        }
    }
    if !search.has_ground(classifier, true) && search.has_platform_at_bottom() {
        classifier.set_platforms(walls.clone());
    }
    if !search.has_ground(classifier, true)
        && let Some(layer) = search.best_layer_of_shapes()
    {
        classifier.set_object_layer(layer, walls.clone());
    }
    for layer in open.iter().filter(|layer| layer.is_background()) {
        if search.floor(classifier, true) == 0.0 {
            search.classify(classifier, layer, None, true);
        }
    }
    if !search.has_ground(classifier, true) {
        let has_none = search.floor(classifier, true) == 0.0;
        let rank = |layer: &MapLayerDef| {
            let is_plain = !layer.is_for_looks() && !layer.context.is_hidden;
            let (support, cells) = (search.support(layer, |_| true).signum(), search.cells(layer));
            // A back wall has more cells than the ground, but less to stand on.
            let ground = cells.min(GROUND_DEPTH * search.tops(layer));
            (!layer.is_background(), !search.is_full(layer), is_plain, support, ground, cells)
        };
        let candidates =
            open.iter().filter(|layer| search.cells(layer) > 0 && (has_none || !layer.is_background()));
        if let Some(layer) = candidates.max_by_key(|layer| rank(layer)) {
            search.classify(classifier, layer, Some(walls), true);
        }
    }
    for layer in layers {
        search.clear_sky(classifier, layer);
    }
}

/// Whether the map's ground is made of pictures that are marked as solid, so that the others are only for looks.
pub fn marks_solid_pictures(map: &ImportedMap) -> bool {
    map.levels.iter().flat_map(|level| &level.layers).any(|layer| {
        let pictures = || layer.objects.iter().filter(|object| object.is_picture);
        let marked = pictures().filter(|it| it.flags.iter().any(|flag| names::is_collision(flag))).count();
        marked > 1 && 3 * marked >= pictures().count()
    })
}

fn is_named_platforms(rules: MappingRules, layer: &MapLayerDef) -> bool {
    let is_platforms = read_layer(rules, layer).is_some_and(|it| it.is(Tile::Platform) && it.rule.is_default);
    let has_marks = layer.context.marks.present.iter().any(|mark| rules.layer(mark).is_some());
    is_platforms && !has_marks && names::is_plain_platform(layer.own_name())
}

/// The cells that some of a level's bodies and pickups stand in.
fn feet_in(level: &MapLevel, classifier: &mut MapClassifier) -> Vec<Cell> {
    let mut feet = Vec::new();
    for layer in &level.layers {
        for object in &layer.objects {
            let role = classifier.object(object, &layer.name).rule.as_ref().map(|rule| &rule.role);
            if role.is_some_and(|it| {
                it.is_creature() || matches!(it, ImportMappingRole::Player | ImportMappingRole::Ember)
            }) {
                let (side, [width, height]) = (layer.grid.unwrap_or(1.0), object.size.unwrap_or_default());
                let [x, y] = [0, 1].map(|axis| object.position[axis] + layer.offset[axis]);
                let [col, row] = [x + width / 2.0, y + height - side / 4.0]
                    .map(|it| (it / side).floor().clamp(-1e8, 1e8) as i32);
                feet.push(Cell::new(col, row));
            }
        }
    }
    feet.truncate(MAX_SAMPLED_OBJECTS);
    feet
}

struct WallSearch<'a> {
    map: &'a ImportedMap,
    rules: MappingRules<'a>,
    /// By level.
    feet: Vec<Vec<Cell>>,
    /// By layer.
    uses: BTreeMap<&'a str, TileUses>,
    /// In all the levels together.
    columns: f64,
    area: f64,
}

impl<'a> WallSearch<'a> {
    fn new(classifier: &mut MapClassifier<'a>) -> Self {
        let (map, rules) = (classifier.map, classifier.rules);
        let feet = map.levels.iter().map(|level| feet_in(level, classifier)).collect();
        let mut search = Self { map, rules, feet, uses: BTreeMap::new(), columns: 0.0, area: 0.0 };
        for level in &map.levels {
            let side = level.layers.first().and_then(|layer| layer.grid).unwrap_or(1.0);
            search.columns += level.size[0] / side;
            search.area += level.size[0] * level.size[1] / (side * side);
            for layer in &level.layers {
                count_uses(layer, search.uses.entry(&layer.name).or_default());
            }
        }
        search
    }

    fn layers(&self, kind: LayerKind) -> impl Iterator<Item = &'a MapLayerDef> + use<'a> {
        self.map.layers.iter().filter(move |layer| layer.kind == kind)
    }

    fn cells(&self, layer: &MapLayerDef) -> usize {
        self.uses[&*layer.name.text].values().map(|tile| tile.cells).sum()
    }

    fn tops(&self, layer: &MapLayerDef) -> usize {
        self.uses[&*layer.name.text].values().map(|tile| tile.tops).sum()
    }

    /// How many more bodies and pickups stand on the layer's tiles than are buried in them.
    fn support(&self, def: &MapLayerDef, counts: impl Fn(i32) -> bool) -> i32 {
        let mut support = 0;
        for (level, feet) in self.map.levels.iter().zip(&self.feet) {
            for layer in level.layers.iter().filter(|layer| *layer.name == *def.name.text) {
                let has_tile = |Cell { col, row }| {
                    let index = i64::from(row) * i64::from(layer.columns.unwrap_or(0)) + i64::from(col);
                    let found = layer.cells.binary_search_by_key(&index, |it| it.0.into());
                    found.is_ok_and(|at| counts(layer.cells[at].1))
                };
                for foot in feet {
                    let is_buried = has_tile(*foot) && has_tile(foot.offset(0, -1));
                    let stands = (0..=2).any(|down| has_tile(foot.offset(0, down)));
                    support += if is_buried { -1 } else { i32::from(stands) };
                }
            }
        }
        support
    }

    /// A layer named `Walls` or `Floor` may be the wall behind everything, if another layer has the ground.
    fn clear_back_wall(&self, classifier: &mut MapClassifier, layer: &MapLayerDef) {
        let (name, rules) = (&layer.name.text, self.rules);
        let is_wall = |value| classifier.values[name][&value].is(Tile::Solid);
        let walls = self.uses[&**name].iter().filter(|&(&value, _)| is_wall(value));
        let is_full = walls.map(|(_, tile)| tile.cells).sum::<usize>() as f64 > FULL_SHARE * self.area;
        let is_by_name = read_layer(rules, layer).is_some_and(|it| it.is(Tile::Solid) && it.rule.is_default)
            && !layer.names().any(names::is_collision);
        // A few coins in a wall are only a secret.
        let half = self.feet.iter().map(Vec::len).sum::<usize>().div_ceil(2).max(1) as i32;
        if !is_by_name || !(is_full || self.support(layer, is_wall) <= -half) {
            return;
        }
        let scenery =
            rules.implied(ImportMappingRole::Ignore).doubted("since it would bury what is in the map");
        let class = ClassifiedMapName {
            name: name.clone(),
            noun: "layer",
            byte: layer.name.byte,
            ..Default::default()
        };
        let (class, before) = (class.read_as(Some(scenery), rules.project), classifier.values[name].clone());
        let walls = classifier.values.get_mut(name).into_iter().flat_map(BTreeMap::values_mut);
        for wall in walls.filter(|it| it.is(Tile::Solid)) {
            *wall = class.clone();
        }
        if !self.has_ground(classifier, true) {
            classifier.values.insert(name.clone(), before);
        }
    }

    /// Whether an object that is named `platform` lies where the ground would.
    fn has_platform_at_bottom(&self) -> bool {
        self.map.levels.iter().any(|level| {
            level.layers.iter().any(|layer| {
                let lowest = level.size[1] - layer.offset[1] - layer.grid.unwrap_or(1.0);
                let is_low = |it: &&MapObject| it.position[1] + it.size.unwrap_or_default()[1] >= lowest;
                layer
                    .objects
                    .iter()
                    .filter(is_low)
                    .any(|it| names::is_plain_platform(&it.type_name) && !it.has_speed())
            })
        })
    }

    fn is_full(&self, layer: &MapLayerDef) -> bool {
        self.cells(layer) as f64 > FULL_SHARE * self.area
    }

    fn classify(
        &self,
        classifier: &mut MapClassifier,
        layer: &MapLayerDef,
        of_layer: Option<NameReading>,
        heeds_walls: bool,
    ) {
        let reader =
            TileLayerReader { rules: self.rules, map: self.map, layer, uses: &self.uses[&*layer.name.text] };
        classifier.values.insert(layer.name.text.clone(), reader.read(of_layer.as_ref(), heeds_walls));
        let is_drawn = !layer.names().any(names::is_collision);
        let is_ground =
            |it: &NameReading| it.rule.is_default && (it.is(Tile::Solid) || it.is(Tile::Platform));
        if is_drawn && of_layer.as_ref().is_some_and(is_ground) {
            let covered =
                self.rules.implied(ImportMappingRole::Ignore).doubted("since collision shapes cover it");
            let class = ClassifiedMapName {
                name: layer.name.text.clone(),
                noun: "layer",
                byte: layer.name.byte,
                ..Default::default()
            };
            classifier
                .drawn_ground
                .insert(layer.name.text.clone(), class.read_as(Some(covered), self.rules.project));
        }
    }

    /// Whether there are walls enough to be the ground.
    fn has_ground(&self, classifier: &mut MapClassifier, with_objects: bool) -> bool {
        self.floor(classifier, with_objects) >= self.columns / 4.0
    }

    /// The length of the walls' tops, in cells.
    fn floor(&self, classifier: &mut MapClassifier, with_objects: bool) -> f64 {
        let mut floor = 0.0;
        for (name, values) in &classifier.values {
            let walls = values.iter().filter(|(_, class)| class.is(Tile::Solid));
            floor += walls.map(|(value, _)| self.uses[&**name][value].tops).sum::<usize>() as f64;
        }
        for layer in self.map.levels.iter().flat_map(|level| &level.layers).filter(|_| with_objects) {
            for object in &layer.objects {
                if classifier.object(object, &layer.name).is(Tile::Solid) {
                    floor += object.size.unwrap_or_default()[0] / layer.grid.unwrap_or(1.0);
                }
            }
        }
        floor
    }

    /// The layer with the most floor in nameless shapes, if that is enough to be the ground.
    fn best_layer_of_shapes(&self) -> Option<&'a MapLayerDef> {
        let mut floors = BTreeMap::<&str, (usize, f64)>::new();
        for layer in self.map.levels.iter().flat_map(|level| &level.layers) {
            for shape in layer.objects.iter().filter(|it| !it.is_named && !it.is_picture) {
                let (count, floor) = floors.entry(&layer.name).or_default();
                // One line can be all of the ground, but one box is more likely the camera's.
                *count += if matches!(shape.outline, MapOutline::Box) { 1 } else { 2 };
                *floor += shape.size.unwrap_or_default()[0] / layer.grid.unwrap_or(1.0);
            }
        }
        let is_open = |layer: &&MapLayerDef| {
            let name = layer.own_name();
            let is_guide = names::is_for_others(name) || names::is_guide(name) || layer.is_for_looks();
            !is_guide && read_layer(self.rules, layer).is_none()
        };
        let layers = self.layers(LayerKind::Objects).filter(is_open);
        let measured = layers.filter_map(|layer| Some((layer, *floors.get(&*layer.name.text)?)));
        let enough = measured.filter(|&(_, (count, floor))| count >= 2 && floor >= self.columns / 2.0);
        enough.max_by(|(_, a), (_, b)| a.1.total_cmp(&b.1)).map(|(layer, _)| layer)
    }

    /// In a layer of walls that is painted all over, the commonest tile is the sky.
    fn clear_sky(&self, classifier: &mut MapClassifier, layer: &MapLayerDef) {
        let uses = &self.uses[&*layer.name.text];
        let Some(values) = classifier.values.get_mut(&layer.name.text) else { return };
        let is_air = |class: &ClassifiedMapName| {
            class.rule.as_ref().is_none_or(|rule| rule.role == ImportMappingRole::Ignore)
        };
        let commonest = uses.iter().max_by_key(|(_, tile)| tile.cells).map(|(&value, _)| value);
        if let Some(sky) = commonest
            && uses.len() > 1
            && self.cells(layer) as f64 >= self.area
            && values[&sky].is(Tile::Solid)
            && !values.values().any(is_air)
            && self.rules.own(Values, self.map.tile(sky).names()).is_none()
        {
            let air = self
                .rules
                .implied(ImportMappingRole::Ignore)
                .doubted("since it fills most of the walls' layer");
            let tile = ClassifiedMapName {
                name: self.map.tile(sky).name.clone(),
                noun: "tile",
                ..values[&sky].clone()
            };
            values.insert(sky, tile.read_as(Some(air), self.rules.project));
        }
    }
}
