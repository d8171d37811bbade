//! Which of a mind's trees is in charge, and how reactions take over.

use serde::Serialize;

use super::{DecisionEntry, LeafState, Mind, ThinkContext};
use crate::behaviour::{self, NodeKind, Status, TreeState};
use crate::creature::{MindTreeRole, ReactionCause, Subject, WorldPoint};

/// In a crowd it may be touched by many on one tick, and reacts to this many.
const MAX_PENDING: usize = 8;

/// Most creatures never react, so those states are made when they are first needed.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct MindTreeStates {
    brain: TreeState<LeafState>,
    small_brain: TreeState<LeafState>,
    /// In the order of `MindTreeRole::REACTIONS`.
    reactions: Option<Box<[TreeState<LeafState>; MindTreeRole::REACTIONS.len()]>>,
}

impl MindTreeStates {
    pub fn get(&self, role: MindTreeRole) -> &TreeState<LeafState> {
        match (role, &self.reactions) {
            (MindTreeRole::Brain, _) => &self.brain,
            (MindTreeRole::SmallBrain, _) => &self.small_brain,
            (_, Some(reactions)) => &reactions[role as usize - 1],
            (_, None) => const { &TreeState::UNSTARTED },
        }
    }

    pub fn get_mut(&mut self, role: MindTreeRole) -> &mut TreeState<LeafState> {
        match role {
            MindTreeRole::Brain => &mut self.brain,
            MindTreeRole::SmallBrain => &mut self.small_brain,
            _ => &mut self.reactions.get_or_insert_default()[role as usize - 1],
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (MindTreeRole, &mut TreeState<LeafState>)> {
        let reactions =
            MindTreeRole::REACTIONS.into_iter().zip(self.reactions.iter_mut().flat_map(|all| &mut **all));
        [(MindTreeRole::Brain, &mut self.brain)]
            .into_iter()
            .chain(reactions)
            .chain([(MindTreeRole::SmallBrain, &mut self.small_brain)])
    }
}

impl Mind {
    /// Starts a reaction on the next tick. `other` is whoever set it off.
    pub fn react(&mut self, role: MindTreeRole, other: Option<Subject>, cause: ReactionCause) {
        let touches = self.pending.iter().filter(|(role, ..)| *role == MindTreeRole::Touched);
        if role != MindTreeRole::Touched || touches.count() < MAX_PENDING {
            self.pending.push((role, other, cause));
        }
    }

    /// Points its suspicion at where a blow came from.
    pub fn suspect(&mut self, from: WorldPoint, now: u32) {
        self.knowledge_mut().memory.hunch = Some((from, now));
    }

    /// Ends a reaction that is over, and starts the gravest of `hurt`, `stunned` and `dying` that is due.
    pub(super) fn choose_role(&mut self, context: &mut ThinkContext, stunned: bool) {
        let is_over = match self.active {
            MindTreeRole::Brain | MindTreeRole::Dying | MindTreeRole::SmallBrain => false,
            MindTreeRole::Stunned => !stunned,
            _ => !self.reacting,
        };
        if is_over && stunned && self.active == MindTreeRole::Stomped {
            (self.active, self.reacting) = (MindTreeRole::Stunned, false);
        } else if is_over {
            self.switch_to(MindTreeRole::Brain, context);
        }
        let due = self.pending.iter().filter(|(role, ..)| !role.is_contact()).max_by_key(|(role, ..)| *role);
        if let Some(&(role, other, cause)) = due
            && role >= self.active
            && (role > MindTreeRole::Hurt || context.personality.has(role))
        {
            self.note_interrupted(context);
            if role == MindTreeRole::Hurt {
                self.run_earlier_hurts((other, cause), context);
            }
            self.switch_to(role, context);
            (context.knowledge.other, context.knowledge.cause) = (other, Some(cause));
        }
    }

    /// Of several hits on one tick the last takes charge, and each other attacker or cause gets a first tick.
    fn run_earlier_hurts(&mut self, last: (Option<Subject>, ReactionCause), context: &mut ThinkContext) {
        for index in 0..self.pending.len() {
            let hit @ (role, other, cause) = self.pending[index];
            if role == MindTreeRole::Hurt && (other, cause) != last && !self.pending[..index].contains(&hit) {
                self.switch_to(role, context);
                (context.knowledge.other, context.knowledge.cause) = (other, Some(cause));
                self.tick_tree(role, context);
            }
        }
    }

    /// Gives each of `touched`, `used`, `blocked`, `released` and `stomped` that is due its first tick. One
    /// that needs more takes charge, unless a graver reaction has it. Returns whether the tree now in charge
    /// has had its tick.
    pub(super) fn run_contact_reactions(&mut self, context: &mut ThinkContext) -> bool {
        let mut has_ticked = false;
        for index in 0..self.pending.len() {
            let (role, other, cause) = self.pending[index];
            if !role.is_contact()
                || !context.personality.has(role)
                || self.active == MindTreeRole::Dying
                || context.orders.is_ending
            {
                continue;
            }
            if self.active == role {
                self.switch_to(MindTreeRole::Brain, context);
                has_ticked = false;
            }
            self.note_interrupted(context);
            let earlier = (context.knowledge.other, context.knowledge.cause);
            (context.knowledge.other, context.knowledge.cause) = (other, Some(cause));
            if self.tick_tree(role, context) && role > self.active {
                self.switch_to(role, context);
                has_ticked = true;
                continue;
            }
            self.halt_tree(role, context);
            (context.knowledge.other, context.knowledge.cause) = earlier;
            if self.active == MindTreeRole::Brain {
                context.knowledge.interrupted.clear();
            }
        }
        self.pending.clear();
        has_ticked
    }

    /// Returns whether it is still running.
    pub(super) fn tick_tree(&mut self, role: MindTreeRole, context: &mut ThinkContext) -> bool {
        let personality = context.personality.clone();
        context.knowledge.log.write(|| DecisionEntry::Turn(role));
        if !matches!(role, MindTreeRole::Brain | MindTreeRole::SmallBrain) {
            // It may have run on this tick already, for another cause.
            self.states.get_mut(role).forget_tests(context.scene.now);
        }
        behaviour::tick(personality.tree(role), self.states.get_mut(role), context) == Status::Running
    }

    fn halt_tree(&mut self, role: MindTreeRole, context: &mut ThinkContext) {
        behaviour::halt(context.personality.clone().tree(role), self.states.get_mut(role), context);
    }

    pub(super) fn switch_to(&mut self, role: MindTreeRole, context: &mut ThinkContext) {
        context.knowledge.log.write(|| DecisionEntry::Turn(self.active));
        context.knowledge.log.write(|| DecisionEntry::Interrupted(role));
        self.halt_tree(self.active, context);
        if role == MindTreeRole::Brain {
            context.knowledge.interrupted.clear();
            (context.knowledge.other, context.knowledge.cause) = (None, None);
        }
        (self.active, self.reacting) = (role, true);
    }

    /// Keeps what the brain is running, for `interrupted`.
    fn note_interrupted(&self, context: &mut ThinkContext) {
        if self.active == MindTreeRole::Brain {
            let tree = context.personality.tree(MindTreeRole::Brain);
            let labelled = |&node: &usize| matches!(tree.kind(node), NodeKind::Leaf(_) | NodeKind::Named);
            let running = self.states.brain.running(tree).filter(labelled);
            context.knowledge.interrupted.clear();
            context.knowledge.interrupted.extend(running.map(|node| tree.label(node).title().into()));
        }
    }
}
