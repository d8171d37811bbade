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

pub use camera::CameraOverride;
pub use check::check_assets;
pub use overlay::{NavOverlay, Overlay, WorldMap, link_style};
pub use passes::OutputPass;
pub use quality::{AutoQuality, Quality};
pub use renderer::{RenderOptions, Renderer};
pub use stage::ViewState;
pub use targets::MAX_SIDE;
pub use ui::{HudOptions, Menu, MenuEntry, MenuEntryPart, MenuStyle};
