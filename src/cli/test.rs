//! `gloam test`.

use super::game::GameArgs;
use super::{CommandError, CommandResult, counted, print_line};
use crate::content;
use crate::diagnostic::printable;
use crate::runner::{tell, tell_problems};
use crate::scenario::{TestFile, TestSetup};

#[derive(clap::Args)]
pub struct Args {
    /// Run only the tests with this in their name or their file's
    filter: Option<String>,
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let mut folder = game.folder()?;
    // A problem in the game's own scripts is shown once, and not for every test.
    let (sources, options, mut told) = (folder.read(), game.demands(), Vec::new());
    let content = content::load(&sources.clone().without_world(), &options, &mut told);
    tell_problems(&told);
    if content.is_none() {
        return Err(CommandError::unloadable());
    }
    let setup = TestSetup { sources, options, seed: game.seed.unwrap_or(0), told };

    let filter = args.filter.as_deref().unwrap_or_default().to_lowercase();
    let (mut passed, mut failed, mut unreadable) = (0, 0, 0);
    for file in folder.read_tests() {
        let (tests, source) = match file.and_then(|source| Ok((TestFile::read(&source)?, source))) {
            Ok(read) => read,
            Err(problem) => {
                tell(&problem.render());
                unreadable += 1;
                continue;
            }
        };
        let stem = source.name.rsplit('/').next().unwrap_or_default().trim_end_matches(".rhai");
        for (index, name) in tests.names().enumerate() {
            let title = printable(&format!("{stem}: {name}"));
            let names_the_file = filter.ends_with(".rhai") && source.name.to_lowercase().ends_with(&filter);
            if !title.to_lowercase().contains(&filter) && !names_the_file {
                continue;
            }
            if let Err(failure) = tests.run(index, &setup) {
                failed += 1;
                print_line(format!("FAIL {title}"))?;
                tell(&format!("{}\n{}", failure.problem.render(), failure.picture));
            } else {
                passed += 1;
                print_line(format!("ok   {title}"))?;
            }
        }
    }
    print_line(format!("{passed} passed, {failed} failed"))?;
    let cause = match args.filter {
        _ if unreadable > 0 => format!("{} of tests cannot be run", counted(unreadable, "file")),
        _ if failed > 0 => format!("{} failed", counted(failed, "test")),
        _ if passed > 0 => return Ok(()),
        Some(filter) => format!("no test has `{filter}` in its name"),
        None => {
            tell("gloam: there are no tests in scripts/tests");
            return Ok(());
        }
    };
    Err(CommandError::Failed(cause))
}
