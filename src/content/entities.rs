//! What in an imported level depends on the scripts: which objects are which creatures.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::MAX_CREATURES;
use super::sources::{LoadedRoom, ParsedMapProject};
use crate::creature::{MindTreeRole, Personalities, Personality};
use crate::diagnostic::{Problem, SourceFile};
use crate::geometry::{Cell, Facing};
use crate::level::import::{
    self, ClassifiedMapName, ClassifiedMapObject, ImportMappingRole, KIND_FIELDS, MAX_WARNINGS, NO_GLYPH,
    normalize_name,
};
use crate::level::{Den, LegendItem, RoomParamValue, Spawn};

const FACING_FIELDS: [&str; 3] = ["facing", "direction", "dir"];
const OTHER_KNOWN_FIELDS: [&str; 2] = ["name", "arrival"];

pub(super) struct MapEntityResolver<'a> {
    personalities: &'a Personalities,
    /// By folded name.
    kinds: BTreeMap<String, &'a Personality>,
    /// How many more creatures may be placed. One over the limit is enough to refuse the world.
    places_left: usize,
}

enum MapEntityRole<'a> {
    Creature(&'a Personality),
    /// Only one word of its name is the personality's.
    Namesake(&'a Personality),
    /// It is an enemy, but no script has a personality of its name.
    StandIn(&'a Personality),
    Den(&'a Personality),
    Ember,
    /// A patch or a light.
    Feature,
    /// It is in the room already.
    Placed,
    None,
}

impl<'a> MapEntityResolver<'a> {
    pub fn new(personalities: &'a Personalities) -> Self {
        let kinds = personalities.all.iter().map(|it| (normalize_name(&it.name), &**it)).collect();
        Self { personalities, kinds, places_left: MAX_CREATURES + 1 }
    }

    /// The room with its creatures, dens and embers.
    pub fn populate(&mut self, loaded: &Rc<LoadedRoom>) -> Rc<LoadedRoom> {
        if loaded.extras.is_empty() {
            return Rc::clone(loaded);
        }
        let (mut room, spot) = (loaded.room.clone(), loaded.room.spot_of(Cell::default()));
        let (mut features, mut yielded) = (Vec::new(), Vec::new());
        let den = |cell, owner: &Personality| Den { cell, kind: owner.name.clone(), spot };
        for object in &loaded.extras {
            let cells = object.cells.iter().copied();
            let role = self.role_of(object);
            if !matches!(role, MapEntityRole::Feature | MapEntityRole::Placed | MapEntityRole::None) {
                import::hide_art_of(object, &mut room);
            }
            match role {
                MapEntityRole::Creature(kind)
                | MapEntityRole::Namesake(kind)
                | MapEntityRole::StandIn(kind) => {
                    let params: Rc<[_]> = self.params(object, kind).0.into();
                    let (facing, cells) = (facing(object), standing_cells(object));
                    for &cell in cells.iter().take(self.places_left) {
                        let (kind, params) = (kind.name.clone(), params.clone());
                        room.spawns.push(Spawn { glyph: NO_GLYPH, cell, kind, facing, params, spot });
                    }
                    self.places_left = self.places_left.saturating_sub(cells.len());
                    yielded.extend(object.is_placed.then_some(object));
                }
                MapEntityRole::Den(owner) => room.dens.extend(cells.map(|cell| den(cell, owner))),
                MapEntityRole::Ember => room.embers.extend(cells),
                MapEntityRole::Feature => features.push(object),
                MapEntityRole::Placed | MapEntityRole::None => {}
            }
        }
        room.spawns.sort_by_key(|spawn| (spawn.cell.row, spawn.cell.col));
        room.embers.sort_unstable_by_key(|cell| (cell.row, cell.col));
        room.embers.dedup();
        import::unplace(&mut room, &yielded);
        import::place_last_resorts(&mut room, &features);
        room.fill_patches();
        LoadedRoom::new(room, Vec::new())
    }

    /// Errors for what the project's own mapping asks of the scripts, and one warning for each guess and for
    /// each name left out.
    pub fn check(&self, project: &ParsedMapProject, problems: &mut Vec<Problem>) {
        for rule in &project.rules {
            let ImportMappingRole::Legend(meaning) = &rule.role else { continue };
            let Some(kind) = meaning.kind() else { continue };
            for cause in self.personalities.check_spawn(kind, overrides(meaning)) {
                problems.push(rule.source.error(rule.spot, cause));
            }
        }
        let (source, mut causes, mut unknown_tiles) = (&project.source, BTreeMap::new(), BTreeMap::new());
        for loaded in project.rooms.iter().flat_map(|(_, file)| &file.loaded) {
            let mut features = Vec::new();
            for object in &loaded.extras {
                let role = self.role_of(object);
                features.extend(matches!(role, MapEntityRole::Feature).then_some(object));
                let is_unknown_tile = matches!(role, MapEntityRole::None) && object.class.noun == "tile";
                if causes.len() < MAX_WARNINGS {
                    for cause in self.warnings(object, role, source) {
                        if is_unknown_tile && !object.is_exit_to_nowhere {
                            unknown_tiles.insert(&object.class.name, &object.class);
                            continue;
                        }
                        causes.entry(cause).or_insert(object.class.byte);
                    }
                }
            }
            if !features.is_empty() {
                problems.extend(
                    import::place_last_resorts(&mut loaded.room.clone(), &features).into_iter().take(1),
                );
            }
        }
        // A tileset may give a class to every one of its flowers.
        if let Some((_, first)) = unknown_tiles.pop_first() {
            let others: Vec<_> = unknown_tiles.keys().take(MAX_WARNINGS).map(|name| &***name).collect();
            causes.insert(first.not_understood(&others, source), first.byte);
        }
        // The import has given those that are also about terrain.
        causes.retain(|cause, _| project.problems.iter().all(|problem| problem.message != *cause));
        for (cause, byte) in causes {
            problems.push(source.warning(source.position_at(byte), cause));
        }
    }

    fn warnings(
        &self,
        object: &ClassifiedMapObject,
        role: MapEntityRole,
        source: &SourceFile,
    ) -> Vec<String> {
        let class @ ClassifiedMapName { name, noun, .. } = &object.class;
        let creature = |kind: &Personality| LegendItem::Creature(kind.name.to_string()).text();
        let warning = match role {
            MapEntityRole::None if object.is_exit_to_nowhere => {
                let example = LegendItem::Exit { room: "start".into(), glyph: '@' }.text();
                Some(class.warning("leads nowhere, and plays no part", &example, source))
            }
            MapEntityRole::None if import::is_only_picture(name) => None,
            MapEntityRole::None => is_open(object).then(|| class.not_understood(&[], source)),
            MapEntityRole::StandIn(kind) => {
                // A tile's other names include its tileset's, and a mapping for that would take in the walls.
                let particular = particular_name(object).filter(|it| object.is_entity && *it != &**name);
                let (name, noun) = particular.map_or((name.clone(), *noun), |name| (name.into(), "enemy"));
                let class = ClassifiedMapName { name, noun, ..class.clone() };
                // The example is the one with the largest brain, which is no mere prop.
                let others = self.visible().filter(|other| other.name != kind.name);
                let other = others.max_by_key(|other| other.tree(MindTreeRole::Brain).len());
                let cause = format!(
                    "is played by the personality `{}`, since no script has one of its name",
                    kind.name
                );
                Some(class.warning(&cause, &other.map_or("Ignore".into(), creature), source))
            }
            MapEntityRole::Namesake(kind) => {
                let cause = format!("is taken for the personality `{}`, going by that word", kind.name);
                let mut warnings = self.warnings(object, MapEntityRole::Creature(kind), source);
                warnings.push(class.warning(&cause, "Ignore", source));
                return warnings;
            }
            MapEntityRole::Creature(kind) => {
                let left_out = self.params(object, kind).1.into_iter();
                return left_out
                    .map(|cause| format!("a field of the {noun} `{name}` is left out: {cause}"))
                    .collect();
            }
            _ => class.guess.as_deref().map(str::to_owned),
        };
        warning.into_iter().collect()
    }

    fn visible(&self) -> impl Iterator<Item = &'a Personality> {
        self.personalities.all.iter().map(|kind| &**kind).filter(|kind| !kind.look.hidden)
    }

    fn named(&self, name: &str) -> Option<&'a Personality> {
        let find = |name: &str| import::spellings(name).iter().find_map(|key| self.kinds.get(key).copied());
        find(name).or_else(|| find(&import::without_spawning(name)))
    }

    fn role_of(&self, object: &ClassifiedMapObject) -> MapEntityRole<'a> {
        let is_open = is_open(object);
        if object.is_placed && !object.yields_to_creature {
            return MapEntityRole::Placed;
        } else if is_open && let Some(personality) = object.names().find_map(|name| self.named(name)) {
            return MapEntityRole::Creature(personality);
        }
        let by_field = || KIND_FIELDS.into_iter().find_map(|field| self.named(object.text(field)?));
        let by_last_word = || {
            let last_words = object.names().filter_map(|name| import::words(name).pop());
            last_words
                .filter(|_| object.is_entity)
                .find_map(|word| self.named(&word))
                .map(MapEntityRole::Namesake)
        };
        let unless_sure = |role| object.class.guess.as_ref().and_then(|_| by_last_word()).unwrap_or(role);
        match object.role() {
            _ if object.is_placed => unless_sure(MapEntityRole::Placed),
            _ if object.is_last_resort() => by_last_word().unwrap_or(MapEntityRole::Feature),
            Some(ImportMappingRole::Ember) => unless_sure(MapEntityRole::Ember),
            Some(ImportMappingRole::Legend(meaning)) => {
                let mapped = meaning.kind().and_then(|kind| self.personalities.named(kind));
                if matches!(meaning, LegendItem::Den(_)) {
                    return mapped.map_or(MapEntityRole::None, MapEntityRole::Den);
                } else if !is_open {
                    return mapped.map_or(MapEntityRole::None, MapEntityRole::Creature);
                }
                let is_games_own = object.class.rule.as_ref().is_some_and(|rule| !rule.is_built_in);
                let is_sure =
                    is_games_own || (object.class.guess.is_none() && particular_name(object).is_none());
                let by_any_word = || {
                    let mut words = object.names().flat_map(|name| import::words(name).into_iter().rev());
                    words.find_map(|word| self.named(&word)).map(MapEntityRole::Namesake)
                };
                let stand_in = || mapped.or(self.visible().next());
                (by_field().or(mapped.filter(|_| is_sure)).map(MapEntityRole::Creature))
                    .or_else(by_any_word)
                    .or_else(|| stand_in().map(MapEntityRole::StandIn))
                    .unwrap_or(MapEntityRole::None)
            }
            _ => by_field().map(MapEntityRole::Creature).or_else(by_last_word).unwrap_or(MapEntityRole::None),
        }
    }

    /// The mapping's overrides, and then each field that is named like one of the personality's params.
    /// Also why each other field is left out.
    fn params(
        &self,
        object: &ClassifiedMapObject,
        kind: &Personality,
    ) -> (Vec<(String, RoomParamValue)>, Vec<String>) {
        let (mut left_out, mut unknown) = (Vec::new(), Vec::new());
        let mut params = match object.role() {
            Some(ImportMappingRole::Legend(item)) if item.kind() == Some(&kind.name) => {
                overrides(item).to_vec()
            }
            _ => Vec::new(),
        };
        for (field, value) in &object.fields {
            let folded = normalize_name(field);
            let Some(name) = kind.param_defaults.keys().find(|name| normalize_name(name) == folded) else {
                let mut known = KIND_FIELDS.iter().chain(&FACING_FIELDS).chain(&OTHER_KNOWN_FIELDS);
                if !known.any(|it| *it == folded) && folded != normalize_name(&object.class.name) {
                    unknown.push(format!("`{field}`"));
                }
                continue;
            };
            let fault = |value: &RoomParamValue| {
                self.personalities.check_spawn(&kind.name, &[(name.to_string(), value.clone())]).pop()
            };
            match [value.clone()].into_iter().chain(parsed(value)).find(|value| fault(value).is_none()) {
                Some(value) => {
                    params.retain(|(other, _)| **other != **name);
                    params.push((name.to_string(), value));
                }
                None => left_out.extend(fault(value)),
            }
        }
        if !unknown.is_empty() {
            left_out.push(format!("the personality `{}` has no param {}", kind.name, unknown.join(" or ")));
        }
        (params, left_out)
    }
}

/// Whether the project's own mapping says nothing of it.
fn is_open(object: &ClassifiedMapObject) -> bool {
    object.class.rule.as_ref().is_none_or(|rule| rule.is_default)
}

/// Its name, if any says more than that it is an enemy.
fn particular_name(object: &ClassifiedMapObject) -> Option<&str> {
    let by_fields = KIND_FIELDS.into_iter().filter_map(|field| object.text(field));
    let mut names = [&*object.class.name].into_iter().chain(by_fields).chain(object.names());
    names.find(|name| !import::is_general_enemy(name))
}

/// One creature, for an object that had been given its whole box.
fn standing_cells(object: &ClassifiedMapObject) -> &[Cell] {
    let lowest = object.cells.iter().enumerate().max_by_key(|(_, cell)| (cell.row, -cell.col));
    match lowest.filter(|_| object.is_entity) {
        Some((index, _)) => &object.cells[index..=index],
        None => &object.cells,
    }
}

/// A property is a text unless its author chose another type.
fn parsed(value: &RoomParamValue) -> Option<RoomParamValue> {
    let RoomParamValue::Text(text) = value else { return None };
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.map(RoomParamValue::Number).or_else(|| text.parse().ok().map(RoomParamValue::Flag))
}

fn overrides(meaning: &LegendItem) -> &[(String, RoomParamValue)] {
    if let LegendItem::Spawn { params, .. } = meaning { &params.0 } else { &[] }
}

fn facing(object: &ClassifiedMapObject) -> Facing {
    match (FACING_FIELDS.into_iter().find_map(|field| object.text(field)), object.role()) {
        (Some(side), _) if side.eq_ignore_ascii_case("left") => Facing::Left,
        (None, _) if object.is_mirrored => Facing::Left,
        (None, Some(ImportMappingRole::Legend(LegendItem::Spawn { facing, .. }))) => *facing,
        _ => Facing::Right,
    }
}
