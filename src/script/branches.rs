//! The nodes that hold other nodes, and the other functions that only a file can call.

use crate::behaviour::NodeKind;
use crate::creature::{Arg, ArgDef, ArgType, LeafCall, SHIELD, SIDE, Signature, Value};

#[derive(Clone, Copy, Debug)]
pub enum BranchBuildRule {
    Branch(BuildNodeKindFn),
    /// A `when` whose test is inverted.
    Unless,
    Slot,
    Inherited,
}

#[derive(Debug)]
pub struct BranchDef {
    pub signature: Signature,
    pub build: BranchBuildRule,
}

/// From the arguments that are not nodes, and the number of children.
type BuildNodeKindFn = fn(&[Arg], usize) -> NodeKind<LeafCall, Arg>;

const fn branch(name: &'static str, params: &'static [ArgDef], build: BuildNodeKindFn) -> BranchDef {
    special(name, params, BranchBuildRule::Branch(build))
}

const fn special(name: &'static str, params: &'static [ArgDef], build: BranchBuildRule) -> BranchDef {
    BranchDef { signature: Signature::new(name, params, ""), build }
}

impl BranchDef {
    const fn help(self, help: &'static str) -> Self {
        Self { signature: Signature { help, ..self.signature }, ..self }
    }

    const fn with(self, options: &'static [ArgDef]) -> Self {
        Self { signature: Signature { options, ..self.signature }, ..self }
    }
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
pub const STATE: &BranchDef = &branch("state", &[NAME, CHILD], |_, _| NodeKind::Named);

pub const COMPOSITES: &[BranchDef] = &[
    branch("sequence", CHILDREN, |_, _| NodeKind::Sequence)
        .help("Children in turn, within one tick while they succeed. Resumes at the running child."),
    branch("selector", CHILDREN, |_, _| NodeKind::Selector).help(
        "Children in turn until one does not fail. While one runs, each earlier child guarded by a `when` \
         takes over as soon as its test holds and no cooldown on it is running; the old child is halted \
         first. One that started and then failed waits until its test has been false, a cooldown on it has \
         run out, or the selector has finished.",
    ),
    branch("parallel", CHILDREN, |_, _| NodeKind::Parallel).help(
        "All children at once. Succeeds when all have; when one fails, halts the rest and fails. If two \
         move the body, the later wins.",
    ),
    branch("race", CHILDREN, |_, _| NodeKind::Race)
        .help("All children at once. Ends as the first to end does, and halts the rest."),
    branch("random", CHILDREN, |_, children| NodeKind::Weighted(vec![ONE; children].into()))
        .help("One child at random. If it fails, another of the rest, until one does not."),
    branch("weighted", SCORED, |weights, _| NodeKind::Weighted(weights.into()))
        .help("The same from `[[weight, child], …]`. A weight is a number or a closure; 0 is never drawn."),
    branch("utility", SCORED, |args, count| NodeKind::Utility(args[..count].into(), args[count].clone()))
        .with(&[ArgDef::new("stickiness", ArgType::Number(0.0, 1e9)).or(0.1)])
        .help(
            "From `[[score, child], …]`, runs the child with the highest score above 0, and scores again on \
             every tick. The running child has `stickiness` added. One that fails waits as in a selector, \
             or until its score has been 0.",
        ),
    branch(
        "states",
        &[ArgDef::new("first", ArgType::Text), ArgDef::new("states", ArgType::NamedNodes)],
        |args, _| NodeKind::States(args[0].clone()),
    )
    .help("A state machine. If a state's node ends without an `enter`, the machine ends as it did."),
    branch("enter", &[ArgDef::new("state", ArgType::Text)], |args, _| NodeKind::Enter(args[0].clone())).help(
        "Halts the current state, and starts the named one on the next tick, in the nearest `states` that \
         has it.",
    ),
];

pub const DECORATORS: &[BranchDef] = &[
    branch("when", GUARDED, |_, _| NodeKind::When).help(
        "Checks the test on every tick; when it fails, halts the child and fails. To test only on entry, \
         use a `sequence`.",
    ),
    special("unless", GUARDED, BranchBuildRule::Unless).help("The same as `when(invert(test), child)`."),
    branch("commit", &[CHILD], |_, _| NodeKind::Commit).help(
        "Once started, only a reaction, a reload or leaving the screen halts it. Whatever else would has to \
         wait.",
    ),
    branch("repeat", COUNTED, |args, _| NodeKind::Repeat(args[0].clone()))
        .help("That many passes, at most one a tick. Fails when the child does."),
    branch("retry", COUNTED, |args, _| NodeKind::Retry(args[0].clone()))
        .help("At most that many tries, one a tick. Succeeds when the child does."),
    branch("wait_until", &[CHILD], |_, _| NodeKind::Retry(Arg::Value(Value::Whole(u32::MAX as i64))))
        .help("Tries a test on every tick, and succeeds when it holds."),
    branch("forever", &[CHILD], |_, _| NodeKind::Forever)
        .help("Starts the child again however it ends, at most once a tick."),
    branch("invert", &[CHILD], |_, _| NodeKind::Invert).help("Swaps success and failure."),
    branch("optional", &[CHILD], |_, _| NodeKind::Optional).help("Turns failure into success."),
    branch("once", &[CHILD], |_, _| NodeKind::Limit(ONE))
        .help("Fails for good after the first success, or the first `enter` in it."),
    branch("limit", COUNTED, |args, _| NodeKind::Limit(args[0].clone()))
        .help("Fails for good after that many successes."),
    branch("timeout", TIMED, |args, _| NodeKind::Timeout(args[0].clone()))
        .help("When the time is up, halts the child and fails."),
    branch("cooldown", TIMED, |args, _| NodeKind::Cooldown(args[0].clone()))
        .help("Fails for that long after a child that ran or succeeded ends, in any way."),
    branch("on_halt", &[ArgDef::new("cleanup", ArgType::Node), CHILD], |_, _| NodeKind::OnHalt).help(
        "Runs the cleanup once if the running child is halted, and only then. A cleanup, like a test, \
         finishes within the tick.",
    ),
    branch("named", &[NAME, CHILD], |_, _| NodeKind::Named)
        .help("A label for failed tests and for `interrupted`, and the surest identity across reloads."),
    branch("shielded", &[SIDE, CHILD], |args, _| {
        NodeKind::With(LeafCall { def: &SHIELD, args: args.into() })
    })
    .help(
        "While the child runs, blows, shots, stones and stomps from that side do nothing, and `blocked` \
         runs.",
    ),
    special("slot", &[NAME], BranchBuildRule::Slot)
        .help("The node that the personality, or its nearest ancestor, has under this name in `slots`."),
    special("inherited", &[], BranchBuildRule::Inherited)
        .help("In a slot, a reaction or a brain: the parent's version of the same."),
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
    "Stands for any number or text argument, and is resolved for each creature. `+`, `-`, `*`, `/`, `%`, \
     `**`, `min` and `max` work on it; to compare it, use `me.param` in a closure.",
);
pub const VARY: Signature = Signature::new(
    "vary",
    &[ArgDef::new("low", ArgType::ANY_NUMBER), ArgDef::new("high", ArgType::ANY_NUMBER)],
    "In `params`: each creature has its own number between the two, and keeps its place in that range \
     across reloads.",
);
pub const DECLARATIONS: [Signature; 3] = [PERSONALITY, PARAM, VARY];
