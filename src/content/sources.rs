//! The text of everything that a game is made from.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::GraphCache;
use crate::diagnostic::{Problem, SourceFile};
use crate::level::import::{
    ClassifiedMapObject, FOLDER_LISTING, ImportMappingRule, ImportSourceFiles, read_project,
};
use crate::level::{Room, read_room};
use crate::media::Media;

pub const TUNING_FILE: &str = "assets/tuning.ron";
pub const MUSIC_FILE: &str = "assets/music.ron";
pub const SOUNDS_FILE: &str = "assets/sounds.ron";

#[derive(Clone, Default, PartialEq)]
pub struct GameSources {
    /// Scripts and assets, by their paths from the game's folder.
    pub files: BTreeMap<String, SourceFile>,
    /// The room that is played from: its name, and its file's name for when there is no such file.
    pub start: (String, String),
    /// The rooms that exits may lead to, by name.
    pub rooms: BTreeMap<String, Rc<ParsedRoomFile>>,
    /// The editors' projects that some of those rooms are levels of.
    pub projects: Vec<Rc<ParsedMapProject>>,
    /// Rooms of the folder that are no part of this world. Scripts may still name their markers.
    pub unused_rooms: Vec<Rc<ParsedRoomFile>>,
    /// Files that could not be read as text.
    pub unreadable: Vec<Problem>,
    /// Assets of the built-in copy that the folder lacks.
    pub built_in_assets: BTreeSet<Rc<str>>,
    pub media: Media,
    pub graphs: GraphCache,
}

impl GameSources {
    /// By their paths inside `scripts/`.
    pub fn scripts(&self) -> BTreeMap<String, SourceFile> {
        let files = self.files.iter();
        files
            .filter_map(|(path, file)| Some((path.strip_prefix("scripts/")?.to_owned(), file.clone())))
            .collect()
    }

    /// Such a project's rooms are unknown, so a room that is missing may be one of them.
    pub fn has_broken_project(&self) -> bool {
        self.projects.iter().any(|project| project.rooms.is_empty())
    }

    /// A script, an asset or a room file, by its name in messages. A project is not one.
    pub fn find(&self, name: &str) -> Option<&SourceFile> {
        let rooms = self.rooms.values().filter(|file| !file.is_imported()).map(|file| &file.source);
        self.files.values().chain(rooms).find(|source| *source.name == *name)
    }

    /// Puts this text in place of the file of its name, if [`find`](Self::find) has one.
    pub fn replace(&mut self, source: &SourceFile) {
        if let Some(file) = self.files.values_mut().find(|file| file.name == source.name) {
            *file = source.clone();
        }
        let unused = self.unused_rooms.iter_mut().map(|file| (None, file));
        for (name, file) in self.rooms.iter_mut().map(|(name, file)| (Some(&**name), file)).chain(unused) {
            if file.source.name == source.name && file.source != *source && !file.is_imported() {
                // Only an unused room's markers matter, and not its name.
                *file = Rc::new(ParsedRoomFile::new(name.unwrap_or_default(), source.clone()));
            }
        }
    }

    /// Replaces the world with one room. The other rooms only lend their markers' names.
    pub fn use_test_room(&mut self, text: &str) -> Rc<ParsedRoomFile> {
        let (name, shown) = ("test", "the test's room");
        let file = Rc::new(ParsedRoomFile::new(name, SourceFile::new(shown, text)));
        self.unused_rooms.extend(std::mem::take(&mut self.rooms).into_values());
        self.projects.clear();
        self.unreadable.retain(|problem| !is_level_file(&problem.file));
        self.rooms.insert(name.into(), Rc::clone(&file));
        self.start = (name.into(), shown.into());
        file
    }

    /// The same scripts and assets, in a room with nothing in it.
    pub fn without_world(mut self) -> Self {
        self.use_test_room("(tiles: \"@\")");
        self
    }

    /// Adds the project's levels to the rooms, unless one has the name of a room that is there already.
    /// Returns whether it did.
    pub fn add_project(&mut self, project: Rc<ParsedMapProject>) -> bool {
        let clash = project.rooms.iter().find_map(|(name, _)| self.rooms.get_key_value(name));
        if let Some((name, other)) = clash {
            let other = &other.source.name;
            let cause = format!("this project is left out, since {other} has a room named `{name}` too");
            self.unreadable.push(Problem::in_file(&*project.source.name, cause).into_warning());
            return false;
        }
        self.rooms.extend(project.rooms.iter().cloned());
        self.projects.push(project);
        true
    }
}

pub fn is_level_file(name: &str) -> bool {
    !["scripts/", "assets/"].iter().any(|folder| name.starts_with(folder))
}

/// An editor's project, parsed once and shared by every reload in which all of its files are unchanged.
pub struct ParsedMapProject {
    pub source: SourceFile,
    pub defaults: Option<SourceFile>,
    pub mapping: Option<SourceFile>,
    /// What was found when each level, tileset or template was asked for.
    pub parts: Vec<Option<Result<SourceFile, Problem>>>,
    pub problems: Vec<Problem>,
    /// None if it has an error.
    pub rooms: Vec<(String, Rc<ParsedRoomFile>)>,
    pub start: Option<String>,
    pub(super) rules: Vec<Rc<ImportMappingRule>>,
}

impl ParsedMapProject {
    pub fn new(ImportSourceFiles { project: source, defaults, mapping, fetch }: ImportSourceFiles) -> Self {
        let (mut parts, mut problems) = (Vec::new(), Vec::new());
        let fetch = &mut |path: &str| {
            parts.push(fetch(path));
            parts.last().cloned().flatten()
        };
        let sources = ImportSourceFiles { project: source, defaults, mapping, fetch };
        let project = read_project(sources, &mut problems);
        let start = project.as_ref().map(|project| project.start.to_string());
        let (levels, rules) = project.map(|project| (project.levels, project.rules)).unwrap_or_default();
        let file = |(room, extras): (Room, Vec<ClassifiedMapObject>)| {
            let (name, loaded) = (room.name.to_string(), LoadedRoom::new(room, extras));
            (
                name,
                Rc::new(ParsedRoomFile {
                    source: source.clone(),
                    problems: Vec::new(),
                    loaded: Some(loaded),
                }),
            )
        };
        let (rooms, defaults, mapping) =
            (levels.into_iter().map(file).collect(), defaults.cloned(), mapping.cloned());
        Self { source: source.clone(), defaults, mapping, parts, problems, rooms, start, rules }
    }

    /// Its own files, less the defaults.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        let is_file = |part: &&SourceFile| part.name.rsplit('/').next() != Some(FOLDER_LISTING);
        [&self.source]
            .into_iter()
            .chain(&self.mapping)
            .chain(self.parts.iter().flatten().flatten().filter(is_file))
    }
}

impl PartialEq for ParsedMapProject {
    fn eq(&self, other: &Self) -> bool {
        (&self.source, &self.mapping, &self.parts) == (&other.source, &other.mapping, &other.parts)
    }
}

/// A room's file, parsed once and shared by every reload in which it is unchanged.
pub struct ParsedRoomFile {
    pub source: SourceFile,
    pub problems: Vec<Problem>,
    pub(super) loaded: Option<Rc<LoadedRoom>>,
}

impl ParsedRoomFile {
    pub fn new(name: &str, source: SourceFile) -> Self {
        let mut problems = Vec::new();
        let loaded = read_room(name, &source, &mut problems).map(|room| LoadedRoom::new(room, Vec::new()));
        Self { source, problems, loaded }
    }

    fn is_imported(&self) -> bool {
        self.room().is_some_and(Room::is_imported)
    }

    pub fn room(&self) -> Option<&Room> {
        self.loaded.as_ref().map(|loaded| &loaded.room)
    }
}

impl PartialEq for ParsedRoomFile {
    fn eq(&self, other: &Self) -> bool {
        match self.room().zip(other.room()) {
            Some((a, b)) => a.content_hash == b.content_hash && self.source.name == other.source.name,
            None => self.source == other.source,
        }
    }
}

pub(super) struct LoadedRoom {
    pub room: Room,
    linked: RefCell<Option<Rc<LoadedRoom>>>,
    /// What a level holds that cannot be placed until the scripts are known.
    pub extras: Vec<ClassifiedMapObject>,
}

impl LoadedRoom {
    /// This room joined to those that it names. It is the same one for as long as none of them changes.
    pub fn linked(self: &Rc<Self>, sources: &GameSources, problems: &mut Vec<Problem>) -> Rc<Self> {
        // A mistake in a neighbour must refuse the content, and not pass for a missing room.
        let mut errors = Vec::new();
        let find = |name: &str| {
            let file = sources.rooms.get(name)?;
            errors.extend_from_slice(&file.problems);
            file.room()
        };
        let Some(room) = self.room.linked(find, problems) else { return Rc::clone(self) };
        problems.append(&mut errors);
        let same = self.linked.take().filter(|old| old.room.content_hash == room.content_hash);
        let linked = same.unwrap_or_else(|| Self::new(room, Vec::new()));
        self.linked.replace(Some(Rc::clone(&linked)));
        linked
    }

    pub fn new(room: Room, extras: Vec<ClassifiedMapObject>) -> Rc<Self> {
        Rc::new(Self { room, extras, linked: RefCell::default() })
    }
}
