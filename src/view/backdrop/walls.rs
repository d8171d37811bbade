//! Broken walls with arched openings, built from rows of bricks.

use super::nature::ivy;
use super::{BackdropStripBuilder, STRIP_WIDTH, tone};
use crate::geometry::{Vec2, ceil, floor, vec2};
use crate::view::draw::{ArtSeed, rect_corners, smoothstep};

/// The haze hides the bricks of a layer that is less near than this.
const BRICKS_SHOW: f32 = 0.4;

/// A wall's plan, in tiles.
#[derive(Clone, Copy)]
struct ArchedWall {
    seed: ArtSeed,
    /// The height of a row of bricks.
    row: f32,
    /// From one opening to the next.
    spacing: f32,
    /// Rows from one floor to the next, and from a floor up to the sill.
    floor_rows: i32,
    sill: i32,
    /// Half the width of an opening.
    span: f32,
    /// 0 for a round arch; more moves each side's centre across, and makes a pointed one.
    point: f32,
    /// The height that the wall would have if it were whole.
    height: f32,
    density: f32,
}

pub(super) fn arches(strip: &mut BackdropStripBuilder) {
    let BackdropStripBuilder { seed, size, density, .. } = *strip;
    let (row, spacing, span, height) = (0.5 * size, 6.5 * size, 2.45 * size, strip.height * 0.85);
    let plan = ArchedWall { seed, row, spacing, floor_rows: 16, sill: 0, span, point: 0.0, height, density };
    plan.build(strip);
    strip.ground(0.5);
}

pub(super) fn wall(strip: &mut BackdropStripBuilder) {
    let BackdropStripBuilder { seed, size, density, .. } = *strip;
    let (row, spacing, height) = (0.5 * size, 6.0 * size, strip.height * 1.05);
    let (span, point) = (1.35 * size, 1.3 * size);
    ArchedWall { seed, row, spacing, floor_rows: 18, sill: 7, span, point, height, density }.build(strip);
    strip.ground(0.8);
}

impl ArchedWall {
    /// How high the wall still stands.
    fn top(self, x: f32) -> f32 {
        let whole = smoothstep((self.seed.noise(x / (self.spacing * 1.5)) + 0.5 * self.density - 0.68) * 2.2);
        let ragged = self.seed.with(1).noise(x * 0.3 / self.row) * self.row * 4.0;
        self.height * (0.08 + 0.92 * whole) + ragged
    }

    fn radius(self) -> f32 {
        self.span + self.point
    }

    /// The height above a floor at which the arch begins to curve.
    fn arch_base(self) -> f32 {
        (self.floor_rows - 3) as f32 * self.row - (self.radius().powi(2) - self.point.powi(2)).sqrt()
    }

    /// Half the opening's width in a row of a storey.
    fn opening(self, row: i32) -> f32 {
        let above = (row as f32 * self.row - self.arch_base()).max(0.0);
        let half = (self.radius().powi(2) - above * above).max(0.0).sqrt() - self.point;
        if row < self.sill { 0.0 } else { half.max(0.0) }
    }

    fn build(self, strip: &mut BackdropStripBuilder) {
        let rows = ceil(self.height / self.row) + 4;
        for bay in ceil(strip.left / self.spacing)..ceil((strip.left + STRIP_WIDTH) / self.spacing) {
            let middle = bay as f32 * self.spacing;
            for row in -3..rows {
                let open = self.opening(row.max(0) % self.floor_rows);
                self.paint_row(strip, row, middle - self.spacing / 2.0, middle - open);
                self.paint_row(strip, row, middle + open, middle + self.spacing / 2.0);
            }
            for storey in 0..=rows / self.floor_rows {
                self.paint_arch(strip, vec2(middle, -(storey * self.floor_rows) as f32 * self.row));
            }
        }
    }

    /// One row of bricks between two x.
    fn paint_row(self, strip: &mut BackdropStripBuilder, row: i32, from: f32, to: f32) {
        let length = self.row * 2.1;
        let row_seed = self.seed.with(row);
        let stagger = (row & 1) as f32 * 0.5;
        let joint = |index: i32| (index as f32 + stagger + row_seed.with(index).value() * 0.3) * length;
        let (bottom, top) = (-row as f32 * self.row, -(row + 1) as f32 * self.row);
        let is_ledge = row % self.floor_rows == self.floor_rows - 1;
        let mut run: Option<(f32, f32)> = None;
        for index in floor(from / length) - 1..=floor(to / length) {
            let (left, right) = (joint(index).max(from), joint(index + 1).min(to));
            let middle = (joint(index) + joint(index + 1)) / 2.0;
            // A sliver beside an opening needs a good deal of wall above it, or it would stand alone.
            let is_sliver = right - left < self.row && self.opening(row.max(0) % self.floor_rows) > 0.0;
            let headroom = self.top(middle) + top - if is_sliver { 5.0 * self.row } else { 0.0 };
            if left >= right {
                continue;
            } else if headroom < 0.0 {
                paint_run(strip, run.take(), top, bottom);
                continue;
            }
            run = Some((run.map_or(left, |(start, _)| start), right));
            let mut rng = row_seed.with(index).with(1).rng();
            let plastered = self.seed.with(2).noise_2d(vec2(middle, top) * 0.3) > 0.42 + 0.3 * strip.nearness;
            if is_ledge || (!plastered && strip.nearness > BRICKS_SHOW && rng.chance(0.85)) {
                let light = if is_ledge { 1.0 } else { rng.range(-0.2, 0.8) };
                let fill = tone(1.0 + light * 0.16 * strip.nearness, 0.6 + light * 0.2);
                let gap = Vec2::splat(self.row * 0.06);
                let corners = rect_corners(vec2(left, top) + gap, vec2(right, bottom) - gap);
                strip.details.polygon(corners.map(|at| at + rng.offset(self.row * 0.04)), fill);
            }
            if (headroom < self.row || is_ledge) && rng.chance(0.3) {
                ivy(strip, vec2((left + right) / 2.0, top), rng.range(1.5, 7.0) * self.row);
            }
        }
        paint_run(strip, run, top, bottom);
    }

    /// The arch of stones round one opening.
    fn paint_arch(self, strip: &mut BackdropStripBuilder, floor: Vec2) {
        let depth = self.row * 1.25;
        let sweep = (self.point / self.radius()).acos();
        let stands = |at: Vec2| self.top(at.x) > -at.y;
        for side in [-1.0, 1.0] {
            let centre = floor + vec2(-side * self.point, -self.arch_base());
            let edge = |turn: f32, out: f32| {
                let unit = Vec2::from_angle(turn * sweep);
                centre + vec2(side * unit.x, -unit.y) * (self.radius() + out)
            };
            // An arch outlives its wall for a few stones, and then breaks off.
            let has_base = stands(edge(0.0, depth));
            for stone in 0..7 {
                let (from, to) = (stone as f32 / 7.0, (stone + 1) as f32 / 7.0);
                if !has_base || !stands(edge(from, 0.0).lerp(edge(0.0, depth), 0.55)) {
                    break;
                }
                let out = depth * strip.rng.range(0.8, 1.15);
                let wedge = |gap: f32| {
                    let (from, to) = (from + gap, to - gap);
                    [edge(from, -0.08), edge(from, out), edge(to, out), edge(to, -0.08)]
                };
                strip.shapes.polygon(wedge(0.0), tone(1.0, 0.5));
                strip.details.polygon(wedge(0.0), tone(1.0, 0.45));
                let light = strip.rng.range(0.5, 1.2);
                let face = tone(1.0 + light * 0.2 * strip.nearness, 0.66 + light * 0.2);
                strip.details.polygon(wedge(0.008), face);
            }
            if has_base {
                let min = edge(0.0, 0.0) - Vec2::X * side * self.row * 0.45;
                let max = edge(0.0, 0.0) + vec2(side * depth, self.row * 0.6);
                strip.shapes.rect(min, max, tone(1.0, 0.85));
                strip.details.rect(min, max, tone(1.0 + 0.2 * strip.nearness, 0.85));
            }
        }
        if self.point > 0.0 && stands(floor - Vec2::Y * self.floor_rows as f32 * self.row) {
            self.paint_window_bars(strip, floor);
        }
    }

    /// A window's upright bar, which forks into two pointed arches.
    fn paint_window_bars(self, strip: &mut BackdropStripBuilder, floor: Vec2) {
        let (fill, width) = (tone(1.0, 0.75), self.row * 0.3);
        let arch_base = floor - Vec2::Y * self.arch_base();
        strip.shapes.line(floor - Vec2::Y * self.sill as f32 * self.row, arch_base, width, fill);
        for side in [-1.0, 1.0] {
            let at = |step: u8| {
                let unit = Vec2::from_angle(f32::from(step) * 0.125);
                arch_base + vec2(side * (1.0 - unit.x), -unit.y) * self.radius()
            };
            strip.shapes.ribbon(&[0, 1, 2, 3, 4, 5, 6].map(at), |_| width, fill);
        }
    }
}

fn paint_run(strip: &mut BackdropStripBuilder, run: Option<(f32, f32)>, top: f32, bottom: f32) {
    if let Some((left, right)) = run {
        // Runs overlap by a hair, because their corners do not meet and would leave pinholes.
        strip.shapes.rect(vec2(left - 0.005, top), vec2(right + 0.005, bottom + 0.005), tone(1.0, 0.52));
    }
}
