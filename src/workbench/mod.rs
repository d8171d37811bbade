//! See why a creature did that, rewind, change it, and see the new future.
//!
//! Everything but `ui` is plain data and needs no window.

mod body_facts;
mod breakpoints;
mod closure_trace;
mod debugger;
mod decision;
mod decision_history;
mod documents;
pub mod editor;
mod ghost;
mod jump_arc;
mod lookup;
mod playtests;
mod senses;
mod stroke;
mod tuning_file;
mod ui;

pub use body_facts::body_facts;
pub use breakpoints::Breakpoints;
pub use closure_trace::{ClosureRecorder, ClosureStep, closure_steps};
pub use debugger::Debugger;
pub use decision::{DecisionKind, ExplainedDecision};
pub use decision_history::DecisionHistory;
pub use documents::{Document, Documents, Outcome, Selection, UndoDirection};
pub use ghost::{GhostPrediction, GhostPreview};
pub use jump_arc::JumpPreviewPath;
pub use lookup::first_field;
pub use playtests::RoomPlaytests;
pub use senses::sight_of_player;
pub use stroke::{Stroke, StrokeShape};
pub use tuning_file::save_sliders;
pub use ui::{FrameInfoForPanels, Hotkey, Workbench};
