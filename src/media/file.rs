//! One binary file, and what can be wrong with it.

use std::fmt;
use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxBuildHasher;

use super::Picture;

pub const MAX_BINARY_BYTES: u64 = 128 << 20;

/// A file's bytes and what they decode to. It can go to another thread.
pub struct FileContents {
    bytes: Arc<[u8]>,
    hash: u64,
    picture: OnceLock<Result<Arc<Picture>, MediaFault>>,
}

impl FileContents {
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Arc<Self> {
        let bytes = bytes.into();
        Arc::new(Self { hash: FxBuildHasher.hash_one(&bytes), bytes, picture: OnceLock::new() })
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// It is decoded by the first call.
    pub fn picture(&self) -> Result<Arc<Picture>, MediaFault> {
        self.picture.get_or_init(|| Picture::decode(&self.bytes).map(Arc::new)).clone()
    }

    /// Whether [`picture`](Self::picture) has been called.
    pub fn is_decoded(&self) -> bool {
        self.picture.get().is_some()
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let picture = self.picture.get().and_then(|picture| picture.as_ref().ok());
        self.bytes.len() + picture.map_or(0, |picture| 4 * picture.pixel_count())
    }
}

impl PartialEq for FileContents {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

/// Cheap to clone and to compare.
#[derive(Clone, PartialEq)]
pub struct BinaryFile {
    /// The path as the user knows it, such as `assets/sprites/bat.png`.
    pub name: Rc<str>,
    pub contents: Arc<FileContents>,
}

impl BinaryFile {
    pub fn bytes(&self) -> &Arc<[u8]> {
        &self.contents.bytes
    }

    /// Of the bytes alone.
    pub fn hash(&self) -> u64 {
        self.contents.hash
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum MediaFault {
    /// With the tail of a message that names a file like it, or nothing.
    Missing(String),
    /// What follows the file's name in a message, such as "is empty".
    Unusable(String),
    /// The same for a file that may well be sound, but is of a kind that Gloam does not read.
    Unsupported(String),
}

/// It is shown as the whole cause of a problem, and whoever asked for the file knows the place.
#[derive(Clone, Debug, PartialEq)]
pub struct MediaError {
    pub name: Rc<str>,
    pub fault: MediaFault,
}

impl MediaError {
    pub fn is_missing(&self) -> bool {
        matches!(self.fault, MediaFault::Missing(_))
    }
}

impl fmt::Display for MediaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fault {
            MediaFault::Missing(hint) => write!(f, "there is no file `{}`{hint}", self.name),
            MediaFault::Unusable(cause) | MediaFault::Unsupported(cause) => {
                write!(f, "`{}` {cause}", self.name)
            }
        }
    }
}
