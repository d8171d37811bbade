//! Gloam, a stealth platformer whose enemies are Rhai scripts that reload while the game runs.
//!
//! The public API is [`run`].

// A page has no use for what only the other commands need.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod analysis;
mod app;
mod behaviour;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod content;
mod creature;
mod diagnostic;
#[cfg(not(target_family = "wasm"))]
mod export;
mod files;
mod geometry;
mod hashing;
mod level;
mod locomotion;
mod look;
#[cfg(not(target_family = "wasm"))]
mod lsp;
mod maths;
mod media;
mod nav;
#[cfg(target_family = "wasm")]
mod page;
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

#[cfg(target_family = "wasm")]
mod export {
    mod launch;
    pub use launch::{EMOJI_FONTS, Launch};
}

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
#[cfg(not(target_family = "wasm"))]
fn run_collected(args: Vec<OsString>) -> ExitCode {
    platform::with_large_stack(|| cli::run(args))
}

/// A page has no command line.
#[cfg(target_family = "wasm")]
fn run_collected(_: Vec<OsString>) -> ExitCode {
    page::run();
    ExitCode::SUCCESS
}

/// For Gloam's own tests and benchmarks. Unstable: anything here may change in any release.
#[cfg(not(target_family = "wasm"))]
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
