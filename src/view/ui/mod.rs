//! What is drawn over the picture, in pixels: the HUD, speech, menus and the error panel.

mod hud;
mod menu;
mod page;
mod problems;
mod speech;

pub use hud::{Hud, KeyNames, paint_hud, paint_prompt};
pub use menu::{Entry, Menu, Part, Placing};
pub use page::{Face, Fonts, Page};
pub use problems::paint_problems;
pub use speech::{paint_signs, paint_speech};
