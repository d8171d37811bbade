//! Travels one link, one physics step a tick, within a time limit.

use serde::Serialize;

use super::site::stride;
use super::{Hold, Link, Site, Way};
use crate::geometry::{TICKS_PER_SECOND, Vec2, approach, point_to_grain, vec2};
use crate::physics::{Body, Deck, Flight, Motion, Space, Timetable, step};

const SPARE_TICKS: f32 = 60.0;

/// What locomotion adds to a link on this tick.
#[derive(Clone, Copy, Debug)]
pub struct Helm {
    pub tick: u64,
    /// Share of full speed on floors, ladders and the wing.
    pub pace: f32,
    /// The next link carries on along the floor to this x, so the last step need not be a short one.
    pub run_on_to: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Moving,
    Arrived,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Phase {
    /// To the take-off point, the pipe's mouth or the lift's landing.
    Approach,
    /// In the air or in the pipe, for this many ticks so far.
    Carried(u16),
    Corner,
    Boarding,
    Riding,
    /// To the place itself.
    Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Pilot {
    pub link: Link,
    phase: Phase,
    /// Ticks used, as if at full pace.
    spent: f32,
}

impl Pilot {
    pub fn new(link: Link) -> Self {
        Self {
            link,
            phase: if link.way == Way::Ground { Phase::Finish } else { Phase::Approach },
            spent: 0.0,
        }
    }

    /// The body has not left `link.from` yet, so the link can simply be dropped.
    pub fn is_approaching(&self) -> bool {
        self.phase == Phase::Approach
    }

    /// Whether the body could stop here and go on later.
    pub fn has_footing(&self) -> bool {
        match self.phase {
            Phase::Approach | Phase::Corner => true,
            Phase::Finish => !matches!(self.link.way, Way::Lift { .. }),
            Phase::Carried(_) | Phase::Boarding | Phase::Riding => false,
        }
    }

    /// What holds the body up now; `None` in a flight or a pipe.
    pub fn hold(&self) -> Option<Hold> {
        let hovering =
            if self.link.from.hold == Hold::Floor { self.link.to.hold } else { self.link.from.hold };
        match (self.phase, self.link.way) {
            (Phase::Carried(_), _) => None,
            (Phase::Approach, _) => Some(self.link.from.hold),
            (_, Way::Hover { .. }) => Some(if hovering == Hold::Floor { Hold::Grip } else { hovering }),
            _ => Some(self.link.to.hold),
        }
    }

    pub fn is_in_pipe(&self) -> bool {
        self.link.way == Way::Pipe && matches!(self.phase, Phase::Carried(_))
    }

    pub fn tick(&mut self, body: &mut Body, site: Site, helm: Helm) -> Status {
        body.try_height(site.terrain, site.size(self.link.crouched).y);
        self.spent += helm.pace;
        if self.spent > self.time_limit(site) {
            return Status::Failed;
        }
        if self.phase == Phase::Approach {
            let x = if let Way::Air(flight) = self.link.way { flight.from.x } else { self.link.from.feet.x };
            if body.feet.x != x {
                return moving(self.sidle(body, site, self.link.from.hold, x, helm.pace));
            }
        }
        match self.link.way {
            Way::Lift { timetable, stop } => self.ride(body, site, helm.tick, &timetable, stop),
            Way::Hover { corner } => self.hover(body, site, helm.pace, corner),
            Way::Air(flight) if self.phase != Phase::Finish => self.fly(body, site, &flight),
            Way::Pipe => self.slip(body),
            Way::Air(_) | Way::Ground => self.finish(body, site, helm),
        }
    }

    /// Twice the link's duration, and time to wait for a lift and to get to the start from anywhere in its cell.
    fn time_limit(&self, site: Site) -> f32 {
        let wait = if let Way::Lift { timetable, .. } = self.link.way { timetable.period() } else { 0 };
        let slowest = stride(site.mover.crawl_speed.min(site.mover.climb_speed));
        self.link.ticks * 2.0 + wait as f32 + 2.0 / slowest + SPARE_TICKS
    }

    fn carried_ticks(&mut self) -> u16 {
        let ticks = if let Phase::Carried(ticks) = self.phase { ticks.saturating_add(1) } else { 1 };
        self.phase = Phase::Carried(ticks);
        ticks
    }

    fn fly(&mut self, body: &mut Body, site: Site, flight: &Flight) -> Status {
        let tick = self.carried_ticks();
        let contacts = flight.advance(body, site.space(), tick);
        if tick < flight.ticks {
            return moving(!(contacts.wall || contacts.ceiling || body.grounded));
        }
        self.phase = Phase::Finish;
        if body.feet == self.link.to.feet { Status::Arrived } else { moving(body.feet == flight.to) }
    }

    fn slip(&mut self, body: &mut Body) -> Status {
        body.velocity = Vec2::ZERO;
        if f32::from(self.carried_ticks()) < self.link.ticks.min(u16::MAX.into()) {
            return Status::Moving;
        }
        (body.feet, body.grounded) = (self.link.to.feet, self.link.to.hold == Hold::Floor);
        Status::Arrived
    }

    fn hover(&mut self, body: &mut Body, site: Site, pace: f32, corner: Vec2) -> Status {
        if self.phase != Phase::Finish {
            self.phase = if body.feet == corner { Phase::Finish } else { Phase::Corner };
        }
        let target = if self.phase == Phase::Corner { corner } else { self.link.to.feet };
        let clear = glide(body, site, target, pace);
        if body.feet == self.link.to.feet { Status::Arrived } else { moving(clear) }
    }

    fn finish(&mut self, body: &mut Body, site: Site, helm: Helm) -> Status {
        let end = self.link.to.feet.x;
        let ahead = end - body.feet.x;
        let onward = |x: &f32| self.link.to.hold == Hold::Floor && (x - end) * ahead >= 0.0;
        if !self.sidle(body, site, self.link.to.hold, helm.run_on_to.filter(onward).unwrap_or(end), helm.pace)
        {
            Status::Failed
        } else if (end - body.feet.x) * ahead > 0.0 {
            Status::Moving
        } else if (body.feet.y - self.link.to.feet.y).abs() <= (body.feet.x - end).abs() + 0.5 {
            Status::Arrived
        } else {
            Status::Failed
        }
    }

    fn ride(&mut self, body: &mut Body, site: Site, tick: u64, timetable: &Timetable, stop: u8) -> Status {
        let (here, there) = (usize::from(stop), usize::from(1 - stop));
        let deck = timetable.deck(tick);
        if self.phase == Phase::Approach {
            let needed = boarding_ticks(site, &self.link, timetable, stop);
            let in_time = timetable.rests_at(here, tick).is_some_and(|stays| stays >= needed);
            if !in_time {
                return moving(tread(body, site.space(), 0.0));
            }
            self.phase = Phase::Boarding;
        }
        if self.phase == Phase::Boarding && timetable.rests_at(here, tick).is_none() {
            self.phase = Phase::Riding;
        }
        if self.phase == Phase::Riding
            && timetable.rests_at(there, tick).is_some()
            && deck.shift == Vec2::ZERO
        {
            self.phase = Phase::Finish;
        }
        // While it rides, the body crosses the deck to the side that it will leave by.
        let target = match self.phase {
            Phase::Finish => self.link.to.feet.x,
            Phase::Riding => {
                let beyond = self.link.to.feet.x - timetable.stops[there].x;
                aboard(&deck, body.size.x, deck.left + beyond) - deck.shift.x
            }
            _ => aboard(&deck, body.size.x, self.link.from.feet.x),
        };
        let dx =
            approach(body.feet.x, target, stride(site.mover.ground_speed(self.link.crouched))) - body.feet.x;
        let clear = tread(body, Space { decks: &[deck], ..site.space() }, dx);
        if self.phase == Phase::Finish && body.feet == self.link.to.feet {
            Status::Arrived
        } else {
            moving(clear)
        }
    }

    /// One step toward `x` that keeps the hold. Returns false if the body is stopped or loses its floor.
    fn sidle(&self, body: &mut Body, site: Site, hold: Hold, x: f32, pace: f32) -> bool {
        if hold != Hold::Floor {
            return glide(body, site, vec2(x, body.feet.y), pace);
        }
        let stride = stride(site.mover.ground_speed(self.link.crouched) * pace);
        tread(body, site.space(), approach(body.feet.x, x, stride) - body.feet.x)
    }
}

/// The ticks that a deck must still rest for a body at its landing to get wholly aboard.
pub(super) fn boarding_ticks(site: Site, link: &Link, timetable: &Timetable, stop: u8) -> u32 {
    let corner = timetable.stops[usize::from(stop)];
    let deck = Deck { left: corner.x, right: corner.x + timetable.width, top: corner.y, shift: Vec2::ZERO };
    let x = link.from.feet.x;
    let distance = (aboard(&deck, site.size(link.crouched).x, x) - x).abs();
    (distance / stride(site.mover.ground_speed(link.crouched))).ceil() as u32
}

/// The x nearest to `x` at which a body of `width` is on the deck as far as it can be.
fn aboard(deck: &Deck, width: f32, x: f32) -> f32 {
    let margin = width.min(deck.right - deck.left) / 2.0;
    x.clamp(deck.left + margin, deck.right - margin)
}

fn tread(body: &mut Body, space: Space, dx: f32) -> bool {
    (body.velocity, body.grounded) = (vec2(dx * TICKS_PER_SECOND, 0.0), true);
    !step(body, space, Motion::PLAIN).wall && body.grounded
}

/// Equal steps that end exactly on `target`.
fn glide(body: &mut Body, site: Site, target: Vec2, pace: f32) -> bool {
    let left = target - body.feet;
    let ticks = (left.length() / stride(site.mover.hover_speed() * pace)).round().max(1.0);
    body.velocity = point_to_grain(left / ticks) * TICKS_PER_SECOND;
    let contacts = step(body, site.space(), Motion::WEIGHTLESS);
    !(contacts.wall || contacts.ceiling)
}

fn moving(clear: bool) -> Status {
    if clear { Status::Moving } else { Status::Failed }
}
