//! Linux, macOS and Windows.

pub mod files;
#[cfg_attr(not(feature = "gamepad"), path = "no_gamepads.rs")]
pub mod gamepads;
pub mod jobs;
mod retry;
pub mod signals;
pub mod watcher;

pub use std::env::consts::EXE_SUFFIX as EXECUTABLE_SUFFIX;
pub use std::env::current_dir;
use std::io::Write;
use std::path::PathBuf;
pub use std::path::absolute;
pub use std::thread::sleep;
pub use std::time::Instant;

use directories::ProjectDirs;

pub const CAN_QUIT: bool = true;
/// What the limits on scripts and files assume.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on this thread, with that much stack. Windows gives the main thread 1 MiB, and a window cannot
/// move to another thread.
pub fn with_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(7 << 20, STACK_BYTES, work)
}

/// A terminal that has gone away is no reason to stop the game.
pub fn print_message(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// This program's own file, and not a link to it.
pub fn executable() -> std::io::Result<PathBuf> {
    Ok(files::canonical_path(&std::env::current_exe()?))
}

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
