//! Embers: loose, carried by a creature, or gathered by the player.

use std::rc::Rc;

use serde::Serialize;

use crate::creature::{CreatureId, Subject};
use crate::geometry::{Aabb, Cell, Vec2};
use crate::physics::{floor_between, free_spot, touches_spikes};
use crate::world::context::TickContext;
use crate::world::creatures::Creatures;
use crate::world::rooms::{RoomState, Rooms};
use crate::world::{Event, Player};

/// The box that the player must touch.
const SIZE: Vec2 = Vec2::new(0.7, 0.9);

/// The room and cell of an ember's glyph.
pub type EmberId = (Rc<str>, Cell);

#[derive(Clone, Serialize)]
pub struct LooseEmber {
    pub id: EmberId,
    pub at: Vec2,
}

pub fn unbury(room: &mut RoomState) {
    for ember in &mut room.embers {
        ember.at = free_spot(&room.terrain, ember.at, SIZE).unwrap_or(ember.at);
    }
}

pub fn gather(ctx: &mut TickContext, player: &mut Player, rooms: &mut Rooms) {
    let (room, bounds, is_alive) = (player.room, player.body.bounds(), player.health > 0);
    let touched = |ember: &mut LooseEmber| is_alive && Aabb::standing(ember.at, SIZE).overlaps(bounds);
    for LooseEmber { id, at } in rooms[room].embers.extract_if(.., touched) {
        player.gathered.insert(id);
        player.embers += 1;
        ctx.events.push(Event::EmberTaken { id: Subject::Player, room: ctx.room_name(room), at });
    }
}

/// Of two creatures that reach for one ember on a tick, the first gets it.
pub fn pick_up(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures, id: CreatureId) {
    let Some(creature) = creatures.by_id_mut(id).filter(|creature| creature.ember.is_none()) else { return };
    let (actor, loose) = (creature.actor(&ctx.content.personalities), &mut rooms[creature.room].embers);
    if let Some(index) = loose.iter().position(|ember| actor.can_pick_up(ember.at)) {
        let LooseEmber { id, at } = loose.remove(index);
        creature.ember = Some(id);
        ctx.events.push(Event::EmberTaken { id: actor.who, room: ctx.room_name(creature.room), at });
    }
}

/// It falls to the floor below, unless that would put it among spikes.
pub fn drop_carried(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures, id: CreatureId) {
    let Some(creature) = creatures.by_id_mut(id) else { return };
    let Some(ember) = creature.ember.take() else { return };
    let RoomState { terrain, embers, .. } = &mut rooms[creature.room];
    let held = free_spot(terrain, creature.feet(), SIZE).unwrap_or(creature.feet());
    let floor =
        floor_between(terrain, Aabb::standing(held, SIZE), terrain.height() as f32, f32::NEG_INFINITY);
    let fallen = floor.map(|y| Vec2::new(held.x, y));
    let safe = fallen.filter(|&at| !touches_spikes(terrain, Aabb::standing(at, SIZE)));
    embers.push(LooseEmber { id: ember, at: safe.unwrap_or(held) });
    ctx.events.push(Event::EmberDropped { id });
}
