//! The one ray caster. It crosses open space by the cells' clearance and never hops over a wall.
//!
//! A ray that runs exactly along a grid line or through a grid corner is walked twice, a hair to each
//! side, and gets as far as the better of the two. So it may graze a wall, but cannot slip between two.

use glam::DVec2;

use crate::geometry::{Cell, Vec2};
use crate::level::{Terrain, Tile};

/// A point no deeper than this under a slope's surface is on it.
const SURFACE_EPSILON: f64 = 1e-9;

/// The line that a wall's face lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WallFaceLine {
    /// At this x.
    Vertical(i32),
    /// At this y.
    Horizontal(i32),
    /// `/`, where x + y is this.
    Rising(i32),
    /// `\`, where y - x is this.
    Falling(i32),
    /// The ray starts in the wall, or on it and heading in.
    Inside,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct RayHit {
    /// The share of the ray that is in the open.
    pub fraction: f64,
    pub face: WallFaceLine,
}

/// Casts rays from one point, and counts the cells that it reads.
pub(super) struct RayCaster<'a> {
    terrain: &'a Terrain,
    origin: DVec2,
    /// Halvings toward a slope's surface. They place a hit, and never decide whether there is one.
    refine_steps: u32,
    /// Nearly every ray starts in the same cell, so it is read once.
    first: Option<(Cell, (Tile, u8))>,
    pub probes: u32,
}

impl<'a> RayCaster<'a> {
    pub fn new(terrain: &'a Terrain, origin: Vec2, refine_steps: u32) -> Self {
        Self { terrain, origin: origin.as_dvec2(), refine_steps, first: None, probes: 0 }
    }

    /// The first wall on the way to `target`.
    pub fn cast(&mut self, target: DVec2) -> Option<RayHit> {
        self.cast_beyond(target, 0.0)
    }

    /// The same, for a ray of which the first `clear` share is known to meet no wall.
    pub fn cast_beyond(&mut self, target: DVec2, clear: f64) -> Option<RayHit> {
        let delta = target - self.origin;
        if !delta.is_finite() {
            return Some(RayHit { fraction: 0.0, face: WallFaceLine::Inside });
        }
        let mut ray = Ray { origin: self.origin, delta, bias: 1.0, used_bias: false };
        let hit = self.walk(&mut ray, clear)?;
        if !ray.used_bias {
            return Some(hit);
        }
        let other = self.walk(&mut Ray { bias: -1.0, ..ray }, clear)?;
        Some(if other.fraction > hit.fraction { other } else { hit })
    }

    fn read(&mut self, cell: Cell) -> (Tile, u8) {
        self.probes += 1;
        self.terrain.probe(cell)
    }

    /// The cell to walk on from, and what is in it.
    fn start(&mut self, ray: &mut Ray, clear: f64) -> (Cell, (Tile, u8)) {
        let cell = ray.cell_at(0.0);
        let first @ (_, (_, clearance)) = match self.first {
            Some(first) if first.0 == cell => first,
            _ => (cell, self.read(cell)),
        };
        self.first = Some(first);
        if clear * ray.delta.abs().max_element() <= f64::from(clearance) {
            return first;
        }
        // In a slope's cell, what counts is the side that the ray came in by.
        let later = ray.cell_at(clear);
        let contents = self.read(later);
        if contents.0.has_wall() { first } else { (later, contents) }
    }

    fn walk(&mut self, ray: &mut Ray, clear: f64) -> Option<RayHit> {
        let (mut cell, (mut tile, mut clearance)) = self.start(ray, clear);
        let mut entry = RayHit { fraction: 0.0, face: WallFaceLine::Inside };
        while tile != Tile::Solid {
            let (exit, next) = ray.leave(cell, i32::from(clearance.max(1)) - 1);
            let slope = SlopeCell { cell, rising: tile == Tile::SlopeUp };
            if tile.is_slope()
                && let Some(hit) = self.hit_slope(ray, slope, entry, exit)
            {
                return Some(hit);
            }
            if exit.fraction >= 1.0 {
                return None;
            }
            (entry, cell) = (exit, next);
            (tile, clearance) = self.read(cell);
        }
        Some(entry)
    }

    /// Whether the ray is stopped is decided by the sides that it comes and goes by, which rounding cannot blur.
    fn hit_slope(&self, ray: &Ray, slope: SlopeCell, entry: RayHit, exit: RayHit) -> Option<RayHit> {
        let depth = |fraction: f64| slope.depth(ray.origin + ray.delta * fraction);
        let is_under = |fraction: f64| depth(fraction) > SURFACE_EPSILON;
        if slope.is_walled(entry.face) || (entry.face == WallFaceLine::Inside && is_under(0.0)) {
            return Some(entry);
        }
        let stopped = if exit.fraction >= 1.0 { is_under(1.0) } else { slope.is_walled(exit.face) };
        if !stopped {
            return None;
        }
        let (mut open, end) = (entry.fraction, exit.fraction.min(1.0));
        let (mut step, mut descent) = (end - open, depth(end) - depth(open));
        let mut headroom = SURFACE_EPSILON - depth(open);
        for _ in 0..self.refine_steps {
            (step, descent) = (step / 2.0, descent / 2.0);
            // A branch here would be mispredicted half of the time.
            let goes_on = f64::from(u8::from(descent <= headroom));
            (open, headroom) = (open + goes_on * step, headroom - goes_on * descent);
        }
        Some(RayHit { fraction: open, face: slope.face() })
    }
}

#[derive(Clone, Copy)]
struct Ray {
    origin: DVec2,
    delta: DVec2,
    /// 1 to pass a hair to the right of the true line (on the screen), -1 to the left.
    bias: f64,
    /// Whether the bias has decided anything.
    used_bias: bool,
}

impl Ray {
    fn cell_at(&mut self, fraction: f64) -> Cell {
        let (origin, delta) = (self.origin + self.delta * fraction, self.delta);
        let col = if delta.x == 0.0 { self.col_at(origin.x) } else { index(origin.x, delta.x > 0.0).0 };
        let row = if delta.y == 0.0 { self.row_at(origin.y) } else { index(origin.y, delta.y > 0.0).0 };
        Cell::new(col, row)
    }

    fn col_at(&mut self, x: f64) -> i32 {
        let (col, on_line) = index(x, self.bias * self.delta.y < 0.0);
        self.used_bias |= on_line;
        col
    }

    fn row_at(&mut self, y: f64) -> i32 {
        let (row, on_line) = index(y, self.bias * self.delta.x > 0.0);
        self.used_bias |= on_line;
        row
    }

    /// Where the ray leaves the square that reaches `reach` cells round `cell`, and the cell it enters.
    #[inline]
    fn leave(&mut self, cell: Cell, reach: i32) -> (RayHit, Cell) {
        let (origin, delta) = (self.origin, self.delta);
        let side = |at: i32, direction: f64| if direction > 0.0 { at + reach + 1 } else { at - reach };
        let (x, y) = (side(cell.col, delta.x), side(cell.row, delta.y));
        let gap = DVec2::new(f64::from(x), f64::from(y)) - origin;
        // Cross-multiplied, these say which side comes first without a division.
        let (to_x, to_y) = ((gap.x * delta.y).abs(), (gap.y * delta.x).abs());
        self.used_bias |= to_x == to_y;
        if to_x < to_y || (to_x == to_y && (delta.y == 0.0 || self.bias * delta.x * delta.y < 0.0)) {
            let row = if reach == 0 { cell.row } else { self.row_at(origin.y + delta.y * gap.x / delta.x) };
            let col = if delta.x < 0.0 { x - 1 } else { x };
            let next = Cell::new(col, row.clamp(cell.row - reach, cell.row + reach));
            let fraction = if delta.x == 0.0 { f64::INFINITY } else { gap.x / delta.x };
            (RayHit { fraction, face: WallFaceLine::Vertical(x) }, next)
        } else {
            let col = if reach == 0 { cell.col } else { self.col_at(origin.x + delta.x * gap.y / delta.y) };
            let row = if delta.y < 0.0 { y - 1 } else { y };
            let next = Cell::new(col.clamp(cell.col - reach, cell.col + reach), row);
            (RayHit { fraction: gap.y / delta.y, face: WallFaceLine::Horizontal(y) }, next)
        }
    }
}

/// The column or row at `value`, and whether `value` is on a grid line. There, `higher` picks the side.
#[inline]
fn index(value: f64, higher: bool) -> (i32, bool) {
    let whole = value as i32;
    let on_line = value == f64::from(whole);
    (whole.saturating_sub(i32::from(value < f64::from(whole) || (on_line && !higher))), on_line)
}

#[derive(Clone, Copy)]
struct SlopeCell {
    cell: Cell,
    rising: bool,
}

impl SlopeCell {
    fn face(self) -> WallFaceLine {
        let Cell { col, row } = self.cell;
        if self.rising { WallFaceLine::Rising(col + row + 1) } else { WallFaceLine::Falling(row - col) }
    }

    /// How far below the diagonal a point is.
    fn depth(self, point: DVec2) -> f64 {
        let (x, y) = (point.x - f64::from(self.cell.col), point.y - f64::from(self.cell.row));
        if self.rising { x + y - 1.0 } else { y - x }
    }

    /// Whether this side of the cell is the slope's underside or its back.
    fn is_walled(self, side: WallFaceLine) -> bool {
        let back = if self.rising { self.cell.col + 1 } else { self.cell.col };
        side == WallFaceLine::Horizontal(self.cell.row + 1) || side == WallFaceLine::Vertical(back)
    }
}
