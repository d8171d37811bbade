//! Room files and LDtk projects, each parsed again only when it has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use super::disk::{MIB, folder_of, key_of, list, stem};
use super::{MAX_LEVEL_BYTES, MAX_TEXT_BYTES, read_source};
use crate::content::{GameSources, ProjectFile, RoomFile};
use crate::diagnostic::{Problem, SourceFile};
use crate::level::MAX_ROOMS;
use crate::level::ldtk::ProjectSources;

const MAPPING_FILE: &str = "assets/ldtk.ron";
/// For the separate level files of one project together.
const MAX_PROJECT_BYTES: u64 = 256 * MIB;
/// A file of this size that had been at rest for so long when it was read is not read again until its size or
/// its time changes. Anything else is always read, since a clock can be too coarse to tell two saves apart.
const LARGE_FILE_BYTES: u64 = 64 * 1024;
const AT_REST: Duration = Duration::from_secs(3);

type Text = Option<Result<SourceFile, Problem>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LevelFileKind {
    Room,
    Project,
}

impl LevelFileKind {
    /// `None` for any other file, such as a project's mapping or one of its levels.
    pub fn of(file: &Path) -> Option<Self> {
        let key = key_of(Path::new(file.file_name()?))?.to_lowercase();
        if key.ends_with(".ldtk") {
            Some(Self::Project)
        } else {
            (key.ends_with(".ron") && !key.ends_with(".ldtk.ron") && !key.ends_with(".json.ron"))
                .then_some(Self::Room)
        }
    }
}

/// What one reading of the folder has parsed, by the files' names in messages.
#[derive(Default)]
struct ParsedLevels {
    rooms: BTreeMap<Rc<str>, Rc<RoomFile>>,
    /// Each with the paths of its separate level files.
    projects: BTreeMap<Rc<str>, (Rc<ProjectFile>, Vec<String>)>,
    large: BTreeMap<PathBuf, ((u64, SystemTime), SourceFile)>,
}

#[derive(Default)]
pub(super) struct LevelCache {
    previous: ParsedLevels,
    current: ParsedLevels,
    /// The folders that separate level files are kept in.
    pub level_folders: BTreeSet<PathBuf>,
}

impl LevelCache {
    /// Begins a reading. What the last one did not use is forgotten.
    pub fn begin(&mut self) {
        self.previous = std::mem::take(&mut self.current);
        self.level_folders.clear();
    }

    /// Adds the file's rooms, and returns the name of the one that it is played from.
    pub fn add(
        &mut self,
        sort: LevelFileKind,
        path: &Path,
        name: &str,
        sources: &mut GameSources,
    ) -> Option<String> {
        let source = self.read(path, name)?.map_err(|problem| sources.unreadable.push(problem)).ok()?;
        if sort == LevelFileKind::Room {
            sources.rooms.insert(stem(path), self.room(&stem(path), source));
            return Some(stem(path));
        }
        let project = self.project(path, source, sources.files.get(MAPPING_FILE));
        let project = project.map_err(|problem| sources.unreadable.push(problem)).ok()?;
        let is_added = sources.add_project(Rc::clone(&project));
        project.start.clone().filter(|_| is_added)
    }

    /// Adds the file at `level`, and the files beside it for as far as exits lead.
    pub fn add_world(
        &mut self,
        level: &Path,
        shown: impl Fn(&Path) -> String,
        sources: &mut GameSources,
    ) -> Option<String> {
        let is_json = level
            .extension()
            .is_some_and(|ending| ["json", "ldtk"].iter().any(|json| ending.eq_ignore_ascii_case(json)));
        let start = self.add(
            if is_json { LevelFileKind::Project } else { LevelFileKind::Room },
            level,
            &shown(level),
            sources,
        );
        let mut waiting: Vec<String> = sources.rooms.keys().cloned().collect();
        let mut siblings: Option<(BTreeMap<String, PathBuf>, Vec<PathBuf>)> = None;
        while let Some(name) = waiting.pop().filter(|_| sources.rooms.len() <= MAX_ROOMS) {
            let file = sources.rooms.get(&name).cloned();
            for exit in file.iter().filter_map(|file| file.room()).flat_map(|room| &room.exits) {
                if sources.rooms.contains_key(&*exit.to_room) {
                    continue;
                }
                let (rooms, projects) = siblings.get_or_insert_with(|| siblings_of(level));
                if let Some(path) = rooms.remove(&*exit.to_room) {
                    waiting.extend(self.add(LevelFileKind::Room, &path, &shown(&path), sources));
                    continue;
                }
                // Only a project itself knows the names of its levels.
                let known = sources.projects.len();
                projects
                    .drain(..)
                    .for_each(|path| _ = self.add(LevelFileKind::Project, &path, &shown(&path), sources));
                waiting.extend(
                    sources.projects[known..]
                        .iter()
                        .flat_map(|project| &project.rooms)
                        .map(|(name, _)| name.clone()),
                );
            }
        }
        start
    }

    pub fn room(&mut self, name: &str, source: SourceFile) -> Rc<RoomFile> {
        let known =
            [&self.previous, &self.current].into_iter().filter_map(|parsed| parsed.rooms.get(&source.name));
        let unchanged = known.into_iter().find(|file| file.source == source).cloned();
        let file = unchanged.unwrap_or_else(|| Rc::new(RoomFile::new(name, source)));
        self.current.rooms.insert(file.source.name.clone(), Rc::clone(&file));
        file
    }

    fn project(
        &mut self,
        path: &Path,
        source: SourceFile,
        defaults: Option<&SourceFile>,
    ) -> Result<Rc<ProjectFile>, Problem> {
        let beside =
            |ending: &str| PathBuf::from_iter([[path.as_os_str(), ending.as_ref()].join("".as_ref())]);
        let mapping =
            [".ron", ".RON"].into_iter().filter(|ending| beside(ending).is_file()).find_map(|ending| {
                read_source(&beside(ending), &format!("{}{ending}", source.name), MAX_TEXT_BYTES)
            });
        let mapping = mapping.transpose()?;
        let known = [&self.current, &self.previous]
            .into_iter()
            .find_map(|parsed| parsed.projects.get(&source.name))
            .cloned();
        let shown_folder =
            source.name.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
        let mut fetch = |inner: &str, bytes: &mut u64| -> Text {
            let (file, name) = (folder_of(path).join(inner), format!("{shown_folder}{inner}"));
            self.level_folders.insert(folder_of(&file).to_owned());
            *bytes += file.metadata().ok().filter(|facts| facts.is_file())?.len().min(MAX_LEVEL_BYTES);
            if *bytes > MAX_PROJECT_BYTES {
                let cause = format!(
                    "this project's level files are over the limit of {} MiB in all",
                    MAX_PROJECT_BYTES / MIB
                );
                return Some(Err(Problem::in_file(name, cause)));
            }
            self.read(&file, &name)
        };
        let unchanged = known.filter(|(project, paths)| {
            let bytes = &mut 0;
            (&project.source, project.defaults.as_ref(), &project.mapping) == (&source, defaults, &mapping)
                && paths.iter().zip(&project.parts).all(|(inner, part)| fetch(inner, bytes) == *part)
        });
        let (project, paths) = unchanged.unwrap_or_else(|| {
            let (mut paths, mut bytes) = (Vec::new(), 0);
            let fetch = &mut |inner: &str| {
                paths.push(inner.to_owned());
                fetch(inner, &mut bytes)
            };
            (
                Rc::new(ProjectFile::new(ProjectSources {
                    project: &source,
                    defaults,
                    mapping: mapping.as_ref(),
                    fetch,
                })),
                paths,
            )
        });
        self.current.projects.insert(source.name, (Rc::clone(&project), paths));
        Ok(project)
    }

    fn read(&mut self, path: &Path, name: &str) -> Text {
        let stamp = path.metadata().ok().and_then(|facts| Some((facts.len(), facts.modified().ok()?)));
        let stamp = stamp.filter(|(size, time)| {
            *size >= LARGE_FILE_BYTES && time.elapsed().is_ok_and(|rest| rest > AT_REST)
        });
        let known = self
            .previous
            .large
            .get(path)
            .filter(|(then, source)| Some(*then) == stamp && *source.name == *name);
        let text =
            known.map(|(_, source)| Ok(source.clone())).or_else(|| read_source(path, name, MAX_LEVEL_BYTES));
        if let (Some(stamp), Some(Ok(source))) = (stamp, &text) {
            self.current.large.insert(path.to_owned(), (stamp, source.clone()));
        }
        text
    }
}

/// The rooms beside a file by name, and the projects.
fn siblings_of(level: &Path) -> (BTreeMap<String, PathBuf>, Vec<PathBuf>) {
    let files: Vec<PathBuf> = list(folder_of(level), 0)
        .into_iter()
        .map(|file| level.with_file_name(file))
        .filter(|file| file != level)
        .collect();
    let of = |sort| files.iter().filter(move |file| LevelFileKind::of(file) == Some(sort)).cloned();
    (of(LevelFileKind::Room).map(|file| (stem(&file), file)).collect(), of(LevelFileKind::Project).collect())
}
