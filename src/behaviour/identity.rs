//! Which node of an edited tree is which node of the old one: by name, else by kind and arguments under
//! the same parent, else by order. A node that has been wrapped or unwrapped is still the same node.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{NodeKind, Tree};
use crate::hashing::quick_hash;

/// Past this many pairs of siblings, they are matched in order instead of each being weighed.
const MAX_COMPARISONS: usize = 40_000;
/// The same for the nodes inside them.
const MAX_CANDIDATE_PAIRS: usize = 1_000_000;

/// For each node of the old tree, its successor. One map serves every owner of the tree.
#[derive(Debug)]
pub struct OldToNewNodeMap(Vec<Option<usize>>);

impl OldToNewNodeMap {
    pub fn between<L, A>(old: &Tree<L, A>, new: &Tree<L, A>) -> Self {
        let (pairs, taken) = (vec![None; old.len()], vec![false; new.len()]);
        let mut matcher = OldToNewNodeMatcher {
            old: TreeWithNodeHashes::new(old),
            new: TreeWithNodeHashes::new(new),
            pairs,
            taken,
        };
        let new_names = unique_names(new);
        for (name, was) in unique_names(old) {
            if let Some(&is) = new_names.get(&name) {
                matcher.pair(was, is);
            }
        }
        if !old.is_empty() && !new.is_empty() {
            matcher.siblings(&[0], &[0]);
        }
        for was in 0..old.len() {
            let Some(is) = matcher.pairs[was] else { continue };
            let (before, after): (Vec<_>, Vec<_>) = (old.children(was).collect(), new.children(is).collect());
            // A test or a cleanup is never the body that follows it.
            let apart = if matches!(old.kind(was), NodeKind::When | NodeKind::OnHalt) { 1 } else { 0 };
            matcher.siblings(&before[..apart], &after[..apart]);
            matcher.siblings(&before[apart..], &after[apart..]);
        }
        Self(matcher.pairs)
    }

    pub fn successor(&self, old: usize) -> Option<usize> {
        self.0[old]
    }
}

fn unique_names<L, A>(tree: &Tree<L, A>) -> BTreeMap<(&str, &str), usize> {
    let mut names = BTreeMap::new();
    for node in (0..tree.len()).filter(|&node| matches!(tree.kind(node), NodeKind::Named)) {
        let label = tree.label(node);
        names.entry((label.function, label.title())).and_modify(|only| *only = None).or_insert(Some(node));
    }
    names.into_iter().filter_map(|(name, only)| Some((name, only?))).collect()
}

/// Three fingerprints of a node, from the loosest to the strictest.
#[derive(Clone, Copy, Default)]
struct NodeHash {
    /// Nodes that differ in this are never the same node.
    kind: u64,
    /// With the arguments, among which is a `when`'s test.
    call: u64,
    /// With everything beneath.
    whole: u64,
}

struct TreeWithNodeHashes<'a, L, A> {
    tree: &'a Tree<L, A>,
    hashes: Vec<NodeHash>,
    /// The calls beneath each node, worked out when first needed.
    contents: Vec<OnceCell<BTreeSet<u64>>>,
}

/// A sibling with no partner yet, or a node inside one.
struct UnpairedTreeNode {
    node: usize,
    sibling: usize,
    /// The two are one node.
    is_sibling: bool,
    /// Nothing but decorators lies between the two.
    is_wrapped: bool,
    /// In the new tree, the last paired sibling above.
    above: Option<usize>,
}

impl<'a, L, A> TreeWithNodeHashes<'a, L, A> {
    fn new(tree: &'a Tree<L, A>) -> Self {
        let mut hashes = vec![NodeHash::default(); tree.len()];
        for node in (0..tree.len()).rev() {
            let (label, kind) = (tree.label(node), tree.kind(node));
            let name = matches!(kind, NodeKind::Named).then_some(&label.name);
            let test = matches!(kind, NodeKind::When).then(|| hashes[node + 1].whole);
            let kind = quick_hash((std::mem::discriminant(kind), label.function, name));
            let call = quick_hash((kind, &label.name, &label.arguments, test));
            let whole = tree.children(node).fold(call, |sum, child| quick_hash((sum, hashes[child].whole)));
            hashes[node] = NodeHash { kind, call, whole };
        }
        Self { tree, hashes, contents: vec![OnceCell::new(); tree.len()] }
    }

    fn contents(&self, node: usize) -> &BTreeSet<u64> {
        let beneath = &self.hashes[self.tree.subtree(node)][1..];
        self.contents[node].get_or_init(|| beneath.iter().map(|inner| inner.call).collect())
    }

    /// The siblings that have no partner yet, and then what can run inside them.
    fn candidates(&self, nodes: &[usize], partner: impl Fn(usize) -> Option<usize>) -> Vec<UnpairedTreeNode> {
        let (mut candidates, mut above) = (Vec::new(), None);
        for &sibling in nodes {
            if partner(sibling).is_some() {
                above = partner(sibling);
                continue;
            }
            let wrapped: Vec<usize> =
                std::iter::successors(Some(sibling), |&node| self.tree.only_child(node)).collect();
            for node in self.tree.subtree(sibling) {
                let (is_sibling, is_wrapped) = (node == sibling, wrapped.contains(&node));
                if is_sibling || !self.tree.is_instant(node) {
                    candidates.push(UnpairedTreeNode { node, sibling, is_sibling, is_wrapped, above });
                }
            }
        }
        candidates.sort_by_key(|candidate| !candidate.is_sibling);
        candidates
    }
}

struct OldToNewNodeMatcher<'a, L, A> {
    old: TreeWithNodeHashes<'a, L, A>,
    new: TreeWithNodeHashes<'a, L, A>,
    pairs: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<L, A> OldToNewNodeMatcher<'_, L, A> {
    fn pair(&mut self, was: usize, is: usize) {
        if self.pairs[was].is_none() && !self.taken[is] {
            (self.pairs[was], self.taken[is]) = (Some(is), true);
        }
    }

    fn is_unchanged(&self, was: usize, is: usize) -> bool {
        self.old.hashes[was].whole == self.new.hashes[is].whole
    }

    fn siblings(&mut self, before: &[usize], after: &[usize]) {
        let same = |&(&was, &is): &(&usize, &usize)| self.is_unchanged(was, is);
        // From the end first: of two equal siblings, the new one is taken to be the one above.
        let tail = before.iter().rev().zip(after.iter().rev()).take_while(same).count();
        let (old_rest, new_rest) = (&before[..before.len() - tail], &after[..after.len() - tail]);
        let comparable = old_rest.len() * new_rest.len() <= MAX_COMPARISONS;
        for (&was, &is) in before[old_rest.len()..].iter().zip(&after[new_rest.len()..]) {
            self.pair(was, is);
        }
        if comparable {
            self.longest_common_run(old_rest, new_rest);
        }
        self.in_order(old_rest, new_rest, |hash| hash.whole);
        if comparable {
            self.most_alike(old_rest, new_rest);
        } else {
            self.in_order(old_rest, new_rest, |hash| hash.call);
            self.in_order(old_rest, new_rest, |hash| hash.kind);
        }
    }

    /// Pairs unchanged siblings as a diff would, so that twins are told apart by their neighbours.
    fn longest_common_run(&mut self, before: &[usize], after: &[usize]) {
        let mut lengths = vec![vec![0u32; after.len() + 1]; before.len() + 1];
        for i in (0..before.len()).rev() {
            for j in (0..after.len()).rev() {
                let same = self.is_unchanged(before[i], after[j]);
                lengths[i][j] =
                    if same { lengths[i + 1][j + 1] + 1 } else { lengths[i + 1][j].max(lengths[i][j + 1]) };
            }
        }
        let (mut i, mut j) = (0, 0);
        while i < before.len() && j < after.len() {
            if self.is_unchanged(before[i], after[j]) {
                self.pair(before[i], after[j]);
                (i, j) = (i + 1, j + 1);
            } else if lengths[i + 1][j] >= lengths[i][j + 1] {
                i += 1;
            } else {
                j += 1;
            }
        }
    }

    fn in_order(&mut self, before: &[usize], after: &[usize], key: fn(NodeHash) -> u64) {
        let mut free: BTreeMap<u64, VecDeque<usize>> = BTreeMap::new();
        for &is in after.iter().filter(|&&is| !self.taken[is]) {
            free.entry(key(self.new.hashes[is])).or_default().push_back(is);
        }
        for &was in before {
            if self.pairs[was].is_none()
                && let Some(is) = free.get_mut(&key(self.old.hashes[was])).and_then(VecDeque::pop_front)
            {
                self.pair(was, is);
            }
        }
    }

    /// Pairs edited siblings of one kind, or nodes that they wrap: by how much of them is the same, then by
    /// their place.
    fn most_alike(&mut self, before: &[usize], after: &[usize]) {
        let before = self.old.candidates(before, |was| self.pairs[was]);
        let after = self.new.candidates(after, |is| self.taken[is].then_some(is));
        let mut ranked = Vec::new();
        for was in &before {
            // Two nodes that are both deep inside their siblings are for a later round, if those are paired.
            let is_near = |is: &UnpairedTreeNode| is.is_sibling || (was.is_wrapped && is.is_wrapped);
            let others = after.iter().filter(|is| was.is_sibling || is_near(is));
            for is in others.take(MAX_CANDIDATE_PAIRS / before.len()) {
                let (old, new) = (self.old.hashes[was.node], self.new.hashes[is.node]);
                let (same_call, is_identical) = (old.call == new.call, old.whole == new.whole);
                // One leaf, such as `idle()`, that turns up late in a new sequence has been replaced, not
                // wrapped.
                let is_replaced = before.len() == 1 && !is.is_sibling && self.new.tree.is_later_step(is.node);
                let is_same_kind = was.is_wrapped && is.is_wrapped && old.kind == new.kind;
                if (is_identical && !is_replaced) || is_same_kind {
                    let shared = self.old.contents(was.node).intersection(self.new.contents(is.node)).count();
                    let is_direct = was.is_sibling && is.is_sibling;
                    let shared = if same_call { shared + 1 } else { shared };
                    let rank = (shared, is_identical, is_direct, same_call, was.above == is.above);
                    ranked.push((Reverse(rank), was.node, is.node, was.sibling, is.sibling));
                }
            }
        }
        ranked.sort_unstable();
        for (_, was, is, old_sibling, new_sibling) in ranked {
            // What is inside a paired sibling is matched against the inside of its partner.
            if self.pairs[old_sibling].is_none() && !self.taken[new_sibling] {
                self.pair(was, is);
            }
        }
    }
}
