//! A camera that follows the player, looks ahead, and stays inside a room that has no neighbours.

use glam::UVec2;

use super::draw::ArtSeed;
use super::snapshot::ViewSnapshot;
use crate::geometry::{Aabb, Cell, CellRect, DT, Vec2, vec2};

/// Past these shapes a window shows less of the room's height, or more, to keep a useful width.
const ASPECT_RANGE: (f32, f32) = (1.15, 2.6);
/// A very tall window shows no more than this many times `camera.height`.
const MAX_HEIGHT: f32 = 2.0;
/// In the air the camera holds its height until the player is this far from it.
const AIR_DEAD_ZONE: f32 = 3.0;

pub struct FollowCamera {
    before: Vec2,
    now: Vec2,
    /// The height that it follows: the player's feet, with a dead zone in the air.
    target_y: f32,
    look_ahead: f32,
    /// From 1 just after a hit to 0.
    shake: f32,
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
    /// The fraction of the window's width, from the left, that no panel covers.
    pub uncovered_width: f32,
}

impl CameraOverride {
    pub(super) fn view(self, size: UVec2) -> CameraView {
        let Self { centre, pixels_per_tile, .. } = self;
        CameraView { centre, half: size.as_vec2() / pixels_per_tile / 2.0, pixels_per_tile }
    }
}

impl FollowCamera {
    pub fn new(snapshot: &ViewSnapshot) -> Self {
        let (actor, tuning) = (&snapshot.player.actor, &snapshot.tuning.camera);
        let (feet, look_ahead) = (actor.body.feet, actor.facing.sign() * tuning.look_ahead);
        let now = vec2(feet.x + look_ahead, feet.y - tuning.look_up);
        Self { before: now, now, target_y: feet.y, look_ahead, shake: 0.0 }
    }

    pub fn advance(&mut self, snapshot: &ViewSnapshot) {
        let (actor, tuning) = (&snapshot.player.actor, &snapshot.tuning.camera);
        let feet = actor.body.feet;
        let ease = |seconds: f32| 1.0 - (-DT / seconds.max(1e-4)).exp();
        let dead_zone = if actor.body.grounded { 0.0 } else { AIR_DEAD_ZONE };
        self.target_y = self.target_y.clamp(feet.y, feet.y + dead_zone);
        let look_ahead = actor.facing.sign() * tuning.look_ahead;
        self.look_ahead += (look_ahead - self.look_ahead) * ease(tuning.lag * 3.0);
        let target = vec2(feet.x + self.look_ahead, self.target_y - tuning.look_up);
        // However slow the camera and however fast the fall, the player stays on screen.
        let max_lag = Vec2::splat(tuning.height * 0.32);
        self.before = self.now;
        self.now = self.now.lerp(target, ease(tuning.lag)).clamp(feet - max_lag, feet + max_lag);
        self.shake = (self.shake - DT * 3.0).max(0.0);
    }

    /// The same view, in a room whose cells are counted from `corner` of this one.
    pub fn relative_to(&self, corner: Vec2) -> Self {
        let (before, now) = (self.before - corner, self.now - corner);
        Self { before, now, target_y: self.target_y - corner.y, ..*self }
    }

    pub fn shake(&mut self) {
        self.shake = 1.0;
    }

    pub fn view(&self, snapshot: &ViewSnapshot, blend: f32, size: UVec2, no_shake: bool) -> CameraView {
        let (tuning, terrain, size) = (&snapshot.tuning.camera, &snapshot.terrain, size.as_vec2());
        let fitted_height = size.y.clamp(size.x / ASPECT_RANGE.1, size.x / ASPECT_RANGE.0);
        let pixels_per_tile = fitted_height.max(size.y / MAX_HEIGHT) / tuning.height;
        let half = size / pixels_per_tile / 2.0;
        let middle = terrain.size() / 2.0;
        let range = if terrain.has_neighbours() { Vec2::INFINITY } else { (middle - half).max(Vec2::ZERO) };
        let centre = self.before.lerp(self.now, blend).clamp(middle - range, middle + range);
        let amplitude = if no_shake { 0.0 } else { tuning.shake * self.shake.powi(2) };
        let shake = ArtSeed::named("shake").with(snapshot.tick as i32).rng().offset(amplitude);
        // On whole pixels, so that the terrain's edges do not crawl.
        let centre = ((centre + shake) * pixels_per_tile).round() / pixels_per_tile;
        CameraView { centre, half, pixels_per_tile }
    }
}

impl CameraView {
    /// As the shaders' `view`.
    pub fn transform(self) -> [f32; 4] {
        let scale = vec2(1.0, -1.0) / self.half;
        [scale.x, scale.y, -self.centre.x * scale.x, -self.centre.y * scale.y]
    }

    /// From -1 to 1 across the screen, and with y up.
    pub fn to_clip_space(self, area: Aabb) -> Aabb {
        let [from, to] = [area.min, area.max].map(|at| (at - self.centre) * vec2(1.0, -1.0) / self.half);
        Aabb { min: from.min(to), max: from.max(to) }
    }

    /// In pixels from the top left.
    pub fn to_pixels(self, point: Vec2) -> Vec2 {
        (point - self.centre + self.half) * self.pixels_per_tile
    }

    /// The cells on screen, and `margin` more on every side.
    pub fn cells(self, margin: i32) -> CellRect {
        let [min, max] = [self.centre - self.half, self.centre + self.half].map(Cell::containing);
        CellRect { min: min.offset(-margin, -margin), max: max.offset(margin, margin) }
    }
}
