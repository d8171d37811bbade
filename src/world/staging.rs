//! Setting up a situation by hand. Things are named, so that staging still means something after a reload.

use std::rc::Rc;

use super::{CreatureBody, World, WorldCommand};
use crate::geometry::{Vec2, point_to_grain};

/// One that names something that is not there does nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum StagingEdit {
    Spawn {
        kind: Rc<str>,
        room: Rc<str>,
        feet: Vec2,
    },
    Remove {
        id: u32,
    },
    /// A creature that is on screen, within its room.
    Drag {
        id: u32,
        feet: Vec2,
    },
    PutPlayer {
        room: Rc<str>,
        feet: Vec2,
    },
    ToggleGate(Rc<str>),
}

impl World {
    pub(super) fn set_up(&mut self, staging: StagingEdit) {
        let content = Rc::clone(&self.content);
        let spot = |room: &str, feet: Vec2| {
            let room = content.find_room(room)?;
            let terrain = &content.room(room).terrain;
            let size = Vec2::new(terrain.width() as f32, terrain.height() as f32);
            Some((room, point_to_grain(feet.clamp(Vec2::ZERO, size))))
        };
        match staging {
            StagingEdit::Spawn { kind, room, feet } => {
                if let Some((kind, (room, feet))) = content.personalities.find(&kind).zip(spot(&room, feet)) {
                    self.apply(WorldCommand::Spawn { kind, room, feet });
                }
            }
            StagingEdit::Remove { id } => {
                self.drop_ember(id);
                self.remove_creature(id);
            }
            StagingEdit::Drag { id, feet } => {
                let spot =
                    self.creature(id).and_then(|creature| spot(&content.room(creature.room).name, feet));
                if let Some(((_, feet), figure)) = spot.zip(self.figure_mut(id)) {
                    *figure = *CreatureBody::loose(Rc::clone(&figure.graph), feet, figure.locomotion.facing);
                }
            }
            StagingEdit::PutPlayer { room, feet } => {
                spot(&room, feet).into_iter().for_each(|(room, feet)| self.put_player(room, feet));
            }
            StagingEdit::ToggleGate(name) => self.toggle_gate(&name),
        }
    }
}
