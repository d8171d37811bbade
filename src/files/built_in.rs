//! The copy of the game's folder that is compiled into the binary.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};

use super::disk::key_of;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Every built-in file, with its path from the game's folder.
pub(super) fn files() -> Vec<(String, &'static [u8])> {
    let mut files = Vec::new();
    let mut folders = vec![("scripts", &SCRIPTS), ("levels", &LEVELS), ("assets", &ASSETS)];
    while let Some((top, folder)) = folders.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => folders.push((top, inner)),
                DirEntry::File(file) => {
                    files.extend(key_of(&Path::new(top).join(file.path())).map(|key| (key, file.contents())))
                }
            }
        }
    }
    files.sort();
    files
}

/// Writes the built-in folder under `root`. If any of its files is there already, nothing is written.
pub fn write_built_in_game(root: &Path) -> io::Result<usize> {
    let files = files();
    if let Some(taken) =
        files.iter().map(|(key, _)| root.join(key)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(io::Error::new(
            io::ErrorKind::AlreadyExists,
            format!("{} is there already", taken.display()),
        ));
    }
    for (key, bytes) in &files {
        let path = root.join(key);
        path.parent().map(fs::create_dir_all).transpose()?;
        File::create_new(path)?.write_all(bytes)?;
    }
    Ok(files.len())
}
