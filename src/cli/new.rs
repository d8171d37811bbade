//! `gloam new`.

use std::path::PathBuf;

use super::{Failure, Outcome};
use crate::diagnostic::printable;
use crate::files::write_out;
use crate::runner::tell;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write; nothing in it is ever overwritten
    #[arg(value_name = "DIR")]
    target: PathBuf,
}

pub fn run(args: Args) -> Outcome {
    let count = write_out(&args.target).map_err(Failure::writing(&args.target))?;
    tell(&printable(&format!(
        "gloam: wrote {count} files; run `gloam` in {} and edit them",
        args.target.display()
    )));
    Ok(())
}
