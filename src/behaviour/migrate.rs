//! Moves one owner's state from a tree to its edited successor.

use super::run::{HostTree, TreeHost, TreeTraversal};
use super::state::NodeKindState;
use super::{NodeKind, OldToNewNodeMap, Tree, TreeState};

/// Running nodes that have no place in `new` are halted under `old`, with `host`. Everything else keeps
/// its progress, its timers and its cooldowns.
pub fn migrate<H: TreeHost>(
    old: &HostTree<H>,
    new: &HostTree<H>,
    map: &OldToNewNodeMap,
    state: &mut TreeState<H::LeafState>,
    host: &mut H,
) {
    if state.is_unstarted() {
        return;
    }
    let running: Vec<usize> = state.running(old).collect();
    let mut branch = RunningNodesAfterReload::new(new);
    // Children come before their parents, so a leaf that has moved takes the running branch with it.
    for &was in running.iter().rev() {
        let Some(is) = map.successor(was) else { continue };
        match (old.kind(was), new.kind(is)) {
            (NodeKind::Leaf(from), NodeKind::Leaf(to)) if !H::resumes(from, to) => branch.restart_at(is),
            (NodeKind::States(_), _) => {
                let current = map.successor(state.nodes[was].child as usize);
                if let Some(current) = current.filter(|&current| new.parent(current) == Some(is)) {
                    branch.lead_to(current);
                }
            }
            (kind, _) if runs_alone(kind) && branch.lead_to(is) => branch.alive[is] = true,
            _ => {}
        }
    }

    let mut pass = TreeTraversal::new(old, state, host);
    for &was in running.iter().rev() {
        if !map.successor(was).is_some_and(|is| branch.alive[is]) {
            pass.stop(was);
        }
    }

    branch.transfer(old, map, state);
}

/// Whether a node has progress of its own, worth keeping with no child running.
fn runs_alone<L, A>(kind: &NodeKind<L, A>) -> bool {
    use NodeKind::{Enter, Forever, Leaf, Parallel, Race, Repeat, Retry, Timeout};
    matches!(kind, Leaf(_) | Enter(_) | Parallel | Race | Repeat(_) | Retry(_) | Forever | Timeout(_))
}

/// What will be running in the new tree.
struct RunningNodesAfterReload<'a, L, A> {
    tree: &'a Tree<L, A>,
    alive: Vec<bool>,
    /// The child whose turn it is, for each node that runs one at a time.
    turns: Vec<Option<usize>>,
}

impl<'a, L, A> RunningNodesAfterReload<'a, L, A> {
    fn new(tree: &'a Tree<L, A>) -> Self {
        Self { tree, alive: vec![false; tree.len()], turns: vec![None; tree.len()] }
    }

    /// Makes every ancestor run toward `node`, unless one of them is already running another way.
    fn lead_to(&mut self, node: usize) -> bool {
        let tree = self.tree;
        let steps = || tree.ancestors(node).zip(std::iter::once(node).chain(tree.ancestors(node)));
        let taken = |(parent, child): (usize, usize)| self.turns[parent].is_some_and(|turn| turn != child);
        if tree.is_instant(node) || steps().any(taken) {
            return false;
        }
        for (parent, child) in steps() {
            self.alive[parent] = true;
            if !matches!(tree.kind(parent), NodeKind::Parallel | NodeKind::Race) {
                self.turns[parent] = Some(child);
            }
        }
        true
    }

    /// Keeps a leaf's turn, but has it start again along with the decorators that wrap it.
    fn restart_at(&mut self, leaf: usize) {
        use NodeKind::{Selector, Sequence, States, Utility, Weighted};
        let tree = self.tree;
        let wraps = |&node: &usize| match tree.kind(node) {
            Sequence | Selector | Weighted(_) | Utility(..) | States(_) => false,
            kind => !runs_alone(kind),
        };
        self.lead_to(tree.ancestors(leaf).take_while(wraps).last().unwrap_or(leaf));
    }

    /// Replaces `state` with one for the new tree, in which this branch is running.
    fn transfer<S: Clone + Default>(
        &self,
        old: &Tree<L, A>,
        map: &OldToNewNodeMap,
        state: &mut TreeState<S>,
    ) {
        let new = self.tree;
        let mut moved = TreeState::new(new);

        for was in 0..old.len() {
            let Some(is) = map.successor(was) else { continue };
            let (own, parent) = (state.nodes[was], old.parent(was));
            let same_parent = parent
                .is_some_and(|parent| state.nodes[parent].running && map.successor(parent) == new.parent(is));
            let moved_next = |enter: u32, next: u32| {
                let next = map.successor(next as usize).filter(|&next| new.parent(next) == Some(is))?;
                Some(NodeKindState::Next(map.successor(enter as usize)? as u32, next as u32))
            };
            let is_lasting = matches!(old.kind(was), NodeKind::Limit(_) | NodeKind::Cooldown(_));
            moved.nodes[is].memory = match own.memory {
                NodeKindState::Next(enter, next) if own.running => {
                    moved_next(enter, next).unwrap_or_default()
                }
                memory if own.running || is_lasting => memory,
                _ => NodeKindState::Nothing,
            };
            if same_parent && !self.is_on_the_way(is) {
                moved.nodes[is].skipped_at = own.skipped_at;
            }
            if own.running && matches!(old.kind(was), NodeKind::Leaf(_)) {
                let leaf_state = std::mem::take(&mut state.leaves[old.nodes[was].leaf as usize]);
                moved.leaves[new.nodes[is].leaf as usize] = leaf_state;
            }
        }
        for (node, own) in moved.nodes.iter_mut().enumerate() {
            own.running = self.alive[node];
            own.child = self.turns[node].unwrap_or(0) as u32;
        }
        *state = moved;
    }

    fn is_on_the_way(&self, node: usize) -> bool {
        self.alive[node] || self.tree.parent(node).is_some_and(|parent| self.turns[parent] == Some(node))
    }
}
