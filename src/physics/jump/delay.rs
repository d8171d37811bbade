//! How long a jump waits before it moves sideways. A longer delay is farther behind on every tick, so each
//! obstacle rules out one range of delays, and the shortest delay left over is the gentlest jump.

use crate::geometry::ceil;

/// Rounding must not rule out for all take-offs what it would allow for one.
const SLACK: f32 = 1.0 / 64.0;

#[derive(Clone, Copy)]
pub enum Takeoff {
    /// From this x, after a whole number of ticks.
    At(f32),
    /// From anywhere between two xs. A body that starts farther back passes `nearest` some time after take-off,
    /// as if it had waited there.
    Between { nearest: f32, farthest: f32 },
}

/// Part of the way across, as distances from the take-off.
#[derive(Clone, Copy)]
pub struct Stretch {
    near: f32,
    far: f32,
}

pub struct DelaySearch<'a> {
    from: f32,
    goes_right: bool,
    distance: f32,
    ticks: f32,
    /// How far behind `from` the body may start.
    behind: f32,
    is_exact: bool,
    slack: f32,
    /// The shortest delay left so far, and the longest that leaves time to get across.
    shortest: f32,
    longest: f32,
    /// The ranges ruled out so far that start after `shortest`.
    later: &'a mut Vec<(f32, f32)>,
}

impl<'a> DelaySearch<'a> {
    /// `buffer` is only space to work in.
    #[inline]
    pub fn new(
        takeoff: Takeoff,
        to: f32,
        ticks: u16,
        max_step_x: f32,
        buffer: &'a mut Vec<(f32, f32)>,
    ) -> Self {
        let ticks = f32::from(ticks);
        let (from, behind, is_exact, slack, latest) = match takeoff {
            Takeoff::At(x) => (x, 0.0, true, 0.0, ticks - 1.0),
            Takeoff::Between { nearest, farthest } => {
                (nearest, (farthest - nearest).abs(), false, SLACK, ticks)
            }
        };
        let distance = (to - from).abs();
        let longest = (ticks - distance / max_step_x).min(latest) + slack;
        buffer.clear();
        Self {
            from,
            goes_right: to >= from,
            distance,
            ticks,
            behind,
            is_exact,
            slack,
            shortest: 0.0,
            longest,
            later: buffer,
        }
    }

    pub fn shortest(&self) -> f32 {
        self.shortest
    }

    #[inline]
    pub fn has_delay_left(&self) -> bool {
        self.shortest <= self.longest
    }

    /// `None` if the feet are never between these two xs.
    #[inline]
    pub fn stretch_between(&self, left: f32, right: f32) -> Option<Stretch> {
        let (near, far) = match self.goes_right {
            true => (left - self.from, right - self.from),
            false => (self.from - right, self.from - left),
        };
        (far > 0.0 && near < self.distance).then_some(Stretch { near, far })
    }

    /// Rules out the delays that put the feet in the stretch on any tick from `first` to `last`. Returns
    /// whether any delay is left.
    #[inline]
    pub fn keep_out(&mut self, Stretch { near, far }: Stretch, first: u16, last: u16) -> bool {
        let (ticks, distance, first, last) = (self.ticks, self.distance, f32::from(first), f32::from(last));
        // The delay with which the feet have covered `part` of the distance exactly on `tick`.
        let delay_for = |part: f32, tick: f32| (tick * distance - part * ticks) / (distance - part);
        let short_of_it = if near < -self.behind { f32::INFINITY } else { delay_for(near, last) };
        let until = short_of_it - self.slack;
        if until <= self.shortest || (far == distance && first == ticks) {
            return true;
        }
        let after = if far >= distance { f32::NEG_INFINITY } else { delay_for(far, first) + self.slack };
        if after >= self.shortest {
            if after < self.longest {
                self.later.push((after, until));
            }
            return true;
        }
        self.wait_until(until)
    }

    #[inline]
    fn wait_until(&mut self, mut until: f32) -> bool {
        while until <= self.longest {
            let delay = if self.is_exact { ceil(until) as f32 } else { until };
            self.shortest = delay;
            match self.later.iter().find(|&&(after, until)| after < delay && delay < until) {
                Some(&(_, later)) => until = later,
                None => return self.has_delay_left(),
            }
        }
        false
    }
}
