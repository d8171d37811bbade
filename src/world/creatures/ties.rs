//! What ties one body to another: a hold, a leash, or being a part of it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Creature, Creatures};
use crate::content::Content;
use crate::creature::{CreatureId, Subject, WorldPoint};
use crate::geometry::Vec2;
use crate::locomotion::Leash;

#[derive(Clone, Default, Serialize)]
pub struct Ties {
    /// By the body that is held. A creature holds at most one.
    pub holds: BTreeMap<Subject, Hold>,
    /// Each `bound` creature and its summoner. A summoner is older, so it comes before its own parts.
    pub parts: BTreeMap<CreatureId, CreatureId>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Hold {
    pub holder: CreatureId,
    /// From the holder's feet, with x along the way that it faces.
    pub offset: Vec2,
    pub since: u64,
}

impl Ties {
    pub fn holder_of(&self, who: Subject) -> Option<CreatureId> {
        self.holds.get(&who).map(|hold| hold.holder)
    }

    pub fn held_by(&self, holder: CreatureId) -> Option<Subject> {
        self.holds.iter().find(|(_, hold)| hold.holder == holder).map(|(&who, _)| who)
    }
}

/// There is none once its summoner has died, or while the anchor is in a room that does not adjoin its own.
pub fn leash_of(content: &Content, creatures: &Creatures, creature: &Creature) -> Option<Leash> {
    let length = content.personalities.get(creature.kind).traits.leash;
    if length == 0.0 {
        return None;
    }
    let WorldPoint { room, at } = match creature.mind.summoner() {
        Some(id) => {
            let summoner = creatures.by_id(id).filter(|summoner| summoner.vitals.health > 0)?;
            WorldPoint { room: summoner.room, at: summoner.feet() }
        }
        None => creature.mind.home(),
    };
    let corner =
        if room == creature.room { Vec2::ZERO } else { content.places.corner_of(room, creature.room)? };
    Some(Leash { anchor: at + corner, length })
}
