//! The parts of sight, the picture and the screens that need no window.

mod commands;
mod controls;
mod exact;
mod game_file;
mod lines;
mod listening;
mod looks;
mod map;
mod other_systems;
mod rooms;
mod screens;
mod sound_files;
mod sprites;
mod stealth;
#[path = "../support/mod.rs"]
mod support;
mod verbs;
mod visibility;
