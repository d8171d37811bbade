//! The game's folder, read into [`Sources`].

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::disk::{key_of, list};
use super::{MAX_LEVEL_BYTES, MAX_TEXT_BYTES, built_in, read_source};
use crate::content::{MAX_ROOMS, RoomFile, Sources, TUNING_FILE};
use crate::diagnostic::{Problem, Source};

const TESTS: &str = "scripts/tests/";
const SUBFOLDER_DEPTH: u32 = 4;

type Texts = BTreeMap<String, Result<Source, Problem>>;

pub struct Folder {
    /// `None` is the built-in copy.
    root: Option<PathBuf>,
    level: Option<PathBuf>,
    /// Which of `scripts` and `levels` the folder has had. One that goes missing later is not replaced.
    owned: BTreeSet<&'static str>,
    /// The rooms of the last read, by file name, so that an unchanged one is not parsed again.
    rooms: BTreeMap<Rc<str>, Rc<RoomFile>>,
}

impl Folder {
    /// `dir`, else the nearest folder at or above the working directory that has a tuning file, else the
    /// built-in copy. `level` is a room to play in place of the folder's own.
    pub fn find(dir: Option<&Path>, level: Option<&Path>) -> Self {
        let nearest = || {
            let here = std::env::current_dir().ok()?;
            here.ancestors().find(|folder| folder.join(TUNING_FILE).is_file()).map(Path::to_owned)
        };
        let root = dir.map(Path::to_owned).or_else(nearest);
        Self { root, level: level.map(Path::to_owned), owned: BTreeSet::new(), rooms: BTreeMap::new() }
    }

    /// `None` for the built-in copy.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    pub fn level(&self) -> Option<&Path> {
        self.level.as_deref()
    }

    pub fn read(&mut self) -> Sources {
        let mut sources = Sources::default();
        let mut texts = self.texts("assets", SUBFOLDER_DEPTH, MAX_TEXT_BYTES, |_| true);
        let lacked = |key: &&String| self.root.as_ref().is_some_and(|root| !root.join(key).is_file());
        sources.stand_ins = texts.keys().filter(lacked).map(|key| key.as_str().into()).collect();
        texts.append(&mut self.texts("scripts", SUBFOLDER_DEPTH, MAX_TEXT_BYTES, |key| {
            key.ends_with(".rhai") && !key.starts_with(TESTS)
        }));
        for (key, text) in texts {
            match text {
                Ok(source) => drop(sources.files.insert(key, source)),
                Err(problem) => sources.unreadable.push(problem),
            }
        }
        let known = std::mem::take(&mut self.rooms);
        for (key, text) in self.texts("levels", 0, MAX_LEVEL_BYTES, |key| key.ends_with(".ron")) {
            let name = stem(Path::new(&key));
            match (text.map(|source| self.parse(&name, source, &known)), &self.level) {
                (Ok(file), None) => drop(sources.rooms.insert(name, file)),
                (Ok(file), Some(_)) => sources.spare_rooms.push(file),
                (Err(problem), None) => sources.unreadable.push(problem),
                (Err(_), Some(_)) => {}
            }
        }
        match self.level.clone() {
            Some(level) => self.read_world(&level, &known, &mut sources),
            None => sources.start = ("start".into(), "levels/start.ron".into()),
        }
        sources
    }

    /// The behaviour tests.
    pub fn read_tests(&mut self) -> Vec<Result<Source, Problem>> {
        let is_test = |key: &str| key.starts_with(TESTS) && key.ends_with(".rhai");
        self.texts("scripts", SUBFOLDER_DEPTH, MAX_TEXT_BYTES, is_test).into_values().collect()
    }

    /// The folders that hold what [`read`](Self::read) reads, each with whether its subfolders do too.
    pub(super) fn haunts(&self) -> Vec<(PathBuf, bool)> {
        let parts = self.root.iter().flat_map(|root| {
            [("", false), ("scripts", true), ("assets", true), ("levels", false)]
                .map(|(part, deep)| (root.join(part), deep))
        });
        parts.chain(self.level.iter().map(|level| (folder_of(level).to_owned(), false))).collect()
    }

    /// The wanted files of one top folder, with the built-in ones that stand in for what it lacks.
    fn texts(&mut self, top: &'static str, depth: u32, limit: u64, wanted: impl Fn(&str) -> bool) -> Texts {
        let folder = self.root.as_ref().map(|root| root.join(top)).filter(|folder| folder.is_dir());
        if folder.is_some() && top != "assets" {
            self.owned.insert(top);
        }
        let mut texts = Texts::new();
        for (folder, file) in
            folder.iter().flat_map(|folder| list(folder, depth).into_iter().map(move |file| (folder, file)))
        {
            let shown = Path::new(top).join(&file);
            if let Some(key) = key_of(&shown).filter(|key| wanted(key)) {
                let name = shown.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                texts.extend(read_source(&folder.join(file), &name, limit).map(|text| (key, text)));
            }
        }
        if !self.owned.contains(top) {
            for (key, bytes) in
                built_in::files().into_iter().filter(|(key, _)| key.starts_with(top) && wanted(key))
            {
                texts.entry(key).or_insert_with_key(|key| Source::decode(key, bytes));
            }
        }
        texts
    }

    /// The room at `level`, and its sibling files for as far as exits lead.
    fn read_world(&mut self, level: &Path, known: &BTreeMap<Rc<str>, Rc<RoomFile>>, sources: &mut Sources) {
        let is_room = |file: &PathBuf| key_of(file).is_some_and(|key| key.ends_with(".ron"));
        let mut siblings: Option<BTreeMap<String, PathBuf>> = None;
        let mut met = BTreeSet::from([stem(level)]);
        let mut waiting = vec![(stem(level), level.to_owned())];
        sources.start = (stem(level), self.shown(level));
        while let Some((name, path)) = waiting.pop().filter(|_| sources.rooms.len() <= MAX_ROOMS) {
            match read_source(&path, &self.shown(&path), MAX_LEVEL_BYTES) {
                None => {}
                Some(Err(problem)) => sources.unreadable.push(problem),
                Some(Ok(source)) => {
                    let file = self.parse(&name, source, known);
                    for next in
                        file.room().iter().flat_map(|room| &room.exits).map(|exit| exit.to_room.to_string())
                    {
                        let by_name = || {
                            list(folder_of(level), 0)
                                .into_iter()
                                .filter(is_room)
                                .map(|file| (stem(&file), file))
                                .collect()
                        };
                        let sibling = siblings
                            .get_or_insert_with(by_name)
                            .get(&next)
                            .filter(|_| met.insert(next.clone()));
                        waiting.extend(sibling.map(|file| (next, level.with_file_name(file))));
                    }
                    sources.rooms.insert(name, file);
                }
            }
        }
    }

    fn parse(&mut self, name: &str, source: Source, known: &BTreeMap<Rc<str>, Rc<RoomFile>>) -> Rc<RoomFile> {
        let unchanged = [known, &self.rooms]
            .into_iter()
            .find_map(|files| files.get(&source.name).filter(|file| file.source == source));
        let file = unchanged.cloned().unwrap_or_else(|| Rc::new(RoomFile::new(name, source)));
        self.rooms.insert(file.source.name.clone(), Rc::clone(&file));
        file
    }

    /// A path as messages show it: from the game's folder, if it is inside.
    fn shown(&self, path: &Path) -> String {
        let inside = || {
            let (root, path) =
                (std::path::absolute(self.root.as_ref()?).ok()?, std::path::absolute(path).ok()?);
            path.strip_prefix(root).map(Path::to_owned).ok()
        };
        inside().as_deref().unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

impl fmt::Display for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.root {
            Some(root) => write!(f, "the game folder {}", root.display()),
            None => f.write_str("the built-in game folder (`gloam new DIR` writes it out for editing)"),
        }
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
