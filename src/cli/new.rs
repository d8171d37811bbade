//! `gloam new`.

use std::path::PathBuf;

use super::{CommandError, CommandResult};
use crate::diagnostic::printable;
use crate::files::{write_built_in_game, write_template};
use crate::platform;
use crate::runner::tell;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write; nothing in it is ever overwritten
    #[arg(value_name = "DIR")]
    target: PathBuf,
    /// What to start from
    #[arg(long, value_enum, default_value_t = Template::Game)]
    template: Template,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    /// The built-in game
    Game,
    /// One room and one creature
    Empty,
    /// The classic enemies, a room each
    Bestiary,
}

pub fn run(Args { target, template }: Args) -> CommandResult {
    let written = platform::uninterrupted(|| match template {
        Template::Game => write_built_in_game(&target),
        Template::Empty => write_template(&target, "empty"),
        Template::Bestiary => write_template(&target, "bestiary"),
    });
    let count = written.map_err(CommandError::writing(&target))?;
    tell(&printable(&format!(
        "gloam: wrote {count} files; run `gloam` in {} and edit them",
        target.display()
    )));
    Ok(())
}
