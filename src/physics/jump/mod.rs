//! The apex jump solver.
//!
//! An apex gives the launch speed, and the discrete step then gives the feet's height on every tick and
//! the whole number of ticks in the air. That leaves one unknown, the delay before moving sideways, which
//! the obstacles on the way decide. The real step then verifies the jump.

mod answers;
mod corridor;
mod delay;
mod obstacles;
mod rises;
mod tile_masks;
mod verifier;
mod vertical_arc;

use super::{PhysicsScene, Trajectory, fits, launch_speed};
use crate::geometry::{Aabb, Vec2};
use crate::tuning::PhysicsTuning;
use answers::AnswerCache;
use corridor::{JumpCorridor, x_span};
use delay::{DelaySearch, Takeoff};
use obstacles::JumpObstacles;
use rises::{ArcCache, JumpHeights, RiseCache};
use tile_masks::{TileMaskCache, TileRowBitmasks};
use verifier::{JumpTrial, JumpVerifier};
use vertical_arc::{Flight, ticks_in_air};

/// Apexes are tried this far apart.
const APEX_STEP: f32 = 0.25;
/// A jump that spans more tiles than this is tried from and to only one height of a slope. Most jumps are
/// that long, and all the pairs of heights would take minutes in a room full of slopes.
const LONG_JUMP: Vec2 = Vec2::new(10.0, 16.0);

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
    arcs: ArcCache,
    rises: RiseCache,
    answers: AnswerCache,
    corridor: JumpCorridor,
    flights: FlightSolver<'a>,
}

impl<'a> JumpSolver<'a> {
    pub fn new(scene: PhysicsScene<'a>, limits: JumpLimits) -> Self {
        let (arcs, rises, answers, corridor, cells, obstacles, verifier, ruled_out) = Default::default();
        Self {
            arcs,
            rises,
            answers,
            corridor,
            flights: FlightSolver { scene, limits, cells, obstacles, verifier, ruled_out },
        }
    }

    pub fn solve(&mut self, query: JumpQuery) -> Option<Trajectory> {
        if query.from.is_empty() || query.to.is_empty() {
            return None;
        }
        if let Some(jump) = self.plain_jump(query) {
            return Some(jump);
        }
        self.load_corridor(query);
        self.flights.obstacles.load(&self.corridor, query.size.x);
        let best = JumpQuery { from: levels(query.from).next()?, to: levels(query.to).next()?, ..query };
        if let Some(jump) = self.try_preferred_rise(best) {
            return Some(jump);
        }
        if let Some(answer) = self.answers.look_up(query, &self.corridor) {
            return answer;
        }
        let answer = self.try_other_rises(best).or_else(|| self.try_other_levels(query));
        self.answers.remember(answer);
        answer
    }

    /// The preferred arc between the best two points, with no delay, if it sweeps only empty cells. Most jumps
    /// are that, and need no list of obstacles.
    fn plain_jump(&mut self, query: JumpQuery) -> Option<Trajectory> {
        let FlightSolver { scene, limits, cells, verifier, .. } = &mut self.flights;
        let (from, to) = (query.from[0], query.to[0]);
        let heights = JumpHeights::new(from, to, query.size);
        if !heights.are_on_grid_lines() {
            return None;
        }
        let (_, preferred) = self.arcs.preferred(scene.physics, limits, heights, (to.x - from.x).abs());
        let trial = query.trial(from, to, self.arcs.flight(preferred?, heights), 0, limits);
        (trial.jump.step_x <= limits.max_step_x && verifier.verify_in_open(&trial, *scene, cells))
            .then_some(trial.jump)
    }

    fn load_corridor(&mut self, query: JumpQuery) {
        let FlightSolver { scene, limits, cells, .. } = &mut self.flights;
        let (from, to) = (Aabb::around(query.from), Aabb::around(query.to));
        let highest = Vec2::new(from.min.x.min(to.min.x), from.min.y - limits.max_rise);
        let area = Aabb::swept(highest, from.max.max(to.max), query.size).cells();
        let spike_mask = if limits.avoids_spikes { !0 } else { 0 };
        let rows = cells
            .rows(scene.terrain, area)
            .map(|row| TileRowBitmasks { spikes: row.spikes & spike_mask, ..row });
        self.corridor.load(area.min, area.max.col - area.min.col + 1, rows, query.size);
    }

    /// The points of each end share one y.
    fn try_preferred_rise(&mut self, query: JumpQuery) -> Option<Trajectory> {
        let (from, to, FlightSolver { scene, limits, .. }) = (query.from[0], query.to[0], &self.flights);
        let heights = JumpHeights::new(from, to, query.size);
        let (_, id) = self.arcs.preferred(scene.physics, limits, heights, (to.x - from.x).abs());
        self.flights.solve(query, self.arcs.flight(id?, heights), heights.base_row)
    }

    /// The points of each end share one y.
    fn try_other_rises(&mut self, query: JumpQuery) -> Option<Trajectory> {
        let Self { arcs, rises, corridor, flights, .. } = self;
        let (from, to, scene, limits) = (query.from[0], query.to[0], flights.scene, flights.limits);
        let heights = JumpHeights::new(from, to, query.size);
        let highest = limits.max_rise.min(from.y - corridor.highest_feet_row(query.from, query.to) as f32);
        let tallest = arcs.flight_with_rise(scene.physics, heights, highest.max(0.0))?;
        let tallest = arcs.flight(tallest, heights);
        if !corridor.has_way_through(query.from, query.to, |row| tallest.fall_share(row - heights.base_row)) {
            return None;
        }
        let (preferred, _) = arcs.preferred(scene.physics, &limits, heights, (to.x - from.x).abs());
        let is_tight = !fits(scene.terrain, Aabb::standing(to - Vec2::Y * 0.5, query.size));
        for rise in rises.others(heights, preferred, highest, is_tight) {
            if let Some(id) = rise.flight(arcs, scene.physics, heights)
                && let Some(jump) = flights.solve(query, arcs.flight(id, heights), heights.base_row)
            {
                return Some(jump);
            }
        }
        None
    }

    /// Every pair of heights on the slopes at the ends, but the best.
    fn try_other_levels(&mut self, query: JumpQuery) -> Option<Trajectory> {
        let (start, end) = (query.from[0], query.to[0]);
        let is_near = (end - start).abs().cmple(LONG_JUMP).all();
        let pairs = levels(query.from)
            .flat_map(|from| levels(query.to).map(move |to| JumpQuery { from, to, ..query }));
        let mut pairs =
            pairs.skip(1).filter(|it| is_near || (it.from[0].y == start.y && it.to[0].y == end.y)).peekable();
        if pairs.peek().is_none() || !self.corridor.has_way_through(query.from, query.to, |_| 1.0) {
            return None;
        }
        pairs.find_map(|pair| self.try_preferred_rise(pair).or_else(|| self.try_other_rises(pair)))
    }
}

/// Each run of points that share one y.
fn levels(points: &[Vec2]) -> impl Iterator<Item = &[Vec2]> {
    points.chunk_by(|a, b| a.y == b.y)
}

/// Finds the ends and the delay that suit a given rise and fall.
struct FlightSolver<'a> {
    scene: PhysicsScene<'a>,
    limits: JumpLimits,
    cells: TileMaskCache,
    obstacles: JumpObstacles,
    verifier: JumpVerifier,
    ruled_out: Vec<(f32, f32)>,
}

impl FlightSolver<'_> {
    fn solve(&mut self, query: JumpQuery, flight: Flight, base_row: i32) -> Option<Trajectory> {
        let Self { scene, limits, cells, obstacles, verifier, ruled_out } = self;
        let mut shortest_delay = |takeoff, to: Vec2| {
            let search = DelaySearch::new(takeoff, to.x, flight.ticks, limits.max_step_x, ruled_out);
            obstacles.shortest_delay(flight, base_row, search)
        };
        let (left, right) = x_span(query.from);
        for &to in query.to {
            let (nearest, farthest) = if to.x < left { (left, right) } else { (right, left) };
            let is_to_one_side = left != right && !(left..=right).contains(&to.x);
            if is_to_one_side && shortest_delay(Takeoff::Between { nearest, farthest }, to).is_none() {
                continue;
            }
            for &from in query.from {
                let Some(delay) = shortest_delay(Takeoff::At(from.x), to) else { continue };
                let trial = query.trial(from, to, flight, delay as u16, limits);
                if verifier.verify(&trial, *scene, cells) {
                    return Some(trial.jump);
                }
            }
        }
        None
    }
}

impl JumpQuery<'_> {
    fn trial<'a>(
        &self,
        from: Vec2,
        to: Vec2,
        flight: Flight<'a>,
        delay: u16,
        limits: &JumpLimits,
    ) -> JumpTrial<'a> {
        let (launch_speed, ticks) = (flight.launch_speed(), flight.ticks);
        let step_x = (to.x - from.x).abs() / f32::from(ticks - delay);
        let jump =
            Trajectory { from, to, launch_speed, delay, step_x, ticks, ends_in_grab: self.ends_in_grab };
        JumpTrial { jump, flight, size: self.size, avoids_spikes: limits.avoids_spikes }
    }
}
