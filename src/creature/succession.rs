//! How one cast and one list of rooms became the next.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Cast, KindId, Personality, Point, Role};
use crate::behaviour::Pairing;
use crate::level::RoomId;

/// Worked out once for a reload, and used by every mind.
pub struct Succession {
    old: Rc<Cast>,
    new: Rc<Cast>,
    /// Each old room's new id.
    rooms: Vec<Option<RoomId>>,
    pairings: Vec<OnceCell<[Pairing; Role::ALL.len()]>>,
}

impl Succession {
    pub fn new(old: Rc<Cast>, new: Rc<Cast>, rooms: Vec<Option<RoomId>>) -> Self {
        let pairings = old.iter().map(|_| OnceCell::new()).collect();
        Self { old, new, rooms, pairings }
    }

    pub fn kind(&self, old: KindId) -> Option<KindId> {
        self.new.find(&self.old.get(old).name)
    }

    pub(super) fn point(&self, old: Point) -> Option<Point> {
        Some(Point { room: (*self.rooms.get(old.room.index())?)?, ..old })
    }

    /// The personality that takes over from an old one, and which of its nodes are which.
    pub(super) fn heir(&self, old: KindId) -> Option<(&Personality, &[Pairing])> {
        let (before, after) = (self.old.get(old), self.new.get(self.kind(old)?));
        let pair = || Role::ALL.map(|role| Pairing::between(before.tree(role), after.tree(role)));
        Some((after, self.pairings[old.0 as usize].get_or_init(pair)))
    }
}
