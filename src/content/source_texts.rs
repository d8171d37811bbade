//! A game's sources as plain text, which can go to another thread.

use super::{GameSources, ParsedMapProject, ParsedRoomFile};
use crate::diagnostic::{Problem, SourceFile};
use crate::level::import::ImportSourceFiles;
use crate::level::write_room;

/// A file's name, and its text.
type FileText = (String, String);

pub struct SourceTexts {
    /// Each by its key in the sources.
    files: Vec<(String, FileText)>,
    rooms: Vec<(String, FileText)>,
    unused_rooms: Vec<FileText>,
    projects: Vec<ProjectTexts>,
    start: (String, String),
    unreadable: Vec<Problem>,
}

struct ProjectTexts {
    source: FileText,
    defaults: Option<FileText>,
    mapping: Option<FileText>,
    parts: Vec<Option<Result<FileText, Problem>>>,
}

impl SourceTexts {
    pub fn of(sources: &GameSources) -> Self {
        let own_rooms =
            sources.rooms.iter().filter(|(_, file)| !file.room().is_some_and(|room| room.is_imported()));
        // An unused room only lends its names, and may be a level of a project that is not kept.
        let unused = |file: &ParsedRoomFile| match file.room().filter(|room| room.is_imported()) {
            Some(room) => (file.source.name.to_string(), write_room(room).unwrap_or_default()),
            None => text_of(&file.source),
        };
        let project = |project: &ParsedMapProject| ProjectTexts {
            source: text_of(&project.source),
            defaults: project.defaults.as_ref().map(text_of),
            mapping: project.mapping.as_ref().map(text_of),
            parts: project.parts.iter().map(|part| Some(part.clone()?.map(|file| text_of(&file)))).collect(),
        };
        Self {
            files: sources.files.iter().map(|(key, file)| (key.clone(), text_of(file))).collect(),
            rooms: own_rooms.map(|(name, file)| (name.clone(), text_of(&file.source))).collect(),
            unused_rooms: sources.unused_rooms.iter().map(|file| unused(file)).collect(),
            projects: sources.projects.iter().map(|it| project(it)).collect(),
            start: sources.start.clone(),
            unreadable: sources.unreadable.clone(),
        }
    }

    /// Sources that load to the same content.
    pub fn parse(&self) -> GameSources {
        let room = |name: &str, text| ParsedRoomFile::new(name, file_of(text)).into();
        let mut sources = GameSources {
            files: self.files.iter().map(|(key, text)| (key.clone(), file_of(text))).collect(),
            rooms: self.rooms.iter().map(|(name, text)| (name.clone(), room(name, text))).collect(),
            unused_rooms: self.unused_rooms.iter().map(|text| room("unused", text)).collect(),
            start: self.start.clone(),
            unreadable: self.unreadable.clone(),
            ..GameSources::default()
        };
        for ProjectTexts { source, defaults, mapping, parts } in &self.projects {
            let (defaults, mapping) = (defaults.as_ref().map(file_of), mapping.as_ref().map(file_of));
            // The same text asks for the same files, in the same order.
            let mut parts = parts.iter();
            let fetch = &mut |_: &str| Some(parts.next()?.clone()?.map(|text| file_of(&text)));
            let (project, defaults, mapping) = (&file_of(source), defaults.as_ref(), mapping.as_ref());
            sources.add_project(
                ParsedMapProject::new(ImportSourceFiles { project, defaults, mapping, fetch }).into(),
            );
        }
        sources
    }
}

fn text_of(file: &SourceFile) -> FileText {
    (file.name.to_string(), file.text.to_string())
}

fn file_of((name, text): &FileText) -> SourceFile {
    SourceFile::new(name, text)
}
