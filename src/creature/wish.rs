//! What a small brain wants. The world works out where that is, and how it is going.

use serde::Serialize;

use super::{Point, Succession};
use crate::locomotion::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Want {
    /// Somewhere at most this many exits from its home room.
    Roam {
        rooms: u32,
    },
    Hunt,
    /// Its den.
    Home,
    Go(Point),
}

impl Want {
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
    pub want: Want,
    pub pace: f32,
    pub destination: Option<Point>,
    pub progress: Progress,
}

impl Wish {
    /// Where the body should be: on its way somewhere, or staying in its den.
    pub(super) fn calls_to(&self) -> Option<Point> {
        let stays = self.want == Want::Home && self.progress == Progress::Arrived;
        self.destination.filter(|_| stays || self.progress == Progress::Underway)
    }

    /// Nothing, if it leads to a room that is gone.
    pub(super) fn renumbered(mut self, succession: &Succession) -> Option<Self> {
        if let Want::Go(point) = &mut self.want {
            *point = succession.point(*point)?;
        }
        if let Some(point) = &mut self.destination {
            *point = succession.point(*point)?;
        }
        Some(self)
    }
}
