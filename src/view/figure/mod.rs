//! Creatures and the player, animated by code. A rig moves once a tick and is painted between ticks.

mod body;
mod head;
mod limbs;
mod motion;
mod pose;
mod rig;
mod wanderer;

pub use body::paint_creature;
pub use rig::CreatureRig;
pub use wanderer::PlayerRig;
