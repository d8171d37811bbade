//! Reading and watching the game's folder.

mod built_in;
mod folder;
mod levels;
mod read;
mod watch;

pub use built_in::{set_built_in_game, write_built_in_game};
pub use folder::{ContentFolder, tuning_file_in};
pub use read::{MAX_LEVEL_BYTES, MAX_TEXT_BYTES, read_source};
pub use watch::SaveWatcher;
