//! Cells, boxes and ticks. Lengths are in tiles, x runs right and y runs down.

use std::fmt;

pub use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: f32 = 60.0;
/// Seconds in one tick.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND;

/// Bodies' positions and sizes are whole multiples of this. Sums of such numbers are exact in an `f32`
/// across the largest room, so collision needs no tolerances and an arc is the same wherever it starts.
pub const GRAIN: f32 = 1.0 / 8192.0;

/// A body's eye is this share of its height above its feet.
pub const EYE_LEVEL: f32 = 0.8;

/// The nearest multiple of [`GRAIN`].
pub fn to_grain(length: f32) -> f32 {
    (length / GRAIN + 0.5f32.copysign(length)) as i32 as f32 * GRAIN
}

pub fn point_to_grain(point: Vec2) -> Vec2 {
    vec2(to_grain(point.x), to_grain(point.y))
}

/// The nearest whole number of ticks.
pub fn to_ticks(seconds: f32) -> u32 {
    // `round` is a library call on baseline x86-64.
    (f64::from(seconds * TICKS_PER_SECOND) + 0.5) as u32
}

/// `f32::floor` is a library call on baseline x86-64, and this runs in every collision test.
pub fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(value < truncated as f32))
}

pub fn ceil(value: f32) -> i32 {
    floor(-value).saturating_neg()
}

/// `from`, moved toward `to` by at most `step`.
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    from + (to - from).clamp(-step, step)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Cell {
    pub col: i32,
    pub row: i32,
}

impl Cell {
    pub const fn new(col: i32, row: i32) -> Self {
        Self { col, row }
    }

    pub fn containing(point: Vec2) -> Self {
        Self::new(floor(point.x), floor(point.y))
    }

    /// The cell of a body whose feet are at `feet`: on a floor, the cell above that floor.
    pub fn of_feet(feet: Vec2) -> Self {
        Self::new(floor(feet.x), ceil(feet.y).saturating_sub(1))
    }

    /// Where a glyph in this cell stands.
    pub fn feet(self) -> Vec2 {
        vec2(self.col as f32 + 0.5, self.row as f32 + 1.0)
    }

    pub fn centre(self) -> Vec2 {
        vec2(self.col as f32 + 0.5, self.row as f32 + 0.5)
    }

    pub fn offset(self, cols: i32, rows: i32) -> Self {
        Self::new(self.col + cols, self.row + rows)
    }

    pub fn bounds(self) -> Aabb {
        let min = vec2(self.col as f32, self.row as f32);
        Aabb { min, max: min + Vec2::ONE }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.col, self.row)
    }
}

/// A block of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct CellRect {
    pub min: Cell,
    pub max: Cell,
}

impl CellRect {
    pub fn spanning(a: Cell, b: Cell) -> Self {
        let min = Cell::new(a.col.min(b.col), a.row.min(b.row));
        Self { min, max: Cell::new(a.col.max(b.col), a.row.max(b.row)) }
    }

    pub fn around(cell: Cell, cols: i32, rows: i32) -> Self {
        Self { min: cell.offset(-cols, -rows), max: cell.offset(cols, rows) }
    }

    pub fn including(self, cell: Cell) -> Self {
        Self { min: Self::spanning(self.min, cell).min, max: Self::spanning(self.max, cell).max }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.min.col..=self.max.col).contains(&cell.col) && (self.min.row..=self.max.row).contains(&cell.row)
    }

    pub fn bounds(self) -> Aabb {
        Aabb { min: self.min.bounds().min, max: self.max.bounds().max }
    }

    /// How many cells it has.
    pub fn count(self) -> usize {
        let length = |first: i32, last: i32| (i64::from(last) - i64::from(first) + 1).max(0) as usize;
        length(self.min.col, self.max.col) * length(self.min.row, self.max.row)
    }

    /// The cell's position among [`cells`](Self::cells), if it is one of them.
    pub fn index(self, cell: Cell) -> Option<usize> {
        let width = self.max.col - self.min.col + 1;
        self.contains(cell).then(|| ((cell.row - self.min.row) * width + cell.col - self.min.col) as usize)
    }

    /// The part that is also in `other`; it has no cells if the two are apart.
    pub fn clipped_to(self, other: Self) -> Self {
        Self { min: Self::spanning(self.min, other.min).max, max: Self::spanning(self.max, other.max).min }
    }

    /// Row by row, from the top left.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.min.row..=self.max.row)
            .flat_map(move |row| (self.min.col..=self.max.col).map(move |col| Cell::new(col, row)))
    }
}

/// An upright box. Boxes that only touch do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    /// The box of a body with the middle of its feet at `feet`.
    pub fn standing(feet: Vec2, size: Vec2) -> Self {
        Self { min: vec2(feet.x - size.x / 2.0, feet.y - size.y), max: vec2(feet.x + size.x / 2.0, feet.y) }
    }

    /// The box round a body that moves its feet from `a` to `b`.
    pub fn swept(a: Vec2, b: Vec2, size: Vec2) -> Self {
        Self { min: Self::standing(a.min(b), size).min, max: Self::standing(a.max(b), size).max }
    }

    /// The smallest box that holds all the points.
    #[inline]
    pub fn around(points: &[Vec2]) -> Self {
        let widen = |Self { min, max }, &point: &Vec2| Self {
            min: Vec2::select(point.cmplt(min), point, min),
            max: Vec2::select(point.cmpgt(max), point, max),
        };
        points.iter().fold(Self { min: Vec2::MAX, max: Vec2::MIN }, widen)
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The cells that the box overlaps.
    pub fn cells(self) -> CellRect {
        let max = Cell::new(ceil(self.max.x) - 1, ceil(self.max.y) - 1);
        CellRect { min: Cell::containing(self.min), max }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Facing {
    Left,
    #[default]
    Right,
}

impl Facing {
    /// -1 for left, 1 for right.
    pub fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    pub fn reversed(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// The way that `dx` points; unchanged if it is zero.
    pub fn toward(self, dx: f32) -> Self {
        if dx < 0.0 {
            Self::Left
        } else if dx > 0.0 {
            Self::Right
        } else {
            self
        }
    }
}
