//! Small files that outlast the game. One is replaced whole or not at all, and what this game has not
//! read, or cannot understand, is never written over.

use std::io;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Problem, RonReader, SourceFile, printable};
use crate::platform::{self, FileLock, Instant};

pub(super) const MAX_STORED_BYTES: u64 = 64 << 20;
/// A game that has been writing for longer than this has been stopped, and is not waited for.
const LONGEST_WRITE: Duration = Duration::from_secs(2);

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
    /// What this game last read or wrote.
    known: Option<Vec<u8>>,
    /// Another game has written it, so it holds more than this game has.
    is_shared: bool,
    format: PhantomData<T>,
}

impl<T: StoredFormat> TypedStorageFile<T> {
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { path, known: None, is_shared: false, format: PhantomData }
    }

    /// `None` if there is no file yet. A damaged or newer file is moved aside, and the error says where.
    pub fn load(&mut self) -> Result<Option<T>, String> {
        let Some(path) = self.path.take() else { return Ok(None) };
        let (noun, shown) = (T::NOUN, path.display());
        let left_alone = |what: String| format!("The {noun} {shown} {what}, so it is left alone.");
        let bytes = platform::read_file(&path, MAX_STORED_BYTES);
        let bytes = bytes.map_err(|error| left_alone(format!("cannot be read ({error})")))?;
        let loaded = match bytes.as_deref().map(parse).transpose() {
            Ok(value) => {
                (self.known, self.is_shared) = (bytes, false);
                Ok(value)
            }
            Err((label, fault)) => match keep_aside(&path, label) {
                Ok(aside) => Err(format!("The {noun} is {fault}. It is kept as {}.", aside.display())),
                Err(error) => return Err(left_alone(format!("is {fault} and cannot be moved ({error})"))),
            },
        };
        self.path = Some(path);
        loaded
    }

    /// Starts the file afresh. Returns what the player should be told, if anything.
    pub fn save(&mut self, value: &T) -> Result<Option<String>, String> {
        let (path, _lock) = self.lock()?;
        let mut notice = None;
        if self.read_if_shared(&path)?.is_some() {
            let aside = keep_aside(&path, "replaced").map_err(cannot_write::<T>(&path))?;
            notice =
                Some(format!("Another game had changed the {}. It is kept as {}.", T::NOUN, aside.display()));
        }
        self.write(&path, value)?;
        self.is_shared = false;
        Ok(notice)
    }

    /// Writes what `make` returns, which is given what is on file if another game has had a hand in that.
    /// Returns what the player should be told, if anything.
    pub fn update(&mut self, make: impl FnOnce(Option<T>) -> T) -> Result<Option<String>, String> {
        let ((path, _lock), noun) = (self.lock()?, T::NOUN);
        let (mut theirs, mut notice) = (None, None);
        if let Some(bytes) = self.read_if_shared(&path)? {
            match parse(&bytes) {
                Ok(value) => {
                    if self.known.as_ref() != Some(&bytes) {
                        notice =
                            Some(format!("Another game has written the {noun} too. The two are combined."));
                    }
                    theirs = Some(value);
                }
                Err((label, fault)) => {
                    let aside = keep_aside(&path, label).map_err(cannot_write::<T>(&path))?;
                    notice = Some(format!("The {noun} is {fault}. It is kept as {}.", aside.display()));
                }
            }
        }
        self.is_shared = theirs.is_some();
        self.write(&path, &make(theirs))?;
        Ok(notice)
    }

    /// So that no other game writes between this one's reading and its writing.
    fn lock(&self) -> Result<(PathBuf, FileLock), String> {
        let path = self.path.clone().ok_or(format!("There is nowhere safe to write the {}.", T::NOUN))?;
        let (lock, began) = (FileLock::open(&path.with_file_name(".writing.lock")), Instant::now());
        while !lock.try_take() && began.elapsed() < LONGEST_WRITE {
            platform::sleep(Duration::from_millis(2));
        }
        Ok((path, lock))
    }

    fn read_if_shared(&self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        let bytes = platform::read_file(path, MAX_STORED_BYTES).map_err(cannot_write::<T>(path))?;
        Ok(if self.is_shared || bytes != self.known { bytes } else { None })
    }

    fn write(&mut self, path: &Path, value: &T) -> Result<(), String> {
        let layout = ron::ser::PrettyConfig::new().depth_limit(2);
        let text = ron::ser::to_string_pretty(value, layout).map_err(io::Error::other);
        let bytes = (text.map_err(cannot_write::<T>(path))? + "\n").into_bytes();
        platform::replace_file(path, &bytes, || Ok(())).map_err(cannot_write::<T>(path))?;
        self.known = Some(bytes);
        Ok(())
    }
}

fn cannot_write<T: StoredFormat>(path: &Path) -> impl FnOnce(io::Error) -> String {
    move |error| format!("The {} cannot be written to {} ({error}).", T::NOUN, path.display())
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
