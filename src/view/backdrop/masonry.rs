//! Broken walls with arched openings, laid course by course.

use super::grown::ivy;
use super::{STRIP_WIDTH, StripBuilder, tone};
use crate::geometry::{Vec2, ceil, floor, vec2};
use crate::view::chance::{ArtSeed, smooth};

/// The haze hides the bricks of a layer that is less near than this.
const BRICKS_SHOW: f32 = 0.4;

/// A wall's plan, in tiles.
#[derive(Clone, Copy)]
struct ArchedWall {
    seed: ArtSeed,
    course: f32,
    bay: f32,
    /// Courses from one floor to the next, and from a floor up to the sill.
    storey: i32,
    sill: i32,
    /// Half the width of an opening.
    span: f32,
    /// 0 for a round arch; more moves each side's centre across, and makes a pointed one.
    point: f32,
    /// The height that the wall would have if it were whole.
    height: f32,
    density: f32,
}

pub(super) fn arches(plot: &mut StripBuilder) {
    let size = plot.size;
    let plan = ArchedWall {
        seed: plot.seed,
        course: 0.5 * size,
        bay: 6.5 * size,
        storey: 16,
        sill: 0,
        span: 2.45 * size,
        point: 0.0,
        height: plot.height * 0.85,
        density: plot.density,
    };
    plan.build(plot);
    plot.ground(0.5);
}

pub(super) fn wall(plot: &mut StripBuilder) {
    let size = plot.size;
    let plan = ArchedWall {
        seed: plot.seed,
        course: 0.5 * size,
        bay: 6.0 * size,
        storey: 18,
        sill: 7,
        span: 1.35 * size,
        point: 1.3 * size,
        height: plot.height * 1.05,
        density: plot.density,
    };
    plan.build(plot);
    plot.ground(0.8);
}

impl ArchedWall {
    /// How high the wall still stands.
    fn top(self, x: f32) -> f32 {
        let standing = smooth((self.seed.noise(x / (self.bay * 1.5)) + 0.5 * self.density - 0.68) * 2.2);
        let ragged = self.seed.with(1).noise(x * 0.3 / self.course) * self.course * 4.0;
        self.height * (0.08 + 0.92 * standing) + ragged
    }

    fn radius(self) -> f32 {
        self.span + self.point
    }

    /// The height above a floor at which the arch begins to curve.
    fn spring(self) -> f32 {
        (self.storey - 3) as f32 * self.course - (self.radius().powi(2) - self.point.powi(2)).sqrt()
    }

    /// Half the opening's width in a course of the storey.
    fn opening(self, course: i32) -> f32 {
        let above = (course as f32 * self.course - self.spring()).max(0.0);
        let half = (self.radius().powi(2) - above * above).max(0.0).sqrt() - self.point;
        if course < self.sill { 0.0 } else { half.max(0.0) }
    }

    fn build(self, plot: &mut StripBuilder) {
        let courses = ceil(self.height / self.course) + 4;
        for bay in ceil(plot.left / self.bay)..ceil((plot.left + STRIP_WIDTH) / self.bay) {
            let middle = bay as f32 * self.bay;
            for course in -3..courses {
                let open = self.opening(course.max(0) % self.storey);
                self.lay(plot, course, middle - self.bay / 2.0, middle - open);
                self.lay(plot, course, middle + open, middle + self.bay / 2.0);
            }
            for storey in 0..=courses / self.storey {
                self.frame(plot, vec2(middle, -(storey * self.storey) as f32 * self.course));
            }
        }
    }

    /// One course between two x.
    fn lay(self, plot: &mut StripBuilder, course: i32, from: f32, to: f32) {
        let length = self.course * 2.1;
        let row = self.seed.with(course);
        let joint =
            |index: i32| (index as f32 + (course & 1) as f32 * 0.5 + row.with(index).value() * 0.3) * length;
        let (bottom, top) = (-course as f32 * self.course, -(course + 1) as f32 * self.course);
        let is_cornice = course % self.storey == self.storey - 1;
        let mut run: Option<(f32, f32)> = None;
        for index in floor(from / length) - 1..=floor(to / length) {
            let (left, right) = (joint(index).max(from), joint(index + 1).min(to));
            let middle = (joint(index) + joint(index + 1)) / 2.0;
            // A sliver beside an opening needs a good deal of wall above it, or it would stand alone.
            let burden = if right - left < self.course && self.opening(course.max(0) % self.storey) > 0.0 {
                5.0
            } else {
                0.0
            };
            let headroom = self.top(middle) + top - burden * self.course;
            if left >= right {
                continue;
            } else if headroom < 0.0 {
                lay_run(plot, run.take(), top, bottom);
                continue;
            }
            run = Some((run.map_or(left, |(start, _)| start), right));
            let mut dice = row.with(index).with(1).dice();
            let plastered = self.seed.with(2).noise_2d(vec2(middle, top) * 0.3) > 0.42 + 0.3 * plot.nearness;
            if is_cornice || (!plastered && plot.nearness > BRICKS_SHOW && dice.chance(0.85)) {
                let light = if is_cornice { 1.0 } else { dice.range(-0.2, 0.8) };
                let ink = tone(1.0 + light * 0.16 * plot.nearness, 0.6 + light * 0.2);
                let gap = Vec2::splat(self.course * 0.06);
                let corners = [
                    vec2(left, top) + gap,
                    vec2(right - gap.x, top + gap.y),
                    vec2(right, bottom) - gap,
                    vec2(left + gap.x, bottom - gap.y),
                ];
                plot.sheet.details.polygon(corners.map(|at| at + dice.offset(self.course * 0.04)), ink);
            }
            if (headroom < self.course || is_cornice) && dice.chance(0.3) {
                ivy(plot, vec2((left + right) / 2.0, top), dice.range(1.5, 7.0) * self.course);
            }
        }
        lay_run(plot, run, top, bottom);
    }

    /// The dressed stones round one opening.
    fn frame(self, plot: &mut StripBuilder, floor: Vec2) {
        let depth = self.course * 1.25;
        let sweep = (self.point / self.radius()).acos();
        let stands = |at: Vec2| self.top(at.x) > -at.y;
        for side in [-1.0, 1.0] {
            let centre = floor + vec2(-side * self.point, -self.spring());
            let edge = |turn: f32, out: f32| {
                let unit = Vec2::from_angle(turn * sweep);
                centre + vec2(side * unit.x, -unit.y) * (self.radius() + out)
            };
            // An arch outlives its wall for a few stones, and then breaks off.
            let springs = stands(edge(0.0, depth));
            for stone in 0..7 {
                let (from, to) = (stone as f32 / 7.0, (stone + 1) as f32 / 7.0);
                if !springs || !stands(edge(from, 0.0).lerp(edge(0.0, depth), 0.55)) {
                    break;
                }
                let out = depth * plot.dice.range(0.8, 1.15);
                let wedge = |gap: f32| {
                    [
                        edge(from + gap, -0.08),
                        edge(from + gap, out),
                        edge(to - gap, out),
                        edge(to - gap, -0.08),
                    ]
                };
                plot.sheet.shapes.polygon(wedge(0.0), tone(1.0, 0.5));
                plot.sheet.details.polygon(wedge(0.0), tone(1.0, 0.45));
                let light = plot.dice.range(0.5, 1.2);
                plot.sheet
                    .details
                    .polygon(wedge(0.008), tone(1.0 + light * 0.2 * plot.nearness, 0.66 + light * 0.2));
            }
            if springs {
                let corbel = edge(0.0, 0.0);
                let (min, max) = (
                    corbel - Vec2::X * side * self.course * 0.45,
                    corbel + vec2(side * depth, self.course * 0.6),
                );
                plot.sheet.shapes.rect(min, max, tone(1.0, 0.85));
                plot.sheet.details.rect(min, max, tone(1.0 + 0.2 * plot.nearness, 0.85));
            }
        }
        if self.point > 0.0 && stands(floor - Vec2::Y * self.storey as f32 * self.course) {
            self.tracery(plot, floor);
        }
    }

    /// A mullion that forks into two lancets.
    fn tracery(self, plot: &mut StripBuilder, floor: Vec2) {
        let (ink, width) = (tone(1.0, 0.75), self.course * 0.3);
        let spring = floor - Vec2::Y * self.spring();
        plot.sheet.shapes.line(floor - Vec2::Y * self.sill as f32 * self.course, spring, width, ink);
        for side in [-1.0, 1.0] {
            let at = |step: u8| {
                let unit = Vec2::from_angle(f32::from(step) * 0.125);
                spring + vec2(side * (1.0 - unit.x), -unit.y) * self.radius()
            };
            plot.sheet.shapes.ribbon(&[0, 1, 2, 3, 4, 5, 6].map(at), |_| width, ink);
        }
    }
}

fn lay_run(plot: &mut StripBuilder, run: Option<(f32, f32)>, top: f32, bottom: f32) {
    if let Some((left, right)) = run {
        // Runs overlap by a hair, because their corners do not meet and would leave pinholes.
        plot.sheet.shapes.rect(vec2(left - 0.005, top), vec2(right + 0.005, bottom + 0.005), tone(1.0, 0.52));
    }
}
