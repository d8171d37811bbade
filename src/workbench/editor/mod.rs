//! The script pane without its looks: editing, completing, finding, and dragging numbers.

mod commands;
mod completion;
mod find;
mod lines;
mod literal;
mod number_drag;

pub use commands::{EditCommand, GoalColumn, Motion, byte_in_line, line_at, word_around};
pub use completion::CompletionList;
pub use find::{find_all, match_after, match_before};
pub use lines::{TextLines, running_origins};
pub use literal::NumberLiteral;
pub use number_drag::NumberDrag;
