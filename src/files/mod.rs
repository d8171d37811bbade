//! Reading and watching the game's folder.

mod built_in;
mod edited;
mod folder;
mod levels;
mod media;
mod mirror;
mod paths;
mod read;
mod rewrite;
mod scan;
mod watch;

pub use built_in::{built_in_game, set_built_in_game, write_built_in_game, write_template};
pub use edited::{EditedFolder, UnsavedFiles};
pub use folder::{ContentFolder, missing_start_room, tuning_file_in};
pub use mirror::Mirror;
pub use read::{MAX_LEVEL_BYTES, MAX_TEXT_BYTES, read_source, with_slashes};
pub use rewrite::FileOnDisk;
pub use watch::FileEditWatcher;

use crate::diagnostic::SourceFile;

/// One file of the built-in game, by its path from the game's folder.
pub fn built_in_source(path: &str) -> Option<SourceFile> {
    SourceFile::decode(path, built_in::files(path).first()?.1).ok()
}
