//! One tree of 25 nodes for 1,000 creatures, here and in `bonsai-bt`. The leaves are the same code, so the
//! difference is the runtime's.

use std::rc::Rc;

use bonsai_bt::{BT, Behavior, Event, UpdateArgs};
use gloam::internals::behaviour::{
    self, NodeKind, NodeLabel, SourceLocation, Status, Tree, TreeHost, TreeState, UnflattenedTreeNode,
};
use gloam::internals::diagnostic::{SourceFile, TextPosition};

use crate::common::harness::Bench;

#[derive(Clone, Copy)]
enum Leaf {
    /// Its number, and how many times in 16 it holds.
    Test(u8, u8),
    /// Its number, and the ticks that it takes.
    Task(u8, u8),
}

enum Shape {
    Leaf(Leaf),
    Sequence(Vec<Shape>),
    Selector(Vec<Shape>),
    Invert(Box<Shape>),
}

/// Flee, fight, search or patrol.
fn shape() -> Shape {
    use Shape::{Invert, Selector, Sequence};
    let test = |number, odds| Shape::Leaf(Leaf::Test(number, odds));
    let task = |number, ticks| Shape::Leaf(Leaf::Task(number, ticks));
    let fight = Selector(vec![
        Sequence(vec![test(4, 4), task(5, 3), task(6, 2)]),
        Sequence(vec![test(7, 6), task(8, 5)]),
        task(9, 2),
    ]);
    Selector(vec![
        Sequence(vec![test(0, 1), Invert(Box::new(test(1, 4))), task(2, 8)]),
        Sequence(vec![test(3, 6), fight]),
        Sequence(vec![test(10, 4), task(11, 6), task(12, 3)]),
        Sequence(vec![task(13, 4), test(14, 8), task(15, 1)]),
    ])
}

/// A creature. `trail` is a hash of every leaf that it has run, in order.
#[derive(Clone, PartialEq, Debug)]
struct Agent {
    trail: u64,
    busy: u8,
    now: u32,
}

impl Agent {
    fn run(&mut self, leaf: Leaf) -> Status {
        let (Leaf::Test(number, _) | Leaf::Task(number, _)) = leaf;
        self.trail = (self.trail + u64::from(number) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1;
        match leaf {
            Leaf::Test(_, odds) => Status::from(self.trail >> 59 < u64::from(odds)),
            Leaf::Task(_, ticks) => {
                self.busy = if self.busy < ticks { self.busy + 1 } else { 0 };
                if self.busy == 0 { Status::Success } else { Status::Running }
            }
        }
    }
}

impl TreeHost for Agent {
    type Leaf = Leaf;
    type Arg = ();
    type LeafState = ();

    fn now(&self) -> u32 {
        self.now
    }

    fn run(&mut self, leaf: &Leaf, _: &NodeLabel, (): &mut ()) -> Status {
        self.run(*leaf)
    }

    fn halt(&mut self, _: &Leaf, (): &mut ()) {}

    fn number(&mut self, (): &(), _: &NodeLabel) -> f32 {
        unreachable!("no node of this tree takes a number")
    }

    fn text(&mut self, (): &()) -> Rc<str> {
        unreachable!("no node of this tree takes text")
    }

    fn random(&mut self) -> f32 {
        unreachable!("no node of this tree draws lots")
    }

    fn resumes(_: &Leaf, _: &Leaf) -> bool {
        true
    }
}

fn plan(shape: &Shape) -> UnflattenedTreeNode<Leaf, ()> {
    let (kind, children) = match shape {
        Shape::Leaf(leaf) => (NodeKind::Leaf(*leaf), Vec::new()),
        Shape::Sequence(children) => (NodeKind::Sequence, children.iter().map(plan).collect()),
        Shape::Selector(children) => (NodeKind::Selector, children.iter().map(plan).collect()),
        Shape::Invert(child) => (NodeKind::Invert, vec![plan(child)]),
    };
    let origin = SourceLocation { source: SourceFile::new("bench", ""), spot: TextPosition::new(1, 1) };
    UnflattenedTreeNode {
        kind,
        label: NodeLabel { function: "node", name: None, arguments: "".into(), origin },
        children,
    }
}

fn behavior(shape: &Shape) -> Behavior<Leaf> {
    match shape {
        Shape::Leaf(leaf) => Behavior::Action(*leaf),
        Shape::Sequence(children) => Behavior::Sequence(children.iter().map(behavior).collect()),
        Shape::Selector(children) => Behavior::Select(children.iter().map(behavior).collect()),
        Shape::Invert(child) => Behavior::Invert(Box::new(behavior(child))),
    }
}

pub fn beside_bonsai(bench: &Bench) {
    let (count, ticks) = bench.size((1000, 300), (20, 100));
    let agents = || (0..count).map(|trail| Agent { trail, busy: 0, now: 0 });
    let tree = Tree::new(Some(plan(&shape())));
    assert_eq!(tree.len(), 25);
    let mut ours: Vec<_> = agents().map(|agent| (agent, TreeState::default())).collect();
    let mut theirs: Vec<_> = agents().map(|agent| BT::new(behavior(&shape()), agent)).collect();
    let update = Event::from(UpdateArgs { dt: 1.0 });
    let tick_ours = |(agent, state): &mut (Agent, TreeState<()>)| {
        agent.now += 1;
        behaviour::tick(&tree, state, agent);
    };
    let tick_theirs = |tree: &mut BT<Leaf, Agent>| {
        tree.blackboard_mut().now += 1;
        tree.tick(&update, &mut |args, agent| match agent.run(*args.action) {
            Status::Success => (bonsai_bt::Success, args.dt),
            Status::Failure => (bonsai_bt::Failure, args.dt),
            Status::Running => bonsai_bt::RUNNING,
        });
        if tree.is_finished() {
            tree.reset_bt();
        }
    };
    let ((our_time, ()), (their_time, ())) = bench.race(
        || (0..ticks).for_each(|_| ours.iter_mut().for_each(tick_ours)),
        || (0..ticks).for_each(|_| theirs.iter_mut().for_each(tick_theirs)),
    );
    assert!(ours.iter().map(|(agent, _)| agent).eq(theirs.iter().map(BT::blackboard)));
    let [ours, theirs] = [our_time, their_time].map(|time| time * 1e6 / (count * ticks) as f64);
    bench.note(format_args!("{ours:.0} ns for a creature's tick; bonsai-bt {theirs:.0} ns"));
    bench.at_least("faster by", theirs / ours, 5.0, "x");
}
