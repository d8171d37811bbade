//! A mesh on the graphics card.

use std::ops::Range;

use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::raw::with_gl;
use crate::geometry::{Aabb, Vec2};
use crate::view::mesh::Mesh;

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
        let buffers = (!mesh.indices.is_empty()).then(|| {
            with_gl(|gl| {
                let usage = BufferUsage::Immutable;
                [
                    gl.new_buffer(BufferType::VertexBuffer, usage, BufferSource::slice(&mesh.vertices)),
                    gl.new_buffer(BufferType::IndexBuffer, usage, BufferSource::slice(&mesh.indices)),
                ]
            })
        });
        let bounds = |run: &[u32]| {
            let corners = run.iter().map(|&index| mesh.vertices[index as usize].position());
            let (min, max) =
                corners.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
            Aabb { min: min - SWAY, max: max + SWAY }
        };
        Self { buffers, count: mesh.indices.len(), runs: mesh.indices.chunks(RUN).map(bounds).collect() }
    }

    /// The stretches of indices that may show in `view`, in order.
    pub(super) fn visible_ranges(&self, view: Aabb) -> Vec<Range<usize>> {
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for (run, _) in self.runs.iter().enumerate().filter(|(_, bounds)| bounds.overlaps(view)) {
            let (start, end) = (run * RUN, self.count.min((run + 1) * RUN));
            match stretches.last_mut().filter(|last| last.end == start) {
                Some(last) => last.end = end,
                None => stretches.push(start..end),
            }
        }
        stretches
    }
}

impl Drop for GpuMesh {
    fn drop(&mut self) {
        self.buffers.into_iter().flatten().for_each(|buffer| with_gl(|gl| gl.delete_buffer(buffer)));
    }
}
