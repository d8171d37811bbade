//! The game's folder, read into [`GameSources`].

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::levels::{LevelCache, level_files};
use super::media::MediaCache;
use super::read::{folder_of, is_map_file, key_of, list, stem, with_slashes};
use super::scan::{FolderScan, ScanTargets};
use super::{MAX_TEXT_BYTES, Mirror, UnsavedFiles, built_in};
use crate::content::{GAME_FILE, GameInfo, GameSources, GraphCache, MUSIC_FILE, TUNING_FILE};
use crate::diagnostic::{Problem, SourceFile, did_you_mean_or_list, has_errors};
use crate::platform;

const TESTS: &str = "scripts/tests/";
/// These turn on what is off by default, so a folder without them goes without.
const NEVER_INHERITED: [&str; 3] = [TUNING_FILE, MUSIC_FILE, GAME_FILE];
pub(super) const SUBFOLDER_DEPTH: usize = 4;

#[derive(Default)]
pub struct ContentFolder {
    /// `None` is the built-in copy.
    pub root: Option<PathBuf>,
    /// A room or a project to play in place of the folder's own.
    pub level: Option<PathBuf>,
    /// The room to start in, in any letter case, instead of the first.
    pub room: Option<String>,
    /// For an exported game: where its copies are, and what its saved game and settings are kept under.
    pub mirror: Option<Mirror>,
    pub export_id: Option<String>,
    /// Which of `scripts` and `levels` the folder has had. One that goes missing later is not replaced.
    pub(super) own_parts: BTreeSet<&'static str>,
    pub(super) unsaved: UnsavedFiles,
    pub(super) media: MediaCache,
    levels: LevelCache,
    graphs: GraphCache,
}

impl ContentFolder {
    /// `dir`, else the nearest folder at or above the working directory that has a tuning file, else the
    /// built-in copy.
    pub fn find(dir: Option<&Path>, level: Option<&Path>) -> Self {
        let nearest = || {
            let here = platform::current_dir().ok()?;
            here.ancestors().find(|folder| tuning_file_in(folder).is_some()).map(Path::to_owned)
        };
        let root = dir.map(Path::to_owned).or_else(nearest);
        Self { root, level: level.map(Path::to_owned), ..Self::default() }
    }

    pub fn read(&mut self) -> GameSources {
        self.read_changed(Arc::default())
    }

    /// The same, without reading again the levels that `scan` shows to be as they were.
    pub(super) fn read_changed(&mut self, scan: Arc<FolderScan>) -> GameSources {
        let mut sources = GameSources { graphs: self.graphs.clone(), ..GameSources::default() };
        let mut files = self.read_part("assets", |key| !is_map_file(key));
        if let Some(root) = &self.root {
            let missing = files.keys().filter(|key| !platform::is_file(&root.join(key)));
            sources.built_in_assets = missing.map(|key| key.as_str().into()).collect();
        }
        files.append(&mut self.read_part("scripts", |key| key.ends_with(".rhai") && !key.starts_with(TESTS)));
        for (key, file) in files {
            match file {
                Ok(source) => _ = sources.files.insert(key, source),
                Err(problem) => sources.unreadable.push(problem),
            }
        }
        self.levels.begin(Arc::clone(&scan), self.unsaved.clone());
        if let Some(level) = self.level.clone() {
            let mut unused = GameSources { files: sources.files.clone(), ..GameSources::default() };
            self.read_levels(&mut unused);
            sources.unused_rooms.extend(unused.rooms.into_values());
            let name_of = |path: &Path| display_path(self.root.as_deref(), path);
            let start = self.levels.add_world(&level, name_of, &mut sources);
            sources.start = (start.unwrap_or_else(|| stem(&level)), name_of(&level));
        } else {
            sources.start = self.read_levels(&mut sources);
        }
        if let Some(room) = &self.room {
            let alike = || sources.rooms.keys().filter(|name| name.to_lowercase() == room.to_lowercase());
            sources.start.0 = alike().find(|name| *name == room).or(alike().next()).unwrap_or(room).clone();
        }
        sources.media =
            self.media.read(&scan.media, self.root.clone(), self.mirror.clone(), self.levels.paths_by_name());
        sources
    }

    /// As much of `assets/game.ron` as is sound. What is not is reported when the game loads.
    pub fn game_info(&mut self) -> GameInfo {
        let file = self.read_part("assets", |key| key == GAME_FILE).remove(GAME_FILE);
        GameInfo::read(file.and_then(Result::ok).as_ref(), &mut Vec::new())
    }

    /// The behaviour tests.
    pub fn read_tests(&mut self) -> Vec<Result<SourceFile, Problem>> {
        let is_test = |key: &str| key.starts_with(TESTS) && key.ends_with(".rhai");
        self.read_part("scripts", is_test).into_values().collect()
    }

    /// Where a file of the last reading is, by its name in messages. `None` for a built-in one.
    pub fn path_of(&self, name: &str) -> Option<PathBuf> {
        if let Some(path) = self.levels.path_of(name) {
            return Some(path.to_owned());
        }
        let (part, _) = name.split_once('/')?;
        // Assets are built in one by one, and scripts or rooms all together.
        let is_own = part == "assets" || self.own_parts.contains(part);
        if is_own { Some(self.root.as_ref()?.join(name)) } else { None }
    }

    /// All that [`read`](Self::read) reads.
    pub(super) fn scan_targets(&self) -> ScanTargets {
        let mut folders = Vec::new();
        if let Some(root) = &self.root {
            let parts = [("scripts", SUBFOLDER_DEPTH), ("assets", SUBFOLDER_DEPTH), ("levels", 0)];
            folders.extend(parts.map(|(part, depth)| (root.join(part), depth)));
        }
        let others = self
            .level
            .as_deref()
            .map(folder_of)
            .into_iter()
            .chain(self.levels.level_folders.iter().map(|it| &**it));
        for folder in others {
            if folders.iter().all(|(known, _)| known != folder) {
                folders.push((folder.to_owned(), 0));
            }
        }
        let json_folder = self.root.as_ref().map(|root| root.join("levels"));
        ScanTargets { folders, json_folder, files: self.levels.odd_files.clone(), media: self.media.seen() }
    }

    /// The wanted files of `scripts` or `assets` by key, with the built-in ones for what it lacks.
    fn read_part(
        &mut self,
        part: &'static str,
        wanted: fn(&str) -> bool,
    ) -> BTreeMap<String, Result<SourceFile, Problem>> {
        let folder = self.own_part(part);
        let mut files = BTreeMap::new();
        if let Some(folder) = &folder {
            for file in self.unsaved.list(folder, SUBFOLDER_DEPTH) {
                let name = Path::new(part).join(&file);
                let Some(key) = key_of(&name).filter(|key| wanted(key)) else { continue };
                if let Some(source) =
                    self.unsaved.read_source(&folder.join(file), &with_slashes(&name), MAX_TEXT_BYTES)
                {
                    files.insert(key, source);
                }
            }
        }
        if folder.is_none() || part == "assets" {
            let is_inherited = |key: &str| self.root.is_none() || !NEVER_INHERITED.contains(&key);
            for (key, bytes) in
                built_in::files(part).into_iter().filter(|(key, _)| wanted(key) && is_inherited(key))
            {
                files.entry(key).or_insert_with_key(|key| SourceFile::decode(key, bytes));
            }
        }
        files
    }

    /// The folder's own rooms. Returns the one that the game starts in, and its file.
    fn read_levels(&mut self, sources: &mut GameSources) -> (String, String) {
        let mut start = ("start".to_owned(), "levels/start.ron".to_owned());
        let Some(folder) = self.own_part("levels") else {
            let files = built_in::files("levels");
            for source in files.iter().flat_map(|(key, bytes)| SourceFile::decode(key, bytes)) {
                let name = stem(Path::new(&*source.name));
                sources.rooms.insert(name.clone(), self.levels.room(&name, source));
            }
            return start;
        };
        let mut has_start = false;
        for (kind, file) in level_files(&folder, &self.unsaved) {
            let (path, name) = (folder.join(&file), format!("levels/{}", file.display()));
            if self.levels.passes_over(&path, &name, sources) {
                continue;
            }
            let is_start = stem(&file) == "start" && !sources.rooms.contains_key("start") && !has_start;
            let first = self.levels.add(kind, &path, &name, sources);
            if is_start {
                (start, has_start) = ((first.unwrap_or(start.0), name), true);
            }
        }
        start
    }

    /// `scripts`, `levels` or `assets`, if it is there or has been.
    fn own_part(&mut self, part: &'static str) -> Option<PathBuf> {
        let folder = self.root.as_ref()?.join(part);
        if platform::is_dir(&folder) || self.unsaved.has_any_in(&folder) {
            self.own_parts.insert(part);
        }
        self.own_parts.contains(part).then_some(folder)
    }
}

/// A game folder's own tuning file, whatever the case of its extension.
pub fn tuning_file_in(folder: &Path) -> Option<PathBuf> {
    let mut files = list(&folder.join("assets"), 0).into_iter().map(|file| Path::new("assets").join(file));
    files.rfind(|file| key_of(file).as_deref() == Some(TUNING_FILE)).map(|file| folder.join(file))
}

/// Why the room that was asked for cannot be started in. A file that cannot be read may be the one that has
/// the room, and has an error of its own.
pub fn missing_start_room(sources: &GameSources) -> Option<String> {
    let wanted = &sources.start.0;
    if sources.rooms.contains_key(wanted) || sources.has_broken_project() || has_errors(&sources.unreadable) {
        return None;
    }
    let hint = did_you_mean_or_list(wanted, sources.rooms.keys().map(String::as_str));
    Some(format!("there is no room `{wanted}`{hint}"))
}

/// A path as messages show it: from the game's folder, if it is inside.
fn display_path(root: Option<&Path>, path: &Path) -> String {
    let inside = || {
        let (root, path) = (platform::absolute(root?).ok()?, platform::absolute(path).ok()?);
        path.strip_prefix(root).map(Path::to_owned).ok()
    };
    with_slashes(inside().as_deref().unwrap_or(path))
}

impl fmt::Display for ContentFolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.root {
            Some(root) => write!(f, "the game folder {}", root.display()),
            None => f.write_str("the built-in game folder (`gloam new DIR` writes it out for editing)"),
        }
    }
}
