//! Small files that outlast the game. One is replaced whole or not at all, and one that cannot be
//! understood is never written over.

use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{RonReader, SourceFile, printable};
use crate::platform;

const MAX_BYTES: u64 = 64 << 20;

/// A format with a `version` field.
pub trait StoredFormat: Serialize + DeserializeOwned {
    const VERSION: u32;
    /// What a player calls it.
    const NOUN: &str;
}

#[derive(Deserialize)]
struct VersionField {
    version: u32,
}

pub struct StorageSlot<T> {
    /// `None` if there is nowhere safe to write.
    path: Option<PathBuf>,
    format: PhantomData<T>,
}

impl<T: StoredFormat> StorageSlot<T> {
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { path, format: PhantomData }
    }

    /// `None` if there is no file yet. A damaged or newer file is moved aside, and the error says where.
    pub fn load(&mut self) -> Result<Option<T>, String> {
        let Some(path) = self.path.clone() else { return Ok(None) };
        let (noun, shown) = (T::NOUN, path.display());
        let bytes = match platform::read_file(&path, MAX_BYTES) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Ok(None),
            Err(error) => {
                self.path = None;
                return Err(format!("The {noun} {shown} cannot be read ({error}), so it is left alone."));
            }
        };
        let source = SourceFile::decode(noun, &bytes);
        let version = source.as_ref().ok().and_then(|source| RonReader(source).parse(&source.text).ok());
        let (label, fault) = match (version, source.and_then(|source| RonReader(&source).parse(&source.text)))
        {
            (Some(VersionField { version }), _) if version > T::VERSION => {
                ("newer", "from a newer Gloam".to_owned())
            }
            (_, Ok(value)) => return Ok(Some(value)),
            (_, Err(problem)) => (
                "damaged",
                format!("damaged (line {}: {})", problem.position.line, printable(&problem.message)),
            ),
        };
        Err(match keep_aside(&path, label) {
            Ok(aside) => format!("The {noun} is {fault}. It is kept as {}.", aside.display()),
            Err(error) => {
                self.path = None;
                format!("The {noun} {shown} is {fault} and cannot be moved ({error}), so it is left alone.")
            }
        })
    }

    pub fn save(&self, value: &T) -> Result<(), String> {
        let noun = T::NOUN;
        let path =
            self.path.as_deref().ok_or_else(|| format!("There is nowhere safe to write the {noun}."))?;
        let layout = ron::ser::PrettyConfig::new().depth_limit(2);
        let text = ron::ser::to_string_pretty(value, layout).map_err(io::Error::other);
        text.and_then(|text| platform::replace_file(path, format!("{text}\n").as_bytes(), || Ok(())))
            .map_err(|error| format!("The {noun} cannot be written to {} ({error}).", path.display()))
    }
}

/// Renames `save.ron` to the first free name like `save.ron.damaged-1`.
fn keep_aside(path: &Path, label: &str) -> io::Result<PathBuf> {
    let mut names = (1..10_000).map(|number| path.with_extension(format!("ron.{label}-{number}")));
    let aside = names.find(|name| !platform::exists(name)).ok_or(io::ErrorKind::AlreadyExists)?;
    platform::rename_file(path, &aside).map(|()| aside)
}
