//! How the kinds and rooms before a reload became those after it.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{KindId, MindTreeRole, Personalities, Personality, WorldPoint};
use crate::behaviour::OldToNewNodeMap;
use crate::level::RoomId;

/// Worked out once for a reload, and used by every mind.
pub struct ReloadIdMap {
    old: Rc<Personalities>,
    new: Rc<Personalities>,
    /// Each old room's new id.
    rooms: Vec<Option<RoomId>>,
    node_maps: Vec<OnceCell<[OldToNewNodeMap; MindTreeRole::ALL.len()]>>,
}

impl ReloadIdMap {
    pub fn new(old: Rc<Personalities>, new: Rc<Personalities>, rooms: Vec<Option<RoomId>>) -> Self {
        let node_maps = old.iter().map(|_| OnceCell::new()).collect();
        Self { old, new, rooms, node_maps }
    }

    pub fn kind(&self, old: KindId) -> Option<KindId> {
        self.new.find(&self.old.get(old).name)
    }

    pub fn room(&self, old: RoomId) -> Option<RoomId> {
        *self.rooms.get(old.index())?
    }

    pub fn point(&self, old: WorldPoint) -> Option<WorldPoint> {
        Some(WorldPoint { room: self.room(old.room)?, ..old })
    }

    /// The personality that takes over from an old one, and which of its nodes are which.
    pub(super) fn successor(&self, old: KindId) -> Option<(&Personality, &[OldToNewNodeMap])> {
        let (before, after) = (self.old.get(old), self.new.get(self.kind(old)?));
        let pair =
            || MindTreeRole::ALL.map(|role| OldToNewNodeMap::between(before.tree(role), after.tree(role)));
        Some((after, self.node_maps[old.0 as usize].get_or_init(pair)))
    }
}
