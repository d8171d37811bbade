//! How hidden the player is.

use crate::world::{Watcher, World};

/// From the safest to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exposure {
    /// In a shelter or a pipe, where nothing can sense the player.
    Concealed,
    /// Unnoticed, with the lamp shuttered.
    Dim,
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
        match (world.player().is_exposed(), world.player().lamp_open) {
            (false, _) => Self::Concealed,
            (true, false) => Self::Dim,
            (true, true) => Self::Lit,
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
