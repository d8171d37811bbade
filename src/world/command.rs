//! Changes to the world from outside the game's own rules.

use std::rc::Rc;

use super::{Event, SavedProgress, StagingEdit, World};
use crate::content::Content;
use crate::creature::{KindId, WorldPoint};
use crate::geometry::{Facing, Vec2};
use crate::level::RoomId;
use crate::nav::NavLink;

#[derive(Clone)]
pub enum WorldCommand {
    /// A reload.
    Reload(Rc<Content>),
    /// Content that differs from the present only in its tuning.
    Retune(Rc<Content>),
    Stage(StagingEdit),
    /// Carries a saved game into a new world.
    Resume(SavedProgress),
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
    TestLink {
        id: u32,
        link: Box<NavLink>,
    },
}

impl World {
    pub fn apply(&mut self, command: WorldCommand) {
        match command {
            WorldCommand::Reload(content) => {
                self.adopt(content);
                self.events.push(Event::Reloaded);
            }
            WorldCommand::Retune(content) => self.retune(content),
            WorldCommand::Stage(staging) => self.set_up(staging),
            WorldCommand::Resume(journal) => self.resume(journal),
            WorldCommand::Invincible(invincible) => self.set_invincible(invincible),
            WorldCommand::Spawn { kind, room, feet } => {
                let point = WorldPoint { room, at: feet };
                self.spawn(kind, point, point, Facing::Right, Rc::new([]));
            }
            WorldCommand::Knock { id, velocity } => {
                if let Some(figure) = self.figure_mut(id) {
                    figure.locomotion.knock(&mut figure.body, velocity, KNOCK_TICKS);
                }
            }
            WorldCommand::MovePlayer { room, feet } => self.put_player(room, feet),
            WorldCommand::TestLink { id, link } => {
                if let Some(figure) = self.figure_mut(id) {
                    figure.locomotion.preview_link(&mut figure.body, &figure.graph, *link);
                }
            }
        }
    }
}

impl WorldCommand {
    /// What it takes to bring a world onto this content, if anything.
    pub fn to_reach(world: &World, content: &Rc<Content>) -> Option<Self> {
        let command = if Rc::ptr_eq(&world.content.personalities, &content.personalities) {
            Self::Retune
        } else {
            Self::Reload
        };
        (!Rc::ptr_eq(&world.content, content)).then(|| command(Rc::clone(content)))
    }

    /// For a sentence.
    pub fn description(&self) -> &'static str {
        match self {
            Self::Reload(_) => "a reload",
            Self::Retune(_) => "a slider",
            Self::Resume(_) => "a saved game",
            Self::Invincible(_) => "invincibility",
            _ => "staging",
        }
    }

    /// Whether it leaves nothing of an `earlier` one that came just before it, as in a drag of the mouse.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        use {StagingEdit::*, WorldCommand::*};
        match (self, earlier) {
            (Reload(_), Reload(_) | Retune(_)) | (Retune(_), Retune(_)) => true,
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
        let is_shallow = old.personalities.iter().all(|(kind, _)| old.mover(kind) == new.mover(kind))
            && old.athletics.size() == new.athletics.size()
            && old.tuning.combat.player_health == new.tuning.combat.player_health;
        if is_shallow { self.content = new } else { self.adopt(new) }
    }
}

/// How long a knocked creature is helpless at the least.
const KNOCK_TICKS: u32 = 15;
