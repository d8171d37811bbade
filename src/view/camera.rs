//! A camera that follows the player, looks ahead, and stays inside a room that has no neighbours.

use glam::UVec2;

use super::chance::ArtSeed;
use super::scene::ViewSnapshot;
use crate::geometry::{Aabb, Cell, CellRect, DT, Vec2, vec2};
use crate::tuning::CameraTuning;

/// Past these shapes a window shows less of the room's height, or more, to keep a useful width.
const ASPECT_RANGE: (f32, f32) = (1.15, 2.6);
/// A very tall window shows no more than this many times `camera.height`.
const MOST_HEIGHT: f32 = 2.0;
/// In the air the camera holds its height until the player is this far from it.
const AIR_SLACK: f32 = 3.0;

pub struct FollowCamera {
    before: Vec2,
    now: Vec2,
    /// Where it is going, before look-ahead.
    level: f32,
    ahead: f32,
    /// From 1 just after a hit to 0.
    jolt: f32,
}

/// What a frame shows of the room.
#[derive(Clone, Copy)]
pub struct CameraView {
    pub centre: Vec2,
    /// From the centre to a corner, in tiles.
    pub half: Vec2,
    pub pixels_per_tile: f32,
}

/// A view that is chosen from outside, in place of the camera's.
#[derive(Clone, Copy)]
pub struct CameraOverride {
    pub centre: Vec2,
    pub pixels_per_tile: f32,
    /// The share of the window's width, from the left, that no panel covers.
    pub clear: f32,
}

impl CameraOverride {
    pub(super) fn lens(self, size: UVec2) -> CameraView {
        let Self { centre, pixels_per_tile, .. } = self;
        CameraView { centre, half: size.as_vec2() / pixels_per_tile / 2.0, pixels_per_tile }
    }
}

impl FollowCamera {
    pub fn new(scene: &ViewSnapshot) -> Self {
        let (actor, tuning) = (&scene.player.actor, &scene.tuning.camera);
        let (level, ahead) = (actor.body.feet.y, actor.facing.sign() * tuning.look_ahead);
        let now = vec2(actor.body.feet.x + ahead, level - tuning.look_up);
        Self { before: now, now, level, ahead, jolt: 0.0 }
    }

    pub fn advance(&mut self, scene: &ViewSnapshot) {
        let (actor, tuning) = (&scene.player.actor, &scene.tuning.camera);
        let feet = actor.body.feet;
        let ease = |seconds: f32| 1.0 - (-DT / seconds.max(1e-4)).exp();
        let slack = if actor.body.grounded { 0.0 } else { AIR_SLACK };
        self.level = self.level.clamp(feet.y, feet.y + slack);
        self.ahead += (actor.facing.sign() * tuning.look_ahead - self.ahead) * ease(tuning.lag * 3.0);
        self.before = self.now;
        self.now = self.now.lerp(vec2(feet.x + self.ahead, self.level - tuning.look_up), ease(tuning.lag));
        // However slow the camera and however fast the fall, the player stays on screen.
        let leash = Vec2::splat(tuning.height * 0.32);
        self.now = self.now.clamp(feet - leash, feet + leash);
        self.jolt = (self.jolt - DT * 3.0).max(0.0);
    }

    /// The same view, in a room whose cells are counted from `corner` of this one.
    pub fn relative_to(&self, corner: Vec2) -> Self {
        Self { before: self.before - corner, now: self.now - corner, level: self.level - corner.y, ..*self }
    }

    pub fn jolt(&mut self) {
        self.jolt = 1.0;
    }

    pub fn lens(&self, scene: &ViewSnapshot, blend: f32, size: UVec2, steady: bool) -> CameraView {
        let tuning = &scene.tuning.camera;
        let pixels_per_tile = pixels_per_tile(size.as_vec2(), tuning);
        let half = size.as_vec2() / pixels_per_tile / 2.0;
        let middle = vec2(scene.terrain.width() as f32, scene.terrain.height() as f32) / 2.0;
        let play =
            if scene.terrain.has_neighbours() { Vec2::INFINITY } else { (middle - half).max(Vec2::ZERO) };
        let centre = self.before.lerp(self.now, blend).clamp(middle - play, middle + play);
        let shake = ArtSeed::named("shake")
            .with(scene.tick as i32)
            .dice()
            .offset(tuning.shake * self.jolt.powi(2) * f32::from(!steady));
        // On whole pixels, so that the terrain's edges do not crawl.
        CameraView {
            centre: ((centre + shake) * pixels_per_tile).round() / pixels_per_tile,
            half,
            pixels_per_tile,
        }
    }
}

fn pixels_per_tile(size: Vec2, tuning: &CameraTuning) -> f32 {
    let fitted = size.y.clamp(size.x / ASPECT_RANGE.1, size.x / ASPECT_RANGE.0);
    fitted.max(size.y / MOST_HEIGHT) / tuning.height
}

impl CameraView {
    /// The same view, with `centre` in the middle.
    pub fn centred_on(self, centre: Vec2) -> Self {
        Self { centre, ..self }
    }

    /// As the shaders' `view`.
    pub fn transform(self) -> [f32; 4] {
        let scale = vec2(1.0, -1.0) / self.half;
        [scale.x, scale.y, -self.centre.x * scale.x, -self.centre.y * scale.y]
    }

    /// From -1 to 1 across the screen, and with y up.
    pub fn to_clip_space(self, area: Aabb) -> Aabb {
        let [from, to] =
            [area.min, area.max].map(|corner| (corner - self.centre) * vec2(1.0, -1.0) / self.half);
        Aabb { min: from.min(to), max: from.max(to) }
    }

    /// In pixels from the top left.
    pub fn to_pixels(self, point: Vec2) -> Vec2 {
        (point - self.centre + self.half) * self.pixels_per_tile
    }

    /// The cells on screen, and `margin` more on every side.
    pub fn cells(self, margin: i32) -> CellRect {
        CellRect {
            min: Cell::containing(self.centre - self.half).offset(-margin, -margin),
            max: Cell::containing(self.centre + self.half).offset(margin, margin),
        }
    }
}
