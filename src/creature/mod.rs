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
mod small_brain;
mod succession;
mod target;
mod thinker;
mod value;
mod wish;
mod words;

pub use admit::{ArgUse, TargetNames, wrong_argument};
pub use arg::{Arg, Closure, ClosureResult, LeafError, Operator};
pub use context::ThinkContext;
pub use diary::{DecisionEntry, DecisionLog, FailureReason};
pub use landmarks::PlaceIndex;
pub use ledger::ScriptBudget;
pub use memory::{AlertLevel, KnownPosition, SenseMemory};
pub use mind::{Mind, ThinkInput};
pub use orders::{Attack, Effect, Orders, Pose};
pub use personality::{
    CreatureTree, FieldSource, KindId, KindSet, LeafCall, ParamDefault, Personalities, Personality,
    Relations, Senses, TreeRole,
};
pub use scene::{Actor, Noise, Scene, SensedPlayer, Subject, WorldPoint};
pub use signature::{ArgDef, ArgType, Signature};
pub use succession::ReloadMap;
pub use value::{Params, Value};
pub use wish::{Wish, WishKind};
pub use words::{LeafDef, LeafImpl, TOPICS, leaf_defs};
