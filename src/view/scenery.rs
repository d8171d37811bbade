//! The meshes of the room and its background that are near the camera, kept on the graphics card.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::backdrop::{self, Parallax, STRIP_WIDTH};
use super::camera::CameraView;
use super::gpu::GpuMesh;
use super::ground::{self, CHUNK, RoomArt};
use super::mesh::SceneryMesh;
use super::scene::ViewSnapshot;
use super::theme::RoomTheme;
use crate::geometry::{Cell, CellRect, floor};
use crate::tuning::CameraTuning;

pub struct SceneryBatch {
    pub shapes: GpuMesh,
    pub details: GpuMesh,
}

impl SceneryBatch {
    fn new(sheet: &SceneryMesh) -> Self {
        Self { shapes: GpuMesh::new(&sheet.shapes), details: GpuMesh::new(&sheet.details) }
    }
}

pub struct ParallaxLayer {
    pub distance: Parallax,
    pub strips: BTreeMap<i32, SceneryBatch>,
}

pub struct SceneryCache {
    pub site: RoomArt,
    camera: CameraTuning,
    /// The farthest first.
    pub layers: Vec<ParallaxLayer>,
    /// What stands behind the bodies, and the ground.
    pub chunks: BTreeMap<Cell, [SceneryBatch; 2]>,
}

impl SceneryCache {
    pub fn new(scene: &ViewSnapshot, theme: &Rc<RoomTheme>) -> Self {
        let (camera, count) = (scene.tuning.camera, theme.layers.len());
        let layer = |index: usize| {
            let nearness = if count > 1 { index as f32 / (count - 1) as f32 } else { 1.0 };
            ParallaxLayer {
                distance: Parallax::new(nearness, scene.terrain.height() as f32, &camera),
                strips: BTreeMap::new(),
            }
        };
        let site = RoomArt::new(scene.room.clone(), theme.clone());
        Self { site, camera, layers: (0..count).map(layer).collect(), chunks: BTreeMap::new() }
    }

    pub fn is_for(&self, scene: &ViewSnapshot, theme: &Rc<RoomTheme>) -> bool {
        (&self.site.room.name, self.site.room.content_hash) == (&scene.room.name, scene.room.content_hash)
            && Rc::ptr_eq(&self.site.theme, theme)
            && self.camera == scene.tuning.camera
    }

    /// Builds what has come into view, and drops what has left it.
    pub fn update(&mut self, lens: CameraView) {
        let site = &self.site;
        for (index, (view, &layer)) in self.layers.iter_mut().zip(&site.theme.layers).enumerate() {
            let (centre, reach) = (view.distance.centre(lens.centre).x, lens.half.x + backdrop::OVERHANG);
            let wanted: RangeInclusive<i32> =
                floor((centre - reach) / STRIP_WIDTH)..=floor((centre + reach) / STRIP_WIDTH);
            view.strips.retain(|strip, _| wanted.contains(strip));
            for strip in wanted {
                let build = || {
                    SceneryBatch::new(&backdrop::strip(
                        layer,
                        view.distance,
                        site.seed.with(index as i32),
                        strip,
                    ))
                };
                view.strips.entry(strip).or_insert_with(build);
            }
        }
        let cells = lens.cells(ground::OVERHANG);
        let chunk = |cell: Cell| Cell::new(cell.col.div_euclid(CHUNK), cell.row.div_euclid(CHUNK));
        let wanted = CellRect { min: chunk(cells.min), max: chunk(cells.max) };
        self.chunks.retain(|&chunk, _| wanted.contains(chunk));
        for chunk in wanted.cells() {
            self.chunks
                .entry(chunk)
                .or_insert_with(|| site.chunk(chunk.col, chunk.row).each_ref().map(SceneryBatch::new));
        }
    }
}
