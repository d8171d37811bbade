//! What ties one body to another: a hold, a leash, or being a part of it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Creature, Creatures};
use crate::content::Content;
use crate::creature::{CreatureId, Grip, ReactionCause, Subject, WorldPoint};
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
    pub grip: Grip,
    pub hits_taken: u32,
    /// The hit that has ended it, until the held bodies next move.
    pub broken_by: Option<ReactionCause>,
}

impl Hold {
    /// None if no number of hits ends it.
    pub fn hits_left(&self) -> Option<u32> {
        (self.grip.hits > 0).then(|| self.grip.hits.saturating_sub(self.hits_taken))
    }
}

impl Ties {
    pub fn holder_of(&self, who: Subject) -> Option<CreatureId> {
        self.holds.get(&who).map(|hold| hold.holder)
    }

    pub fn is_hidden_by_holder(&self, who: Subject) -> bool {
        self.holds.get(&who).is_some_and(|hold| hold.grip.hides)
    }

    /// Counts a hit against the hold of the creature that has taken it, if it has one.
    pub fn count_hit(&mut self, holder: CreatureId, cause: ReactionCause) {
        if let Some(hold) = self.holds.values_mut().find(|hold| hold.holder == holder) {
            hold.hits_taken = hold.hits_taken.saturating_add(1);
            if hold.hits_left() == Some(0) {
                hold.broken_by.get_or_insert(cause);
            }
        }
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
