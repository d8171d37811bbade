//! Lifts. A platform's position is a function of the tick, so a lift has no state and runs on off screen.

use serde::Serialize;

use super::{Body, StepOptions};
use crate::geometry::{TICKS_PER_SECOND, Vec2, point_to_grain, to_ticks, vec2};
use crate::level::LiftDef;

/// A one-way floor that moves, as it is at the end of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LiftPlatform {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    /// How far it moved during the tick.
    pub shift: Vec2,
}

impl LiftPlatform {
    pub fn is_under(&self, body: &Body) -> bool {
        let bounds = body.bounds();
        bounds.max.x > self.left && bounds.min.x < self.right
    }

    /// Whether the body stood on the platform before it moved.
    pub(super) fn was_carrying(&self, body: &Body, options: StepOptions) -> bool {
        let moved = Body { feet: body.feet + self.shift, ..*body };
        moved.feet.y == self.top && body.feet.y >= options.one_way_from && self.is_under(&moved)
    }

    /// The platform's top, if feet that move by `dy` meet it from above.
    pub(super) fn catches(&self, body: &Body, dy: f32, options: StepOptions) -> Option<f32> {
        let top_before = self.top - self.shift.y;
        let crosses = body.feet.y <= top_before && body.feet.y + dy >= self.top;
        (crosses && top_before >= options.one_way_from && self.is_under(body)).then_some(self.top)
    }
}

/// When a lift is where. It rests at stop 0, rides to stop 1, rests, and rides back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LiftSchedule {
    /// The platform's top left corner at each stop.
    pub stops: [Vec2; 2],
    pub width: f32,
    pub rest_ticks: u32,
    pub ride_ticks: u32,
}

impl LiftSchedule {
    pub fn of(lift: &LiftDef) -> Self {
        let home = lift.cell.bounds().min;
        let travel = vec2(lift.travel.0 as f32, lift.travel.1 as f32);
        Self {
            stops: [home, home + travel],
            width: lift.width as f32,
            rest_ticks: to_ticks(lift.pause),
            ride_ticks: (travel.length() / lift.speed * TICKS_PER_SECOND).ceil() as u32,
        }
    }

    /// Ticks in a round trip.
    pub fn period(&self) -> u32 {
        2 * (self.rest_ticks + self.ride_ticks)
    }

    /// The stop that the platform is at or last left, and the ticks since it arrived there.
    fn phase(&self, tick: u64) -> (usize, u32) {
        let (phase, half) = ((tick % u64::from(self.period())) as u32, self.period() / 2);
        ((phase / half) as usize, phase % half)
    }

    /// If the platform is at `stop` at the end of `tick`: how many more ticks it stays.
    pub fn rest_ticks_left(&self, stop: usize, tick: u64) -> Option<u32> {
        let (at, since) = self.phase(tick);
        if at == stop { self.rest_ticks.checked_sub(since) } else { None }
    }

    fn position_at(&self, tick: u64) -> Vec2 {
        let (from, since) = self.phase(tick);
        let along = since.saturating_sub(self.rest_ticks) as f32 / self.ride_ticks as f32;
        let eased = along * along * (3.0 - 2.0 * along);
        point_to_grain(self.stops[from].lerp(self.stops[1 - from], eased))
    }

    pub fn platform_at_stop(&self, stop: usize) -> LiftPlatform {
        let corner = self.stops[stop];
        LiftPlatform { left: corner.x, right: corner.x + self.width, top: corner.y, shift: Vec2::ZERO }
    }

    pub fn platform_at(&self, tick: u64) -> LiftPlatform {
        let corner = self.position_at(tick);
        let shift = corner - self.position_at(tick.saturating_sub(1));
        LiftPlatform { left: corner.x, right: corner.x + self.width, top: corner.y, shift }
    }
}
