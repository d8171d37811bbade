//! `gloam check`.

use serde_json::json;

use super::game::GameArgs;
use super::{CommandError, CommandResult, counted, print_line};
use crate::analysis::check_files;
use crate::content::{Content, LoadOptions};
use crate::diagnostic::Problem;
use crate::files::ContentFolder;
use crate::runner::tell;
use crate::survey::{Unchecked, survey};

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) struct Findings {
    pub problems: Vec<Problem>,
    pub unchecked: Vec<Unchecked>,
    /// If it loads.
    pub content: Option<Content>,
}

pub(super) fn find_problems(game: &GameArgs, folder: &mut ContentFolder) -> Findings {
    let options = LoadOptions { whole_folder: folder.level.is_none(), ..game.demands() };
    let tests = if options.whole_folder { folder.read_tests() } else { Vec::new() };
    let (mut problems, content) = check_files(&folder.read(), tests, &options);
    let mut unchecked = Vec::new();
    if let Some(content) = &content {
        let found = survey(content);
        problems.extend(found.warnings);
        unchecked = found.unchecked;
    }
    Findings { problems, unchecked, content }
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let Findings { problems, unchecked, .. } = find_problems(game, &mut game.folder()?);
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
