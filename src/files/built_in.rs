//! The copies of the game's folder and of the templates that are compiled into the binary.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};

use super::read::key_of;
use crate::platform;

static BINARY_COPY: OnceLock<&[Dir; 4]> = OnceLock::new();
static LIBRARY_COPY: [Dir; 4] = [
    include_dir!("$OUT_DIR/game/scripts"),
    include_dir!("$OUT_DIR/game/levels"),
    include_dir!("$OUT_DIR/game/assets"),
    include_dir!("$OUT_DIR/game/templates"),
];

/// Replaces the library's copy of `scripts`, `levels`, `assets` and `templates`. Only the first call counts.
pub fn set_built_in_game(parts: &'static [Dir; 4]) {
    let _ = BINARY_COPY.set(parts);
}

/// The built-in files whose paths from the game's folder start with `prefix`, sorted by those paths.
pub(super) fn files(prefix: &str) -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    let parts = BINARY_COPY.get().copied().unwrap_or(&LIBRARY_COPY);
    let mut folders: Vec<_> = ["scripts", "levels", "assets", "templates"].into_iter().zip(parts).collect();
    while let Some((part, folder)) = folders.pop() {
        folders.extend(folder.dirs().map(|inner| (part, inner)));
        let paths = folder.files().map(|file| (Path::new(part).join(file.path()), file.contents()));
        files.extend(paths.filter_map(|(path, bytes)| Some((key_of(&path)?, bytes))));
    }
    files.retain(|(key, _)| key.starts_with(prefix));
    files.sort();
    files
}

/// Writes the built-in folder under `root`. If any of its files is there already, nothing is written.
pub fn write_built_in_game(root: &Path) -> io::Result<usize> {
    write_new(root, built_in_game())
}

/// By their paths from the game's folder.
pub fn built_in_game() -> BTreeMap<String, &'static [u8]> {
    ["scripts/", "levels/", "assets/"].into_iter().flat_map(files).collect()
}

/// The same for a folder of `templates`, over the built-in game's assets and editor definitions.
pub fn write_template(root: &Path, name: &str) -> io::Result<usize> {
    let prefix = format!("templates/{name}/");
    let own = files(&prefix).into_iter().map(|(key, bytes)| (key[prefix.len()..].to_owned(), bytes));
    write_new(root, ["assets/", "scripts/editor/"].into_iter().flat_map(files).chain(own).collect())
}

fn write_new(root: &Path, files: BTreeMap<String, &[u8]>) -> io::Result<usize> {
    if let Some(taken) = files.keys().map(|key| root.join(key)).find(|path| platform::exists(path)) {
        return Err(io::Error::other(format!("{} is there already", taken.display())));
    }
    for (key, bytes) in &files {
        platform::create_file(&root.join(key), bytes)?;
    }
    Ok(files.len())
}
