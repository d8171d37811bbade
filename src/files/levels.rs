//! Room files and LDtk projects, each parsed again only when it has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::LevelFileKind::{Project, Room};
use super::read::{MIB, folder_of, key_of, list, stem};
use super::scan::{FolderScan, text_hash};
use super::{MAX_LEVEL_BYTES, MAX_TEXT_BYTES, UnsavedFiles};
use crate::content::{GameSources, ParsedLdtkProject, ParsedRoomFile};
use crate::diagnostic::{Problem, SourceFile};
use crate::level::MAX_ROOMS;
use crate::level::import::ImportSourceFiles;
use crate::platform::{self};

const MAPPING_FILE: &str = "assets/ldtk.ron";
/// For the separate level files of one project together.
const MAX_PROJECT_BYTES: u64 = 256 * MIB;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LevelFileKind {
    Room,
    Project,
}

impl LevelFileKind {
    /// `None` for any other file, such as a project's mapping or one of its levels.
    pub fn of(file: &Path) -> Option<Self> {
        match key_of(file)?.to_lowercase() {
            key if key.ends_with(".ldtk") => Some(Project),
            key if key.ends_with(".ldtk.ron") || key.ends_with(".json.ron") => None,
            key => key.ends_with(".ron").then_some(Room),
        }
    }
}

/// What one reading of the folder has parsed, by the files' names in messages.
#[derive(Default)]
struct ParsedLevels {
    rooms: BTreeMap<Rc<str>, Rc<ParsedRoomFile>>,
    /// Each with the paths of its separate level files.
    projects: BTreeMap<Rc<str>, (Rc<ParsedLdtkProject>, Vec<String>)>,
    /// Each with the hash of its text.
    texts: FxHashMap<PathBuf, (u64, SourceFile)>,
}

#[derive(Default)]
pub(super) struct LevelCache {
    previous: ParsedLevels,
    current: ParsedLevels,
    /// The folders that separate level files are kept in.
    pub level_folders: BTreeSet<PathBuf>,
    /// The files that were asked for although their names are not those of a game's files.
    pub odd_files: Vec<PathBuf>,
    /// Says which files need not be read again.
    scan: Arc<FolderScan>,
    unsaved: UnsavedFiles,
}

impl LevelCache {
    /// Begins a reading. What the last one did not use is forgotten.
    pub fn begin(&mut self, scan: Arc<FolderScan>, unsaved: UnsavedFiles) {
        (self.scan, self.unsaved) = (scan, unsaved);
        self.odd_files.clear();
        self.previous = std::mem::take(&mut self.current);
        self.level_folders.clear();
    }

    /// Adds the file's rooms, and returns the name of the one that it is played from.
    pub fn add(
        &mut self,
        kind: LevelFileKind,
        path: &Path,
        name: &str,
        sources: &mut GameSources,
    ) -> Option<String> {
        let project = match self.read(path, name)? {
            Ok(source) if kind == Room => {
                sources.rooms.insert(stem(path), self.room(&stem(path), source));
                return Some(stem(path));
            }
            source => source.and_then(|source| self.project(path, source, sources.files.get(MAPPING_FILE))),
        };
        match project {
            Ok(project) if sources.add_project(Rc::clone(&project)) => return project.start.clone(),
            Ok(_) => {}
            Err(problem) => sources.unreadable.push(problem),
        }
        None
    }

    /// Adds the file at `level`, and the files beside it for as far as exits lead.
    pub fn add_world(
        &mut self,
        level: &Path,
        name_of: impl Fn(&Path) -> String,
        sources: &mut GameSources,
    ) -> Option<String> {
        let extension = level.extension().unwrap_or_default().to_ascii_lowercase();
        let kind = if extension == "json" || extension == "ldtk" { Project } else { Room };
        let start = self.add(kind, level, &name_of(level), sources);
        let mut waiting: Vec<String> = sources.rooms.keys().cloned().collect();
        let mut siblings = None;
        while sources.rooms.len() <= MAX_ROOMS
            && let Some(name) = waiting.pop()
        {
            let file = sources.rooms.get(&name).cloned();
            let Some(room) = file.as_ref().and_then(|file| file.room()) else { continue };
            let exits = room.exits.iter().map(|exit| &*exit.to_room);
            for next in exits.chain(room.neighbour_links.iter().map(|link| &*link.room)) {
                if sources.rooms.contains_key(next) {
                    continue;
                }
                let (rooms, projects) = siblings.get_or_insert_with(|| siblings_of(level));
                if let Some(path) = rooms.remove(next) {
                    self.add(Room, &path, &name_of(&path), sources);
                    waiting.push(stem(&path));
                    continue;
                }
                // Only a project itself knows the names of its levels.
                let known = sources.projects.len();
                for path in projects.drain(..) {
                    self.add(Project, &path, &name_of(&path), sources);
                }
                let added = sources.projects[known..].iter().flat_map(|project| &project.rooms);
                waiting.extend(added.map(|(name, _)| name.clone()));
            }
        }
        start
    }

    pub fn path_of(&self, name: &str) -> Option<&Path> {
        let mut files = self.current.texts.iter();
        files.find(|(_, (_, source))| *source.name == *name).map(|(path, _)| path.as_path())
    }

    pub fn paths_by_name(&self) -> BTreeMap<Rc<str>, PathBuf> {
        self.current.texts.iter().map(|(path, (_, source))| (Rc::clone(&source.name), path.clone())).collect()
    }

    pub fn room(&mut self, name: &str, source: SourceFile) -> Rc<ParsedRoomFile> {
        let known = [&self.previous, &self.current].map(|parsed| parsed.rooms.get(&source.name));
        let unchanged = known.into_iter().flatten().find(|file| file.source == source).cloned();
        let file = unchanged.unwrap_or_else(|| Rc::new(ParsedRoomFile::new(name, source)));
        self.current.rooms.insert(file.source.name.clone(), Rc::clone(&file));
        file
    }

    fn project(
        &mut self,
        path: &Path,
        source: SourceFile,
        defaults: Option<&SourceFile>,
    ) -> Result<Rc<ParsedLdtkProject>, Problem> {
        let mapping = read_mapping(path, &source.name, &self.unsaved).transpose()?;
        let known =
            self.current.projects.get(&source.name).or(self.previous.projects.get(&source.name)).cloned();
        let shown_folder = &source.name[..source.name.rfind('/').map_or(0, |slash| slash + 1)];
        let mut read_level = |inner: &str, total_bytes: &mut u64| {
            let (file, name) = (folder_of(path).join(inner), format!("{shown_folder}{inner}"));
            self.level_folders.insert(folder_of(&file).to_owned());
            *total_bytes += platform::file_stamp(&file)?.bytes.min(MAX_LEVEL_BYTES);
            if *total_bytes > MAX_PROJECT_BYTES {
                let limit = MAX_PROJECT_BYTES / MIB;
                let cause = format!("this project's level files are over the limit of {limit} MiB in all");
                return Some(Err(Problem::in_file(name, cause)));
            }
            self.read(&file, &name)
        };
        let unchanged = known.filter(|(project, paths)| {
            let total = &mut 0;
            (&project.source, project.defaults.as_ref(), &project.mapping) == (&source, defaults, &mapping)
                && paths.iter().zip(&project.parts).all(|(inner, part)| read_level(inner, total) == *part)
        });
        let (project, paths) = unchanged.unwrap_or_else(|| {
            let (mut paths, mut total) = (Vec::new(), 0);
            let fetch = &mut |inner: &str| {
                paths.push(inner.to_owned());
                read_level(inner, &mut total)
            };
            let files = ImportSourceFiles { project: &source, defaults, mapping: mapping.as_ref(), fetch };
            (Rc::new(ParsedLdtkProject::new(files)), paths)
        });
        self.current.projects.insert(source.name, (Rc::clone(&project), paths));
        Ok(project)
    }

    fn read(&mut self, path: &Path, name: &str) -> Option<Result<SourceFile, Problem>> {
        if key_of(path).is_none() {
            self.odd_files.push(path.to_owned());
        }
        let (hash, source) = match self.previous.texts.get(path) {
            Some(known @ (hash, source))
                if self.scan.hash_of(path) == Some(*hash)
                    && *source.name == *name
                    && !self.unsaved.0.contains_key(path) =>
            {
                known.clone()
            }
            _ => match self.unsaved.read_source(path, name, MAX_LEVEL_BYTES)? {
                Ok(source) => (text_hash(&source), source),
                Err(problem) => return Some(Err(problem)),
            },
        };
        self.current.texts.insert(path.to_owned(), (hash, source.clone()));
        Some(Ok(source))
    }
}

/// The mapping file beside a project that messages call `name`.
fn read_mapping(project: &Path, name: &str, unsaved: &UnsavedFiles) -> Option<Result<SourceFile, Problem>> {
    let beside = |ending: &str| PathBuf::from([project.as_os_str(), ending.as_ref()].join("".as_ref()));
    let read = |ending| unsaved.read_source(&beside(ending), &format!("{name}{ending}"), MAX_TEXT_BYTES);
    read(".ron").or_else(|| read(".RON"))
}

/// The rooms beside a file by name, and the projects.
fn siblings_of(level: &Path) -> (BTreeMap<String, PathBuf>, Vec<PathBuf>) {
    let files = list(folder_of(level), 0);
    let of = |kind| {
        let paths = files.iter().map(|file| level.with_file_name(file));
        paths.filter(move |path| path != level && LevelFileKind::of(path) == Some(kind))
    };
    (of(Room).map(|path| (stem(&path), path)).collect(), of(Project).collect())
}
