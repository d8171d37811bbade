//! The graphics card: buffers, targets and shader programs, each freed when dropped.

mod mesh;
mod pipelines;
mod raw;
mod shader;
mod target;
mod texture;
mod uniforms;

pub use mesh::GpuMesh;
pub use pipelines::{PipelineId, Pipelines};
pub use raw::{flush, is_software};
pub use shader::{explain_shader_log, glsl_tokens};
pub use target::{DrawPass, RenderTexture};
pub use texture::GpuTexture;
pub use uniforms::Uniforms;
