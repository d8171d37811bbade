//! Tuning keys that have been moved by hand and are not in the file yet.

use std::rc::Rc;

use super::Runner;
use crate::content::{Sources, TUNING_FILE};
use crate::tuning::{self, Key, Override, Tuning};
use crate::world::Command;

#[derive(Clone, Default)]
pub struct Sliders {
    /// The file's values, as of the last good load or save.
    filed: Tuning,
    moved: Vec<Override>,
}

impl Sliders {
    pub fn filed(&self) -> &Tuning {
        &self.filed
    }

    pub fn moved(&self) -> &[Override] {
        &self.moved
    }

    /// These are in the file now, even if an error elsewhere keeps it from being loaded.
    pub fn note_written(&mut self, written: &[Override]) {
        written.iter().for_each(|set| set.apply(&mut self.filed));
        self.moved.retain(|set| written.iter().all(|other| other.key != set.key));
    }

    /// A slider outlasts a reload, unless its own key has changed in the file: the later edit wins.
    pub(super) fn after_reading(&self, sources: &Sources) -> Self {
        let file = sources.files.get(TUNING_FILE);
        let filed = file.map_or_else(Tuning::default, |file| tuning::read(file, &mut Vec::new()));
        let stands = |set: &&Override| (set.key.get)(&filed) == (set.key.get)(&self.filed);
        Self { moved: self.moved.iter().filter(stands).copied().collect(), filed }
    }
}

impl Runner {
    pub fn sliders(&self) -> &Sliders {
        &self.sliders
    }

    pub fn sliders_mut(&mut self) -> &mut Sliders {
        &mut self.sliders
    }

    /// Whether `--set` holds this key, which nothing outranks.
    pub fn is_pinned(&self, key: &Key) -> bool {
        self.setup.demands.overrides.iter().any(|set| set.key == key)
    }

    /// Changes one key at once, to the nearest value that it may take.
    pub fn slide(&mut self, key: &'static Key, value: f64) {
        let Some(timeline) = self.timeline.as_ref().filter(|_| value.is_finite() && !self.is_pinned(key))
        else {
            return;
        };
        let mut tuning = timeline.content().tuning.clone();
        (key.set)(&mut tuning, if key.whole { value.round() } else { value }.clamp(key.min, key.max));
        if tuning == timeline.content().tuning {
            return;
        }
        let value = (key.get)(&tuning);
        self.sliders.moved.retain(|set| set.key != key);
        self.sliders
            .moved
            .extend((value != (key.get)(&self.sliders.filed)).then_some(Override { key, value }));
        let content = Rc::new(timeline.content().retuned(tuning));
        Command::toward(timeline.world(), &content).into_iter().for_each(|command| self.apply(command));
    }
}
