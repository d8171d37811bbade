//! `gloam play`.

use super::game::{GameArgs, InputAndTraceArgs};
use super::{CommandError, CommandResult};
use crate::app::{StoryOrSandboxMode, play, with_window};

#[derive(clap::Args, Default, PartialEq)]
pub struct Args {
    #[command(flatten)]
    run: InputAndTraceArgs,
    /// Open the workbench, paused at this tick of the run [default: 0]
    #[arg(long, value_name = "TICK", num_args = 0..=1, default_missing_value = "0")]
    workbench: Option<u64>,
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let mut folder = game.folder()?;
    let options = game.run_options(&args.run, &mut folder, fastrand::u32(..).into())?;
    let mode = match folder.level {
        _ if args.run.inputs.is_some() || args.run.bot.is_some() || args.run.record.is_some() => {
            StoryOrSandboxMode::Exact
        }
        None if folder.room.is_none() && args.workbench.is_none() => StoryOrSandboxMode::Story,
        _ => StoryOrSandboxMode::Sandbox,
    };
    let info = folder.game_info();
    with_window(info.title(), [1280, 720], play(folder, options, mode, args.workbench))
        .map_err(CommandError::Failed)
}
