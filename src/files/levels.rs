//! Room files and editors' projects, each parsed again only when it has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::LevelFileKind::{Project, Room};
use super::read::{MIB, extension, folder_of, key_of, list_json, stem};
use super::scan::{FolderScan, text_hash};
use super::{MAX_LEVEL_BYTES, MAX_TEXT_BYTES, UnsavedFiles};
use crate::content::{GameSources, ParsedMapProject, ParsedRoomFile};
use crate::diagnostic::{Problem, SourceFile};
use crate::level::MAX_ROOMS;
use crate::level::import::{FOLDER_LISTING, ImportSourceFiles, is_tiled_json};
use crate::platform::{self};

const MAPPING_FILE: &str = "assets/ldtk.ron";
/// For the other files of one project together.
const MAX_PROJECT_BYTES: u64 = 256 * MIB;

/// The extensions of projects. Where two have a room of one name, the one that is earlier here is kept.
const PROJECT_EXTENSIONS: [&str; 5] = ["ldtk", "world", "tmx", "tmj", "json"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LevelFileKind {
    Room,
    /// An LDtk project, or a Tiled map or world.
    Project,
}

/// The rooms and then the projects among a folder's files. A `.json` among them may be anything.
pub(super) fn level_files(folder: &Path, unsaved: &UnsavedFiles) -> Vec<(LevelFileKind, PathBuf)> {
    let files = [unsaved.list(folder, 0), list_json(folder)].concat();
    let is_mapping = |file: &Path| match &*extension(&file.with_extension("")) {
        // `hello.world.ron` may well be a room.
        "world" => files.contains(&file.with_extension("")),
        other => PROJECT_EXTENSIONS.contains(&other),
    };
    let rooms = files.iter().filter(|file| extension(file) == "ron" && !is_mapping(file));
    let projects =
        PROJECT_EXTENSIONS.iter().flat_map(|it| files.iter().filter(move |file| extension(file) == *it));
    rooms.map(|file| (Room, file.clone())).chain(projects.map(|file| (Project, file.clone()))).collect()
}

/// What one reading of the folder has parsed, by the files' names in messages.
#[derive(Default)]
struct ParsedLevels {
    rooms: BTreeMap<Rc<str>, Rc<ParsedRoomFile>>,
    /// Each with the paths of its other files.
    projects: BTreeMap<Rc<str>, (Rc<ParsedMapProject>, Vec<String>)>,
    /// Each with the hash of its text.
    texts: FxHashMap<PathBuf, (u64, SourceFile)>,
}

#[derive(Default)]
pub(super) struct LevelCache {
    previous: ParsedLevels,
    current: ParsedLevels,
    /// The folders that projects' other files are kept in.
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

    /// Whether a file that was found in a folder is no project of its own: it is some other program's JSON, or
    /// a map of a world that has been added.
    pub fn passes_over(&mut self, path: &Path, name: &str, sources: &GameSources) -> bool {
        let is_in_world = |project: &Rc<ParsedMapProject>| {
            let has_room = project.rooms.is_empty() || sources.rooms.contains_key(&stem(path));
            let is_world = extension(Path::new(&*project.source.name)) == "world";
            is_world && has_room && project.files().skip(1).any(|file| *file.name == *name)
        };
        if sources.projects.iter().any(is_in_world) {
            return true;
        }
        // A map that is damaged while the game runs is an error, and does not just go away.
        let is_unknown = extension(path) == "json" && !self.previous.projects.contains_key(name);
        let source = || self.unsaved.read_source(path, name, MAX_LEVEL_BYTES)?.ok();
        is_unknown && !source().is_some_and(|source| is_tiled_json(&source.text))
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
        let kind = if PROJECT_EXTENSIONS.contains(&&*extension(level)) { Project } else { Room };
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
                let (named, projects) = siblings.get_or_insert_with(|| siblings_of(level));
                let known = sources.projects.len();
                let is_own = |(kind, path): &(_, PathBuf)| {
                    *kind == Room || !self.passes_over(path, &name_of(path), sources)
                };
                if let Some((kind, path)) = named.remove(next).into_iter().flatten().find(is_own) {
                    self.add(kind, &path, &name_of(&path), sources);
                    waiting.push(stem(&path));
                    continue;
                }
                // Only a project itself knows the names of its levels.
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
    ) -> Result<Rc<ParsedMapProject>, Problem> {
        let mapping = read_mapping(path, &source.name, &self.unsaved).transpose()?;
        let known =
            self.current.projects.get(&source.name).or(self.previous.projects.get(&source.name)).cloned();
        let shown_folder = &source.name[..source.name.rfind('/').map_or(0, |slash| slash + 1)];
        let mut read_level = |inner: &str, total_bytes: &mut u64| {
            let file = folder_of(path).join(inner);
            let name =
                if Path::new(inner).has_root() { inner.into() } else { format!("{shown_folder}{inner}") };
            if inner == FOLDER_LISTING {
                return Some(Ok(SourceFile::new(&name, &list_maps(folder_of(path)))));
            }
            self.level_folders.insert(folder_of(&file).to_owned());
            // A map may name anything, and a pipe would never end.
            if !platform::is_file(&file) {
                self.odd_files.push(file);
                return None;
            }
            *total_bytes += platform::file_stamp(&file)?.bytes.min(MAX_LEVEL_BYTES);
            if *total_bytes > MAX_PROJECT_BYTES {
                let limit = MAX_PROJECT_BYTES / MIB;
                let cause = format!("this project's other files are over the limit of {limit} MiB in all");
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
            (Rc::new(ParsedMapProject::new(files)), paths)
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

/// The names of a folder's Tiled maps, one to a line.
fn list_maps(folder: &Path) -> String {
    let files = level_files(folder, &UnsavedFiles::default()).into_iter().map(|(_, file)| file);
    files.filter(|file| is_one_map(file)).map(|file| format!("{}\n", file.display())).collect()
}

fn is_one_map(file: &Path) -> bool {
    ["tmx", "tmj", "json"].contains(&&*extension(file))
}

type FilesByStem = BTreeMap<String, Vec<(LevelFileKind, PathBuf)>>;

/// The files beside `level` that are one room each, with those of its own format first, and the other projects.
fn siblings_of(level: &Path) -> (FilesByStem, Vec<PathBuf>) {
    let (mut named, mut projects) = (FilesByStem::new(), Vec::new());
    let mut files = level_files(folder_of(level), &UnsavedFiles::default());
    files.sort_by_key(|(_, file)| extension(file) != extension(level));
    for (kind, file) in files {
        match level.with_file_name(file) {
            path if path == level => {}
            path if kind == Room || is_one_map(&path) => {
                named.entry(stem(&path)).or_default().push((kind, path))
            }
            path => projects.push(path),
        }
    }
    (named, projects)
}
