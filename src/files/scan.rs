//! A hash of the text of every file that the game may read. It is taken aside, so that a folder of any size
//! can be watched.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use futures_lite::future::yield_now;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::media::MediaOnDisk;
use super::read::{list, list_json};
use super::{MAX_LEVEL_BYTES, read_source};
use crate::diagnostic::SourceFile;
use crate::platform::{self, FileStamp};

/// A clock can be too coarse to tell two saves apart, so a stamp is trusted only once it is this old.
pub(super) const SETTLED_AGE: Duration = Duration::from_secs(3);
/// A file of this size is not read again until its stamp changes, even after a report of a change.
const LARGE_FILE_BYTES: u64 = 64 * 1024;

#[derive(Default)]
pub(super) struct ScanTargets {
    /// Each with how many levels of subfolders count.
    pub folders: Vec<(PathBuf, usize)>,
    /// Where any JSON file may be a map.
    pub json_folder: Option<PathBuf>,
    /// Those that a listing would leave out for their names.
    pub files: Vec<PathBuf>,
    pub media: MediaOnDisk,
}

#[derive(Default)]
pub(super) struct FolderScan {
    files: FxHashMap<PathBuf, ScannedFile>,
    pub media: MediaOnDisk,
    /// From the scan before it, or for media from the last reading.
    pub differs: bool,
}

#[derive(Clone, Copy)]
struct ScannedFile {
    stamp: FileStamp,
    is_settled: bool,
    /// `None` if it cannot be read as text.
    hash: Option<u64>,
}

impl FolderScan {
    /// `was_reported` is whether the system has told of a change, which may have left a file's stamp as it was.
    pub async fn take(targets: ScanTargets, before: Arc<Self>, was_reported: bool) -> Self {
        let (mut paths, mut scan) = (targets.files, Self::default());
        for (folder, depth) in targets.folders {
            paths.extend(list(&folder, depth).into_iter().map(|file| folder.join(file)));
        }
        if let Some(folder) = targets.json_folder {
            paths.extend(list_json(&folder).into_iter().map(|file| folder.join(file)));
        }
        for path in paths {
            yield_now().await;
            let (Some(stamp), old) = (platform::file_stamp(&path), before.files.get(&path)) else { continue };
            let trusts_stamp = !was_reported || stamp.bytes >= LARGE_FILE_BYTES;
            let file = match old {
                Some(&old) if trusts_stamp && old.stamp == stamp && old.is_settled && old.hash.is_some() => {
                    old
                }
                _ => {
                    let is_settled = stamp.age() > SETTLED_AGE;
                    let source = read_source(&path, "", MAX_LEVEL_BYTES).and_then(Result::ok);
                    ScannedFile { stamp, is_settled, hash: source.as_ref().map(text_hash) }
                }
            };
            scan.differs |= old.is_none_or(|old| (old.stamp, old.hash) != (stamp, file.hash));
            scan.files.insert(path, file);
        }
        scan.differs |= scan.files.len() != before.files.len();
        scan.media = targets.media.rescan(&before.media).await;
        scan.differs |= scan.media.differs_from(&targets.media);
        scan
    }

    pub fn hash_of(&self, path: &Path) -> Option<u64> {
        self.files.get(path)?.hash
    }
}

pub(super) fn text_hash(source: &SourceFile) -> u64 {
    FxBuildHasher.hash_one(&source.text)
}
