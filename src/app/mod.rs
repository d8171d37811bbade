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

pub use bindings::KeyBindings;
pub use keyboard::KeyboardInput;
pub use menus::{MenuAction, MenuInput, MenuStack};
pub use pacer::TickAccumulator;
pub use play::play;
pub use saved_game::{SavedGame, save_file};
pub use session::PlayMode;
pub use settings::Settings;
pub use store::{StorageSlot, StoredFormat};
pub use window::{WindowPurpose, with_window};
