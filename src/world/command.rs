//! Changes to the world from outside the game's own rules.

use std::rc::Rc;

use super::{Event, SavedProgress, World, effects, progress, reload};
use crate::content::Content;
use crate::creature::{CreatureId, Effect, Subject, WorldPoint};
use crate::geometry::{Vec2, point_to_grain};
use crate::nav::NavLink;

#[derive(Clone)]
pub enum WorldCommand {
    /// New content, after a save.
    Reload(Rc<Content>),
    /// Content that differs from the present only in its tuning.
    Retune(Rc<Content>),
    /// From the workbench.
    Stage(WorkbenchWorldEdit),
    /// From a test. It is applied as the player's.
    Effect(Effect),
    /// Carries a saved game into a new world.
    Resume(SavedProgress),
    /// An accessibility setting.
    Invincible(bool),
    /// Puts a creature at the start of a link and has it travel that link, whatever its mind wants.
    TestLink { id: CreatureId, link: Box<NavLink> },
}

/// An effect from the workbench. It goes by names, so that it can be replayed after a reload, and does
/// nothing if what it names is gone.
#[derive(Clone, Debug, PartialEq)]
pub enum WorkbenchWorldEdit {
    Spawn { kind: Rc<str>, room: Rc<str>, feet: Vec2 },
    Remove { id: CreatureId },
    Drag { id: CreatureId, feet: Vec2 },
    PutPlayer { room: Rc<str>, feet: Vec2 },
    ToggleGate(Rc<str>),
}

impl World {
    pub fn apply(&mut self, command: WorldCommand) {
        match command {
            WorldCommand::Reload(content) => {
                reload::reload(self, content);
                self.ctx.events.push(Event::Reloaded);
            }
            WorldCommand::Retune(content) => reload::retune(self, content),
            WorldCommand::Stage(edit) => {
                if let Some(effect) = edit.to_effect(self) {
                    effects::apply(self, Subject::Player, effect);
                }
            }
            WorldCommand::Effect(effect) => effects::apply(self, Subject::Player, effect),
            WorldCommand::Resume(saved) => progress::resume(self, saved),
            WorldCommand::Invincible(invincible) => self.player.invincible = invincible,
            WorldCommand::TestLink { id, link } => {
                if let Some(own) = self.creatures.body_mut(id) {
                    own.locomotion.preview_link(&mut own.body, &own.graph, *link);
                }
            }
        }
    }
}

impl WorkbenchWorldEdit {
    fn to_effect(&self, world: &World) -> Option<Effect> {
        let content = world.content();
        let inside = |room, feet: Vec2| {
            let size = content.room(room).terrain.bounds().max.bounds().max;
            WorldPoint { room, at: point_to_grain(feet.clamp(Vec2::ZERO, size)) }
        };
        Some(match *self {
            Self::Spawn { ref kind, ref room, feet } => {
                Effect::spawn(content.personalities.find(kind)?, inside(content.find_room(room)?, feet))
            }
            Self::Remove { id } => Effect::Remove(id),
            Self::Drag { id, feet } => {
                Effect::Teleport { who: Subject::Creature(id), to: inside(world.creature(id)?.room, feet) }
            }
            Self::PutPlayer { ref room, feet } => {
                Effect::Teleport { who: Subject::Player, to: inside(content.find_room(room)?, feet) }
            }
            Self::ToggleGate(ref name) => Effect::Toggle(Rc::clone(name)),
        })
    }
}

impl WorldCommand {
    /// What it takes to bring a world onto this content, if anything.
    pub fn to_reach(world: &World, content: &Rc<Content>) -> Option<Self> {
        if Rc::ptr_eq(world.content(), content) {
            None
        } else if Rc::ptr_eq(&world.content().personalities, &content.personalities) {
            Some(Self::Retune(Rc::clone(content)))
        } else {
            Some(Self::Reload(Rc::clone(content)))
        }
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
        use {WorkbenchWorldEdit::*, WorldCommand::*};
        match (self, earlier) {
            (Reload(_), Reload(_) | Retune(_)) | (Retune(_), Retune(_)) => true,
            (Stage(Drag { id, .. }), Stage(Drag { id: other, .. })) => id == other,
            (Stage(PutPlayer { room, .. }), Stage(PutPlayer { room: other, .. })) => room == other,
            _ => false,
        }
    }
}
