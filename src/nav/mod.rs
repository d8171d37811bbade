//! The movement graph: bake, repair and search.

mod gait;

pub use gait::{Gait, LinkKind, Taste};
