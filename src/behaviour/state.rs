//! One owner's progress through a tree.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use serde::Serialize;

use super::{Kind, Status, Tree};

/// What a node remembers. Times are ticks of the host's clock.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Slot {
    pub running: bool,
    /// The child whose turn it is.
    pub child: u32,
    /// When it ended, if its parent is passing it over for that.
    pub benched: Option<u32>,
    pub memo: Memo,
}

/// What only one kind of node remembers.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Serialize)]
pub(super) enum Memo {
    #[default]
    Nothing,
    /// Passes of a loop, or successes of a limit.
    Count(u32),
    /// When a timeout started.
    Since(u32),
    /// When a cooldown's child last ended.
    Ended(u32),
    /// When a `when` last ran its test, and the answer. A selector may ask before the node does.
    Tested(u32, bool),
    /// How a parallel will end, once its committed children have.
    Verdict(Status),
    /// The `enter` that a state machine has yet to obey, and the state it names.
    Next(u32, u32),
}

impl Slot {
    pub fn count(&self) -> u32 {
        if let Memo::Count(count) = self.memo { count } else { 0 }
    }

    pub fn ended(&self) -> Option<u32> {
        if let Memo::Ended(tick) = self.memo { Some(tick) } else { None }
    }

    pub fn verdict(&self) -> Option<Status> {
        if let Memo::Verdict(status) = self.memo { Some(status) } else { None }
    }
}

/// `S` is what the host keeps for each running leaf. It takes no memory until its tree is first ticked.
#[derive(Clone, Debug, Default, Serialize)]
pub struct State<S> {
    pub(super) slots: Vec<Slot>,
    pub(super) scratches: Vec<S>,
}

impl<S: Clone + Default> State<S> {
    pub(super) fn new<L, A>(tree: &Tree<L, A>) -> Self {
        Self { slots: vec![Slot::default(); tree.len()], scratches: vec![S::default(); tree.leaves as usize] }
    }

    pub(super) fn is_dormant(&self) -> bool {
        self.slots.is_empty()
    }

    /// The running nodes, each before its children.
    pub fn running<L, A>(&self, tree: &Tree<L, A>) -> impl Iterator<Item = usize> {
        self.running_in(tree, 0..self.slots.len())
    }

    pub(super) fn running_in<L, A>(
        &self,
        tree: &Tree<L, A>,
        mut nodes: std::ops::Range<usize>,
    ) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            while nodes.start < nodes.end && !self.slots[nodes.start].running {
                nodes.start = tree.subtree(nodes.start).end;
            }
            nodes.next()
        })
    }

    /// The first of the running leaves.
    pub fn running_leaf<L, A>(&self, tree: &Tree<L, A>) -> Option<usize> {
        self.running(tree).find(|&node| matches!(tree.kind(node), Kind::Leaf(_)))
    }

    /// When the child of this cooldown last ended.
    pub fn cooling_since(&self, node: usize) -> Option<u32> {
        self.slots.get(node)?.ended()
    }

    /// Whether its parent is passing it over, because it has ended.
    pub fn is_benched(&self, node: usize) -> bool {
        self.slots.get(node).is_some_and(|slot| slot.benched.is_some())
    }

    /// A digest of all that the nodes remember, but for the tests' answers, which last one tick.
    pub fn stance(&self) -> u64 {
        let mut hasher = FxHasher::default();
        for &Slot { running, child, benched, memo } in &self.slots {
            let memo = if let Memo::Tested(..) = memo { Memo::Nothing } else { memo };
            (running, child, benched.is_some(), memo).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub fn scratches_mut(&mut self) -> &mut [S] {
        &mut self.scratches
    }
}
