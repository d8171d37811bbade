//! Copies the game folder and the templates for the library to embed.
//!
//! A folder that Cargo watches recompiles the whole library when it changes, which takes minutes in a release
//! build. So a release build of this package itself watches none. Instead `main.rs`, which embeds the folder
//! too, is compiled again every time: it includes a stamp that is dated in the future.
//!
//! The runtime of a page embeds only the assets, since an export gives it the rest.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let out = &Path::new(&env::var("OUT_DIR")?).join("game");
    let _ = fs::remove_dir_all(out);
    let mut watched = vec!["scripts", "levels", "assets", "templates"];
    for part in &watched {
        fs::create_dir_all(out.join(part))?;
    }
    let is_web = env::var("CARGO_CFG_TARGET_FAMILY")? == "wasm";
    if is_web {
        watched = vec!["assets"];
        println!("cargo::rustc-env=MINIQUAD_GL_JS={}", find_gl_js()?.display());
        // The page supplies the imports, and the limits on scripts and files assume this much stack.
        println!("cargo::rustc-link-arg-bins=--allow-undefined");
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 8 << 20);
        // Otherwise every address in the code is padded to five bytes.
        println!("cargo::rustc-link-arg-bins=--compress-relocations");
        println!("cargo::rustc-link-arg-bins=--strip-debug");
    }
    for entry in watched.iter().flat_map(|part| walkdir::WalkDir::new(part).follow_links(true)).flatten() {
        if entry.file_type().is_dir() {
            fs::create_dir_all(out.join(entry.path()))?;
        } else {
            fs::write(out.join(entry.path()), fs::read(entry.path())?)?;
        }
    }
    let stamp = fs::File::create(out.join("stamp"))?;
    if !is_web && env::var("PROFILE")? == "release" && option_env!("CARGO_PRIMARY_PACKAGE").is_some() {
        stamp.set_modified(SystemTime::now() + Duration::from_secs(10 * 365 * 24 * 3600))?;
        watched = vec!["src"];
    }
    for folder in watched {
        println!("cargo::rerun-if-changed={folder}");
    }
    Ok(())
}

/// miniquad's own half of its WebGL bindings, from the very version that is being built.
fn find_gl_js() -> Result<PathBuf, Box<dyn Error>> {
    let arguments = ["metadata", "--format-version=1", "--filter-platform", &env::var("TARGET")?];
    let output = Command::new(env::var("CARGO")?).args(arguments).output()?;
    let metadata = String::from_utf8(output.stdout)?;
    let miniquad = metadata.split_once(r#"{"name":"miniquad","version":"#).map(|(_, rest)| rest);
    let manifest = miniquad.and_then(|rest| rest.split_once(r#""manifest_path":""#)?.1.split('"').next());
    let cause = || format!("cargo cannot say where miniquad is: {}", String::from_utf8_lossy(&output.stderr));
    Ok(Path::new(&manifest.ok_or_else(cause)?.replace(r"\\", r"\")).with_file_name("js").join("gl.js"))
}
