//! Commands and their output.

mod check;
mod completions;
mod examples;
mod export;
mod game;
mod lsp;
mod nav;
mod new;
mod outputs;
mod play;
mod playtest;
mod progress;
mod room;
mod route;
mod shot;
mod sight;
mod sim;
mod svg;
mod test;
mod tuning;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::printable;
use crate::export::ExportError;
use crate::runner::tell;

/// A stealth platformer whose enemies are Rhai scripts that reload while it runs.
#[derive(Parser)]
#[command(name = "gloam", version, after_help = examples::GLOAM)]
struct CommandLine {
    #[command(flatten)]
    game: game::GameArgs,
    #[command(flatten)]
    play: play::Args,
    #[command(subcommand)]
    command: Option<CliSubcommand>,
}

#[derive(Subcommand)]
enum CliSubcommand {
    /// Play in a window (the default)
    #[command(after_help = examples::PLAY)]
    Play(play::Args),
    /// Run the same simulation without a window
    #[command(after_help = examples::SIM)]
    Sim(sim::Args),
    /// List every problem in the scripts, rooms and assets
    #[command(after_help = examples::CHECK)]
    Check(check::Args),
    /// Run the behaviour tests in scripts/tests
    #[command(after_help = examples::TEST)]
    Test(test::Args),
    /// Have bots play each room many times, and say how hard it is
    #[command(after_help = examples::PLAYTEST)]
    Playtest(playtest::Args),
    /// Show, verify or search a room's movement graph
    #[command(after_help = examples::NAV)]
    Nav(nav::Args),
    /// Print a room as Gloam understood it, as a room file
    #[command(after_help = examples::ROOM)]
    Room(room::Args),
    /// Cast the sight fan from a point
    #[command(after_help = examples::SIGHT)]
    Sight(sight::Args),
    /// Save one frame as a PNG
    #[command(after_help = examples::SHOT)]
    Shot(shot::Args),
    /// Print a whole tuning file, with the present values and every key's help
    #[command(after_help = examples::TUNING)]
    Tuning,
    /// Write a game folder to edit: the built-in game, an empty one, or the bestiary
    #[command(after_help = examples::NEW)]
    New(new::Args),
    /// Write a folder with this executable and the game, or a web page, to hand to a player
    #[command(after_help = examples::EXPORT)]
    Export(export::Args),
    /// Be a language server for an editor, on stdin and stdout
    #[command(after_help = examples::LSP)]
    Lsp(lsp::Args),
    /// Print a shell's completions
    #[command(after_help = examples::COMPLETIONS)]
    Completions(completions::Args),
}

#[derive(Debug, thiserror::Error)]
enum CommandError {
    /// Exit status 2.
    #[error("{0}")]
    Usage(String),
    /// Exit status 1.
    #[error("{0}")]
    Failed(String),
    #[error("the output cannot be written: {0}")]
    Output(#[from] io::Error),
    #[error(transparent)]
    Export(#[from] ExportError),
}

type CommandResult = Result<(), CommandError>;

pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let CommandLine { mut game, play, command } = match CommandLine::try_parse_from(args) {
        Ok(line) => line,
        Err(error) => {
            let printed = if error.print().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
            return if error.use_stderr() { ExitCode::from(2) } else { printed };
        }
    };
    let misplaced = command.is_some() && play != play::Args::default();
    let result = if misplaced {
        let cause = "--inputs, --bot, --record, --trace, --every and --workbench go after the command";
        Err(CommandError::Usage(cause.into()))
    } else {
        game.find_export().and_then(|()| run_command(&game, command.unwrap_or(CliSubcommand::Play(play))))
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    tell(&format!("gloam: {}", printable(&error.to_string())));
    ExitCode::from(if matches!(error, CommandError::Usage(_)) { 2 } else { 1 })
}

fn run_command(game: &game::GameArgs, command: CliSubcommand) -> CommandResult {
    match command {
        CliSubcommand::Play(args) => play::run(game, args),
        CliSubcommand::Sim(args) => sim::run(game, args),
        CliSubcommand::Check(args) => check::run(game, args),
        CliSubcommand::Test(args) => test::run(game, args),
        CliSubcommand::Playtest(args) => playtest::run(game, args),
        CliSubcommand::Nav(args) => nav::run(game, args),
        CliSubcommand::Room(args) => room::run(game, args),
        CliSubcommand::Sight(args) => sight::run(game, args),
        CliSubcommand::Shot(args) => shot::run(game, args),
        CliSubcommand::Tuning => tuning::run(game),
        CliSubcommand::New(args) => new::run(args),
        CliSubcommand::Export(args) => export::run(game, args),
        CliSubcommand::Lsp(args) => lsp::run(game, args),
        CliSubcommand::Completions(args) => completions::run(args),
    }
}

/// A line of results on standard output. Unlike `println!`, a closed pipe is an ordinary error.
fn print_line(line: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// "1 error", "2 errors".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
