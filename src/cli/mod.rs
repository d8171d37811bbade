//! Commands and their output.

mod check;
mod game;
mod nav;
mod new;
mod play;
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
use crate::runner::tell;

const EXAMPLES: &str = "\
Examples:
  gloam                                        play, and reload every file that is saved
  gloam --level levels/start.ron --set player.jump_height=5
  gloam check                                  list every problem in the game's folder
  gloam sim --ticks 600 --trace - --every 60   ten seconds without a window, as JSON
  gloam nav --as KIND --from 3,9 --to 20,4     a route, or why there is none
  gloam new my-game                            a copy of the game to edit";

/// A stealth platformer whose enemies are Rhai scripts that reload while it runs.
#[derive(Parser)]
#[command(name = "gloam", version, after_help = EXAMPLES)]
struct Call {
    #[command(flatten)]
    game: game::GameArgs,
    #[command(flatten)]
    play: play::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play in a window (the default)
    Play(play::Args),
    /// Run the same simulation without a window
    Sim(sim::Args),
    /// List every problem in the scripts, rooms and assets
    Check(check::Args),
    /// Run the behaviour tests in scripts/tests
    Test(test::Args),
    /// Show, verify or search a room's movement graph
    Nav(nav::Args),
    /// Cast the sight fan from a point
    Sight(sight::Args),
    /// Save one frame as a PNG
    Shot(shot::Args),
    /// Print a whole tuning file, with the present values and every key's help
    Tuning,
    /// Write the built-in game folder out for editing
    New(new::Args),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    /// Exit status 2.
    #[error("{0}")]
    WrongCall(String),
    /// Exit status 1.
    #[error("{0}")]
    Failed(String),
    #[error("the output cannot be written: {0}")]
    Output(#[from] io::Error),
}

type Outcome = Result<(), Failure>;

pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let Call { game, play, command } = match Call::try_parse_from(args) {
        Ok(call) => call,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let misplaced = command.is_some() && play != play::Args::default();
    let outcome = match command.unwrap_or(Command::Play(play)) {
        _ if misplaced => Err(Failure::WrongCall(
            "--inputs, --record, --trace, --every and --workbench go after the command".into(),
        )),
        Command::Play(args) => play::run(&game, args),
        Command::Sim(args) => sim::run(&game, args),
        Command::Check(args) => check::run(&game, args),
        Command::Test(args) => test::run(&game, args),
        Command::Nav(args) => nav::run(&game, args),
        Command::Sight(args) => sight::run(&game, args),
        Command::Shot(args) => shot::run(&game, args),
        Command::Tuning => tuning::run(&game),
        Command::New(args) => new::run(args),
    };
    outcome.map_or_else(
        |failure| {
            tell(&format!("gloam: {}", printable(&failure.to_string())));
            ExitCode::from(if matches!(failure, Failure::WrongCall(_)) { 2 } else { 1 })
        },
        |()| ExitCode::SUCCESS,
    )
}

/// A line of results on standard output. Unlike `println!`, a closed pipe is an ordinary error.
fn show(line: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// "1 error", "2 errors".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
