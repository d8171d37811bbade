//! A run through time: its history, rewinding it, and input files.

mod check;
mod history;
mod inputs;
mod line;
mod recorder;

pub use check::Check;
pub use history::{Beat, History};
pub use inputs::{Header, Inputs};
pub use line::{Change, Timeline};
pub use recorder::Recorder;
