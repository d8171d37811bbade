//! What in an LDtk level depends on the scripts: which entities are which creatures.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::MAX_CREATURES;
use super::sources::{LoadedRoom, ProjectFile};
use crate::creature::{Personalities, Personality};
use crate::diagnostic::Problem;
use crate::geometry::{Cell, Facing};
use crate::level::ldtk::{
    MAX_WARNINGS, MappingRole, NO_GLYPH, PlacedObject, how_to_map, normalize_name, spellings, words,
};
use crate::level::{Den, LegendItem, ParamValue, Spawn};

pub(super) struct EntityResolver<'a> {
    personalities: &'a Personalities,
    /// By folded name.
    kinds: BTreeMap<String, &'a Personality>,
    /// How many more creatures may be placed. One over the limit is enough to refuse the world.
    places_left: usize,
}

enum EntityRole<'a> {
    Creature(&'a Personality),
    /// The game's mapping names a personality that these scripts do not have.
    Substitute(&'a Personality),
    Den(&'a Personality),
    Ember,
    None,
}

impl<'a> EntityResolver<'a> {
    pub fn new(cast: &'a Personalities) -> Self {
        let kinds =
            cast.iter().map(|(_, personality)| (normalize_name(&personality.name), &**personality)).collect();
        Self { personalities: cast, kinds, places_left: MAX_CREATURES + 1 }
    }

    /// The room with its creatures, dens and embers.
    pub fn populate(&mut self, layout: &Rc<LoadedRoom>) -> Rc<LoadedRoom> {
        if layout.extras.is_empty() {
            return Rc::clone(layout);
        }
        let (mut room, spot) = (layout.room.clone(), layout.room.spot_of(Cell::default()));
        for thing in &layout.extras {
            let cells = thing.cells.iter().copied();
            match self.role_of(thing) {
                EntityRole::Creature(personality) | EntityRole::Substitute(personality) => {
                    let (facing, params) =
                        (facing(thing), self.params(thing, personality, &mut |_| ()).into());
                    let spawn = Spawn {
                        glyph: NO_GLYPH,
                        cell: Cell::default(),
                        kind: personality.name.clone(),
                        facing,
                        params,
                        spot,
                    };
                    room.spawns
                        .extend(cells.take(self.places_left).map(|cell| Spawn { cell, ..spawn.clone() }));
                    self.places_left = self.places_left.saturating_sub(thing.cells.len());
                }
                EntityRole::Den(owner) => {
                    room.dens.extend(cells.map(|cell| Den { cell, kind: owner.name.clone(), spot }))
                }
                EntityRole::Ember => room.embers.extend(cells),
                EntityRole::None => {}
            }
        }
        room.spawns.sort_by_key(|spawn| (spawn.cell.row, spawn.cell.col));
        room.embers.sort_unstable_by_key(|cell| (cell.row, cell.col));
        room.embers.dedup();
        layout.with_room(room)
    }

    /// Errors for what the project's own mapping asks of the scripts, and one warning for each name left out.
    pub fn check(&self, project: &ProjectFile, problems: &mut Vec<Problem>) {
        for rule in &project.rules {
            let MappingRole::Legend(meaning) = &rule.role else { continue };
            let causes = meaning.kind().map(|kind| self.personalities.check_spawn(kind, overrides(meaning)));
            problems.extend(causes.into_iter().flatten().map(|cause| rule.source.error(rule.spot, cause)));
        }
        let (source, mut causes) = (&project.source, BTreeMap::new());
        let how = how_to_map(source, "entities");
        for thing in project.rooms.iter().flat_map(|(_, file)| &file.loaded).flat_map(|layout| &layout.extras)
        {
            let name = &thing.name;
            let mut warn = |cause: String| {
                if causes.len() < MAX_WARNINGS {
                    causes.insert(cause, thing.byte);
                }
            };
            match self.role_of(thing) {
                EntityRole::None if thing.rule.as_ref().is_none_or(|rule| rule.is_default) => {
                    warn(format!("the entity `{name}` is not understood, and is left out; {how}"))
                }
                EntityRole::Substitute(kind) => {
                    warn(format!("the entity `{name}` is played by the personality `{}`; {how}", kind.name))
                }
                EntityRole::Creature(kind) => {
                    let mut misfit =
                        |cause| warn(format!("a field of the entity `{name}` is left out: {cause}"));
                    self.params(thing, kind, &mut misfit);
                }
                _ => {}
            }
        }
        problems
            .extend(causes.into_iter().map(|(cause, byte)| source.warning(source.position_at(byte), cause)));
    }

    fn role_of(&self, thing: &PlacedObject) -> EntityRole<'a> {
        let named = |name: &str| spellings(name).iter().find_map(|name| self.kinds.get(name).copied());
        let is_open = thing.rule.as_ref().is_none_or(|rule| rule.is_default);
        if let Some(personality) = named(&thing.name).filter(|_| is_open) {
            return EntityRole::Creature(personality);
        }
        match thing.role() {
            Some(MappingRole::Ember) => EntityRole::Ember,
            Some(MappingRole::Legend(meaning)) => {
                let mapped = meaning
                    .kind()
                    .and_then(|kind| self.personalities.find(kind))
                    .map(|kind| &**self.personalities.get(kind));
                if matches!(meaning, LegendItem::Den(_)) {
                    return mapped.map_or(EntityRole::None, EntityRole::Den);
                }
                let chosen =
                    ["kind", "type", "personality"].into_iter().find_map(|field| named(thing.text(field)?));
                let understudy = self
                    .personalities
                    .iter()
                    .next()
                    .filter(|_| is_open)
                    .map(|(_, first)| EntityRole::Substitute(first));
                chosen
                    .filter(|_| is_open)
                    .or(mapped)
                    .map(EntityRole::Creature)
                    .or(understudy)
                    .unwrap_or(EntityRole::None)
            }
            _ => words(&thing.name)
                .last()
                .and_then(|word| named(word))
                .map_or(EntityRole::None, EntityRole::Creature),
        }
    }

    /// The mapping's overrides, and then each field that is named like one of the personality's params.
    fn params(
        &self,
        thing: &PlacedObject,
        personality: &Personality,
        misfit: &mut dyn FnMut(String),
    ) -> Vec<(String, ParamValue)> {
        let mut params = match thing.role() {
            Some(MappingRole::Legend(meaning)) if meaning.kind() == Some(&personality.name) => {
                overrides(meaning).to_vec()
            }
            _ => Vec::new(),
        };
        for (field, value) in &thing.fields {
            let Some(name) =
                personality.param_defaults.keys().find(|name| normalize_name(name) == normalize_name(field))
            else {
                continue;
            };
            let param = [(name.to_string(), value.clone())];
            match self.personalities.check_spawn(&personality.name, &param).pop() {
                Some(cause) => misfit(cause),
                None => {
                    params.retain(|(other, _)| *other != param[0].0);
                    params.extend(param);
                }
            }
        }
        params
    }
}

fn overrides(meaning: &LegendItem) -> &[(String, ParamValue)] {
    if let LegendItem::Spawn { params, .. } = meaning { &params.0 } else { &[] }
}

fn facing(thing: &PlacedObject) -> Facing {
    match (thing.text("facing"), thing.role()) {
        (Some(side), _) if side.eq_ignore_ascii_case("left") => Facing::Left,
        (None, Some(MappingRole::Legend(LegendItem::Spawn { facing, .. }))) => *facing,
        _ => Facing::Right,
    }
}
