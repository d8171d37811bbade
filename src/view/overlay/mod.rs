//! What can be drawn over the game. Unlike the picture, the designer's overlays show every creature.

mod chart;
mod layout;
pub mod link_style;
mod map;

pub use chart::NavOverlay;
pub use map::WorldMap;

pub enum Overlay {
    Nav(NavOverlay),
    Map(WorldMap),
}
