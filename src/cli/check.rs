//! `gloam check`.

use serde_json::json;

use super::game::{GameArgs, vet};
use super::{Failure, Outcome, counted, show};
use crate::content::{self, Demands};
use crate::diagnostic::Problem;
use crate::runner::tell;
use crate::scenario::Suite;
use crate::survey::survey;

#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(game: &GameArgs, args: Args) -> Outcome {
    let mut folder = game.folder()?;
    let demands = Demands { whole_folder: folder.level().is_none(), ..game.demands() };
    let mut problems = Vec::new();
    let sources = folder.read();
    if let Some(content) = content::load(&sources, &demands, &mut problems) {
        problems.extend(vet(&content));
        problems.extend(survey(&content));
        let strays = sources.rooms.iter().filter(|(name, _)| content.find_room(name).is_none());
        problems.extend(strays.map(|(name, file)| {
            Problem::in_file(
                &*file.source.name,
                format!("the room `{name}` cannot be reached: no exit leads to it"),
            )
            .into_warning()
        }));
    }

    if demands.whole_folder {
        problems.extend(
            folder
                .read_tests()
                .into_iter()
                .filter_map(|file| file.and_then(|source| Suite::read(&source)).err()),
        );
    }

    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let tally = format!("{}, {}", counted(errors, "error"), counted(problems.len() - errors, "warning"));
    if args.json {
        show(json!({ "ok": errors == 0, "problems": problems }))?;
    } else {
        problems.iter().for_each(|problem| tell(&format!("{}\n", problem.render())));
    }
    if errors > 0 {
        return Err(Failure::Failed(tally));
    }
    tell(&format!("gloam: {tally}"));
    Ok(())
}
