//! A problem with its place in a file, and the text that it points into.

mod problem;
mod ron_text;
mod source;
mod suggest;

pub use problem::{Problem, Severity, are_enough, has_errors, lower_first, printable};
pub use ron_text::{Entries, Raw, RonText};
pub use source::{Source, Spot, Spots};
pub use suggest::{closest, did_you_mean, suggest};
