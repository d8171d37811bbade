//! Why a game cannot be exported, or an export cannot be played.

use std::io;
use std::path::PathBuf;

use crate::diagnostic::list_first;

const BUILD_RUNTIME: &str = "in Gloam's checkout, run `rustup target add wasm32-unknown-unknown` and then \
                             `cargo web`, or name a runtime with --runtime";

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
    #[error("there is no runtime for the web; {BUILD_RUNTIME}")]
    NoRuntime,
    #[error("the runtime {} {}; {}", .0.display(), .1, BUILD_RUNTIME)]
    BadRuntime(PathBuf, String),
    /// Each says what is in the way.
    #[error("nothing was written, since {}. Move what is in the way, or export to another folder", list_first(8, .0))]
    InTheWay(Vec<String>),
}
