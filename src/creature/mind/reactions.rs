//! Which of a mind's trees is in charge, and how reactions take over.

use serde::Serialize;

use super::{DecisionEntry, LeafState, Mind, ThinkContext};
use crate::behaviour::{self, NodeKind, Status, TreeState};
use crate::creature::{Cause, Subject, TreeRole, WorldPoint};

/// In a crowd it may be touched by many on one tick, and reacts to this many.
const MAX_PENDING: usize = 8;

/// Most creatures never react, so those states are made when they are first needed.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct TreeStates {
    brain: TreeState<LeafState>,
    small_brain: TreeState<LeafState>,
    /// In the order of `TreeRole::REACTIONS`.
    reactions: Option<Box<[TreeState<LeafState>; TreeRole::REACTIONS.len()]>>,
}

impl TreeStates {
    pub fn get(&self, role: TreeRole) -> &TreeState<LeafState> {
        match (role, &self.reactions) {
            (TreeRole::Brain, _) => &self.brain,
            (TreeRole::SmallBrain, _) => &self.small_brain,
            (_, Some(reactions)) => &reactions[role as usize - 1],
            (_, None) => const { &TreeState::UNSTARTED },
        }
    }

    pub fn get_mut(&mut self, role: TreeRole) -> &mut TreeState<LeafState> {
        match role {
            TreeRole::Brain => &mut self.brain,
            TreeRole::SmallBrain => &mut self.small_brain,
            _ => &mut self.reactions.get_or_insert_default()[role as usize - 1],
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (TreeRole, &mut TreeState<LeafState>)> {
        let reactions =
            TreeRole::REACTIONS.into_iter().zip(self.reactions.iter_mut().flat_map(|all| &mut **all));
        [(TreeRole::Brain, &mut self.brain)]
            .into_iter()
            .chain(reactions)
            .chain([(TreeRole::SmallBrain, &mut self.small_brain)])
    }
}

impl Mind {
    /// Starts a reaction on the next tick. `other` is whoever set it off.
    pub fn react(&mut self, role: TreeRole, other: Option<Subject>, cause: Cause) {
        if role != TreeRole::Touched || self.pending.len() < MAX_PENDING {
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
            TreeRole::Brain | TreeRole::Dying | TreeRole::SmallBrain => false,
            TreeRole::Stunned => !stunned,
            _ => !self.reacting,
        };
        if is_over && stunned && self.active == TreeRole::Stomped {
            (self.active, self.reacting) = (TreeRole::Stunned, false);
        } else if is_over {
            self.switch_to(TreeRole::Brain, context);
        }
        let due = self.pending.iter().filter(|(role, ..)| !role.is_contact()).max_by_key(|(role, ..)| *role);
        if let Some(&(role, other, cause)) = due
            && role >= self.active
            && (role > TreeRole::Hurt || context.personality.has(role))
        {
            self.note_interrupted(context);
            self.switch_to(role, context);
            (context.knowledge.other, context.knowledge.cause) = (other, Some(cause));
        }
    }

    /// Gives each of `touched`, `used`, `blocked` and `stomped` that is due its first tick. One that needs
    /// more takes charge, unless a graver reaction has it. Returns whether the tree now in charge has had
    /// its tick.
    pub(super) fn run_contact_reactions(&mut self, context: &mut ThinkContext) -> bool {
        let mut has_ticked = false;
        for index in 0..self.pending.len() {
            let (role, other, cause) = self.pending[index];
            if !role.is_contact()
                || !context.personality.has(role)
                || self.active == TreeRole::Dying
                || context.orders.is_ending
            {
                continue;
            }
            if self.active == role {
                self.switch_to(TreeRole::Brain, context);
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
            if self.active == TreeRole::Brain {
                context.knowledge.interrupted.clear();
            }
        }
        self.pending.clear();
        has_ticked
    }

    /// Returns whether it is still running.
    pub(super) fn tick_tree(&mut self, role: TreeRole, context: &mut ThinkContext) -> bool {
        let personality = context.personality.clone();
        context.knowledge.log.write(|| DecisionEntry::Turn(role));
        behaviour::tick(personality.tree(role), self.states.get_mut(role), context) == Status::Running
    }

    fn halt_tree(&mut self, role: TreeRole, context: &mut ThinkContext) {
        behaviour::halt(context.personality.clone().tree(role), self.states.get_mut(role), context);
    }

    pub(super) fn switch_to(&mut self, role: TreeRole, context: &mut ThinkContext) {
        context.knowledge.log.write(|| DecisionEntry::Turn(self.active));
        context.knowledge.log.write(|| DecisionEntry::Interrupted(role));
        self.halt_tree(self.active, context);
        if role == TreeRole::Brain {
            context.knowledge.interrupted.clear();
            (context.knowledge.other, context.knowledge.cause) = (None, None);
        }
        (self.active, self.reacting) = (role, true);
    }

    /// Keeps what the brain is running, for `interrupted`.
    fn note_interrupted(&self, context: &mut ThinkContext) {
        if self.active == TreeRole::Brain {
            let tree = context.personality.tree(TreeRole::Brain);
            let labelled = |&node: &usize| matches!(tree.kind(node), NodeKind::Leaf(_) | NodeKind::Named);
            let running = self.states.brain.running(tree).filter(labelled);
            context.knowledge.interrupted.clear();
            context.knowledge.interrupted.extend(running.map(|node| tree.label(node).title().into()));
        }
    }
}
