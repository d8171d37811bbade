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
mod renderer;
mod scene;
mod scenery;
mod sharpness;
mod stage;
mod theme;
mod ui;
mod weather;

pub use check::check_assets;
pub use overlay::{Chart, Map, Overlay};
pub use passes::Pass;
pub use renderer::{Extras, MAX_SIDE, Renderer};
pub use sharpness::Sharpness;
pub use stage::Stage;
pub use ui::{Entry, Hud, Menu, Part};
