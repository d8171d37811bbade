//! The graphics card: buffers, targets and shader programs, each freed when dropped.

mod batch;
mod programs;
mod raw;
mod shader;
mod target;
mod uniforms;

pub use batch::GpuMesh;
pub use programs::{Brush, Pipelines};
pub use raw::{flush, is_software};
pub use target::{DrawPass, RenderTexture};
pub use uniforms::Uniforms;
