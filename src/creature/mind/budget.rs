//! What closures have cost on this tick, and which mistakes are already known. A world has one, which
//! starts afresh at each reload.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use crate::behaviour::SourceLocation;
use crate::creature::{Closure, KindId};
use crate::diagnostic::TextPosition;

/// A personality, and a closure's body, call and file.
type ClosureId = (KindId, TextPosition, TextPosition, Rc<str>);

fn closure_key(kind: KindId, closure: &dyn Closure) -> ClosureId {
    (kind, closure.body(), closure.origin().spot, closure.origin().source.name.clone())
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct ScriptBudget {
    budget: u64,
    spent: u64,
    reported: BTreeSet<(TextPosition, Rc<str>)>,
    disabled: BTreeSet<ClosureId>,
}

impl ScriptBudget {
    /// `budget` is the operations that one room's closures, or the small brains', may take together on this
    /// tick.
    pub fn reset(&mut self, budget: u32) {
        (self.budget, self.spent) = (budget.into(), 0);
    }

    pub fn charge(&mut self, operations: u64) {
        self.spent += operations;
    }

    /// No more creatures should start to think on this tick.
    pub fn is_spent(&self) -> bool {
        self.spent >= self.budget
    }

    /// Even the creature that is thinking must stop calling closures.
    pub(crate) fn is_overdrawn(&self) -> bool {
        self.spent >= 2 * self.budget
    }

    /// True the first time that it is asked about a place.
    pub(crate) fn is_first_report(&mut self, origin: &SourceLocation) -> bool {
        self.reported.insert((origin.spot, origin.source.name.clone()))
    }

    pub(crate) fn disable(&mut self, kind: KindId, closure: &dyn Closure) {
        self.disabled.insert(closure_key(kind, closure));
    }

    pub(crate) fn is_disabled(&self, kind: KindId, closure: &dyn Closure) -> bool {
        !self.disabled.is_empty() && self.disabled.contains(&closure_key(kind, closure))
    }
}
