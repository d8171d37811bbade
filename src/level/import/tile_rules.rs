//! What the tiles of a Tiled layer are, going by the layer and by what their tileset says of them.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::map::{ImportedMap, MapLayer, MapLayerDef, MapTileDef};
use super::mapping::ImportMappingRole;
use super::mapping::MappingTableKind::{Entities, Values};
use super::rules::{ClassifiedMapName, MappingRules, NameReading};
use super::{names, shapes};
use crate::level::Tile;

/// How many cells of a layer hold one tile, and how many of those have none over them.
#[derive(Clone, Copy, Default)]
pub struct TileUse {
    pub cells: usize,
    pub tops: usize,
}

/// By the cells' value.
pub type TileUses = BTreeMap<i32, TileUse>;

pub fn count_uses(layer: &MapLayer, uses: &mut TileUses) {
    for (&(_, value), is_top) in layer.cells.iter().zip(layer.tops()) {
        let tile = uses.entry(value).or_default();
        tile.cells += 1;
        tile.tops += usize::from(is_top);
    }
}

/// How a tile compares with the others of its layer.
struct TileStanding {
    is_passable: bool,
    /// The layer's walls are marked one by one.
    is_sorted: bool,
    /// It is from the tileset that most of the layer is.
    is_usual: bool,
}

pub struct TileLayerReader<'a> {
    pub rules: MappingRules<'a>,
    pub map: &'a ImportedMap,
    pub layer: &'a MapLayerDef,
    pub uses: &'a TileUses,
}

impl TileLayerReader<'_> {
    /// `of_layer` is what the layer as a whole holds. Without `heeds_walls`, a tile's being marked as a wall
    /// does not make it one, as when the same tiles are used for the background.
    pub fn read(
        &self,
        of_layer: Option<&NameReading>,
        heeds_walls: bool,
    ) -> BTreeMap<i32, ClassifiedMapName> {
        let tiles = || self.uses.iter().map(|(&value, &uses)| (value, self.map.tile(value), uses));
        let share = |is_counted: &dyn Fn(&MapTileDef) -> bool| {
            let counted: usize =
                tiles().filter(|(_, tile, _)| is_counted(tile)).map(|(.., it)| it.tops).sum();
            counted as f64 / self.uses.values().map(|it| it.tops).sum::<usize>().max(1) as f64
        };
        let is_marked = |tile: &MapTileDef| tile.marks.present.iter().any(|mark| self.is_wall_mark(mark));
        // Where walls are marked or given shapes one by one, a tile without is grass or a flower.
        let (goes_by_marks, goes_by_shapes) =
            (share(&is_marked) >= 0.33, share(&|it| !it.collision.is_empty()) >= 0.5);
        let mut cells_by_tileset = BTreeMap::<_, usize>::new();
        for (_, tile, uses) in tiles() {
            *cells_by_tileset.entry(&tile.tileset).or_default() += uses.cells;
        }
        let main_tileset = cells_by_tileset.into_iter().max_by_key(|&(_, cells)| cells).map(|(name, _)| name);
        let mut classified = BTreeMap::new();
        for (value, tile, uses) in tiles() {
            let is_denied = tile.marks.denied.iter().any(|mark| self.is_wall_mark(mark));
            let is_bare = !is_marked(tile) && tile.collision.is_empty();
            let is_passable =
                is_denied || (is_bare && (goes_by_marks || (goes_by_shapes && 2 * uses.tops > uses.cells)));
            let class = match self.own_rule(tile) {
                Some(own) => self.named(&self.layer.name.text, "layer", Some(own)),
                None => {
                    let is_sorted = goes_by_marks || goes_by_shapes;
                    let is_usual = main_tileset == Some(&tile.tileset);
                    self.by_default(
                        tile,
                        of_layer,
                        heeds_walls,
                        TileStanding { is_passable, is_sorted, is_usual },
                    )
                }
            };
            classified.insert(value, class);
        }
        classified
    }

    /// A layer that is mapped to walls keeps its slopes and spikes, so that rule is left to `of_layer`.
    fn own_rule(&self, tile: &MapTileDef) -> Option<NameReading> {
        let names = || tile.names();
        let qualified = names().map(|name| format!("{}.{name}", self.layer.name.text));
        let of_layer = self.rules.own(Values, self.layer.names()).filter(|it| !it.is(Tile::Solid));
        let ignored = of_layer.clone().filter(|it| matches!(it.role(), ImportMappingRole::Ignore));
        self.rules.own(Values, qualified).or(ignored).or_else(|| self.rules.own(Values, names())).or(of_layer)
    }

    fn by_default(
        &self,
        tile: &MapTileDef,
        of_layer: Option<&NameReading>,
        heeds_walls: bool,
        TileStanding { is_passable, is_sorted, is_usual }: TileStanding,
    ) -> ClassifiedMapName {
        let as_layer = |reading: NameReading| self.named(&self.layer.name.text, "layer", Some(reading));
        let scenery = || as_layer(self.rules.implied(ImportMappingRole::Ignore));
        if of_layer.is_none() && !heeds_walls && self.layer.is_background() {
            return scenery();
        }
        let read_marks = || tile.marks.present.iter().filter_map(|mark| Some((mark, self.mark(mark)?)));
        let is_wall = read_marks().any(|(_, it)| it.is(Tile::Solid));
        let shape = shapes::tile_for(&tile.collision);
        let slope = shape.filter(|shape| shape.is_slope()).map(|shape| self.rules.implied_tile(shape));
        let sloped = |it: NameReading| {
            slope.clone().filter(|_| matches!(it.role(), ImportMappingRole::Slope)).unwrap_or(it)
        };
        let is_telling = |it: &NameReading| !(it.is(Tile::Solid) || (is_wall && it.rule.is_last_resort()));
        if let Some((mark, reading)) = read_marks().find(|(_, it)| is_telling(it)) {
            return self.named(mark, "tile", Some(sloped(reading)));
        }
        // A tileset is as likely to be named for its setting, such as `lava` or `slime_cave`.
        let is_setting = is_usual && of_layer.is_some();
        let tileset = Some(&tile.tileset)
            .filter(|name| !is_setting && self.rules.layer(name).is_some_and(|it| it.doubt.is_none()));
        let by_picture =
            || tile.image.iter().chain(tileset).find_map(|name| Some((name, self.picture(name)?)));
        let unknown_mark = tile.marks.present.iter().find(|mark| self.mark(mark).is_none());
        match of_layer {
            Some(reading) if !reading.is(Tile::Solid) => match (reading.role(), slope.clone()) {
                (ImportMappingRole::Tile(Tile::Platform), _) if is_passable => scenery(),
                (ImportMappingRole::Tile(Tile::Platform), Some(slope)) => as_layer(slope),
                (role, _) => {
                    let names = tile.names().skip(1).filter(|_| role.is_creature());
                    ClassifiedMapName {
                        aliases: names.map(|it| it.to_string()).collect(),
                        ..as_layer(sloped(reading.clone()))
                    }
                }
            },
            Some(walls) => match by_picture()
                .filter(|(_, it)| it.is(Tile::Spikes) || it.is(Tile::Ladder) || it.is_water())
            {
                Some((name, reading)) => self.named(name, "tile", Some(reading)),
                None if is_passable && walls.rule.is_default => {
                    unknown_mark.map_or_else(scenery, |mark| self.named(mark, "tile", None))
                }
                None => self.among_walls(tile, walls, is_wall, unknown_mark),
            },
            None if self.layer.is_for_looks() && !heeds_walls => scenery(),
            None => match (by_picture(), unknown_mark) {
                (Some((name, reading)), _) if !is_wall => self.named(name, "tile", Some(reading)),
                _ if heeds_walls && !is_passable && (is_wall || shape.is_some()) => {
                    as_layer(self.rules.implied_tile(shape.unwrap_or(Tile::Solid)))
                }
                (_, Some(mark)) => self.named(mark, "tile", None),
                _ if is_sorted || is_passable || self.layer.is_for_looks() => scenery(),
                _ => self.named(&self.layer.name.text, "layer", None),
            },
        }
    }

    /// A tile that stops bodies, in a layer of `walls`.
    fn among_walls(
        &self,
        tile: &MapTileDef,
        walls: &NameReading,
        is_marked: bool,
        unknown_mark: Option<&Rc<str>>,
    ) -> ClassifiedMapName {
        let as_layer = |reading: NameReading| self.named(&self.layer.name.text, "layer", Some(reading));
        let mut own_names = tile.marks.present.iter().chain(&tile.image);
        match (shapes::tile_for(&tile.collision), own_names.find(|name| names::is_hill(name)), unknown_mark) {
            (Some(shape), ..) if shape != Tile::Solid => as_layer(self.rules.implied_tile(shape)),
            (None, Some(hill), _) => {
                let slope = self.rules.implied(ImportMappingRole::Slope).doubted("going by its name");
                self.named(hill, "tile", Some(slope))
            }
            _ if is_marked && walls.rule.is_default => as_layer(self.rules.implied_tile(Tile::Solid)),
            (.., Some(mark)) if walls.rule.is_default && walls.doubt.is_none() => {
                self.named(mark, "tile", Some(walls.clone().doubted("like the rest of its layer")))
            }
            _ => as_layer(walls.clone()),
        }
    }

    /// A class or a flag of a tile.
    fn mark(&self, mark: &str) -> Option<NameReading> {
        match (names::is_scenery(mark), names::is_collision(mark) || names::is_only_picture(mark)) {
            (true, true) => Some(self.rules.implied(ImportMappingRole::Ignore)),
            (true, false) => None,
            (false, _) => self.rules.layer(mark),
        }
    }

    fn is_wall_mark(&self, mark: &str) -> bool {
        let is_plain = names::is_collision(mark) || names::without_fillers(mark).starts_with("wall");
        is_plain && self.mark(mark).is_some_and(|it| it.is(Tile::Solid))
    }

    /// The name of a tile's image or of its tileset. One tileset holds both the ground and what is behind it,
    /// so that is never taken for walls.
    fn picture(&self, name: &str) -> Option<NameReading> {
        let by_entities = || self.rules.whole(Entities, name).or_else(|| self.rules.entity_by_any_word(name));
        let as_water = || self.rules.value(names::words(name).first()?).filter(NameReading::is_water);
        let reading = self
            .rules
            .value(name)
            .or_else(by_entities)
            .or_else(as_water)
            .filter(|_| !names::is_scenery(name))?;
        let is_ground = reading.is(Tile::Solid) || reading.is(Tile::Platform);
        (!is_ground && (reading.is_water() || !reading.rule.is_last_resort()))
            .then(|| reading.doubted("going by its picture's name"))
    }

    fn named(&self, name: &Rc<str>, noun: &'static str, reading: Option<NameReading>) -> ClassifiedMapName {
        let class =
            ClassifiedMapName { name: name.clone(), noun, byte: self.layer.name.byte, ..Default::default() };
        class.read_as(reading, self.rules.project)
    }
}
