//! What a creature has sensed or been told, and how that fades.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::creature::{KindId, KindSet, Relations, ReloadIdMap, Senses, Subject, WorldPoint};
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
    /// Nothing, if its kind or its room is gone.
    pub fn remapped(self, map: &ReloadIdMap) -> Option<Self> {
        let kind = match self.kind {
            Some(kind) => Some(map.kind(kind)?),
            None => None,
        };
        Some(Self { kind, point: map.point(self.point)?, ..self })
    }

    /// Whether both are of one body, or of one cell.
    pub fn is_about(&self, other: &Self) -> bool {
        self.who == other.who
            && (self.who.is_some() || Cell::of_feet(self.point.at) == Cell::of_feet(other.point.at))
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct RememberedTarget {
    /// The latest from any sense, or from the pack.
    pub position: KnownPosition,
    pub sensed: u32,
    /// Where and when it was last in plain sight.
    pub seen: Option<(WorldPoint, u32)>,
    /// From 0 to 1. At 1 the creature knows what it is dealing with.
    pub certainty: f32,
}

/// What a name in `last_seen` may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum LastSeenLookupKey {
    Player,
    /// The nearest of a personality and its descendants.
    Family(KindId),
    Marker(Cell),
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct SenseMemory {
    /// Where and when each was last in plain sight. Only `last_seen` reads this, so that watching more than
    /// a script asks about changes nothing.
    pub sightings: BTreeMap<LastSeenLookupKey, (KnownPosition, u32)>,
    pub entries: Vec<RememberedTarget>,
    /// When it last saw or touched the player, while sure of them.
    pub watched_player: Option<u32>,
    /// A place worth a look, and since when.
    pub hunch: Option<(WorldPoint, u32)>,
    /// The last noise heard, and when.
    pub noise: Option<(WorldPoint, u32)>,
    /// When it last killed, and last met a rival off screen.
    pub meal: Option<u32>,
    pub rival: Option<u32>,
}

impl SenseMemory {
    pub fn entry(&self, who: Subject) -> Option<&RememberedTarget> {
        self.entries.iter().find(|entry| entry.position.who == Some(who))
    }

    pub fn is_sure_of(&self, who: Subject) -> bool {
        self.entry(who).is_some_and(|entry| entry.certainty >= 1.0)
    }

    pub fn record(&mut self, position: KnownPosition, now: u32) -> &mut RememberedTarget {
        let known = self.entries.iter().position(|entry| entry.position.is_about(&position));
        if known.is_none() {
            if self.entries.len() >= MAX_ENTRIES {
                let worth =
                    |entry: &RememberedTarget| (entry.position.who == Some(Subject::Player), entry.sensed);
                let least = (0..self.entries.len()).min_by_key(|&index| worth(&self.entries[index]));
                self.entries.swap_remove(least.unwrap_or(0));
            }
            self.entries.push(RememberedTarget { position, sensed: now, seen: None, certainty: 0.0 });
        }
        let index = known.unwrap_or(self.entries.len() - 1);
        let entry = &mut self.entries[index];
        (entry.position, entry.sensed) = (position, now);
        entry
    }

    /// Of the kinds that it is sure of, the one sensed last; of those, the nearest.
    pub fn most_recent_sure(&self, kinds: &KindSet, from: Vec2) -> Option<&RememberedTarget> {
        let distance = |entry: &RememberedTarget| entry.position.point.at.distance_squared(from);
        let sure =
            self.entries.iter().filter(|entry| entry.certainty >= 1.0 && kinds.includes(entry.position.kind));
        sure.min_by(|a, b| b.sensed.cmp(&a.sensed).then(distance(a).total_cmp(&distance(b))))
    }

    /// Of the kinds that it has any memory of, the one sensed last.
    pub fn latest(&self, kinds: &KindSet) -> Option<&RememberedTarget> {
        let bodies = self.entries.iter().filter(|entry| entry.position.who.is_some());
        bodies.filter(|entry| kinds.includes(entry.position.kind)).max_by_key(|entry| entry.sensed)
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
        for entry in &mut self.entries {
            entry.seen = entry.seen.filter(|&(_, when)| lasts(when, senses.memory));
            if entry.certainty < 1.0 && !lasts(entry.sensed, 0.0) {
                entry.certainty = (entry.certainty - DT / doubt.max(DT)).max(0.0);
            } else if entry.certainty >= 1.0 && !lasts(entry.sensed, senses.persistence.min(senses.memory)) {
                entry.certainty = LOST;
                self.hunch = Some((entry.position.point, now));
            }
        }
        self.entries.retain(|entry| lasts(entry.sensed, senses.memory));
        self.hunch = self.hunch.filter(|&(_, when)| lasts(when, doubt.min(senses.memory)));
        self.noise = self.noise.filter(|&(_, when)| lasts(when, senses.memory));
    }

    /// Turns certainty about one entry into a hunch.
    pub fn lose(&mut self, entry: usize, now: u32) {
        self.entries[entry].certainty = LOST;
        self.hunch = Some((self.entries[entry].position.point, now));
    }

    /// Drops its suspicions, but not where it last saw things.
    pub fn calm_down(&mut self) {
        self.hunch = None;
        for entry in &mut self.entries {
            entry.certainty = 0.0;
        }
    }

    pub fn remap(&mut self, map: &ReloadIdMap) {
        let moved = |(point, when): (WorldPoint, u32)| Some((map.point(point)?, when));
        (self.hunch, self.noise) = (self.hunch.and_then(moved), self.noise.and_then(moved));
        let position = |old: KnownPosition| old.remapped(map);
        let entry = |old: &RememberedTarget| {
            Some(RememberedTarget {
                position: position(old.position)?,
                seen: old.seen.and_then(moved),
                ..*old
            })
        };
        self.entries = self.entries.iter().filter_map(entry).collect();
        let sighting = |(&target, &(old, when))| match target {
            LastSeenLookupKey::Family(kind) => {
                Some((LastSeenLookupKey::Family(map.kind(kind)?), (position(old)?, when)))
            }
            _ => Some((target, (position(old)?, when))),
        };
        self.sightings = self.sightings.iter().filter_map(sighting).collect();
    }
}
