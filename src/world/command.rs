//! Changes to the world from outside the game's own rules.

use std::rc::Rc;

use super::{Journal, World};
use crate::content::Content;
use crate::creature::{KindId, Point};
use crate::geometry::{Facing, Vec2};
use crate::level::RoomId;
use crate::nav::Link;

#[derive(Clone)]
pub enum Command {
    /// A reload.
    Adopt(Rc<Content>),
    /// Carries a saved game into a new world.
    Resume(Journal),
    Invincible(bool),
    /// A creature that no room's file places. It gets the next id.
    Spawn {
        kind: KindId,
        room: RoomId,
        feet: Vec2,
    },
    /// Hands a creature's body to plain physics.
    Knock {
        id: u32,
        velocity: Vec2,
    },
    MovePlayer {
        room: RoomId,
        feet: Vec2,
    },
    /// As if a lever of this name were pulled.
    ToggleGate(Rc<str>),
    /// Puts a creature at the start of a link and has it travel that link, whatever its mind wants.
    Rehearse {
        id: u32,
        link: Box<Link>,
    },
}

impl World {
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Adopt(content) => self.adopt(content),
            Command::Resume(journal) => self.resume(journal),
            Command::Invincible(invincible) => self.set_invincible(invincible),
            Command::Spawn { kind, room, feet } => {
                let point = Point { room, at: feet };
                self.spawn(kind, point, point, Facing::Right, Rc::new([]));
            }
            Command::Knock { id, velocity } => {
                if let Some(figure) = self.figure_mut(id) {
                    figure.legs.knock(&mut figure.body, velocity, KNOCK_TICKS);
                }
            }
            Command::MovePlayer { room, feet } => self.put_player(room, feet),
            Command::ToggleGate(name) => self.toggle_gate(&name),
            Command::Rehearse { id, link } => {
                if let Some(figure) = self.figure_mut(id) {
                    figure.legs.rehearse(&mut figure.body, &figure.graph, *link);
                }
            }
        }
    }
}

/// How long a knocked creature is helpless at the least.
const KNOCK_TICKS: u32 = 15;
