//! A game to hand over. `gather` collects its files into memory, `write` puts them and the executable into
//! a folder, and the `manifest` there makes that executable play them. For the web, `site` packs them beside
//! the `runtime` instead.

mod error;
mod gather;
mod identity;
mod launch;
mod manifest;
mod runtime;
mod site;
mod write;

pub use error::ExportError;
pub use gather::{GatheredGame, gather};
pub use identity::GameIdentity;
pub use launch::{Launch, MIRROR_FOLDER};
pub use manifest::{ExportedGame, MANIFEST_FILE, Manifest};
pub use runtime::WebRuntime;
pub use site::site_files;
pub use write::{executable_name, read_executable, write_export};

/// It may never change, since manifests and the names of saved games hold it.
fn stable_hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}
