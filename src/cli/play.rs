//! `gloam play`.

use super::game::GameArgs;
use super::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_game: &GameArgs, _args: Args) -> Outcome {
    Err(Failure::Failed("`play` is not built yet".into()))
}
