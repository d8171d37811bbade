//! The designer's overlays. Unlike the picture, they show every creature, seen or not.

mod chart;
mod layout;
mod map;

pub use chart::Chart;
pub use map::Map;

pub enum Overlay {
    Chart(Chart),
    Map(Map),
}
