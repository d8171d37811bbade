//! Ticking and halting.

use std::rc::Rc;

use super::state::{Memo, Slot};
use super::{Halt, Kind, Label, Note, State, Status, Tree};
use crate::geometry::to_ticks;

/// Whatever owns a tree. Every leaf that `run` leaves running is later either ended by `run` or given to
/// `halt`, once.
pub trait Host {
    type Leaf;
    type Arg;
    /// A leaf's working memory, which is the default each time the leaf starts.
    type Scratch: Clone + Default;

    /// A clock that counts ticks.
    fn now(&self) -> u32;
    fn run(&mut self, leaf: &Self::Leaf, label: &Label, scratch: &mut Self::Scratch) -> Status;
    fn halt(&mut self, leaf: &Self::Leaf, scratch: &mut Self::Scratch);
    fn number(&mut self, arg: &Self::Arg, label: &Label) -> f32;
    fn text(&mut self, arg: &Self::Arg) -> Rc<str>;
    /// From 0 up to 1.
    fn random(&mut self) -> f32;
    /// Whether a running leaf that a reload has edited may keep its scratch, or must start again.
    fn resumes(old: &Self::Leaf, new: &Self::Leaf) -> bool;
    /// A leaf that always ends at once has nothing to keep, and its scratch is left alone.
    fn needs_scratch(_: &Self::Leaf) -> bool {
        true
    }
    /// Is told what happens, and must change nothing for it.
    fn note(&mut self, _: Note) {}
}

pub fn tick<H: Host>(tree: &Tree<H::Leaf, H::Arg>, state: &mut State<H::Scratch>, host: &mut H) -> Status {
    if state.is_dormant() {
        *state = State::new(tree);
    }
    if tree.is_empty() { Status::Failure } else { Pass::new(tree, state, host).tick(0) }
}

/// Halts whatever is running, committed or not.
pub fn halt<H: Host>(tree: &Tree<H::Leaf, H::Arg>, state: &mut State<H::Scratch>, host: &mut H) {
    if !state.is_dormant() {
        Pass::new(tree, state, host).halt(0);
    }
}

/// One visit to a tree.
pub(super) struct Pass<'a, H: Host> {
    pub tree: &'a Tree<H::Leaf, H::Arg>,
    pub state: &'a mut State<H::Scratch>,
    pub host: &'a mut H,
    pub now: u32,
}

impl<'a, H: Host> Pass<'a, H> {
    pub fn new(tree: &'a Tree<H::Leaf, H::Arg>, state: &'a mut State<H::Scratch>, host: &'a mut H) -> Self {
        Self { tree, state, now: host.now(), host }
    }

    pub fn slot(&mut self, node: usize) -> &mut Slot {
        &mut self.state.slots[node]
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
        let (tree, fresh) = (self.tree, !self.slot(node).running);
        let status = if let Kind::Leaf(leaf) = tree.kind(node) {
            let scratch = &mut self.state.scratches[tree.nodes[node].leaf as usize];
            if fresh && H::needs_scratch(leaf) {
                *scratch = H::Scratch::default();
            }
            self.host.run(leaf, tree.label(node), scratch)
        } else {
            self.tick_parent(node, fresh)
        };
        self.slot(node).running = status == Status::Running;
        self.host.note(Note::Ticked { node, fresh, status });
        status
    }

    fn tick_parent(&mut self, node: usize, fresh: bool) -> Status {
        let tree = self.tree;
        match tree.kind(node) {
            Kind::Leaf(_) => unreachable!("`tick` runs the leaves"),
            Kind::Sequence => self.sequence(node, fresh),
            Kind::Selector => self.selector(node, fresh),
            Kind::Parallel => self.parallel(node, fresh, false),
            Kind::Race => self.parallel(node, fresh, true),
            Kind::Lottery(weights) => self.lottery(node, fresh, weights),
            Kind::Utility(scores, stickiness) => self.utility(node, fresh, scores, stickiness),
            Kind::When => {
                let holds = self.test(node);
                self.tick_while(tree.body(node), holds)
            }
            Kind::States(first) => self.machine(node, fresh, first),
            Kind::Enter(name) => self.enter(node, name),
            Kind::OnHalt | Kind::Commit | Kind::Named => self.tick(tree.body(node)),
            Kind::Repeat(times) => self.again(node, fresh, times, Status::Success),
            Kind::Retry(times) => self.again(node, fresh, times, Status::Failure),
            Kind::Forever => {
                self.tick(node + 1);
                Status::Running
            }
            Kind::Invert => match self.tick(node + 1) {
                Status::Running => Status::Running,
                ended => Status::from(ended == Status::Failure),
            },
            Kind::Optional => match self.tick(node + 1) {
                Status::Running => Status::Running,
                _ => Status::Success,
            },
            Kind::Limit(_) | Kind::Cooldown(_) if fresh && self.is_shut(node) => Status::Failure,
            Kind::Limit(_) => {
                let status = self.tick(node + 1);
                self.slot(node).memo =
                    Memo::Count(self.slot(node).count() + u32::from(status == Status::Success));
                status
            }
            Kind::Cooldown(_) => {
                let status = self.tick(node + 1);
                if status == Status::Success || (status == Status::Failure && !fresh) {
                    self.slot(node).memo = Memo::Ended(self.now);
                }
                status
            }
            Kind::Timeout(seconds) => {
                let since = match self.slot(node).memo {
                    Memo::Since(since) if !fresh => since,
                    _ => self.now,
                };
                self.slot(node).memo = Memo::Since(since);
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
        self.halt_for(child, Halt::Unwanted);
        Status::Failure
    }

    /// Runs a test or a cleanup, and says whether it succeeded within the tick.
    fn instant(&mut self, node: usize) -> bool {
        let status = self.tick(node);
        self.halt(node);
        status == Status::Success
    }

    /// The answer of a `when`'s test, which runs at most once a tick.
    pub fn test(&mut self, when: usize) -> bool {
        let holds = match self.state.slots[when].memo {
            Memo::Tested(at, holds) if at == self.now => holds,
            _ => self.instant(when + 1),
        };
        self.slot(when).memo = Memo::Tested(self.now, holds);
        holds
    }

    /// Whether this is a limit that is used up or a cooldown that is running.
    pub fn is_shut(&mut self, node: usize) -> bool {
        match self.tree.kind(node) {
            Kind::Limit(times) => self.slot(node).count() >= self.count(node, times),
            _ => self.cools_until(node).is_some_and(|ready| self.now < ready),
        }
    }

    /// The length is read each time, so that an edit reaches a cooldown that is running.
    pub fn cools_until(&mut self, node: usize) -> Option<u32> {
        let Kind::Cooldown(seconds) = self.tree.kind(node) else { return None };
        Some(self.slot(node).ended()?.saturating_add(to_ticks(self.number(node, seconds))))
    }

    fn commits(&self, node: usize) -> impl Iterator<Item = usize> {
        let running = self.state.running_in(self.tree, self.tree.subtree(node));
        running.filter(|&inner| matches!(self.tree.kind(inner), Kind::Commit))
    }

    pub fn is_committed(&self, node: usize) -> bool {
        self.commits(node).next().is_some()
    }

    pub fn halt_for(&mut self, node: usize, cause: Halt) {
        if self.slot(node).running {
            self.host.note(Note::Halted { node, cause });
            self.halt(node);
        }
    }

    pub fn halt(&mut self, node: usize) {
        if self.slot(node).running {
            for child in self.tree.children(node) {
                self.halt(child);
            }
            self.stop(node);
        }
    }

    /// Ends one running node, whose children have been seen to.
    pub fn stop(&mut self, node: usize) {
        self.slot(node).running = false;
        match self.tree.kind(node) {
            Kind::Leaf(leaf) => {
                self.host.halt(leaf, &mut self.state.scratches[self.tree.nodes[node].leaf as usize])
            }
            Kind::Cooldown(_) => self.slot(node).memo = Memo::Ended(self.now),
            Kind::OnHalt => _ = self.instant(node + 1),
            _ => {}
        }
    }

    fn sequence(&mut self, node: usize, fresh: bool) -> Status {
        let first = if fresh { node + 1 } else { self.slot(node).child as usize };
        for child in self.tree.siblings_from(node, first) {
            let status = self.tick(child);
            if status != Status::Success {
                self.slot(node).child = child as u32;
                return status;
            }
        }
        Status::Success
    }

    /// One pass a tick, for as long as the child ends with `goes_on`.
    fn again(&mut self, node: usize, fresh: bool, times: &H::Arg, goes_on: Status) -> Status {
        let (mut passes, times) = (if fresh { 0 } else { self.slot(node).count() }, self.count(node, times));
        self.slot(node).memo = Memo::Count(passes);
        if passes < times || self.slot(node + 1).running {
            let status = self.tick(node + 1);
            if status != goes_on {
                return status;
            }
            passes += 1;
            self.slot(node).memo = Memo::Count(passes);
        }
        if passes < times { Status::Running } else { goes_on }
    }

    fn parallel(&mut self, node: usize, fresh: bool, is_race: bool) -> Status {
        if fresh {
            self.slot(node).memo = Memo::Nothing;
            self.unbench_children(node);
        }
        for child in self.tree.children(node) {
            let decided = self.slot(node).verdict().is_some();
            if self.slot(child).benched.is_some() || (decided && !self.is_committed(child)) {
                continue;
            }
            let status = self.tick(child);
            if status != Status::Running {
                self.slot(child).benched = Some(self.now);
                if !decided && (is_race || status == Status::Failure) {
                    self.slot(node).memo = Memo::Verdict(status);
                }
            }
        }
        let (verdict, mut busy) = (self.slot(node).verdict(), false);
        for child in self.tree.children(node) {
            if verdict.is_some() && !self.is_committed(child) {
                self.halt_for(child, Halt::Decided);
            }
            busy |= self.slot(child).running;
        }
        if busy { Status::Running } else { verdict.unwrap_or(Status::Success) }
    }

    pub fn unbench_children(&mut self, node: usize) {
        for child in self.tree.children(node) {
            self.slot(child).benched = None;
        }
    }

    fn machine(&mut self, node: usize, fresh: bool, first: &H::Arg) -> Status {
        if fresh {
            let Some(first) = self.tree.state_of(node, &self.host.text(first)) else {
                return Status::Failure;
            };
            (self.slot(node).child, self.slot(node).memo) = (first as u32, Memo::Nothing);
        }
        let state = self.slot(node).child as usize;
        let status = self.tick(state);
        let Memo::Next(enter, next) = self.slot(node).memo else { return status };
        // An `enter` inside a commit is that commit's own last step; any other commit is waited for.
        if self.commits(state).all(|commit| self.tree.subtree(commit).contains(&(enter as usize))) {
            // The `enter` has done its work, which for a `once` round it is a success.
            let tree = self.tree;
            for above in tree.ancestors(enter as usize).take_while(|&above| above != node) {
                if matches!(tree.kind(above), Kind::Limit(_)) && self.slot(above).running {
                    self.slot(above).memo = Memo::Count(self.slot(above).count() + 1);
                }
            }
            self.halt_for(state, Halt::Left(enter as usize));
            (self.slot(node).child, self.slot(node).memo) = (next, Memo::Nothing);
        }
        Status::Running
    }

    /// Stays running, so that nothing after it in a sequence starts before the machine has halted it.
    fn enter(&mut self, node: usize, name: &H::Arg) -> Status {
        let (tree, name) = (self.tree, self.host.text(name));
        let found = tree.ancestors(node).find_map(|machine| Some((machine, tree.state_of(machine, &name)?)));
        let Some((machine, state)) = found else { return Status::Failure };
        if !matches!(self.slot(machine).memo, Memo::Next(..)) {
            self.slot(machine).memo = Memo::Next(node as u32, state as u32);
        }
        Status::Running
    }
}
