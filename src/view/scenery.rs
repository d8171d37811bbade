//! The meshes of the room and its background that are near the camera, kept on the graphics card.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::backdrop::{self, BackdropLayerParallax, STRIP_WIDTH};
use super::camera::CameraView;
use super::draw::SceneryMesh;
use super::gpu::GpuMesh;
use super::ground::{self, CHUNK, StaticRoomArt};
use super::map_art::PlacedLevels;
use super::snapshot::ViewSnapshot;
use super::theme::RoomTheme;
use crate::geometry::{Cell, CellRect, floor};
use crate::level::Room;
use crate::tuning::CameraTuning;

pub struct SceneryBatch {
    pub shapes: GpuMesh,
    pub details: GpuMesh,
}

impl SceneryBatch {
    fn new(meshes: &SceneryMesh) -> Self {
        Self { shapes: GpuMesh::new(&meshes.shapes), details: GpuMesh::new(&meshes.details) }
    }
}

pub struct ParallaxLayer {
    pub parallax: BackdropLayerParallax,
    pub strips: BTreeMap<i32, SceneryBatch>,
}

pub struct SceneryCache {
    pub art: StaticRoomArt,
    camera: CameraTuning,
    /// The farthest first.
    pub layers: Vec<ParallaxLayer>,
    /// What stands behind the bodies, and the ground.
    pub chunks: BTreeMap<Cell, [SceneryBatch; 2]>,
}

impl SceneryCache {
    pub fn new(snapshot: &ViewSnapshot, theme: &Rc<RoomTheme>, levels: &PlacedLevels) -> Self {
        let (camera, count) = (snapshot.tuning.camera, theme.layers.len());
        let layer = |index: usize| {
            let nearness = if count > 1 { index as f32 / (count - 1) as f32 } else { 1.0 };
            let parallax = BackdropLayerParallax::new(nearness, snapshot.terrain.height() as f32, &camera);
            ParallaxLayer { parallax, strips: BTreeMap::new() }
        };
        let art =
            StaticRoomArt::new(snapshot.room.clone(), theme.clone(), snapshot.tuning.light.outline, levels);
        Self { art, camera, layers: (0..count).map(layer).collect(), chunks: BTreeMap::new() }
    }

    /// Whether the backdrop is right. It depends on nothing of a room but its size.
    pub fn fits(&self, snapshot: &ViewSnapshot, theme: &Rc<RoomTheme>) -> bool {
        self.art.room.terrain.bounds() == snapshot.terrain.bounds()
            && Rc::ptr_eq(&self.art.theme, theme)
            && self.camera == snapshot.tuning.camera
            && self.art.outline == snapshot.tuning.light.outline
    }

    pub fn set_room(&mut self, room: &Rc<Room>, levels: &PlacedLevels) {
        let is_same = (&self.art.room.name, self.art.room.content_hash) == (&room.name, room.content_hash);
        if !is_same || self.art.map_art != *levels {
            self.art =
                StaticRoomArt::new(Rc::clone(room), Rc::clone(&self.art.theme), self.art.outline, levels);
            self.chunks.clear();
        }
    }

    /// Builds what has come into view, and drops what has left it.
    pub fn update(&mut self, view: CameraView) {
        let art = &self.art;
        for (index, (layer, &style)) in self.layers.iter_mut().zip(&art.theme.layers).enumerate() {
            let (centre, reach) = (layer.parallax.view(view).centre.x, view.half.x + backdrop::OVERHANG);
            let wanted = floor((centre - reach) / STRIP_WIDTH)..=floor((centre + reach) / STRIP_WIDTH);
            let build = |strip| backdrop::strip(style, layer.parallax, art.seed.with(index as i32), strip);
            layer.strips.retain(|strip, _| wanted.contains(strip));
            for strip in wanted {
                layer.strips.entry(strip).or_insert_with(|| SceneryBatch::new(&build(strip)));
            }
        }
        let cells = view.cells(ground::OVERHANG);
        let chunk = |cell: Cell| Cell::new(cell.col.div_euclid(CHUNK), cell.row.div_euclid(CHUNK));
        let wanted = CellRect { min: chunk(cells.min), max: chunk(cells.max) };
        self.chunks.retain(|&chunk, _| wanted.contains(chunk));
        for chunk in wanted.cells() {
            self.chunks.entry(chunk).or_insert_with(|| art.chunk(chunk).each_ref().map(SceneryBatch::new));
        }
    }
}
