//! The real program on a virtual display. These need Xvfb, xdotool and an OpenGL driver:
//! `cargo test --test window -- --ignored`.

mod darkness;
mod desktop;
#[allow(dead_code)]
#[path = "../support/images.rs"]
mod images;
mod layouts;
mod map;
mod map_art;
mod picture;
mod playing;
mod sessions;
mod shots;
mod sprites;
mod workbench;
