//! Watching a tick from outside. Nothing that an observer does can change the world.

use super::{Creature, World, tick};
use crate::creature::{DecisionEntry, KindId};
use crate::physics::Input;

/// The parts of a tick, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TickPhase {
    Think,
    Move,
    Player,
    Rules,
    Offscreen,
}

impl TickPhase {
    pub const ALL: [Self; 5] = [Self::Think, Self::Move, Self::Player, Self::Rules, Self::Offscreen];

    pub fn name(self) -> &'static str {
        ["sense and think", "plan and move", "player and blocks", "rules and exits", "off screen"]
            [self as usize]
    }
}

pub trait TickObserver {
    /// Whether the logs that it hears have what closures did.
    const SEES_CLOSURES: bool = false;

    /// Whether it wants this creature's decision log.
    fn follows(&self, _: &Creature) -> bool {
        false
    }

    /// The log is of the kind that the creature was as the tick began. It may have left the world since.
    fn hear(&mut self, _: &Creature, _: KindId, _: Vec<DecisionEntry>) {}

    /// A phase has just finished.
    fn lap(&mut self, _: TickPhase) {}
}

impl TickObserver for () {}

impl World {
    /// The same as [`World::tick`].
    pub fn tick_observed<O: TickObserver>(&mut self, input: Input, observer: &mut O) {
        let mut followed = Vec::new();
        for creature in self.creatures.iter_mut() {
            if observer.follows(creature) {
                creature.mind.log().open(O::SEES_CLOSURES);
                followed.push((creature.id, creature.kind));
            }
        }
        tick::tick(self, input, observer);
        let mut removed = std::mem::take(&mut self.creatures.unheard);
        removed.sort_unstable_by_key(|creature| creature.id);
        for (id, kind) in followed {
            let gone = removed.binary_search_by_key(&id, |creature| creature.id).ok();
            if let Some(creature) = gone.map(|index| &mut removed[index]).or(self.creatures.by_id_mut(id)) {
                let entries = creature.mind.log().close().unwrap_or_default();
                observer.hear(creature, kind, entries);
            }
        }
    }
}
