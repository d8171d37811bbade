//! The shape of a tree: nodes in one array, each followed by its descendants.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use serde::Serialize;

use crate::diagnostic::{Problem, SourceFile, TextPosition};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Hash)]
pub enum Status {
    Success,
    Failure,
    Running,
}

impl From<bool> for Status {
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// What a node does. `L` is a leaf and `A` an argument; only the host can make sense of either.
#[derive(Clone, Debug)]
pub enum NodeKind<L, A> {
    Leaf(L),
    Sequence,
    Selector,
    /// Until every child has succeeded, or one has failed.
    Parallel,
    /// Until one child ends.
    Race,
    /// A weight for each child.
    Weighted(Rc<[A]>),
    /// A score for each child, and the bonus of the one that is running.
    Utility(Rc<[A]>, A),
    /// Children: the test, then the body.
    When,
    /// Children: the cleanup, then the body.
    OnHalt,
    /// The first state's name. Each child is a `Named`.
    States(A),
    Enter(A),
    Commit,
    Repeat(A),
    Retry(A),
    Forever,
    Invert,
    Optional,
    /// Fails for good after this many successes.
    Limit(A),
    Timeout(A),
    Cooldown(A),
    /// Runs this leaf on every tick that its child does not fail.
    With(L),
    Named,
}

/// Where something was written.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceLocation {
    pub source: SourceFile,
    pub spot: TextPosition,
}

impl fmt::Display for SourceLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.spot.line)
    }
}

impl SourceLocation {
    pub fn error(&self, message: impl Into<String>) -> Problem {
        self.source.error(self.spot, message)
    }
}

/// A node as its author knows it. This is also its identity across reloads.
#[derive(Clone, Debug)]
pub struct NodeLabel {
    /// The function that made it, such as `wait`.
    pub function: &'static str,
    pub name: Option<Rc<str>>,
    /// Its arguments other than nodes, as text.
    pub arguments: Rc<str>,
    pub origin: SourceLocation,
}

impl NodeLabel {
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(self.function)
    }
}

/// A tree before it is flattened. It has as many children as its kind needs.
#[derive(Clone, Debug)]
pub struct UnflattenedTreeNode<L, A> {
    pub kind: NodeKind<L, A>,
    pub label: NodeLabel,
    pub children: Vec<Self>,
}

#[derive(Debug)]
pub(super) struct FlattenedTreeNode<L, A> {
    pub kind: NodeKind<L, A>,
    /// The index after its last descendant.
    pub end: u32,
    /// The root is its own parent.
    pub parent: u32,
    /// For a leaf, how many leaves come before it.
    pub leaf: u32,
    /// Whether it has any [`Tree::guards`], and whether any of its children has.
    pub is_guarded: bool,
    pub has_guarded_child: bool,
}

/// Nodes are named by their index; the root is 0. A tree with no nodes fails at once.
#[derive(Debug)]
pub struct Tree<L, A> {
    pub(super) nodes: Vec<FlattenedTreeNode<L, A>>,
    labels: Vec<NodeLabel>,
    pub(super) leaves: u32,
}

impl<L, A> Tree<L, A> {
    pub fn new(root: Option<UnflattenedTreeNode<L, A>>) -> Self {
        let mut tree = Self { nodes: Vec::new(), labels: Vec::new(), leaves: 0 };
        if let Some(root) = root {
            tree.append(root, 0);
        }
        tree
    }

    fn append(
        &mut self,
        UnflattenedTreeNode { kind, label, children }: UnflattenedTreeNode<L, A>,
        parent: u32,
    ) {
        let (index, leaf) = (self.nodes.len(), self.leaves);
        if matches!(kind, NodeKind::Leaf(_)) {
            self.leaves += 1;
        }
        self.nodes.push(FlattenedTreeNode {
            kind,
            end: 0,
            parent,
            leaf,
            is_guarded: false,
            has_guarded_child: false,
        });
        self.labels.push(label);
        for child in children {
            self.append(child, index as u32);
        }
        self.nodes[index].end = self.nodes.len() as u32;
        let is_guarded = self.guards(index).next().is_some();
        self.nodes[index].is_guarded = is_guarded;
        self.nodes[parent as usize].has_guarded_child |= is_guarded;
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn kind(&self, node: usize) -> &NodeKind<L, A> {
        &self.nodes[node].kind
    }

    pub fn label(&self, node: usize) -> &NodeLabel {
        &self.labels[node]
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        (node > 0).then(|| self.nodes[node].parent as usize)
    }

    /// From the parent up to the root.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(node), |&above| self.parent(above))
    }

    /// The node and its descendants.
    pub fn subtree(&self, node: usize) -> Range<usize> {
        node..self.nodes[node].end as usize
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.siblings_from(node, node + 1)
    }

    pub(super) fn siblings_from(&self, parent: usize, first: usize) -> impl Iterator<Item = usize> {
        let end = self.subtree(parent).end;
        let inside = move |child: usize| (child < end).then_some(child);
        std::iter::successors(inside(first), move |&child| inside(self.subtree(child).end))
    }

    /// The child that a decorator runs.
    pub(super) fn body(&self, node: usize) -> usize {
        match self.kind(node) {
            NodeKind::When | NodeKind::OnHalt => self.subtree(node + 1).end,
            _ => node + 1,
        }
    }

    /// Whether it is in a sequence, and not first.
    pub(super) fn is_later_step(&self, node: usize) -> bool {
        self.parent(node)
            .is_some_and(|parent| matches!(self.kind(parent), NodeKind::Sequence) && node > parent + 1)
    }

    /// Not counting a test or a cleanup.
    pub(super) fn only_child(&self, node: usize) -> Option<usize> {
        let (body, end) = (self.body(node), self.subtree(node).end);
        (body < end && self.subtree(body).end == end).then_some(body)
    }

    /// A node and the decorators directly inside it, down to the first node that may turn failure into
    /// something else. If any of these refuses, the node fails without doing anything.
    pub(super) fn decorator_chain(&self, node: usize) -> impl Iterator<Item = usize> {
        use NodeKind::{Commit, Cooldown, Limit, Named, OnHalt, Repeat, Retry, Timeout, When, With};
        std::iter::successors(Some(node), |&node| match self.kind(node) {
            When | OnHalt | Commit | With(_) | Named | Repeat(_) | Retry(_) | Limit(_) | Timeout(_)
            | Cooldown(_) => Some(self.body(node)),
            _ => None,
        })
    }

    /// The `when`s among its decorators.
    pub(super) fn guards(&self, node: usize) -> impl Iterator<Item = usize> {
        self.decorator_chain(node).filter(|&node| matches!(self.kind(node), NodeKind::When))
    }

    /// Whether the node is in a test or a cleanup, which never outlasts a tick.
    pub fn is_instant(&self, node: usize) -> bool {
        let has_two_parts = |above| matches!(self.kind(above), NodeKind::When | NodeKind::OnHalt);
        self.ancestors(node).any(|above| has_two_parts(above) && node < self.body(above))
    }

    /// The state of this machine that has this name.
    pub fn state_of(&self, machine: usize, name: &str) -> Option<usize> {
        let NodeKind::States(_) = self.kind(machine) else { return None };
        self.children(machine).find(|&state| self.label(state).title() == name)
    }
}
