//! Copies the game folder and the templates for the library to embed.
//!
//! A folder that Cargo watches recompiles the whole library when it changes, which takes minutes in a release
//! build. So a release build of this package itself watches none. Instead `main.rs`, which embeds the folder
//! too, is compiled again every time: it includes a stamp that is dated in the future.

use std::path::Path;
use std::time::{Duration, SystemTime};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = &Path::new(&env::var("OUT_DIR")?).join("game");
    let _ = fs::remove_dir_all(out);
    let mut watched = vec!["scripts", "levels", "assets", "templates"];
    for entry in watched.iter().flat_map(|part| walkdir::WalkDir::new(part).follow_links(true)).flatten() {
        if entry.file_type().is_dir() {
            fs::create_dir_all(out.join(entry.path()))?;
        } else {
            fs::write(out.join(entry.path()), fs::read(entry.path())?)?;
        }
    }
    let stamp = fs::File::create(out.join("stamp"))?;
    if env::var("PROFILE")? == "release" && option_env!("CARGO_PRIMARY_PACKAGE").is_some() {
        stamp.set_modified(SystemTime::now() + Duration::from_secs(10 * 365 * 24 * 3600))?;
        watched = vec!["src"];
    }
    for folder in watched {
        println!("cargo::rerun-if-changed={folder}");
    }
    Ok(())
}
