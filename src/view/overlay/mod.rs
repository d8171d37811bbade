//! What can be drawn over the game. Unlike the picture, the designer's overlays show every creature.

mod explored;
pub mod link_style;
mod map;
mod map_icons;
mod map_layout;
mod map_shapes;
mod nav;
mod player_map;

pub use explored::ExploredWorld;
pub use map::WorldMap;
pub use nav::NavOverlay;
pub use player_map::PlayerMap;

pub enum NavOrMapOverlay {
    Nav(NavOverlay),
    Map(WorldMap),
    PlayerMap(PlayerMap),
}
