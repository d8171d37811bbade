//! The window, the keys and the loop that plays the game.

mod keyboard;
mod pacer;
mod play;
mod window;

pub use keyboard::Keyboard;
pub use pacer::Pacer;
pub use play::play;
pub use window::{Purpose, with_window};
