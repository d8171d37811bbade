//! Where a box meets the terrain. A box rests on a slope by its corner, so it never overlaps any wall.

use crate::geometry::{Aabb, Cell, CellRect, Vec2, ceil, floor, vec2};
use crate::level::{Terrain, Tile};

/// Spikes fill this much of the bottom of their cell.
pub const SPIKE_HEIGHT: f32 = 0.5;

/// The y of the highest wall in `cell` between `left` and `right`. The wall runs from there to the
/// cell's bottom edge.
#[inline]
pub fn wall_top(tile: Tile, cell: Cell, left: f32, right: f32) -> Option<f32> {
    let (x, y) = (cell.col as f32, cell.row as f32);
    match tile {
        Tile::Solid => Some(y),
        Tile::SlopeUp => Some(y + (x + 1.0 - right).max(0.0)),
        Tile::SlopeDown => Some(y + (left - x).max(0.0)),
        _ => None,
    }
}

/// The highest wall that `area` overlaps, as the y of its top.
#[inline]
pub(super) fn highest_overlap(terrain: &Terrain, area: Aabb) -> Option<f32> {
    let cells = area.cells();
    for row in cells.min.row..=cells.max.row {
        let mut highest = area.max.y;
        for col in cells.min.col..=cells.max.col {
            let cell = Cell::new(col, row);
            if let Some(top) = wall_top(terrain.tile(cell), cell, area.min.x, area.max.x) {
                highest = highest.min(top);
            }
        }
        if highest < area.max.y {
            return Some(highest);
        }
    }
    None
}

pub fn fits(terrain: &Terrain, area: Aabb) -> bool {
    highest_overlap(terrain, area).is_none()
}

/// The first floor under `area`, from its feet down to `lowest`. One-way floors count from
/// `one_way_from` down.
#[inline]
pub fn floor_between(terrain: &Terrain, area: Aabb, lowest: f32, one_way_from: f32) -> Option<f32> {
    let cols = floor(area.min.x)..ceil(area.max.x);
    for row in floor(area.max.y)..=floor(lowest) {
        let mut highest = f32::INFINITY;
        for col in cols.clone() {
            let cell = Cell::new(col, row);
            let top = match terrain.tile(cell) {
                Tile::Air => continue,
                tile if tile.has_wall() => wall_top(tile, cell, area.min.x, area.max.x),
                _ if row as f32 >= one_way_from && terrain.is_one_way(cell) => Some(row as f32),
                _ => continue,
            };
            if let Some(top) = top.filter(|&top| top >= area.max.y) {
                highest = highest.min(top);
            }
        }
        if highest <= lowest {
            return Some(highest);
        }
    }
    None
}

/// Whether the box stands on a floor of any kind.
pub fn has_floor(terrain: &Terrain, area: Aabb) -> bool {
    floor_between(terrain, area, area.max.y, f32::NEG_INFINITY).is_some()
}

/// The first ceiling that the head of `area` would pass on its way up to `highest`.
#[inline]
pub(super) fn ceiling_between(terrain: &Terrain, area: Aabb, highest: f32) -> Option<f32> {
    let cols = floor(area.min.x)..ceil(area.max.x);
    let blocked = |&row: &i32| cols.clone().any(|col| terrain.tile(Cell::new(col, row)).has_wall());
    (floor(highest)..floor(area.min.y)).rev().find(blocked).map(|row| row as f32 + 1.0)
}

/// It takes all spikes to be on a floor. The player is held to less: see [`spike_throw`](super::spike_throw).
#[inline]
pub fn touches_spikes(terrain: &Terrain, area: Aabb) -> bool {
    let CellRect { min, max } = area.cells();
    let lowest = ceil(area.max.y - (1.0 - SPIKE_HEIGHT)) - 1;
    (min.row..=lowest).any(|row| (min.col..=max.col).any(|col| terrain.has_spikes(Cell::new(col, row))))
}

/// Whether the box overlaps a ladder or has its feet on top of one.
pub fn touches_ladder(terrain: &Terrain, area: Aabb) -> bool {
    let mut cells = area.cells();
    cells.max.row = floor(area.max.y);
    cells.cells().any(|cell| terrain.tile(cell) == Tile::Ladder)
}

/// The nearest point to `feet` where a box of `size` fits, if the room has one.
pub fn free_spot(terrain: &Terrain, feet: Vec2, size: Vec2) -> Option<Vec2> {
    let is_free = |at: &Vec2| fits(terrain, Aabb::standing(*at, size));
    if is_free(&feet) {
        return Some(feet);
    }
    let onto_slope = |at: Vec2| match highest_overlap(terrain, Aabb::standing(at, size)) {
        Some(top) if at.y - top < 1.0 => vec2(at.x, top),
        _ => at,
    };
    let candidates = |Aabb { min, max }| {
        let xs = [feet.x, min.x + size.x / 2.0, max.x - size.x / 2.0];
        xs.into_iter().flat_map(move |x| [vec2(x, feet.y), vec2(x, max.y)])
    };
    let (bounds, own, mut radius) = (terrain.bounds(), Cell::of_feet(feet), 2);
    let centre = Cell::new(own.col.clamp(0, bounds.max.col), own.row.clamp(0, bounds.max.row));
    loop {
        let cells = CellRect::around(centre, radius, radius).clipped_to(bounds).cells();
        let spots = cells.map(Cell::bounds).flat_map(candidates).map(onto_slope).filter(is_free);
        let nearest = spots.min_by(|a, b| a.distance_squared(feet).total_cmp(&b.distance_squared(feet)));
        if nearest.is_some() || radius > terrain.width().max(terrain.height()) {
            return nearest;
        }
        radius *= 2;
    }
}
