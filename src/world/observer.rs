//! Watching a tick from outside. Nothing that an observer does can change the world.

use super::{Creature, World};
use crate::creature::DecisionEntry;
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
    /// Whether it wants this creature's thoughts.
    fn follows(&self, _: &Creature) -> bool {
        false
    }

    fn hear(&mut self, _: &Creature, _: Vec<DecisionEntry>) {}

    /// A system has just finished.
    fn lap(&mut self, _: TickPhase) {}
}

impl TickObserver for () {}

impl World {
    /// The same as [`World::tick`].
    pub fn tick_observed(&mut self, input: Input, observer: &mut impl TickObserver) {
        let followed = self.creatures.iter_mut().filter(|creature| observer.follows(creature));
        let ids: Vec<u32> = followed
            .map(|creature| {
                creature.mind.log().open();
                creature.id
            })
            .collect();
        self.tick_in_laps(input, |system| observer.lap(system));
        for id in ids {
            let Some(creature) = self.index_of(id).map(|index| &mut self.creatures[index]) else { continue };
            let thoughts = creature.mind.log().close().unwrap_or_default();
            observer.hear(creature, thoughts);
        }
    }
}
