//! How long a bot waits for a safe way past a creature, and what it does when none comes.

use super::BotStyle;

/// A dash is this long, and a lob is tried for this long.
const DASH_TICKS: u64 = 90;
const LOB_TICKS: u64 = 30;
/// Each dash that gets it no nearer leaves it this share of its fear for the next.
const FEAR_LEFT: f32 = 0.25;

pub struct Patience {
    /// In ticks.
    limit: u64,
    /// The least cost to the goal so far, and the ticks that creatures have kept it from a lesser one.
    closest: f32,
    stalled: u64,
    noted_at: u64,
    dashes: i32,
    dashes_until: u64,
    lobs_until: u64,
}

impl Patience {
    pub fn new(style: BotStyle) -> Self {
        let limit = if style == BotStyle::Sneak { 360 } else { 45 };
        Self {
            limit,
            closest: f32::INFINITY,
            stalled: 0,
            noted_at: 0,
            dashes: 0,
            dashes_until: 0,
            lobs_until: 0,
        }
    }

    /// For a new goal.
    pub fn reset(&mut self) {
        (self.closest, self.dashes) = (f32::INFINITY, 0);
    }

    /// Call before each move. Half way to its limit it lobs a stone, and at the limit it makes a dash.
    pub fn note(&mut self, now: u64, cost_to_goal: f32, knows_of_threats: bool) {
        let (passed, before) = (now - std::mem::replace(&mut self.noted_at, now), self.stalled);
        if cost_to_goal < self.closest {
            (self.closest, self.stalled) = (cost_to_goal, 0);
        } else if knows_of_threats {
            self.stalled += passed;
        }
        if self.stalled > self.limit {
            (self.dashes, self.dashes_until) = (self.dashes + 1, now + DASH_TICKS);
            self.stalled = self.limit * 2 / 3;
        } else if (before..self.stalled).contains(&(self.limit / 2)) {
            self.lobs_until = now + LOB_TICKS;
        }
    }

    pub fn is_dashing(&self, now: u64) -> bool {
        now < self.dashes_until
    }

    pub fn is_lobbing(&self, now: u64) -> bool {
        now < self.lobs_until
    }

    /// From 1, down to 0.
    pub fn fear(&self, now: u64) -> f32 {
        if self.is_dashing(now) { (0..self.dashes.max(1)).map(|_| FEAR_LEFT).product() } else { 1.0 }
    }
}
