//! Sprites on bodies and things. `content` has their frames and animations.

mod animator;
mod batches;
mod placed;

pub use animator::SpriteAnimator;
pub use batches::{SpriteBatches, SpriteTextures};
pub use placed::{PlacedSprite, SpriteLayers};
