//! What the player has done, by name and cell, so that it still means something after rooms are edited.

use std::rc::Rc;

use super::creatures::Creatures;
use super::rooms::Rooms;
use super::weather::WeatherState;
use super::{World, effects};
use crate::content::Content;
use crate::creature::{Effect, Subject, Value, WorldPoint};
use crate::geometry::Cell;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedProgress {
    /// The last one visited.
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
}

/// A `persistent` creature, by its glyph.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedCreature {
    pub glyph: (Rc<str>, Cell),
    pub is_dead: bool,
    pub blackboard: Vec<(Rc<str>, Value)>,
}

impl World {
    pub fn saved_progress(&self) -> SavedProgress {
        let Self { ctx, player, rooms, creatures, .. } = self;
        let held: Vec<_> = rooms.states.iter().flat_map(|room| &room.held).collect();
        SavedProgress {
            shelter: player.shelter.map(|(room, cell)| (ctx.room_name(room), cell)),
            embers: player.gathered.iter().cloned().collect(),
            signals: rooms.signals.iter().filter(|name| !held.contains(name)).cloned().collect(),
            creatures: saved_creatures(&ctx.content, rooms, creatures),
            visited: rooms.visited.iter().cloned().collect(),
            day: self.weather().day,
            ticks: player.earlier_ticks + ctx.now,
            has_won: player.has_won,
        }
    }
}

/// Continues a saved game in a new world, at dawn. Embers are kept even if their glyphs have gone since; a
/// shelter that has gone gives way to the nearest in its room, or to the start.
pub(super) fn resume(world: &mut World, saved: SavedProgress) {
    let World { ctx, player, rooms, weather, .. } = world;
    rooms.visited.extend(saved.visited);
    (player.earlier_ticks, player.has_won) = (saved.ticks, saved.has_won);
    *weather = WeatherState::at_dawn(saved.day);
    player.gathered.extend(saved.embers);
    player.embers = player.gathered.len() as u32;
    for room in &mut rooms.states {
        room.embers.retain(|ember| !player.gathered.contains(&ember.id));
    }
    let shelter = saved.shelter.and_then(|(name, cell)| {
        let room = ctx.content.find_room(&name)?;
        Some((room, ctx.content.room(room).nearest_shelter(cell)?))
    });
    for name in saved.signals {
        effects::apply(world, Subject::Player, Effect::Signal { name, on: true });
    }
    for creature in saved.creatures {
        restore(&world.ctx.content, &world.rooms, &mut world.creatures, creature);
    }
    if let Some((room, cell)) = shelter {
        (world.player.shelter, world.player.sheltered) = (shelter, true);
        let to = WorldPoint { room, at: cell.feet() };
        effects::apply(world, Subject::Player, Effect::Teleport { who: Subject::Player, to });
    }
    world.ctx.events.clear();
}

/// Those whose glyph names a persistent personality, or that have become one.
fn saved_creatures(content: &Content, rooms: &Rooms, creatures: &Creatures) -> Vec<SavedCreature> {
    let mut saved = Vec::new();
    for (id, room) in content.rooms() {
        for (spawn, spawned) in room.spawns.iter().zip(&rooms[id].spawned) {
            let creature = spawned.and_then(|id| creatures.by_id(id));
            let kinds = [content.personalities.find(&spawn.kind), creature.map(|creature| creature.kind)];
            if kinds.into_iter().flatten().any(|kind| content.personalities.get(kind).persistent) {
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

/// Does nothing if its glyph has gone.
fn restore(content: &Content, rooms: &Rooms, creatures: &mut Creatures, saved: SavedCreature) -> Option<()> {
    let room = content.find_room(&saved.glyph.0)?;
    let index = content.room(room).spawns.iter().position(|spawn| spawn.cell == saved.glyph.1)?;
    let id = rooms[room].spawned[index]?;
    if saved.is_dead {
        creatures.remove(id);
    } else {
        creatures.by_id_mut(id)?.mind.set_blackboard(saved.blackboard);
    }
    Some(())
}
