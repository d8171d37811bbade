//! What the threats that a bot knows of make a move cost. It takes every creature to be dangerous, and to see as
//! far as most do.

use super::moves::Move;
use super::threats::Sighting;
use super::trial::TICKS_PER_POINT;
use crate::creature::Senses;
use crate::geometry::{Aabb, Cell, Vec2, vec2};
use crate::level::{Patch, Room, Terrain};
use crate::sight::{clear_line, light_reaches};
use crate::tuning::Tuning;

pub const WAIT_TICKS: f32 = 8.0;
/// The room that is left round a body, and round one that is hunting.
const MARGIN: Vec2 = vec2(0.5, 0.3);
const HUNTER_MARGIN: Vec2 = vec2(1.3, 0.6);
/// Each is in ticks of a route's cost: for a tick in reach, for a tick in view, and for a loud landing.
const REACH_COST: f32 = 12.0;
const VIEW_COST: f32 = 8.0;
const NOISE_COST: f32 = 120.0;
/// And for a wait on a block that is about to fall.
const CRUMBLE_COST: f32 = 100.0;
const KEENEST_HEARING: f32 = 1.5;

pub struct Danger<'a> {
    pub threats: &'a [Sighting],
    pub now: u64,
    pub room: &'a Room,
    pub terrain: &'a Terrain,
    /// Those that are on, each with its radius.
    pub lights: Vec<(Vec2, f32)>,
    pub tuning: &'a Tuning,
    /// From 0 to 1: how much it minds being within reach.
    pub fear: f32,
    /// Whether it minds being noticed, and has its lamp shuttered.
    pub is_stealthy: bool,
    pub crawls: bool,
}

/// Where the feet will be.
struct TimedPath<'a> {
    points: &'a [Vec2],
    /// Ticks from now, and between two points.
    begins: f32,
    interval: f32,
    /// Crawling or still.
    is_low: bool,
}

impl Danger<'_> {
    /// For a move that begins this many ticks from now.
    pub fn of_move(&self, step: &Move, begins: f32) -> f32 {
        let interval = (self.duration(step) / step.path.len() as f32).min(TICKS_PER_POINT as f32 * 3.0);
        let path = TimedPath { points: &step.path, begins, interval, is_low: self.crawls && step.is_step() };
        let is_heard =
            |seen: &Sighting| seen.body.feet.distance(step.area.centre()) < step.noise * KEENEST_HEARING;
        let hearers = self.threats.iter().filter(|seen| self.hides_from(seen) && is_heard(seen));
        self.along(&path) + hearers.count() as f32 * NOISE_COST
    }

    pub fn duration(&self, step: &Move) -> f32 {
        let player = &self.tuning.player;
        if self.crawls && step.is_step() {
            step.ticks * player.run_speed / player.crawl_speed
        } else {
            step.ticks
        }
    }

    pub fn of_waiting(&self, cell: Cell, begins: f32) -> f32 {
        let footing = if self.room.crumbles.contains(&cell.offset(0, 1)) { CRUMBLE_COST } else { 0.0 };
        footing
            + self.along(&TimedPath { points: &[cell.feet()], begins, interval: WAIT_TICKS, is_low: true })
    }

    fn hides_from(&self, seen: &Sighting) -> bool {
        self.is_stealthy && !seen.is_hunting && !seen.is_shot && !seen.is_stunned
    }

    fn along(&self, path: &TimedPath) -> f32 {
        let Some(middle) = path.points.last().map(|&end| end - Vec2::Y * 0.6) else { return 0.0 };
        let is_lit =
            self.is_stealthy && self.lights.iter().any(|&light| light_reaches(self.terrain, light, middle));
        let share = if is_lit { 1.0 } else { self.tuning.senses.shuttered_range };
        let mut cost = 0.0;
        for seen in self.threats.iter().filter(|seen| !seen.is_stunned) {
            let (in_reach, in_view) = self.exposure(path, seen, Senses::default().range * share + 1.0);
            cost += REACH_COST * self.fear * in_reach;
            if in_view > 0.0 && clear_line(self.terrain, seen.body.eye(), middle) {
                cost += VIEW_COST * in_view;
            }
        }
        cost
    }

    /// The ticks within a threat's reach, and those in front of it, which count for more the nearer they are.
    fn exposure(&self, path: &TimedPath, seen: &Sighting, view_range: f32) -> (f32, f32) {
        let size = vec2(self.tuning.player.width, self.tuning.player.height);
        let (age, hides) = ((self.now - seen.tick) as f32 + path.begins, self.hides_from(seen));
        let margin = if seen.is_hunting { HUNTER_MARGIN } else { MARGIN };
        let (mut in_reach, mut in_view) = (0.0, 0.0);
        for (index, &feet) in path.points.iter().enumerate() {
            let cover = self.room.patches.cover_at(Cell::of_feet(feet));
            if hides && cover.is_some_and(|cover| cover == Patch::Alcove || path.is_low) {
                continue;
            }
            let theirs = seen.feet_after(age + (index + 1) as f32 * path.interval);
            let (Aabb { min, max }, offset) = (Aabb::standing(theirs, seen.body.size), feet - theirs);
            if Aabb::standing(feet, size).overlaps(Aabb { min: min - margin, max: max + margin }) {
                in_reach += path.interval;
            }
            if hides && offset.x * seen.facing.sign() > offset.y.abs() * 0.2 {
                in_view += (1.0 - offset.length() / view_range).max(0.0) * path.interval;
            }
        }
        (in_reach, in_view)
    }
}
