//! An exported game's files lie as the originals lay, below one folder, so no file has to be rewritten: a
//! relative path leads where it did, and an absolute one is read as a path inside that folder.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf, Prefix};

#[derive(Clone)]
pub struct Mirror {
    pub folder: PathBuf,
    /// It stands for the original folder that has this many names in its path.
    pub depth: usize,
}

impl Mirror {
    /// The deepest that holds all these folders, and each that they pass on their way up through `..`.
    pub fn enclosing<'a>(folder: PathBuf, originals: impl IntoIterator<Item = &'a Path>) -> Self {
        let mut shared: Option<Vec<OsString>> = None;
        for original in originals {
            let turns = original.ancestors().filter(|path| path.ends_with(".."));
            for names in turns.chain([original]).map(names_of) {
                let shared = shared.get_or_insert_with(|| names.clone());
                shared.truncate(shared.iter().zip(&names).take_while(|(a, b)| a == b).count());
            }
        }
        Self { folder, depth: shared.map_or(0, |names| names.len()) }
    }

    /// Where the copy is of what was at an absolute path.
    pub fn place_of(&self, original: &Path) -> PathBuf {
        let mut place = self.folder.clone();
        place.extend(names_of(original).into_iter().skip(self.depth));
        place
    }
}

/// The file that a file in `folder` refers to as `reference`. Every such path goes through here.
pub(super) fn follow(mirror: Option<&Mirror>, folder: &Path, reference: &str) -> PathBuf {
    match mirror.and_then(|mirror| Some((mirror, folder.strip_prefix(&mirror.folder).ok()?))) {
        None => folder.join(reference),
        Some((mirror, _)) if Path::new(reference).has_root() => mirror.place_of(Path::new(reference)),
        Some((mirror, inside)) => mirror.folder.join(PathBuf::from_iter(names_of(&inside.join(reference)))),
    }
}

/// With each `..` undone, and a drive as one more folder.
fn names_of(path: &Path) -> Vec<OsString> {
    let mut names = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => names.push(name.to_owned()),
            Component::ParentDir => _ = names.pop(),
            Component::Prefix(prefix) => names.push(match prefix.kind() {
                Prefix::Disk(letter) | Prefix::VerbatimDisk(letter) => char::from(letter).to_string().into(),
                _ => "network".into(),
            }),
            Component::RootDir | Component::CurDir => {}
        }
    }
    names
}
