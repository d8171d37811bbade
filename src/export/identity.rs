//! Which game an export is, and so whose saved game it has.

use serde::{Deserialize, Serialize};

use super::stable_hash;
use crate::files::ContentFolder;

const LONGEST_NAME: usize = 20;

#[derive(Clone, Deserialize, Serialize)]
pub struct GameIdentity {
    /// It names the folders of the saved game and the settings.
    pub id: String,
    title: Option<String>,
    /// A hash of where it was exported from.
    source: String,
}

impl GameIdentity {
    /// For a game that has no `id` of its own. `folder`'s paths are absolute.
    pub fn derive(folder: &ContentFolder, title: Option<&str>) -> Self {
        let paths = [&folder.root, &folder.level].map(|path| path.clone().unwrap_or_default());
        let source = stable_hash(&paths.map(|path| path.into_os_string().into_encoded_bytes()).join(&0));
        let name = title.unwrap_or("game").chars().filter(char::is_ascii_alphanumeric).take(LONGEST_NAME);
        let name = String::from_iter(name).to_ascii_lowercase();
        let hash = stable_hash(format!("{source}{}", title.unwrap_or_default()).as_bytes());
        let id = if name.is_empty() { hash } else { format!("{name}-{hash}") };
        Self { id, title: title.map(str::to_owned), source }
    }

    /// Whether exporting this over `earlier` is an update: the game may have moved or changed its title, but
    /// not both.
    pub fn updates(&self, earlier: &Self) -> bool {
        self.source == earlier.source || (self.title.is_some() && self.title == earlier.title)
    }

    pub(super) fn is_folder_name(&self) -> bool {
        !self.id.is_empty() && self.id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
    }
}
