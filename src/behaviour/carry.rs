//! Moves one owner's state from a tree to its edited successor.

use super::run::{Host, Pass};
use super::state::Memo;
use super::{Kind, Pairing, State, Tree};

/// Running nodes that have no place in `new` are halted under `old`, with `host`. Everything else keeps
/// its progress, its timers and its cooldowns.
pub fn carry<H: Host>(
    old: &Tree<H::Leaf, H::Arg>,
    new: &Tree<H::Leaf, H::Arg>,
    pairing: &Pairing,
    state: &mut State<H::Scratch>,
    host: &mut H,
) {
    if state.is_dormant() {
        return;
    }
    let running: Vec<usize> = state.running(old).collect();
    let mut branch = Branch::new(new);
    // Children come before their parents, so a leaf that has moved takes the running branch with it.
    for &was in running.iter().rev() {
        let Some(is) = pairing.successor(was) else { continue };
        match (old.kind(was), new.kind(is)) {
            (Kind::Leaf(before), Kind::Leaf(after)) if !H::resumes(before, after) => branch.restart_at(is),
            (Kind::States(_), _) => {
                let current = pairing.successor(state.slots[was].child as usize);
                if let Some(current) = current.filter(|&current| new.parent(current) == Some(is)) {
                    branch.lead_to(current);
                }
            }
            (kind, _) if runs_alone(kind) => branch.alive[is] |= branch.lead_to(is),
            _ => {}
        }
    }

    let mut pass = Pass::new(old, state, host);
    for &was in running.iter().rev() {
        if !pairing.successor(was).is_some_and(|is| branch.alive[is]) {
            pass.stop(was);
        }
    }

    transfer(old, pairing, state, &branch);
}

fn transfer<L, A, S: Clone + Default>(
    old: &Tree<L, A>,
    pairing: &Pairing,
    state: &mut State<S>,
    branch: &Branch<L, A>,
) {
    let new = branch.tree;
    let mut moved = State::new(new);

    for was in 0..old.len() {
        let Some(is) = pairing.successor(was) else { continue };
        let (slot, parent) = (state.slots[was], old.parent(was));
        let same_parent = parent
            .is_some_and(|parent| state.slots[parent].running && pairing.successor(parent) == new.parent(is));
        let moved_next = |enter: u32, next: u32| {
            let next = pairing.successor(next as usize).filter(|&next| new.parent(next) == Some(is))?;
            Some(Memo::Next(pairing.successor(enter as usize)? as u32, next as u32))
        };
        moved.slots[is].memo = match slot.memo {
            Memo::Next(enter, next) if slot.running => moved_next(enter, next).unwrap_or_default(),
            memo if slot.running || matches!(old.kind(was), Kind::Limit(_) | Kind::Cooldown(_)) => memo,
            _ => Memo::Nothing,
        };
        moved.slots[is].benched = slot.benched.filter(|_| same_parent && !branch.is_on_the_way(is));
        if slot.running && matches!(old.kind(was), Kind::Leaf(_)) {
            let scratch = std::mem::take(&mut state.scratches[old.nodes[was].leaf as usize]);
            moved.scratches[new.nodes[is].leaf as usize] = scratch;
        }
    }
    for (node, slot) in moved.slots.iter_mut().enumerate() {
        slot.running = branch.alive[node];
        slot.child = branch.turns[node].unwrap_or(0) as u32;
    }
    *state = moved;
}

/// Whether a node has progress of its own, worth keeping with no child running.
fn runs_alone<L, A>(kind: &Kind<L, A>) -> bool {
    matches!(
        kind,
        Kind::Leaf(_)
            | Kind::Enter(_)
            | Kind::Parallel
            | Kind::Race
            | Kind::Repeat(_)
            | Kind::Retry(_)
            | Kind::Forever
            | Kind::Timeout(_)
    )
}

/// What will be running in the new tree.
struct Branch<'a, L, A> {
    tree: &'a Tree<L, A>,
    alive: Vec<bool>,
    /// The child whose turn it is, for each node that runs one at a time.
    turns: Vec<Option<usize>>,
}

impl<'a, L, A> Branch<'a, L, A> {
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
            if !matches!(tree.kind(parent), Kind::Parallel | Kind::Race) {
                self.turns[parent] = Some(child);
            }
        }
        true
    }

    /// Keeps a leaf's turn, but has it start again along with the decorators that wrap it.
    fn restart_at(&mut self, leaf: usize) {
        let tree = self.tree;
        let wraps = |&node: &usize| match tree.kind(node) {
            Kind::Sequence | Kind::Selector | Kind::Lottery(_) | Kind::Utility(..) | Kind::States(_) => false,
            kind => !runs_alone(kind),
        };
        self.lead_to(tree.ancestors(leaf).take_while(wraps).last().unwrap_or(leaf));
    }

    fn is_on_the_way(&self, node: usize) -> bool {
        self.alive[node] || self.tree.parent(node).is_some_and(|parent| self.turns[parent] == Some(node))
    }
}
