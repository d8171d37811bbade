//! `gloam new`.

use std::path::PathBuf;

use super::{CommandError, CommandResult};
use crate::diagnostic::printable;
use crate::files::write_built_in_game;
use crate::runner::tell;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write; nothing in it is ever overwritten
    #[arg(value_name = "DIR")]
    target: PathBuf,
}

pub fn run(Args { target }: Args) -> CommandResult {
    let count = write_built_in_game(&target).map_err(CommandError::writing(&target))?;
    tell(&printable(&format!(
        "gloam: wrote {count} files; run `gloam` in {} and edit them",
        target.display()
    )));
    Ok(())
}
