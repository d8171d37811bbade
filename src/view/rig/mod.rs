//! Creatures and the player, animated by code. A rig moves once a tick and is painted between ticks.

mod body;
mod creature;
mod head;
mod limbs;
mod motion;
mod placement;
mod player;
mod pose;
mod sprite;

pub use creature::CreatureRig;
pub use player::PlayerRig;
