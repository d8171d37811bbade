//! Tiles and rooms, from text.

mod grid;
mod legend;
mod read;
mod room;
mod terrain;

pub use read::{MAX_SIDE, read_room};
pub use room::*;
pub use terrain::{MAX_CLEARANCE, Terrain, Tile};
