//! See why a creature did that, rewind, change it, and see the new future.
//!
//! Everything but `ui` is plain data and needs no window.

mod arc;
mod bench;
mod biography;
mod breaks;
mod decision;
mod ghost;
mod senses;
mod tuning_file;
mod ui;

pub use arc::JumpArc;
pub use bench::Bench;
pub use biography::Biography;
pub use breaks::Breaks;
pub use decision::{Decision, Verb};
pub use ghost::{Future, Ghost};
pub use senses::sight_of_player;
pub use tuning_file::save_sliders;
pub use ui::{Hotkey, Surroundings, Workbench};
