//! Gloam, a stealth platformer whose enemies are Rhai scripts that reload while the game runs.
//!
//! The public API is [`run`].

mod app;
mod behaviour;
mod cli;
mod content;
mod creature;
mod diagnostic;
mod files;
mod geometry;
mod level;
mod locomotion;
mod look;
mod nav;
mod physics;
mod platform;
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

/// Runs a command line, whose first item is the program's name, as the `gloam` binary does.
///
/// The status is 0 if all is well, 1 for a problem in the content or a failed check, and 2 for a wrong call.
/// Commands that open a window must be run on the main thread, and only once in a process.
pub fn run<I>(args: I) -> std::process::ExitCode
where
    I: IntoIterator,
    I::Item: Into<std::ffi::OsString>,
{
    cli::run(args.into_iter().map(Into::into))
}

/// For Gloam's own tests and benchmarks. Unstable: anything here may change in any release.
#[doc(hidden)]
#[allow(unused_imports)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(
        app, behaviour, content, creature, diagnostic, files, geometry, level, locomotion, look, nav,
        physics, runner, scenario, script, sight, sound, survey, timeline, tuning, view, workbench, world
    );
}
