//! Sight and looks, which need no window.

mod exact;
mod fan;
mod lines;
mod looks;
mod rooms;
