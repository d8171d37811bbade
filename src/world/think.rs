//! Sensing and thinking: a frozen scene goes to each mind in a room, and its orders are carried out.

use super::World;
use crate::creature::Succession;

impl World {
    /// Must give every figure on the stage `legs.obey(order)`, on every tick.
    pub(super) fn think(&mut self, _stage: usize) {}

    /// For creatures on this stage that are about to go off screen.
    pub(super) fn halt_minds(&mut self, _stage: usize, _ids: &[u32]) {}

    /// Called under the old content, before anything is renumbered.
    pub(super) fn adopt_minds(&mut self, succession: &Succession) {
        for creature in &mut self.creatures {
            creature.mind.adopt(self.content.cast.get(creature.kind), succession, None);
        }
    }
}
