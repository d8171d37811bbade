//! What the player has done, and how it lasts through edits to the rooms.
//!
//! Progress is noted by room and cell, beside the layouts that the rooms had then. A reload and a resumed game
//! both compare those layouts with the present ones, and [`follow`] the glyphs that have moved.

mod align;
mod follow;
mod glyph_matches;
mod layout;
mod merge;
mod room_edits;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use layout::Glyph;
pub use layout::{GlyphKind, RoomLayout};
pub(super) use room_edits::RoomEdits;
use serde::Serialize;

use super::creatures::Creatures;
use super::rooms::Rooms;
use super::weather::WeatherState;
use super::{Player, World, effects};
use crate::content::Content;
use crate::creature::{Effect, Subject, Value, WorldPoint};
use crate::geometry::Cell;
use crate::level::Spawn;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedProgress {
    /// The last one visited, or the one that stands in for it while it is missing.
    pub shelter: Option<(Rc<str>, Cell)>,
    /// The glyphs of those gathered.
    pub embers: Vec<(Rc<str>, Cell)>,
    /// Those that are on, but for any that a plate or a zone is holding on.
    pub signals: Vec<Rc<str>>,
    pub visited: Vec<Rc<str>>,
    pub day: u32,
    /// Played in all.
    pub ticks: u64,
    pub has_won: bool,
    pub creatures: Vec<SavedCreature>,
    pub missing: Vec<MissingProgress>,
    /// Of the rooms that are named above.
    pub layouts: BTreeMap<Rc<str>, Rc<RoomLayout>>,
    /// Of every room, to tell which are new or have changed.
    pub signatures: BTreeMap<Rc<str>, u64>,
}

/// A `persistent` creature, by its glyph.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SavedCreature {
    pub glyph: (Rc<str>, Cell),
    pub is_dead: bool,
    pub blackboard: Vec<(Rc<str>, Value)>,
}

/// Progress whose glyphs an edit has removed. It counts for nothing until they are back.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MissingProgress {
    pub room: Rc<str>,
    /// The last that had them. `None` if they are from a save without layouts.
    pub layout: Option<Rc<RoomLayout>>,
    pub shelter: Option<Cell>,
    pub embers: Vec<Cell>,
    pub creatures: Vec<SavedCreature>,
}

impl MissingProgress {
    fn glyphs(&self) -> impl Iterator<Item = Glyph> {
        let creatures = self.creatures.iter().map(|it| (GlyphKind::Creature("".into()), it.glyph.1));
        let embers = self.embers.iter().map(|&cell| (GlyphKind::Ember, cell));
        creatures.chain(embers).chain(self.shelter.map(|cell| (GlyphKind::Shelter, cell)))
    }
}

impl SavedProgress {
    /// Each with its room. The creatures' names are empty.
    fn glyphs(&self) -> impl Iterator<Item = (&Rc<str>, Glyph)> {
        let creatures = self.creatures.iter().map(|it| (GlyphKind::Creature("".into()), &it.glyph));
        let embers = self.embers.iter().map(|place| (GlyphKind::Ember, place));
        let shelter = self.shelter.iter().map(|place| (GlyphKind::Shelter, place));
        creatures.chain(embers).chain(shelter).map(|(kind, (room, cell))| (room, (kind, *cell)))
    }

    /// On the rooms as they are now, but without their layouts.
    fn followed(mut self, content: &Content) -> Self {
        self.follow(&RoomEdits::since(&self, content), content);
        self
    }

    fn with_layouts(self, content: &Content) -> Self {
        let missing = self.missing.iter().map(|missing| &missing.room);
        let names: BTreeSet<_> =
            self.glyphs().map(|(room, _)| room).chain(&self.visited).chain(missing).collect();
        let rooms = names.into_iter().filter_map(|name| Some(content.room(content.find_room(name)?)));
        let layouts = rooms.map(|room| (Rc::clone(&room.name), Rc::new(RoomLayout::of(room)))).collect();
        let signatures = content.rooms().map(|(_, room)| (Rc::clone(&room.name), layout::signature(room)));
        Self { layouts, signatures: signatures.collect(), ..self }
    }
}

impl World {
    pub fn saved_progress(&self) -> SavedProgress {
        self.progress().with_layouts(self.content())
    }

    /// Counting those of the sittings before this one.
    pub fn ticks_played(&self) -> u64 {
        self.player.earlier_ticks + self.ctx.now
    }

    fn progress(&self) -> SavedProgress {
        let Self { ctx, player, rooms, creatures, .. } = self;
        let held: Vec<_> = rooms.states.iter().flat_map(|room| &room.held).collect();
        SavedProgress {
            shelter: player.shelter.map(|(room, cell)| (ctx.room_name(room), cell)),
            embers: player.gathered.iter().cloned().collect(),
            signals: rooms.signals.iter().filter(|name| !held.contains(name)).cloned().collect(),
            creatures: saved_creatures(&ctx.content, rooms, creatures),
            visited: rooms.visited.iter().cloned().collect(),
            day: self.weather().day,
            ticks: self.ticks_played(),
            has_won: player.has_won,
            missing: player.missing.to_vec(),
            ..SavedProgress::default()
        }
    }
}

/// Continues a saved game in a new world, at dawn. A shelter that is missing gives way to the nearest in its
/// room, or to the start.
pub(super) fn resume(world: &mut World, saved: SavedProgress) {
    let saved = saved.followed(world.content());
    let World { ctx, player, rooms, weather, .. } = world;
    rooms.visited.extend(saved.visited.iter().cloned());
    (player.earlier_ticks, player.has_won) = (saved.ticks, saved.has_won);
    *weather = WeatherState::at_dawn(saved.day);
    give_to_player(&saved, &ctx.content, player);
    for room in &mut rooms.states {
        room.embers.retain(|ember| !player.gathered.contains(&ember.id));
    }
    // Waking in a shelter is not reaching it, which would replace one that is missing.
    player.sheltered |= player.shelter.is_some() || saved.missing.iter().any(|it| it.shelter.is_some());
    for name in saved.signals {
        effects::apply(world, Subject::Player, Effect::Signal { name, on: true });
    }
    restore_creatures(&world.ctx.content, &world.rooms, &mut world.creatures, saved.creatures);
    if let Some((room, cell)) = world.player.shelter {
        let to = WorldPoint { room, at: cell.feet() };
        effects::apply(world, Subject::Player, Effect::Teleport { who: Subject::Player, to });
    }
    world.ctx.events.clear();
}

/// The last step of a reload under the old content. Returns the creatures whose glyphs have come back, to be
/// restored once those have made them.
pub(super) fn follow_edits(world: &mut World, edits: &RoomEdits, new: &Content) -> Vec<SavedCreature> {
    let mut progress = world.progress();
    let persistent = follow::persistent_glyphs(world.content());
    progress.creatures.retain(|creature| persistent.contains(&creature.glyph));
    let returned = progress.follow(edits, new);
    give_to_player(&progress, new, &mut world.player);
    world.rooms.visited = progress.visited.into_iter().collect();

    // A loose ember whose glyph has moved starts again from there.
    let place = |ember: &_| edits.place(&GlyphKind::Ember, ember, new);
    for room in &mut world.rooms.states {
        room.embers.retain(|ember| place(&ember.id).as_ref() == Some(&ember.id));
    }
    for creature in world.creatures.iter_mut() {
        let carried = creature.ember.as_ref().and_then(place);
        creature.ember = carried.filter(|ember| !world.player.gathered.contains(ember));
    }
    returned
}

fn give_to_player(progress: &SavedProgress, content: &Content, player: &mut Player) {
    player.gathered = progress.embers.iter().cloned().collect();
    player.embers = player.gathered.len() as u32;
    player.shelter =
        progress.shelter.as_ref().and_then(|(name, cell)| Some((content.find_room(name)?, *cell)));
    player.missing = Rc::new(progress.missing.clone());
}

/// For when another shelter has been reached.
pub(super) fn forget_missing_shelter(missing: &mut Rc<Vec<MissingProgress>>) {
    if let Some(index) = missing.iter().position(|missing| missing.shelter.is_some()) {
        let missing = Rc::make_mut(missing);
        missing[index].shelter = None;
        missing.retain(|missing| missing.glyphs().next().is_some());
    }
}

fn is_persistent(content: &Content, spawn: &Spawn) -> bool {
    content.personalities.find(&spawn.kind).is_some_and(|kind| content.personalities.get(kind).persistent)
}

/// Those whose glyph names a persistent personality, or that have become one.
fn saved_creatures(content: &Content, rooms: &Rooms, creatures: &Creatures) -> Vec<SavedCreature> {
    let mut saved = Vec::new();
    for (id, room) in content.rooms() {
        for (spawn, spawned) in room.spawns.iter().zip(&rooms[id].spawned) {
            let creature = spawned.and_then(|id| creatures.by_id(id));
            let has_become_one = creature.is_some_and(|it| content.personalities.get(it.kind).persistent);
            if has_become_one || is_persistent(content, spawn) {
                let living = creature.filter(|creature| creature.vitals.health > 0);
                let entries = living.into_iter().flat_map(|creature| creature.mind.blackboard());
                let blackboard = entries.map(|(key, value)| (key.into(), value.clone())).collect();
                saved.push(SavedCreature {
                    glyph: (Rc::clone(&room.name), spawn.cell),
                    is_dead: living.is_none(),
                    blackboard,
                });
            }
        }
    }
    saved
}

pub(super) fn restore_creatures(
    content: &Content,
    rooms: &Rooms,
    creatures: &mut Creatures,
    saved: Vec<SavedCreature>,
) {
    if saved.is_empty() {
        return;
    }
    let mut by_glyph = BTreeMap::new();
    for (id, room) in content.rooms() {
        for (spawn, spawned) in room.spawns.iter().zip(&rooms[id].spawned) {
            // A level editor can put several in one cell.
            let glyph = (Rc::clone(&room.name), spawn.cell);
            if is_persistent(content, spawn) || !by_glyph.contains_key(&glyph) {
                by_glyph.insert(glyph, *spawned);
            }
        }
    }
    for SavedCreature { glyph, is_dead, blackboard } in saved {
        let Some(&Some(id)) = by_glyph.get(&glyph) else { continue };
        if creatures.by_id(id).is_some() && is_dead {
            creatures.remove(id);
        } else if let Some(creature) = creatures.by_id_mut(id) {
            creature.mind.set_blackboard(blackboard);
        }
    }
}
