//! The leaf table. Each leaf is declared once, for nodes, for `me` and for the reference.

mod attacks;
mod closures;
mod conditions;
mod cover;
mod direct;
mod gestures;
mod holds;
mod influence;
mod life;
mod members;
mod moves;
mod roaming;
mod tactics;
mod targets;
mod wishes;

use crate::behaviour::Status;
use crate::creature::*;
use crate::physics::MAX_SPEED;
use LeafFunction::*;
pub use influence::{SHIELD, SIDE};
pub use life::MAX_SUMMONED;
pub use tactics::PLACE_FIELDS;

/// Each function is given one argument for each of its leaf's params and options.
#[derive(Clone, Copy, Debug)]
pub enum LeafFunction {
    /// A leaf that only asks.
    Test(fn(&mut ThinkContext, &[Arg]) -> LeafResult<bool>),
    /// A leaf that ends at once.
    Instant(fn(&mut ThinkContext, &[Arg]) -> LeafResult<bool>),
    /// A leaf that may take time.
    Task(fn(&mut ThinkContext, &[Arg], &mut LeafState) -> LeafResult),
    Target(fn(&mut ThinkContext, &[Arg]) -> LeafResult<TargetPosition>),
    /// Only through `me`.
    Method(fn(&mut ThinkContext, &[Arg]) -> LeafResult<Value>),
    /// The same for one that answers true or false, and so false if a target is missing.
    Question(fn(&mut ThinkContext, &[Arg]) -> LeafResult<bool>),
    Property(fn(&ThinkContext) -> Value),
}

#[derive(Debug)]
pub struct LeafDef {
    pub signature: Signature,
    pub run: LeafFunction,
    /// Whether it works in a tree that has a body, and in a small brain.
    pub in_brain: bool,
    pub in_small_brain: bool,
    /// For a target: through `me` it gives a body, and not `[x, y]`.
    pub gives_body: bool,
}

/// The leaves under the headings of the reference.
pub const TOPICS: &[(&str, &[LeafDef])] = &[
    ("Tests", conditions::LEAVES),
    ("Going somewhere", moves::LEAVES),
    ("Moving with no route", direct::LEAVES),
    ("Roaming and searching", roaming::LEAVES),
    ("Tactics", tactics::LEAVES),
    ("Cover, water and light", cover::LEAVES),
    ("Attacks", attacks::LEAVES),
    ("Acting on others, and on the world", influence::LEAVES),
    ("Holding and throwing", holds::LEAVES),
    ("Being born, changing and dying", life::LEAVES),
    ("Gestures", gestures::LEAVES),
    ("Wishes", wishes::LEAVES),
    ("Closures as leaves", closures::LEAVES),
    ("Targets", targets::LEAVES),
    ("Members of `me`", members::LEAVES),
];

pub fn leaf_defs() -> impl Iterator<Item = &'static LeafDef> {
    TOPICS.iter().flat_map(|(_, words)| words.iter())
}

impl LeafDef {
    pub(crate) fn run(&self, context: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
        match self.run {
            Test(run) | Instant(run) => run(context, args).map(Status::from),
            Task(run) => {
                state.age = context.scene.now - *state.started.get_or_insert(context.scene.now);
                run(context, args, state)
            }
            _ => Ok(Status::Failure),
        }
    }

    /// Says why, if the leaf is out of place.
    pub fn check_tree(&self, small_brain: bool) -> Result<(), String> {
        let name = self.signature.name;
        if small_brain && !self.in_small_brain {
            Err(format!("`{name}` needs a body, and a small brain has none; it belongs in `brain`"))
        } else if !small_brain && !self.in_brain {
            Err(format!("`{name}` makes a wish, so it belongs in `small_brain`; `follow_wish()` acts on it"))
        } else {
            Ok(())
        }
    }

    const fn giving_body(self) -> Self {
        Self { gives_body: true, ..self }
    }

    /// `action` and `condition`, which a closure has no use for.
    pub fn takes_closure(&self) -> bool {
        self.signature.params.first().is_some_and(|param| param.ty == ArgType::Name)
    }
}

/// A declaration that lacks only its code.
struct LeafBuilder {
    signature: Signature,
    in_brain: bool,
    in_small_brain: bool,
}

const fn leaf(name: &'static str, params: &'static [ArgDef]) -> LeafBuilder {
    LeafBuilder { signature: Signature::new(name, params, ""), in_brain: true, in_small_brain: false }
}

impl LeafBuilder {
    const fn with(self, options: &'static [ArgDef]) -> Self {
        Self { signature: Signature { options, ..self.signature }, ..self }
    }

    const fn help(self, help: &'static str) -> Self {
        Self { signature: Signature { help, ..self.signature }, ..self }
    }

    const fn anywhere(self) -> Self {
        Self { in_small_brain: true, ..self }
    }

    const fn small_brain_only(self) -> Self {
        Self { in_brain: false, in_small_brain: true, ..self }
    }

    const fn runs(self, run: LeafFunction) -> LeafDef {
        let is_node = matches!(run, Test(_) | Instant(_) | Task(_));
        let Self { signature, in_brain, in_small_brain } = self;
        LeafDef { signature, run, in_brain, in_small_brain: in_small_brain || !is_node, gives_body: false }
    }
}

/// For a leaf whose whole work is an effect.
fn succeed_with(me: &mut ThinkContext, effect: Effect) -> LeafResult<bool> {
    me.emit(effect);
    Ok(true)
}

fn unpack<const N: usize>(args: &[Arg]) -> [&Arg; N] {
    std::array::from_fn(|index| &args[index])
}

const TARGET: ArgDef = ArgDef::new("target", ArgType::Target);
const TILES: ArgDef = ArgDef::new("tiles", ArgType::TILES);
const SECONDS: ArgDef = ArgDef::new("seconds", ArgType::SECONDS);
const VX: ArgDef = ArgDef::new("vx", ArgType::Number(-MAX_SPEED as f64, MAX_SPEED as f64));
const VY: ArgDef = ArgDef { name: "vy", ..VX };
const GRACE: ArgDef = ArgDef::new("grace", ArgType::Flag).or(1.0);
const KEY: ArgDef = ArgDef::new("key", ArgType::ReadKey);
const NEW_KEY: ArgDef = ArgDef::new("key", ArgType::WrittenKey);
/// A share of the body's speed.
const PACE: ArgDef = ArgDef::new("pace", ArgType::Number(0.05, 1.0)).or(1.0);
