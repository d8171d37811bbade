//! Polygons and lines as cells. Lengths are in cells.

use std::collections::BTreeSet;

use crate::geometry::{Cell, CellRect};
use crate::level::Tile;

type Point = [f64; 2];

/// Rise over run. A gentler edge is a floor, and a steeper one is a wall.
const SLOPE_RANGE: std::ops::RangeInclusive<f64> = 0.1..=1.5;
/// A cell's middle is sampled this much low, so that an edge through its corners includes it.
const SAMPLE_DROP: f64 = 0.01;

/// The corners of the box round the points.
pub fn extent(points: &[Point]) -> [Point; 2] {
    [f64::min, f64::max]
        .map(|pick| [0, 1].map(|axis| points.iter().map(|it| it[axis]).reduce(pick).unwrap_or(0.0)))
}

/// The tile that is most like these polygons in one cell. `None` if there are none.
pub fn tile_for(polygons: &[Vec<Point>]) -> Option<Tile> {
    let [min, max] = extent(polygons.first().map(|_| polygons.concat())?.as_slice());
    let height_at = |x: f64| {
        let tops =
            polygons.iter().flat_map(|polygon| edges(polygon)).filter_map(|[a, b]| crossing(a, b, 0, x));
        tops.reduce(f64::min).map(|top| 1.0 - top)
    };
    let [left, middle, right] = [0.15, 0.5, 0.85].map(height_at);
    Some(match (left, middle, right) {
        // The upper half of a gentle slope is a whole wall, so that the lower half leads onto it.
        (Some(left), Some(middle), Some(right))
            if (right - left).abs() >= 0.2
                && left.min(right) < 0.4
                && (left + right - 2.0 * middle).abs() < 0.25 =>
        {
            if right > left {
                Tile::SlopeUp
            } else {
                Tile::SlopeDown
            }
        }
        _ if min[1] < 0.2 && max[1] <= 0.4 && max[0] - min[0] >= 0.5 => Tile::Platform,
        _ => Tile::Solid,
    })
}

/// The cells of `bounds` whose middles are inside, with slopes along the upper edges.
pub fn polygon_cells(polygon: &[Point], bounds: CellRect) -> Vec<(Cell, Tile)> {
    let [min, max] = extent(polygon);
    let mut inside = BTreeSet::new();
    for row in (min[1] as i32).max(bounds.min.row)..=(max[1] as i32).min(bounds.max.row) {
        let y = f64::from(row) + 0.5 + SAMPLE_DROP;
        let mut crossings: Vec<f64> = edges(polygon).filter_map(|[a, b]| crossing(a, b, 1, y)).collect();
        crossings.sort_by(f64::total_cmp);
        for &[from, to] in crossings.as_chunks().0 {
            inside.extend(middles(from, to, bounds.min.col, bounds.max.col).map(|col| Cell::new(col, row)));
        }
    }
    with_slopes(&inside, edges(polygon), bounds)
}

/// The cells under a line that is walked on, and behind one that is steep.
pub fn line_cells(line: &[Point], bounds: CellRect) -> Vec<(Cell, Tile)> {
    let segments = || line.windows(2).map(|ends| [ends[0], ends[1]]);
    let mut cells = BTreeSet::new();
    for (index, [a, b]) in segments().enumerate() {
        if steepness(a, b) <= *SLOPE_RANGE.end() {
            for col in middles(a[0].min(b[0]), a[0].max(b[0]), bounds.min.col, bounds.max.col) {
                let row = crossing(a, b, 0, f64::from(col) + 0.5).map(first_row_under);
                // A diagonal of cells has gaps at its corners.
                let depth = if steepness(a, b) < *SLOPE_RANGE.start() { 1 } else { 2 };
                cells
                    .extend(row.into_iter().flat_map(|row| {
                        (0..depth).map(move |down| Cell::new(col, row.saturating_add(down)))
                    }));
            }
            continue;
        }
        // The wall is on the side that the line goes on to from its top.
        let (top, beyond) = if a[1] < b[1] { (a, index.checked_sub(1)) } else { (b, Some(index + 2)) };
        let foot_beyond = if a[1] < b[1] { Some(index + 2) } else { index.checked_sub(1) };
        let is_left = |other: Option<usize>| line.get(other?).map(|point| point[0] < top[0]);
        let is_on_left = is_left(beyond).or(is_left(foot_beyond).map(|floor| !floor)).unwrap_or(false);
        for row in middles(a[1].min(b[1]), a[1].max(b[1]), bounds.min.row, bounds.max.row) {
            let x = crossing(a, b, 1, f64::from(row) + 0.5);
            cells.extend(x.map(|x| Cell::new((x.round() as i32).saturating_sub(is_on_left.into()), row)));
        }
    }
    cells.retain(|&cell| bounds.contains(cell));
    with_slopes(&cells, segments(), bounds)
}

/// Each cell as a wall, or as a slope where it is a step in an edge that slants.
fn with_slopes(
    cells: &BTreeSet<Cell>,
    edges: impl Iterator<Item = [Point; 2]>,
    bounds: CellRect,
) -> Vec<(Cell, Tile)> {
    let mut tiles: std::collections::BTreeMap<_, _> = cells.iter().map(|&cell| (cell, Tile::Solid)).collect();
    for [a, b] in edges.filter(|&[a, b]| SLOPE_RANGE.contains(&steepness(a, b))) {
        let rises = (b[0] > a[0]) == (b[1] < a[1]);
        let (slope, downhill) = if rises { (Tile::SlopeUp, -1) } else { (Tile::SlopeDown, 1) };
        for col in middles(a[0].min(b[0]), a[0].max(b[0]), bounds.min.col, bounds.max.col) {
            let Some(y) = crossing(a, b, 0, f64::from(col) + 0.5) else { continue };
            let cell = Cell::new(col, first_row_under(y));
            if cells.contains(&cell)
                && !cells.contains(&cell.offset(0, -1))
                && !cells.contains(&cell.offset(downhill, 0))
            {
                tiles.insert(cell, slope);
            }
        }
    }
    tiles.into_iter().collect()
}

fn first_row_under(y: f64) -> i32 {
    (y - 0.5 - SAMPLE_DROP).ceil() as i32
}

/// The columns or rows from `first` to `last` whose middles lie between two lengths.
fn middles(from: f64, to: f64, first: i32, last: i32) -> std::ops::RangeInclusive<i32> {
    ((from - 0.5).ceil() as i32).max(first)..=((to - 1.5).ceil() as i32).min(last)
}

fn edges(polygon: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

fn steepness(a: Point, b: Point) -> f64 {
    ((b[1] - a[1]) / (b[0] - a[0])).abs()
}

/// Where on the other axis a segment passes `at` on `axis`.
fn crossing(a: Point, b: Point, axis: usize, at: f64) -> Option<f64> {
    let other = 1 - axis;
    ((a[axis] <= at) != (b[axis] <= at))
        .then(|| a[other] + (at - a[axis]) / (b[axis] - a[axis]) * (b[other] - a[other]))
}
