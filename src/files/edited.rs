//! A game's folder as an editor sees it: with unsaved text in place of some files, which need not exist yet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_lite::future::block_on;

use super::read::{key_of, list, over_limit};
use super::scan::FolderScan;
use super::{ContentFolder, MAX_LEVEL_BYTES, read_source};
use crate::content::GameSources;
use crate::diagnostic::{Problem, SourceFile};
use crate::platform;

/// Text by its path, which starts with the game's folder.
#[derive(Clone, Default)]
pub struct UnsavedFiles(pub BTreeMap<PathBuf, Arc<str>>);

impl UnsavedFiles {
    /// As [`list`], once they are saved.
    pub(super) fn list(&self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        let is_listed = |file: &&Path| {
            let is_hidden = file.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
            key_of(file).is_some() && !is_hidden && file.iter().count() <= depth + 1
        };
        let mut files = list(folder, depth);
        files.extend(
            self.0.keys().flat_map(|path| path.strip_prefix(folder)).filter(is_listed).map(Path::to_owned),
        );
        files.sort();
        files.dedup();
        files
    }

    pub(super) fn has_any_in(&self, folder: &Path) -> bool {
        self.0.keys().any(|path| path.starts_with(folder))
    }

    /// As [`read_source`], once they are saved.
    pub(super) fn read_source(
        &self,
        path: &Path,
        name: &str,
        limit: u64,
    ) -> Option<Result<SourceFile, Problem>> {
        match self.0.get(path) {
            Some(text) if text.len() as u64 > limit => Some(Err(over_limit(name, limit))),
            Some(text) => Some(SourceFile::decode(name, text.as_bytes())),
            None => read_source(path, name, limit),
        }
    }
}

pub struct EditedFolder {
    root: PathBuf,
    folder: ContentFolder,
    scan: Arc<FolderScan>,
}

impl EditedFolder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), folder: ContentFolder::find(Some(root), None), scan: Arc::default() }
    }

    pub fn set_unsaved(&mut self, unsaved: UnsavedFiles) {
        self.folder.unsaved = unsaved;
    }

    /// Looks at the disk, and says whether it has changed since the last look or reading.
    pub fn rescan(&mut self) -> bool {
        self.scan =
            Arc::new(block_on(FolderScan::take(self.folder.scan_targets(), Arc::clone(&self.scan), false)));
        self.scan.differs
    }

    /// What a command that was started now would read.
    pub fn read(&mut self) -> GameSources {
        self.rescan();
        self.folder.own_parts.clear();
        self.folder.read_changed(Arc::clone(&self.scan))
    }

    pub fn read_tests(&mut self) -> Vec<Result<SourceFile, Problem>> {
        self.folder.read_tests()
    }

    /// A file as an editor has it or would open it, by its name in messages.
    pub fn text_of(&self, name: &str) -> Option<Arc<str>> {
        let path = self.root.join(name);
        self.folder.unsaved.0.get(&path).cloned().or_else(|| {
            let bytes = platform::read_file(&path, MAX_LEVEL_BYTES).ok()??;
            Some(encoding_rs::UTF_8.decode(&bytes).0.into())
        })
    }
}
