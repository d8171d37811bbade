//! Listing, reading and replacing users' files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Problem, SourceFile};

pub(super) const MIB: u64 = 1 << 20;
/// For scripts, tuning and shaders.
pub const MAX_TEXT_BYTES: u64 = MIB;
pub const MAX_LEVEL_BYTES: u64 = 64 * MIB;
const EXTENSIONS: [&str; 5] = ["rhai", "ron", "glsl", "ldtk", "ldtkl"];

/// A path as the content knows it: with `/`, and its extension in lower case. `None` for a file that is
/// not the game's, such as an editor's temporary one.
pub(super) fn key_of(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let hidden = path.file_name()?.to_string_lossy().starts_with(['.', '#']);
    let key = || path.with_extension(&extension).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    (EXTENSIONS.contains(&extension.as_str()) && !hidden).then(key)
}

/// The game's files in `folder` and up to `depth` folders below it, as paths from `folder`, sorted.
pub(super) fn list(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), PathBuf::from(entry.file_name()));
        if !path.is_dir() {
            found.extend((key_of(&name).is_some() && path.is_file()).then_some(name));
        } else if depth > 0 && !name.to_string_lossy().starts_with('.') && !loops_back(&path, folder) {
            found.extend(list(&path, depth - 1).into_iter().map(|inner| name.join(inner)));
        }
    }
    found.sort();
    found
}

/// Whether `inner` is a link to `folder` or to somewhere above it.
fn loops_back(inner: &Path, folder: &Path) -> bool {
    let real = inner.canonicalize().and_then(|inner| Ok((inner, folder.canonicalize()?)));
    real.is_ok_and(|(inner, folder)| folder.starts_with(inner))
}

/// The text of a file that messages call `name`; `None` if it is not there.
pub fn read_source(path: &Path, name: &str, limit: u64) -> Option<Result<SourceFile, Problem>> {
    let mut bytes = Vec::new();
    let size = File::open(path).and_then(|file| match file.metadata()?.len() {
        size if size > limit => Ok(size),
        _ => file.take(limit + 1).read_to_end(&mut bytes).map(|size| size as u64),
    });
    Some(match size {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return None,
        Err(error) => Err(Problem::in_file(name, format!("this file cannot be read: {error}"))),
        Ok(size) if size > limit => {
            Err(Problem::in_file(name, format!("this file is over the limit of {} MiB", limit / MIB)))
        }
        Ok(_) => SourceFile::decode(name, &bytes),
    })
}

/// Writes a file whole or not at all, through a link if it is one. `last_look` may call it off at the last moment.
pub fn replace_whole(
    path: &Path,
    bytes: &[u8],
    last_look: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_file_name(format!(".{}.{}.tmp", stem(&path), std::process::id()));
    let swap = |mut file: File| {
        file.write_all(bytes)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()?;
        last_look()?;
        fs::rename(&draft, &path)
    };
    File::create(&draft).and_then(swap).inspect_err(|_| _ = fs::remove_file(&draft))
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
