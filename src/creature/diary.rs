//! A mind's own account of a tick, kept only while someone is reading it.

use super::{Role, Stop};
use crate::behaviour::Note;

#[derive(Clone, Debug, PartialEq)]
pub enum Thought {
    /// The notes that follow are of this tree.
    Turn(Role),
    Tree(Note),
    /// Why the leaf of the next note failed.
    Excuse(Excuse),
    /// The tree that was in charge is halted, and this one takes over.
    Interrupted(Role),
    LeftScreen,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Excuse {
    NoTarget,
    NoRoute,
    Mistake(String),
}

impl From<&Stop> for Excuse {
    fn from(stop: &Stop) -> Self {
        match stop {
            Stop::Missing | Stop::Postponed => Self::NoTarget,
            Stop::Mistake(cause, _) | Stop::Overrun(cause, _) => Self::Mistake(cause.clone()),
        }
    }
}

/// Shut, it costs one test for each thought. It is no part of the state, and nothing may depend on it.
#[derive(Clone, Debug, Default)]
pub struct Diary(Option<Vec<Thought>>);

impl Diary {
    pub fn open(&mut self) {
        self.0 = Some(Vec::new());
    }

    /// What was written since it was opened.
    pub fn shut(&mut self) -> Option<Vec<Thought>> {
        self.0.take()
    }

    #[inline]
    pub(super) fn write(&mut self, thought: impl FnOnce() -> Thought) {
        if let Some(thoughts) = &mut self.0 {
            thoughts.push(thought());
        }
    }
}
