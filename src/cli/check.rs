//! `gloam check`.

use std::collections::BTreeMap;

use serde_json::json;

use super::game::{GameArgs, check_assets_and_sounds};
use super::{CommandError, CommandResult, counted, print_line};
use crate::content::{self, Content, GameSources, LoadOptions, TUNING_FILE};
use crate::diagnostic::{Problem, list_first};
use crate::runner::tell;
use crate::scenario::TestFile;
use crate::survey::{Unchecked, survey};

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let mut folder = game.folder()?;
    let options = LoadOptions { whole_folder: folder.level.is_none(), ..game.demands() };
    let (mut problems, mut unchecked) = (Vec::new(), Vec::new());
    let sources = folder.read();
    if let Some(content) = content::load(&sources, &options, &mut problems) {
        problems.extend(check_assets_and_sounds(&content));
        let found = survey(&content);
        problems.extend(found.warnings);
        unchecked = found.unchecked;
        problems.extend(unreachable_rooms(&sources, &content));
    } else {
        problems.extend(check_assets_alone(&sources));
    }

    if options.whole_folder {
        for file in folder.read_tests() {
            if let Err(problem) = file.and_then(|source| TestFile::read(&source)) {
                problems.push(problem);
            }
        }
    }

    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let tally = format!("{}, {}", counted(errors, "error"), counted(problems.len() - errors, "warning"));
    if args.json {
        let mut result = json!({ "ok": errors == 0, "problems": problems });
        if !unchecked.is_empty() {
            let describe = |Unchecked { room, cell, what }| json!({ "room": room, "cell": [cell.col, cell.row], "what": what });
            result["unchecked"] = unchecked.into_iter().map(describe).collect();
        }
        print_line(result)?;
    } else {
        for problem in &problems {
            tell(&format!("{}\n", problem.render()));
        }
    }
    if errors > 0 {
        return Err(CommandError::Failed(tally));
    }
    tell(&format!("gloam: {tally}"));
    Ok(())
}

/// Checks the folder's assets in an empty game, for when its own does not load.
fn check_assets_alone(sources: &GameSources) -> Vec<Problem> {
    let mut files = sources.files.clone();
    files.retain(|path, _| path.starts_with("assets/") && path != TUNING_FILE);
    let sources = GameSources { files, ..GameSources::default() }.without_world();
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
