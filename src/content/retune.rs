//! Content with other constants, and nothing else loaded again.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Content;
use crate::physics::PlayerMoveParams;
use crate::tuning::{self, Tuning};

impl Content {
    /// It shares the scripts, the rooms, and every graph that the new constants leave true.
    pub fn retuned(&self, tuning: Tuning) -> Self {
        let fingerprint = self.fingerprint ^ tuning_fingerprint(&self.tuning) ^ tuning_fingerprint(&tuning);
        let content = Self { athletics: PlayerMoveParams::new(&tuning), fingerprint, tuning, ..self.clone() };
        content.drop_unused_graphs();
        content
    }

    pub(super) fn drop_unused_graphs(&self) {
        let agents: Vec<_> = self.personalities.iter().map(|(kind, _)| self.mover(kind)).collect();
        for loaded in &self.rooms {
            loaded.keep_graphs_for(&agents);
        }
    }
}

/// The tuning's part of a fingerprint.
pub(super) fn tuning_fingerprint(tuning: &Tuning) -> u64 {
    let mut hasher = DefaultHasher::new();
    for key in tuning::keys() {
        (key.get)(tuning).to_bits().hash(&mut hasher);
    }
    hasher.finish()
}
