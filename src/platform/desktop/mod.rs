//! Linux, macOS and Windows.

pub mod files;
pub mod watcher;

pub use std::env::current_dir;
use std::path::PathBuf;
pub use std::path::absolute;
pub use std::thread::sleep;
pub use std::time::Instant;

use directories::ProjectDirs;

/// Where the settings are stored. `None` for a user with no home folder.
pub fn settings_dir() -> Option<PathBuf> {
    Some(ProjectDirs::from("", "", "gloam")?.config_dir().to_owned())
}

/// Where saved games are stored. `None` for a user with no home folder.
pub fn saves_dir() -> Option<PathBuf> {
    Some(ProjectDirs::from("", "", "gloam")?.data_dir().to_owned())
}

/// The X11 display that a window would open on.
pub fn display_name() -> Option<String> {
    std::env::var("DISPLAY").ok().filter(|name| !name.is_empty())
}
