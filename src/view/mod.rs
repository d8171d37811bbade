//! The picture. A [`Stage`] follows the world tick by tick, and a [`Renderer`] draws it.

mod backdrop;
mod camera;
mod chance;
mod check;
mod effects;
mod figure;
mod foreground;
mod gpu;
mod ground;
mod ink;
mod mesh;
mod observe;
mod overlay;
mod passes;
mod quality;
mod renderer;
mod scene;
mod scenery;
mod stage;
mod targets;
mod theme;
mod ui;
mod weather;

pub use camera::Vantage;
pub use check::check_assets;
pub use overlay::{Chart, Map, Overlay, link_style};
pub use passes::Pass;
pub use quality::{Governor, Quality};
pub use renderer::{Extras, Renderer};
pub use stage::Stage;
pub use targets::MAX_SIDE;
pub use ui::{Entry, Hud, Menu, Part, Placing};
