//! Content with other constants, and nothing else loaded again.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Content;
use crate::nav::Mover;
use crate::physics::Athletics;
use crate::tuning::{self, Tuning};

impl Content {
    /// It shares the scripts, the rooms, and every graph that the new constants leave true.
    pub fn retuned(&self, tuning: Tuning) -> Self {
        let content = Self {
            athletics: Athletics::new(&tuning),
            fingerprint: self.fingerprint ^ tuning_print(&self.tuning) ^ tuning_print(&tuning),
            tuning,
            ..self.clone()
        };
        let movers: Vec<Mover> = content.cast.iter().map(|(kind, _)| content.mover(kind)).collect();
        content.layouts.iter().for_each(|layout| layout.keep_graphs_for(&movers));
        content
    }
}

/// The tuning's part of a fingerprint.
pub(super) fn tuning_print(tuning: &Tuning) -> u64 {
    let mut hasher = DefaultHasher::new();
    tuning::keys().for_each(|key| (key.get)(tuning).to_bits().hash(&mut hasher));
    hasher.finish()
}
