//! `gloam play`.

use super::game::{GameArgs, RunArgs};
use super::{Failure, Outcome};
use crate::app::{Mode, Purpose, play, with_window};

#[derive(clap::Args, Default, PartialEq)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Open the workbench, paused at this tick of the run [default: 0]
    #[arg(long, value_name = "TICK", num_args = 0..=1, default_missing_value = "0")]
    workbench: Option<u64>,
}

pub fn run(game: &GameArgs, args: Args) -> Outcome {
    let (folder, setup) = (game.folder()?, game.setup(&args.run, fastrand::u32(..).into())?);
    let mode = match folder.level() {
        _ if args.run.inputs.is_some() || args.run.record.is_some() => Mode::Exact,
        None if folder.room().is_none() && args.workbench.is_none() => Mode::Story,
        _ => Mode::Sandbox,
    };
    with_window(Purpose::Play, play(folder, setup, mode, args.workbench)).map_err(Failure::Failed)
}
