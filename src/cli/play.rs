//! `gloam play`.

use super::game::{GameArgs, RunArgs};
use super::{Failure, Outcome};
use crate::app::{Purpose, play, with_window};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(game: &GameArgs, args: Args) -> Outcome {
    let (folder, setup) = (game.folder()?, game.setup(&args.run, fastrand::u32(..).into())?);
    with_window(Purpose::Play, play(folder, setup)).map_err(Failure::Failed)
}
