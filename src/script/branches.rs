//! The nodes that hold other nodes, and the other functions that only a file can call.

use crate::behaviour::NodeKind;
use crate::creature::{Arg, ArgDef, ArgType, LeafCall, Signature, Value};

#[derive(Clone, Copy, Debug)]
pub enum BranchBuilder {
    /// From the arguments that are not nodes, and the number of children.
    Branch(fn(&[Arg], usize) -> NodeKind<LeafCall, Arg>),
    /// A `when` whose test is inverted.
    Unless,
    Slot,
    Inherited,
}

#[derive(Debug)]
pub struct BranchDef {
    pub signature: Signature,
    pub build: BranchBuilder,
}

const fn branch(
    name: &'static str,
    params: &'static [ArgDef],
    help: &'static str,
    build: fn(&[Arg], usize) -> NodeKind<LeafCall, Arg>,
) -> BranchDef {
    BranchDef { signature: Signature::new(name, params, help), build: BranchBuilder::Branch(build) }
}

const CHILD: ArgDef = ArgDef::new("child", ArgType::Node);
const CHILDREN: &[ArgDef] = &[ArgDef::new("children", ArgType::Nodes)];
const GUARDED: &[ArgDef] = &[ArgDef::new("test", ArgType::Node), CHILD];
const TIMED: &[ArgDef] = &[ArgDef::new("seconds", ArgType::SECONDS), CHILD];
const COUNTED: &[ArgDef] = &[ArgDef::new("times", ArgType::TIMES), CHILD];
const SCORED: &[ArgDef] = &[ArgDef::new("choices", ArgType::ScoredNodes)];
pub const NAME: ArgDef = ArgDef::new("name", ArgType::Name);
const ONE: Arg = Arg::Value(Value::Whole(1));

/// What `states` wraps each state in.
pub const STATE: &BranchDef = &branch("state", &[NAME, CHILD], "", |_, _| NodeKind::Named);

pub const COMPOSITES: &[BranchDef] = &[
    branch(
        "sequence",
        CHILDREN,
        "Children in turn, within one tick while they succeed. Resumes at the running child.",
        |_, _| NodeKind::Sequence,
    ),
    branch(
        "selector",
        CHILDREN,
        "Children in turn until one does not fail. While one runs, each earlier child guarded by a `when` takes \
         over as soon as its test holds and no cooldown on it is running; the old child is halted first. One that \
         started and then failed waits until its test has been false, a cooldown on it has run out, or the selector \
         has finished.",
        |_, _| NodeKind::Selector,
    ),
    branch(
        "parallel",
        CHILDREN,
        "All children at once. Succeeds when all have; when one fails, halts the rest and fails. If two move the \
         body, the later wins.",
        |_, _| NodeKind::Parallel,
    ),
    branch(
        "race",
        CHILDREN,
        "All children at once. Ends as the first to end does, and halts the rest.",
        |_, _| NodeKind::Race,
    ),
    branch(
        "random",
        CHILDREN,
        "One child at random. If it fails, another of the rest, until one does not.",
        |_, children| NodeKind::Weighted(vec![ONE; children].into()),
    ),
    branch(
        "weighted",
        SCORED,
        "The same from `[[weight, child], …]`. A weight is a number or a closure; 0 is never drawn.",
        |weights, _| NodeKind::Weighted(weights.into()),
    ),
    BranchDef {
        signature: Signature {
            options: &[ArgDef::new("stickiness", ArgType::Number(0.0, 1e9)).or(0.1)],
            ..Signature::new(
                "utility",
                SCORED,
                "From `[[score, child], …]`, runs the child with the highest score above 0, and scores again on every \
                 tick. The running child has `stickiness` added. One that fails waits as in a selector, or until its \
                 score has been 0.",
            )
        },
        build: BranchBuilder::Branch(|args, children| {
            NodeKind::Utility(args[..children].into(), args[children].clone())
        }),
    },
    branch(
        "states",
        &[ArgDef::new("first", ArgType::Text), ArgDef::new("states", ArgType::NamedNodes)],
        "A state machine. If a state's node ends without an `enter`, the machine ends as it did.",
        |args, _| NodeKind::States(args[0].clone()),
    ),
    branch(
        "enter",
        &[ArgDef::new("state", ArgType::Text)],
        "Halts the current state, and starts the named one on the next tick, in the nearest `states` that has it.",
        |args, _| NodeKind::Enter(args[0].clone()),
    ),
];

pub const DECORATORS: &[BranchDef] = &[
    branch(
        "when",
        GUARDED,
        "Checks the test on every tick; when it fails, halts the child and fails. To test only on entry, use a `sequence`.",
        |_, _| NodeKind::When,
    ),
    BranchDef {
        signature: Signature::new("unless", GUARDED, "The same as `when(invert(test), child)`."),
        build: BranchBuilder::Unless,
    },
    branch(
        "commit",
        &[CHILD],
        "Once started, only a reaction, a reload or leaving the screen halts it. Whatever else would has to wait.",
        |_, _| NodeKind::Commit,
    ),
    branch(
        "repeat",
        COUNTED,
        "That many passes, at most one a tick. Fails when the child does.",
        |args, _| NodeKind::Repeat(args[0].clone()),
    ),
    branch(
        "retry",
        COUNTED,
        "At most that many tries, one a tick. Succeeds when the child does.",
        |args, _| NodeKind::Retry(args[0].clone()),
    ),
    branch("forever", &[CHILD], "Starts the child again however it ends, at most once a tick.", |_, _| {
        NodeKind::Forever
    }),
    branch("invert", &[CHILD], "Swaps success and failure.", |_, _| NodeKind::Invert),
    branch("optional", &[CHILD], "Turns failure into success.", |_, _| NodeKind::Optional),
    branch(
        "once",
        &[CHILD],
        "Fails for good after the first success, or the first `enter` in it.",
        |_, _| NodeKind::Limit(ONE),
    ),
    branch("limit", COUNTED, "Fails for good after that many successes.", |args, _| {
        NodeKind::Limit(args[0].clone())
    }),
    branch("timeout", TIMED, "When the time is up, halts the child and fails.", |args, _| {
        NodeKind::Timeout(args[0].clone())
    }),
    branch(
        "cooldown",
        TIMED,
        "Fails for that long after a child that ran or succeeded ends, in any way.",
        |args, _| NodeKind::Cooldown(args[0].clone()),
    ),
    branch(
        "on_halt",
        &[ArgDef::new("cleanup", ArgType::Node), CHILD],
        "Runs the cleanup once if the running child is halted, and only then. A cleanup, like a test, finishes within the tick.",
        |_, _| NodeKind::OnHalt,
    ),
    branch(
        "named",
        &[NAME, CHILD],
        "A label for failed tests and for `interrupted`, and the surest identity across reloads.",
        |_, _| NodeKind::Named,
    ),
    BranchDef {
        signature: Signature::new(
            "slot",
            &[NAME],
            "The node that the personality, or its nearest ancestor, has under this name in `slots`.",
        ),
        build: BranchBuilder::Slot,
    },
    BranchDef {
        signature: Signature::new(
            "inherited",
            &[],
            "In a slot, a reaction or a brain: the parent's version of the same.",
        ),
        build: BranchBuilder::Inherited,
    },
];

pub fn branch_defs() -> impl Iterator<Item = &'static BranchDef> {
    COMPOSITES.iter().chain(DECORATORS)
}

pub const PERSONALITY: Signature = Signature::new(
    "personality",
    &[ArgDef::new("name", ArgType::Text), ArgDef::new("fields", ArgType::Map)],
    "Declares a kind of creature. Every field is optional.",
);
pub const PARAM: Signature = Signature::new(
    "param",
    &[ArgDef::new("name", ArgType::Text)],
    "Stands for any number or text argument, and is resolved for each creature. `+`, `-`, `*`, `/`, `%`, `**`, `min` \
     and `max` work on it; to compare it, use `me.param` in a closure.",
);
pub const VARY: Signature = Signature::new(
    "vary",
    &[ArgDef::new("low", ArgType::ANY_NUMBER), ArgDef::new("high", ArgType::ANY_NUMBER)],
    "In `params`: each creature has its own number between the two, and keeps its place in that range across reloads.",
);
pub const DECLARATIONS: [Signature; 3] = [PERSONALITY, PARAM, VARY];
