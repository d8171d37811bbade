//! Travels one link, one physics step a tick, within a time limit.

use serde::Serialize;

use super::site::step_length;
use super::{BodySupport, LinkTraversal, NavContext, NavLink};
use crate::geometry::{TICKS_PER_SECOND, Vec2, approach, point_to_grain, vec2};
use crate::physics::{Body, LiftPlatform, LiftSchedule, PhysicsScene, StepOptions, Trajectory, step};

const SPARE_TICKS: f32 = 60.0;

/// What locomotion adds to a link on this tick.
#[derive(Clone, Copy, Debug)]
pub struct FollowInput {
    pub tick: u64,
    /// Share of full speed on floors, ladders and the wing.
    pub pace: f32,
    /// The next link carries on along the floor to this x, so the last step need not be a short one.
    pub continue_to_x: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkStatus {
    Moving,
    Arrived,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum LinkPhase {
    /// To the take-off point, the pipe's mouth or the lift's landing.
    Approach,
    /// In the air or in the pipe, for this many ticks so far.
    InTransit(u16),
    Corner,
    Boarding,
    Riding,
    /// To the place itself.
    Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LinkFollower {
    pub link: NavLink,
    phase: LinkPhase,
    /// Ticks used, as if at full pace.
    spent: f32,
}

impl LinkFollower {
    pub fn new(link: NavLink) -> Self {
        Self {
            link,
            phase: if link.traversal == LinkTraversal::Ground {
                LinkPhase::Finish
            } else {
                LinkPhase::Approach
            },
            spent: 0.0,
        }
    }

    /// The body has not left `link.from` yet, so the link can simply be dropped.
    pub fn is_approaching(&self) -> bool {
        self.phase == LinkPhase::Approach
    }

    /// Whether the body could stop here and go on later.
    pub fn has_footing(&self) -> bool {
        match self.phase {
            LinkPhase::Approach | LinkPhase::Corner => true,
            LinkPhase::Finish => !matches!(self.link.traversal, LinkTraversal::Lift { .. }),
            LinkPhase::InTransit(_) | LinkPhase::Boarding | LinkPhase::Riding => false,
        }
    }

    /// What holds the body up now; `None` in a flight or a pipe.
    pub fn support(&self) -> Option<BodySupport> {
        let hovering = if self.link.from.support == BodySupport::Floor {
            self.link.to.support
        } else {
            self.link.from.support
        };
        match (self.phase, self.link.traversal) {
            (LinkPhase::InTransit(_), _) => None,
            (LinkPhase::Approach, _) => Some(self.link.from.support),
            (_, LinkTraversal::Hover { .. }) => {
                Some(if hovering == BodySupport::Floor { BodySupport::Hanging } else { hovering })
            }
            _ => Some(self.link.to.support),
        }
    }

    pub fn is_in_pipe(&self) -> bool {
        self.link.traversal == LinkTraversal::Pipe && matches!(self.phase, LinkPhase::InTransit(_))
    }

    pub fn tick(&mut self, body: &mut Body, site: NavContext, helm: FollowInput) -> LinkStatus {
        body.try_height(site.terrain, site.size(self.link.crouched).y);
        self.spent += helm.pace;
        if self.spent > self.time_limit(site) {
            return LinkStatus::Failed;
        }
        if self.phase == LinkPhase::Approach {
            let x = if let LinkTraversal::Air(flight) = self.link.traversal {
                flight.from.x
            } else {
                self.link.from.feet.x
            };
            if body.feet.x != x {
                return moving_if(self.step_toward(body, site, self.link.from.support, x, helm.pace));
            }
        }
        match self.link.traversal {
            LinkTraversal::Lift { schedule: timetable, stop } => {
                self.ride(body, site, helm.tick, &timetable, stop)
            }
            LinkTraversal::Hover { corner } => self.hover(body, site, helm.pace, corner),
            LinkTraversal::Air(flight) if self.phase != LinkPhase::Finish => self.fly(body, site, &flight),
            LinkTraversal::Pipe => self.pass_through_pipe(body),
            LinkTraversal::Air(_) | LinkTraversal::Ground => self.finish(body, site, helm),
        }
    }

    /// Twice the link's duration, and time to wait for a lift and to get to the start from anywhere in its cell.
    fn time_limit(&self, site: NavContext) -> f32 {
        let wait = if let LinkTraversal::Lift { schedule: timetable, .. } = self.link.traversal {
            timetable.period()
        } else {
            0
        };
        let slowest = step_length(site.agent.crawl_speed.min(site.agent.climb_speed));
        self.link.ticks * 2.0 + wait as f32 + 2.0 / slowest + SPARE_TICKS
    }

    fn count_transit_tick(&mut self) -> u16 {
        let ticks = if let LinkPhase::InTransit(ticks) = self.phase { ticks.saturating_add(1) } else { 1 };
        self.phase = LinkPhase::InTransit(ticks);
        ticks
    }

    fn fly(&mut self, body: &mut Body, site: NavContext, flight: &Trajectory) -> LinkStatus {
        let tick = self.count_transit_tick();
        let contacts = flight.advance(body, site.scene(), tick);
        if tick < flight.ticks {
            return moving_if(!(contacts.wall || contacts.ceiling || body.grounded));
        }
        self.phase = LinkPhase::Finish;
        if body.feet == self.link.to.feet { LinkStatus::Arrived } else { moving_if(body.feet == flight.to) }
    }

    fn pass_through_pipe(&mut self, body: &mut Body) -> LinkStatus {
        body.velocity = Vec2::ZERO;
        if f32::from(self.count_transit_tick()) < self.link.ticks.min(u16::MAX.into()) {
            return LinkStatus::Moving;
        }
        (body.feet, body.grounded) = (self.link.to.feet, self.link.to.support == BodySupport::Floor);
        LinkStatus::Arrived
    }

    fn hover(&mut self, body: &mut Body, site: NavContext, pace: f32, corner: Vec2) -> LinkStatus {
        if self.phase != LinkPhase::Finish {
            self.phase = if body.feet == corner { LinkPhase::Finish } else { LinkPhase::Corner };
        }
        let target = if self.phase == LinkPhase::Corner { corner } else { self.link.to.feet };
        let clear = hover_step(body, site, target, pace);
        if body.feet == self.link.to.feet { LinkStatus::Arrived } else { moving_if(clear) }
    }

    fn finish(&mut self, body: &mut Body, site: NavContext, helm: FollowInput) -> LinkStatus {
        let end = self.link.to.feet.x;
        let ahead = end - body.feet.x;
        let onward = |x: &f32| self.link.to.support == BodySupport::Floor && (x - end) * ahead >= 0.0;
        if !self.step_toward(
            body,
            site,
            self.link.to.support,
            helm.continue_to_x.filter(onward).unwrap_or(end),
            helm.pace,
        ) {
            LinkStatus::Failed
        } else if (end - body.feet.x) * ahead > 0.0 {
            LinkStatus::Moving
        } else if (body.feet.y - self.link.to.feet.y).abs() <= (body.feet.x - end).abs() + 0.5 {
            LinkStatus::Arrived
        } else {
            LinkStatus::Failed
        }
    }

    fn ride(
        &mut self,
        body: &mut Body,
        site: NavContext,
        tick: u64,
        timetable: &LiftSchedule,
        stop: u8,
    ) -> LinkStatus {
        let (here, there) = (usize::from(stop), usize::from(1 - stop));
        let deck = timetable.platform_at(tick);
        if self.phase == LinkPhase::Approach {
            let needed = boarding_ticks(site, &self.link, timetable, stop);
            let in_time = timetable.rest_ticks_left(here, tick).is_some_and(|stays| stays >= needed);
            if !in_time {
                return moving_if(walk_step(body, site.scene(), 0.0));
            }
            self.phase = LinkPhase::Boarding;
        }
        if self.phase == LinkPhase::Boarding && timetable.rest_ticks_left(here, tick).is_none() {
            self.phase = LinkPhase::Riding;
        }
        if self.phase == LinkPhase::Riding
            && timetable.rest_ticks_left(there, tick).is_some()
            && deck.shift == Vec2::ZERO
        {
            self.phase = LinkPhase::Finish;
        }
        // While it rides, the body crosses the deck to the side that it will leave by.
        let target = match self.phase {
            LinkPhase::Finish => self.link.to.feet.x,
            LinkPhase::Riding => {
                let beyond = self.link.to.feet.x - timetable.stops[there].x;
                clamp_to_platform(&deck, body.size.x, deck.left + beyond) - deck.shift.x
            }
            _ => clamp_to_platform(&deck, body.size.x, self.link.from.feet.x),
        };
        let dx = approach(body.feet.x, target, step_length(site.agent.ground_speed(self.link.crouched)))
            - body.feet.x;
        let clear = walk_step(body, PhysicsScene { lifts: &[deck], ..site.scene() }, dx);
        if self.phase == LinkPhase::Finish && body.feet == self.link.to.feet {
            LinkStatus::Arrived
        } else {
            moving_if(clear)
        }
    }

    /// One step toward `x` that keeps the hold. Returns false if the body is stopped or loses its floor.
    fn step_toward(&self, body: &mut Body, site: NavContext, hold: BodySupport, x: f32, pace: f32) -> bool {
        if hold != BodySupport::Floor {
            return hover_step(body, site, vec2(x, body.feet.y), pace);
        }
        let stride = step_length(site.agent.ground_speed(self.link.crouched) * pace);
        walk_step(body, site.scene(), approach(body.feet.x, x, stride) - body.feet.x)
    }
}

/// The ticks that a deck must still rest for a body at its landing to get wholly aboard.
pub(super) fn boarding_ticks(site: NavContext, link: &NavLink, timetable: &LiftSchedule, stop: u8) -> u32 {
    let corner = timetable.stops[usize::from(stop)];
    let deck =
        LiftPlatform { left: corner.x, right: corner.x + timetable.width, top: corner.y, shift: Vec2::ZERO };
    let x = link.from.feet.x;
    let distance = (clamp_to_platform(&deck, site.size(link.crouched).x, x) - x).abs();
    (distance / step_length(site.agent.ground_speed(link.crouched))).ceil() as u32
}

/// The x nearest to `x` at which a body of `width` is on the deck as far as it can be.
fn clamp_to_platform(deck: &LiftPlatform, width: f32, x: f32) -> f32 {
    let margin = width.min(deck.right - deck.left) / 2.0;
    x.clamp(deck.left + margin, deck.right - margin)
}

fn walk_step(body: &mut Body, space: PhysicsScene, dx: f32) -> bool {
    (body.velocity, body.grounded) = (vec2(dx * TICKS_PER_SECOND, 0.0), true);
    !step(body, space, StepOptions::NORMAL).wall && body.grounded
}

/// Equal steps that end exactly on `target`.
fn hover_step(body: &mut Body, site: NavContext, target: Vec2, pace: f32) -> bool {
    let left = target - body.feet;
    let ticks = (left.length() / step_length(site.agent.hover_speed() * pace)).round().max(1.0);
    body.velocity = point_to_grain(left / ticks) * TICKS_PER_SECOND;
    let contacts = step(body, site.scene(), StepOptions::WEIGHTLESS);
    !(contacts.wall || contacts.ceiling)
}

fn moving_if(clear: bool) -> LinkStatus {
    if clear { LinkStatus::Moving } else { LinkStatus::Failed }
}
