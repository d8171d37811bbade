//! How well the player, and what lurks, can be seen. Senses, contact, the picture and the workbench all ask here.

use crate::creature::{BodyTraits, SenseMemory, Subject};
use crate::geometry::{Cell, Vec2};
use crate::level::Patches;
use crate::physics::Body;
use crate::tuning::SensesTuning;

/// A creature that had the player in view this many ticks before they took cover saw them go in.
const SAW_IT_TICKS: u32 = 6;
/// What lurks shows from this many tiles.
const LURKING_RANGE: f32 = 3.0;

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

    /// How many times its `notice` a creature takes to be sure of the player.
    pub fn notice_factor(self, tuning: &SensesTuning) -> f32 {
        match self {
            Self::InCover { .. } | Self::Dim => tuning.shuttered_notice,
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

/// Whether cover hides a creature from the player's eye.
pub fn is_lurking(traits: &BodyTraits, body: &Body, patches: &Patches, player_eye: Vec2) -> bool {
    traits.lurks
        && body.is_still()
        && patches.cover_at(Cell::containing(body.centre())).is_some()
        && body.centre().distance(player_eye) > LURKING_RANGE
}
