//! The picture. A [`Stage`] follows the world tick by tick, and a [`Renderer`] draws it.

mod backdrop;
mod camera;
mod chance;
mod effects;
mod figure;
mod foreground;
mod gpu;
mod ground;
mod ink;
mod mesh;
mod passes;
mod renderer;
mod scene;
mod scenery;
mod stage;
mod theme;
mod ui;

pub use passes::Pass;
pub use renderer::{Extras, MAX_SIDE, Renderer};
pub use scene::*;
pub use stage::Stage;
pub use ui::Hud;
