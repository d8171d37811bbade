//! One game folder's saved game, which several running games may share.

use std::path::PathBuf;

use super::{SavedGame, TypedStorageFile};
use crate::platform::FileLock;
use crate::world::{SavedProgress, World};

pub struct SaveSlot {
    file: TypedStorageFile<SavedGame>,
    /// This game's own progress when it last read or wrote the file.
    base: SavedProgress,
    /// Every game that has the slot open shares this lock.
    _presence: Option<FileLock>,
    pub is_open_elsewhere: bool,
}

impl SaveSlot {
    /// `None` if there is nowhere to keep it.
    pub fn open(path: Option<PathBuf>) -> Self {
        let presence = path.as_ref().map(|path| FileLock::open(&path.with_file_name(".playing.lock")));
        let is_open_elsewhere = presence.as_ref().is_some_and(|lock| !lock.try_take());
        if let Some(lock) = &presence {
            lock.share();
        }
        let (file, base) = (TypedStorageFile::at(path), SavedProgress::default());
        Self { file, base, _presence: presence, is_open_elsewhere }
    }

    pub fn load(&mut self) -> Result<Option<SavedProgress>, String> {
        let saved = self.file.load()?.map(SavedProgress::from);
        self.base = saved.clone().unwrap_or_default();
        Ok(saved)
    }

    /// Keeps what any other game has saved meanwhile. Returns what the player should be told, if anything.
    pub fn save(&mut self, world: &World) -> Result<Option<String>, String> {
        let ours = world.saved_progress();
        let notice = self.file.update(|theirs| match theirs {
            Some(theirs) => ours.clone().merged(self.base.clone(), theirs.into(), world.content()).into(),
            None => ours.clone().into(),
        })?;
        self.base = ours;
        Ok(notice)
    }

    /// For a new game.
    pub fn replace(&mut self, world: &World) -> Result<Option<String>, String> {
        self.base = world.saved_progress();
        self.file.save(&self.base.clone().into())
    }
}
