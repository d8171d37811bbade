//! Every creature, found by id at once, and added and removed without moving the rest.

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Creature;
use crate::creature::KindId;

/// The last creature takes the position of one that is removed, so a position is good only until then.
#[derive(Clone, Default, Serialize)]
pub(super) struct Population {
    all: Vec<Creature>,
    #[serde(skip)]
    positions: FxHashMap<u32, u32>,
    /// How many there are of each kind.
    #[serde(skip)]
    counts: Vec<usize>,
}

impl Population {
    #[inline]
    pub fn position(&self, id: u32) -> Option<usize> {
        self.positions.get(&id).map(|&position| position as usize)
    }

    pub fn count(&self, kind: KindId) -> usize {
        self.counts.get(kind.index()).copied().unwrap_or(0)
    }

    pub fn add(&mut self, creature: Creature) -> usize {
        self.counts.resize(self.counts.len().max(creature.kind.index() + 1), 0);
        self.counts[creature.kind.index()] += 1;
        self.positions.insert(creature.id, self.all.len() as u32);
        self.all.push(creature);
        self.all.len() - 1
    }

    pub fn remove(&mut self, id: u32) -> Option<Creature> {
        let position = self.positions.remove(&id)?;
        let removed = self.all.swap_remove(position as usize);
        self.positions.extend(self.all.get(position as usize).map(|moved| (moved.id, position)));
        self.counts[removed.kind.index()] -= 1;
        Some(removed)
    }

    /// `keep` may change a creature's kind, which nothing else may.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Creature) -> bool) {
        for mut creature in std::mem::take(self).all {
            if keep(&mut creature) {
                self.add(creature);
            }
        }
    }
}

impl Deref for Population {
    type Target = [Creature];

    fn deref(&self) -> &[Creature] {
        &self.all
    }
}

impl DerefMut for Population {
    fn deref_mut(&mut self) -> &mut [Creature] {
        &mut self.all
    }
}

/// The creatures in one room, in order of id. Their kinds are here too, so that most can be passed over unseen.
#[derive(Clone, Default, Serialize)]
pub(super) struct Residents(Vec<(u32, KindId)>);

impl Residents {
    pub fn add(&mut self, creature: &Creature) {
        self.0.insert(self.0.partition_point(|&(id, _)| id < creature.id), (creature.id, creature.kind));
    }

    pub fn remove(&mut self, creature: &Creature) {
        if let Ok(position) = self.0.binary_search_by_key(&creature.id, |&(id, _)| id) {
            self.0.remove(position);
        }
    }
}

impl Deref for Residents {
    type Target = [(u32, KindId)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
