//! Images to draw into, and the drawing itself.

use glam::UVec2;
use macroquad::miniquad::{
    FilterMode, MipmapFilterMode, PassAction, RenderPass, TextureFormat, TextureId, TextureParams,
    UniformsSource,
};

use super::raw::{Stencil, with_gl};
use super::{Batch, Brush, Programs, Uniforms};

pub struct Target {
    pub texture: TextureId,
    pub pass: RenderPass,
    pub size: UVec2,
    _stencil: Option<Stencil>,
}

impl Target {
    pub fn new(size: UVec2) -> Self {
        let size = size.max(UVec2::ONE);
        let params = TextureParams {
            width: size.x,
            height: size.y,
            format: TextureFormat::RGBA8,
            ..Default::default()
        };
        with_gl(|gl| {
            let texture = gl.new_render_texture(params);
            Self { texture, pass: gl.new_render_pass(texture, None), size, _stencil: None }
        })
    }

    /// `None` if the driver cannot give a target of this size a stencil buffer.
    pub fn with_stencil(size: UVec2) -> Option<Self> {
        let mut target = Self::new(size);
        target._stencil = Some(Stencil::attach(target.pass, target.size.x, target.size.y)?);
        Some(target)
    }

    /// Reading it gives whole pixels, never a blend of neighbours.
    pub fn unfiltered(self) -> Self {
        with_gl(|gl| gl.texture_set_filter(self.texture, FilterMode::Nearest, MipmapFilterMode::None));
        self
    }
}

impl Drop for Target {
    /// The pass takes its texture with it.
    fn drop(&mut self) {
        with_gl(|gl| gl.delete_render_pass(self.pass));
    }
}

/// Draws into one target until it is dropped.
pub struct Pen<'a> {
    programs: &'a Programs,
    pub uniforms: Uniforms,
    /// What shaders know as `image` and `second`.
    pub images: [TextureId; 2],
}

impl<'a> Pen<'a> {
    /// Starts on a target, or on the window if there is none. `clear` fills it with a grey and zeroes
    /// its stencil.
    pub fn begin(
        programs: &'a Programs,
        pass: Option<RenderPass>,
        clear: Option<f32>,
        uniforms: Uniforms,
        images: [TextureId; 2],
    ) -> Self {
        let action = clear.map_or(PassAction::Nothing, |grey| PassAction::Clear {
            color: Some((grey, grey, grey, grey)),
            depth: Some(1.0),
            stencil: Some(0),
        });
        with_gl(|gl| gl.begin_pass(pass, action));
        Self { programs, uniforms, images }
    }

    pub fn draw(&self, brush: Brush, batch: &Batch) {
        let (Some(pipeline), Some([vertices, indices])) = (self.programs.pipeline(brush), batch.buffers)
        else {
            return;
        };
        with_gl(|gl| {
            gl.apply_pipeline(&pipeline);
            gl.apply_bindings_from_slice(&[vertices], indices, &self.images);
            gl.apply_uniforms(UniformsSource::table(&self.uniforms));
            gl.draw(0, batch.count, 1);
        });
    }
}

impl Drop for Pen<'_> {
    fn drop(&mut self) {
        with_gl(|gl| gl.end_render_pass());
    }
}
