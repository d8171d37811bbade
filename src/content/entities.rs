//! What in an LDtk level depends on the scripts: which entities are which creatures.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::MAX_CREATURES;
use super::sources::{LoadedRoom, ParsedLdtkProject};
use crate::creature::{Personalities, Personality};
use crate::diagnostic::Problem;
use crate::geometry::{Cell, Facing};
use crate::level::import::{
    self, ClassifiedMapObject, ImportMappingRole, MAX_WARNINGS, NO_GLYPH, normalize_name,
};
use crate::level::{Den, LegendItem, RoomParamValue, Spawn};

pub(super) struct MapEntityResolver<'a> {
    personalities: &'a Personalities,
    /// By folded name.
    kinds: BTreeMap<String, &'a Personality>,
    /// How many more creatures may be placed. One over the limit is enough to refuse the world.
    places_left: usize,
}

enum MapEntityRole<'a> {
    Creature(&'a Personality),
    /// The game's mapping names a personality that these scripts do not have.
    Substitute(&'a Personality),
    Den(&'a Personality),
    Ember,
    /// A patch or a light.
    Feature,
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
        let mut features = Vec::new();
        let den = |cell, owner: &Personality| Den { cell, kind: owner.name.clone(), spot };
        for object in &loaded.extras {
            let cells = object.cells.iter().copied();
            match self.role_of(object) {
                MapEntityRole::Creature(personality) | MapEntityRole::Substitute(personality) => {
                    let params: Rc<[_]> = self.params(object, personality).0.into();
                    let facing = facing(object);
                    for cell in cells.take(self.places_left) {
                        let (kind, params) = (personality.name.clone(), params.clone());
                        room.spawns.push(Spawn { glyph: NO_GLYPH, cell, kind, facing, params, spot });
                    }
                    self.places_left = self.places_left.saturating_sub(object.cells.len());
                }
                MapEntityRole::Den(owner) => room.dens.extend(cells.map(|cell| den(cell, owner))),
                MapEntityRole::Ember => room.embers.extend(cells),
                MapEntityRole::Feature => features.push(object),
                MapEntityRole::None => {}
            }
        }
        room.spawns.sort_by_key(|spawn| (spawn.cell.row, spawn.cell.col));
        room.embers.sort_unstable_by_key(|cell| (cell.row, cell.col));
        room.embers.dedup();
        import::place_last_resorts(&mut room, &features);
        room.fill_patches();
        LoadedRoom::new(room, Vec::new())
    }

    /// Errors for what the project's own mapping asks of the scripts, and one warning for each name left out.
    pub fn check(&self, project: &ParsedLdtkProject, problems: &mut Vec<Problem>) {
        for rule in &project.rules {
            let ImportMappingRole::Legend(meaning) = &rule.role else { continue };
            let Some(kind) = meaning.kind() else { continue };
            for cause in self.personalities.check_spawn(kind, overrides(meaning)) {
                problems.push(rule.source.error(rule.spot, cause));
            }
        }
        let (source, mut causes) = (&project.source, BTreeMap::new());
        let how = import::how_to_map(source, "entities");
        let rooms = project.rooms.iter().flat_map(|(_, file)| &file.loaded);
        for object in rooms.flat_map(|loaded| &loaded.extras) {
            let name = &object.name;
            let mut warn = |cause: String| {
                if causes.len() < MAX_WARNINGS {
                    causes.insert(cause, object.byte);
                }
            };
            match self.role_of(object) {
                MapEntityRole::None if object.rule.as_ref().is_none_or(|rule| rule.is_default) => {
                    warn(format!("the entity `{name}` is not understood, and is left out; {how}"))
                }
                MapEntityRole::Substitute(kind) => {
                    warn(format!("the entity `{name}` is played by the personality `{}`; {how}", kind.name))
                }
                MapEntityRole::Creature(kind) => {
                    for cause in self.params(object, kind).1 {
                        warn(format!("a field of the entity `{name}` is left out: {cause}"));
                    }
                }
                _ => {}
            }
        }
        for loaded in project.rooms.iter().flat_map(|(_, file)| &file.loaded) {
            let is_feature = |object: &&_| matches!(self.role_of(object), MapEntityRole::Feature);
            let features: Vec<_> = loaded.extras.iter().filter(is_feature).collect();
            if !features.is_empty() {
                problems.extend(
                    import::place_last_resorts(&mut loaded.room.clone(), &features).into_iter().take(1),
                );
            }
        }
        for (cause, byte) in causes {
            problems.push(source.warning(source.position_at(byte), cause));
        }
    }

    fn role_of(&self, object: &ClassifiedMapObject) -> MapEntityRole<'a> {
        let named = |name: &str| import::spellings(name).iter().find_map(|key| self.kinds.get(key).copied());
        let is_open = object.rule.as_ref().is_none_or(|rule| rule.is_default);
        if is_open && let Some(personality) = named(&object.name) {
            return MapEntityRole::Creature(personality);
        }
        let by_last_word = || named(&import::words(&object.name).pop()?).map(MapEntityRole::Creature);
        match object.role() {
            _ if object.is_last_resort() => by_last_word().unwrap_or(MapEntityRole::Feature),
            Some(ImportMappingRole::Ember) => MapEntityRole::Ember,
            Some(ImportMappingRole::Legend(meaning)) => {
                let mapped = meaning.kind().and_then(|kind| self.personalities.named(kind));
                let chosen =
                    ["kind", "type", "personality"].into_iter().find_map(|field| named(object.text(field)?));
                match (meaning, is_open, chosen.or(mapped), self.personalities.all.first()) {
                    (LegendItem::Den(_), ..) => mapped.map_or(MapEntityRole::None, MapEntityRole::Den),
                    (_, true, Some(personality), _) => MapEntityRole::Creature(personality),
                    (_, true, None, Some(first)) => MapEntityRole::Substitute(first),
                    _ => mapped.map_or(MapEntityRole::None, MapEntityRole::Creature),
                }
            }
            _ => by_last_word().unwrap_or(MapEntityRole::None),
        }
    }

    /// The mapping's overrides, and then each field that is named like one of the personality's params.
    /// Also why each field that does not fit is left out.
    fn params(
        &self,
        object: &ClassifiedMapObject,
        kind: &Personality,
    ) -> (Vec<(String, RoomParamValue)>, Vec<String>) {
        let mut left_out = Vec::new();
        let mut params = match object.role() {
            Some(ImportMappingRole::Legend(item)) if item.kind() == Some(&kind.name) => {
                overrides(item).to_vec()
            }
            _ => Vec::new(),
        };
        for (field, value) in &object.fields {
            let is_field = |name: &&Rc<str>| normalize_name(name) == normalize_name(field);
            let Some(name) = kind.param_defaults.keys().find(is_field) else { continue };
            let param = [(name.to_string(), value.clone())];
            match self.personalities.check_spawn(&kind.name, &param).pop() {
                Some(cause) => left_out.push(cause),
                None => {
                    params.retain(|(other, _)| *other != param[0].0);
                    params.extend(param);
                }
            }
        }
        (params, left_out)
    }
}

fn overrides(meaning: &LegendItem) -> &[(String, RoomParamValue)] {
    if let LegendItem::Spawn { params, .. } = meaning { &params.0 } else { &[] }
}

fn facing(object: &ClassifiedMapObject) -> Facing {
    match (object.text("facing"), object.role()) {
        (Some(side), _) if side.eq_ignore_ascii_case("left") => Facing::Left,
        (None, Some(ImportMappingRole::Legend(LegendItem::Spawn { facing, .. }))) => *facing,
        _ => Facing::Right,
    }
}
