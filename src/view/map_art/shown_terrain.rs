//! Which of a level's tiles are pictures of its terrain. A map does not say, so it is told from where they lie:
//! a tile that is found as often in the open as on terrain is background, and hides no wall.

use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;

use super::level::{PreparedLayer, PreparedQuad, PreparedTile};
use crate::geometry::Cell;
use crate::level::{Terrain, Tile};

/// A quad is looked at in this many places along each side of a cell.
const SAMPLES: u32 = 8;
/// How many of a cell's samples must be opaque for a quad to be in it.
const ENOUGH_SAMPLES: usize = 4;
/// A tile is background if it covers this share of the open cells for each share of the terrain.
const BACKGROUND_RATIO: f32 = 0.5;
/// The cells that may be sampled for one level. Past it, Gloam draws the rest of the terrain too.
const MAX_SAMPLED_CELLS: usize = 1 << 20;
/// The same for the cells that quads may be found to lie in.
const MAX_COVERED_CELLS: usize = 1 << 24;

pub struct TerrainMatch<'a> {
    terrain: &'a Terrain,
    /// For each layer, the tiles that are opaque in each cell, with the cell's index.
    covered: Vec<Vec<(u32, u32)>>,
    /// By layer and tile: how many open cells and how many of terrain it covers.
    counts: FxHashMap<(usize, u32), [u32; 2]>,
    totals: [u32; 2],
}

/// The cells that a quad is opaque in, from that of its first corner. Most quads are like many others.
struct Footprints<'a> {
    tiles: &'a [PreparedTile],
    known: FxHashMap<(u32, [[u32; 2]; 4]), Vec<Cell>>,
    budget: usize,
}

impl Footprints<'_> {
    fn of(&mut self, quad: &PreparedQuad) -> impl Iterator<Item = Cell> {
        let origin = quad.corners[0].floor();
        let quad = PreparedQuad { corners: quad.corners.map(|corner| corner - origin), ..*quad };
        let key = (quad.tile, quad.corners.map(|corner| corner.to_array().map(f32::to_bits)));
        let cells = self.known.entry(key).or_insert_with(|| {
            let Some(left) = self.budget.checked_sub(quad.bounds().cells().count()) else {
                return Vec::new();
            };
            self.budget = left;
            opaque_cells(&quad, &self.tiles[quad.tile as usize])
        });
        cells.iter().map(move |cell| cell.offset(origin.x as i32, origin.y as i32))
    }
}

fn opaque_cells(quad: &PreparedQuad, tile: &PreparedTile) -> Vec<Cell> {
    let ([corner, right, _, below], frame) = (quad.corners, &tile.0[0]);
    let (to_unit, image) =
        (Affine2::from_cols(right - corner, below - corner, corner), frame.texture.image());
    if to_unit.matrix2.determinant() == 0.0 {
        return Vec::new();
    }
    let to_unit = to_unit.inverse();
    let is_opaque = |at: Vec2| {
        let unit = to_unit.transform_point2(at);
        let pixel =
            frame.source.corner + (unit * frame.source.size.as_vec2()).as_uvec2().min(frame.source.size - 1);
        let is_inside = unit.min_element() >= 0.0 && unit.max_element() < 1.0;
        is_inside && image.pixels[(pixel.y * image.size.x + pixel.x) as usize][3] > 127
    };
    let sample =
        |index: u32| (Vec2::new((index % SAMPLES) as f32, (index / SAMPLES) as f32) + 0.5) / SAMPLES as f32;
    let is_in = |cell: &Cell| {
        let mut opaque = (0..SAMPLES * SAMPLES).filter(|&index| is_opaque(cell.bounds().min + sample(index)));
        opaque.nth(ENOUGH_SAMPLES - 1).is_some()
    };
    quad.bounds().cells().cells().filter(is_in).collect()
}

impl<'a> TerrainMatch<'a> {
    pub fn new(terrain: &'a Terrain, tiles: &[PreparedTile], layers: &[PreparedLayer]) -> Self {
        let mut matched = Self { terrain, covered: Vec::new(), counts: FxHashMap::default(), totals: [0; 2] };
        let kind = |cell| usize::from(terrain.tile(cell) != Tile::Air);
        for cell in terrain.bounds().cells() {
            matched.totals[kind(cell)] += 1;
        }
        let mut footprints = Footprints { tiles, known: FxHashMap::default(), budget: MAX_SAMPLED_CELLS };
        let mut budget = MAX_COVERED_CELLS;
        for (number, layer) in layers.iter().enumerate() {
            let mut covered = Vec::new();
            for quad in layer.quads.iter().filter(|quad| quad.opacity * layer.tint.w >= 0.5) {
                for cell in footprints.of(quad).take(budget) {
                    budget -= 1;
                    let Some(index) = terrain.index(cell) else { continue };
                    // What moves or repeats is a picture of no place.
                    let kind = if layer.is_fixed() { kind(cell) } else { 0 };
                    matched.counts.entry((number, quad.tile)).or_default()[kind] += 1;
                    covered.push((quad.tile, index as u32));
                }
            }
            matched.covered.push(covered);
        }
        matched
    }

    pub fn is_terrain(&self, layer: usize, tile: u32) -> bool {
        let counts = self.counts.get(&(layer, tile)).copied().unwrap_or_default();
        let [open, terrain] = [0, 1].map(|kind| counts[kind] as f32 / self.totals[kind].max(1) as f32);
        open < terrain * BACKGROUND_RATIO
    }

    /// The layer that shows the most terrain.
    pub fn ground_layer(&self) -> usize {
        (0..self.covered.len()).max_by_key(|&layer| self.terrain_cells(layer).count()).unwrap_or(0)
    }

    /// How much of the open space a layer covers.
    pub fn open_share(&self, layer: usize) -> f32 {
        let own = self.counts.iter().filter(|((other, _), _)| *other == layer);
        own.map(|(_, [open, _])| open).sum::<u32>() as f32 / self.totals[0].max(1) as f32
    }

    fn terrain_cells(&self, layer: usize) -> impl Iterator<Item = usize> {
        let covered = self.covered[layer].iter();
        covered.filter(move |&&(tile, _)| self.is_terrain(layer, tile)).map(|&(_, index)| index as usize)
    }

    /// For each cell, whether the art stands in for its terrain. Many maps draw only the faces of their walls, so
    /// bare rock counts if it is shut in by art.
    pub fn shown_cells(&self) -> Vec<bool> {
        let (terrain, bounds) = (self.terrain, self.terrain.bounds());
        let mut has_art = vec![false; bounds.count()];
        for index in (0..self.covered.len()).flat_map(|layer| self.terrain_cells(layer)) {
            has_art[index] = true;
        }
        let is_bare = |cell| terrain.index(cell).is_some_and(|index| !has_art[index]);
        let mut waiting: Vec<Cell> =
            bounds.cells().filter(|&cell| terrain.tile(cell) != Tile::Solid).collect();
        let mut shown: Vec<bool> =
            bounds.cells().map(|cell| terrain.tile(cell) == Tile::Solid || !is_bare(cell)).collect();
        // A slope's art is the face of the wall under it.
        waiting.retain(|&cell| is_bare(cell) || !terrain.tile(cell).is_slope());
        while let Some(cell) = waiting.pop() {
            for next in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(cols, rows)| cell.offset(cols, rows)) {
                if let Some(index) = terrain.index(next).filter(|&index| shown[index] && is_bare(next)) {
                    shown[index] = false;
                    waiting.push(next);
                }
            }
        }
        shown
    }
}
