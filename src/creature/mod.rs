//! Personalities as plain data, and the minds that act on them: senses, memory and the leaves.

mod admit;
mod arg;
mod context;
mod diary;
mod ground;
mod landmarks;
mod ledger;
mod memory;
mod mind;
mod orders;
mod personality;
mod scene;
mod senses;
mod signature;
mod succession;
mod target;
mod thinker;
mod value;
mod wish;
mod words;

pub use admit::{Names, Usage, misfit};
pub use arg::{Arg, Closure, Operator, Reply, Stop};
pub use context::Context;
pub use diary::{Diary, Excuse, Thought};
pub use landmarks::Landmarks;
pub use ledger::Ledger;
pub use memory::{Alert, Memory, News};
pub use mind::{Mind, Situation};
pub use orders::{Blow, Deed, Orders, Pose};
pub use personality::{Brain, Cast, Credit, Kin, KindId, Leaf, Personality, Preset, Relations, Role, Senses};
pub use scene::{Actor, Noise, Player, Point, Scene, Subject};
pub use signature::{Param, Shape, Signature};
pub use succession::Succession;
pub use value::{Params, Value};
pub use wish::{Want, Wish};
pub use words::{Meaning, TOPICS, Word, words};
