//! Reading and watching the game's folder, and writing a file safely.

mod built_in;
mod disk;
mod folder;
mod levels;
mod watch;

pub use built_in::write_built_in_game;
pub use disk::{MAX_LEVEL_BYTES, MAX_TEXT_BYTES, read_source, replace_whole};
pub use folder::{ContentFolder, tuning_file_in};
pub use watch::SaveWatcher;
