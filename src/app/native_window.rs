//! What miniquad leaves undone on Windows. Elsewhere these only pass the call on, or do nothing.

use macroquad::miniquad::window::{self, screen_size};

use super::KeyLabels;

#[derive(Default)]
pub struct NativeWindow {
    is_full_screen: bool,
    /// Where the window was before it filled the screen, and its size.
    restored: Option<((u32, u32), (f32, f32))>,
    takes_text: Option<bool>,
}

impl NativeWindow {
    pub fn set_full_screen(&mut self, is_full: bool) {
        if std::mem::replace(&mut self.is_full_screen, is_full) == is_full {
            return;
        }
        window::set_fullscreen(is_full);
        if is_full {
            self.restored = system::position().map(|position| (position, screen_size()));
        } else if let Some(((x, y), (width, height))) = self.restored.take() {
            window::set_window_size(width as u32, height as u32);
            window::set_window_position(x, y);
        }
    }

    /// An input method that is left on swallows the keys of play.
    pub fn set_takes_text(&mut self, takes_text: bool) {
        if cfg!(windows) && self.takes_text.replace(takes_text) != Some(takes_text) {
            window::set_ime_enabled(takes_text);
        }
    }
}

pub use system::{prepare_window, read_key_labels};

#[cfg(windows)]
mod system {
    use macroquad::input::KeyCode::{self, *};
    use winsafe::co::{MAPVK, SM};

    use super::{KeyLabels, screen_size, window};

    /// Each row of keys, after the scan code of its first.
    const ROWS: [(u32, &[KeyCode]); 4] = [
        (0x0c, &[Minus, Equal]),
        (0x10, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
        (0x1e, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
        (0x2b, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
    ];
    /// Leaves room for the title bar and the task bar.
    const MOST_OF_SCREEN: f32 = 0.85;

    pub fn position() -> Option<(u32, u32)> {
        Some(window::get_window_position())
    }

    /// Call once, when the game's window has opened.
    pub fn prepare_window() {
        // miniquad reads whatever is dropped on the window, and aborts if that is a folder.
        let _ = winsafe::EnumThreadWindows(winsafe::GetCurrentThreadId(), |window| {
            window.DragAcceptFiles(false);
            true
        });
        // Its size is in pixels here, which on a dense screen is too small for the panels.
        let (width, height) = screen_size();
        let [across, down] = [SM::CXSCREEN, SM::CYSCREEN].map(|side| winsafe::GetSystemMetrics(side) as f32);
        let scale = window::dpi_scale().min(MOST_OF_SCREEN * (across / width).min(down / height));
        if scale > 1.0 {
            let (width, height) = (width * scale, height * scale);
            window::set_window_size(width as u32, height as u32);
            window::set_window_position(((across - width) / 2.0) as u32, ((down - height) / 4.0) as u32);
        }
    }

    pub fn read_key_labels() -> KeyLabels {
        let mut labels = KeyLabels::default();
        for (first, row) in ROWS {
            for (scan_code, &code) in (first..).zip(row) {
                let virtual_key = winsafe::MapVirtualKey(scan_code, MAPVK::VSC_TO_VK);
                // The top bit marks a dead key.
                let typed = winsafe::MapVirtualKey(virtual_key, MAPVK::VK_TO_CHAR) & 0xffff;
                if let Some(typed) = char::from_u32(typed).filter(|&typed| typed != '\0') {
                    labels.set(code, typed);
                }
            }
        }
        labels
    }
}

#[cfg(not(windows))]
mod system {
    use super::KeyLabels;

    /// These systems restore a window themselves.
    pub fn position() -> Option<(u32, u32)> {
        None
    }

    pub fn prepare_window() {}

    pub fn read_key_labels() -> KeyLabels {
        KeyLabels::default()
    }
}
