//! Gloam, a stealth platformer whose enemies are Rhai scripts that reload while the game runs.
//!
//! The public API is [`run`].

mod app;
mod behaviour;
mod creature;
mod diagnostic;
mod geometry;
mod level;
mod locomotion;
mod look;
mod nav;
mod physics;
mod scenario;
mod script;
mod sight;
mod tuning;
mod view;

/// For Gloam's own tests and benchmarks. Unstable: anything here may change in any release.
#[doc(hidden)]
#[allow(unused_imports)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(
        app, behaviour, creature, diagnostic, geometry, level, locomotion, look, nav, physics, scenario,
        script, sight, tuning, view
    );
}
