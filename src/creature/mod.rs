//! Personalities as plain data, and the minds that act on them.
//!
//! A mind reads a frozen [`Scene`] through `perception`, ticks its trees, whose `leaves` take `args`, and
//! leaves [`Orders`] for its own body and [`Effect`]s for the world.

mod args;
mod effect;
mod leaves;
mod mind;
mod perception;
mod personality;
mod reload_map;
mod traits;

pub use args::*;
pub use effect::{Attack, CreatureId, Effect, Grip, ReactionCause, Shot, Subject, Summon, WorldPoint};
pub use leaves::{LeafDef, LeafFunction, MAX_SUMMONED, PLACE_FIELDS, SHIELD, SIDE, TOPICS, leaf_defs};
pub use mind::*;
pub use perception::*;
pub use personality::*;
pub use reload_map::ReloadIdMap;
pub use traits::{BodyTraits, CarriedLight, Contact};
