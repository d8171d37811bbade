//! A mesh on the graphics card.

use std::ops::Range;

use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::raw::with_gl;
use crate::geometry::{Aabb, Vec2};
use crate::view::draw::{Mesh, TexturedMesh};

/// Indices in a run. Triangles that were made one after another lie close together, so most runs are
/// wholly in view or wholly out of it.
const RUN: usize = 3 * 64;
/// The wind bends nothing farther than this.
const SWAY: Vec2 = Vec2::new(0.75, 0.0);

pub struct GpuMesh {
    /// Vertices and indices; an empty mesh has neither.
    pub(super) buffers: Option<[BufferId; 2]>,
    count: usize,
    /// The box round each run.
    runs: Vec<Aabb>,
}

impl GpuMesh {
    pub fn new(mesh: &Mesh) -> Self {
        Self::upload(&mesh.vertices, &mesh.indices, |vertex| vertex.position)
    }

    /// It is drawn with [`DrawPass::draw_textured`](super::DrawPass::draw_textured).
    pub fn textured(mesh: &TexturedMesh) -> Self {
        Self::upload(&mesh.vertices, &mesh.indices, |vertex| vertex.position)
    }

    fn upload<V>(vertices: &[V], indices: &[u32], position: impl Fn(&V) -> Vec2) -> Self {
        let upload = |kind, source| with_gl(|gl| gl.new_buffer(kind, BufferUsage::Immutable, source));
        let mut buffers = None;
        if !indices.is_empty() {
            let vertices = upload(BufferType::VertexBuffer, BufferSource::slice(vertices));
            buffers = Some([vertices, upload(BufferType::IndexBuffer, BufferSource::slice(indices))]);
        }
        let bounds = |run: &[u32]| {
            let points = run.iter().map(|&index| position(&vertices[index as usize]));
            let (min, max) = points.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
            Aabb { min: min - SWAY, max: max + SWAY }
        };
        Self { buffers, count: indices.len(), runs: indices.chunks(RUN).map(bounds).collect() }
    }

    /// The ranges of indices that may show in `view`, in order.
    pub(super) fn visible_ranges(&self, view: Aabb) -> Vec<Range<usize>> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for (run, _) in self.runs.iter().enumerate().filter(|(_, bounds)| bounds.overlaps(view)) {
            let (start, end) = (run * RUN, self.count.min((run + 1) * RUN));
            match ranges.last_mut().filter(|last| last.end == start) {
                Some(last) => last.end = end,
                None => ranges.push(start..end),
            }
        }
        ranges
    }
}

impl Drop for GpuMesh {
    fn drop(&mut self) {
        for buffer in self.buffers.into_iter().flatten() {
            with_gl(|gl| gl.delete_buffer(buffer));
        }
    }
}
