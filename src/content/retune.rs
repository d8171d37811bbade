//! Content with other constants, and nothing else loaded again.

use std::hash::{Hash, Hasher};

use super::Content;
use crate::hashing::ContentHasher;
use crate::physics::PlayerMoveParams;
use crate::tuning::{self, Tuning};

impl Content {
    /// It shares the scripts and the rooms.
    pub fn retuned(&self, tuning: Tuning) -> Self {
        let fingerprint = self.fingerprint ^ tuning_fingerprint(&self.tuning) ^ tuning_fingerprint(&tuning);
        Self { athletics: PlayerMoveParams::new(&tuning), fingerprint, tuning, ..self.clone() }
    }
}

/// The tuning's part of a fingerprint.
pub(super) fn tuning_fingerprint(tuning: &Tuning) -> u64 {
    let mut hasher = ContentHasher::default();
    for key in tuning::keys() {
        (key.get)(tuning).to_bits().hash(&mut hasher);
    }
    hasher.finish()
}
