//! The apex jump solver.
//!
//! An apex gives the launch speed, and the discrete step then gives the feet's height on every tick and
//! the whole number of ticks in the air. That leaves one unknown, the delay before moving sideways, which
//! the obstacles on the way decide. The real step then verifies the jump.

mod corridor;
mod delay;
mod tile_masks;
mod verifier;
mod vertical_arc;

use rustc_hash::FxHashMap;

use super::{PhysicsScene, Trajectory, fits, launch_speed};
use crate::geometry::{Aabb, Vec2, ceil, floor};
use crate::tuning::PhysicsTuning;
use corridor::JumpCorridor;
use delay::JumpDelaySolver;
use tile_masks::{TileMaskCache, TileRowBitmasks};
use verifier::JumpVerifier;
use vertical_arc::{VerticalArc, ticks_in_air};

/// Apexes are tried this far apart, and closer where a landing has little headroom.
const APEX_STEP: f32 = 0.25;
const FINE_APEX_STEP: f32 = 1.0 / 32.0;
/// Where there is room for more apexes than this, they are tried farther apart.
const MAX_APEXES: f32 = 32.0;
/// A jump that spans more tiles than this is tried from and to only one height of a slope. Most jumps are
/// that long, and all the pairs of heights would take minutes in a room full of slopes.
const LONG_JUMP: Vec2 = Vec2::new(10.0, 16.0);
/// Left between the head and a ceiling that a jump skims.
const CEILING_GAP: f32 = 1.0 / 256.0;
/// The cache of solved queries is cleared when it holds this many.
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
    /// The jump that the solver tries first, whether or not anything is in its way.
    pub fn ideal(&self, physics: &PhysicsTuning, from: Vec2, to: Vec2) -> Option<Trajectory> {
        let ticks_for = |rise| ticks_in_air(physics, rise, to.y - from.y);
        let rise = self.preferred_rise(to - from, ticks_for);
        let (ticks, launch_speed) = (ticks_for(rise)?, launch_speed(physics, rise));
        let step_x = (to.x - from.x).abs() / f32::from(ticks);
        Some(Trajectory { from, to, launch_speed, delay: 0, step_x, ticks, ends_in_grab: false })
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

/// Its caches only save time: the answers are those of a new solver.
pub struct JumpSolver<'a> {
    scene: PhysicsScene<'a>,
    limits: JumpLimits,
    cells: TileMaskCache,
    /// By the bits of a rise, of the take-off's depth in its row and of the body's height.
    arcs: FxHashMap<[u32; 3], VerticalArc>,
    verifier: JumpVerifier,
    /// The answer to each query so far, relative to the corner of its cells.
    cache: FxHashMap<Box<[u64]>, Option<Trajectory>>,
    cache_key: Vec<u64>,
    corridor: JumpCorridor,
    delays: JumpDelaySolver,
    rises: Vec<f32>,
}

impl<'a> JumpSolver<'a> {
    pub fn new(scene: PhysicsScene<'a>, limits: JumpLimits) -> Self {
        let (cells, arcs, verifier, cache, cache_key, corridor, delays, rises) = Default::default();
        Self { scene, limits, cells, arcs, verifier, cache, cache_key, corridor, delays, rises }
    }

    pub fn solve(&mut self, query: JumpQuery) -> Option<Trajectory> {
        let points = query.from.iter().chain(query.to);
        let (min, max) = points.fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        let highest = query.from.iter().map(|feet| feet.y).reduce(f32::min)? - self.limits.max_rise;
        let area = Aabb::swept(Vec2::new(min.x, highest), max, query.size).cells();
        let (corner, spike_mask) = (area.min.bounds().min, if self.limits.avoids_spikes { !0 } else { 0 });
        let rows = self.cells.rows(self.scene.terrain, area);
        let rows = rows.map(|row| TileRowBitmasks { spikes: row.spikes & spike_mask, ..row });
        self.corridor.load(area.min, area.max.col - area.min.col + 1, rows, query.size);

        let moved =
            |jump: Trajectory, by: Vec2| Trajectory { from: jump.from + by, to: jump.to + by, ..jump };
        self.write_cache_key(query, corner);
        if let Some(&jump) = self.cache.get(&self.cache_key[..]) {
            return jump.map(|jump| moved(jump, corner));
        }
        let level = |a: &Vec2, b: &Vec2| a.y == b.y;
        let (start, end) = (query.from[0], *query.to.first()?);
        let is_near = (end - start).abs().cmple(LONG_JUMP).all();
        let jump = (query.from.chunk_by(level))
            .flat_map(|from| query.to.chunk_by(level).map(move |to| (from, to)))
            .filter(|(from, to)| is_near || (level(&from[0], &start) && level(&to[0], &end)))
            .find_map(|(from, to)| self.solve_between_levels(JumpQuery { from, to, ..query }));
        if self.cache.len() == MAX_CACHED {
            self.cache.clear();
        }
        self.cache.insert(self.cache_key[..].into(), jump.map(|jump| moved(jump, -corner)));
        jump
    }

    /// Writes all that the answer depends on into `cache_key`.
    fn write_cache_key(&mut self, query: JumpQuery, corner: Vec2) {
        let bits = |pair: Vec2| u64::from(pair.x.to_bits()) << 32 | u64::from(pair.y.to_bits());
        let counts = (query.from.len() << 16 | query.to.len() << 1) as u64;
        self.cache_key.clear();
        self.cache_key.extend([counts | u64::from(query.ends_in_grab), bits(query.size)]);
        self.cache_key.extend(query.from.iter().chain(query.to).map(|&feet| bits(feet - corner)));
        for row in self.corridor.rows() {
            match row.partial() {
                0 => self.cache_key.push(row.solid),
                _ => self.cache_key.extend([row.solid | 1 << 63, row.slopes_up, row.slopes_down, row.spikes]),
            }
        }
    }

    /// Solves a query whose take-off points share one y, as do its landing points.
    fn solve_between_levels(&mut self, query: JumpQuery) -> Option<Trajectory> {
        let (from, to, limits) = (query.from[0], query.to[0], self.limits);
        self.corridor.set_ends(query.from, query.to);
        let highest = limits.max_rise.min(from.y - self.corridor.highest_feet_row() as f32);
        let (physics, end_y) = (self.scene.physics, self.corridor.end_y);
        let tallest = cached_arc(&mut self.arcs, physics, query, highest.max(0.0));
        let ticks = tallest.ticks_to(physics, end_y)?;
        if !self.corridor.can_come_down(tallest, ticks) {
            return None;
        }
        let ticks_for = |rise| cached_arc(&mut self.arcs, physics, query, rise).ticks_to(physics, end_y);
        let preferred = limits.preferred_rise(to - from, ticks_for);
        if let Some(jump) = self.try_rise(query, preferred) {
            return Some(jump);
        }
        self.list_other_rises(query, preferred, highest);
        (0..self.rises.len()).find_map(|index| self.try_rise(query, self.rises[index]))
    }

    /// Evenly spaced rises, and those that bring the head just under each row's ceiling, nearest to
    /// `preferred` first.
    fn list_other_rises(&mut self, query: JumpQuery, preferred: f32, highest: f32) {
        let (from, to, rises) = (query.from[0], query.to[0], &mut self.rises);
        let (lowest, head) = ((from.y - to.y).max(0.0), from.y - query.size.y);
        let steps = |step: f32, up_to: f32| {
            (ceil(lowest / step)..=floor(up_to / step)).map(move |count| count as f32 * step)
        };
        rises.clear();
        rises.extend(steps(APEX_STEP * ceil(highest / APEX_STEP / MAX_APEXES).max(1) as f32, highest));
        // A body that drops into a gap has only its headroom to be level in, so the timing must be tried
        // finely.
        if !fits(self.scene.terrain, Aabb::standing(to - Vec2::Y * 0.5, query.size)) {
            rises.extend(steps(FINE_APEX_STEP, lowest + 1.0));
        }
        rises.extend((ceil(head - highest)..=floor(head)).map(|ceiling| head - ceiling as f32 - CEILING_GAP));
        rises.extend([highest, lowest + CEILING_GAP]);
        rises.retain(|rise| (lowest..=highest).contains(rise) && *rise != preferred);
        let distance = |rise: &f32| (rise - preferred).abs();
        rises.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.total_cmp(b)));
        rises.dedup();
    }

    fn try_rise(&mut self, query: JumpQuery, rise: f32) -> Option<Trajectory> {
        let Self { scene, limits, cells, arcs, verifier, corridor, delays, .. } = self;
        let arc = cached_arc(arcs, scene.physics, query, rise);
        let (ticks, launch_speed) = (arc.ticks_to(scene.physics, corridor.end_y)?, arc.launch_speed);
        if !corridor.obstacles(arc, ticks, &mut delays.obstacles) {
            return None;
        }
        (delays.ticks, delays.max_step_x) = (ticks.into(), limits.max_step_x);
        let ((left, right), ends_in_grab) = (corridor.start_span, query.ends_in_grab);
        for &to in query.to {
            let nearest = to.x.clamp(left, right);
            if nearest != to.x && !delays.may_land_at(nearest, to.x) {
                continue;
            }
            for &from in query.from {
                let Some(delay) = delays.shortest(from.x, to.x) else { continue };
                let step_x = (to.x - from.x).abs() / f32::from(ticks - delay);
                let jump = Trajectory { from, to, launch_speed, delay, step_x, ticks, ends_in_grab };
                if verifier.verify(&jump, query.size, *scene, cells, limits.avoids_spikes) {
                    return Some(jump);
                }
            }
        }
        None
    }
}

fn cached_arc<'a>(
    arcs: &'a mut FxHashMap<[u32; 3], VerticalArc>,
    physics: &PhysicsTuning,
    query: JumpQuery,
    rise: f32,
) -> &'a mut VerticalArc {
    let (start, height) = (query.from[0].y - floor(query.from[0].y) as f32, query.size.y);
    let key = [rise, start, height].map(f32::to_bits);
    arcs.entry(key).or_insert_with(|| VerticalArc::new(physics, rise, start, height))
}
