//! What the designer's map and the player's are both drawn with.

use glam::{Vec3, vec3};

use crate::geometry::{Aabb, Cell, CellRect, Vec2, vec2};
use crate::level::{Terrain, Tile};
use crate::view::draw::{Fill, Mesh, bezier, point_along};

pub const BACKGROUND: Vec3 = vec3(0.025, 0.035, 0.055);

/// The runs of like cells in `area`. A room with more cells than the map has pixels for is sampled. `unit` is
/// the tiles to a pixel.
pub fn terrain_runs(terrain: &Terrain, area: CellRect, unit: f32) -> Vec<(Aabb, Tile)> {
    let (stride, mut runs) = ((unit * 1.5).ceil().max(1.0) as usize, Vec::new());
    for row in (area.min.row..=area.max.row).step_by(stride) {
        let cols = (area.min.col..=area.max.col).step_by(stride);
        let tiles: Vec<Tile> = cols.map(|col| terrain.tile(Cell::new(col, row))).collect();
        let mut min = Cell::new(area.min.col, row).bounds().min;
        for run in tiles.chunk_by(|a, b| a == b) {
            let size = vec2(run.len() as f32, 1.0) * stride as f32;
            runs.push((Aabb { min, max: (min + size).min(terrain.size()) }, run[0]));
            min.x += size.x;
        }
    }
    runs
}

/// A curved arrow.
pub fn paint_one_way(from: Vec2, to: Vec2, unit: f32, fill: Fill, mesh: &mut Mesh) {
    let path = bezier(from, from.lerp(to, 0.5) + (to - from).perp() * 0.15, to, 12);
    mesh.ribbon(&path, |_| 2.0 * unit, fill);
    mesh.spike(to - point_along(&path, 1.0).1 * 12.0 * unit, to, 10.0 * unit, fill);
}
