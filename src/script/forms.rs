//! The nodes that hold other nodes, and the other functions that only a file can call.

use crate::behaviour::Kind;
use crate::creature::{Arg, Leaf, Param, Shape, Signature, Value};

#[derive(Clone, Copy, Debug)]
pub enum Build {
    /// From the arguments that are not nodes, and the number of children.
    Branch(fn(&[Arg], usize) -> Kind<Leaf, Arg>),
    /// A `when` whose test is inverted.
    Unless,
    Slot,
    Inherited,
}

#[derive(Debug)]
pub struct Form {
    pub signature: Signature,
    pub build: Build,
}

const fn branch(
    name: &'static str,
    params: &'static [Param],
    help: &'static str,
    build: fn(&[Arg], usize) -> Kind<Leaf, Arg>,
) -> Form {
    Form { signature: Signature::new(name, params, help), build: Build::Branch(build) }
}

const CHILD: Param = Param::new("child", Shape::Node);
const CHILDREN: &[Param] = &[Param::new("children", Shape::Nodes)];
const GUARDED: &[Param] = &[Param::new("test", Shape::Node), CHILD];
const TIMED: &[Param] = &[Param::new("seconds", Shape::SECONDS), CHILD];
const COUNTED: &[Param] = &[Param::new("times", Shape::TIMES), CHILD];
const SCORED: &[Param] = &[Param::new("choices", Shape::ScoredNodes)];
pub const NAME: Param = Param::new("name", Shape::Name);
const ONE: Arg = Arg::Value(Value::Whole(1));

/// What `states` wraps each state in.
pub const STATE: &Form = &branch("state", &[NAME, CHILD], "", |_, _| Kind::Named);

pub const COMPOSITES: &[Form] = &[
    branch(
        "sequence",
        CHILDREN,
        "Children in turn, within one tick while they succeed. Resumes at the running child.",
        |_, _| Kind::Sequence,
    ),
    branch(
        "selector",
        CHILDREN,
        "Children in turn until one does not fail. While one runs, each earlier child guarded by a `when` takes \
         over as soon as its test holds and no cooldown on it is running; the old child is halted first. One that \
         started and then failed waits until its test has been false, a cooldown on it has run out, or the selector \
         has finished.",
        |_, _| Kind::Selector,
    ),
    branch(
        "parallel",
        CHILDREN,
        "All children at once. Succeeds when all have; when one fails, halts the rest and fails. If two move the \
         body, the later wins.",
        |_, _| Kind::Parallel,
    ),
    branch(
        "race",
        CHILDREN,
        "All children at once. Ends as the first to end does, and halts the rest.",
        |_, _| Kind::Race,
    ),
    branch(
        "random",
        CHILDREN,
        "One child at random. If it fails, another of the rest, until one does not.",
        |_, children| Kind::Lottery(vec![ONE; children].into()),
    ),
    branch(
        "weighted",
        SCORED,
        "The same from `[[weight, child], …]`. A weight is a number or a closure; 0 is never drawn.",
        |weights, _| Kind::Lottery(weights.into()),
    ),
    Form {
        signature: Signature {
            options: &[Param::new("stickiness", Shape::Number(0.0, 1e9)).or(0.1)],
            ..Signature::new(
                "utility",
                SCORED,
                "From `[[score, child], …]`, runs the child with the highest score above 0, and scores again on every \
                 tick. The running child has `stickiness` added. One that fails waits as in a selector, or until its \
                 score has been 0.",
            )
        },
        build: Build::Branch(|args, children| Kind::Utility(args[..children].into(), args[children].clone())),
    },
    branch(
        "states",
        &[Param::new("first", Shape::Text), Param::new("states", Shape::NamedNodes)],
        "A state machine. If a state's node ends without an `enter`, the machine ends as it did.",
        |args, _| Kind::States(args[0].clone()),
    ),
    branch(
        "enter",
        &[Param::new("state", Shape::Text)],
        "Halts the current state, and starts the named one on the next tick, in the nearest `states` that has it.",
        |args, _| Kind::Enter(args[0].clone()),
    ),
];

pub const DECORATORS: &[Form] = &[
    branch(
        "when",
        GUARDED,
        "Checks the test on every tick; when it fails, halts the child and fails. To test only on entry, use a `sequence`.",
        |_, _| Kind::When,
    ),
    Form {
        signature: Signature::new("unless", GUARDED, "The same as `when(invert(test), child)`."),
        build: Build::Unless,
    },
    branch(
        "commit",
        &[CHILD],
        "Once started, only a reaction, a reload or leaving the screen halts it. Whatever else would has to wait.",
        |_, _| Kind::Commit,
    ),
    branch(
        "repeat",
        COUNTED,
        "That many passes, at most one a tick. Fails when the child does.",
        |args, _| Kind::Repeat(args[0].clone()),
    ),
    branch(
        "retry",
        COUNTED,
        "At most that many tries, one a tick. Succeeds when the child does.",
        |args, _| Kind::Retry(args[0].clone()),
    ),
    branch("forever", &[CHILD], "Starts the child again however it ends, at most once a tick.", |_, _| {
        Kind::Forever
    }),
    branch("invert", &[CHILD], "Swaps success and failure.", |_, _| Kind::Invert),
    branch("optional", &[CHILD], "Turns failure into success.", |_, _| Kind::Optional),
    branch(
        "once",
        &[CHILD],
        "Fails for good after the first success, or the first `enter` in it.",
        |_, _| Kind::Limit(ONE),
    ),
    branch("limit", COUNTED, "Fails for good after that many successes.", |args, _| {
        Kind::Limit(args[0].clone())
    }),
    branch("timeout", TIMED, "When the time is up, halts the child and fails.", |args, _| {
        Kind::Timeout(args[0].clone())
    }),
    branch(
        "cooldown",
        TIMED,
        "Fails for that long after a child that ran or succeeded ends, in any way.",
        |args, _| Kind::Cooldown(args[0].clone()),
    ),
    branch(
        "on_halt",
        &[Param::new("cleanup", Shape::Node), CHILD],
        "Runs the cleanup once if the running child is halted, and only then. A cleanup, like a test, finishes within the tick.",
        |_, _| Kind::OnHalt,
    ),
    branch(
        "named",
        &[NAME, CHILD],
        "A label for failed tests and for `interrupted`, and the surest identity across reloads.",
        |_, _| Kind::Named,
    ),
    Form {
        signature: Signature::new(
            "slot",
            &[NAME],
            "The node that the personality, or its nearest ancestor, has under this name in `slots`.",
        ),
        build: Build::Slot,
    },
    Form {
        signature: Signature::new(
            "inherited",
            &[],
            "In a slot, a reaction or a brain: the parent's version of the same.",
        ),
        build: Build::Inherited,
    },
];

pub fn forms() -> impl Iterator<Item = &'static Form> {
    COMPOSITES.iter().chain(DECORATORS)
}

pub const PERSONALITY: Signature = Signature::new(
    "personality",
    &[Param::new("name", Shape::Text), Param::new("fields", Shape::Map)],
    "Declares a kind of creature. Every field is optional.",
);
pub const PARAM: Signature = Signature::new(
    "param",
    &[Param::new("name", Shape::Text)],
    "Stands for any number or text argument, and is resolved for each creature. `+`, `-`, `*`, `/`, `%`, `**`, `min` \
     and `max` work on it; to compare it, use `me.param` in a closure.",
);
pub const VARY: Signature = Signature::new(
    "vary",
    &[Param::new("low", Shape::ANY_NUMBER), Param::new("high", Shape::ANY_NUMBER)],
    "In `params`: each creature has its own number between the two, and keeps its place in that range across reloads.",
);
pub const DECLARATIONS: [Signature; 3] = [PERSONALITY, PARAM, VARY];
