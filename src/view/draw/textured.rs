//! Quads that show parts of one image: a map's tiles, and sprites.

use glam::{Vec2, Vec4};

use super::rect_corners;
use crate::media::PixelRect;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TexturedVertex {
    pub position: Vec2,
    /// In pixels of the image.
    texel: Vec2,
    /// The middles of the first and the last pixel that may be read, so that no neighbour in a sheet shows.
    texel_bounds: [Vec2; 2],
    tint: [u8; 4],
    /// A [`QuadShading`], as the shaders' `shading`.
    shading: [u8; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct QuadShading {
    /// It is out in the open, where the edge of sight shows on it. Light only soaks into anything else.
    pub is_open: bool,
    /// How many times `ambient.layer_gap` it is behind the bodies.
    pub gaps_behind: u8,
    /// At 1 it is all the colour of its tint, whatever the light.
    pub flash: f32,
}

/// Later quads cover earlier ones.
#[derive(Default)]
pub struct TexturedMesh {
    pub vertices: Vec<TexturedVertex>,
    pub indices: Vec<u32>,
}

impl TexturedMesh {
    /// `corners` are where the source's corners go, clockwise from its top left. `tint` multiplies its colour
    /// and its alpha.
    pub fn shaded_quad(&mut self, corners: [Vec2; 4], source: PixelRect, tint: Vec4, shading: QuadShading) {
        let min = source.corner.as_vec2();
        let (max, first) = (min + source.size.as_vec2(), self.vertices.len() as u32);
        let tint = tint.to_array().map(|part| (part * 255.0 + 0.5) as u8);
        let shading = [shading.is_open.into(), shading.gaps_behind, (shading.flash * 255.0) as u8, 0];
        let texel_bounds = [min + 0.5, max - 0.5];
        let vertex = |(position, texel)| TexturedVertex { position, texel, texel_bounds, tint, shading };
        self.vertices.extend(corners.into_iter().zip(rect_corners(min, max)).map(vertex));
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
}
