//! `last_seen`: looking out for targets all the time, so that there is an answer when a script asks.

use super::memory::LastSeenLookupKey;
use crate::creature::{
    Arg, KindId, KnownPosition, LeafError, LeafResult, Personality, Scene, Subject, TargetPosition,
    ThinkContext, Value,
};
use crate::geometry::{Cell, to_ticks};

impl LastSeenLookupKey {
    fn of(position: &KnownPosition, family: Option<KindId>) -> Option<Self> {
        match (family, position.who) {
            (Some(kind), _) => Some(Self::Family(kind)),
            (None, Some(Subject::Player)) => Some(Self::Player),
            (None, Some(Subject::Creature(_))) => None,
            (None, None) => Some(Self::Marker(Cell::of_feet(position.point.at))),
        }
    }
}

impl ThinkContext {
    pub(super) fn watch_targets(&mut self, scene: &Scene, personality: &Personality) {
        for target in &personality.watches {
            if let Value::Text(name) = self.value(target) {
                self.watch(self.locate_name(&name), self.family_named(&name));
            } else {
                _ = self.sees(target);
            }
        }
        // A closure may come up with any name.
        if personality.has_closures {
            // Prey and threats are looked at anyway.
            if !(personality.relations.prey.player || personality.relations.threats.player) {
                self.watch(Some(TargetPosition::of(&scene.player.actor, scene.player.room)), None);
            }
            for markers in scene.places.markers_in(scene.room).values() {
                self.watch(self.nearest_marker(markers), None);
            }
            for &kind in scene.families().iter() {
                self.watch(self.nearest_of(&scene.personalities.get(kind).family, |_| true), Some(kind));
            }
        }
    }

    fn watch(&mut self, found: Option<TargetPosition>, family: Option<KindId>) {
        if let Some(found) = found
            && self.can_see(&found, self.range_for(found.who), self.fov())
            && let Some(target) = LastSeenLookupKey::of(&found.known_position(), family)
        {
            self.knowledge.memory.sightings.insert(target, (found.known_position(), self.scene.now));
        }
    }

    /// A marker's name wins over a personality's.
    fn family_named(&self, name: &str) -> Option<KindId> {
        if self.scene.places.markers.contains_key(name) { None } else { self.scene.personalities.find(name) }
    }

    /// Where and on which tick the target was last in plain sight.
    pub(crate) fn last_seen(&mut self, target: &Arg) -> LeafResult<(TargetPosition, u32)> {
        let target = self.resolve_closure(target)?;
        let located = self.locate(&target);
        if let Ok(found) = located {
            _ = self.sees_position(found);
        }
        let kind = self.value(&target).text().and_then(|name| self.family_named(name));
        let (family, one) = match kind {
            Some(kind) => (&self.scene.personalities.get(kind).family[..], None),
            None => (&[][..], Some(located?.known_position())),
        };
        let is_meant = |seen: &KnownPosition| {
            one.is_some_and(|one| one.is_about(seen)) || seen.kind.is_some_and(|kind| family.contains(&kind))
        };
        let (memory, span) = (&self.knowledge.memory, to_ticks(self.personality.senses.memory).max(1));
        let key = one.map_or(kind.map(LastSeenLookupKey::Family), |one| LastSeenLookupKey::of(&one, None));
        let watched =
            key.and_then(|key| memory.sightings.get(&key)).filter(|(_, when)| self.scene.now - when <= span);
        let watched = watched.map(|&(position, when)| ((position.point, when), position.height));
        let entries = memory.entries.iter().filter(|entry| is_meant(&entry.position));
        let sightings =
            watched.into_iter().chain(entries.filter_map(|entry| Some((entry.seen?, entry.position.height))));
        let ((point, when), height) =
            sightings.max_by_key(|&((_, when), _)| when).ok_or(LeafError::NoTarget)?;
        Ok((TargetPosition { height, ..TargetPosition::place(point) }, when))
    }
}
