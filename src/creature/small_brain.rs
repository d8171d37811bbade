//! Ticking the small brain, and knowing when there is no need to.
//!
//! Most thoughts off screen find a creature still waiting or still on its way. Each leaf says how long its
//! answer will hold, and once a thought has changed nothing, those before that time are skipped.

use std::mem::swap;

use serde::Serialize;

use super::{Mind, Orders, Role, Situation, Thought};
use crate::behaviour;

/// Whatever is done to a mind from outside ends this.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Doze {
    /// The tree's state and the weather, as of the last thought.
    stance: u64,
    rain_near: bool,
    /// The first tick on which a thought could go differently.
    until: u32,
}

impl Mind {
    /// Ticks the small brain. Of the orders, only the deeds count.
    pub fn ponder(&mut self, situation: Situation) -> Orders {
        let (before, is_off_screen) = (self.doze, situation.graph.is_none());
        self.within(situation, |mind, context| {
            let (personality, now) = (context.personality.clone(), context.scene.now);
            let state = &mut mind.states[Role::SmallBrain as usize];
            (context.pondering, context.holds_until) = (true, u32::MAX);
            context.psyche.diary.write(|| Thought::Turn(Role::SmallBrain));
            context.psyche.memory.fade(now, &personality.senses, context.scene.tuning.doubt);
            swap(&mut context.psyche.errands, &mut mind.slow_errands);
            behaviour::tick(personality.tree(Role::SmallBrain), state, context);
            context.psyche.errands.retain(|errand| errand.called == now);
            swap(&mut context.psyche.errands, &mut mind.slow_errands);
            context.psyche.wish = context.psyche.wish.filter(|_| context.orders.wishing);
            if is_off_screen && context.holds_until > now && !context.psyche.memory.is_fading() {
                let stance = state.stance();
                let is_settled = before.is_some_and(|before| before.stance == stance);
                let until = if is_settled { context.holds_until } else { now };
                mind.doze = Some(Doze { stance, rain_near: context.scene.rain_near, until });
            }
        })
    }

    /// Whether a thought now would change nothing.
    pub fn is_dozing(&self, now: u32, rain_near: bool) -> bool {
        self.doze.is_some_and(|doze| now < doze.until && rain_near == doze.rain_near)
    }
}
