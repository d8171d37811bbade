//! Every creature, found by id or by room at once, and added and removed without moving the rest.

mod creature;
pub mod lifecycle;
pub mod off_screen;
pub mod on_screen;
pub mod prefetch;
pub mod spacing;
mod stacks;
pub mod ties;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

pub use creature::{Creature, CreatureBody, ScreenPresence, Vitals};
pub use off_screen::OffScreenState;
use rustc_hash::FxHashMap;
use serde::Serialize;
use ties::Ties;

use super::context::TickContext;
use crate::content::{Content, MAX_CREATURES};
use crate::creature::{Actor, CreatureId, CreatureLookup, KindId, MAX_SUMMONED, Personalities, Subject};
use crate::geometry::to_ticks;
use crate::level::RoomId;

/// A slice of creatures. Removing one moves others, so an index is good only until then.
#[derive(Clone, Default, Serialize)]
pub struct Creatures {
    all: Vec<Creature>,
    #[serde(skip)]
    indices: FxHashMap<CreatureId, u32>,
    /// How many there are of each kind.
    #[serde(skip)]
    counts: Vec<usize>,
    /// For each room, in order of id. Their kinds are here too, so that most can be passed over unread.
    #[serde(skip)]
    residents: Vec<Vec<(CreatureId, KindId)>>,
    /// How many in each room were summoned.
    #[serde(skip)]
    summoned: Vec<usize>,
    last_id: CreatureId,
    /// The index of the creature whose small brain thinks next.
    next_thinker: usize,
    /// When each off-screen leg ends, and whose it is.
    leg_timers: BinaryHeap<Reverse<(u64, CreatureId)>>,
    /// For each kind of eater and prey, how many times.
    pub meals: BTreeMap<[Rc<str>; 2], u32>,
    pub ties: Ties,
    /// Those removed on this tick whose decisions an observer has yet to hear.
    #[serde(skip)]
    pub unheard: Vec<Creature>,
}

impl Creatures {
    pub fn new(content: &Content) -> Self {
        let rooms = content.rooms().len();
        Self { residents: vec![Vec::new(); rooms], summoned: vec![0; rooms], ..Self::default() }
    }

    /// Where a creature is unless others have been removed.
    fn likely_index(id: CreatureId) -> usize {
        (id as usize).wrapping_sub(1)
    }

    #[inline]
    pub fn index_of(&self, id: CreatureId) -> Option<usize> {
        // In a crowd the map is seldom in the processor's cache.
        if self.all.get(Self::likely_index(id)).is_some_and(|creature| creature.id == id) {
            return Some(Self::likely_index(id));
        }
        self.indices.get(&id).map(|&index| index as usize)
    }

    pub fn by_id(&self, id: CreatureId) -> Option<&Creature> {
        Some(&self.all[self.index_of(id)?])
    }

    pub fn by_id_mut(&mut self, id: CreatureId) -> Option<&mut Creature> {
        let index = self.index_of(id)?;
        Some(&mut self.all[index])
    }

    pub fn body_mut(&mut self, id: CreatureId) -> Option<&mut CreatureBody> {
        self.by_id_mut(id)?.on_screen_mut()
    }

    pub fn in_room(&self, room: RoomId) -> impl Iterator<Item = &Creature> {
        self.residents(room).iter().filter_map(|&(id, _)| self.by_id(id))
    }

    pub fn ids_in(&self, room: RoomId) -> Vec<CreatureId> {
        self.residents(room).iter().map(|&(id, _)| id).collect()
    }

    /// Positions among a room's residents, starting from the one with this id or the next.
    pub fn turn_order(&self, room: RoomId, first: CreatureId) -> impl Iterator<Item = usize> + use<> {
        let start = self.residents(room).partition_point(|&(id, _)| id < first);
        (start..self.residents(room).len()).chain(0..start)
    }

    fn add(&mut self, creature: Creature) -> usize {
        let index = self.all.len();
        self.indices.insert(creature.id, index as u32);
        self.all.push(creature);
        self.file(index);
        index
    }

    pub fn remove(&mut self, id: CreatureId) {
        let Some(mut index) = self.index_of(id) else { return };
        // The last creature takes its place, which must not be among those that have had their turn.
        if index < self.next_thinker {
            self.next_thinker -= 1;
            self.all.swap(index, self.next_thinker);
            self.indices.insert(self.all[index].id, index as u32);
            index = self.next_thinker;
        }
        self.unfile(index);
        self.indices.remove(&id);
        let mut removed = self.all.swap_remove(index);
        if removed.mind.log().is_open() {
            self.unheard.push(removed);
        }
        if let Some(moved) = self.all.get(index) {
            self.indices.insert(moved.id, index as u32);
        }
    }

    /// The only way in which a creature's room or kind may change between reloads.
    pub fn refile(&mut self, index: usize, room: RoomId, kind: KindId) {
        self.unfile(index);
        (self.all[index].room, self.all[index].kind) = (room, kind);
        self.file(index);
    }

    fn file(&mut self, index: usize) {
        let Creature { id, kind, room, .. } = self.all[index];
        self.counts.resize(self.counts.len().max(kind.index() + 1), 0);
        self.counts[kind.index()] += 1;
        if self.all[index].mind.summoner().is_some() {
            self.summoned[room.index()] += 1;
        }
        let residents = &mut self.residents[room.index()];
        residents.insert(residents.partition_point(|&(other, _)| other < id), (id, kind));
    }

    fn unfile(&mut self, index: usize) {
        let Creature { id, kind, room, .. } = self.all[index];
        self.counts[kind.index()] -= 1;
        if self.all[index].mind.summoner().is_some() {
            self.summoned[room.index()] -= 1;
        }
        let residents = &mut self.residents[room.index()];
        residents.remove(residents.partition_point(|&(other, _)| other < id));
    }

    /// For a reload: each creature with its new room and kind, or nothing if it is gone.
    pub fn remap(&mut self, content: &Content, remap: impl Fn(Creature) -> Option<Creature>) {
        self.indices.clear();
        self.counts.clear();
        self.summoned = vec![0; content.rooms().len()];
        self.residents = vec![Vec::new(); content.rooms().len()];
        let have_thought = self.next_thinker;
        for (index, creature) in std::mem::take(&mut self.all).into_iter().enumerate() {
            match remap(creature) {
                Some(creature) => _ = self.add(creature),
                None if index < have_thought => self.next_thinker -= 1,
                None => {}
            }
        }
    }

    /// The next creature whose small brain is due on this tick. Turns are spread evenly over `world.ponder`.
    pub fn next_turn(&mut self, ctx: &TickContext) -> Option<usize> {
        let period = u64::from(to_ticks(ctx.content.tuning.world.ponder).max(1));
        let ticks_in = (ctx.now - 1) % period + 1;
        if (self.next_thinker as u64 + 1) * period <= self.all.len() as u64 * ticks_in {
            self.next_thinker += 1;
            return Some(self.next_thinker - 1);
        }
        if ticks_in == period {
            self.next_thinker = 0;
        }
        None
    }
}

impl CreatureLookup for Creatures {
    fn residents(&self, room: RoomId) -> &[(CreatureId, KindId)] {
        &self.residents[room.index()]
    }

    fn count(&self, kind: KindId) -> usize {
        self.counts.get(kind.index()).copied().unwrap_or(0)
    }

    fn actor(&self, id: CreatureId, personalities: &Personalities) -> Option<(RoomId, Actor)> {
        self.by_id(id).map(|creature| (creature.room, creature.actor(personalities)))
    }

    fn summons_left(&self, room: RoomId) -> usize {
        MAX_SUMMONED
            .saturating_sub(self.summoned[room.index()])
            .min(MAX_CREATURES.saturating_sub(self.all.len()))
    }

    fn summoner_of(&self, id: CreatureId) -> Option<CreatureId> {
        self.by_id(id)?.mind.summoner()
    }

    fn holder_of(&self, who: Subject) -> Option<CreatureId> {
        self.ties.holder_of(who)
    }

    fn held_by(&self, holder: CreatureId) -> Option<Subject> {
        self.ties.held_by(holder)
    }

    fn is_hidden_by_holder(&self, who: Subject) -> bool {
        self.ties.is_hidden_by_holder(who)
    }
}

impl Deref for Creatures {
    type Target = [Creature];

    fn deref(&self) -> &[Creature] {
        &self.all
    }
}

impl DerefMut for Creatures {
    fn deref_mut(&mut self) -> &mut [Creature] {
        &mut self.all
    }
}

/// Copied on writing. A mind holds a second handle while it thinks, since a closure can borrow nothing and
/// may ask after any creature in the world.
#[derive(Clone, Serialize)]
pub struct SharedCreatures(pub Rc<Creatures>);

impl Deref for SharedCreatures {
    type Target = Creatures;

    fn deref(&self) -> &Creatures {
        &self.0
    }
}

impl DerefMut for SharedCreatures {
    fn deref_mut(&mut self) -> &mut Creatures {
        Rc::make_mut(&mut self.0)
    }
}
