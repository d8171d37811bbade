//! The script pane without its looks: editing, finding, and dragging numbers.

mod commands;
mod find;
mod literal;
mod number_drag;

pub use commands::{EditCommand, GoalColumn, Motion, byte_in_line, is_word, line_at, word_at};
pub use find::{find_all, match_after, match_before};
pub use literal::NumberLiteral;
pub use number_drag::NumberDrag;
