//! A browser's tab: one thread, and files that the page's script keeps.

mod clock;
pub mod files;
pub mod gamepads;
pub mod host;
pub mod jobs;
pub mod watcher;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use clock::Instant;

/// A page cannot close its tab.
pub const CAN_QUIT: bool = false;
/// The page keeps what is in this folder in the browser's storage.
const STORED_FOLDER: &str = "/stored";

pub mod signals {
    /// A tab is closed with no warning.
    pub struct StopSignals;

    impl StopSignals {
        pub fn catch(_: std::time::Duration) -> Self {
            Self
        }

        pub fn was_received(&self) -> bool {
            false
        }
    }
}

/// Nothing else runs meanwhile, so there is never anything to wait for.
pub fn sleep(_: Duration) {}

pub fn current_dir() -> io::Result<PathBuf> {
    Ok("/".into())
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    Ok(files::canonical_path(path))
}

pub fn settings_dir() -> Option<PathBuf> {
    Some(STORED_FOLDER.into())
}

pub fn saves_dir() -> Option<PathBuf> {
    Some(STORED_FOLDER.into())
}

/// To the browser's console.
pub fn print_message(message: &str) {
    let _ = host::call::<()>("print", [message]);
}
