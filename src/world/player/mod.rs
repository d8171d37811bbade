//! The player: a body, a lamp, health, and what has been gathered.

mod cover;
pub mod footfalls;
pub mod movement;
pub mod sight;
pub mod status;
pub mod watcher;

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use super::MissingProgress;
use super::rooms::Rooms;
use super::rules::embers::EmberId;
use crate::content::Content;
use crate::creature::{Actor, Subject, WorldPoint};
use crate::geometry::{Cell, Vec2};
use crate::level::RoomId;
use crate::physics::{Body, PlayerController, Slow};
use crate::tuning::Tuning;

#[derive(Clone, Default, Serialize)]
pub struct Player {
    pub room: RoomId,
    pub body: Body,
    /// As it was before this tick's move.
    pub(super) previous_body: Body,
    pub controls: PlayerController,
    /// Where the feet were on coming into this room.
    pub(super) entrance: Vec2,
    /// Inside a pipe: its far end, and the ticks until the player is there.
    pub pipe: Option<(Cell, u32)>,
    /// The exit that the body is in. It fires again only after the body has left it.
    pub(super) in_exit: Option<usize>,
    /// `use` is held, and this press has not found anything to use yet.
    use_pending: bool,

    pub lamp_open: bool,
    /// From 0, shuttered, to 1, open. It follows `lamp_open`.
    aperture: f32,
    /// The tick on which the player took cover, while they are in it.
    pub(super) cover_since: Option<u32>,
    /// Tiles run since the last footstep.
    stride: f32,
    /// Ticks until another stone can be thrown.
    pub throw_cooldown: u32,
    /// Ticks left of a blow, and until the next.
    pub swing_ticks: u32,
    strike_cooldown: u32,
    /// This blow has landed, and hits nothing more.
    pub(super) has_hit: bool,

    pub health: u32,
    /// Ticks for which the player cannot be hit.
    pub grace: u32,
    /// With no health left: ticks until the player wakes in the last shelter.
    pub respawn_ticks: u32,
    /// Ticks for which keys do nothing.
    pub stunned_ticks: u32,
    /// Ticks for which a throw, and not the keys, moves the body, unless it lands first.
    pub hurled_ticks: u32,
    /// In the air from a hit, so that coming down on a creature is no stomp.
    pub(super) is_knocked_back: bool,
    pub slow: Slow,
    /// Ticks for which contact does not hurt, after a stomp.
    pub(super) stomp_grace: u32,
    pub invincible: bool,
    /// Bounces off spikes since the player last stood on safe ground.
    spike_bounces: u32,
    /// The last shelter visited, and whether the player is in one now.
    pub(super) shelter: Option<(RoomId, Cell)>,
    pub(super) sheltered: bool,

    /// How many have been gathered, and which.
    pub embers: u32,
    pub(super) gathered: BTreeSet<EmberId>,
    /// Kept for when the edits that removed it are undone.
    pub(super) missing: Rc<Vec<MissingProgress>>,
    /// By the beacon, or by a script.
    pub has_won: bool,
    /// Played before the saved game was resumed.
    pub(super) earlier_ticks: u64,
}

impl Player {
    /// How long a blow lasts.
    pub const SWING_TICKS: u32 = 8;

    pub(super) fn at_start(content: &Content) -> Self {
        let mut body = Body::new(content.start().at, content.athletics.size());
        body.push_out_of_walls(&content.room(Content::START).terrain);
        let health = content.tuning.combat.player_health;
        Self {
            room: Content::START,
            body,
            entrance: body.feet,
            in_exit: content.room(Content::START).exit_entered(body.bounds()),
            lamp_open: true,
            aperture: 1.0,
            health,
            ..Self::default()
        }
    }

    pub fn point(&self) -> WorldPoint {
        WorldPoint { room: self.room, at: self.body.feet }
    }

    pub fn actor(&self) -> Actor {
        Actor {
            who: Subject::Player,
            kind: None,
            body: self.body,
            facing: self.controls.facing,
            health: self.health,
        }
    }

    /// Whether creatures can sense the player, and attacks land, at all.
    pub fn is_exposed(&self) -> bool {
        self.health > 0 && !self.sheltered && self.pipe.is_none()
    }

    /// Whether the player is close enough to a shelter to stay dry.
    pub fn is_covered(&self, content: &Content) -> bool {
        let near = |shelter: &Cell| shelter.feet().distance(self.body.feet) <= content.tuning.rain.cover;
        content.room(self.room).shelters.iter().any(near)
    }

    pub fn lamp_radius(&self, tuning: &Tuning) -> f32 {
        tuning.sight.radius * (1.0 - (1.0 - self.aperture) * (1.0 - tuning.senses.shuttered_radius))
    }

    /// Sets the player down at rest. An exit at that spot does not fire. The room may not be on screen yet.
    pub(super) fn place(&mut self, content: &Content, rooms: &Rooms, WorldPoint { room, at }: WorldPoint) {
        let is_new_room = room != self.room;
        (self.room, self.pipe, self.hurled_ticks, self.is_knocked_back) = (room, None, 0, false);
        self.body = Body::new(at, content.athletics.size());
        self.controls.knock(&mut self.body, Vec2::ZERO);
        self.body.push_out_of_walls(&rooms[room].terrain);
        (self.previous_body, self.cover_since) = (self.body, None);
        if is_new_room {
            self.entrance = self.body.feet;
        }
        self.in_exit = content.room(room).exit_entered(self.body.bounds());
    }
}
