//! The window, its screens and keys, and the files that outlast it.

mod bindings;
#[cfg(feature = "gamepad")]
mod gamepad;
mod keyboard;
mod menus;
mod pacer;
mod play;
mod saved_game;
mod session;
mod settings;
mod store;
mod window;

pub use bindings::Bindings;
pub use keyboard::Keyboard;
pub use menus::{Choice, Menus, Press};
pub use pacer::Pacer;
pub use play::play;
pub use saved_game::{SavedGame, save_file};
pub use session::Mode;
pub use settings::Settings;
pub use store::{Slot, Stored};
pub use window::{Purpose, with_window};
