//! The real program on a virtual display. These need Xvfb, xdotool and an OpenGL driver:
//! `cargo test --test window -- --ignored`.

mod desk;
mod picture;
mod playing;
mod shots;
mod sittings;
mod workbench;
