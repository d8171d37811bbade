//! Reading and watching the game's folder.

mod built_in;
mod disk;
mod folder;
mod levels;
mod watch;

pub use built_in::write_out;
pub use disk::{MAX_LEVEL_BYTES, MAX_TEXT_BYTES, read_source};
pub use folder::Folder;
pub use watch::Watch;
