//! The leaf table. Each word is declared once, for nodes, for `me` and for the reference.

mod attacks;
mod gestures;
mod members;
mod moves;
mod roaming;
mod scripted;
mod tactics;
mod targets;
mod tests;
mod wishes;

use super::context::Scratch;
use super::target::Fix;
use super::{Arg, Context, Param, Shape, Signature, Stop, Value};
use crate::behaviour::Status;

type Outcome = Result<Status, Stop>;

/// Each function is given one argument for each of its word's params and options.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// A leaf that only asks.
    Test(fn(&mut Context, &[Arg]) -> Result<bool, Stop>),
    /// A leaf that ends at once.
    Act(fn(&mut Context, &[Arg]) -> Result<bool, Stop>),
    /// A leaf that may take time.
    Task(fn(&mut Context, &[Arg], &mut Scratch) -> Outcome),
    Target(fn(&mut Context, &[Arg]) -> Result<Fix, Stop>),
    /// Only through `me`.
    Method(fn(&mut Context, &[Arg]) -> Result<Value, Stop>),
    Property(fn(&Context) -> Value),
}

#[derive(Debug)]
pub struct Word {
    pub signature: Signature,
    pub meaning: Meaning,
    /// Whether it works in a tree that has a body, and in a small brain.
    habitat: (bool, bool),
}

/// The words under the headings of the reference.
pub const TOPICS: &[(&str, &[Word])] = &[
    ("Tests", tests::WORDS),
    ("Going somewhere", moves::WORDS),
    ("Roaming and searching", roaming::WORDS),
    ("Tactics", tactics::WORDS),
    ("Attacks", attacks::WORDS),
    ("Gestures", gestures::WORDS),
    ("Wishes", wishes::WORDS),
    ("Closures as leaves", scripted::WORDS),
    ("Targets", targets::WORDS),
    ("Members of `me`", members::WORDS),
];

pub fn words() -> impl Iterator<Item = &'static Word> {
    TOPICS.iter().flat_map(|(_, words)| words.iter())
}

impl Word {
    pub(super) fn run(&self, context: &mut Context, args: &[Arg], scratch: &mut Scratch) -> Outcome {
        match self.meaning {
            Meaning::Test(run) | Meaning::Act(run) => run(context, args).map(Status::from),
            Meaning::Task(run) => {
                scratch.age = context.scene.now - *scratch.started.get_or_insert(context.scene.now);
                run(context, args, scratch)
            }
            Meaning::Target(_) | Meaning::Method(_) | Meaning::Property(_) => Ok(Status::Failure),
        }
    }

    pub fn works_in(&self, small_brain: bool) -> bool {
        if small_brain { self.habitat.1 } else { self.habitat.0 }
    }

    /// Says why, if the word is out of place.
    pub fn check_habitat(&self, small_brain: bool) -> Result<(), String> {
        let name = self.signature.name;
        match (self.works_in(small_brain), small_brain) {
            (true, _) => Ok(()),
            (false, true) => {
                Err(format!("`{name}` needs a body, and a small brain has none; it belongs in `brain`"))
            }
            (false, false) => Err(format!(
                "`{name}` makes a wish, so it belongs in `small_brain`; `follow_wish()` acts on it"
            )),
        }
    }

    const fn anywhere(self) -> Self {
        Self { habitat: (true, true), ..self }
    }

    const fn small_brain_only(self) -> Self {
        Self { habitat: (false, true), ..self }
    }

    /// `action` and `condition`, which a closure has no use for.
    pub fn is_scripted(&self) -> bool {
        self.signature.params.first().is_some_and(|param| param.shape == Shape::Name)
    }

    const fn with(mut self, options: &'static [Param]) -> Self {
        self.signature.options = options;
        self
    }
}

const fn word(name: &'static str, params: &'static [Param], help: &'static str, meaning: Meaning) -> Word {
    let is_leaf = matches!(meaning, Meaning::Test(_) | Meaning::Act(_) | Meaning::Task(_));
    Word { signature: Signature::new(name, params, help), meaning, habitat: (true, !is_leaf) }
}

fn unpack<const N: usize>(args: &[Arg]) -> [&Arg; N] {
    std::array::from_fn(|index| &args[index])
}

const TARGET: Param = Param::new("target", Shape::Target);
const TILES: Param = Param::new("tiles", Shape::TILES);
const SECONDS: Param = Param::new("seconds", Shape::SECONDS);
const KEY: Param = Param::new("key", Shape::Text);
/// A share of the body's speed.
const PACE: Param = Param::new("pace", Shape::Number(0.05, 1.0)).or(1.0);
