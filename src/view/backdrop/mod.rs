//! The parallax layers behind a room, generated a strip at a time as the camera reaches them.
//!
//! In a layer's own space y = 0 is its water line, and what stands there reaches up into negative y.

mod built;
mod grown;
mod masonry;
mod sky;

use glam::Vec3;

pub use sky::{paint_far_beacons, paint_moon, paint_shafts, paint_sky};

use super::chance::{ArtRng, ArtSeed, mix};
use super::ink::Fill;
use super::mesh::SceneryMesh;
use super::theme::{Layer, Motif};
use crate::geometry::{Vec2, vec2};
use crate::tuning::CameraTuning;

pub const STRIP_WIDTH: f32 = 12.0;
/// Nothing reaches farther than this out of the strip that it belongs to.
pub const OVERHANG: f32 = 9.0;
/// In a taller room the layers rise more slowly, so that a strip's cost has a bound.
const MAX_RISE: f32 = 36.0;
/// Far enough past a layer's ends to be off any screen.
const OFFSTAGE: f32 = 80.0;

/// Where one layer lies between the horizon and the room.
#[derive(Clone, Copy)]
pub struct Parallax {
    /// 0 for the farthest layer, 1 for the nearest.
    pub nearness: f32,
    parallax: f32,
    /// How far the layer moves while the camera climbs the whole room.
    rise: f32,
    /// How far the water line is below the middle of the screen, at the bottom of the room.
    drop: f32,
    climb: f32,
    view_height: f32,
}

impl Parallax {
    pub fn new(nearness: f32, room_height: f32, tuning: &CameraTuning) -> Self {
        let parallax = mix(tuning.parallax_far, tuning.parallax_near, nearness);
        let climb = (room_height - tuning.height).max(0.0);
        let drop = tuning.height * mix(0.17, 0.43, nearness);
        Self {
            nearness,
            parallax,
            rise: climb.min(MAX_RISE) * parallax,
            drop,
            climb,
            view_height: tuning.height,
        }
    }

    /// The point of the layer that is in the middle of the screen.
    pub fn centre(self, camera: Vec2) -> Vec2 {
        let climbed = (self.climb + self.view_height / 2.0 - camera.y) / self.climb.max(1.0);
        vec2(camera.x * self.parallax, -self.drop - self.rise * climbed.clamp(0.0, 1.0))
    }

    /// From the water line to the highest point that is ever on screen.
    fn height(self) -> f32 {
        self.drop + self.rise + self.view_height / 2.0
    }
}

/// One strip of one layer, as a motif sees it.
struct StripBuilder {
    left: f32,
    height: f32,
    size: f32,
    density: f32,
    nearness: f32,
    /// The same along the whole layer, for what must join up between strips.
    seed: ArtSeed,
    dice: ArtRng,
    sheet: SceneryMesh,
}

impl StripBuilder {
    /// Places across the strip, about `gap` apart at density 1 and never bunched.
    fn positions(&mut self, gap: f32) -> Vec<f32> {
        let count = self.dice.count(STRIP_WIDTH / (gap * self.size) * self.density);
        let slot = STRIP_WIDTH / count as f32;
        (0..count).map(|index| self.left + slot * (index as f32 + self.dice.range(0.2, 0.8))).collect()
    }

    /// The uneven ground that the layer stands on.
    fn ground(&mut self, height: f32) {
        let (seed, left) = (self.seed.with(-1), self.left);
        self.sheet.shapes.strip((0..=24).map(|step| {
            let x = left + STRIP_WIDTH * step as f32 / 24.0;
            let top = 0.5 - height * (seed.noise(x * 0.17) * 1.2 + seed.noise(x * 1.1) * 0.25);
            [(vec2(x, top), tone(1.0, 0.3)), (vec2(x, OFFSTAGE), tone(1.0, 0.3))]
        }));
    }
}

/// A layer has one colour. A shape says how much lighter than that it is, and how much lamplight it catches.
fn tone(lightness: f32, catch: f32) -> Fill {
    Fill::new(Vec3::splat(lightness / 2.0), Vec3::splat(catch))
}

pub fn strip(layer: Layer, distance: Parallax, seed: ArtSeed, index: i32) -> SceneryMesh {
    let mut plot = StripBuilder {
        left: index as f32 * STRIP_WIDTH,
        height: distance.height(),
        size: layer.size,
        density: layer.density,
        nearness: distance.nearness,
        seed,
        dice: seed.with(index).dice(),
        sheet: SceneryMesh::default(),
    };
    match layer.motif {
        Motif::Towers => built::towers(&mut plot),
        Motif::Arches => masonry::arches(&mut plot),
        Motif::Wall => masonry::wall(&mut plot),
        Motif::Pillars => built::pillars(&mut plot),
        Motif::Chains => built::chains(&mut plot),
        Motif::Wheels => built::wheels(&mut plot),
        Motif::Trees => grown::trees(&mut plot),
        Motif::Roots => grown::roots(&mut plot),
        Motif::Reeds => grown::reeds(&mut plot),
        Motif::Crags => grown::crags(&mut plot),
    }
    plot.sheet
}
