//! The one body step, the player's controls and the jump solver.

mod body;
mod controls;
mod flight;
mod input;
mod jump;
mod lift;
mod shapes;

pub use body::{
    Body, CRAWL_HEIGHT, PhysicsScene, STEP_SLACK, StepContacts, StepOptions, gravity_step, launch_speed, step,
};
pub use controls::{PlayerController, PlayerMoveEvents, PlayerMoveParams};
pub use flight::Trajectory;
pub use input::{Input, Key};
pub use jump::{JumpLimits, JumpQuery, JumpSolver};
pub use lift::{LiftPlatform, LiftSchedule};
pub use shapes::{SPIKE_HEIGHT, fits, floor_between, free_spot, touches_ladder, touches_spikes, wall_top};
