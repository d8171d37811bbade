//! What a tree tells its host as it runs, so that a person can be shown why.

use super::Status;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TreeEvent {
    /// After its children's notes. `fresh` is whether it had not been running.
    Ticked { node: usize, fresh: bool, status: Status },
    /// A running node, and with it all that ran inside it.
    Halted { node: usize, cause: NodeHaltReason },
    /// What a `utility` made of one of its children, bonus included.
    Scored { node: usize, score: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeHaltReason {
    /// This sibling takes its place in a selector or a utility; in a utility there may be none.
    Replaced(Option<usize>),
    /// Its parent, a `when` or a `timeout`, no longer wants it.
    ByParent,
    /// Its parent, a `parallel` or a `race`, has been decided by a sibling.
    BySibling,
    /// This `enter` leads to another state.
    StateChange(usize),
}
