//! The one body step, the player's controller and the jump solver.

mod body;
mod cling;
mod collision;
mod input;
mod jump;
mod lift;
mod player;
mod slow;
mod spikes;
mod trajectory;

pub use body::*;
pub use cling::*;
pub use collision::*;
pub use input::{Input, Key};
pub use jump::{JumpLimits, JumpQuery, JumpSolver};
pub use lift::{LiftPlatform, LiftSchedule};
pub use player::{PlayerController, PlayerMoveEvents, PlayerMoveParams};
pub use slow::Slow;
pub use spikes::spike_throw;
pub use trajectory::Trajectory;
