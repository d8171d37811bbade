//! The apex jump solver.
//!
//! An apex gives the launch speed, and the discrete step then gives the feet's height on every tick and
//! the whole number of ticks in the air. That leaves one unknown, the delay before moving sideways. A
//! longer delay is farther behind on every tick, so each obstacle rules out one range of delays, and the
//! shortest delay left over is the gentlest jump. The real step then flies it, as proof.

use rustc_hash::FxHashMap;

use super::airspace::{Airspace, Obstacle};
use super::{Body, Flight, Space, fall, launch_speed, touches_spikes};
use crate::geometry::{Aabb, Vec2, ceil, floor};

/// Apexes are tried this far apart, and closer where a landing has little headroom.
const APEX_STEP: f32 = 0.25;
const FINE_APEX_STEP: f32 = 1.0 / 32.0;
/// Left between the head and a ceiling that a jump skims.
const SKIM: f32 = 1.0 / 256.0;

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

/// One jump to solve: where it may leave from and where it may land, each with the best point first.
#[derive(Clone, Copy)]
pub struct Leg<'a> {
    pub size: Vec2,
    pub from: &'a [Vec2],
    pub to: &'a [Vec2],
    pub caught: bool,
}

pub struct JumpSolver<'a> {
    space: Space<'a>,
    limits: JumpLimits,
    /// For each rise, by its bits: the distance fallen after each tick, and the speed after the last.
    profiles: FxHashMap<u32, (Vec<f32>, f32)>,
    airspace: Airspace,
    heights: Vec<f32>,
    rises: Vec<f32>,
    obstacles: Vec<Obstacle>,
    ruled_out: Vec<(f32, f32)>,
}

impl<'a> JumpSolver<'a> {
    pub fn new(space: Space<'a>, limits: JumpLimits) -> Self {
        Self {
            space,
            limits,
            profiles: FxHashMap::default(),
            airspace: Airspace::default(),
            heights: Vec::new(),
            rises: Vec::new(),
            obstacles: Vec::new(),
            ruled_out: Vec::new(),
        }
    }

    pub fn solve(&mut self, leg: Leg) -> Option<Flight> {
        let boxes = leg.from.iter().chain(leg.to).map(|&feet| Aabb::standing(feet, leg.size));
        let mut area = boxes.reduce(|a, b| Aabb { min: a.min.min(b.min), max: a.max.max(b.max) })?;
        let highest_start = leg.from.iter().map(|feet| feet.y).reduce(f32::min)?;
        area.min.y = highest_start - self.limits.highest - leg.size.y;
        self.airspace.survey(self.space.terrain, area.cells(), leg.size, self.limits.minds_spikes);
        let level = |a: &Vec2, b: &Vec2| a.y == b.y;
        let mut pairs =
            leg.from.chunk_by(level).flat_map(|from| leg.to.chunk_by(level).map(move |to| (from, to)));
        pairs.find_map(|(from, to)| self.solve_between_levels(Leg { from, to, ..leg }))
    }

    /// The arc that the solver tries first, whether or not anything is in its way.
    pub fn ideal(&mut self, from: Vec2, to: Vec2) -> Option<Flight> {
        let rise = self.preferred_rise(from, to);
        let ticks = self.plot(from.y, to.y, rise)?;
        let (launch, stride) =
            (launch_speed(self.space.physics, rise), (to.x - from.x).abs() / f32::from(ticks));
        Some(Flight { from, to, launch, delay: 0, stride, ticks, caught: false })
    }

    /// Solves a leg whose take-off points share one y, as do its landing points.
    fn solve_between_levels(&mut self, leg: Leg) -> Option<Flight> {
        let (from, to) = (leg.from[0], leg.to[0]);
        self.airspace.aim(leg.from, leg.to);
        let highest = self.limits.highest.min(from.y - self.airspace.highest_feet_row() as f32);
        self.plot(from.y, to.y, highest.max(0.0)).filter(|_| self.airspace.can_come_down(&self.heights))?;
        let preferred = self.preferred_rise(from, to);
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

    /// A set height above the higher end, raised while the jump would be much faster than running.
    fn preferred_rise(&mut self, from: Vec2, to: Vec2) -> f32 {
        let mut rise = ((from.y - to.y).max(0.0) + self.limits.apex).min(self.limits.highest);
        let ticks_wanted = (to.x - from.x).abs() / self.limits.easy_stride;
        while rise < self.limits.highest
            && self.ticks_in_air(to.y - from.y, rise).is_none_or(|ticks| f32::from(ticks) < ticks_wanted)
        {
            rise = (rise + APEX_STEP).min(self.limits.highest);
        }
        rise
    }

    /// Evenly spaced rises, and those that bring the head just under each row's ceiling.
    fn list_rises(&self, leg: Leg, highest: f32, out: &mut Vec<f32>) {
        let (from, to) = (leg.from[0], leg.to[0]);
        let lowest = (from.y - to.y).max(0.0);
        // A body that drops into a slot has only its headroom to be level in, so the timing must be tried finely.
        let tight = !super::fits(self.space.terrain, Aabb::standing(to - Vec2::Y * 0.5, leg.size));
        let steps = |step: f32, up_to: f32| {
            (ceil(lowest / step)..=floor(up_to / step)).map(move |count| count as f32 * step)
        };
        let head = from.y - leg.size.y;
        out.clear();
        out.extend(steps(APEX_STEP, highest).chain(steps(FINE_APEX_STEP, lowest + 1.0).filter(|_| tight)));
        out.extend((ceil(head - highest)..=floor(head)).map(|ceiling| head - ceiling as f32 - SKIM));
        out.extend([highest, lowest + SKIM]);
        out.retain(|rise| (lowest..=highest).contains(rise));
    }

    /// The first tick on which falling feet are `drop` below their take-off, if they ever get above that.
    fn ticks_in_air(&mut self, drop: f32, rise: f32) -> Option<u16> {
        let physics = self.space.physics;
        let (fallen, speed) =
            self.profiles.entry(rise.to_bits()).or_insert_with(|| (vec![0.0], -launch_speed(physics, rise)));
        let mut last = fallen[fallen.len() - 1];
        while *speed <= 0.0 || last <= drop.max(0.0) {
            let (dy, after) = fall(physics, *speed, 1.0);
            (last, *speed) = (last + dy, after);
            fallen.push(last);
        }
        let last_above = fallen.iter().rposition(|&dy| dy < drop)?;
        u16::try_from(last_above + 1).ok()
    }

    /// Fills `heights` with the feet's y on each tick, and returns the ticks in the air.
    fn plot(&mut self, from_y: f32, to_y: f32, rise: f32) -> Option<u16> {
        let ticks = self.ticks_in_air(to_y - from_y, rise)?;
        let (fallen, _) = self.profiles.get(&rise.to_bits())?;
        self.heights.clear();
        self.heights.extend(fallen[..usize::from(ticks)].iter().map(|dy| from_y + dy));
        self.heights.push(to_y);
        Some(ticks)
    }

    fn try_rise(&mut self, leg: Leg, rise: f32) -> Option<Flight> {
        let ticks = self.plot(leg.from[0].y, leg.to[0].y, rise)?;

        if !self.airspace.obstacles(self.space.terrain, &self.heights, &mut self.obstacles) {
            return None;
        }
        let launch = launch_speed(self.space.physics, rise);
        let mut ends = leg.to.iter().flat_map(|&to| leg.from.iter().map(move |&from| (from, to)));
        ends.find_map(|(from, to)| {
            let delay = self.shortest_delay(from.x, to.x, f32::from(ticks))?;
            let stride = (to.x - from.x).abs() / f32::from(ticks - delay);
            Some(Flight { from, to, launch, delay, stride, ticks, caught: leg.caught })
                .filter(|flight| self.flies(flight, leg.size))
        })
    }

    fn shortest_delay(&mut self, from: f32, to: f32, ticks: f32) -> Option<u16> {
        let distance = (to - from).abs();
        let longest = (ticks - distance / self.limits.longest_stride).min(ticks - 1.0);
        // The delay with which the feet have covered `part` of the distance exactly on `tick`.
        let delay_for = |part: f32, tick: f32| (tick * distance - part * ticks) / (distance - part);
        self.ruled_out.clear();
        for obstacle in &self.obstacles {
            let (near, far) = match to >= from {
                true => (obstacle.left - from, obstacle.right - from),
                false => (from - obstacle.right, from - obstacle.left),
            };
            if far <= 0.0 || near >= distance {
                continue;
            }
            let past_it = if far >= distance { f32::NEG_INFINITY } else { delay_for(far, obstacle.first) };
            let past_it = if far == distance && obstacle.first == ticks { f32::INFINITY } else { past_it };
            let short_of_it = if near < 0.0 { f32::INFINITY } else { delay_for(near, obstacle.last) };
            if past_it < 0.0 && short_of_it > longest {
                return None;
            }
            self.ruled_out.push((past_it, short_of_it));
        }
        let mut delay = 0.0;
        while let Some((_, until)) =
            self.ruled_out.iter().find(|(after, until)| *after < delay && delay < *until)
        {
            delay = ceil(*until) as f32;
            if *until > longest {
                return None;
            }
        }
        (delay <= longest).then_some(delay as u16)
    }

    /// Flies the whole body through the real step: it must touch nothing, and end exactly on its target.
    fn flies(&self, flight: &Flight, size: Vec2) -> bool {
        let mut body = Body::new(flight.from, size);
        let clean = (1..=flight.ticks).all(|tick| {
            let contacts = flight.advance(&mut body, self.space, tick);
            let pricked = self.limits.minds_spikes && touches_spikes(self.space.terrain, body.bounds());
            !(contacts.wall || contacts.ceiling || pricked || (body.grounded && tick < flight.ticks))
        });
        clean && body.feet == flight.to && (body.grounded || flight.caught)
    }
}
