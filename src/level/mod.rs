//! Tiles and rooms, from text.

mod grid;
pub mod ldtk;
mod legend;
mod read;
mod room;
mod seams;
mod terrain;

pub use legend::Meaning;
pub use read::{MAX_ROOMS, MAX_SIDE, read_room};
pub use room::*;
pub use seams::{LEDGE_COLS, Neighbour};
pub use terrain::{MAX_CLEARANCE, Terrain, Tile};
