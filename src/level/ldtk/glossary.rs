//! What each IntGrid value and each entity of one project means.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::json::{LayerDefinition, Project};
use super::mapping::{MappingFile, MappingRole, MappingRule, MappingTable, normalize_name, spellings, words};
use crate::diagnostic::{Problem, SourceFile, TextPosition, did_you_mean};
use crate::level::Tile;

/// A layer or a value with one of these words in its name is scenery, whatever else it is called.
const SCENERY: [&str; 11] =
    ["bg", "background", "back", "backdrop", "decor", "deco", "decoration", "shadow", "fake", "no", "non"];
const USUAL_GRID: f64 = 16.0;
/// The value under which a layer of tiles is listed.
pub const ANY_TILE: i32 = 0;

pub struct Term {
    /// As messages and a mapping file call it.
    pub name: Rc<str>,
    pub rule: Option<Rc<MappingRule>>,
    /// Where the project file defines it.
    pub byte: usize,
}

pub struct EntityTerm {
    pub term: Term,
    /// For formats whose entities do not say.
    pub size: Option<[f64; 2]>,
    pub pivot: [f64; 2],
}

pub struct Glossary<'a> {
    own: &'a MappingFile,
    defaults: &'a MappingFile,
    /// Pixels to a tile.
    pub grid: f64,
    /// By layer, then by value.
    pub values: BTreeMap<String, BTreeMap<i32, Term>>,
    pub entities: BTreeMap<String, EntityTerm>,
    /// The value that was taken for walls because nothing is named like them.
    pub guess: Option<(Rc<str>, usize)>,
}

impl<'a> Glossary<'a> {
    pub fn new(
        project: &Project,
        source: &SourceFile,
        own: &'a MappingFile,
        defaults: &'a MappingFile,
    ) -> Self {
        let (values, entities) = Default::default();
        let mut glossary = Self { own, defaults, grid: USUAL_GRID, values, entities, guess: None };
        let layers = |sort| project.defs.layers.iter().filter(move |layer| layer.sort() == sort);
        layers("IntGrid").for_each(|layer| glossary.learn_values(layer, source));
        let lacks_walls = |glossary: &Self| !glossary.values.values().any(has_walls);
        let by_default = lacks_walls(&glossary);
        layers("Tiles").for_each(|layer| glossary.learn_tiles(layer, source, by_default));
        if lacks_walls(&glossary) {
            // The list runs from the top layer down, and the ground is usually lowest.
            _ = layers("IntGrid").rev().find_map(|layer| glossary.guess_walls(layer, source));
        }
        for entity in &project.defs.entities {
            let term = Term {
                byte: entity.identifier.byte_in(source),
                ..glossary.entity_term(&entity.identifier.0, &entity.tags)
            };
            let (size, pivot) =
                (entity.width.zip(entity.height).map(Into::into), [entity.pivot_x, entity.pivot_y]);
            glossary.entities.insert(entity.identifier.0.to_string(), EntityTerm { term, size, pivot });
        }
        glossary.grid = own.grid.or(defaults.grid).map_or_else(|| glossary.grid_of_walls(project), f64::from);
        glossary
    }

    /// An entity is known by its name, its last word (`Big_enemy`) or a tag.
    pub fn entity_term(&self, name: &str, tags: &[String]) -> Term {
        let known = |name: &str| loosely(&self.defaults.entities, name);
        // A `Secret_wall` is no wall, and a `Camera_start` is not the player's.
        let is_a_sort = |rule: &Rc<MappingRule>| {
            !matches!(rule.role, MappingRole::Player | MappingRole::Tile(Tile::Solid))
        };
        let rule = [name]
            .into_iter()
            .chain(tags.iter().map(String::as_str))
            .find_map(|name| exactly(&self.own.entities, name));
        let rule = rule
            .or_else(|| known(name))
            .or_else(|| known(words(name).last()?).filter(|rule| is_a_sort(rule) && !is_scenery(name)))
            .or_else(|| tags.iter().filter_map(|tag| known(tag)).find(is_a_sort));
        Term { name: name.into(), rule, byte: 0 }
    }

    fn learn_values(&mut self, layer: &LayerDefinition, source: &SourceFile) {
        let layer_name = &*layer.identifier.0;
        let groups: BTreeMap<i64, &str> = layer
            .int_grid_values_groups
            .iter()
            .filter_map(|group| Some((group.uid, group.identifier.as_deref()?)))
            .collect();
        let (whole_layer, is_solid_ground) = (exactly(&self.own.values, layer_name), !is_backdrop(layer));
        let like_layer = self.by_words(layer_name);
        let mut terms = BTreeMap::new();
        for (definition, position) in layer.int_grid_values.iter().zip(1..) {
            let value = definition.value.unwrap_or(position);
            let name = definition.identifier.as_ref().filter(|name| !name.0.is_empty());
            let (called, group) =
                (name.map(|name| &*name.0), definition.group_uid.and_then(|uid| groups.get(&uid).copied()));
            let numbered = format!("{layer_name}.{value}");
            let qualified = called.map(|called| format!("{layer_name}.{called}"));
            let own = [qualified.as_deref(), Some(&numbered), called, group].into_iter().flatten();
            let by_default = || match called.into_iter().chain(group).find_map(|name| self.by_words(name)) {
                None if called.is_none() => like_layer.clone(),
                known => known.filter(|_| !called.is_some_and(is_scenery)),
            };
            let rule =
                own.into_iter().find_map(|name| exactly(&self.own.values, name)).or(whole_layer.clone());
            let rule = rule.or_else(|| by_default().filter(|_| is_solid_ground));
            // `Background.walls` is left out, and a warning about `walls` would mislead.
            let shown = if is_solid_ground { called } else { qualified.as_deref() }.unwrap_or(&numbered);
            terms.insert(
                value,
                Term { name: shown.into(), rule, byte: name.unwrap_or(&layer.identifier).byte_in(source) },
            );
        }
        self.values.insert(layer_name.into(), terms);
    }

    /// Tiles are pictures, unless the mapping names their layer or the project has no other walls.
    fn learn_tiles(&mut self, layer: &LayerDefinition, source: &SourceFile, by_default: bool) {
        let name = &*layer.identifier.0;
        let default = || self.by_words(name).filter(|_| by_default && !is_backdrop(layer));
        if let Some(rule) = exactly(&self.own.values, name).or_else(default) {
            let term = Term { name: name.into(), rule: Some(rule), byte: layer.identifier.byte_in(source) };
            self.values.insert(name.into(), BTreeMap::from([(ANY_TILE, term)]));
        }
    }

    /// A new project's one layer has one value without a name, and people draw their walls with it.
    fn guess_walls(&mut self, layer: &LayerDefinition, source: &SourceFile) -> Option<()> {
        let first = layer
            .int_grid_values
            .first()
            .filter(|first| first.identifier.is_none() && !is_backdrop(layer))?;
        let term = self
            .values
            .get_mut(&*layer.identifier.0)?
            .get_mut(&first.value.unwrap_or(1))
            .filter(|term| term.rule.is_none())?;
        let spot = TextPosition::START;
        term.rule = Some(Rc::new(MappingRule {
            role: MappingRole::Tile(Tile::Solid),
            is_default: true,
            source: source.clone(),
            spot,
        }));
        self.guess = Some((Rc::clone(&term.name), term.byte));
        Some(())
    }

    /// A value is known by its name, its last word (`Stone_platform`) or its first (`Wall_top`).
    fn by_words(&self, name: &str) -> Option<Rc<MappingRule>> {
        let (words, known) = (words(name), |name: &str| loosely(&self.defaults.values, name));
        known(name).or_else(|| words.last().into_iter().chain(words.first()).find_map(|word| known(word)))
    }

    /// The project's usual grid if any walls are drawn on it, else the finest that they are drawn on.
    fn grid_of_walls(&self, project: &Project) -> f64 {
        let walled = project
            .defs
            .layers
            .iter()
            .filter(|layer| self.values.get(&*layer.identifier.0).is_some_and(has_walls));
        let grids: Vec<f64> =
            walled.filter_map(|layer| layer.grid_size).filter(|&grid| grid >= 1.0).collect();
        let usual = project.default_grid_size.filter(|&grid| grid >= 1.0);
        let finest = grids.iter().copied().reduce(f64::min);
        usual.filter(|usual| grids.contains(usual)).or(finest).or(usual).unwrap_or(USUAL_GRID)
    }

    /// Warnings for the names in the project's own mapping that the project does not have.
    pub fn misspellings(&self, project: &Project) -> Vec<Problem> {
        let (mut values, mut entities) = (BTreeSet::new(), BTreeSet::new());
        for layer in &project.defs.layers {
            let name = &layer.identifier.0;
            values.insert(name.to_string());
            values.extend(layer.int_grid_values_groups.iter().filter_map(|group| group.identifier.clone()));
            for (value, position) in layer.int_grid_values.iter().zip(1..) {
                values.insert(format!("{name}.{}", value.value.unwrap_or(position)));
                values.extend(
                    value
                        .identifier
                        .iter()
                        .flat_map(|called| [called.0.to_string(), format!("{name}.{}", called.0)]),
                );
            }
        }
        entities.extend(
            self.entities.keys().chain(project.defs.entities.iter().flat_map(|entity| &entity.tags)).cloned(),
        );
        let strays = |table: &MappingTable, known: &BTreeSet<String>, what: &str| {
            let folded: BTreeSet<String> = known.iter().map(|name| normalize_name(name)).collect();
            let strays = table.iter().filter(|(key, _)| !folded.contains(*key)).take(super::MAX_WARNINGS);
            let warning = |(name, rule): &(String, Rc<MappingRule>)| {
                let hint = did_you_mean(name, known.iter().map(String::as_str));
                rule.source.warning(rule.spot, format!("the project has no {what} `{name}`{hint}"))
            };
            strays.map(|(_, entry)| warning(entry)).collect::<Vec<_>>()
        };
        [strays(&self.own.values, &values, "IntGrid value"), strays(&self.own.entities, &entities, "entity")]
            .concat()
    }
}

pub fn has_walls(layer: &BTreeMap<i32, Term>) -> bool {
    layer
        .values()
        .filter_map(|term| term.rule.as_ref())
        .any(|rule| matches!(rule.role, MappingRole::Tile(Tile::Solid)))
}

fn exactly(table: &MappingTable, name: &str) -> Option<Rc<MappingRule>> {
    table.get(&normalize_name(name)).map(|(_, rule)| Rc::clone(rule))
}

fn loosely(table: &MappingTable, name: &str) -> Option<Rc<MappingRule>> {
    spellings(name).iter().find_map(|name| table.get(name)).map(|(_, rule)| Rc::clone(rule))
}

fn is_scenery(name: &str) -> bool {
    words(name).iter().any(|word| SCENERY.contains(&word.strip_suffix('s').unwrap_or(word)))
}

fn is_backdrop(layer: &LayerDefinition) -> bool {
    is_scenery(&layer.identifier.0) || layer.parallax_factor_x != 0.0 || layer.parallax_factor_y != 0.0
}
