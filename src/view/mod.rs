//! The picture. A [`Stage`] follows the world tick by tick, and a [`Renderer`] draws it.

mod backdrop;
mod camera;
mod chance;
mod chart;
mod check;
mod effects;
mod figure;
mod foreground;
mod gpu;
mod ground;
mod ink;
mod mesh;
mod observe;
mod passes;
mod renderer;
mod scene;
mod scenery;
mod stage;
mod theme;
mod ui;

pub use chart::Chart;
pub use check::check_assets;
pub use passes::Pass;
pub use renderer::{Extras, MAX_SIDE, Renderer};
pub use stage::Stage;
pub use ui::Hud;
