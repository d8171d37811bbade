//! The copy of the game's folder that is compiled into the binary.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};

use super::read::key_of;
use crate::platform;

static BINARY_COPY: OnceLock<&[Dir; 3]> = OnceLock::new();
static LIBRARY_COPY: [Dir; 3] = [
    include_dir!("$OUT_DIR/game/scripts"),
    include_dir!("$OUT_DIR/game/levels"),
    include_dir!("$OUT_DIR/game/assets"),
];

/// Replaces the library's copy of `scripts`, `levels` and `assets`. Only the first call counts.
pub fn set_built_in_game(parts: &'static [Dir; 3]) {
    let _ = BINARY_COPY.set(parts);
}

/// The built-in files whose paths from the game's folder start with `prefix`, sorted by those paths.
pub(super) fn files(prefix: &str) -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    let parts = BINARY_COPY.get().copied().unwrap_or(&LIBRARY_COPY);
    let mut folders: Vec<_> = ["scripts", "levels", "assets"].into_iter().zip(parts).collect();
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
    let files = files("");
    if let Some(taken) = files.iter().map(|(key, _)| root.join(key)).find(|path| platform::exists(path)) {
        return Err(io::Error::other(format!("{} is there already", taken.display())));
    }
    for (key, bytes) in &files {
        platform::create_file(&root.join(key), bytes)?;
    }
    Ok(files.len())
}
