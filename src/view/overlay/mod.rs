//! What can be drawn over the game. Unlike the picture, the designer's overlays show every creature.

pub mod link_style;
mod map;
mod map_layout;
mod nav;

pub use map::WorldMap;
pub use nav::NavOverlay;

pub enum NavOrMapOverlay {
    Nav(NavOverlay),
    Map(WorldMap),
}
