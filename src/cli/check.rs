//! `gloam check`.

use serde_json::json;

use super::game::GameArgs;
use super::{Failure, Outcome, counted, show};
use crate::content::{self, Demands};
use crate::runner::tell;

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
    content::load(&folder.read(), &demands, &mut problems);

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
