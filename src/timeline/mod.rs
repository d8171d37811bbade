//! A run through time: its history, rewinding it, and input files.

mod checksum;
mod history;
mod inputs;
mod recorder;
mod rewind;

pub use checksum::TickChecksum;
pub use history::{RewindHistory, TickRecord};
pub use inputs::{InputFile, RecordingHeader, keys_line};
pub use recorder::InputRecorder;
pub use rewind::{NonInputChange, Timeline};
