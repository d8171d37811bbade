//! Every problem in a game: what `gloam check` prints, and an editor underlines.

use std::collections::BTreeMap;

use crate::content::{self, Content, GameSources, LoadOptions, TUNING_FILE};
use crate::diagnostic::{Problem, SourceFile, list_first};
use crate::scenario::TestFile;

use crate::view::{check_art, check_assets};

/// The quick part of a check. Returns the content too, if it loads, for the slow part: its `survey`.
pub fn check_files(
    sources: &GameSources,
    tests: Vec<Result<SourceFile, Problem>>,
    options: &LoadOptions,
) -> (Vec<Problem>, Option<Content>) {
    let mut problems = Vec::new();
    let content = content::load(sources, options, &mut problems);
    match &content {
        Some(content) => {
            problems.extend(check_assets_and_sounds(content));
            problems.extend(unreachable_rooms(sources, content));
        }
        None => problems.extend(check_assets_alone(sources)),
    }
    for file in tests {
        if let Err(problem) = file.and_then(|source| TestFile::check(&source)) {
            problems.push(problem);
        }
    }
    (problems, content)
}

/// What can be found wrong with the assets without a window.
fn check_assets_and_sounds(content: &Content) -> Vec<Problem> {
    [check_assets(content), check_art(content), crate::sound::check(content)].concat()
}

/// Checks the folder's assets in an empty game, for when its own does not load.
fn check_assets_alone(sources: &GameSources) -> Vec<Problem> {
    let mut files = sources.files.clone();
    files.retain(|path, _| path.starts_with("assets/") && path != TUNING_FILE);
    let sources =
        GameSources { files, media: sources.media.clone(), ..GameSources::default() }.without_world();
    let content = content::load(&sources, &LoadOptions::default(), &mut Vec::new());
    content.map(|content| check_assets_and_sounds(&content)).unwrap_or_default()
}

/// A warning for each file with rooms that are no part of the world.
fn unreachable_rooms(sources: &GameSources, content: &Content) -> impl Iterator<Item = Problem> {
    let mut by_file: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (name, file) in sources.rooms.iter().filter(|(name, _)| content.find_room(name).is_none()) {
        by_file.entry(&file.source.name).or_default().push(format!("`{name}`"));
    }
    by_file.into_iter().map(|(file, names)| {
        let listed = list_first(12, &names);
        let cause = match names.len() {
            1 => format!("the room {listed} cannot be reached: no exit leads to it"),
            n => format!("{n} rooms cannot be reached, but --room starts in one: no exit leads to {listed}"),
        };
        Problem::in_file(file, cause).into_warning()
    })
}
