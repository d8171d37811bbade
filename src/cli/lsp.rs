//! `gloam lsp`.

use super::game::GameArgs;
use super::{CommandError, CommandResult};
use crate::content::LoadOptions;

#[derive(clap::Args)]
pub struct Args {
    /// Changes nothing; some editors always pass it
    #[arg(long)]
    stdio: bool,
}

pub fn run(game: &GameArgs, _: Args) -> CommandResult {
    let options = LoadOptions { whole_folder: true, ..game.demands() };
    if crate::lsp::serve(game.whole_folder()?, options)? {
        return Ok(());
    }
    Err(CommandError::Failed("the editor left without asking for a shutdown".into()))
}
