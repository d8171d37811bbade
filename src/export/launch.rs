//! How an exported game starts. It is part of the manifest's stored format, and of a page's `game.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::files::{ContentFolder, Mirror};
use crate::tuning::TuningOverride;

/// The folder of an export that holds the game's files.
pub const MIRROR_FOLDER: &str = "game";
/// Fonts that egui always links in. They would be a tenth of a page's download, so it goes without them.
pub const EMOJI_FONTS: [&str; 2] = ["NotoEmoji-Regular", "emoji-icon-font"];

/// What the command line would otherwise say. Paths are from the export's folder.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Launch {
    pub dir: String,
    pub level: Option<String>,
    pub room: Option<String>,
    pub set: Vec<String>,
    pub has_workbench: bool,
    pub(super) mirror_depth: usize,
}

impl Launch {
    /// For the export in `export`, whose saved game and settings are kept under `id`.
    pub fn content_folder(&self, export: &Path, id: &str) -> ContentFolder {
        let level = self.level.as_ref().map(|level| export.join(level));
        let mut folder = ContentFolder::find(Some(&export.join(&self.dir)), level.as_deref());
        folder.room = self.room.clone();
        folder.mirror = Some(Mirror { folder: export.join(MIRROR_FOLDER), depth: self.mirror_depth });
        folder.export_id = Some(id.to_owned());
        folder
    }

    pub fn overrides(&self) -> Result<Vec<TuningOverride>, String> {
        self.set.iter().map(|set| set.parse()).collect()
    }
}
