//! Ticking and halting.

use std::rc::Rc;

use super::state::{NodeKindState, NodeState};
use super::{NodeHaltReason, NodeKind, NodeLabel, Status, Tree, TreeEvent, TreeState};
use crate::geometry::to_ticks;

/// Whatever owns a tree. Every leaf that `run` leaves running is later either ended by `run` or given to
/// `halt`, once.
pub trait TreeHost {
    type Leaf;
    type Arg;
    /// A leaf's working memory, which is the default each time the leaf starts.
    type LeafState: Clone + Default;

    /// A clock that counts ticks.
    fn now(&self) -> u32;
    fn run(&mut self, leaf: &Self::Leaf, label: &NodeLabel, leaf_state: &mut Self::LeafState) -> Status;
    fn halt(&mut self, leaf: &Self::Leaf, leaf_state: &mut Self::LeafState);
    fn number(&mut self, arg: &Self::Arg, label: &NodeLabel) -> f32;
    fn text(&mut self, arg: &Self::Arg) -> Rc<str>;
    /// From 0 up to 1.
    fn random(&mut self) -> f32;
    /// Whether a running leaf that a reload has edited may keep its state, or must start again.
    fn resumes(old: &Self::Leaf, new: &Self::Leaf) -> bool;
    /// A leaf that always ends at once has nothing to keep, and its state is left alone.
    fn needs_state(_: &Self::Leaf) -> bool {
        true
    }
    /// Is told what happens, and must change nothing for it.
    fn on_event(&mut self, _: TreeEvent) {}
}

pub type HostTree<H> = Tree<<H as TreeHost>::Leaf, <H as TreeHost>::Arg>;

pub fn tick<H: TreeHost>(tree: &HostTree<H>, state: &mut TreeState<H::LeafState>, host: &mut H) -> Status {
    if state.is_unstarted() {
        *state = TreeState::new(tree);
    }
    if tree.is_empty() { Status::Failure } else { TreeTraversal::new(tree, state, host).tick(0) }
}

/// Halts whatever is running, committed or not.
pub fn halt<H: TreeHost>(tree: &HostTree<H>, state: &mut TreeState<H::LeafState>, host: &mut H) {
    if !state.is_unstarted() {
        TreeTraversal::new(tree, state, host).halt(0);
    }
}

/// One visit to a tree.
pub(super) struct TreeTraversal<'a, H: TreeHost> {
    pub tree: &'a HostTree<H>,
    pub state: &'a mut TreeState<H::LeafState>,
    pub host: &'a mut H,
    pub now: u32,
}

impl<'a, H: TreeHost> TreeTraversal<'a, H> {
    pub fn new(tree: &'a HostTree<H>, state: &'a mut TreeState<H::LeafState>, host: &'a mut H) -> Self {
        Self { tree, state, now: host.now(), host }
    }

    pub fn state_of(&mut self, node: usize) -> &mut NodeState {
        &mut self.state.nodes[node]
    }

    pub fn number(&mut self, node: usize, arg: &H::Arg) -> f32 {
        self.host.number(arg, self.tree.label(node))
    }

    fn count(&mut self, node: usize, arg: &H::Arg) -> u32 {
        self.number(node, arg).round() as u32
    }

    /// Most nodes are leaves, so their parents tick them without a call.
    #[inline(always)]
    pub fn tick(&mut self, node: usize) -> Status {
        let (tree, fresh) = (self.tree, !self.state_of(node).running);
        let status = if let NodeKind::Leaf(leaf) = tree.kind(node) {
            let leaf_state = &mut self.state.leaves[tree.nodes[node].leaf as usize];
            if fresh && H::needs_state(leaf) {
                *leaf_state = H::LeafState::default();
            }
            self.host.run(leaf, tree.label(node), leaf_state)
        } else {
            self.tick_parent(node, fresh)
        };
        self.state_of(node).running = status == Status::Running;
        self.host.on_event(TreeEvent::Ticked { node, fresh, status });
        status
    }

    fn tick_parent(&mut self, node: usize, fresh: bool) -> Status {
        let tree = self.tree;
        match tree.kind(node) {
            NodeKind::Leaf(_) => unreachable!("`tick` runs the leaves"),
            NodeKind::Sequence => self.sequence(node, fresh),
            NodeKind::Selector => self.selector(node, fresh),
            NodeKind::Parallel => self.parallel(node, fresh, false),
            NodeKind::Race => self.parallel(node, fresh, true),
            NodeKind::Weighted(weights) => self.weighted(node, fresh, weights),
            NodeKind::Utility(scores, stickiness) => self.utility(node, fresh, scores, stickiness),
            NodeKind::When => {
                let holds = self.test(node);
                self.tick_while(tree.body(node), holds)
            }
            NodeKind::States(first) => self.state_machine(node, fresh, first),
            NodeKind::Enter(name) => self.enter(node, name),
            NodeKind::OnHalt | NodeKind::Commit | NodeKind::Named => self.tick(tree.body(node)),
            NodeKind::Repeat(times) => self.repeat(node, fresh, times, Status::Success),
            NodeKind::Retry(times) => self.repeat(node, fresh, times, Status::Failure),
            NodeKind::With(leaf) => {
                let status = self.tick(node + 1);
                if status != Status::Failure {
                    self.host.run(leaf, tree.label(node), &mut H::LeafState::default());
                }
                status
            }
            NodeKind::Forever => {
                self.tick(node + 1);
                Status::Running
            }
            NodeKind::Invert => match self.tick(node + 1) {
                Status::Running => Status::Running,
                ended => Status::from(ended == Status::Failure),
            },
            NodeKind::Optional => match self.tick(node + 1) {
                Status::Running => Status::Running,
                _ => Status::Success,
            },
            NodeKind::Limit(_) | NodeKind::Cooldown(_) if fresh && self.is_blocked(node) => Status::Failure,
            NodeKind::Limit(_) => {
                let status = self.tick(node + 1);
                let (own, successes) = (self.state_of(node), if status == Status::Success { 1 } else { 0 });
                own.memory = NodeKindState::Count(own.count() + successes);
                status
            }
            NodeKind::Cooldown(_) => {
                let status = self.tick(node + 1);
                if status == Status::Success || (status == Status::Failure && !fresh) {
                    self.state_of(node).memory = NodeKindState::Ended(self.now);
                }
                status
            }
            NodeKind::Timeout(seconds) => {
                let since = match self.state_of(node).memory {
                    NodeKindState::Since(since) if !fresh => since,
                    _ => self.now,
                };
                self.state_of(node).memory = NodeKindState::Since(since);
                let elapsed = self.now.saturating_sub(since);
                let in_time = elapsed < to_ticks(self.number(node, seconds));
                self.tick_while(node + 1, in_time)
            }
        }
    }

    fn tick_while(&mut self, child: usize, wanted: bool) -> Status {
        if wanted || self.is_committed(child) {
            return self.tick(child);
        }
        self.halt_for(child, NodeHaltReason::ByParent);
        Status::Failure
    }

    /// Runs a test or a cleanup, and says whether it succeeded within the tick.
    fn run_instant(&mut self, node: usize) -> bool {
        let status = self.tick(node);
        self.halt(node);
        status == Status::Success
    }

    /// The answer of a `when`'s test, which runs at most once a tick.
    pub fn test(&mut self, when: usize) -> bool {
        let holds = match self.state.nodes[when].memory {
            NodeKindState::Tested(at, holds) if at == self.now => holds,
            _ => self.run_instant(when + 1),
        };
        self.state_of(when).memory = NodeKindState::Tested(self.now, holds);
        holds
    }

    /// Whether this is a limit that is used up or a cooldown that is running.
    pub fn is_blocked(&mut self, node: usize) -> bool {
        match self.tree.kind(node) {
            NodeKind::Limit(times) => self.state_of(node).count() >= self.count(node, times),
            _ => self.cooldown_end(node).is_some_and(|ready| self.now < ready),
        }
    }

    /// The length is read each time, so that an edit reaches a cooldown that is running.
    pub fn cooldown_end(&mut self, node: usize) -> Option<u32> {
        let NodeKind::Cooldown(seconds) = self.tree.kind(node) else { return None };
        Some(self.state_of(node).ended()?.saturating_add(to_ticks(self.number(node, seconds))))
    }

    fn commits(&self, node: usize) -> impl Iterator<Item = usize> {
        let running = self.state.running_in(self.tree, self.tree.subtree(node));
        running.filter(|&inner| matches!(self.tree.kind(inner), NodeKind::Commit))
    }

    pub fn is_committed(&self, node: usize) -> bool {
        self.commits(node).next().is_some()
    }

    pub fn halt_for(&mut self, node: usize, cause: NodeHaltReason) {
        if self.state_of(node).running {
            self.host.on_event(TreeEvent::Halted { node, cause });
            self.halt(node);
        }
    }

    pub fn halt(&mut self, node: usize) {
        if self.state_of(node).running {
            for child in self.tree.children(node) {
                self.halt(child);
            }
            self.stop(node);
        }
    }

    /// Ends one running node, whose children have been seen to.
    pub fn stop(&mut self, node: usize) {
        self.state_of(node).running = false;
        let flat = &self.tree.nodes[node];
        match &flat.kind {
            NodeKind::Leaf(leaf) => self.host.halt(leaf, &mut self.state.leaves[flat.leaf as usize]),
            NodeKind::Cooldown(_) => self.state_of(node).memory = NodeKindState::Ended(self.now),
            NodeKind::OnHalt => _ = self.run_instant(node + 1),
            _ => {}
        }
    }

    fn sequence(&mut self, node: usize, fresh: bool) -> Status {
        let first = if fresh { node + 1 } else { self.state_of(node).child as usize };
        for child in self.tree.siblings_from(node, first) {
            let status = self.tick(child);
            if status != Status::Success {
                self.state_of(node).child = child as u32;
                return status;
            }
        }
        Status::Success
    }

    /// One pass a tick, for as long as the child ends with `goes_on`.
    fn repeat(&mut self, node: usize, fresh: bool, times: &H::Arg, goes_on: Status) -> Status {
        let mut passes = if fresh { 0 } else { self.state_of(node).count() };
        let times = self.count(node, times);
        self.state_of(node).memory = NodeKindState::Count(passes);
        if passes < times || self.state_of(node + 1).running {
            let status = self.tick(node + 1);
            if status != goes_on {
                return status;
            }
            passes += 1;
            self.state_of(node).memory = NodeKindState::Count(passes);
        }
        if passes < times { Status::Running } else { goes_on }
    }

    fn parallel(&mut self, node: usize, fresh: bool, is_race: bool) -> Status {
        if fresh {
            self.state_of(node).memory = NodeKindState::Nothing;
            self.unskip_children(node);
        }
        for child in self.tree.children(node) {
            let decided = self.state_of(node).result().is_some();
            if self.state_of(child).skipped_at.is_some() || (decided && !self.is_committed(child)) {
                continue;
            }
            let status = self.tick(child);
            if status != Status::Running {
                self.state_of(child).skipped_at = Some(self.now);
                if !decided && (is_race || status == Status::Failure) {
                    self.state_of(node).memory = NodeKindState::Result(status);
                }
            }
        }
        let (verdict, mut busy) = (self.state_of(node).result(), false);
        for child in self.tree.children(node) {
            if verdict.is_some() && !self.is_committed(child) {
                self.halt_for(child, NodeHaltReason::BySibling);
            }
            busy |= self.state_of(child).running;
        }
        if busy { Status::Running } else { verdict.unwrap_or(Status::Success) }
    }

    pub fn unskip_children(&mut self, node: usize) {
        for child in self.tree.children(node) {
            self.state_of(child).skipped_at = None;
        }
    }

    fn state_machine(&mut self, node: usize, fresh: bool, first: &H::Arg) -> Status {
        if fresh {
            let name = self.host.text(first);
            let Some(first) = self.tree.state_of(node, &name) else { return Status::Failure };
            (self.state_of(node).child, self.state_of(node).memory) = (first as u32, NodeKindState::Nothing);
        }
        let state = self.state_of(node).child as usize;
        let status = self.tick(state);
        let NodeKindState::Next(enter, next) = self.state_of(node).memory else { return status };
        // An `enter` inside a commit is that commit's own last step; any other commit is waited for.
        if self.commits(state).all(|commit| self.tree.subtree(commit).contains(&(enter as usize))) {
            // The `enter` has done its work, which for a `once` round it is a success.
            let tree = self.tree;
            for above in tree.ancestors(enter as usize).take_while(|&above| above != node) {
                if matches!(tree.kind(above), NodeKind::Limit(_)) && self.state_of(above).running {
                    self.state_of(above).memory = NodeKindState::Count(self.state_of(above).count() + 1);
                }
            }
            self.halt_for(state, NodeHaltReason::StateChange(enter as usize));
            (self.state_of(node).child, self.state_of(node).memory) = (next, NodeKindState::Nothing);
        }
        Status::Running
    }

    /// Stays running, so that nothing after it in a sequence starts before the machine has halted it.
    fn enter(&mut self, node: usize, name: &H::Arg) -> Status {
        let (tree, name) = (self.tree, self.host.text(name));
        let found = tree.ancestors(node).find_map(|machine| Some((machine, tree.state_of(machine, &name)?)));
        let Some((machine, state)) = found else { return Status::Failure };
        if !matches!(self.state_of(machine).memory, NodeKindState::Next(..)) {
            self.state_of(machine).memory = NodeKindState::Next(node as u32, state as u32);
        }
        Status::Running
    }
}
