//! Reeds, alcoves, water and fixed lights.

mod alcoves;
mod lanterns;
mod reeds;
mod water;

use glam::Vec3;

use super::draw::{Fill, Mesh, SceneryMesh, SolidAndGlowMeshes};
use super::ground::StaticRoomArt;
use super::state::InterpolatedFrame;
use crate::geometry::{Cell, CellRect};
use crate::level::{Patch, Tile};
use crate::physics::Body;
pub use lanterns::paint_lights;
pub use water::WATER_DEPTH;

/// This many bodies part reeds and ripple water at once.
const MAX_STIRRING: usize = 12;

/// What stands behind the bodies, and never changes.
pub fn paint_patches_behind(art: &StaticRoomArt, area: CellRect, mesh: &mut SceneryMesh) {
    for cell in cells_in(art, Patch::Alcove, area) {
        alcoves::paint_alcove(art, cell, mesh);
    }
    for cell in cells_in(art, Patch::Reeds, area) {
        reeds::paint_behind(art, cell, &mut mesh.details);
    }
}

pub fn paint_patches_in_front(
    art: &StaticRoomArt,
    frame: InterpolatedFrame,
    meshes: &mut SolidAndGlowMeshes,
) {
    if art.room.patches.is_empty() {
        return;
    }
    let area = frame.view.cells(2);
    let creatures = frame.visible_creatures().map(|(creature, _)| creature.actor.body);
    let bodies = [frame.snapshot.player.actor.body].into_iter().chain(creatures);
    let stirs = |body: &Body| body.bounds().cells().cells().any(|cell| art.room.patches.has_any(cell));
    let bodies: Vec<_> = bodies.filter(stirs).take(MAX_STIRRING).collect();
    for cell in cells_in(art, Patch::Reeds, area) {
        reeds::paint_in_front(art, cell, &bodies, &mut meshes.solid);
    }
    for cell in cells_in(art, Patch::Water, area) {
        water::paint_water(art, frame, cell, &bodies, &mut meshes.glow);
    }
    paint_shadow_on_player(frame, &mut meshes.glow);
}

fn cells_in(art: &StaticRoomArt, patch: Patch, area: CellRect) -> impl Iterator<Item = Cell> {
    area.cells().filter(move |&cell| art.room.patches.has(patch, cell) && art.tile(cell) != Tile::Solid)
}

/// Above the bottom of its cell, at this share of its width.
fn floor_height(tile: Tile, across: f32) -> f32 {
    match tile {
        Tile::SlopeUp => across,
        Tile::SlopeDown => 1.0 - across,
        _ => 0.0,
    }
}

/// A player in cover sinks into the dark.
fn paint_shadow_on_player(frame: InterpolatedFrame, mesh: &mut Mesh) {
    if frame.state.cover > 0.01 {
        let body = &frame.snapshot.player.actor.body;
        let centre = frame.eye() + body.centre() - body.eye();
        mesh.halo(centre, 2.2, Fill::translucent(Vec3::ZERO, 0.6 * frame.state.cover));
    }
}
