//! What a creature has sensed or been told, and how that fades.

use serde::Serialize;

use crate::creature::{KindId, KindSet, Relations, ReloadMap, Senses, Subject, WorldPoint};
use crate::geometry::{Cell, DT, Vec2, to_ticks};

/// The oldest is forgotten to make room.
const MAX_ENTRIES: usize = 24;
/// How sure a creature still is of something that it has just lost.
const LOST: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum AlertLevel {
    #[default]
    Calm,
    Suspicious,
    Hunting,
}

impl AlertLevel {
    pub fn name(self) -> &'static str {
        ["calm", "suspicious", "hunting"][self as usize]
    }
}

/// Where something is, or was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct KnownPosition {
    /// Nobody, for a place.
    pub who: Option<Subject>,
    pub kind: Option<KindId>,
    pub point: WorldPoint,
    pub height: f32,
}

impl KnownPosition {
    /// Whether both are of one body, or of one cell.
    pub fn is_about(&self, other: &Self) -> bool {
        self.who == other.who
            && (self.who.is_some() || Cell::of_feet(self.point.at) == Cell::of_feet(other.point.at))
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct MemoryEntry {
    /// The latest from any sense, or from the pack.
    pub position: KnownPosition,
    pub sensed: u32,
    /// Where and when it was last in plain sight.
    pub seen: Option<(WorldPoint, u32)>,
    /// From 0 to 1. At 1 the creature knows what it is dealing with.
    pub certainty: f32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct SenseMemory {
    pub entries: Vec<MemoryEntry>,
    /// A place worth a look, and since when.
    pub hunch: Option<(WorldPoint, u32)>,
    /// The last noise heard, and when.
    pub noise: Option<(WorldPoint, u32)>,
    /// When it last killed, and last met a rival off screen.
    pub meal: Option<u32>,
    pub rival: Option<u32>,
}

impl SenseMemory {
    pub fn entry(&self, who: Subject) -> Option<&MemoryEntry> {
        self.entries.iter().find(|trace| trace.position.who == Some(who))
    }

    pub fn is_sure_of(&self, who: Subject) -> bool {
        self.entry(who).is_some_and(|trace| trace.certainty >= 1.0)
    }

    pub fn record(&mut self, news: KnownPosition, now: u32) -> &mut MemoryEntry {
        let known = self.entries.iter().position(|entry| entry.position.is_about(&news));
        if known.is_none() {
            if self.entries.len() >= MAX_ENTRIES {
                let worth = |entry: &MemoryEntry| (entry.position.who == Some(Subject::Player), entry.sensed);
                let least = (0..self.entries.len()).min_by_key(|&index| worth(&self.entries[index]));
                self.entries.swap_remove(least.unwrap_or(0));
            }
            self.entries.push(MemoryEntry { position: news, sensed: now, seen: None, certainty: 0.0 });
        }
        let index = known.unwrap_or(self.entries.len() - 1);
        let trace = &mut self.entries[index];
        (trace.position, trace.sensed) = (news, now);
        trace
    }

    /// Of the kin that it is sure of, the one sensed last; of those, the nearest.
    pub fn most_recent_sure(&self, kin: &KindSet, from: Vec2) -> Option<&MemoryEntry> {
        let distance = |trace: &MemoryEntry| trace.position.point.at.distance_squared(from);
        let sure =
            self.entries.iter().filter(|trace| trace.certainty >= 1.0 && kin.includes(trace.position.kind));
        sure.min_by(|a, b| b.sensed.cmp(&a.sensed).then(distance(a).total_cmp(&distance(b))))
    }

    /// Of the kin that it has any trace of, the one sensed last.
    pub fn latest(&self, kin: &KindSet) -> Option<&MemoryEntry> {
        let bodies = self.entries.iter().filter(|trace| trace.position.who.is_some());
        bodies.filter(|trace| kin.includes(trace.position.kind)).max_by_key(|trace| trace.sensed)
    }

    pub fn alert(&self, relations: &Relations) -> AlertLevel {
        let is_sure_of = |kinds| self.most_recent_sure(kinds, Vec2::ZERO).is_some();
        if is_sure_of(&relations.prey) || is_sure_of(&relations.threats) {
            AlertLevel::Hunting
        } else if self.hunch.is_some() {
            AlertLevel::Suspicious
        } else {
            AlertLevel::Calm
        }
    }

    /// Whether it holds anything that [`fade`](Self::fade) would work on.
    pub fn is_fading(&self) -> bool {
        !self.entries.is_empty() || self.hunch.is_some() || self.noise.is_some()
    }

    /// `doubt` is the seconds that a hunch lasts.
    pub fn fade(&mut self, now: u32, senses: &Senses, doubt: f32) {
        let lasts = |since: u32, seconds: f32| now.saturating_sub(since) <= to_ticks(seconds).max(1);
        for trace in &mut self.entries {
            trace.seen = trace.seen.filter(|&(_, when)| lasts(when, senses.memory));
            if trace.certainty < 1.0 && !lasts(trace.sensed, 0.0) {
                trace.certainty = (trace.certainty - DT / doubt.max(DT)).max(0.0);
            } else if trace.certainty >= 1.0 && !lasts(trace.sensed, senses.persistence.min(senses.memory)) {
                trace.certainty = LOST;
                self.hunch = Some((trace.position.point, now));
            }
        }
        self.entries.retain(|trace| lasts(trace.sensed, senses.memory));
        self.hunch = self.hunch.filter(|&(_, when)| lasts(when, doubt.min(senses.memory)));
        self.noise = self.noise.filter(|&(_, when)| lasts(when, senses.memory));
    }

    /// Turns certainty about one trace into a hunch.
    pub fn lose(&mut self, trace: usize, now: u32) {
        self.entries[trace].certainty = LOST;
        self.hunch = Some((self.entries[trace].position.point, now));
    }

    /// Drops its suspicions, but not where it last saw things.
    pub fn calm_down(&mut self) {
        self.hunch = None;
        for entry in &mut self.entries {
            entry.certainty = 0.0;
        }
    }

    pub fn remap(&mut self, succession: &ReloadMap) {
        let moved = |(point, when): (WorldPoint, u32)| Some((succession.point(point)?, when));
        (self.hunch, self.noise) = (self.hunch.and_then(moved), self.noise.and_then(moved));
        let renumbered = |trace: &MemoryEntry| {
            let kind = match trace.position.kind {
                Some(kind) => Some(succession.kind(kind)?),
                None => None,
            };
            let news =
                KnownPosition { kind, point: succession.point(trace.position.point)?, ..trace.position };
            Some(MemoryEntry { position: news, seen: trace.seen.and_then(moved), ..*trace })
        };
        self.entries = self.entries.iter().filter_map(renumbered).collect();
    }
}
