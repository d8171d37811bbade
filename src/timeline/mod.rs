//! A run through time: its history, rewinding it, and input files.

mod check;
mod history;
mod inputs;
mod line;
mod recorder;

pub use check::TickChecksum;
pub use history::{RewindHistory, TickRecord};
pub use inputs::{InputFile, RecordingHeader};
pub use line::{ManualChange, Timeline};
pub use recorder::InputRecorder;
