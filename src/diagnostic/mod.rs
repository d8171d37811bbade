//! A problem with its place in a file, and the text that it points into.

mod line_diff;
mod names;
mod problem;
mod ron_edit;
mod ron_reader;
mod source;
mod suggest;

pub use line_diff::paired_lines;
pub use names::composed;
pub use problem::{Problem, Severity, has_errors, lower_first, printable, too_many_errors, word_at};
pub use ron_edit::with_entry;
pub use ron_reader::{RawRon, RonMapEntries, RonReader};
pub use source::{SourceFile, TextPosition, TextPositionFinder};
pub use suggest::{closest, did_you_mean, did_you_mean_or, did_you_mean_or_list, list_first};
