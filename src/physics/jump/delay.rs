//! How long a jump waits before it moves sideways. A longer delay is farther behind on every tick, so each
//! obstacle rules out one range of delays, and the shortest delay left over is the gentlest jump.

use crate::geometry::ceil;

/// Rounding must not rule out in `may_land_at` what `shortest` would allow.
const SLACK: f32 = 1.0 / 64.0;

/// The feet may not be between `left` and `right` on any tick from `first` to `last`.
#[derive(Clone, Copy)]
pub struct JumpKeepOutWindow {
    pub left: f32,
    pub right: f32,
    pub first: f32,
    pub last: f32,
}

#[derive(Default)]
pub struct JumpDelaySolver {
    pub obstacles: Vec<JumpKeepOutWindow>,
    pub ticks: f32,
    pub max_step_x: f32,
    ruled_out: Vec<(f32, f32)>,
}

impl JumpDelaySolver {
    pub fn shortest(&mut self, from: f32, to: f32) -> Option<u16> {
        let longest = self.rule_out(from, to, true)?;
        self.first_allowed(longest, |until| ceil(until) as f32).map(|delay| delay as u16)
    }

    /// Whether a body could get to `to` from `nearest` or from anywhere farther back. One that starts farther
    /// back passes `nearest` some time after take-off, as if it had waited there, in or out of a wall.
    pub fn may_land_at(&mut self, nearest: f32, to: f32) -> bool {
        let longest = self.rule_out(nearest, to, false);
        longest.is_some_and(|longest| self.first_allowed(longest, |until| until).is_some())
    }

    /// Lists the ranges that obstacles rule out, and returns the longest delay that still leaves time to get
    /// across, unless it is clear that none is left.
    #[inline]
    fn rule_out(&mut self, from: f32, to: f32, is_exact: bool) -> Option<f32> {
        let (ticks, distance) = (self.ticks, (to - from).abs());
        let (slack, latest) = if is_exact { (0.0, ticks - 1.0) } else { (SLACK, ticks) };
        let longest = (ticks - distance / self.max_step_x).min(latest) + slack;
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
            let short_of_it =
                if near < 0.0 && is_exact { f32::INFINITY } else { delay_for(near, obstacle.last) };
            let (after, until) = (past_it + slack, short_of_it - slack);
            if after < 0.0 && until > longest {
                return None;
            }
            self.ruled_out.push((after, until));
        }
        Some(longest)
    }

    #[inline]
    fn first_allowed(&self, longest: f32, round_up: impl Fn(f32) -> f32) -> Option<f32> {
        let mut delay = 0.0;
        while let Some(&(_, until)) =
            self.ruled_out.iter().find(|&&(after, until)| after < delay && delay < until)
        {
            if until > longest {
                return None;
            }
            delay = round_up(until);
        }
        (delay <= longest).then_some(delay)
    }
}
