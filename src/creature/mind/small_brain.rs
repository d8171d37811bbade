//! Ticking the small brain, and knowing when there is no need to.
//!
//! Most thoughts off screen find a creature still waiting or still on its way. Each leaf says how long its
//! answer will hold, and once a thought has changed nothing, those before that time are skipped.

use std::mem::swap;

use serde::Serialize;

use crate::behaviour;
use crate::creature::{DecisionEntry, Mind, MindTreeRole, Orders, ThinkInput};

/// Whatever is done to a mind from outside ends this.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct SmallBrainSleep {
    /// The tree's state and the weather, as of the last thought.
    digest: u64,
    rain_near: bool,
    /// The first tick on which a thought could go differently.
    until: u32,
}

impl Mind {
    /// Ticks the small brain. Of the orders, none count: it acts only by its wish and its effects.
    pub fn think_small_brain(&mut self, input: ThinkInput) -> Orders {
        let (before, is_off_screen) = (self.sleep, input.graph.is_none());
        self.with_context(input, |mind, context| {
            let (personality, now) = (context.personality.clone(), context.scene.now);
            let state = mind.states.get_mut(MindTreeRole::SmallBrain);
            (context.in_small_brain, context.holds_until) = (true, u32::MAX);
            context.knowledge.log.write(|| DecisionEntry::Turn(MindTreeRole::SmallBrain));
            context.knowledge.memory.fade(now, &personality.senses, context.scene.tuning.doubt);
            swap(&mut context.knowledge.closure_leaves, &mut mind.small_brain_leaves);
            behaviour::tick(personality.tree(MindTreeRole::SmallBrain), state, context);
            context.knowledge.closure_leaves.retain(|leaf| leaf.called == now);
            swap(&mut context.knowledge.closure_leaves, &mut mind.small_brain_leaves);
            if !context.orders.wishing {
                context.knowledge.wish = None;
            }
            if is_off_screen && context.holds_until > now && !context.knowledge.memory.is_fading() {
                let digest = state.digest();
                let is_settled = before.is_some_and(|before| before.digest == digest);
                let until = if is_settled { context.holds_until } else { now };
                mind.sleep = Some(SmallBrainSleep { digest, rain_near: context.scene.rain_near, until });
            }
        })
    }

    /// Whether a thought now would change nothing.
    pub fn is_sleeping(&self, now: u32, rain_near: bool) -> bool {
        self.sleep.is_some_and(|sleep| now < sleep.until && rain_near == sleep.rain_near)
    }
}
