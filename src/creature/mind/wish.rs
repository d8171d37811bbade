//! What a small brain wants. The world works out where that is, and how it is going.

use serde::Serialize;

use crate::creature::{Mind, ReloadIdMap, WorldPoint};
use crate::level::RoomId;
use crate::locomotion::{Journey, JourneyStatus};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum WishKind {
    /// Somewhere at most this many exits from its home room.
    Roam { rooms: u32 },
    /// The last known place of its prey.
    Hunt,
    /// Its den.
    Home,
    /// One place.
    Go(WorldPoint),
}

impl WishKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Roam { .. } => "roam",
            Self::Hunt => "hunt",
            Self::Home => "home",
            Self::Go(_) => "travel",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Wish {
    pub kind: WishKind,
    pub pace: f32,
    pub destination: Option<WorldPoint>,
    pub progress: JourneyStatus,
}

impl Wish {
    /// Where the body should be: on its way somewhere, or staying in its den.
    pub(crate) fn goal(&self) -> Option<WorldPoint> {
        let stays = self.kind == WishKind::Home && self.progress == JourneyStatus::Arrived;
        if stays || self.progress == JourneyStatus::Underway { self.destination } else { None }
    }

    /// The journey that would grant it, while it is under way.
    pub fn journey(self) -> Option<Journey> {
        let (Some(point), JourneyStatus::Underway) = (self.destination, self.progress) else { return None };
        Some(Journey { pace: self.pace, ..Journey::to(point.room, point.at) })
    }

    /// Nothing, if it leads to a room that is gone.
    pub(crate) fn remapped(mut self, map: &ReloadIdMap) -> Option<Self> {
        if let WishKind::Go(point) = &mut self.kind {
            *point = map.point(*point)?;
        }
        if let Some(point) = &mut self.destination {
            *point = map.point(*point)?;
        }
        Some(self)
    }
}

impl Mind {
    pub fn update_wish(&mut self, destination: Option<WorldPoint>, progress: JourneyStatus) {
        if let Some(wish) = &mut self.knowledge_mut().wish {
            (wish.destination, wish.progress) = (destination, progress);
        }
    }

    /// Tells the small brain how a journey ended in `room`, if it was the one that it wished for.
    pub fn end_journey(&mut self, journey: &Journey, status: JourneyStatus, room: RoomId) {
        if let Some(wish) = &mut self.knowledge_mut().wish
            && wish.journey().is_some_and(|wished| wished.has_same_end(journey))
        {
            // Prey that is out of reach is still found; the hunt is over either way.
            let is_hunting_here = wish.kind == WishKind::Hunt && journey.room == room;
            wish.progress = if is_hunting_here { JourneyStatus::Arrived } else { status };
        }
    }
}
