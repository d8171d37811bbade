//! Images to draw into, and the drawing itself.

use glam::UVec2;
use macroquad::miniquad::{self, FilterMode, MipmapFilterMode, PassAction, RenderPass, TextureId};

use super::raw::{StencilBuffer, with_gl};
use super::{GpuMesh, GpuTexture, PipelineId, Pipelines, Uniforms};
use crate::geometry::{Aabb, Vec2};

pub struct RenderTexture {
    pub texture: TextureId,
    pub pass: RenderPass,
    pub size: UVec2,
    _stencil: Option<StencilBuffer>,
}

impl RenderTexture {
    pub fn new(size: UVec2) -> Self {
        let size = size.max(UVec2::ONE);
        let params = miniquad::TextureParams { width: size.x, height: size.y, ..Default::default() };
        with_gl(|gl| {
            let texture = gl.new_render_texture(params);
            Self { texture, pass: gl.new_render_pass(texture, None), size, _stencil: None }
        })
    }

    /// `None` if the driver cannot give a target of this size a stencil buffer.
    pub fn with_stencil(size: UVec2) -> Option<Self> {
        let mut target = Self::new(size);
        target._stencil = Some(StencilBuffer::attach(target.pass, target.size.x, target.size.y)?);
        Some(target)
    }

    /// Reading it gives whole pixels, never a blend of neighbours.
    pub fn unfiltered(self) -> Self {
        with_gl(|gl| gl.texture_set_filter(self.texture, FilterMode::Nearest, MipmapFilterMode::None));
        self
    }
}

impl Drop for RenderTexture {
    /// The pass takes its texture with it.
    fn drop(&mut self) {
        with_gl(|gl| gl.delete_render_pass(self.pass));
    }
}

/// Draws into one target until it is dropped.
pub struct DrawPass<'a> {
    pipelines: &'a Pipelines,
    pub uniforms: Uniforms,
    /// What shaders know as `image` and `second`.
    pub images: [TextureId; 2],
    /// The part of the target that is drawn in.
    open: Aabb,
}

impl<'a> DrawPass<'a> {
    /// The whole target, in the units that a vertex shader gives.
    pub const SCREEN: Aabb = Aabb { min: Vec2::NEG_ONE, max: Vec2::ONE };

    /// Starts on a target, or on the window if there is none. `clear` fills it with a grey and zeroes
    /// its stencil.
    pub fn begin(
        pipelines: &'a Pipelines,
        pass: Option<RenderPass>,
        clear: Option<f32>,
        uniforms: Uniforms,
        images: [TextureId; 2],
    ) -> Self {
        let color = clear.map(|grey| (grey, grey, grey, grey));
        let cleared = PassAction::Clear { color, depth: Some(1.0), stencil: Some(0) };
        with_gl(|gl| gl.begin_pass(pass, if clear.is_some() { cleared } else { PassAction::Nothing }));
        Self { pipelines, uniforms, images, open: Self::SCREEN }
    }

    /// Draws only in this part of the target from now on. `size` is the target's.
    pub fn scissor(&mut self, part: Aabb, size: UVec2) {
        let pixel = |at: Vec2| (at.clamp(Vec2::NEG_ONE, Vec2::ONE) + 1.0) / 2.0 * size.as_vec2();
        let (min, max) = (pixel(part.min).floor().as_ivec2(), pixel(part.max).ceil().as_ivec2());
        with_gl(|gl| gl.apply_scissor_rect(min.x, min.y, max.x - min.x, max.y - min.y));
        self.open = Aabb { min: part.min.max(Vec2::NEG_ONE), max: part.max.min(Vec2::ONE) };
    }

    /// Blackens the part that is drawn in.
    pub fn clear(&self) {
        with_gl(|gl| gl.clear(Some((0.0, 0.0, 0.0, 0.0)), None, None));
    }

    /// Draws as much of a mesh as `uniforms.view` may show.
    pub fn draw(&self, pipeline_id: PipelineId, mesh: &GpuMesh) {
        self.submit(pipeline_id, mesh, self.visible(), None);
    }

    /// The same for a textured mesh, with one of the textured pipelines.
    pub fn draw_textured(&self, pipeline_id: PipelineId, mesh: &GpuMesh, texture: &GpuTexture) {
        self.submit(pipeline_id, mesh, self.visible(), Some(texture));
    }

    fn visible(&self) -> Aabb {
        let [scale, shift] = [0, 2].map(|at| Vec2::from_slice(&self.uniforms.view[at..]));
        let [from, to] = [self.open.min, self.open.max].map(|corner| (corner - shift) / scale);
        Aabb { min: from.min(to), max: from.max(to) }
    }

    /// Draws a mesh that covers the target whatever the view is.
    pub fn draw_fullscreen(&self, pipeline_id: PipelineId, cover: &GpuMesh) {
        self.submit(pipeline_id, cover, Self::SCREEN, None);
    }

    fn submit(&self, pipeline_id: PipelineId, mesh: &GpuMesh, visible: Aabb, art: Option<&GpuTexture>) {
        let Some(pipeline) = self.pipelines.pipeline(pipeline_id) else { return };
        let ranges = mesh.visible_ranges(visible);
        let (Some([vertices, indices]), [_, ..]) = (mesh.buffers, &ranges[..]) else { return };
        let ([image, second], art_size) = (self.images, art.map_or(Vec2::ONE, |art| art.size.as_vec2()));
        let images = [image, second, art.map_or(second, |art| art.id)];
        let uniforms = Uniforms { art_size: art_size.into(), ..self.uniforms };
        with_gl(|gl| {
            gl.apply_pipeline(&pipeline);
            gl.apply_bindings_from_slice(&[vertices], indices, &images);
            gl.apply_uniforms(miniquad::UniformsSource::table(&uniforms));
            for range in ranges {
                gl.draw(range.start as i32, range.len() as i32, 1);
            }
            // Colour writes stay off until another pipeline is applied, and until then nothing can be cleared.
            if pipeline_id == PipelineId::Stencil
                && let Some(plain) = self.pipelines.pipeline(PipelineId::Flat)
            {
                gl.apply_pipeline(&plain);
            }
        });
    }
}

impl Drop for DrawPass<'_> {
    fn drop(&mut self) {
        with_gl(|gl| gl.end_render_pass());
    }
}
