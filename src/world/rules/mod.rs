//! The rules that creatures react to: the lamp, noise, stones, health, embers and dens.

mod combat;
mod embers;
mod hero;
mod missiles;
mod vitals;

use std::collections::BTreeMap;
use std::rc::Rc;

use embers::Embers;
pub use hero::Hero;
pub use missiles::Projectile;
use serde::Serialize;
pub use vitals::Vitals;

use super::{Event, World};
use crate::content::Content;
use crate::creature::{Noise, ReloadMap, ScriptBudget, Subject};
use crate::geometry::Vec2;
use crate::level::RoomId;
use crate::physics::{Input, PlayerMoveEvents};

#[derive(Clone, Serialize)]
pub struct Rules {
    hero: Hero,
    embers: Embers,
    missiles: Vec<Projectile>,
    /// To be heard on the next tick.
    pub(super) noises: Vec<(RoomId, Noise)>,
    pub(super) ledger: ScriptBudget,
    /// In each room, the first creature that the last tick's budget did not stretch to.
    pub(super) first_in_line: BTreeMap<RoomId, u32>,
    /// Whether that has happened since the last reload.
    pub(super) has_overspent: bool,
}

/// What made a noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Maker {
    Player,
    Stone,
    Creature(u32),
}

impl Rules {
    pub(super) fn new(content: &Content) -> Self {
        Self {
            hero: Hero::new(content),
            embers: Embers::new(content),
            missiles: Vec::new(),
            noises: Vec::new(),
            ledger: ScriptBudget::default(),
            first_in_line: BTreeMap::new(),
            has_overspent: false,
        }
    }
}

impl World {
    /// After everything has moved.
    pub(super) fn apply_rules(&mut self, input: Input, moves: PlayerMoveEvents) {
        self.rules.noises.retain(|(room, _)| self.stages.iter().any(|stage| stage.room == *room));
        self.tend_hero(input, moves);
        self.fly_missiles();
        self.gather_embers();
        for stage in 0..self.stages.len() {
            self.tend_creatures(stage);
        }
    }

    /// After a gate or a block has changed a room's cells.
    pub(super) fn terrain_changed(&mut self, room: RoomId) {
        self.rules.embers.unbury(room, &self.rooms[room.index()].terrain);
    }

    /// Last in a reload, under the new content. `renumbered` holds each old room's new id.
    pub(super) fn adopt_rules(&mut self, renumbered: &[Option<RoomId>], succession: &ReloadMap) {
        let (content, rules) = (Rc::clone(&self.content), &mut self.rules);
        let moved = |room: &mut RoomId| renumbered[room.index()].map(|new| *room = new).is_some();
        rules.noises.retain_mut(|(room, _)| moved(room));
        rules.missiles.retain_mut(|missile| moved(&mut missile.room) && missile.renumber(succession));
        rules.hero.adopt(&content, renumbered);
        rules.embers.adopt(
            &content,
            renumbered,
            self.creatures.iter().filter_map(|creature| creature.vitals.ember.as_ref()),
        );
        (rules.ledger, rules.first_in_line, rules.has_overspent) = Default::default();
        content.rooms().for_each(|(room, _)| self.terrain_changed(room));
    }

    pub(super) fn make_noise(&mut self, room: RoomId, at: Vec2, radius: f32, by: Maker) {
        if radius > 0.0 {
            let maker = match by {
                Maker::Player => Some(Subject::Player),
                Maker::Stone => None,
                Maker::Creature(id) => Some(Subject::Creature(id)),
            };
            self.rules.noises.push((room, Noise { at, radius, maker }));
            self.events.push(Event::Noise { room: self.room_name(room), at, radius, by });
        }
    }
}
