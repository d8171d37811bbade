//! The one body step, the player's controls and the jump solver.

mod body;
mod controls;
mod input;
mod lift;
mod shapes;

pub use body::{Body, CRAWL_HEIGHT, Contacts, Motion, Space, fall, launch_speed, step};
pub use controls::{Athletics, Controls, Moves};
pub use input::{Input, Key};
pub use lift::{Deck, Timetable};
pub use shapes::{
    SPIKE_HEIGHT, SPIKE_INSET, fits, floor_between, free_spot, touches_ladder, touches_spikes, wall_top,
};
