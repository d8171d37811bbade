//! What a creature has sensed or been told, and how that fades.

use serde::Serialize;

use super::{Kin, KindId, Point, Relations, Senses, Subject, Succession};
use crate::geometry::{DT, Vec2, to_ticks};

/// The oldest is forgotten to make room.
const MOST_TRACES: usize = 24;
/// How sure a creature still is of something that it has just lost.
const LOST: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Alert {
    #[default]
    Calm,
    Suspicious,
    Hunting,
}

impl Alert {
    pub fn name(self) -> &'static str {
        ["calm", "suspicious", "hunting"][self as usize]
    }
}

/// Where something is, or was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct News {
    pub who: Subject,
    pub kind: Option<KindId>,
    pub point: Point,
    pub height: f32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Trace {
    /// The latest from any sense, or from the pack.
    pub news: News,
    pub sensed: u32,
    /// Where and when it was last in plain sight.
    pub seen: Option<(Point, u32)>,
    /// From 0 to 1. At 1 the creature knows what it is dealing with.
    pub certainty: f32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Memory {
    pub traces: Vec<Trace>,
    /// A place worth a look, and since when.
    pub hunch: Option<(Point, u32)>,
    /// The last noise heard, and when.
    pub noise: Option<(Point, u32)>,
    /// When it last killed, and last met a rival off screen.
    pub meal: Option<u32>,
    pub rival: Option<u32>,
}

impl Memory {
    pub fn trace(&self, who: Subject) -> Option<&Trace> {
        self.traces.iter().find(|trace| trace.news.who == who)
    }

    pub fn is_sure_of(&self, who: Subject) -> bool {
        self.trace(who).is_some_and(|trace| trace.certainty >= 1.0)
    }

    pub fn note(&mut self, news: News, now: u32) -> &mut Trace {
        let fresh = Trace { news, sensed: now, seen: None, certainty: 0.0 };
        let index = self.traces.iter().position(|trace| trace.news.who == news.who).unwrap_or_else(|| {
            if self.traces.len() >= MOST_TRACES {
                let worth = |trace: &Trace| (trace.news.who == Subject::Player, trace.sensed);
                let least = (0..self.traces.len()).min_by_key(|&index| worth(&self.traces[index]));
                self.traces.swap_remove(least.unwrap_or(0));
            }
            self.traces.push(fresh);
            self.traces.len() - 1
        });
        let trace = &mut self.traces[index];
        (trace.news, trace.sensed) = (news, now);
        trace
    }

    /// Of the kin that it is sure of, the one sensed last; of those, the nearest.
    pub fn foremost(&self, kin: &Kin, from: Vec2) -> Option<&Trace> {
        let distance = |trace: &Trace| trace.news.point.at.distance_squared(from);
        let sure = self.traces.iter().filter(|trace| trace.certainty >= 1.0 && kin.includes(trace.news.kind));
        sure.min_by(|a, b| b.sensed.cmp(&a.sensed).then(distance(a).total_cmp(&distance(b))))
    }

    /// Of the kin that it has any trace of, the one sensed last.
    pub fn latest(&self, kin: &Kin) -> Option<&Trace> {
        let bodies = self.traces.iter().filter(|trace| !matches!(trace.news.who, Subject::Place(_)));
        bodies.filter(|trace| kin.includes(trace.news.kind)).max_by_key(|trace| trace.sensed)
    }

    pub fn alert(&self, relations: &Relations) -> Alert {
        if [&relations.prey, &relations.threats].iter().any(|kin| self.foremost(kin, Vec2::ZERO).is_some()) {
            Alert::Hunting
        } else if self.hunch.is_some() {
            Alert::Suspicious
        } else {
            Alert::Calm
        }
    }

    /// Whether it holds anything that [`fade`](Self::fade) would work on.
    pub fn is_fading(&self) -> bool {
        !self.traces.is_empty() || self.hunch.is_some() || self.noise.is_some()
    }

    /// `doubt` is the seconds that a hunch lasts.
    pub fn fade(&mut self, now: u32, senses: &Senses, doubt: f32) {
        let lasts = |since: u32, seconds: f32| now.saturating_sub(since) <= to_ticks(seconds).max(1);
        for trace in &mut self.traces {
            trace.seen = trace.seen.filter(|&(_, when)| lasts(when, senses.memory));
            if trace.certainty < 1.0 && !lasts(trace.sensed, 0.0) {
                trace.certainty = (trace.certainty - DT / doubt.max(DT)).max(0.0);
            } else if trace.certainty >= 1.0 && !lasts(trace.sensed, senses.persistence.min(senses.memory)) {
                trace.certainty = LOST;
                self.hunch = Some((trace.news.point, now));
            }
        }
        self.traces.retain(|trace| lasts(trace.sensed, senses.memory));
        self.hunch = self.hunch.filter(|&(_, when)| lasts(when, doubt.min(senses.memory)));
        self.noise = self.noise.filter(|&(_, when)| lasts(when, senses.memory));
    }

    /// Turns certainty about one trace into a hunch.
    pub fn lose(&mut self, trace: usize, now: u32) {
        self.traces[trace].certainty = LOST;
        self.hunch = Some((self.traces[trace].news.point, now));
    }

    /// Drops its suspicions, but not where it last saw things.
    pub fn calm_down(&mut self) {
        self.hunch = None;
        self.traces.iter_mut().for_each(|trace| trace.certainty = 0.0);
    }

    pub fn renumber(&mut self, succession: &Succession) {
        let moved = |(point, when): (Point, u32)| Some((succession.point(point)?, when));
        (self.hunch, self.noise) = (self.hunch.and_then(moved), self.noise.and_then(moved));
        let renumbered = |trace: &Trace| {
            let kind = match trace.news.kind {
                Some(kind) => Some(succession.kind(kind)?),
                None => None,
            };
            let news = News { kind, point: succession.point(trace.news.point)?, ..trace.news };
            Some(Trace { news, seen: trace.seen.and_then(moved), ..*trace })
        };
        self.traces = self.traces.iter().filter_map(renumbered).collect();
    }
}
