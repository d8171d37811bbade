//! The meshes of the room and its background that are near the camera, kept on the graphics card.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::backdrop::{self, Distance, STRIP_WIDTH};
use super::camera::Lens;
use super::gpu::Batch;
use super::ground::{self, CHUNK, Site};
use super::mesh::Sheet;
use super::scene::Scene;
use super::theme::Theme;
use crate::geometry::{Cell, CellRect, floor};
use crate::tuning::CameraTuning;

pub struct Piece {
    pub shapes: Batch,
    pub details: Batch,
}

impl Piece {
    fn new(sheet: &Sheet) -> Self {
        Self { shapes: Batch::new(&sheet.shapes), details: Batch::new(&sheet.details) }
    }
}

pub struct LayerView {
    pub distance: Distance,
    pub strips: BTreeMap<i32, Piece>,
}

pub struct Scenery {
    pub site: Site,
    camera: CameraTuning,
    /// The farthest first.
    pub layers: Vec<LayerView>,
    /// What stands behind the bodies, and the ground.
    pub chunks: BTreeMap<Cell, [Piece; 2]>,
}

impl Scenery {
    pub fn new(scene: &Scene, theme: &Rc<Theme>) -> Self {
        let (camera, count) = (scene.tuning.camera, theme.layers.len());
        let layer = |index: usize| {
            let nearness = if count > 1 { index as f32 / (count - 1) as f32 } else { 1.0 };
            LayerView {
                distance: Distance::new(nearness, scene.terrain.height() as f32, &camera),
                strips: BTreeMap::new(),
            }
        };
        let site = Site::new(scene.room.clone(), theme.clone());
        Self { site, camera, layers: (0..count).map(layer).collect(), chunks: BTreeMap::new() }
    }

    pub fn suits(&self, scene: &Scene, theme: &Rc<Theme>) -> bool {
        (&self.site.room.name, self.site.room.edition) == (&scene.room.name, scene.room.edition)
            && Rc::ptr_eq(&self.site.theme, theme)
            && self.camera == scene.tuning.camera
    }

    /// Builds what has come into view, and drops what has left it.
    pub fn follow(&mut self, lens: Lens) {
        let site = &self.site;
        for (index, (view, &layer)) in self.layers.iter_mut().zip(&site.theme.layers).enumerate() {
            let (centre, reach) = (view.distance.centre(lens.centre).x, lens.half.x + backdrop::OVERHANG);
            let wanted: RangeInclusive<i32> =
                floor((centre - reach) / STRIP_WIDTH)..=floor((centre + reach) / STRIP_WIDTH);
            view.strips.retain(|strip, _| wanted.contains(strip));
            for strip in wanted {
                let build = || {
                    Piece::new(&backdrop::strip(layer, view.distance, site.seed.with(index as i32), strip))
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
                .or_insert_with(|| site.chunk(chunk.col, chunk.row).each_ref().map(Piece::new));
        }
    }
}
