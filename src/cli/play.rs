//! `gloam play`.

use super::game::{GameArgs, InputAndTraceArgs};
use super::{CommandError, CommandResult};
use crate::app::{StoryOrSandboxMode, WorkbenchAccess, play, with_window};

#[derive(clap::Args, Default, PartialEq)]
pub struct Args {
    #[command(flatten)]
    run: InputAndTraceArgs,
    /// Open the workbench, paused at this tick of the run [default: 0]
    #[arg(long, value_name = "TICK", num_args = 0..=1, default_missing_value = "0")]
    workbench: Option<u64>,
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let has_workbench = game.export.as_ref().is_none_or(|export| export.manifest.launch.has_workbench);
    let access = match args.workbench {
        None if has_workbench => WorkbenchAccess::OnKey,
        None => WorkbenchAccess::Never,
        Some(tick) if has_workbench => WorkbenchAccess::OpenAt(tick),
        Some(_) => return Err(CommandError::Usage("this game was exported without --workbench".into())),
    };
    let mut folder = game.folder()?;
    let options = game.run_options(&args.run, &mut folder, fastrand::u32(..).into())?;
    let mode = if args.run.inputs.is_some() || args.run.bot.is_some() || args.run.record.is_some() {
        StoryOrSandboxMode::Exact
    } else if game.names_a_start() || args.workbench.is_some() {
        StoryOrSandboxMode::Sandbox
    } else {
        StoryOrSandboxMode::Story
    };
    let info = folder.game_info();
    with_window(info.title(), [1280, 720], play(folder, options, mode, access)).map_err(CommandError::Failed)
}
