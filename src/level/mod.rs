//! Tiles and rooms: read from room files, imported from level editors, and written out.

mod art;
mod grid;
pub mod import;
mod legend;
mod light;
mod paint;
mod patches;
mod place;
mod read;
mod room;
mod seams;
mod terrain;
mod write;

pub use art::*;
pub use legend::{
    EMBER_GLYPH, EXAMPLES as LEGEND_EXAMPLES, LegendItem, START_GLYPH, item_name as legend_item_name,
};
pub use light::FixedLight;
pub use paint::{Brush, paint_room};
pub use patches::{Patch, Patches};
pub use read::{FIELDS as ROOM_FIELDS, MAX_ROOMS, MAX_SIDE, read_room};
pub use room::*;
pub use seams::{LEDGE_COLS, NeighbourDeclaration, NeighbourRoom};
pub use terrain::{MAX_CLEARANCE, Terrain, Tile};
pub use write::write_room;
