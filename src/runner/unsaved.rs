//! The folder's sources, and the unsaved text that is laid over them.

use std::path::PathBuf;

use super::GameRunner;
use crate::content::GameSources;
use crate::diagnostic::{Problem, SourceFile};

#[derive(Default)]
pub(super) struct SourceLayers {
    pub saved: GameSources,
    pub saved_revision: u64,
    unsaved: Vec<SourceFile>,
    /// With the unsaved text, as of the latest load.
    pub latest: GameSources,
    /// What the latest valid content was made from.
    pub last_good: GameSources,
}

impl SourceLayers {
    pub fn merged(&self) -> GameSources {
        let mut sources = self.saved.clone();
        for source in &self.unsaved {
            sources.replace(source);
        }
        sources
    }

    /// The latest with the last good text of the unsaved files that are to blame, so that a half-typed line holds
    /// up no other file. `None` if that leaves nothing new to load.
    pub fn without_mistakes(&self, problems: &[Problem]) -> Option<GameSources> {
        let has_error = |file: &SourceFile| problems.iter().any(|it| it.is_error() && *it.file == *file.name);
        let is_blame_clear = self.unsaved.iter().any(has_error);
        let (mut sources, mut differs) = (self.latest.clone(), false);
        for file in self.unsaved.iter().filter(|file| has_error(file) || !is_blame_clear) {
            if let Some(good) = self.last_good.find(&file.name) {
                differs |= good != file;
                sources.replace(good);
            }
        }
        (differs && sources != self.last_good).then_some(sources)
    }
}

impl GameRunner {
    /// The files as they are in the folder, valid or not, with no unsaved text and no sliders.
    pub fn saved_sources(&self) -> &GameSources {
        &self.sources.saved
    }

    /// The same with the unsaved text.
    pub fn latest_sources(&self) -> &GameSources {
        &self.sources.latest
    }

    /// Goes up whenever the saved sources change, and never for unsaved text.
    pub fn saved_revision(&self) -> u64 {
        self.sources.saved_revision
    }

    /// Whether the last load found a mistake in a file that has no unsaved text.
    pub fn has_saved_errors(&self) -> bool {
        let is_saved = |name: &str| self.sources.unsaved.iter().all(|file| *file.name != *name);
        self.problems.iter().any(|problem| problem.is_error() && is_saved(&problem.file))
    }

    /// Whether this very text is in the latest valid content.
    pub fn has_loaded(&self, source: &SourceFile) -> bool {
        self.sources.last_good.find(&source.name) == Some(source)
    }

    /// Where a file is on disk, by its name in messages. `None` for a built-in one.
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        self.reloads.watcher.as_ref()?.folder.path_of(name)
    }

    /// Runs these in place of the folder's files of their names. The terminal is told nothing.
    pub fn set_unsaved(&mut self, files: Vec<SourceFile>) {
        let is_current =
            |file: &SourceFile, others: &[SourceFile]| match others.iter().find(|it| it.name == file.name) {
                Some(other) => other == file,
                None => self.sources.saved.find(&file.name).is_none_or(|saved| saved == file),
            };
        let old = &self.sources.unsaved;
        let is_same =
            files.iter().all(|it| is_current(it, old)) && old.iter().all(|it| is_current(it, &files));
        self.sources.unsaved = files;
        if is_same {
            return;
        }
        self.reloads.is_quiet = true;
        self.load_sources();
    }

    /// Takes up a file that has just been written or read, without waiting for the watcher to find it.
    pub fn note_on_disk(&mut self, source: &SourceFile) {
        if let Some(watcher) = &mut self.reloads.watcher {
            watcher.note_on_disk(source);
        }
        let mut sources = self.sources.saved.clone();
        sources.replace(source);
        self.reload(&sources);
    }
}
