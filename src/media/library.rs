//! The binary files of one reading of a game.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::{BinaryFile, FileContents, MediaError, MediaFault, Picture};

/// For all of a game's files, and again for all that they decode to.
const MAX_TOTAL_BYTES: usize = 1 << 30;

/// Where the files come from. A name is a path with `/`: from the game's folder, or as `--level` has it.
pub trait MediaSource {
    /// The file at `path` from the folder of the level file that is named `referrer`, or else from the game's.
    fn read(&self, referrer: Option<&str>, path: &str) -> Result<Arc<FileContents>, MediaFault>;

    /// The images, sounds and fonts below a folder, as sorted paths from it.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// Cheap to clone. It gives the same answer each time that it is asked for a file.
#[derive(Clone, Default)]
pub struct Media(Rc<Answers>);

#[derive(Default)]
struct Answers {
    source: Option<Box<dyn MediaSource>>,
    revision: u64,
    files: RefCell<BTreeMap<Rc<str>, Result<BinaryFile, MediaError>>>,
    folders: RefCell<BTreeMap<String, Vec<String>>>,
    file_bytes: Cell<usize>,
    /// The hashes of the files that `pixel_bytes` counts.
    decoded: RefCell<BTreeSet<u64>>,
    pixel_bytes: Cell<usize>,
}

impl Media {
    /// `revision` differs from that of an earlier reading if anything that it was asked for has changed.
    pub fn new(source: impl MediaSource + 'static, revision: u64) -> Self {
        Self(Rc::new(Answers { source: Some(Box::new(source)), revision, ..Answers::default() }))
    }

    /// Each file by its path from the game's folder.
    pub fn in_memory<'a>(files: impl IntoIterator<Item = (&'a str, Vec<u8>)>) -> Self {
        let files: BTreeMap<_, _> =
            files.into_iter().map(|(name, bytes)| (name.to_owned(), FileContents::new(bytes))).collect();
        Self::new(files, 0)
    }

    pub fn revision(&self) -> u64 {
        self.0.revision
    }

    /// The file at `path` from `assets/`.
    pub fn asset(&self, path: &str) -> Result<BinaryFile, MediaError> {
        let name = joined_path("assets", path);
        self.file(&name, None, &name)
    }

    /// The file at `path` from the folder of a map's file, which messages call `referrer`.
    pub fn beside(&self, referrer: &str, path: &str) -> Result<BinaryFile, MediaError> {
        self.file(&joined_path(parent_path(referrer), path), Some(referrer), &joined_path("", path))
    }

    /// The images, sounds and fonts below a folder of `assets/`, as sorted paths from that folder.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let list = |name: &String| self.0.source.as_ref().map(|it| it.list(name)).unwrap_or_default();
        self.0.folders.borrow_mut().entry(joined_path("assets", folder)).or_insert_with_key(list).clone()
    }

    pub fn picture(&self, file: &BinaryFile) -> Result<Arc<Picture>, MediaError> {
        let error = |fault| MediaError { name: Rc::clone(&file.name), fault };
        let (mut decoded, total) = (self.0.decoded.borrow_mut(), &self.0.pixel_bytes);
        if total.get() >= MAX_TOTAL_BYTES && !decoded.contains(&file.hash()) {
            return Err(error(over_total("the game's images unpack to")));
        }
        let picture = file.contents.picture().map_err(error)?;
        if decoded.insert(file.hash()) {
            total.set(total.get() + 4 * picture.pixel_count());
        }
        Ok(picture)
    }

    /// An estimate of the memory that it holds beyond what it shares with `other`.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let (own, others) = (self.0.files.borrow(), other.0.files.borrow());
        let unshared = own.iter().filter(|&(name, file)| others.get(name) != Some(file));
        unshared.flat_map(|(_, file)| file).map(|file| file.contents.memory_bytes()).sum()
    }

    fn file(&self, name: &str, referrer: Option<&str>, path: &str) -> Result<BinaryFile, MediaError> {
        let total = &self.0.file_bytes;
        let fetch = |name: &Rc<str>| {
            let read = match &self.0.source {
                None => Err(MediaFault::Missing(String::new())),
                Some(_) if total.get() >= MAX_TOTAL_BYTES => {
                    Err(over_total("the game's images, sounds and fonts come to"))
                }
                Some(source) => source.read(referrer, path),
            };
            let contents = read.map_err(|fault| MediaError { name: Rc::clone(name), fault })?;
            let file = BinaryFile { name: Rc::clone(name), contents };
            total.set(total.get() + file.bytes().len());
            Ok(file)
        };
        self.0.files.borrow_mut().entry(name.into()).or_insert_with_key(fetch).clone()
    }
}

impl PartialEq for Media {
    fn eq(&self, other: &Self) -> bool {
        self.0.revision == other.0.revision
    }
}

impl MediaSource for BTreeMap<String, Arc<FileContents>> {
    fn read(&self, referrer: Option<&str>, path: &str) -> Result<Arc<FileContents>, MediaFault> {
        let name = joined_path(referrer.map_or("", parent_path), path);
        self.get(&name).cloned().ok_or(MediaFault::Missing(String::new()))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.keys()
            .filter_map(|name| Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned()))
            .collect()
    }
}

fn over_total(what: &str) -> MediaFault {
    MediaFault::Unusable(format!("is left out, since {what} over the limit of {} GiB", MAX_TOTAL_BYTES >> 30))
}

/// With its last slash.
pub fn parent_path(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |slash| slash + 1)]
}

/// `path` from `folder`, with `/` and with no `.` or `..` that can be done without.
pub fn joined_path(folder: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    let is_absolute = path.starts_with('/') || path.get(1..3) == Some(":/");
    let whole = if is_absolute || folder.is_empty() { path } else { format!("{folder}/{path}") };
    let mut parts = Vec::new();
    for part in whole.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    format!("{}{}", if whole.starts_with('/') { "/" } else { "" }, parts.join("/"))
}
