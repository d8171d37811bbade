//! How hidden the player is.

use crate::creature::PlayerVisibility;
use crate::world::{Watcher, World};

/// From the safest to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exposure {
    /// In a shelter or a pipe, where nothing can sense the player.
    Concealed,
    /// In reeds or an alcove, where only those who saw the player go in can find them.
    InCover,
    /// Unnoticed, with the lamp shuttered.
    Dim,
    /// Unnoticed, in a light other than the lamp's.
    InLight,
    /// Unnoticed, with the lamp open.
    Lit,
    /// Something is growing sure of the player.
    Glimpsed,
    /// Something is sure of the player, but does not sense them now.
    Hunted,
    Seen,
}

impl Exposure {
    /// Whatever any creature makes of it.
    pub(super) fn of_player(world: &World) -> Self {
        match world.player_visibility() {
            _ if !world.player().is_exposed() => Self::Concealed,
            PlayerVisibility::InCover { .. } => Self::InCover,
            PlayerVisibility::Dim => Self::Dim,
            PlayerVisibility::InLight => Self::InLight,
            PlayerVisibility::LampOpen => Self::Lit,
        }
    }

    /// What the player is to this one creature, if anything.
    pub(super) fn to_watcher(watcher: Watcher) -> Option<Self> {
        match (watcher.certainty >= 1.0, watcher.senses_player) {
            (true, true) => Some(Self::Seen),
            (true, false) if watcher.hunts_player => Some(Self::Hunted),
            (false, true) => Some(Self::Glimpsed),
            _ => None,
        }
    }
}
