//! The apex jump solver.
//!
//! An apex gives the launch speed, and the discrete step then gives the feet's height on every tick and
//! the whole number of ticks in the air. That leaves one unknown, the delay before moving sideways, which
//! the obstacles on the way decide. The real step then flies the jump, as proof.

mod airspace;
mod cell_bits;
mod delay;
mod heave;
mod proofs;

use rustc_hash::FxHashMap;

use super::{Flight, Space, fits, launch_speed};
use crate::geometry::{Aabb, Vec2, ceil, floor};
use crate::tuning::PhysicsTuning;
use airspace::Airspace;
use cell_bits::{CellBits, Row};
use delay::Delays;
use heave::{Heave, ticks_in_air};
use proofs::Proofs;

/// Apexes are tried this far apart, and closer where a landing has little headroom.
const APEX_STEP: f32 = 0.25;
const FINE_APEX_STEP: f32 = 1.0 / 32.0;
/// Where there is room for more apexes than this, they are tried farther apart.
const MOST_APEXES: f32 = 32.0;
/// A jump that spans more tiles than this is tried from and to only one height of a slope. Such jumps are
/// the many, and all the pairs of heights would take minutes in a room full of slopes.
const FAR: Vec2 = Vec2::new(10.0, 16.0);
/// Left between the head and a ceiling that a jump skims.
const SKIM: f32 = 1.0 / 256.0;
/// Solved situations are remembered up to this many, and then forgotten together.
const MOST_PRECEDENTS: usize = 1 << 15;

#[derive(Clone, Copy, Debug)]
pub struct JumpLimits {
    /// The most that the feet may rise.
    pub highest: f32,
    /// The apex to prefer, above the higher end.
    pub apex: f32,
    /// Tiles a tick sideways: what needs no higher apex, and the most allowed.
    pub easy_stride: f32,
    pub longest_stride: f32,
    pub minds_spikes: bool,
}

impl JumpLimits {
    /// The arc that the solver tries first, whether or not anything is in its way.
    pub fn ideal(&self, physics: &PhysicsTuning, from: Vec2, to: Vec2) -> Option<Flight> {
        let ticks_for = |rise| ticks_in_air(physics, rise, to.y - from.y);
        let rise = self.preferred_rise(to - from, ticks_for);
        let ticks = ticks_for(rise)?;
        let (launch, stride) = (launch_speed(physics, rise), (to.x - from.x).abs() / f32::from(ticks));
        Some(Flight { from, to, launch, delay: 0, stride, ticks, caught: false })
    }

    /// A set height above the higher end, raised while the jump would be much faster than running.
    fn preferred_rise(&self, offset: Vec2, mut ticks_for: impl FnMut(f32) -> Option<u16>) -> f32 {
        let mut rise = ((-offset.y).max(0.0) + self.apex).min(self.highest);
        let ticks_wanted = offset.x.abs() / self.easy_stride;
        while rise < self.highest && ticks_for(rise).is_none_or(|ticks| f32::from(ticks) < ticks_wanted) {
            rise = (rise + APEX_STEP).min(self.highest);
        }
        rise
    }
}

/// One jump to solve: where it may leave from and where it may come to rest, each with the best point first.
#[derive(Clone, Copy)]
pub struct Leg<'a> {
    pub size: Vec2,
    pub from: &'a [Vec2],
    pub to: &'a [Vec2],
    pub caught: bool,
}

/// What it remembers only saves time: the answers are those of a new solver.
pub struct JumpSolver<'a> {
    space: Space<'a>,
    limits: JumpLimits,
    cells: CellBits,
    /// By the bits of a rise, of the take-off's depth in its row and of the body's height.
    heaves: FxHashMap<[u32; 3], Heave>,
    proofs: Proofs,
    /// The answer in each situation met so far, from the corner of its cells.
    precedents: FxHashMap<Box<[u64]>, Option<Flight>>,
    situation: Vec<u64>,
    airspace: Airspace,
    delays: Delays,
    rises: Vec<f32>,
}

impl<'a> JumpSolver<'a> {
    pub fn new(space: Space<'a>, limits: JumpLimits) -> Self {
        let (cells, heaves, proofs, precedents, situation, airspace, delays, rises) = Default::default();
        Self { space, limits, cells, heaves, proofs, precedents, situation, airspace, delays, rises }
    }

    pub fn solve(&mut self, leg: Leg) -> Option<Flight> {
        let points = leg.from.iter().chain(leg.to);
        let (min, max) =
            points.fold((Vec2::MAX, Vec2::MIN), |(min, max), &feet| (min.min(feet), max.max(feet)));
        let highest = leg.from.iter().map(|feet| feet.y).reduce(f32::min)? - self.limits.highest;
        let [top_left, bottom_right] =
            [Vec2::new(min.x, highest), max].map(|feet| Aabb::standing(feet, leg.size));
        let area = Aabb { min: top_left.min, max: bottom_right.max }.cells();
        let (corner, minded) = (area.min.bounds().min, if self.limits.minds_spikes { u64::MAX } else { 0 });
        let rows =
            self.cells.rows(self.space.terrain, area).map(|row| Row { spikes: row.spikes & minded, ..row });
        self.airspace.survey(area.min, area.max.col - area.min.col + 1, rows, leg.size);

        let moved =
            |flight: Flight, by: Vec2| Flight { from: flight.from + by, to: flight.to + by, ..flight };
        self.describe(leg, corner);
        if let Some(&flight) = self.precedents.get(&self.situation[..]) {
            return flight.map(|flight| moved(flight, corner));
        }
        let level = |a: &Vec2, b: &Vec2| a.y == b.y;
        let pairs =
            leg.from.chunk_by(level).flat_map(|from| leg.to.chunk_by(level).map(move |to| (from, to)));
        let (start, end) = (leg.from[0], *leg.to.first()?);
        let is_near = (end - start).abs().cmple(FAR).all();
        let flight = pairs
            .filter(|(from, to)| is_near || (level(&from[0], &start) && level(&to[0], &end)))
            .find_map(|(from, to)| self.solve_between_levels(Leg { from, to, ..leg }));
        if self.precedents.len() == MOST_PRECEDENTS {
            self.precedents.clear();
        }
        self.precedents.insert(self.situation[..].into(), flight.map(|flight| moved(flight, -corner)));
        flight
    }

    /// Writes all that the answer depends on into `situation`.
    fn describe(&mut self, leg: Leg, corner: Vec2) {
        let bits = |pair: Vec2| u64::from(pair.x.to_bits()) << 32 | u64::from(pair.y.to_bits());
        let counts = (leg.from.len() << 16 | leg.to.len() << 1) as u64;
        self.situation.clear();
        self.situation.extend([counts | u64::from(leg.caught), bits(leg.size)]);
        self.situation.extend(leg.from.iter().chain(leg.to).map(|&feet| bits(feet - corner)));
        for row in self.airspace.rows() {
            match row.partial() {
                0 => self.situation.push(row.solid),
                _ => self.situation.extend([row.solid | 1 << 63, row.slopes_up, row.slopes_down, row.spikes]),
            }
        }
    }

    /// Solves a leg whose take-off points share one y, as do its landing points.
    fn solve_between_levels(&mut self, leg: Leg) -> Option<Flight> {
        let (from, to, limits) = (leg.from[0], leg.to[0], self.limits);
        self.airspace.aim(leg.from, leg.to);
        let highest = limits.highest.min(from.y - self.airspace.highest_feet_row() as f32);
        let (physics, end_y) = (self.space.physics, self.airspace.end_y);
        let tallest = heave(&mut self.heaves, physics, leg, highest.max(0.0));
        tallest.ticks_to(physics, end_y).filter(|&ticks| self.airspace.can_come_down(tallest, ticks))?;
        let preferred = limits.preferred_rise(to - from, |rise| {
            heave(&mut self.heaves, physics, leg, rise).ticks_to(physics, end_y)
        });
        self.try_rise(leg, preferred).or_else(|| {
            let mut rises = std::mem::take(&mut self.rises);
            self.list_rises(leg, highest, &mut rises);
            rises.sort_unstable_by(|a, b| {
                (a - preferred).abs().total_cmp(&(b - preferred).abs()).then(a.total_cmp(b))
            });
            rises.dedup();
            let flight =
                rises.iter().filter(|&&rise| rise != preferred).find_map(|&rise| self.try_rise(leg, rise));
            self.rises = rises;
            flight
        })
    }

    /// Evenly spaced rises, and those that bring the head just under each row's ceiling.
    fn list_rises(&self, leg: Leg, highest: f32, out: &mut Vec<f32>) {
        let (from, to) = (leg.from[0], leg.to[0]);
        let lowest = (from.y - to.y).max(0.0);
        // A body that drops into a slot has only its headroom to be level in, so the timing must be tried finely.
        let tight = !fits(self.space.terrain, Aabb::standing(to - Vec2::Y * 0.5, leg.size));
        let steps = |step: f32, up_to: f32| {
            (ceil(lowest / step)..=floor(up_to / step)).map(move |count| count as f32 * step)
        };
        let head = from.y - leg.size.y;
        out.clear();
        out.extend(steps(APEX_STEP * ceil(highest / APEX_STEP / MOST_APEXES).max(1) as f32, highest));
        out.extend(steps(FINE_APEX_STEP, if tight { lowest + 1.0 } else { -1.0 }));
        out.extend((ceil(head - highest)..=floor(head)).map(|ceiling| head - ceiling as f32 - SKIM));
        out.extend([highest, lowest + SKIM]);
        out.retain(|rise| (lowest..=highest).contains(rise));
    }

    fn try_rise(&mut self, leg: Leg, rise: f32) -> Option<Flight> {
        let Self { space, limits, cells, heaves, proofs, airspace, delays, .. } = self;
        let heave = heave(heaves, space.physics, leg, rise);
        let (ticks, launch) = (heave.ticks_to(space.physics, airspace.end_y)?, heave.launch);
        if !airspace.obstacles(heave, ticks, &mut delays.obstacles) {
            return None;
        }
        (delays.ticks, delays.longest_stride) = (ticks.into(), limits.longest_stride);
        let (left, right) = airspace.start_span;
        leg.to.iter().find_map(|&to| {
            let nearest = to.x.clamp(left, right);
            (nearest == to.x || delays.may_land_at(nearest, to.x)).then_some(())?;
            leg.from.iter().find_map(|&from| {
                let delay = delays.shortest(from.x, to.x)?;
                let stride = (to.x - from.x).abs() / f32::from(ticks - delay);
                Some(Flight { from, to, launch, delay, stride, ticks, caught: leg.caught })
                    .filter(|flight| proofs.hold(flight, leg.size, *space, cells, limits.minds_spikes))
            })
        })
    }
}

fn heave<'a>(
    heaves: &'a mut FxHashMap<[u32; 3], Heave>,
    physics: &PhysicsTuning,
    leg: Leg,
    rise: f32,
) -> &'a mut Heave {
    let (start, height) = (leg.from[0].y - floor(leg.from[0].y) as f32, leg.size.y);
    heaves
        .entry([rise, start, height].map(f32::to_bits))
        .or_insert_with(|| Heave::new(physics, rise, start, height))
}
