//! Which files are the game's, and reading one as text.

use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::diagnostic::{Problem, SourceFile, composed};
use crate::platform;

pub(super) const MIB: u64 = 1 << 20;
/// For scripts, tuning and shaders.
pub const MAX_TEXT_BYTES: u64 = MIB;
pub const MAX_LEVEL_BYTES: u64 = 64 * MIB;
const EXTENSIONS: [&str; 3] = ["rhai", "ron", "glsl"];
/// Of level editors' files, which are read only as levels. So is JSON, but most of that is not the game's.
const MAP_EXTENSIONS: [&str; 9] = ["ldtk", "ldtkl", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "world"];

/// A path as the content knows it: with `/`, and its extension in lower case. `None` for a file that is
/// not the game's, such as an editor's temporary one.
pub(super) fn key_of(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let hidden = path.file_name()?.to_string_lossy().starts_with(['.', '#']);
    ((EXTENSIONS.contains(&&*extension) || MAP_EXTENSIONS.contains(&&*extension)) && !hidden)
        .then(|| with_slashes(&path.with_extension(extension)))
}

/// The game's files in `folder` and up to `depth` folders below it, as paths from `folder`, sorted.
pub(super) fn list(folder: &Path, depth: usize) -> Vec<PathBuf> {
    platform::list_files(folder, depth).into_iter().filter(|file| key_of(file).is_some()).collect()
}

/// The JSON files in `folder`, sorted.
pub(super) fn list_json(folder: &Path) -> Vec<PathBuf> {
    platform::list_files(folder, 0).into_iter().filter(|file| extension(file) == "json").collect()
}

pub(super) fn is_map_file(key: &str) -> bool {
    MAP_EXTENSIONS.contains(&&*extension(Path::new(key)))
}

/// In lower case.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The text of a file that messages call `name`; `None` if it is not there.
pub fn read_source(path: &Path, name: &str, limit: u64) -> Option<Result<SourceFile, Problem>> {
    Some(match platform::read_file(path, limit) {
        Ok(bytes) => SourceFile::decode(name, &bytes?),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Err(over_limit(name, limit)),
        Err(error) => Err(Problem::in_file(name, format!("this file cannot be read: {error}"))),
    })
}

pub(super) fn over_limit(name: &str, limit: u64) -> Problem {
    Problem::in_file(name, format!("this file is over the limit of {} MiB", limit / MIB))
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

pub(super) fn stem(path: &Path) -> String {
    composed(&path.file_stem().unwrap_or_default().to_string_lossy())
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
