//! Files on disk.

use std::fs::{self, File, TryLockError};
pub use std::fs::{remove_dir as remove_empty_dir, remove_file, write as write_file};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

use super::retry::retry_while_locked;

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

pub fn is_link(path: &Path) -> bool {
    path.is_symlink()
}

/// The absolute path with links followed, or `path` itself if nothing is there.
pub fn canonical_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The same for a file that need not be there yet, even behind a link.
pub fn resolve_path(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    in_canonical_folder(&path)
}

/// The absolute path with links followed in as many of its folders as are there, but not in its own name.
pub fn in_canonical_folder(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let Some((folder, last)) = path.parent().zip(path.components().next_back()) else { return path };
    let mut resolved = folder.canonicalize().unwrap_or_else(|_| in_canonical_folder(folder));
    match last {
        Component::ParentDir => _ = resolved.pop(),
        _ => resolved.push(last),
    }
    resolved
}

/// Equal for all the names of one file.
#[derive(PartialEq)]
pub enum FileIdentity {
    Present(same_file::Handle),
    Absent(PathBuf),
}

impl FileIdentity {
    /// `None` for a device, a pipe or a folder.
    pub fn of(path: &Path) -> Option<Self> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return None;
        }
        Some(same_file::Handle::from_path(path).map(Self::Present).unwrap_or_else(|_| {
            let path = resolve_path(path);
            let ignores_case = cfg!(any(windows, target_os = "macos"));
            Self::Absent(if ignores_case { path.to_string_lossy().to_lowercase().into() } else { path })
        }))
    }

    /// `None` unless it is sent to a file.
    pub fn of_stdout() -> Option<Self> {
        let handle = same_file::Handle::stdout().ok()?;
        handle.as_file().metadata().ok()?.is_file().then_some(Self::Present(handle))
    }
}

/// A lock between running games. The system lets go of it when its game ends, however that happens. Where
/// files cannot be locked, every game has it.
pub struct FileLock(Option<File>);

impl FileLock {
    /// Makes the file if need be, and does not lock it yet.
    pub fn open(path: &Path) -> Self {
        let _ = fs::create_dir_all(path.with_file_name(""));
        Self(File::options().read(true).write(true).create(true).truncate(false).open(path).ok())
    }

    /// False if another game has the lock.
    pub fn try_take(&self) -> bool {
        !matches!(self.0.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)))
    }

    /// Holds it together with any other games that do so.
    pub fn share(&self) {
        if let Some(file) = &self.0 {
            let _ = file.unlock();
            let _ = file.try_lock_shared();
        }
    }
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
    retry_while_locked(|| read_file_once(path, limit))
}

fn read_file_once(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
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
    let draft = draft.into_temp_path();
    rename_file(&draft, &path)
}

pub fn rename_file(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_locked(|| fs::rename(from, to))
}

/// Lets anyone run the file, where the system asks for that.
pub fn make_executable(path: &Path) -> io::Result<()> {
    let permissions = path.metadata()?.permissions();
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::PermissionsExt;
        fs::Permissions::from_mode(permissions.mode() | 0o111)
    };
    fs::set_permissions(path, permissions)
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
