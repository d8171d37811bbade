//! Embers: loose, carried by a creature, or gathered by the player.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::Serialize;

use crate::content::Content;
use crate::creature::Actor;
use crate::geometry::{Aabb, Cell, Vec2};
use crate::level::{RoomId, Terrain};
use crate::physics::{floor_between, free_spot, touches_spikes};
use crate::world::{Event, World};

/// The box that the player must touch.
const SIZE: Vec2 = Vec2::new(0.7, 0.9);

/// The room and cell of an ember's glyph, which outlast a reload.
pub type EmberId = (Rc<str>, Cell);

#[derive(Clone, Default, Serialize)]
pub struct Embers {
    loose: BTreeMap<RoomId, Vec<(EmberId, Vec2)>>,
    gathered: BTreeSet<EmberId>,
}

impl Embers {
    pub fn new(content: &Content) -> Self {
        let mut embers = Self::default();
        embers.adopt(content, &[], std::iter::empty());
        embers
    }

    /// Every glyph has its ember, where it was if it had one. One that a lost creature held goes back.
    pub fn adopt<'a>(
        &mut self,
        content: &Content,
        renumbered: &[Option<RoomId>],
        carried: impl Iterator<Item = &'a EmberId>,
    ) {
        let carried: BTreeSet<&EmberId> = carried.collect();
        let mut were = BTreeMap::new();
        for (room, embers) in std::mem::take(&mut self.loose) {
            were.extend(
                embers.into_iter().filter_map(|(id, at)| Some((id, (renumbered[room.index()]?, at)))),
            );
        }
        for (home, room) in content.rooms() {
            for id in room.embers.iter().map(|&cell| (Rc::clone(&room.name), cell)) {
                if !self.gathered.contains(&id) && !carried.contains(&id) {
                    let (room, at) = were.remove(&id).unwrap_or((home, id.1.feet()));
                    self.loose.entry(room).or_default().push((id, at));
                }
            }
        }
    }

    pub fn unbury(&mut self, room: RoomId, terrain: &Terrain) {
        for (_, at) in self.loose.get_mut(&room).into_iter().flatten() {
            *at = free_spot(terrain, *at, SIZE).unwrap_or(*at);
        }
    }

    fn take(&mut self, room: RoomId, wanted: impl Fn(Vec2) -> bool) -> Option<(EmberId, Vec2)> {
        let loose = self.loose.get_mut(&room)?;
        Some(loose.remove(loose.iter().position(|&(_, at)| wanted(at))?))
    }
}

impl World {
    /// Where a room's loose embers are, each as the feet of a small body.
    pub fn embers(&self, room: RoomId) -> impl Iterator<Item = Vec2> {
        self.rules.embers.loose.get(&room).into_iter().flatten().map(|&(_, at)| at)
    }

    pub(in crate::world) fn gathered_embers(&self) -> impl Iterator<Item = &EmberId> {
        self.rules.embers.gathered.iter()
    }

    pub(in crate::world) fn regather_embers(&mut self, gathered: Vec<EmberId>) {
        let embers = &mut self.rules.embers;
        embers.gathered.extend(gathered);
        embers.loose.values_mut().for_each(|loose| loose.retain(|(id, _)| !embers.gathered.contains(id)));
        self.rules.hero.embers = embers.gathered.len() as u32;
    }

    pub(super) fn gather_embers(&mut self) {
        let (room, bounds) = (self.player.room, self.player.body.bounds());
        while self.rules.hero.health > 0
            && let Some((id, at)) =
                self.rules.embers.take(room, |at| Aabb::standing(at, SIZE).overlaps(bounds))
        {
            self.rules.embers.gathered.insert(id);
            self.rules.hero.embers += 1;
            self.events.push(Event::EmberTaken { id: None, room: self.room_name(room), at });
        }
    }

    /// Of two creatures that reach for one ember on a tick, the first gets it.
    pub(in crate::world) fn grasp_ember(&mut self, id: u32, room: RoomId, actor: &Actor) {
        let Some(index) = self.index_of(id).filter(|&index| !self.creatures[index].carries_ember()) else {
            return;
        };
        if let Some((ember, at)) = self.rules.embers.take(room, |at| actor.can_pick_up(at)) {
            self.creatures[index].vitals.ember = Some(ember);
            self.events.push(Event::EmberTaken { id: Some(id), room: self.room_name(room), at });
        }
    }

    /// It falls to the floor below, unless that would put it among spikes.
    pub(in crate::world) fn drop_ember(&mut self, id: u32) {
        let Some(creature) = self.index_of(id).map(|index| &mut self.creatures[index]) else { return };
        let Some(ember) = creature.vitals.ember.take() else { return };
        let (room, terrain) = (creature.room, &self.rooms[creature.room.index()].terrain);
        let held = free_spot(terrain, creature.feet(), SIZE).unwrap_or(creature.feet());
        let floor =
            floor_between(terrain, Aabb::standing(held, SIZE), terrain.height() as f32, f32::NEG_INFINITY);
        let fallen = floor
            .map(|y| Vec2::new(held.x, y))
            .filter(|&at| !touches_spikes(terrain, Aabb::standing(at, SIZE)));
        self.rules.embers.loose.entry(room).or_default().push((ember, fallen.unwrap_or(held)));
        self.events.push(Event::EmberDropped { id });
    }
}
