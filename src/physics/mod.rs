//! The one body step, the player's controls and the jump solver.

mod body;
mod controls;
mod flight;
mod input;
mod jump;
mod lift;
mod shapes;

pub use body::{Body, CRAWL_HEIGHT, Contacts, Motion, STEP_SLACK, Space, fall, launch_speed, step};
pub use controls::{Athletics, Controls, Moves};
pub use flight::Flight;
pub use input::{Input, Key};
pub use jump::{JumpLimits, JumpSolver, Leg};
pub use lift::{Deck, Timetable};
pub use shapes::{SPIKE_HEIGHT, fits, floor_between, free_spot, touches_ladder, touches_spikes, wall_top};
