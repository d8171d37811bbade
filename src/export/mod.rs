//! A game to hand over. `gather` collects its files into memory, `write` puts them and the executable into
//! a folder, and the `manifest` there makes that executable play them.

mod gather;
mod identity;
mod manifest;
mod write;

use std::io;
use std::path::PathBuf;

pub use gather::{GatheredGame, gather};
pub use identity::GameIdentity;
pub use manifest::{ExportedGame, Launch, MANIFEST_FILE, MIRROR_FOLDER, Manifest};
pub use write::write_export;

use crate::diagnostic::list_first;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{} cannot be read: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    #[error("{} cannot be written: {}; export again to finish", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("{} cannot be used ({}); export to a new folder", .0.display(), .1)]
    BadManifest(PathBuf, String),
    #[error("the export in {} was interrupted; export it again", .0.display())]
    Unfinished(PathBuf),
    #[error("the name of {} is not Unicode; rename it", .0.display())]
    NotUnicode(PathBuf),
    #[error("{} and {} differ, but are in one place once links are ignored; rename one", .0.display(), .1.display())]
    SamePlace(PathBuf, PathBuf),
    /// Each says what is in the way.
    #[error("nothing was written, since {}. Move what is in the way, or export to another folder", list_first(8, .0))]
    InTheWay(Vec<String>),
}

/// It may never change, since manifests and the names of saved games hold it.
fn stable_hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}
