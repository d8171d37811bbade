//! Where a project's levels lie, and which lie near which.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::json::{Level, Project};
use crate::diagnostic::{Problem, SourceFile, TextPosition};
use crate::geometry::{Cell, CellRect};
use crate::level::{MAX_ROOMS, MAX_SIDE};

/// In all of a project's levels. It is as many as the largest file can list.
pub const MAX_CELLS: usize = 1 << 25;
/// A level is shown and felt from this many cells away.
const NEAR: i32 = 24;
/// However many levels crowd round one, it knows only of this many, those that touch it first.
const MOST_NEAR: usize = 128;
/// No level lies more cells than this from the origin, so sums cannot overflow.
const FARTHEST: f64 = 1e8;

pub struct Plot<'a> {
    pub level: &'a Level<'a>,
    /// Unique in the project.
    pub name: Rc<str>,
    pub spot: TextPosition,
    /// Columns and rows.
    pub size: Cell,
    /// The world's number and the depth. Only levels on one plane are joined.
    plane: (usize, i64),
    area: CellRect,
}

pub fn lay_out<'a>(project: &'a Project, source: &SourceFile, grid: f64) -> Result<Vec<Plot<'a>>, Problem> {
    let worlds = project.worlds.iter().map(|world| (&*world.identifier, &world.world_layout, &world.levels));
    let (mut plots, mut names, mut cells, mut spots) = (Vec::new(), BTreeSet::new(), 0, source.positions());
    for (number, (world, layout, levels)) in
        [("World", &project.world_layout, &project.levels)].into_iter().chain(worlds).enumerate()
    {
        let mut in_line = Cell::default();
        for level in levels {
            let (called, spot) = (&level.identifier.0, spots.at(level.identifier.byte_in(source)));
            let [cols, rows] =
                [level.px_wid, level.px_hei].map(|pixels| (pixels / grid).ceil().max(1.0) as usize);
            cells += cols.min(MAX_SIDE) * rows.min(MAX_SIDE);
            let excess = if cols.max(rows) > MAX_SIDE {
                Some(format!(
                    "the level `{called}` is {cols} by {rows} cells of {grid} pixels, over the limit of {MAX_SIDE} cells on a side"
                ))
            } else if plots.len() == MAX_ROOMS {
                Some(format!("this project is over the limit of {MAX_ROOMS} rooms"))
            } else {
                (cells > MAX_CELLS).then(over_the_cell_limit)
            };
            if let Some(cause) = excess {
                return Err(source.error(spot, cause));
            }
            let size = Cell::new(cols as i32, rows as i32);
            let in_cells = |pixels: f64| (pixels / grid).clamp(-FARTHEST, FARTHEST).round() as i32;
            let min = match (layout.as_deref(), level.world_x.zip(level.world_y)) {
                (Some("LinearVertical"), _) => Cell::new(0, in_line.row),
                (Some("LinearHorizontal"), _) | (_, None) => Cell::new(in_line.col, 0),
                (_, Some((x, y))) => Cell::new(in_cells(x), in_cells(y)),
            };
            in_line = in_line.offset(size.col, size.row);
            let spellings = [
                called.to_string(),
                format!("{world}.{called}"),
                format!("{world}.{called}.{}", plots.len()),
            ];
            let name = spellings.into_iter().find(|name| names.insert(name.clone()));
            let name =
                name.ok_or_else(|| source.error(spot, format!("a second level is named `{called}`")))?.into();
            let area = CellRect { min, max: min.offset(size.col - 1, size.row - 1) };
            plots.push(Plot { level, name, spot, size, plane: (number, level.world_depth), area });
        }
    }
    Ok(plots)
}

pub fn over_the_cell_limit() -> String {
    format!("this project is over the limit of {MAX_CELLS} cells in all")
}

/// The positions in `plots` of the levels round one, the nearest first, and their cells as it counts them.
pub fn around(plots: &[Plot], index: usize) -> Vec<(usize, CellRect)> {
    let own = &plots[index];
    // Cells of space between the two, along the axis that has more; negative where they overlap.
    let gap = |other: CellRect| {
        let cols = (other.min.col - own.area.max.col).max(own.area.min.col - other.max.col);
        cols.max((other.min.row - own.area.max.row).max(own.area.min.row - other.max.row)) - 1
    };
    // Levels that are off the grid may share a row or a column once they are rounded to it.
    let is_near = |&(other, plot): &(usize, &Plot)| {
        other != index && plot.plane == own.plane && (-1..NEAR).contains(&gap(plot.area))
    };
    let mut near: Vec<_> = plots.iter().enumerate().filter(is_near).take(8 * MOST_NEAR).collect();
    near.sort_by_key(|(_, plot)| gap(plot.area));
    let shifted = |cell: Cell| cell.offset(-own.area.min.col, -own.area.min.row);
    let near = near.into_iter().take(MOST_NEAR);
    near.map(|(other, plot)| (other, CellRect { min: shifted(plot.area.min), max: shifted(plot.area.max) }))
        .collect()
}
