//! Which game a file belongs to. The editor's root may be a game's folder, be inside one, or hold several.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use super::Event;
use super::checker::Checker;
use super::game::Game;
use super::uri::{path_of_uri, uri_of_path};
use crate::content::LoadOptions;
use crate::files::tuning_file_in;
use crate::platform;

const PARTS: [&str; 3] = ["scripts", "levels", "assets"];

pub struct Workspace {
    pub games: Vec<Game>,
    options: LoadOptions,
    events: Sender<Event>,
}

impl Workspace {
    pub fn new(options: LoadOptions, events: Sender<Event>) -> Self {
        Self { games: Vec::new(), options, events }
    }

    /// Starts to check the game that this folder is, or is in, if there is one.
    pub fn add_root(&mut self, uri: &str) -> io::Result<()> {
        let Some(folder) = to_path(uri) else { return Ok(()) };
        let has = |part, extension| {
            platform::list_files(&folder.join(part), 0)
                .iter()
                .any(|file| file.extension() == Some(OsStr::new(extension)))
        };
        let has_parts = has("scripts", "rhai") || has("levels", "ron");
        let is_game = |root: &&Path| (*root == folder && has_parts) || tuning_file_in(root).is_some();
        if let Some(root) = folder.ancestors().find(is_game) {
            self.game_at(root, uri, &folder)?;
        }
        Ok(())
    }

    /// A file's game, and its name there. `None` for a file that is in no game's `scripts`, `levels` or `assets`.
    pub fn find(&mut self, uri: &str) -> io::Result<Option<(&mut Game, String)>> {
        let Some(path) = to_path(uri) else { return Ok(None) };
        let parts = path.ancestors().skip(1).filter(|folder| PARTS.iter().any(|part| folder.ends_with(part)));
        let roots: Vec<_> = parts.filter_map(Path::parent).collect();
        let is_game = |root: &&&Path| self.index_of(root).is_some() || tuning_file_in(root).is_some();
        let Some(root) = roots.iter().find(is_game).or(roots.first()) else { return Ok(None) };
        let name: Vec<_> = path.iter().skip(root.iter().count()).map(|part| part.to_string_lossy()).collect();
        Ok(Some((self.game_at(root, uri, &path)?, name.join("/"))))
    }

    fn index_of(&self, root: &Path) -> Option<usize> {
        let same = self.games.iter().position(|game| game.root == root);
        same.or_else(|| {
            let root = platform::canonical_path(root);
            self.games.iter().position(|game| platform::canonical_path(&game.root) == root)
        })
    }

    /// `uri` is that of `path`, which is in `root`.
    fn game_at(&mut self, root: &Path, uri: &str, path: &Path) -> io::Result<&mut Game> {
        let index = self.index_of(root).unwrap_or(self.games.len());
        if index == self.games.len() {
            let depth = path.iter().count() - root.iter().count();
            let spelt = uri.trim_end_matches('/').rsplitn(depth + 1, '/').last();
            let spelt = spelt.filter(|spelt| to_path(spelt).as_deref() == Some(root));
            let checker = Checker::start(index, root, &self.options, self.events.clone())?;
            self.games.push(Game::new(
                root.into(),
                spelt.map_or_else(|| to_uri(root), String::from),
                checker,
            ));
        }
        Ok(&mut self.games[index])
    }
}

fn to_path(uri: &str) -> Option<PathBuf> {
    path_of_uri(uri, cfg!(windows)).map(PathBuf::from)
}

pub fn to_uri(path: &Path) -> String {
    let path = platform::absolute(path).unwrap_or_else(|_| path.into());
    uri_of_path(&path.to_string_lossy(), cfg!(windows))
}
