//! Links into movement and animation state.

mod order;

pub use order::{Anim, Journey, Order, Progress, Report};
