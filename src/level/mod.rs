//! Tiles and rooms, from text.

mod grid;
pub mod ldtk;
mod legend;
mod read;
mod room;
mod seams;
mod terrain;

pub use legend::LegendItem;
pub use read::{MAX_ROOMS, MAX_SIDE, read_room};
pub use room::*;
pub use seams::{LEDGE_COLS, NeighbourRoom};
pub use terrain::{MAX_CLEARANCE, Terrain, Tile};
