//! Images, sounds and fonts on disk. Each is read when it is first asked for, and watched from then on.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use futures_lite::future::yield_now;

use super::folder::SUBFOLDER_DEPTH;
use super::mirror::{Mirror, follow};
use super::read::{MIB, folder_of, with_slashes};
use super::scan::SETTLED_AGE;
use crate::diagnostic::did_you_mean;
use crate::media::{FileContents, MAX_BINARY_BYTES, Media, MediaFault, MediaSource};
use crate::platform::{self, FileStamp};

const EXTENSIONS: [&str; 11] =
    ["png", "jpg", "jpeg", "gif", "bmp", "aseprite", "ase", "wav", "ogg", "ttf", "otf"];
/// A game that lacks more files than this has not merely misspelt one, and each hint costs a listing.
const MAX_HINTS: usize = 20;

pub(super) fn is_media(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_hidden = path.file_name().unwrap_or_default().to_string_lossy().starts_with(['.', '#']);
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && !is_hidden
}

/// As sorted paths from `folder`.
pub(super) fn list_media(folder: &Path, depth: usize) -> Vec<String> {
    let files = platform::list_files(folder, depth);
    files.iter().filter(|file| is_media(file)).map(|file| with_slashes(file)).collect()
}

/// Every file and folder that has been asked for, as it was last seen. It can go to another thread.
#[derive(Clone, Default)]
pub(super) struct MediaOnDisk {
    files: BTreeMap<PathBuf, SeenFile>,
    folders: BTreeMap<PathBuf, Vec<String>>,
}

#[derive(Clone)]
struct SeenFile {
    /// `None` if the file is not there, or its stamp is too new to trust.
    stamp: Option<FileStamp>,
    contents: Result<Arc<FileContents>, MediaFault>,
}

impl SeenFile {
    fn read(path: &Path, before: Option<&Self>) -> Self {
        let missing = || MediaFault::Missing(String::new());
        let Some(stamp) = platform::file_stamp(path) else {
            return Self { stamp: None, contents: Err(missing()) };
        };
        if let Some(same) = before.filter(|before| before.stamp == Some(stamp)) {
            return same.clone();
        }
        let contents = match platform::read_file(path, MAX_BINARY_BYTES) {
            Ok(bytes) => bytes.map(FileContents::new).ok_or_else(missing),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                Err(MediaFault::Unusable(format!("is over the limit of {} MiB", MAX_BINARY_BYTES / MIB)))
            }
            Err(error) => Err(MediaFault::Unusable(format!("cannot be read: {error}"))),
        };
        let stamp = (contents.is_ok() && stamp.age() > SETTLED_AGE).then_some(stamp);
        // The old contents have been decoded already.
        let same = before.filter(|before| before.contents == contents);
        Self { stamp, contents: same.map_or(contents, |same| same.contents.clone()) }
    }
}

impl MediaOnDisk {
    /// The same files and folders as they are now. An image that is in use is decoded here, if it has changed.
    pub async fn rescan(&self, last_scan: &Self) -> Self {
        let mut now = Self::default();
        for (path, known) in &self.files {
            yield_now().await;
            let file = SeenFile::read(path, Some(last_scan.files.get(path).unwrap_or(known)));
            if let (Ok(old), Ok(new)) = (&known.contents, &file.contents)
                && old.is_decoded()
                && old != new
            {
                _ = new.picture();
            }
            now.files.insert(path.clone(), file);
        }
        for folder in self.folders.keys() {
            now.folders.insert(folder.clone(), list_media(folder, SUBFOLDER_DEPTH));
        }
        now
    }

    /// `other` has the same paths.
    pub fn differs_from(&self, other: &Self) -> bool {
        let mut pairs = self.files.values().zip(other.files.values());
        pairs.any(|(a, b)| a.contents != b.contents) || self.folders != other.folders
    }

    pub fn parent_folders(&self) -> BTreeSet<&Path> {
        self.files.keys().map(|file| folder_of(file)).collect()
    }
}

/// Shared by every reading of a folder.
#[derive(Clone, Default)]
pub(super) struct MediaCache(Rc<RefCell<CacheState>>);

#[derive(Default)]
struct CacheState {
    seen: MediaOnDisk,
    revision: u64,
    /// The files that are gone or empty, each with the revision that found it so.
    lost: BTreeMap<PathBuf, u64>,
}

impl MediaCache {
    pub fn seen(&self) -> MediaOnDisk {
        self.0.borrow().seen.clone()
    }

    /// A new reading. What `scan` has not looked at is looked at now. `level_files` are by their names.
    pub fn read(
        &self,
        scan: &MediaOnDisk,
        root: Option<PathBuf>,
        mirror: Option<Mirror>,
        level_files: BTreeMap<Rc<str>, PathBuf>,
    ) -> Media {
        let CacheState { seen, revision, lost } = &mut *self.0.borrow_mut();
        let next_revision = *revision + 1;
        for (path, known) in &mut seen.files {
            let now = scan.files.get(path).cloned().unwrap_or_else(|| SeenFile::read(path, Some(known)));
            if now.contents == known.contents {
                known.stamp = now.stamp;
                continue;
            }
            match &now.contents {
                Ok(contents) if !contents.is_empty() => _ = lost.remove(path),
                Err(MediaFault::Unusable(_)) => _ = lost.remove(path),
                _ => _ = lost.insert(path.clone(), next_revision),
            }
            (*known, *revision) = (now, next_revision);
        }
        for (path, known) in &mut seen.folders {
            let now = scan.folders.get(path).cloned().unwrap_or_else(|| list_media(path, SUBFOLDER_DEPTH));
            if now != *known {
                (*known, *revision) = (now, next_revision);
            }
        }
        Media::new(
            DiskMedia { cache: self.clone(), root, mirror, level_files, hints: RefCell::default() },
            *revision,
        )
    }

    /// The files that have gone or been emptied since a reading.
    pub fn lost_since(&self, reading: &Media) -> Vec<Rc<str>> {
        let state = self.0.borrow();
        let lost = state.lost.iter().filter(|&(_, &revision)| revision > reading.revision());
        lost.map(|(path, _)| with_slashes(path).into()).collect()
    }

    /// The files that have been asked for, and are there.
    pub fn paths(&self) -> Vec<PathBuf> {
        let state = self.0.borrow();
        state
            .seen
            .files
            .iter()
            .filter(|(_, file)| file.contents.is_ok())
            .map(|(path, _)| path.clone())
            .collect()
    }
}

struct DiskMedia {
    cache: MediaCache,
    root: Option<PathBuf>,
    mirror: Option<Mirror>,
    level_files: BTreeMap<Rc<str>, PathBuf>,
    /// How many have been given.
    hints: RefCell<usize>,
}

impl MediaSource for DiskMedia {
    fn read(&self, referrer: Option<&str>, path: &str) -> Result<Arc<FileContents>, MediaFault> {
        let folder = match referrer {
            Some(name) => self.level_files.get(name).map(|file| folder_of(file)),
            None => self.root.as_deref(),
        };
        let path = follow(self.mirror.as_ref(), folder.ok_or(MediaFault::Missing(String::new()))?, path);
        let files = &mut self.cache.0.borrow_mut().seen.files;
        let file = files.entry(path.clone()).or_insert_with_key(|path| SeenFile::read(path, None));
        match &file.contents {
            Err(MediaFault::Missing(_)) if self.hints.replace_with(|given| *given + 1) < MAX_HINTS => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let beside = list_media(folder_of(&path), 0);
                Err(MediaFault::Missing(did_you_mean(&name, beside.iter().map(String::as_str))))
            }
            contents => contents.clone(),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(root) = &self.root else { return Vec::new() };
        let folders = &mut self.cache.0.borrow_mut().seen.folders;
        folders
            .entry(follow(self.mirror.as_ref(), root, folder))
            .or_insert_with_key(|path| list_media(path, SUBFOLDER_DEPTH))
            .clone()
    }
}
