//! Writes an export's folder. A file is replaced or removed only if it is as an earlier export left it.

use std::collections::BTreeMap;
use std::path::Path;

use super::{ExportError, GameIdentity, Launch, MANIFEST_FILE, Manifest, stable_hash};
use crate::platform;

/// A debug build's executable is the largest file that an export has.
const MAX_BYTES: u64 = 2 << 30;

/// What is at one of an export's paths now.
enum Present {
    Nothing,
    /// As an export wrote it, with this hash.
    Exported(String),
    /// A file that an export wrote, which has this hash now.
    Changed(String),
    /// Why it may not be touched.
    Foreign(String),
}

/// Writes `files` into `out`, over the `earlier` export there. It writes nothing if
/// anything is in the way. Returns the changed files that it no longer needs, and has left alone.
pub fn write_export(
    out: &Path,
    mut files: BTreeMap<String, Vec<u8>>,
    launch: Launch,
    identity: GameIdentity,
    earlier: Option<&Manifest>,
) -> Result<Vec<String>, ExportError> {
    let hashes: BTreeMap<_, _> =
        files.iter().map(|(name, bytes)| (name.clone(), stable_hash(bytes))).collect();
    let exported = earlier.map(|manifest| manifest.files.clone()).unwrap_or_default();

    let mut in_the_way = Vec::from_iter(link_on_the_way(out, MANIFEST_FILE));
    files.retain(|name, _| match look_at(out, name, exported.get(name)) {
        Present::Nothing => true,
        Present::Exported(hash) => hash != hashes[name],
        Present::Changed(hash) if hash == hashes[name] => false,
        Present::Changed(_) => {
            in_the_way.push(format!("{} has been changed since it was exported", out.join(name).display()));
            false
        }
        Present::Foreign(cause) => {
            in_the_way.push(cause);
            false
        }
    });
    in_the_way.dedup();
    if !in_the_way.is_empty() {
        return Err(ExportError::InTheWay(in_the_way));
    }

    // This goes first, so that an export that is cut off at any point knows its own files the next time.
    let mut manifest = Manifest::new(identity, launch);
    manifest.files = exported.clone();
    for (name, hash) in &hashes {
        manifest.files.entry(name.clone()).or_default().push(hash.clone());
    }
    manifest.write(out)?;

    let mut left_alone = Vec::new();
    for (name, known) in exported.iter().filter(|(name, _)| !hashes.contains_key(*name)) {
        match look_at(out, name, Some(known)) {
            Present::Exported(_) => remove(out, name)?,
            Present::Changed(_) => left_alone.push(name.clone()),
            Present::Nothing | Present::Foreign(_) => {}
        }
    }
    for (name, bytes) in &files {
        let path = out.join(name);
        platform::replace_file(&path, bytes, || Ok(())).map_err(|error| ExportError::Write(path, error))?;
    }
    if hashes.contains_key(&executable_name()) {
        let executable = out.join(executable_name());
        platform::make_executable(&executable).map_err(|error| ExportError::Write(executable, error))?;
    }

    manifest.files = hashes.into_iter().map(|(name, hash)| (name, vec![hash])).collect();
    manifest.is_finished = true;
    manifest.write(out)?;
    Ok(left_alone)
}

pub fn executable_name() -> String {
    format!("gloam{}", platform::EXECUTABLE_SUFFIX)
}

pub fn read_executable() -> Result<Vec<u8>, ExportError> {
    let read = || {
        platform::read_file(&platform::executable()?, MAX_BYTES)?.ok_or(std::io::ErrorKind::NotFound.into())
    };
    read().map_err(|error| ExportError::Read("this executable".into(), error))
}

/// `exported` is the hashes that an export may have left the file with.
fn look_at(out: &Path, name: &str, exported: Option<&Vec<String>>) -> Present {
    let path = out.join(name);
    if let Some(cause) = link_on_the_way(out, name) {
        return Present::Foreign(cause);
    }
    let is_file = |folder: &&Path| platform::exists(folder) && !platform::is_dir(folder);
    if let Some(file) = path.ancestors().skip(1).find(is_file) {
        return Present::Foreign(format!("{} is not a folder", file.display()));
    }
    if !platform::exists(&path) {
        return Present::Nothing;
    }
    let Some(exported) = exported.filter(|_| platform::is_file(&path)) else {
        return Present::Foreign(format!("{} was not written by an export", path.display()));
    };
    match platform::read_file(&path, MAX_BYTES).map(|bytes| stable_hash(&bytes.unwrap_or_default())) {
        Ok(hash) if exported.contains(&hash) => Present::Exported(hash),
        Ok(hash) => Present::Changed(hash),
        Err(error) => Present::Foreign(format!("{} cannot be read ({error})", path.display())),
    }
}

/// Writing through a link would change something outside the export.
fn link_on_the_way(out: &Path, name: &str) -> Option<String> {
    let path = out.join(name);
    let link = path.ancestors().take_while(|path| *path != out).find(|path| platform::is_link(path))?;
    Some(format!("{} is a link", link.display()))
}

/// With the folders that this leaves empty, since an empty `scripts` is not the same as none.
fn remove(out: &Path, name: &str) -> Result<(), ExportError> {
    let path = out.join(name);
    platform::remove_file(&path).map_err(|error| ExportError::Write(path.clone(), error))?;
    for folder in path.ancestors().skip(1).take_while(|folder| *folder != out) {
        if platform::remove_empty_dir(folder).is_err() {
            break;
        }
    }
    Ok(())
}
