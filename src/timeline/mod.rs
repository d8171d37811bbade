//! Input files: reading them, and recording them as a game is played.

mod inputs;
mod recorder;

pub use inputs::{Header, Inputs};
pub use recorder::Recorder;
