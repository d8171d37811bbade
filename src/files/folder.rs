//! The game's folder, read into [`Sources`].

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use super::disk::{folder_of, key_of, list, stem};
use super::levels::{LevelCache, LevelFileKind};
use super::{MAX_TEXT_BYTES, built_in, read_source};
use crate::content::{GameSources, TUNING_FILE};
use crate::diagnostic::{Problem, SourceFile};

const TESTS: &str = "scripts/tests/";
const SUBFOLDER_DEPTH: u32 = 4;

type SourceFiles = BTreeMap<String, Result<SourceFile, Problem>>;

pub struct ContentFolder {
    /// `None` is the built-in copy.
    root: Option<PathBuf>,
    level: Option<PathBuf>,
    room: Option<String>,
    /// Which of `scripts` and `levels` the folder has had. One that goes missing later is not replaced.
    owned: BTreeSet<&'static str>,
    levels: LevelCache,
}

impl ContentFolder {
    /// `dir`, else the nearest folder at or above the working directory that has a tuning file, else the
    /// built-in copy. `level` is a room to play in place of the folder's own.
    pub fn find(dir: Option<&Path>, level: Option<&Path>) -> Self {
        let nearest = || {
            let here = std::env::current_dir().ok()?;
            here.ancestors().find(|folder| tuning_file_in(folder).is_some()).map(Path::to_owned)
        };
        let root = dir.map(Path::to_owned).or_else(nearest);
        Self {
            root,
            level: level.map(Path::to_owned),
            room: None,
            owned: BTreeSet::new(),
            levels: LevelCache::default(),
        }
    }

    /// Starts in the room of that name, in any letter case, instead of the first.
    pub fn starting_in(self, room: Option<String>) -> Self {
        Self { room, ..self }
    }

    pub fn room(&self) -> Option<&str> {
        self.room.as_deref()
    }

    /// `None` for the built-in copy.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    pub fn level(&self) -> Option<&Path> {
        self.level.as_deref()
    }

    pub fn read(&mut self) -> GameSources {
        let mut sources = GameSources::default();
        let mut texts = self.read_part("assets", |key| !key.ends_with(".ldtk") && !key.ends_with(".ldtkl"));
        let lacked = |key: &&String| self.root.as_ref().is_some_and(|root| !root.join(key).is_file());
        sources.built_in_assets = texts.keys().filter(lacked).map(|key| key.as_str().into()).collect();
        texts.append(&mut self.read_part("scripts", |key| key.ends_with(".rhai") && !key.starts_with(TESTS)));
        for (key, text) in texts {
            match text {
                Ok(source) => drop(sources.files.insert(key, source)),
                Err(problem) => sources.unreadable.push(problem),
            }
        }
        self.levels.begin();
        if let Some(level) = self.level.clone() {
            let mut spare = GameSources { files: sources.files.clone(), ..GameSources::default() };
            self.read_levels(&mut spare);
            sources.unused_rooms.extend(spare.rooms.into_values());
            let shown = |path: &Path| display_path(self.root.as_deref(), path);
            let start = self.levels.add_world(&level, shown, &mut sources);
            sources.start = (start.unwrap_or_else(|| stem(&level)), shown(&level));
        } else {
            sources.start = self.read_levels(&mut sources);
        }
        if let Some(room) = &self.room {
            let alike = sources.rooms.keys().find(|name| name.to_lowercase() == room.to_lowercase());
            sources.start.0 = alike.filter(|_| !sources.rooms.contains_key(room)).unwrap_or(room).clone();
        }
        sources
    }

    /// The behaviour tests.
    pub fn read_tests(&mut self) -> Vec<Result<SourceFile, Problem>> {
        let is_test = |key: &str| key.starts_with(TESTS) && key.ends_with(".rhai");
        self.read_part("scripts", is_test).into_values().collect()
    }

    /// The folders that hold what [`read`](Self::read) reads, each with whether its subfolders do too.
    pub(super) fn watched_folders(&self) -> Vec<(PathBuf, bool)> {
        let parts = self.root.iter().flat_map(|root| {
            [("", false), ("scripts", true), ("assets", true), ("levels", false)]
                .map(|(part, deep)| (root.join(part), deep))
        });
        let levels = self
            .level
            .iter()
            .map(|level| folder_of(level).to_owned())
            .chain(self.levels.level_folders.iter().cloned());
        parts.chain(levels.map(|folder| (folder, false))).collect()
    }

    /// The wanted files of one top folder, with the built-in ones that stand in for what it lacks.
    fn read_part(&mut self, top: &'static str, wanted: impl Fn(&str) -> bool) -> SourceFiles {
        let folder = self.own_part(top);
        let mut texts = SourceFiles::new();
        for (folder, file) in folder
            .iter()
            .flat_map(|folder| list(folder, SUBFOLDER_DEPTH).into_iter().map(move |file| (folder, file)))
        {
            let shown = Path::new(top).join(&file);
            if let Some(key) = key_of(&shown).filter(|key| wanted(key)) {
                let name = shown.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                texts.extend(read_source(&folder.join(file), &name, MAX_TEXT_BYTES).map(|text| (key, text)));
            }
        }
        if folder.is_none() || top == "assets" {
            for (key, bytes) in
                built_in::files().into_iter().filter(|(key, _)| key.starts_with(top) && wanted(key))
            {
                texts.entry(key).or_insert_with_key(|key| SourceFile::decode(key, bytes));
            }
        }
        texts
    }

    /// The folder's own rooms. Returns the one that the game starts in, and its file.
    fn read_levels(&mut self, sources: &mut GameSources) -> (String, String) {
        let mut start = ("start".to_owned(), "levels/start.ron".to_owned());
        let Some(folder) = self.own_part("levels") else {
            let built_in = built_in::files().into_iter().filter(|(key, _)| key.starts_with("levels/"));
            for source in built_in.filter_map(|(key, bytes)| SourceFile::decode(&key, bytes).ok()) {
                let name = stem(Path::new(&*source.name));
                sources.rooms.insert(name.clone(), self.levels.room(&name, source));
            }
            return start;
        };
        let files = list(&folder, 0);
        for sort in [LevelFileKind::Room, LevelFileKind::Project] {
            for file in files.iter().filter(|file| LevelFileKind::of(file) == Some(sort)) {
                let (name, had_start) =
                    (format!("levels/{}", file.display()), sources.rooms.contains_key("start"));
                let first = self.levels.add(sort, &folder.join(file), &name, sources);
                if stem(file) == "start" && !had_start {
                    start = (first.unwrap_or(start.0), name);
                }
            }
        }
        start
    }

    /// One of the top folders, if it is there or has been.
    fn own_part(&mut self, top: &'static str) -> Option<PathBuf> {
        let folder = self.root.as_ref()?.join(top);
        if folder.is_dir() {
            self.owned.insert(top);
        }
        self.owned.contains(top).then_some(folder)
    }
}

/// A game folder's own tuning file, whatever the case of its extension.
pub fn tuning_file_in(folder: &Path) -> Option<PathBuf> {
    let mut files = list(&folder.join("assets"), 0).into_iter().map(|file| Path::new("assets").join(file));
    files.rfind(|file| key_of(file).as_deref() == Some(TUNING_FILE)).map(|file| folder.join(file))
}

/// A path as messages show it: from the game's folder, if it is inside.
fn display_path(root: Option<&Path>, path: &Path) -> String {
    let inside = || {
        let (root, path) = (std::path::absolute(root?).ok()?, std::path::absolute(path).ok()?);
        path.strip_prefix(root).map(Path::to_owned).ok()
    };
    inside().as_deref().unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

impl fmt::Display for ContentFolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.root {
            Some(root) => write!(f, "the game folder {}", root.display()),
            None => f.write_str("the built-in game folder (`gloam new DIR` writes it out for editing)"),
        }
    }
}
