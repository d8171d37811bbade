//! Reeds: a thicket behind the bodies, and blades in front that part round them.

use glam::vec3;

use super::floor_height;
use crate::geometry::{Cell, Vec2, vec2};
use crate::level::Patch;
use crate::physics::Body;
use crate::view::draw::{ArtRng, Fill, Mesh, PALE, bezier, point_along};
use crate::view::ground::StaticRoomArt;

const BLADES_BEHIND: u32 = 9;
const BLADES_IN_FRONT: u32 = 5;
/// Taller than the player, who can hide standing.
const HEIGHT: f32 = 1.9;

pub(super) fn paint_behind(art: &StaticRoomArt, cell: Cell, mesh: &mut Mesh) {
    let mut rng = art.rng(cell, "thicket");
    for index in 0..BLADES_BEHIND {
        let blade = Blade::new(art, cell, (index as f32 + 0.5) / BLADES_BEHIND as f32, &mut rng);
        blade.paint(0.0, green(art).shaded(rng.range(0.45, 0.8)), None, mesh);
    }
}

pub(super) fn paint_in_front(art: &StaticRoomArt, cell: Cell, bodies: &[Body], mesh: &mut Mesh) {
    let mut rng = art.rng(cell, "reeds");
    // The pale plumes are what marks cover in the dark.
    let plume = Fill::new(art.theme.haze.lerp(PALE, 0.3) * 0.72, vec3(0.95, 0.8, 0.52));
    for index in 0..BLADES_IN_FRONT {
        let blade = Blade::new(art, cell, (index as f32 + 0.5) / BLADES_IN_FRONT as f32, &mut rng);
        let push: f32 = bodies.iter().map(|body| push_of(body, blade.root)).sum();
        let fill = green(art).shaded(rng.range(0.9, 1.25));
        blade.paint(push.clamp(-0.9, 0.9), fill, (index % 2 == 0).then_some(plume), mesh);
    }
}

fn green(art: &StaticRoomArt) -> Fill {
    Fill::new(art.theme.moss.lerp(vec3(0.2, 0.42, 0.36), 0.5) * 0.85, vec3(0.48, 0.52, 0.22))
}

/// How far sideways a body bends a blade's tip. Blades close over one that is still.
fn push_of(body: &Body, root: Vec2) -> f32 {
    let offset = root - body.feet;
    if offset.y.abs() > HEIGHT {
        return 0.0;
    }
    let (nearness, hurry) =
        ((1.0 - offset.x.abs() / (0.8 + body.size.x)).max(0.0), (body.velocity.length() / 6.0).min(1.0));
    nearness * ((offset.x * 5.0).clamp(-1.0, 1.0) * (0.12 + 0.7 * hurry) + body.velocity.x * 0.05)
}

struct Blade {
    root: Vec2,
    height: f32,
    lean: f32,
}

impl Blade {
    /// `across` is the share of the cell's width.
    fn new(art: &StaticRoomArt, cell: Cell, across: f32, rng: &mut ArtRng) -> Self {
        let rise = floor_height(art.tile(cell), across);
        let root = cell.feet() + vec2(across - 0.5 + rng.signed(0.06), -rise);
        let above = cell.offset(0, -1);
        let is_capped = art.tile(above).has_wall() || art.room.patches.has(Patch::Reeds, above);
        let tallest = if is_capped { 1.05 } else { HEIGHT };
        Self { root, height: tallest * rng.range(0.68, 1.0), lean: rng.signed(0.22) }
    }

    fn paint(&self, push: f32, fill: Fill, plume: Option<Fill>, mesh: &mut Mesh) {
        let bend = self.lean + push;
        let tip = self.root + vec2(bend, -self.height * (1.0 - 0.25 * bend * bend));
        let path = bezier(self.root, self.root - Vec2::Y * self.height * 0.6, tip, 4);
        mesh.ribbon(&path, |t| 0.13 * (1.0 - t * t) + 0.02, fill.swaying(0.25));
        if let Some(plume) = plume {
            let (at, heading) = point_along(&path, 0.9);
            mesh.leaf(at, at + heading * 0.42, 0.13, plume.swaying(0.23));
        }
    }
}
