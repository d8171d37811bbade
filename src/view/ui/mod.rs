//! What is drawn over the picture, in pixels: the HUD, speech, menus and the error panel.

mod draw_list;
mod exposure;
mod game_font;
mod hud;
mod menu;
mod problems;
mod progress;
mod speech;

pub use draw_list::{FontStyle, Fonts, UiDrawList, truncated};
pub use exposure::paint_exposure;
pub use game_font::font_file;
pub use hud::{BoundKeyNames, HudText, paint_hud, paint_prompt};
pub use menu::{Menu, MenuEntry, MenuEntryPart, MenuPlacement};
pub use problems::paint_problems;
pub use progress::paint_bake_progress;
pub use speech::{paint_signs, paint_speech};
