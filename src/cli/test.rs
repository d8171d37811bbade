//! `gloam test`.

use super::game::GameArgs;
use super::{CommandError, CommandResult, counted, print_line};
use crate::content;
use crate::diagnostic::printable;
use crate::runner::tell;
use crate::scenario::{TestFile, TestSetup};

#[derive(clap::Args)]
pub struct Args {
    /// Run only the tests with this in their name or their file's
    filter: Option<String>,
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let mut folder = game.folder()?;
    let setting = TestSetup { sources: folder.read(), options: game.demands(), seed: game.seed.unwrap_or(0) };
    refuse_broken_scripts(&setting)?;

    let filter = args.filter.as_deref().unwrap_or_default().to_lowercase();
    let (mut passed, mut failed, mut unreadable) = (0, 0, 0);
    for file in folder.read_tests() {
        let (source, suite) =
            match file.and_then(|source| TestFile::read(&source).map(|suite| (source, suite))) {
                Ok(read) => read,
                Err(problem) => {
                    tell(&problem.render());
                    unreadable += 1;
                    continue;
                }
            };
        let stem = source.name.rsplit('/').next().unwrap_or_default().trim_end_matches(".rhai");
        for (index, name) in suite.names().enumerate() {
            let title = printable(&format!("{stem}: {name}"));
            let names_the_file = filter.ends_with(".rhai") && source.name.to_lowercase().ends_with(&filter);
            if !title.to_lowercase().contains(&filter) && !names_the_file {
                continue;
            }
            let outcome = suite.run(index, &setting);
            print_line(format!("{} {title}", if outcome.is_ok() { "ok  " } else { "FAIL" }))?;
            *(if outcome.is_ok() { &mut passed } else { &mut failed }) += 1;
            if let Err(failure) = outcome {
                tell(&format!("{}\n{}", failure.problem.render(), failure.picture));
            }
        }
    }
    print_line(format!("{passed} passed, {failed} failed"))?;
    match (args.filter, passed + failed) {
        _ if unreadable > 0 => {
            Err(CommandError::Failed(format!("{} of tests cannot be run", counted(unreadable, "file"))))
        }
        _ if failed > 0 => Err(CommandError::Failed(format!("{} failed", counted(failed, "test")))),
        (Some(filter), 0) => Err(CommandError::Failed(format!("no test has `{filter}` in its name"))),
        (None, 0) => {
            tell("gloam: there are no tests in scripts/tests");
            Ok(())
        }
        _ => Ok(()),
    }
}

/// An error in the game's own scripts is shown once, and not for every test.
fn refuse_broken_scripts(setting: &TestSetup) -> CommandResult {
    let mut problems = Vec::new();
    if content::load(&setting.sources.clone().without_world(), &setting.options, &mut problems).is_some() {
        return Ok(());
    }
    problems.iter().for_each(|problem| tell(&problem.render()));
    Err(CommandError::unloadable())
}
