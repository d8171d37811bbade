//! The rise and fall of a jump, which is the same wherever it goes sideways.
//!
//! Rows and ys are counted from the grid line at or above the take-off. Tick 0 is the take-off. On each later
//! tick the body sweeps all the rows between its heights before and after.

use crate::geometry::{ceil, floor};
use crate::physics::{gravity_step, launch_speed};
use crate::tuning::PhysicsTuning;

/// The ticks from `start` up to but not including `end`.
#[derive(Clone, Copy, Default)]
pub struct TickSpan {
    pub start: u16,
    pub end: u16,
}

impl TickSpan {
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    /// What comes before `other`, and what comes after it.
    #[inline]
    fn without(self, other: Self) -> [Self; 2] {
        if other.is_empty() {
            return [self, Self::default()];
        }
        [Self { end: self.end.min(other.start), ..self }, Self { start: self.start.max(other.end), ..self }]
    }
}

/// For each row, the ticks on which an edge of the body is in that row or a higher one.
struct TicksByRow {
    highest_row: i32,
    spans: Vec<TickSpan>,
}

impl TicksByRow {
    /// `rows` has the edge's row on each tick.
    fn new(rows: &[i32]) -> Self {
        let highest_row = rows.iter().copied().min().unwrap_or(0);
        let top = rows.iter().position(|&row| row == highest_row).unwrap_or(0);
        let (mut start, mut end, mut spans) = (top, top, Vec::new());
        while start > 0 || end < rows.len() {
            let row = highest_row + spans.len() as i32;
            while start > 0 && rows[start - 1] <= row {
                start -= 1;
            }
            while end < rows.len() && rows[end] <= row {
                end += 1;
            }
            spans.push(TickSpan { start: start as u16, end: end as u16 });
        }
        Self { highest_row, spans }
    }

    #[inline]
    fn at_or_above(&self, row: i32) -> TickSpan {
        match usize::try_from(row - self.highest_row) {
            Ok(index) => self.spans.get(index).copied().unwrap_or(TickSpan { start: 0, end: u16::MAX }),
            Err(_) => TickSpan::default(),
        }
    }
}

pub struct VerticalArc {
    launch_speed: f32,
    /// The feet's y at take-off and after each tick.
    ys: Vec<f32>,
    /// The last tick that does not go down.
    apex: usize,
    head: TicksByRow,
    feet: TicksByRow,
    /// The first tick after which feet that are not rising are exactly on a grid line.
    first_on_line: u16,
}

impl VerticalArc {
    /// For a body that is `height` tall, from the y `start` until its feet are below the y `depth`.
    pub fn new(physics: &PhysicsTuning, rise: f32, start: f32, height: f32, depth: f32) -> Self {
        let launch_speed = launch_speed(physics, rise);
        let (mut y, mut speed, mut ys) = (start, -launch_speed, Vec::with_capacity(96));
        ys.push(y);
        while (speed <= 0.0 || y <= depth) && ys.len() < usize::from(u16::MAX - 1) {
            let (dy, after) = gravity_step(physics, speed, 1.0);
            (y, speed) = (y + dy, after);
            ys.push(y);
        }
        let before_and_after = || (0..ys.len()).map(|tick| (ys[tick.saturating_sub(1)], ys[tick]));
        let head: Vec<i32> = before_and_after().map(|(a, b)| floor(a.min(b) - height)).collect();
        let feet: Vec<i32> = before_and_after().map(|(a, b)| ceil(a.max(b)) - 1).collect();
        let apex = ys.windows(2).take_while(|pair| pair[1] <= pair[0]).count();
        let is_on_line = |&tick: &usize| ys[tick] >= ys[tick - 1] && ys[tick] == floor(ys[tick]) as f32;
        let first_on_line = (apex.max(1)..ys.len()).find(is_on_line).map_or(u16::MAX, |tick| tick as u16);
        Self {
            launch_speed,
            apex,
            head: TicksByRow::new(&head),
            feet: TicksByRow::new(&feet),
            first_on_line,
            ys,
        }
    }

    pub fn goes_below(&self, y: f32) -> bool {
        self.ys.last().is_some_and(|&last| last > y)
    }

    /// The first tick on which falling feet are down to `y`, if they ever get above it.
    pub fn ticks_to(&self, y: f32) -> Option<u16> {
        let above = self.ys[self.apex..].partition_point(|&feet| feet < y);
        (above > 0 && self.goes_below(y)).then_some((self.apex + above) as u16)
    }
}

/// An arc that is cut short by a landing.
#[derive(Clone, Copy)]
pub struct Flight<'a> {
    pub arc: &'a VerticalArc,
    pub ticks: u16,
    pub end_y: f32,
    /// The row that the feet end in.
    pub end_row: i32,
}

impl Flight<'_> {
    pub fn launch_speed(&self) -> f32 {
        self.arc.launch_speed
    }

    /// The feet's y after a tick.
    #[inline]
    pub fn y_after(&self, tick: u16) -> f32 {
        if tick == self.ticks { self.end_y } else { self.arc.ys[usize::from(tick)] }
    }

    /// Every row that the body is ever in.
    pub fn rows(&self) -> std::ops::RangeInclusive<i32> {
        self.arc.head.highest_row..=self.end_row.max(ceil(self.arc.ys[0]) - 1)
    }

    /// The greatest share of its time after which the feet of this flight, or of any lower one, fall out of a row.
    #[inline]
    pub fn fall_share(&self, row: i32) -> f32 {
        let tick = self.feet_at_or_above(row).end.max(self.arc.apex as u16);
        // A lower flight may gain this much by being rounded to ticks.
        (f32::from(tick) + 2.0) / f32::from(self.ticks)
    }

    /// Whether the feet could land early on a floor that they never enter, by stopping exactly level with it.
    pub fn pauses_on_grid_line(&self) -> bool {
        self.arc.first_on_line < self.ticks
    }

    /// The ticks on which the body is partly in a row from `top` down, and partly in one from `bottom` up.
    #[inline]
    pub fn ticks_in_rows(&self, top: i32, bottom: i32) -> [TickSpan; 2] {
        let head = self.arc.head.at_or_above(bottom);
        TickSpan { end: head.end.min(self.ticks + 1), ..head }.without(self.feet_at_or_above(top - 1))
    }

    #[inline]
    pub fn ticks_with_feet_in(&self, row: i32) -> [TickSpan; 2] {
        self.feet_at_or_above(row).without(self.feet_at_or_above(row - 1))
    }

    #[inline]
    fn feet_at_or_above(&self, row: i32) -> TickSpan {
        let span = self.arc.feet.at_or_above(row);
        if row < self.end_row {
            return span;
        }
        // The landing stops the last tick's fall.
        TickSpan { start: if span.is_empty() { self.ticks } else { span.start }, end: self.ticks + 1 }
    }
}

/// The same answer as [`VerticalArc::ticks_to`] for a take-off at 0, with nothing kept.
pub fn ticks_in_air(physics: &PhysicsTuning, rise: f32, drop: f32) -> Option<u16> {
    let (mut y, mut speed) = (0.0, -launch_speed(physics, rise));
    for tick in 1..u16::MAX {
        let (dy, after) = gravity_step(physics, speed, 1.0);
        if dy > 0.0 && y + dy >= drop {
            return (y < drop).then_some(tick);
        }
        (y, speed) = (y + dy, after);
    }
    None
}
