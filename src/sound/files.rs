//! The files in `assets/sounds/`, and what their names make of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::playback::SoundFile;
use crate::content::Content;
use crate::creature::AlertLevel;
use crate::diagnostic::composed;
use crate::media::{BinaryFile, Media, MediaError};

const PICKUP_CUE: &str = "ember";
pub(super) const FOLDER: &str = "sounds";
pub(super) const MUSIC: &str = "music";
pub(super) const WON_MUSIC: &str = "music_won";
pub(super) const AMBIENCE_PREFIX: &str = "ambience_";
pub(super) const MOODS: [AlertLevel; 3] = [AlertLevel::Calm, AlertLevel::Suspicious, AlertLevel::Hunting];

/// A file is read only when it is asked for.
#[derive(Clone, Default)]
pub struct SoundFiles {
    pub(super) media: Media,
    /// Paths from the folder, by name. Of those with one name, the first is played.
    pub(super) paths: BTreeMap<String, Vec<String>>,
}

impl SoundFiles {
    pub fn list(content: &Content) -> Self {
        let mut paths = BTreeMap::<_, Vec<_>>::new();
        for path in content.media.list(FOLDER) {
            if let Some(name) = name_of(&path) {
                paths.entry(name).or_default().push(path);
            }
        }
        // The cue keeps its name in a game that has renamed the pickup.
        if let Some(own) = paths.get(&content.game.pickup.name.to_lowercase()) {
            let first = own[..1].to_vec();
            paths.entry(PICKUP_CUE.to_owned()).or_insert(first);
        }
        Self { media: content.media.clone(), paths }
    }

    pub fn has(&self, name: &str) -> bool {
        self.paths.contains_key(&name.to_lowercase())
    }

    pub fn get(&self, name: &str) -> Option<SoundFile> {
        let file = self.read(self.paths.get(&name.to_lowercase())?.first()?).ok()?;
        Some(SoundFile { bytes: Arc::clone(file.bytes()), hash: file.hash() })
    }

    /// By its path from the folder.
    pub(super) fn read(&self, path: &str) -> Result<BinaryFile, MediaError> {
        self.media.asset(&format!("{FOLDER}/{path}"))
    }
}

/// A sound's name is its file's, in lower case, less its folder and its ending.
fn name_of(path: &str) -> Option<String> {
    let file = composed(path.rsplit('/').next()?).to_lowercase();
    file.strip_suffix(".wav").or(file.strip_suffix(".ogg")).map(str::to_owned)
}

/// Such as `guard_hunting` or `music_calm`.
pub(super) fn name_in_mood(name: &str, mood: AlertLevel) -> String {
    format!("{name}_{}", mood.name())
}
