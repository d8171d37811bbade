//! Files on disk.

use std::fs::{self, File};
pub use std::fs::{rename as rename_file, write as write_file};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

/// True of a broken link too.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

/// The absolute path with links followed, or `path` itself if nothing is there.
pub fn canonical_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A file's size and the time of its last write.
#[derive(Clone, Copy, PartialEq)]
pub struct FileStamp {
    pub bytes: u64,
    modified: SystemTime,
}

impl FileStamp {
    pub fn age(self) -> Duration {
        self.modified.elapsed().unwrap_or_default()
    }
}

/// `None` for anything but a file.
pub fn file_stamp(path: &Path) -> Option<FileStamp> {
    let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
    Some(FileStamp { bytes: metadata.len(), modified: metadata.modified().ok()? })
}

/// The files in `folder` and up to `depth` folders below it, as paths from `folder`, sorted. Hidden folders
/// are left out, and so are links that lead back up.
pub fn list_files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let leads_up = |entry: &DirEntry| {
        let parent = entry.path().parent().unwrap_or(folder);
        entry.path_is_symlink() && canonical_path(parent).starts_with(canonical_path(entry.path()))
    };
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(depth + 1).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(|entry| !is_hidden(entry) && !leads_up(entry));
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned())).collect()
}

/// `None` if the file is not there. Past `limit` bytes, the error's kind is `FileTooLarge`.
pub fn read_file(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        opened => opened?,
    };
    let mut bytes = Vec::new();
    // A pipe has no length until it has been read.
    if file.metadata()?.len() > limit || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(Some(bytes))
}

/// Writes a new file, and the folders above it. Fails if it is there already.
pub fn create_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    File::create_new(path)?.write_all(bytes)
}

/// Writes a file whole or not at all, through a link if it is one. An error from `last_check` calls it off.
pub fn replace_file(
    path: &Path,
    bytes: &[u8],
    last_check: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    let path = canonical_path(path);
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    let mut draft = tempfile::Builder::new().make_in(&folder, |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    last_check()?;
    draft.persist(&path)?;
    Ok(())
}

/// A file that is written as the game runs. Opening it keeps what it holds, since the game may never start.
pub struct OutputFile(File);

impl OutputFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        File::options().write(true).create(true).truncate(false).open(path).map(Self)
    }

    /// Writes after the last write.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    pub fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.0.seek(SeekFrom::Start(offset))?;
        self.append(bytes)
    }

    /// Does nothing to a device or a pipe.
    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        if self.0.metadata()?.is_file() { self.0.set_len(length) } else { Ok(()) }
    }
}
