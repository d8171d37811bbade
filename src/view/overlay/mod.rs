//! What can be drawn over the game. Unlike the picture, the designer's overlays show every creature.

mod chart;
mod layout;
mod map;

pub use chart::{Chart, link_colour};
pub use map::Map;

pub enum Overlay {
    Chart(Chart),
    Map(Map),
}
