//! Small files that outlast the game. One is replaced whole or not at all, and one that cannot be
//! understood is never written over.

use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Problem, RonReader, SourceFile, printable};
use crate::platform;

const MAX_BYTES: u64 = 64 << 20;

/// A format with a `version` field.
pub trait StoredFormat: Serialize + DeserializeOwned {
    const VERSION: u32;
    /// What a player calls it.
    const NOUN: &str;
}

#[derive(Deserialize)]
struct FormatVersionField {
    version: u32,
}

pub struct TypedStorageFile<T> {
    /// `None` if there is nowhere safe to write.
    path: Option<PathBuf>,
    format: PhantomData<T>,
}

impl<T: StoredFormat> TypedStorageFile<T> {
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { path, format: PhantomData }
    }

    /// `None` if there is no file yet. A damaged or newer file is moved aside, and the error says where.
    pub fn load(&mut self) -> Result<Option<T>, String> {
        let Some(path) = self.path.take() else { return Ok(None) };
        let (noun, shown) = (T::NOUN, path.display());
        let left_alone = |what: String| format!("The {noun} {shown} {what}, so it is left alone.");
        let bytes = platform::read_file(&path, MAX_BYTES);
        let bytes = bytes.map_err(|error| left_alone(format!("cannot be read ({error})")))?;
        let loaded = match bytes.as_deref().map(parse).transpose() {
            Ok(value) => Ok(value),
            Err((label, fault)) => match keep_aside(&path, label) {
                Ok(aside) => Err(format!("The {noun} is {fault}. It is kept as {}.", aside.display())),
                Err(error) => return Err(left_alone(format!("is {fault} and cannot be moved ({error})"))),
            },
        };
        self.path = Some(path);
        loaded
    }

    pub fn save(&self, value: &T) -> Result<(), String> {
        let noun = T::NOUN;
        let path = self.path.as_deref().ok_or(format!("There is nowhere safe to write the {noun}."))?;
        let layout = ron::ser::PrettyConfig::new().depth_limit(2);
        let text = ron::ser::to_string_pretty(value, layout).map_err(io::Error::other);
        text.and_then(|text| platform::replace_file(path, format!("{text}\n").as_bytes(), || Ok(())))
            .map_err(|error| format!("The {noun} cannot be written to {} ({error}).", path.display()))
    }
}

/// The error is a word for the file's new name, and what is wrong with it.
fn parse<T: StoredFormat>(bytes: &[u8]) -> Result<T, (&'static str, String)> {
    let damaged = |problem: Problem| {
        ("damaged", format!("damaged (line {}: {})", problem.position.line, printable(&problem.message)))
    };
    let source = SourceFile::decode(T::NOUN, bytes).map_err(damaged)?;
    match RonReader(&source).parse(&source.text) {
        Ok(FormatVersionField { version }) if version > T::VERSION => {
            Err(("newer", "from a newer Gloam".into()))
        }
        _ => RonReader(&source).parse(&source.text).map_err(damaged),
    }
}

/// Renames `save.ron` to the first free name like `save.ron.damaged-1`.
fn keep_aside(path: &Path, label: &str) -> io::Result<PathBuf> {
    let mut names = (1..10_000).map(|number| path.with_extension(format!("ron.{label}-{number}")));
    let aside = names.find(|name| !platform::exists(name)).ok_or(io::ErrorKind::AlreadyExists)?;
    platform::rename_file(path, &aside).map(|()| aside)
}
