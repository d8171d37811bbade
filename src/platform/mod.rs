//! The only way to the clock, threads, files, storage and gamepads.
//!
//! Each kind of system has a folder here that provides the names below. Other modules use nothing else of it.

#[cfg(not(target_family = "wasm"))]
mod desktop;
mod pad;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
use desktop as system;
pub use pad::{PadButton, PadReading};
pub use system::files::{
    FileLock, FileStamp, OutputFile, canonical_path, create_file, exists, file_stamp, is_dir, is_file,
    list_files, read_file, rename_file, replace_file, resolve_path,
};
pub use system::gamepads::PadReader;
pub use system::jobs::{Job, JobMode, core_count, spawn, spawn_with};
pub use system::signals::StopSignals;
pub use system::watcher::FolderWatcher;
pub use system::{CAN_QUIT, Instant, absolute, current_dir, print_message, saves_dir, settings_dir, sleep};
#[cfg(target_family = "wasm")]
use web as system;
#[cfg(target_family = "wasm")]
pub use web::host;

// Only the command line needs these.
#[cfg(not(target_family = "wasm"))]
pub use desktop::{
    EXECUTABLE_SUFFIX, display_name, executable,
    files::{
        FileIdentity, in_canonical_folder, is_link, make_executable, remove_empty_dir, remove_file,
        write_file,
    },
    jobs::spawn_thread,
    signals::uninterrupted,
    with_large_stack,
};
