//! The files that are open in the window. The script pane and the brush edit these, and their unsaved text
//! runs in place of the folder's.

mod document;
mod gesture;
mod saving;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

pub use document::{Document, Selection, UndoDirection};
use gesture::Gesture;
pub(super) use saving::BUILT_IN;

use crate::runner::GameRunner;

/// What was done, or why it was not, for the user to read.
pub type Outcome = Result<String, String>;

#[derive(Default)]
pub struct Documents {
    open: BTreeMap<Rc<str>, Document>,
    /// Of the saved sources that they were last compared with.
    revision: u64,
    gesture: Option<Gesture>,
}

impl Documents {
    /// By its name in messages, such as `scripts/guard.rhai`. The error says why it cannot be edited here.
    pub fn open(&mut self, name: &str, runner: &GameRunner) -> Result<&mut Document, String> {
        let sources = runner.saved_sources();
        let is_imported =
            || sources.projects.iter().flat_map(|it| it.files()).any(|file| *file.name == *name);
        match self.open.entry(name.into()) {
            Entry::Occupied(open) => Ok(open.into_mut()),
            Entry::Vacant(place) => match sources.find(name) {
                Some(source) => Ok(place.insert(Document::new(source.clone(), runner.path_of(name)))),
                None if is_imported() => Err(why_read_only(name)),
                None => Err(format!("{name} is not one of the game's files now.")),
            },
        }
    }

    pub fn get(&self, name: &str) -> Option<&Document> {
        self.open.get(name)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Document> {
        self.open.get_mut(name)
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Document> {
        self.open.values().filter(|document| document.is_unsaved())
    }

    /// Takes up changes from outside. One that meets unsaved text is a [`clash`](Self::clash).
    pub fn follow_folder(&mut self, runner: &GameRunner) {
        // A gesture starts afresh from its own copy of the text at each move, which would undo the change.
        if self.revision == runner.saved_revision() || self.gesture.is_some() {
            return;
        }
        self.revision = runner.saved_revision();
        self.open.retain(|name, document| {
            let on_disk = runner.saved_sources().find(name).map(|source| Rc::clone(&source.text));
            if on_disk.is_none() && !document.is_unsaved() {
                return false;
            }
            document.follow_file(on_disk);
            document.path = runner.path_of(name).or(document.path.take());
            true
        });
    }

    /// Has the game run the text as it is now.
    pub fn preview(&self, runner: &mut GameRunner) {
        runner.set_unsaved(self.unsaved().map(|document| document.source().clone()).collect());
    }

    /// A document whose file has changed under its unsaved text. It is not saved until the user has chosen.
    pub fn clash(&self) -> Option<&Document> {
        self.unsaved().find(|document| document.has_clash)
    }

    /// Undo brings the file's text.
    pub fn keep_mine(&mut self, name: &str) {
        let Some(document) = self.get_mut(name) else { return };
        document.has_clash = false;
        if let Some(theirs) = document.saved.clone() {
            document.add_undo_step(theirs);
        }
    }

    /// Undo brings the unsaved text back, unless the file has gone.
    pub fn take_theirs(&mut self, name: &str) {
        match self.get_mut(name) {
            Some(document) if !document.is_gone() => document.revert(),
            _ => _ = self.open.remove(name),
        }
    }

    /// The document in which the latest step of all can be undone or redone.
    pub fn with_latest_step(&mut self, direction: UndoDirection) -> Option<&mut Document> {
        let with_steps = self.open.values_mut().filter(|document| document.next_step(direction).is_some());
        with_steps.max_by_key(|document| document.next_step(direction))
    }
}

/// For a level editor's project.
pub fn why_read_only(name: &str) -> String {
    format!(
        "{name} is imported, so it is read-only here. Edit it in LDtk or Tiled, and each save shows at once."
    )
}
