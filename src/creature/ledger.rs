//! What closures have cost on this tick, and which mistakes are already known. A world has one, which
//! starts afresh at each reload.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;

use super::{Closure, KindId};
use crate::behaviour::Origin;
use crate::diagnostic::Spot;

/// A personality, and a closure's body, call and file.
type Culprit = (KindId, Spot, Spot, Rc<str>);

fn culprit(kind: KindId, closure: &dyn Closure) -> Culprit {
    (kind, closure.body(), closure.origin().spot, closure.origin().source.name.clone())
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Ledger {
    budget: u64,
    spent: u64,
    shown: BTreeSet<(Spot, Rc<str>)>,
    switched_off: BTreeSet<Culprit>,
}

impl Ledger {
    /// `budget` is the operations that one room's closures, or the small brains', may take together on this tick.
    pub fn open(&mut self, budget: u32) {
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
    pub(super) fn is_overdrawn(&self) -> bool {
        self.spent >= 2 * self.budget
    }

    /// True the first time that it is asked about a place.
    pub(super) fn is_news(&mut self, origin: &Origin) -> bool {
        self.shown.insert((origin.spot, origin.source.name.clone()))
    }

    pub(super) fn switch_off(&mut self, kind: KindId, closure: &dyn Closure) {
        self.switched_off.insert(culprit(kind, closure));
    }

    pub(super) fn is_off(&self, kind: KindId, closure: &dyn Closure) -> bool {
        !self.switched_off.is_empty() && self.switched_off.contains(&culprit(kind, closure))
    }
}
