//! A mind's own account of a tick, kept only while someone is reading it.

use crate::behaviour::TreeEvent;
use crate::creature::{ClosureEvent, LeafError, MindTreeRole};

#[derive(Clone, Debug, PartialEq)]
pub enum DecisionEntry {
    /// The notes that follow are of this tree.
    Turn(MindTreeRole),
    Tree(TreeEvent),
    /// Why the leaf of the next note failed.
    Failed(FailureReason),
    /// The tree that was in charge is halted, and this one takes over.
    Interrupted(MindTreeRole),
    LeftScreen,
    /// Only for a log that sees inside closures.
    Closure(Box<ClosureEvent>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum FailureReason {
    NoTarget,
    NoRoute,
    ScriptError(String),
}

impl From<&LeafError> for FailureReason {
    fn from(error: &LeafError) -> Self {
        match error {
            LeafError::NoTarget | LeafError::Postponed => Self::NoTarget,
            LeafError::Script(cause, _) | LeafError::OverLimit(cause, _) => Self::ScriptError(cause.clone()),
        }
    }
}

/// Closed, it costs one test for each entry. It is no part of the state, and nothing may depend on it.
#[derive(Clone, Debug, Default)]
pub struct DecisionLog {
    entries: Option<Vec<DecisionEntry>>,
    is_stopped: bool,
    sees_closures: bool,
}

impl DecisionLog {
    pub fn open(&mut self, sees_closures: bool) {
        *self = Self { entries: Some(Vec::new()), is_stopped: false, sees_closures };
    }

    pub(crate) fn sees_closures(&self) -> bool {
        self.sees_closures
    }

    pub fn is_open(&self) -> bool {
        self.entries.is_some()
    }

    /// Takes no more entries, so that all of them are of one personality's trees.
    pub(crate) fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// What was written since it was opened.
    pub fn close(&mut self) -> Option<Vec<DecisionEntry>> {
        self.sees_closures = false;
        self.entries.take()
    }

    #[inline]
    pub(crate) fn write(&mut self, entry: impl FnOnce() -> DecisionEntry) {
        if let Some(entries) = &mut self.entries
            && !self.is_stopped
        {
            entries.push(entry());
        }
    }
}
