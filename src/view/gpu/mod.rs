//! The graphics card: buffers, targets and shader programs, each freed when dropped.

mod batch;
mod programs;
mod raw;
mod shader;
mod target;
mod uniforms;

pub use batch::Batch;
pub use programs::{Brush, Programs};
pub use raw::{flush, is_software};
pub use target::{Pen, Target};
pub use uniforms::Uniforms;
