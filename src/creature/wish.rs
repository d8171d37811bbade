//! What a small brain wants. The world works out where that is, and how it is going.

use serde::Serialize;

use super::{ReloadMap, WorldPoint};
use crate::locomotion::JourneyStatus;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum WishKind {
    /// Somewhere at most this many exits from its home room.
    Roam {
        rooms: u32,
    },
    Hunt,
    /// Its den.
    Home,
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
    pub(super) fn goal(&self) -> Option<WorldPoint> {
        let stays = self.kind == WishKind::Home && self.progress == JourneyStatus::Arrived;
        self.destination.filter(|_| stays || self.progress == JourneyStatus::Underway)
    }

    /// Nothing, if it leads to a room that is gone.
    pub(super) fn remapped(mut self, succession: &ReloadMap) -> Option<Self> {
        if let WishKind::Go(point) = &mut self.kind {
            *point = succession.point(*point)?;
        }
        if let Some(point) = &mut self.destination {
            *point = succession.point(*point)?;
        }
        Some(self)
    }
}
