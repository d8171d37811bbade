//! The real program on a virtual display. These need Xvfb, xdotool and an OpenGL driver:
//! `cargo test --test window -- --ignored`.

mod darkness;
mod desktop;
mod map;
mod picture;
mod playing;
mod sessions;
mod shots;
mod workbench;
