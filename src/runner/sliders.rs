//! Tuning keys that have been moved by hand and are not in the file yet.

use std::rc::Rc;

use super::GameRunner;
use crate::content::{GameSources, TUNING_FILE};
use crate::tuning::{self, Tuning, TuningKey, TuningOverride};

#[derive(Clone, Default)]
pub struct TuningSliders {
    /// The file's values, as of the last good load or save.
    in_file: Tuning,
    moved: Vec<TuningOverride>,
}

impl TuningSliders {
    pub fn in_file(&self) -> &Tuning {
        &self.in_file
    }

    pub fn moved(&self) -> &[TuningOverride] {
        &self.moved
    }

    /// These are in the file now, even if an error elsewhere keeps it from being loaded.
    pub fn note_written(&mut self, written: &[TuningOverride]) {
        for set in written {
            set.apply(&mut self.in_file);
            self.moved.retain(|other| other.key != set.key);
        }
    }

    /// A slider outlasts a reload, unless its own key has changed in the file: the later edit wins.
    pub(super) fn after_reading(&self, sources: &GameSources) -> Self {
        let file = sources.files.get(TUNING_FILE);
        let in_file = file.map_or_else(Tuning::default, |file| tuning::read(file, &mut Vec::new()));
        let is_unchanged = |set: &&TuningOverride| (set.key.get)(&in_file) == (set.key.get)(&self.in_file);
        Self { moved: self.moved.iter().filter(is_unchanged).copied().collect(), in_file }
    }
}

impl GameRunner {
    pub fn sliders(&self) -> &TuningSliders {
        &self.sliders
    }

    pub fn sliders_mut(&mut self) -> &mut TuningSliders {
        &mut self.sliders
    }

    /// Whether `--set` holds this key, which nothing outranks.
    pub fn is_pinned(&self, key: &TuningKey) -> bool {
        self.options.demands.overrides.iter().any(|set| set.key == key)
    }

    /// Changes one key to the nearest value that it may take, as soon as the graphs for that are ready.
    pub fn slide(&mut self, key: &'static TuningKey, value: f64) {
        let Some(content) = self.latest_content().cloned() else { return };
        if !value.is_finite() || self.is_pinned(key) {
            return;
        }
        let mut tuning = content.tuning.clone();
        (key.set)(&mut tuning, if key.is_integer { value.round() } else { value }.clamp(key.min, key.max));
        if tuning == content.tuning {
            return;
        }
        let value = (key.get)(&tuning);
        self.sliders.moved.retain(|set| set.key != key);
        if value != (key.get)(&self.sliders.in_file) {
            self.sliders.moved.push(TuningOverride { key, value });
        }
        self.swap_when_ready(Rc::new(content.retuned(tuning)));
    }
}
