//! The parts of sight and of the picture that need no window.

mod commands;
mod controls;
mod exact;
mod fan;
mod lines;
mod looks;
mod rooms;
