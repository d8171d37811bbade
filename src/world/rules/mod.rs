//! The rules that creatures react to.

use serde::Serialize;

use super::World;
use crate::content::Content;
use crate::creature::{Personality, Succession};
use crate::level::RoomId;
use crate::physics::{Input, Moves};

#[derive(Clone, Serialize)]
pub struct Rules {}

impl Rules {
    pub(super) fn new(_content: &Content) -> Self {
        Self {}
    }
}

#[derive(Clone, Serialize)]
pub struct Vitals {
    pub health: u32,
}

impl Vitals {
    pub(super) fn new(personality: &Personality) -> Self {
        Self { health: personality.health }
    }
}

impl World {
    /// After everything has moved.
    pub(super) fn apply_rules(&mut self, _input: Input, _moves: Moves) {}

    /// After a gate or a block has changed a room's cells.
    pub(super) fn terrain_changed(&mut self, _room: RoomId) {}

    /// Last in a reload, under the new content. `renumbered` holds each old room's new id.
    pub(super) fn adopt_rules(
        &mut self,
        _old: &Content,
        _renumbered: &[Option<RoomId>],
        _succession: &Succession,
    ) {
    }
}

impl super::Creature {
    /// The animation that a trace names.
    pub fn anim(&self) -> &str {
        self.figure().map_or("idle", |figure| figure.legs.anim().name())
    }
}
