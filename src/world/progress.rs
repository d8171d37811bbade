//! What the player has done, by name and cell, so that it still means something after rooms are edited.

use std::rc::Rc;

use super::weather::WeatherState;
use super::{World, effects};
use crate::creature::{Effect, Subject, WorldPoint};
use crate::geometry::Cell;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedProgress {
    /// The last one visited.
    pub shelter: Option<(Rc<str>, Cell)>,
    /// The glyphs of those gathered.
    pub embers: Vec<(Rc<str>, Cell)>,
    pub open_gates: Vec<Rc<str>>,
    pub visited: Vec<Rc<str>>,
    pub day: u32,
    /// Played in all.
    pub ticks: u64,
    pub beacon_lit: bool,
}

impl World {
    pub fn saved_progress(&self) -> SavedProgress {
        let Self { ctx, player, rooms, .. } = self;
        SavedProgress {
            shelter: player.shelter.map(|(room, cell)| (ctx.room_name(room), cell)),
            embers: player.gathered.iter().cloned().collect(),
            open_gates: rooms.open_gates.iter().cloned().collect(),
            visited: rooms.visited.iter().cloned().collect(),
            day: self.weather().day,
            ticks: player.earlier_ticks + ctx.now,
            beacon_lit: player.beacon_lit,
        }
    }
}

/// Continues a saved game in a new world, at dawn. Embers are kept even if their glyphs have gone since; a
/// shelter that has gone gives way to the nearest in its room, or to the start.
pub(super) fn resume(world: &mut World, saved: SavedProgress) {
    let World { ctx, player, rooms, weather, .. } = world;
    rooms.visited.extend(saved.visited);
    (player.earlier_ticks, player.beacon_lit) = (saved.ticks, saved.beacon_lit);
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
    for name in saved.open_gates {
        if !world.rooms.open_gates.contains(&name) {
            effects::apply(world, Subject::Player, Effect::ToggleGate(name));
        }
    }
    if let Some((room, cell)) = shelter {
        (world.player.shelter, world.player.sheltered) = (shelter, true);
        let to = WorldPoint { room, at: cell.feet() };
        effects::apply(world, Subject::Player, Effect::Teleport { who: Subject::Player, to });
    }
    world.ctx.events.clear();
}
