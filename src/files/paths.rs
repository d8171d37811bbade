//! Which files on disk a game is read from.

use std::path::{Path, PathBuf};

use super::ContentFolder;
use super::folder::SUBFOLDER_DEPTH;
use super::media::list_media;
use super::read::{key_of, list};
use crate::platform;

/// Each with how deep below it files are read.
const PARTS: [(&str, usize); 3] = [("scripts", SUBFOLDER_DEPTH), ("assets", SUBFOLDER_DEPTH), ("levels", 0)];

impl ContentFolder {
    /// The folder's own files, and those of the `--level` world. It reads them to find out.
    pub fn paths_read(&mut self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(self.level.clone());
        for (folder, depth) in self.parts() {
            paths.extend(list(&folder, depth).into_iter().map(|file| folder.join(file)));
        }
        if let Some(assets) = self.root.as_ref().map(|root| root.join("assets")) {
            paths.extend(list_media(&assets, SUBFOLDER_DEPTH).into_iter().map(|file| assets.join(file)));
        }
        let sources = self.read();
        let rooms = sources.rooms.values().map(|file| &file.source);
        let levels = rooms.chain(sources.projects.iter().flat_map(|project| project.files()));
        let unreadable = sources.unreadable.iter().map(|problem| problem.file.as_str());
        // A name is a path from the game's folder, or else from wherever `--level` is one.
        let level_folder = self.level.as_deref().and_then(Path::parent);
        for name in levels.map(|source| &*source.name).chain(unreadable).map(Path::new) {
            paths.extend(self.root.as_ref().map(|root| root.join(name)));
            if level_folder.is_some_and(|folder| name.starts_with(folder)) {
                paths.push(name.to_owned());
            }
        }
        paths.sort();
        paths.dedup();
        paths.retain(|path| platform::is_file(path));
        paths
    }

    /// The images, sounds and fonts that any reading has been asked for, wherever they are.
    pub fn media_paths(&self) -> Vec<PathBuf> {
        self.media.paths()
    }

    /// Whether a file that was made at this path would be read as a script, a room or an asset.
    pub fn would_read(&self, path: &Path) -> bool {
        let path = platform::resolve_path(path);
        let holds_it = |(folder, depth): (PathBuf, usize)| {
            let inside = path.strip_prefix(platform::canonical_path(&folder));
            inside.is_ok_and(|inside| inside.components().count() <= depth + 1)
        };
        key_of(&path).is_some() && self.parts().any(holds_it)
    }

    fn parts(&self) -> impl Iterator<Item = (PathBuf, usize)> {
        self.root.iter().flat_map(|root| PARTS.map(|(part, depth)| (root.join(part), depth)))
    }
}
