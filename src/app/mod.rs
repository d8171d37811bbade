//! The window, its screens and keys, and the files that outlast it.

mod accumulator;
mod bindings;
mod gamepad;
mod key_labels;
mod key_press;
mod keyboard;
mod menus;
mod native_window;
mod panel_input;
mod play;
mod save_slot;
mod saved_game;
mod session;
mod settings;
mod storage;
mod validator;
#[cfg(not(target_family = "wasm"))]
mod window;
mod window_conf;

pub use accumulator::TickAccumulator;
pub use bindings::KeyBindings;
pub use key_labels::KeyLabels;
pub use key_press::{KeyPress, KeyPressJoiner, KeyReportOrder};
pub use keyboard::KeyboardInput;
pub use menus::{MenuAction, MenuInput, MenuStack};
pub use play::{GameWindow, WorkbenchAccess, play};
pub use save_slot::SaveSlot;
pub use saved_game::{SavedGame, save_file, save_file_for_id, save_file_of};
pub use session::StoryOrSandboxMode;
pub use settings::{Settings, settings_path_of};
pub use storage::{StoredFormat, TypedStorageFile};
pub use validator::asset_validator;
#[cfg(not(target_family = "wasm"))]
pub use window::with_window;
pub use window_conf::window_conf;
