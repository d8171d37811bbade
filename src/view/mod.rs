//! The picture. A [`ViewState`] follows the world tick by tick, and a [`Renderer`] draws it.

mod backdrop;
mod camera;
mod check;
mod cones;
mod dawn;
mod draw;
mod dynamic;
mod features;
mod gpu;
mod ground;
mod lights;
mod marks;
mod overlay;
mod particles;
mod passes;
mod quality;
mod renderer;
mod rig;
mod scenery;
mod snapshot;
mod state;
mod stealth;
mod targets;
mod theme;
mod ui;
mod weather;

pub use camera::CameraOverride;
pub use check::check_assets;
pub use overlay::{ExploredWorld, NavOrMapOverlay, NavOverlay, PlayerMap, WorldMap, link_style};
pub use passes::DisplayedRenderPass;
pub use quality::{AutoQuality, Quality};
pub use renderer::{RenderOptions, Renderer};
pub use state::{ViewCounts, ViewState};
pub use stealth::Exposure;
pub use targets::MAX_SIDE;
pub use ui::{HudText, Menu, MenuEntry, MenuEntryPart, MenuPlacement};
