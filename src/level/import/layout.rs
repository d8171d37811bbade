//! Where a map's levels lie, in cells, and which lie near which.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::map::{ImportedMap, LevelPosition};
use crate::diagnostic::{Problem, TextPosition};
use crate::geometry::{Cell, CellRect};
use crate::level::seams::MAX_NEIGHBOURS;
use crate::level::{MAX_ROOMS, MAX_SIDE};

/// In all of a map's levels. It is as many as the largest file can list.
pub const MAX_CELLS: usize = 1 << 25;
/// Levels with fewer cells than this between them are neighbours.
const NEIGHBOUR_RANGE: i32 = 24;
/// No level lies more cells than this from the origin, so sums cannot overflow.
const MAX_COORDINATE: f64 = 1e8;

pub struct PlacedLevel {
    /// Unique in the map.
    pub name: Rc<str>,
    pub spot: TextPosition,
    /// Columns and rows.
    pub size: Cell,
    /// The world's number and the depth.
    plane: (usize, i64),
    area: CellRect,
}

pub fn lay_out(map: &ImportedMap, grid: f64) -> Result<Vec<PlacedLevel>, Problem> {
    let (mut placed, mut names, mut cells) = (Vec::new(), BTreeSet::new(), 0);
    let mut spots = map.source.positions();
    for world in map.levels.chunk_by(|a, b| a.world == b.world) {
        let mut next_in_line = Cell::default();
        for level in world {
            let (name, spot) = (&level.name.text, spots.at(level.name.byte));
            let error = |cause| Err(map.source.error(spot, cause));
            let [cols, rows] = level.size.map(|pixels| (pixels / grid).ceil().max(1.0) as usize);
            if cols.max(rows) > MAX_SIDE {
                return error(format!(
                    "the level `{name}` is {cols} by {rows} cells of {grid} pixels, over the limit of {MAX_SIDE} cells on a side"
                ));
            } else if placed.len() == MAX_ROOMS {
                return error(format!("this project is over the limit of {MAX_ROOMS} rooms"));
            }
            cells += cols * rows;
            if cells > MAX_CELLS {
                return error(too_many_cells());
            }
            let in_cells = |px: f64| (px / grid).clamp(-MAX_COORDINATE, MAX_COORDINATE).round() as i32;
            let min = match level.position {
                LevelPosition::NextInColumn => Cell::new(0, next_in_line.row),
                LevelPosition::NextInRow => Cell::new(next_in_line.col, 0),
                LevelPosition::At([x, y]) => Cell::new(in_cells(x), in_cells(y)),
            };
            let qualified = format!("{}.{name}", level.world.1);
            let choices = [name.to_string(), qualified.clone(), format!("{qualified}.{}", placed.len())];
            let Some(name) = choices.into_iter().map(Rc::from).find(|name| !names.contains(name)) else {
                return error(format!("a second level is named `{name}`"));
            };
            names.insert(Rc::clone(&name));
            let size = Cell::new(cols as i32, rows as i32);
            let area = CellRect { min, max: min.offset(size.col - 1, size.row - 1) };
            placed.push(PlacedLevel { name, spot, size, plane: (level.world.0, level.depth), area });
            next_in_line = next_in_line.offset(size.col, size.row);
        }
    }
    Ok(placed)
}

pub fn too_many_cells() -> String {
    format!("this project is over the limit of {MAX_CELLS} cells in all")
}

pub fn touches_another(levels: &[PlacedLevel], index: usize) -> bool {
    let PlacedLevel { area, plane, .. } = levels[index];
    let rim = CellRect { min: area.min.offset(-1, -1), max: area.max.offset(1, 1) };
    let touches = |other: &PlacedLevel| other.plane == plane && other.area.clipped_to(rim).count() > 0;
    levels.iter().enumerate().any(|(other, level)| other != index && touches(level))
}

/// The levels round one, nearest first: the index of each, and its top left cell as that one counts it.
pub fn neighbours_of(levels: &[PlacedLevel], index: usize) -> Vec<(usize, Cell)> {
    let PlacedLevel { area: own, plane, .. } = levels[index];
    // Cells of space between the two, along the axis that has more; negative where they overlap.
    let gap = |other: CellRect| {
        let cols = (other.min.col - own.max.col).max(own.min.col - other.max.col);
        cols.max((other.min.row - own.max.row).max(own.min.row - other.max.row)) - 1
    };
    // Levels that are off the grid may share a row or a column once they are rounded to it.
    let is_near = |it: &PlacedLevel| it.plane == plane && (-1..NEIGHBOUR_RANGE).contains(&gap(it.area));
    let near = levels.iter().enumerate().filter(|&(other, level)| other != index && is_near(level));
    let mut near: Vec<_> = near.take(8 * MAX_NEIGHBOURS).collect();
    near.sort_by_key(|(_, level)| gap(level.area));
    near.truncate(MAX_NEIGHBOURS);
    near.iter().map(|&(other, level)| (other, level.area.min.offset(-own.min.col, -own.min.row))).collect()
}
