//! The progress of two games that were played on one folder at once, made into one.

use std::collections::{BTreeMap, BTreeSet};

use super::{SavedCreature, SavedProgress};
use crate::content::Content;

impl SavedProgress {
    /// Adds to `theirs` all that this game has done since it was at `base`. Where both have changed a signal,
    /// a blackboard's entry or the shelter, this game's stands.
    pub fn merged(self, base: Self, theirs: Self, content: &Content) -> Self {
        let [mut ours, base, mut all] = [self, base, theirs].map(|progress| progress.followed(content));
        all.embers = union(all.embers, ours.embers);
        all.visited = union(all.visited, ours.visited);
        all.signals.retain(|name| ours.signals.contains(name) || !base.signals.contains(name));
        ours.signals.retain(|name| !base.signals.contains(name));
        all.signals = union(all.signals, ours.signals);
        all.day = all.day.max(ours.day);
        all.ticks = ours.ticks.max(all.ticks + ours.ticks.saturating_sub(base.ticks));
        all.has_won |= ours.has_won;

        let has_moved_on = ours.shelter != base.shelter || all.shelter.is_none() && ours.shelter.is_some();
        for missing in if has_moved_on { &mut all.missing } else { &mut ours.missing } {
            missing.shelter = None;
        }
        if has_moved_on {
            all.shelter = ours.shelter;
        }
        for missing in ours.missing {
            all.add_missing(missing);
        }

        let by_glyph = |creatures: Vec<SavedCreature>| {
            BTreeMap::from_iter(creatures.into_iter().map(|creature| (creature.glyph.clone(), creature)))
        };
        let (mut creatures, before) = (by_glyph(all.creatures), by_glyph(base.creatures));
        for (glyph, own) in by_glyph(ours.creatures) {
            let merged = match creatures.remove(&glyph) {
                Some(other) => merge_creature(own, before.get(&glyph), other),
                None => own,
            };
            creatures.insert(glyph, merged);
        }
        all.creatures = creatures.into_values().collect();
        all.with_layouts(content)
    }
}

fn merge_creature(ours: SavedCreature, base: Option<&SavedCreature>, theirs: SavedCreature) -> SavedCreature {
    if ours.is_dead || theirs.is_dead {
        return SavedCreature { is_dead: true, blackboard: Vec::new(), ..ours };
    }
    let before = base.map_or(&[][..], |base| &base.blackboard);
    let mut entries = BTreeMap::from_iter(theirs.blackboard);
    for (key, _) in before {
        if ours.blackboard.iter().all(|(kept, _)| kept != key) {
            entries.remove(key);
        }
    }
    entries.extend(ours.blackboard.into_iter().filter(|entry| !before.contains(entry)));
    SavedCreature { blackboard: entries.into_iter().collect(), ..ours }
}

fn union<T: Ord>(one: Vec<T>, other: Vec<T>) -> Vec<T> {
    Vec::from_iter(BTreeSet::from_iter(one.into_iter().chain(other)))
}
