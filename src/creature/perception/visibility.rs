//! How well the player can be seen. Senses, contact, the picture and the workbench all ask here.

use crate::creature::{SenseMemory, Subject};
use crate::tuning::SensesTuning;

/// A creature that had the player in view this many ticks before they took cover saw them go in.
const SAW_IT_TICKS: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerVisibility {
    /// Since this tick. It beats a light.
    InCover {
        since: u32,
    },
    /// The lamp is shuttered.
    Dim,
    /// The lamp is shuttered, but another light reaches the player.
    InLight,
    LampOpen,
}

impl PlayerVisibility {
    /// The share of its range from which a creature sees the player, unless they are hidden from it.
    pub fn range_share(self, tuning: &SensesTuning) -> f32 {
        match self {
            Self::InCover { .. } | Self::Dim => tuning.shuttered_range,
            Self::InLight | Self::LampOpen => 1.0,
        }
    }

    /// Cover hides the player from all but those who saw them go in, and are still sure of them.
    pub fn is_hidden_from(self, memory: &SenseMemory) -> bool {
        let Self::InCover { since } = self else { return false };
        let saw_it = memory.watched_player.is_some_and(|tick| tick + SAW_IT_TICKS >= since);
        !(saw_it && memory.is_sure_of(Subject::Player))
    }
}
