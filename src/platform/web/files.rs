//! The page's files. There are no links, and a folder is whatever has a file in it.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;

use super::host;

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_dir(path)
}

pub fn is_file(path: &Path) -> bool {
    file_stamp(path).is_some()
}

pub fn is_dir(path: &Path) -> bool {
    !all_below(path).is_empty()
}

/// From the root, with each `..` undone. The page knows its files by these paths.
pub fn canonical_path(path: &Path) -> PathBuf {
    let mut canonical = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => canonical.push(name),
            Component::ParentDir => _ = canonical.pop(),
            _ => {}
        }
    }
    canonical
}

pub fn resolve_path(path: &Path) -> PathBuf {
    canonical_path(path)
}

/// Tabs cannot lock one another out, so every game has it.
pub struct FileLock;

impl FileLock {
    pub fn open(_: &Path) -> Self {
        Self
    }

    pub fn try_take(&self) -> bool {
        true
    }

    pub fn share(&self) {}
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct FileStamp {
    pub bytes: u64,
    /// No two writes have the same.
    write: u64,
}

impl FileStamp {
    /// As old as can be, since it changes with every write and so can be trusted at once.
    pub fn age(self) -> Duration {
        Duration::MAX
    }
}

pub fn file_stamp(path: &Path) -> Option<FileStamp> {
    host::call("stamp", [canonical_path(path)]).ok()?
}

fn all_below(folder: &Path) -> Vec<PathBuf> {
    host::call("list", [canonical_path(folder)]).unwrap_or_default()
}

/// The files in `folder` and up to `depth` folders below it, as paths from `folder`, sorted. Hidden ones are
/// left out.
pub fn list_files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_hidden = |file: &Path| file.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
    let mut files = all_below(folder);
    files.retain(|file| file.iter().count() <= depth + 1 && !is_hidden(file));
    files.sort();
    files
}

/// `None` if the file is not there. Past `limit` bytes, the error's kind is `FileTooLarge`.
pub fn read_file(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    match file_stamp(path) {
        None => Ok(None),
        Some(stamp) if stamp.bytes > limit => Err(io::ErrorKind::FileTooLarge.into()),
        Some(_) => host::call_with_bytes("read", [canonical_path(path)], &[]).map(Some),
    }
}

/// Fails if it is there already.
pub fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file(path, bytes, || if exists(path) { Err(io::ErrorKind::AlreadyExists.into()) } else { Ok(()) })
}

/// An error from `last_check` calls it off.
pub fn replace_file(
    path: &Path,
    bytes: &[u8],
    last_check: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    last_check()?;
    host::call_with_bytes("write", [canonical_path(path)], bytes).map(drop)
}

pub fn rename_file(from: &Path, to: &Path) -> io::Result<()> {
    host::call("rename", [from, to].map(canonical_path))
}

/// A page writes no trace or recording as it runs, so there is never one of these.
pub enum OutputFile {}

impl OutputFile {
    pub fn open(_: &Path) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn append(&mut self, _: &[u8]) -> io::Result<()> {
        match *self {}
    }

    pub fn write_at(&mut self, _: u64, _: &[u8]) -> io::Result<()> {
        match *self {}
    }

    pub fn truncate(&mut self, _: u64) -> io::Result<()> {
        match *self {}
    }
}
