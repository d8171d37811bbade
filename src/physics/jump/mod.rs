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

use super::{PhysicsScene, Trajectory, fits, launch_speed};
use crate::geometry::{Aabb, Vec2, ceil, floor};
use crate::tuning::PhysicsTuning;
use airspace::JumpCorridor;
use cell_bits::{RowMasks, TileMaskCache};
use delay::JumpDelaySolver;
use heave::{VerticalArc, ticks_in_air};
use proofs::JumpVerifier;

/// Apexes are tried this far apart, and closer where a landing has little headroom.
const APEX_STEP: f32 = 0.25;
const FINE_APEX_STEP: f32 = 1.0 / 32.0;
/// Where there is room for more apexes than this, they are tried farther apart.
const MAX_APEXES: f32 = 32.0;
/// A jump that spans more tiles than this is tried from and to only one height of a slope. Such jumps are
/// the many, and all the pairs of heights would take minutes in a room full of slopes.
const LONG_JUMP: Vec2 = Vec2::new(10.0, 16.0);
/// Left between the head and a ceiling that a jump skims.
const CEILING_GAP: f32 = 1.0 / 256.0;
/// Solved situations are remembered up to this many, and then forgotten together.
const MAX_CACHED: usize = 1 << 15;

#[derive(Clone, Copy, Debug)]
pub struct JumpLimits {
    /// The most that the feet may rise.
    pub max_rise: f32,
    /// The apex to prefer, above the higher end.
    pub apex: f32,
    /// Tiles a tick sideways: what needs no higher apex, and the most allowed.
    pub preferred_step_x: f32,
    pub max_step_x: f32,
    pub avoids_spikes: bool,
}

impl JumpLimits {
    /// The arc that the solver tries first, whether or not anything is in its way.
    pub fn ideal(&self, physics: &PhysicsTuning, from: Vec2, to: Vec2) -> Option<Trajectory> {
        let ticks_for = |rise| ticks_in_air(physics, rise, to.y - from.y);
        let rise = self.preferred_rise(to - from, ticks_for);
        let ticks = ticks_for(rise)?;
        let (launch, stride) = (launch_speed(physics, rise), (to.x - from.x).abs() / f32::from(ticks));
        Some(Trajectory {
            from,
            to,
            launch_speed: launch,
            delay: 0,
            step_x: stride,
            ticks,
            ends_in_grab: false,
        })
    }

    /// A set height above the higher end, raised while the jump would be much faster than running.
    fn preferred_rise(&self, offset: Vec2, mut ticks_for: impl FnMut(f32) -> Option<u16>) -> f32 {
        let mut rise = ((-offset.y).max(0.0) + self.apex).min(self.max_rise);
        let ticks_wanted = offset.x.abs() / self.preferred_step_x;
        while rise < self.max_rise && ticks_for(rise).is_none_or(|ticks| f32::from(ticks) < ticks_wanted) {
            rise = (rise + APEX_STEP).min(self.max_rise);
        }
        rise
    }
}

/// One jump to solve: where it may leave from and where it may come to rest, each with the best point first.
#[derive(Clone, Copy)]
pub struct JumpQuery<'a> {
    pub size: Vec2,
    pub from: &'a [Vec2],
    pub to: &'a [Vec2],
    pub ends_in_grab: bool,
}

/// What it remembers only saves time: the answers are those of a new solver.
pub struct JumpSolver<'a> {
    scene: PhysicsScene<'a>,
    limits: JumpLimits,
    cells: TileMaskCache,
    /// By the bits of a rise, of the take-off's depth in its row and of the body's height.
    arcs: FxHashMap<[u32; 3], VerticalArc>,
    verifier: JumpVerifier,
    /// The answer in each situation met so far, from the corner of its cells.
    cache: FxHashMap<Box<[u64]>, Option<Trajectory>>,
    cache_key: Vec<u64>,
    corridor: JumpCorridor,
    delays: JumpDelaySolver,
    rises: Vec<f32>,
}

impl<'a> JumpSolver<'a> {
    pub fn new(space: PhysicsScene<'a>, limits: JumpLimits) -> Self {
        let (cells, heaves, proofs, precedents, situation, airspace, delays, rises) = Default::default();
        Self {
            scene: space,
            limits,
            cells,
            arcs: heaves,
            verifier: proofs,
            cache: precedents,
            cache_key: situation,
            corridor: airspace,
            delays,
            rises,
        }
    }

    pub fn solve(&mut self, leg: JumpQuery) -> Option<Trajectory> {
        let points = leg.from.iter().chain(leg.to);
        let (min, max) =
            points.fold((Vec2::MAX, Vec2::MIN), |(min, max), &feet| (min.min(feet), max.max(feet)));
        let highest = leg.from.iter().map(|feet| feet.y).reduce(f32::min)? - self.limits.max_rise;
        let [top_left, bottom_right] =
            [Vec2::new(min.x, highest), max].map(|feet| Aabb::standing(feet, leg.size));
        let area = Aabb { min: top_left.min, max: bottom_right.max }.cells();
        let (corner, minded) = (area.min.bounds().min, if self.limits.avoids_spikes { u64::MAX } else { 0 });
        let rows = self
            .cells
            .rows(self.scene.terrain, area)
            .map(|row| RowMasks { spikes: row.spikes & minded, ..row });
        self.corridor.load(area.min, area.max.col - area.min.col + 1, rows, leg.size);

        let moved = |flight: Trajectory, by: Vec2| Trajectory {
            from: flight.from + by,
            to: flight.to + by,
            ..flight
        };
        self.write_cache_key(leg, corner);
        if let Some(&flight) = self.cache.get(&self.cache_key[..]) {
            return flight.map(|flight| moved(flight, corner));
        }
        let level = |a: &Vec2, b: &Vec2| a.y == b.y;
        let pairs =
            leg.from.chunk_by(level).flat_map(|from| leg.to.chunk_by(level).map(move |to| (from, to)));
        let (start, end) = (leg.from[0], *leg.to.first()?);
        let is_near = (end - start).abs().cmple(LONG_JUMP).all();
        let flight = pairs
            .filter(|(from, to)| is_near || (level(&from[0], &start) && level(&to[0], &end)))
            .find_map(|(from, to)| self.solve_between_levels(JumpQuery { from, to, ..leg }));
        if self.cache.len() == MAX_CACHED {
            self.cache.clear();
        }
        self.cache.insert(self.cache_key[..].into(), flight.map(|flight| moved(flight, -corner)));
        flight
    }

    /// Writes all that the answer depends on into `situation`.
    fn write_cache_key(&mut self, leg: JumpQuery, corner: Vec2) {
        let bits = |pair: Vec2| u64::from(pair.x.to_bits()) << 32 | u64::from(pair.y.to_bits());
        let counts = (leg.from.len() << 16 | leg.to.len() << 1) as u64;
        self.cache_key.clear();
        self.cache_key.extend([counts | u64::from(leg.ends_in_grab), bits(leg.size)]);
        self.cache_key.extend(leg.from.iter().chain(leg.to).map(|&feet| bits(feet - corner)));
        for row in self.corridor.rows() {
            match row.partial() {
                0 => self.cache_key.push(row.solid),
                _ => self.cache_key.extend([row.solid | 1 << 63, row.slopes_up, row.slopes_down, row.spikes]),
            }
        }
    }

    /// Solves a leg whose take-off points share one y, as do its landing points.
    fn solve_between_levels(&mut self, leg: JumpQuery) -> Option<Trajectory> {
        let (from, to, limits) = (leg.from[0], leg.to[0], self.limits);
        self.corridor.set_ends(leg.from, leg.to);
        let highest = limits.max_rise.min(from.y - self.corridor.highest_feet_row() as f32);
        let (physics, end_y) = (self.scene.physics, self.corridor.end_y);
        let tallest = cached_arc(&mut self.arcs, physics, leg, highest.max(0.0));
        tallest.ticks_to(physics, end_y).filter(|&ticks| self.corridor.can_come_down(tallest, ticks))?;
        let preferred = limits.preferred_rise(to - from, |rise| {
            cached_arc(&mut self.arcs, physics, leg, rise).ticks_to(physics, end_y)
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
    fn list_rises(&self, leg: JumpQuery, highest: f32, out: &mut Vec<f32>) {
        let (from, to) = (leg.from[0], leg.to[0]);
        let lowest = (from.y - to.y).max(0.0);
        // A body that drops into a slot has only its headroom to be level in, so the timing must be tried finely.
        let tight = !fits(self.scene.terrain, Aabb::standing(to - Vec2::Y * 0.5, leg.size));
        let steps = |step: f32, up_to: f32| {
            (ceil(lowest / step)..=floor(up_to / step)).map(move |count| count as f32 * step)
        };
        let head = from.y - leg.size.y;
        out.clear();
        out.extend(steps(APEX_STEP * ceil(highest / APEX_STEP / MAX_APEXES).max(1) as f32, highest));
        out.extend(steps(FINE_APEX_STEP, if tight { lowest + 1.0 } else { -1.0 }));
        out.extend((ceil(head - highest)..=floor(head)).map(|ceiling| head - ceiling as f32 - CEILING_GAP));
        out.extend([highest, lowest + CEILING_GAP]);
        out.retain(|rise| (lowest..=highest).contains(rise));
    }

    fn try_rise(&mut self, leg: JumpQuery, rise: f32) -> Option<Trajectory> {
        let Self {
            scene: space,
            limits,
            cells,
            arcs: heaves,
            verifier: proofs,
            corridor: airspace,
            delays,
            ..
        } = self;
        let heave = cached_arc(heaves, space.physics, leg, rise);
        let (ticks, launch) = (heave.ticks_to(space.physics, airspace.end_y)?, heave.launch_speed);
        if !airspace.obstacles(heave, ticks, &mut delays.obstacles) {
            return None;
        }
        (delays.ticks, delays.max_step_x) = (ticks.into(), limits.max_step_x);
        let (left, right) = airspace.start_span;
        leg.to.iter().find_map(|&to| {
            let nearest = to.x.clamp(left, right);
            (nearest == to.x || delays.may_land_at(nearest, to.x)).then_some(())?;
            leg.from.iter().find_map(|&from| {
                let delay = delays.shortest(from.x, to.x)?;
                let stride = (to.x - from.x).abs() / f32::from(ticks - delay);
                Some(Trajectory {
                    from,
                    to,
                    launch_speed: launch,
                    delay,
                    step_x: stride,
                    ticks,
                    ends_in_grab: leg.ends_in_grab,
                })
                .filter(|flight| proofs.verify(flight, leg.size, *space, cells, limits.avoids_spikes))
            })
        })
    }
}

fn cached_arc<'a>(
    heaves: &'a mut FxHashMap<[u32; 3], VerticalArc>,
    physics: &PhysicsTuning,
    leg: JumpQuery,
    rise: f32,
) -> &'a mut VerticalArc {
    let (start, height) = (leg.from[0].y - floor(leg.from[0].y) as f32, leg.size.y);
    heaves
        .entry([rise, start, height].map(f32::to_bits))
        .or_insert_with(|| VerticalArc::new(physics, rise, start, height))
}
