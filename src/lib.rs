//! Gloam, a stealth platformer whose enemies are Rhai scripts that reload while the game runs.
//!
//! The public API is [`run`].

mod analysis;
mod app;
mod behaviour;
mod cli;
mod content;
mod creature;
mod diagnostic;
mod export;
mod files;
mod geometry;
mod hashing;
mod level;
mod locomotion;
mod look;
mod lsp;
mod maths;
mod media;
mod nav;
mod physics;
mod platform;
mod playtest;
mod rng;
mod runner;
mod scenario;
mod scratch;
mod script;
mod sight;
mod sound;
mod survey;
mod timeline;
mod tuning;
mod view;
mod workbench;
mod world;

use std::ffi::OsString;
use std::process::ExitCode;

/// Runs a command line, whose first item is the program's name, as the `gloam` binary does.
///
/// The status is 0 if all is well, 1 for a problem in the content or a failed check, and 2 for a wrong call.
/// Commands that open a window must be run on the main thread, and only once in a process.
pub fn run<I: IntoIterator<Item: Into<OsString>>>(args: I) -> ExitCode {
    run_collected(args.into_iter().map(Into::into).collect())
}

/// Not generic, so that it is compiled here and not again in the caller's crate.
fn run_collected(args: Vec<OsString>) -> ExitCode {
    platform::with_large_stack(|| cli::run(args))
}

/// For Gloam's own tests and benchmarks. Unstable: anything here may change in any release.
#[doc(hidden)]
#[allow(unused_imports)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(
        analysis, app, behaviour, content, creature, diagnostic, export, files, geometry, hashing, level,
        locomotion, look, lsp, media, nav, physics, platform, playtest, runner, scenario, script, sight,
        sound, survey, timeline, tuning, view, workbench, world
    );
}
