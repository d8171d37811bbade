//! The parallax layers behind a room, generated a strip at a time as the camera reaches them.
//!
//! In a layer's own space y = 0 is its water line, and what stands there reaches up into negative y.

mod nature;
mod sky;
mod structures;
mod walls;

use glam::{Vec3, vec2};

pub use sky::{paint_far_beacons, paint_moon, paint_shafts, paint_sky};

use super::camera::CameraView;
use super::draw::{ArtRng, ArtSeed, Fill, Mesh, SceneryMesh, lerp};
use super::theme::{BackdropMotif, ThemeLayer};
use crate::tuning::CameraTuning;

pub const STRIP_WIDTH: f32 = 12.0;
/// Nothing reaches farther than this out of the strip that it belongs to.
pub const OVERHANG: f32 = 9.0;
/// In a taller room the layers rise more slowly, so that a strip's cost has a bound.
const MAX_RISE: f32 = 36.0;
/// Far enough past a layer's ends to be off any screen.
const OFF_SCREEN: f32 = 80.0;

/// Where one layer lies between the horizon and the room.
#[derive(Clone, Copy)]
pub struct BackdropLayerParallax {
    /// 0 for the farthest layer, 1 for the nearest.
    pub nearness: f32,
    /// How far the layer moves for each tile that the camera does.
    factor: f32,
    /// How far the layer moves while the camera climbs the whole room.
    rise: f32,
    /// How far the water line is below the middle of the screen, at the bottom of the room.
    drop: f32,
    climb: f32,
    view_height: f32,
}

impl BackdropLayerParallax {
    pub fn new(nearness: f32, room_height: f32, tuning: &CameraTuning) -> Self {
        let factor = lerp(tuning.parallax_far, tuning.parallax_near, nearness);
        let climb = (room_height - tuning.height).max(0.0);
        let drop = tuning.height * lerp(0.17, 0.43, nearness);
        let rise = climb.min(MAX_RISE) * factor;
        Self { nearness, factor, rise, drop, climb, view_height: tuning.height }
    }

    /// The room's camera, in the layer's own space.
    pub fn view(self, camera: CameraView) -> CameraView {
        let climbed = (self.climb + self.view_height / 2.0 - camera.centre.y) / self.climb.max(1.0);
        let y = -self.drop - self.rise * climbed.clamp(0.0, 1.0);
        CameraView { centre: vec2(camera.centre.x * self.factor, y), ..camera }
    }
}

/// One strip of one layer, as a motif sees it.
struct BackdropStripBuilder {
    left: f32,
    /// From the water line to the highest point that is ever on screen.
    height: f32,
    size: f32,
    density: f32,
    nearness: f32,
    /// The same along the whole layer, for what must join up between strips.
    seed: ArtSeed,
    rng: ArtRng,
    shapes: Mesh,
    details: Mesh,
}

impl BackdropStripBuilder {
    /// Places across the strip, about `gap` apart at density 1 and never bunched.
    fn positions(&mut self, gap: f32) -> Vec<f32> {
        let count = self.rng.count(STRIP_WIDTH / (gap * self.size) * self.density);
        let slot = STRIP_WIDTH / count as f32;
        (0..count).map(|index| self.left + slot * (index as f32 + self.rng.range(0.2, 0.8))).collect()
    }

    /// The uneven ground that the layer stands on.
    fn ground(&mut self, height: f32) {
        let (seed, left) = (self.seed.with(-1), self.left);
        self.shapes.strip((0..=24).map(|step| {
            let x = left + STRIP_WIDTH * step as f32 / 24.0;
            let top = 0.5 - height * (seed.noise(x * 0.17) * 1.2 + seed.noise(x * 1.1) * 0.25);
            [(vec2(x, top), tone(1.0, 0.3)), (vec2(x, OFF_SCREEN), tone(1.0, 0.3))]
        }));
    }
}

/// A layer has one colour. A shape says how much lighter than that it is, and how much lamplight it catches.
fn tone(lightness: f32, reflectance: f32) -> Fill {
    Fill::new(Vec3::splat(lightness / 2.0), Vec3::splat(reflectance))
}

pub fn strip(layer: ThemeLayer, parallax: BackdropLayerParallax, seed: ArtSeed, index: i32) -> SceneryMesh {
    let (ThemeLayer { motif, size, density }, nearness) = (layer, parallax.nearness);
    let (left, rng) = (index as f32 * STRIP_WIDTH, seed.with(index).rng());
    let height = parallax.drop + parallax.rise + parallax.view_height / 2.0;
    let SceneryMesh { shapes, details } = SceneryMesh::default();
    let mut strip =
        BackdropStripBuilder { left, height, size, density, nearness, seed, rng, shapes, details };
    match motif {
        BackdropMotif::Towers => structures::towers(&mut strip),
        BackdropMotif::Arches => walls::arches(&mut strip),
        BackdropMotif::Wall => walls::wall(&mut strip),
        BackdropMotif::Pillars => structures::pillars(&mut strip),
        BackdropMotif::Chains => structures::chains(&mut strip),
        BackdropMotif::Wheels => structures::wheels(&mut strip),
        BackdropMotif::Trees => nature::trees(&mut strip),
        BackdropMotif::Roots => nature::roots(&mut strip),
        BackdropMotif::Reeds => nature::reeds(&mut strip),
        BackdropMotif::Crags => nature::crags(&mut strip),
    }
    SceneryMesh { shapes: strip.shapes, details: strip.details }
}
