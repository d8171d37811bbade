//! Every file of a game, wherever it is, collected into memory under the path that it has in an export.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{ExportError, Launch, MIRROR_FOLDER};
use crate::files::{ContentFolder, Mirror, built_in_game, with_slashes};
use crate::media::MAX_BINARY_BYTES;
use crate::platform;

/// A folder that is empty means no scripts or no rooms, and one that is missing means the built-in ones.
const PLACEHOLDER: &str = ".keep";

/// It knows nothing of where it will be written, or of what will play it.
pub struct GatheredGame {
    /// By their paths from the export's folder.
    pub files: BTreeMap<String, Vec<u8>>,
    pub launch: Launch,
    /// The files that they are copies of.
    pub originals: Vec<PathBuf>,
}

/// `folder`'s paths are absolute, and it has been checked, so that it knows which images the game asks for.
pub fn gather(folder: &mut ContentFolder) -> Result<GatheredGame, ExportError> {
    let mut originals = [folder.paths_read(), folder.media_paths()].concat();
    originals.sort();
    originals.dedup();
    let folders = originals.iter().filter_map(|file| file.parent()).chain(folder.root.as_deref());
    let mirror = Mirror::enclosing(MIRROR_FOLDER.into(), folders);
    let place_of = |original: &Path| {
        let place = mirror.place_of(original);
        place
            .to_str()
            .map(|_| with_slashes(&place))
            .ok_or_else(|| ExportError::NotUnicode(original.to_owned()))
    };
    let mut copies: BTreeMap<String, (&Path, Vec<u8>)> = BTreeMap::new();
    for original in &originals {
        let bytes = match platform::read_file(original, MAX_BINARY_BYTES) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Err(ExportError::Read(original.clone(), ErrorKind::NotFound.into())),
            // The check has passed, so the game does without it.
            Err(error) if error.kind() == ErrorKind::FileTooLarge => continue,
            Err(error) => return Err(ExportError::Read(original.clone(), error)),
        };
        let place = place_of(original)?;
        if let Some((other, _)) = copies.get(&place).filter(|(_, other)| *other != bytes) {
            return Err(ExportError::SamePlace(original.clone(), other.into()));
        }
        copies.insert(place, (original, bytes));
    }
    let mut files: BTreeMap<_, _> = copies.into_iter().map(|(place, (_, bytes))| (place, bytes)).collect();
    let dir = match &folder.root {
        Some(root) => {
            let dir = place_of(root)?;
            for part in ["scripts", "levels", "assets"] {
                let prefix = format!("{dir}/{part}/");
                let is_own = part == "assets" || platform::is_dir(&root.join(part));
                if is_own && !files.keys().any(|place| place.starts_with(&prefix)) {
                    files.insert(prefix + PLACEHOLDER, Vec::new());
                }
            }
            dir
        }
        None => {
            // Beside the files of `--level`, if there are any, and not among them.
            let dir = if files.is_empty() { MIRROR_FOLDER } else { "built-in" };
            files.extend(
                built_in_game().into_iter().map(|(key, bytes)| (format!("{dir}/{key}"), bytes.to_vec())),
            );
            dir.to_owned()
        }
    };
    let level = folder.level.as_deref().map(place_of).transpose()?;
    let launch =
        Launch { dir, level, room: folder.room.clone(), mirror_depth: mirror.depth, ..Launch::default() };
    Ok(GatheredGame { files, launch, originals })
}
