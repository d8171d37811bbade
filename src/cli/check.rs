//! `gloam check`.

use std::collections::BTreeMap;

use serde_json::json;

use super::game::{GameArgs, check_assets_and_sounds};
use super::{CommandError, CommandResult, counted, print_line};
use crate::content::{self, Content, GameSources, LoadOptions, TUNING_FILE};
use crate::diagnostic::Problem;
use crate::runner::tell;
use crate::scenario::TestFile;
use crate::survey::survey;

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let mut folder = game.folder()?;
    let demands = LoadOptions { whole_folder: folder.level.is_none(), ..game.demands() };
    let mut problems = Vec::new();
    let sources = folder.read();
    if let Some(content) = content::load(&sources, &demands, &mut problems) {
        problems.extend(check_assets_and_sounds(&content));
        problems.extend(survey(&content));
        problems.extend(strays(&sources, &content));
    } else {
        problems.extend(assets_alone(&sources).iter().flat_map(check_assets_and_sounds));
    }

    if demands.whole_folder {
        problems.extend(
            folder
                .read_tests()
                .into_iter()
                .filter_map(|file| file.and_then(|source| TestFile::read(&source)).err()),
        );
    }

    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let tally = format!("{}, {}", counted(errors, "error"), counted(problems.len() - errors, "warning"));
    if args.json {
        print_line(json!({ "ok": errors == 0, "problems": problems }))?;
    } else {
        problems.iter().for_each(|problem| tell(&format!("{}\n", problem.render())));
    }
    if errors > 0 {
        return Err(CommandError::Failed(tally));
    }
    tell(&format!("gloam: {tally}"));
    Ok(())
}

/// The folder's assets in an empty game, for when its own does not load.
fn assets_alone(sources: &GameSources) -> Option<Content> {
    let mut files = sources.files.clone();
    files.retain(|path, _| path.starts_with("assets/") && path != TUNING_FILE);
    content::load(
        &GameSources { files, ..GameSources::default() }.without_world(),
        &LoadOptions::default(),
        &mut Vec::new(),
    )
}

/// A warning for each file with rooms that are no part of the world.
fn strays(sources: &GameSources, content: &Content) -> impl Iterator<Item = Problem> {
    const MOST_NAMED: usize = 12;
    let mut by_file: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (name, file) in sources.rooms.iter().filter(|(name, _)| content.find_room(name).is_none()) {
        by_file.entry(&file.source.name).or_default().push(format!("`{name}`"));
    }
    by_file.into_iter().map(|(file, names)| {
        let cause = match &names[..] {
            [name] => format!("the room {name} cannot be reached: no exit leads to it"),
            _ => {
                let (listed, more) = (
                    names[..names.len().min(MOST_NAMED)].join(", "),
                    if names.len() > MOST_NAMED { ", …" } else { "" },
                );
                format!(
                    "{} rooms cannot be reached, but --room starts in one: no exit leads to {listed}{more}",
                    names.len()
                )
            }
        };
        Problem::in_file(file, cause).into_warning()
    })
}
