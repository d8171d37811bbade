//! Terrain for these tests: drawn, or seeded.

use fastrand::Rng;
use gloam::internals::geometry::{Cell, Vec2, vec2};
use gloam::internals::level::{Terrain, Tile};

pub fn drawn(text: &str) -> Terrain {
    let rows: Vec<&str> = text.split_whitespace().collect();
    let tiles: Vec<Tile> = rows.concat().chars().map(|glyph| Tile::from_glyph(glyph).unwrap()).collect();
    Terrain::new(rows[0].len(), &tiles)
}

/// From nearly open to a maze, with slopes that float, lean on each other and touch at their tips.
pub fn seeded(rng: &mut Rng) -> Terrain {
    let (width, height) = (rng.usize(8..44), rng.usize(8..30));
    let clutter = [0.01, 0.05, 0.15, 0.35][rng.usize(..4)];
    let things =
        [Tile::Solid, Tile::Solid, Tile::Solid, Tile::SlopeUp, Tile::SlopeDown, Tile::Platform, Tile::Ladder];
    let mut tile = |_| if rng.f32() < clutter { things[rng.usize(..things.len())] } else { Tile::Air };
    Terrain::new(width, &(0..width * height).map(&mut tile).collect::<Vec<_>>())
}

/// Anywhere in a cell with no wall in it. Half the coordinates are on a grid line or halfway between two.
pub fn open_point(terrain: &Terrain, rng: &mut Rng) -> Vec2 {
    loop {
        let cell = Cell::new(rng.i32(0..terrain.width()), rng.i32(0..terrain.height()));
        let mut within = || [0.0, 0.5, rng.f32(), rng.f32()][rng.usize(..4)];
        if !terrain.tile(cell).has_wall() {
            return cell.bounds().min + vec2(within(), within());
        }
    }
}
