//! One owner's progress through a tree.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use serde::Serialize;

use super::{NodeKind, Status, Tree};
use crate::hashing::QuickHasher;

/// What a node remembers. Times are ticks of the host's clock.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct NodeState {
    pub running: bool,
    /// The child whose turn it is.
    pub child: u32,
    /// When it ended, if its parent is passing it over for that.
    pub skipped_at: Option<u32>,
    pub memory: NodeKindState,
}

/// What only one kind of node remembers.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Serialize)]
pub(super) enum NodeKindState {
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
    Result(Status),
    /// The `enter` that a state machine has yet to obey, and the state it names.
    Next(u32, u32),
}

impl NodeState {
    pub fn count(&self) -> u32 {
        if let NodeKindState::Count(count) = self.memory { count } else { 0 }
    }

    pub fn ended(&self) -> Option<u32> {
        if let NodeKindState::Ended(tick) = self.memory { Some(tick) } else { None }
    }

    pub fn result(&self) -> Option<Status> {
        if let NodeKindState::Result(status) = self.memory { Some(status) } else { None }
    }
}

/// `S` is what the host keeps for each running leaf. It takes no memory until its tree is first ticked.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TreeState<S> {
    pub(super) nodes: Vec<NodeState>,
    pub(super) leaves: Vec<S>,
}

impl<S: Clone + Default> TreeState<S> {
    pub const UNSTARTED: Self = Self { nodes: Vec::new(), leaves: Vec::new() };

    pub(super) fn new<L, A>(tree: &Tree<L, A>) -> Self {
        let leaves = vec![S::default(); tree.leaves as usize];
        Self { nodes: vec![NodeState::default(); tree.len()], leaves }
    }

    pub(super) fn is_unstarted(&self) -> bool {
        self.nodes.is_empty()
    }

    /// So that a tree that is run again on the same tick asks its tests again.
    pub fn forget_tests(&mut self, now: u32) {
        for node in &mut self.nodes {
            if matches!(node.memory, NodeKindState::Tested(at, _) if at == now) {
                node.memory = NodeKindState::default();
            }
        }
    }

    /// The running nodes, each before its children.
    pub fn running<L, A>(&self, tree: &Tree<L, A>) -> impl Iterator<Item = usize> {
        self.running_in(tree, 0..self.nodes.len())
    }

    pub fn running_in<L, A>(&self, tree: &Tree<L, A>, mut span: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            while span.start < span.end && !self.nodes[span.start].running {
                span.start = tree.subtree(span.start).end;
            }
            span.next()
        })
    }

    /// The first of the running leaves.
    pub fn running_leaf<L, A>(&self, tree: &Tree<L, A>) -> Option<usize> {
        self.running(tree).find(|&node| matches!(tree.kind(node), NodeKind::Leaf(_)))
    }

    /// When the child of this cooldown last ended.
    pub fn cooling_since(&self, node: usize) -> Option<u32> {
        self.nodes.get(node)?.ended()
    }

    /// Whether its parent is passing it over, because it has ended.
    pub fn is_skipped(&self, node: usize) -> bool {
        self.nodes.get(node).is_some_and(|own| own.skipped_at.is_some())
    }

    /// A digest of all that the nodes remember, but for the tests' answers, which last one tick.
    pub fn digest(&self) -> u64 {
        let mut hasher = QuickHasher::default();
        for &NodeState { running, child, skipped_at, memory } in &self.nodes {
            let memory = if let NodeKindState::Tested(..) = memory { NodeKindState::Nothing } else { memory };
            (running, child, skipped_at.is_some(), memory).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Only for its address.
    pub fn node_states(&self) -> &[impl Sized] {
        &self.nodes
    }

    pub fn leaf_states(&self) -> &[S] {
        &self.leaves
    }

    pub fn leaves_mut(&mut self) -> &mut [S] {
        &mut self.leaves
    }
}
