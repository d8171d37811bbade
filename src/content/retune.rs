//! Content with other constants, and nothing else loaded again.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Content;
use crate::nav::NavAgentParams;
use crate::physics::PlayerMoveParams;
use crate::tuning::{self, Tuning};

impl Content {
    /// It shares the scripts, the rooms, and every graph that the new constants leave true.
    pub fn retuned(&self, tuning: Tuning) -> Self {
        let content = Self {
            athletics: PlayerMoveParams::new(&tuning),
            fingerprint: self.fingerprint ^ tuning_fingerprint(&self.tuning) ^ tuning_fingerprint(&tuning),
            tuning,
            ..self.clone()
        };
        let movers: Vec<NavAgentParams> =
            content.personalities.iter().map(|(kind, _)| content.mover(kind)).collect();
        content.rooms.iter().for_each(|layout| layout.keep_graphs_for(&movers));
        content
    }
}

/// The tuning's part of a fingerprint.
pub(super) fn tuning_fingerprint(tuning: &Tuning) -> u64 {
    let mut hasher = DefaultHasher::new();
    tuning::keys().for_each(|key| (key.get)(tuning).to_bits().hash(&mut hasher));
    hasher.finish()
}
