//! A mesh on the graphics card.

use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::raw::with_gl;
use crate::view::mesh::Mesh;

pub struct Batch {
    /// Vertices and indices; an empty mesh has neither.
    pub(super) buffers: Option<[BufferId; 2]>,
    pub(super) count: i32,
}

impl Batch {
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
        Self { buffers, count: mesh.indices.len() as i32 }
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.buffers.into_iter().flatten().for_each(|buffer| with_gl(|gl| gl.delete_buffer(buffer)));
    }
}
