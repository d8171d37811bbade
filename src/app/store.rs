//! Small files that outlast the game. One is replaced whole or not at all, and one that cannot be
//! understood is never written over.

use std::fs::{self, File};
use std::io::{self, Read};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{RonReader, SourceFile, printable};
use crate::files::replace_whole;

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
        let noun = T::NOUN;
        let Some(path) = self.path.clone() else { return Ok(None) };
        let mut bytes = Vec::new();
        match File::open(&path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => {
                self.path = None;
                return Err(format!(
                    "The {noun} {} cannot be read ({error}), so it is left alone.",
                    path.display()
                ));
            }
            Ok(_) => {}
        }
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
                format!(
                    "The {noun} {} is {fault} and cannot be moved ({error}), so it is left alone.",
                    path.display()
                )
            }
        })
    }

    pub fn save(&self, value: &T) -> Result<(), String> {
        let noun = T::NOUN;
        let path =
            self.path.as_deref().ok_or_else(|| format!("There is nowhere safe to write the {noun}."))?;
        let layout = ron::ser::PrettyConfig::new().depth_limit(2);
        let text = ron::ser::to_string_pretty(value, layout).map_err(io::Error::other);
        text.and_then(|text| replace_whole(path, format!("{text}\n").as_bytes(), || Ok(())))
            .map_err(|error| format!("The {noun} cannot be written to {} ({error}).", path.display()))
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn keep_aside(path: &Path, label: &str) -> io::Result<PathBuf> {
    let mut names = (1..10_000).map(|number| with_suffix(path, &format!(".{label}-{number}")));
    let aside = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &aside).map(|()| aside)
}
