//! The part of one layer that is near the camera, as few meshes as its order allows.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{IVec2, Vec2, Vec4};

use super::ArtSide;
use super::images::ArtTexture;
use super::level::{PreparedLayer, PreparedLevel, PreparedQuad, RUN};
use crate::geometry::{Aabb, CellRect};
use crate::view::camera::CameraView;
use crate::view::draw::TexturedMesh;
use crate::view::gpu::{DrawPass, GpuMesh, PipelineId};

/// Tiles that the camera may move before the meshes are built again.
const MARGIN: f32 = 6.0;
/// Of an image that repeats, along each axis.
const MAX_REPEATS: i32 = 256;

#[derive(Default)]
pub struct LayerBatches {
    is_before_bodies: bool,
    /// The part of the layer that the meshes have all of.
    built: Option<Aabb>,
    /// The animated tiles in it, and the frame that each shows.
    frames: BTreeMap<u32, usize>,
    meshes: Vec<(Rc<ArtTexture>, GpuMesh)>,
    /// How far its parallax moves it.
    shift: Vec2,
}

impl LayerBatches {
    pub fn side(&self) -> ArtSide {
        if self.is_before_bodies { ArtSide::BeforeBodies } else { ArtSide::BehindBodies }
    }

    /// `area` is where the level lies.
    pub fn update(
        &mut self,
        level: &PreparedLevel,
        layer: &PreparedLayer,
        area: Aabb,
        view: CameraView,
        seconds: f32,
    ) {
        // On whole pixels, as the camera is.
        let shift = (view.centre - area.min - layer.parallax_origin) * layer.parallax;
        self.shift = (shift * view.pixels_per_tile).round() / view.pixels_per_tile;
        self.is_before_bodies = layer.side == ArtSide::BeforeBodies;
        let [min, max] = [(view.centre - view.half).max(area.min), (view.centre + view.half).min(area.max)]
            .map(|corner| corner - area.min - self.shift);
        let is_covered =
            self.built.is_some_and(|built| built.min.cmple(min).all() && built.max.cmpge(max).all());
        let is_current =
            |(&tile, &frame): (&u32, &usize)| level.tiles[tile as usize].frame_at(seconds) == frame;
        if !is_covered || !self.frames.iter().all(is_current) {
            self.build(level, layer, Aabb { min: min - MARGIN, max: max + MARGIN }, area.min, seconds);
        }
    }

    fn build(
        &mut self,
        level: &PreparedLevel,
        layer: &PreparedLayer,
        part: Aabb,
        corner: Vec2,
        seconds: f32,
    ) {
        self.frames.clear();
        let mut batches = Batcher::new(part.cells());
        for quad in quads_in(layer, part) {
            let tile = &level.tiles[quad.tile as usize];
            let frame = tile.frame_at(seconds);
            if tile.0.len() > 1 {
                self.frames.insert(quad.tile, frame);
            }
            let (frame, tint) = (&tile.0[frame], layer.tint * Vec4::new(1.0, 1.0, 1.0, quad.opacity));
            let mesh = batches.mesh_for(&frame.texture, quad.bounds());
            mesh.shaded_quad(quad.corners.map(|at| at + corner), frame.source, tint, quad.shading);
        }
        self.meshes =
            batches.meshes.into_iter().map(|(texture, mesh)| (texture, GpuMesh::textured(&mesh))).collect();
        self.built = Some(part);
    }

    /// It changes the pass's views.
    pub fn draw(&self, pass: &mut DrawPass, pipeline_id: PipelineId) {
        for view in [&mut pass.uniforms.view, &mut pass.uniforms.spill_view] {
            view[2] += view[0] * self.shift.x;
            view[3] += view[1] * self.shift.y;
        }
        for (texture, mesh) in &self.meshes {
            pass.draw_textured(pipeline_id, mesh, texture.texture());
        }
    }
}

fn quads_in(layer: &PreparedLayer, part: Aabb) -> Vec<PreparedQuad> {
    if let ([quad], true) = (&layer.quads[..], layer.repeats.contains(&true)) {
        return repeated(quad, layer.repeats, part);
    }
    let runs = layer.quads.chunks(RUN).zip(&layer.runs).filter(|(_, bounds)| bounds.overlaps(part));
    runs.flat_map(|(run, _)| run).filter(|quad| quad.bounds().overlaps(part)).copied().collect()
}

fn repeated(quad: &PreparedQuad, repeats: [bool; 2], part: Aabb) -> Vec<PreparedQuad> {
    let (Aabb { min, max }, repeats) = (quad.bounds(), IVec2::from(repeats.map(i32::from)));
    let [first, last] =
        [part.min, part.max].map(|at| ((at - min) / (max - min)).floor().as_ivec2() * repeats);
    let steps = |axis: usize| (first[axis]..=last[axis]).take(MAX_REPEATS as usize);
    let copy = |col: i32, row: i32| {
        let offset = IVec2::new(col, row).as_vec2() * (max - min);
        PreparedQuad { corners: quad.corners.map(|corner| corner + offset), ..*quad }
    };
    steps(1).flat_map(|row| steps(0).map(move |col| copy(col, row))).collect()
}

/// A quad joins an earlier mesh of its image, unless a later mesh has something under it.
struct Batcher {
    area: CellRect,
    /// For each cell, the last mesh that draws in it.
    last_in_cell: Vec<u32>,
    meshes: Vec<(Rc<ArtTexture>, TexturedMesh)>,
}

impl Batcher {
    /// Past this many cells, a mesh is only ever added to while it is the last.
    const MAX_CELLS: usize = 1 << 20;

    fn new(area: CellRect) -> Self {
        let last_in_cell = vec![0; if area.count() <= Self::MAX_CELLS { area.count() } else { 0 }];
        Self { area, last_in_cell, meshes: Vec::new() }
    }

    fn mesh_for(&mut self, texture: &Rc<ArtTexture>, bounds: Aabb) -> &mut TexturedMesh {
        let (area, has_grid) = (self.area, !self.last_in_cell.is_empty());
        let cells = || has_grid.then(|| bounds.cells().clipped_to(area).cells()).into_iter().flatten();
        let under =
            cells().flat_map(|cell| area.index(cell)).map(|index| self.last_in_cell[index] as usize).max();
        let earliest = under.unwrap_or(self.meshes.len().saturating_sub(1));
        let found = (earliest..self.meshes.len()).find(|&index| Rc::ptr_eq(&self.meshes[index].0, texture));
        let chosen = found.unwrap_or_else(|| {
            self.meshes.push((Rc::clone(texture), TexturedMesh::default()));
            self.meshes.len() - 1
        });
        for index in cells().flat_map(|cell| area.index(cell)) {
            self.last_in_cell[index] = chosen as u32;
        }
        &mut self.meshes[chosen].1
    }
}
