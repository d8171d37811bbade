//! An image on the graphics card.

use glam::UVec2;
use macroquad::miniquad::{FilterMode, TextureId, TextureParams};

use super::raw::with_gl;
use crate::media::Image;

/// Reading it gives whole pixels, never a blend of neighbours.
pub struct GpuTexture {
    pub(super) id: TextureId,
    pub size: UVec2,
}

impl GpuTexture {
    pub fn new(Image { size, pixels }: &Image) -> Self {
        let params = TextureParams {
            width: size.x,
            height: size.y,
            min_filter: FilterMode::Nearest,
            mag_filter: FilterMode::Nearest,
            ..Default::default()
        };
        Self {
            id: with_gl(|gl| gl.new_texture_from_data_and_format(pixels.as_flattened(), params)),
            size: *size,
        }
    }
}

impl Drop for GpuTexture {
    fn drop(&mut self) {
        with_gl(|gl| gl.delete_texture(self.id));
    }
}
