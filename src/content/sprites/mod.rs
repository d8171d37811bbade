//! Sprites: the files that looks name, cut into frames and animations. Only the picture uses them, so art
//! never changes what happens.

mod frames;
mod library;
mod motion;
mod sprite;

pub use frames::{FrameKey, SpriteFrame, sprite_names};
pub use library::SpriteLibrary;
pub use motion::Motion;
pub use sprite::{Animation, Sprite};
