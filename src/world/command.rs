//! Changes to the world from outside the game's own rules.

use std::rc::Rc;

use super::{Event, Journal, Staging, World};
use crate::content::Content;
use crate::creature::{KindId, Point};
use crate::geometry::{Facing, Vec2};
use crate::level::RoomId;
use crate::nav::Link;

#[derive(Clone)]
pub enum Command {
    /// A reload.
    Adopt(Rc<Content>),
    /// Content that differs from the present only in its tuning.
    Retune(Rc<Content>),
    Stage(Staging),
    /// Carries a saved game into a new world.
    Resume(Journal),
    Invincible(bool),
    /// A creature that no room's file places. It gets the next id.
    Spawn {
        kind: KindId,
        room: RoomId,
        feet: Vec2,
    },
    /// Hands a creature's body to plain physics, for tests of its recovery.
    Knock {
        id: u32,
        velocity: Vec2,
    },
    MovePlayer {
        room: RoomId,
        feet: Vec2,
    },
    /// Puts a creature at the start of a link and has it travel that link, whatever its mind wants.
    Rehearse {
        id: u32,
        link: Box<Link>,
    },
}

impl World {
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Adopt(content) => {
                self.adopt(content);
                self.events.push(Event::Reloaded);
            }
            Command::Retune(content) => self.retune(content),
            Command::Stage(staging) => self.set_up(staging),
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
            Command::Rehearse { id, link } => {
                if let Some(figure) = self.figure_mut(id) {
                    figure.legs.rehearse(&mut figure.body, &figure.graph, *link);
                }
            }
        }
    }
}

impl Command {
    /// What it takes to bring a world onto this content, if anything.
    pub fn toward(world: &World, content: &Rc<Content>) -> Option<Self> {
        let command = if Rc::ptr_eq(&world.content.cast, &content.cast) { Self::Retune } else { Self::Adopt };
        (!Rc::ptr_eq(&world.content, content)).then(|| command(Rc::clone(content)))
    }

    /// For a sentence.
    pub fn what(&self) -> &'static str {
        match self {
            Self::Adopt(_) => "a reload",
            Self::Retune(_) => "a slider",
            Self::Resume(_) => "a saved game",
            Self::Invincible(_) => "invincibility",
            _ => "staging",
        }
    }

    /// Whether it leaves nothing of an `earlier` one that came just before it, as in a drag of the mouse.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        use {Command::*, Staging::*};
        match (self, earlier) {
            (Adopt(_), Adopt(_) | Retune(_)) | (Retune(_), Retune(_)) => true,
            (Stage(Drag { id, .. }), Stage(Drag { id: other, .. })) => id == other,
            (Stage(PutPlayer { room, .. }), Stage(PutPlayer { room: other, .. })) => room == other,
            _ => false,
        }
    }
}

impl World {
    /// Plans and journeys go on undisturbed, unless the constants that they rest on have changed.
    fn retune(&mut self, new: Rc<Content>) {
        let old = &self.content;
        let is_shallow = old.cast.iter().all(|(kind, _)| old.mover(kind) == new.mover(kind))
            && old.athletics.size() == new.athletics.size()
            && old.tuning.combat.player_health == new.tuning.combat.player_health;
        if is_shallow { self.content = new } else { self.adopt(new) }
    }
}

/// How long a knocked creature is helpless at the least.
const KNOCK_TICKS: u32 = 15;
