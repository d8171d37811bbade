//! The only way to the clock, threads, files and storage.
//!
//! Each kind of system has a folder here that provides the names below. Other modules use nothing else of it.

mod desktop;

pub use desktop::files::{
    FileIdentity, FileLock, FileStamp, OutputFile, canonical_path, create_file, exists, file_stamp,
    in_canonical_folder, is_dir, is_file, is_link, list_files, make_executable, read_file, remove_empty_dir,
    remove_file, rename_file, replace_file, resolve_path, write_file,
};
pub use desktop::jobs::{Job, JobMode, core_count, spawn, spawn_thread, spawn_with};
pub use desktop::signals::{StopSignals, uninterrupted};
pub use desktop::watcher::FolderWatcher;
pub use desktop::{
    EXECUTABLE_SUFFIX, Instant, absolute, current_dir, display_name, executable, saves_dir, settings_dir,
    sleep, with_large_stack,
};
