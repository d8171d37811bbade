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
pub use bench::Debugger;
pub use biography::DecisionHistory;
pub use breaks::Breakpoints;
pub use decision::{Decision, DecisionKind};
pub use ghost::{GhostPreview, Prediction};
pub use senses::sight_of_player;
pub use tuning_file::save_sliders;
pub use ui::{Hotkey, WindowInfo, Workbench};
