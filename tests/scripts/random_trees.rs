//! Properties of the tree runtime, on random trees with leaves that end at random.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fastrand::Rng;
use gloam::internals::behaviour::{
    NodeKind, NodeLabel, OldToNewNodeMap, SourceLocation, Status, Tree, TreeHost, TreeState,
    UnflattenedTreeNode, halt, migrate, tick,
};
use gloam::internals::diagnostic::{SourceFile, TextPosition};

use crate::support::seeds;

/// A leaf is a number, and so is an argument.
type Sketch = UnflattenedTreeNode<u32, u32>;

struct Probe {
    now: u32,
    rng: Rng,
    /// Runs of leaves that have started and not ended, by serial number.
    live: BTreeSet<u32>,
    serials: u32,
    halts: u32,
    /// Each leaf visited on this tick, whether it was starting, and what it returned.
    visits: Vec<(u32, bool, Status)>,
}

impl Probe {
    fn new(seed: u64) -> Self {
        Self {
            now: 0,
            rng: Rng::with_seed(seed),
            live: BTreeSet::new(),
            serials: 0,
            halts: 0,
            visits: Vec::new(),
        }
    }

    fn tick(&mut self, tree: &Tree<u32, u32>, state: &mut TreeState<u32>) {
        self.now += 1;
        self.visits.clear();
        tick(tree, state, self);
    }
}

impl TreeHost for Probe {
    type Leaf = u32;
    type Arg = u32;
    type LeafState = u32;

    fn now(&self) -> u32 {
        self.now
    }

    fn run(&mut self, leaf: &u32, _: &NodeLabel, serial: &mut u32) -> Status {
        let starts = *serial == 0;
        if starts {
            self.serials += 1;
            *serial = self.serials;
            self.live.insert(*serial);
        }
        assert!(self.live.contains(serial), "a leaf ran on after it had ended");
        let status = [Status::Success, Status::Success, Status::Failure, Status::Running, Status::Running]
            [self.rng.usize(..5)];
        if status != Status::Running {
            self.live.remove(serial);
        }
        self.visits.push((*leaf, starts, status));
        status
    }

    fn halt(&mut self, _: &u32, serial: &mut u32) {
        assert!(self.live.remove(serial), "a leaf was halted twice, or after it had ended");
        self.halts += 1;
    }

    /// A few passes, or a few ticks.
    fn number(&mut self, arg: &u32, label: &NodeLabel) -> f32 {
        *arg as f32 / if ["timeout", "cooldown"].contains(&label.function) { 30.0 } else { 1.0 }
    }

    fn text(&mut self, arg: &u32) -> Rc<str> {
        format!("s{arg}").into()
    }

    fn random(&mut self) -> f32 {
        self.rng.f32()
    }

    fn resumes(old: &u32, new: &u32) -> bool {
        old == new
    }
}

fn node(word: &'static str, name: Option<String>, kind: NodeKind<u32, u32>, children: Vec<Sketch>) -> Sketch {
    let origin = SourceLocation { source: SourceFile::new("", ""), spot: TextPosition::START };
    let arguments = if let NodeKind::Leaf(id) = kind { id.to_string().into() } else { "".into() };
    UnflattenedTreeNode {
        kind,
        label: NodeLabel { function: word, name: name.map(Rc::from), arguments, origin },
        children,
    }
}

fn grow(rng: &mut Rng, depth: u32) -> Sketch {
    if depth == 0 || rng.u8(..6) == 0 {
        return match rng.u8(..12) {
            0 => node("enter", None, NodeKind::Enter(rng.u32(..2)), Vec::new()),
            _ => node("leaf", None, NodeKind::Leaf(rng.u32(..)), Vec::new()),
        };
    }
    let (many, n) = (rng.usize(2..5), rng.u32(1..4));
    let numbers: Rc<[u32]> = (0..many).map(|_| rng.u32(..4)).collect();
    let (word, kind, children) = match rng.u8(..23) {
        0..3 => ("sequence", NodeKind::Sequence, many),
        3..5 => ("selector", NodeKind::Selector, many),
        5 => ("parallel", NodeKind::Parallel, many),
        6 => ("race", NodeKind::Race, many),
        7 => ("weighted", NodeKind::Weighted(numbers), many),
        8 => ("utility", NodeKind::Utility(numbers, n), many),
        9..11 => ("when", NodeKind::When, 2),
        11 => ("on_halt", NodeKind::OnHalt, 2),
        12 => ("states", NodeKind::States(0), 2),
        13 => ("commit", NodeKind::Commit, 1),
        14 => ("repeat", NodeKind::Repeat(n), 1),
        15 => ("retry", NodeKind::Retry(n), 1),
        16 => ("forever", NodeKind::Forever, 1),
        17 => ("invert", NodeKind::Invert, 1),
        18 => ("optional", NodeKind::Optional, 1),
        19 => ("limit", NodeKind::Limit(n * 4), 1),
        20 => ("timeout", NodeKind::Timeout(n), 1),
        21 => ("cooldown", NodeKind::Cooldown(n), 1),
        _ => ("named", NodeKind::Named, 1),
    };
    let mut children: Vec<_> = (0..children).map(|_| grow(rng, depth - 1)).collect();
    if word == "states" {
        children = (0..)
            .zip(children)
            .map(|(i, state)| node("state", Some(format!("s{i}")), NodeKind::Named, vec![state]))
            .collect();
    }
    node(word, (word == "named").then(|| format!("n{}", rng.u8(..6))), kind, children)
}

/// Replaces, wraps, adds, removes or swaps something, somewhere.
fn edit(plan: &mut Sketch, rng: &mut Rng) {
    let (count, is_list) =
        (plan.children.len(), matches!(plan.label.function, "sequence" | "selector" | "parallel" | "race"));
    match rng.u8(..8) {
        _ if plan.label.function == "state" => edit(&mut plan.children[0], rng),
        0 if is_list => plan.children.insert(rng.usize(..=count), grow(rng, 2)),
        1 if is_list && count > 0 => drop(plan.children.remove(rng.usize(..count))),
        2 if count > 1 => plan.children.swap(0, count - 1),
        3 => *plan = node("selector", None, NodeKind::Selector, vec![grow(rng, 1), plan.clone()]),
        4.. if count > 0 => edit(&mut plan.children[rng.usize(..count)], rng),
        _ => *plan = grow(rng, 2),
    }
}

fn running_leaves(tree: &Tree<u32, u32>, state: &TreeState<u32>) -> usize {
    state.running(tree).filter(|&node| matches!(tree.kind(node), NodeKind::Leaf(_))).count()
}

#[test]
fn every_started_leaf_ends_or_is_halted_exactly_once_even_across_reloads() {
    let (mut halts, mut carried) = (0, 0);
    for seed in seeds(600, 20_000) {
        let (mut rng, mut probe) = (Rng::with_seed(seed), Probe::new(seed));
        let mut plan = grow(&mut rng, 5);
        let mut tree = Tree::new(Some(plan.clone()));
        let mut state = TreeState::default();
        for _ in 0..60 {
            match rng.u8(..20) {
                0 => halt(&tree, &mut state, &mut probe),
                1..4 => {
                    edit(&mut plan, &mut rng);
                    let edited = Tree::new(Some(plan.clone()));
                    migrate(
                        &tree,
                        &edited,
                        &OldToNewNodeMap::between(&tree, &edited),
                        &mut state,
                        &mut probe,
                    );
                    tree = edited;
                    carried += probe.live.len();
                }
                _ => probe.tick(&tree, &mut state),
            }
            assert_eq!(probe.live.len(), running_leaves(&tree, &state), "seed {seed}");
        }
        halt(&tree, &mut state, &mut probe);
        assert!(probe.live.is_empty(), "seed {seed}");
        halts += probe.halts;
    }
    assert!(halts > 1_000 && carried > 1_000, "{halts} halts, {carried} carried");
}

#[test]
fn a_branch_that_is_entered_again_starts_at_its_first_child() {
    let mut resumed = 0;
    for seed in seeds(600, 20_000) {
        let (tree, mut probe) = (Tree::new(Some(grow(&mut Rng::with_seed(seed), 5))), Probe::new(seed));
        let leaf = |node| if let NodeKind::Leaf(id) = tree.kind(node) { Some(*id) } else { None };
        // Each leaf that directly follows another in a sequence may start only just after that one succeeds.
        let sequences = (0..tree.len()).filter(|&node| matches!(tree.kind(node), NodeKind::Sequence));
        let neighbours = sequences.flat_map(|node| tree.children(node).skip(1).zip(tree.children(node)));
        let follows: BTreeMap<u32, u32> =
            neighbours.filter_map(|(next, first)| leaf(next).zip(leaf(first))).collect();
        let mut state = TreeState::default();
        for round in 0..60 {
            probe.tick(&tree, &mut state);
            for (index, &(id, starts, _)) in probe.visits.iter().enumerate() {
                let Some(&first) = follows.get(&id) else { continue };
                let before = index.checked_sub(1).map(|index| probe.visits[index]);
                assert!(
                    !starts || matches!(before, Some((id, _, Status::Success)) if id == first),
                    "seed {seed}"
                );
                resumed += usize::from(!starts);
            }
            if round % 7 == 0 {
                halt(&tree, &mut state, &mut probe);
            }
        }
    }
    assert!(resumed > 100, "{resumed}");
}

#[test]
fn neither_another_owner_of_the_tree_nor_an_idle_reload_changes_a_run() {
    for seed in seeds(300, 10_000) {
        let plan = grow(&mut Rng::with_seed(seed), 5);
        let (tree, copy) = (Tree::new(Some(plan.clone())), Tree::new(Some(plan)));
        let pairing = OldToNewNodeMap::between(&tree, &copy);
        let [mut alone, mut crowded, mut other] =
            [seed, seed, !seed].map(|seed| (Probe::new(seed), TreeState::default()));
        for _ in 0..40 {
            alone.0.tick(&copy, &mut alone.1);
            other.0.tick(&tree, &mut other.1);
            crowded.0.tick(&tree, &mut crowded.1);
            assert_eq!(alone.0.visits, crowded.0.visits, "seed {seed}");
            migrate(&tree, &copy, &pairing, &mut crowded.1, &mut crowded.0);
            assert_eq!(alone.0.visits, crowded.0.visits, "seed {seed}: the reload ran a cleanup");
        }
    }
}
