//! One creature's mind: the state of its trees, its memory and its blackboard.

mod budget;
mod closure_log;
mod context;
mod host;
mod log;
mod orders;
mod reactions;
mod small_brain;
mod wish;

use std::mem::{replace, take};
use std::rc::Rc;

pub use budget::ScriptBudget;
pub use closure_log::{ClosureEvent, ClosureStepKind};
use context::{Knowledge, LeafRunByClosure};
pub use context::{LeafState, ThinkContext};
pub use log::{DecisionEntry, DecisionLog, FailureReason};
pub use orders::{Orders, ScriptedAnimation, Shield};
use reactions::MindTreeStates;
use serde::Serialize;
use small_brain::SmallBrainSleep;
pub use wish::{Wish, WishKind};

use super::{
    Actor, AlertLevel, CreatureId, CreatureLookup, Effect, KnownPosition, MindTreeRole, NavPlaceFinder,
    Params, Personality, ReactionCause, ReloadIdMap, Scene, SenseMemory, Subject, TargetPosition,
    ValidTargetNames, Value, WorldPoint,
};
use crate::behaviour::{self, TreeState};
use crate::level::RoomParamValue;
use crate::locomotion::{LocomotionStatus, MoveOrder};
use crate::nav::NavGraph;
use crate::rng::RngState;

/// One creature's part in a scene.
pub struct ThinkInput<'a> {
    pub scene: &'a Rc<Scene>,
    pub creatures: Rc<dyn CreatureLookup>,
    pub personality: &'a Rc<Personality>,
    /// None off screen.
    pub graph: Option<Rc<NavGraph>>,
    pub actor: Actor,
    pub report: LocomotionStatus,
    pub stunned: bool,
    pub carrying: bool,
    pub budget: &'a mut ScriptBudget,
    pub effects: &'a mut Vec<(Subject, Effect)>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Mind {
    states: MindTreeStates,
    knowledge: Knowledge,
    /// The small brain's; `knowledge` holds the other trees'.
    small_brain_leaves: Vec<LeafRunByClosure>,
    sleep: Option<SmallBrainSleep>,
    active: MindTreeRole,
    /// The active reaction has not finished.
    reacting: bool,
    /// The reactions that start on the next tick, each with whoever set it off.
    pending: Vec<(MindTreeRole, Option<Subject>, ReactionCause)>,
    hostile: bool,
    overrides: Rc<[(String, RoomParamValue)]>,
    seed: u64,
}

impl Mind {
    pub fn new(
        personality: &Personality,
        overrides: Rc<[(String, RoomParamValue)]>,
        home: WorldPoint,
        seed: u64,
    ) -> Self {
        Self {
            knowledge: Knowledge {
                params: personality.params(&overrides, seed),
                rng: RngState(seed),
                home,
                ..Knowledge::default()
            },
            overrides,
            seed,
            ..Self::default()
        }
    }

    /// Senses, then ticks the brain or the reaction that has interrupted it.
    pub fn think(&mut self, input: ThinkInput) -> Orders {
        let (stunned, alive) = (input.stunned, input.actor.health > 0);
        let orders = self.with_context(input, |mind, context| {
            mind.choose_role(context, stunned);
            if alive && !stunned {
                context.sense();
            }
            let has_ticked = mind.run_contact_reactions(context);
            if !has_ticked
                && !context.orders.is_ending
                && (mind.active == MindTreeRole::Brain || mind.reacting)
            {
                mind.reacting = mind.tick_tree(mind.active, context);
            }
            let now = context.scene.now;
            context.knowledge.closure_leaves.retain(|leaf| leaf.called == now);
            context.finish_orders(mind.active);
        });
        self.hostile = orders.hostile;
        orders
    }

    /// For leaving the screen. Memory and cooldowns stay.
    pub fn halt(&mut self, input: ThinkInput) -> Orders {
        self.hostile = false;
        self.knowledge.log.write(|| DecisionEntry::LeftScreen);
        self.with_context(input, |mind, context| {
            mind.switch_to(
                if mind.active == MindTreeRole::Dying { MindTreeRole::Dying } else { MindTreeRole::Brain },
                context,
            );
            mind.reacting = false;
            mind.pending.retain(|(role, ..)| !role.is_contact());
            context.knowledge.closure_leaves.clear();
        })
    }

    /// Moves to the personality of the same name after a reload. `input` is under the old content.
    pub fn reload(&mut self, map: &ReloadIdMap, input: ThinkInput) -> Orders {
        let old = input.personality;
        let Some((successor, node_maps)) = map.successor(old.id) else { return Orders::default() };
        let orders = self.with_context(input, |mind, context| {
            for (role, state) in mind.states.iter_mut() {
                let nodes = &node_maps[role as usize];
                context.in_small_brain = role == MindTreeRole::SmallBrain;
                behaviour::migrate(old.tree(role), successor.tree(role), nodes, state, context);
            }
        });
        self.take_params(successor);
        let knowledge = &mut self.knowledge;
        knowledge.home = map.point(knowledge.home).unwrap_or_default();
        knowledge.memory.remap(map);
        knowledge.wish = knowledge.wish.and_then(|wish| wish.remapped(map));
        for state in self.leaf_states_mut() {
            state.goal = state.goal.and_then(|goal| map.point(goal));
            state.aim =
                state.aim.and_then(|aim| Some(TargetPosition { point: map.point(aim.point)?, ..aim }));
        }
        orders
    }

    /// Takes its glyph's edited place and overrides.
    pub fn reconfigure(
        &mut self,
        personality: &Personality,
        home: WorldPoint,
        overrides: Rc<[(String, RoomParamValue)]>,
    ) {
        (self.knowledge_mut().home, self.overrides) = (home, overrides);
        self.take_params(personality);
    }

    /// For a creature that no glyph speaks for. It keeps those of its overrides that fit its personality.
    pub fn refit(&mut self, personality: &Personality, names: &ValidTargetNames) {
        let fits = |one: &&(String, RoomParamValue)| {
            personality.check_overrides(std::slice::from_ref(one), names).is_empty()
        };
        if !self.overrides.is_empty() {
            self.overrides = self.overrides.iter().filter(fits).cloned().collect();
        }
        self.take_params(personality);
    }

    /// From which `me.age` counts.
    pub fn set_born(&mut self, now: u64) {
        self.knowledge.born = now as u32;
    }

    /// Starts another personality's trees afresh, with what it knows.
    pub fn change_to(&mut self, personality: &Personality, names: &ValidTargetNames) {
        let Self { mut knowledge, overrides, seed, .. } = take(self);
        (knowledge.interrupted, knowledge.closure_leaves, knowledge.wish, knowledge.other) =
            Default::default();
        knowledge.cause = None;
        *self = Self { knowledge, overrides, seed, ..Self::default() };
        self.log().stop();
        self.refit(personality, names);
    }

    /// If a param that is a target has changed, the places that it was making for are chosen again.
    fn take_params(&mut self, personality: &Personality) {
        let before = replace(&mut self.knowledge.params, personality.params(&self.overrides, self.seed));
        let targets = personality.param_uses.iter().filter(|arg_use| arg_use.is_target());
        let mut names = targets.flat_map(|arg_use| arg_use.arg.params_used());
        if names.any(|name| before.get(name) != self.knowledge.params.get(name)) {
            for state in self.leaf_states_mut() {
                state.goal = None;
            }
        }
    }

    fn leaf_states_mut(&mut self) -> impl Iterator<Item = &mut LeafState> {
        let leaves = self.knowledge.closure_leaves.iter_mut().chain(&mut self.small_brain_leaves);
        self.states
            .iter_mut()
            .flat_map(|(_, state)| state.leaves_mut())
            .chain(leaves.map(|leaf| &mut leaf.state))
    }

    fn with_context(&mut self, input: ThinkInput, work: impl FnOnce(&mut Self, &mut ThinkContext)) -> Orders {
        let mut context = ThinkContext {
            scene: input.scene.clone(),
            personality: input.personality.clone(),
            actor: input.actor,
            creatures: input.creatures,
            report: input.report,
            nav: NavPlaceFinder(input.graph),
            carrying: input.carrying,
            in_small_brain: false,
            closure_name: None,
            warning: None,
            holds_until: 0,
            last_look: None,
            knowledge: take(self.knowledge_mut()),
            orders: Orders::default(),
            effects: take(input.effects),
            budget: take(input.budget),
        };
        work(self, &mut context);
        // The placeholders own nothing, and dropping their empty maps would be 3% of a crowd's tick.
        std::mem::forget((
            replace(&mut self.knowledge, context.knowledge),
            replace(input.budget, context.budget),
        ));
        *input.effects = context.effects;
        context.orders
    }

    fn knowledge_mut(&mut self) -> &mut Knowledge {
        self.sleep = None;
        &mut self.knowledge
    }

    /// A packmate's call. What it knows better itself, it keeps.
    pub fn hear_of(&mut self, position: KnownPosition, now: u32) {
        let memory = &mut self.knowledge_mut().memory;
        let Some(who) = position.who else {
            memory.hunch = Some((position.point, now));
            return;
        };
        if !memory.entry(who).is_some_and(|entry| entry.certainty >= 1.0 && entry.sensed == now) {
            self.learn(position, now);
        }
    }

    /// Makes it sure of where someone is.
    pub fn learn(&mut self, position: KnownPosition, now: u32) {
        self.knowledge_mut().memory.record(position, now).certainty = 1.0;
    }

    /// Whether it is sure of the player, and has sensed them since this tick.
    pub fn is_after_player(&self, since: u32) -> bool {
        self.knowledge
            .memory
            .entry(Subject::Player)
            .is_some_and(|entry| entry.certainty >= 1.0 && entry.sensed >= since)
    }

    pub fn meet_rival(&mut self, now: u32) {
        self.knowledge_mut().memory.rival = Some(now);
    }

    /// It has killed `victim`, which is no longer prey.
    pub fn feed(&mut self, victim: Subject, now: u32) {
        self.knowledge_mut().memory.meal = Some(now);
        self.knowledge.memory.entries.retain(|entry| entry.position.who != Some(victim));
        self.knowledge.memory.sightings.retain(|_, (position, _)| position.who != Some(victim));
    }

    pub fn summoner(&self) -> Option<CreatureId> {
        self.knowledge.summoner
    }

    pub fn set_summoner(&mut self, id: CreatureId) {
        self.knowledge.summoner = Some(id);
    }

    /// Those that it has summoned. Some may have died since.
    pub fn summoned(&self) -> &[CreatureId] {
        &self.knowledge.summoned
    }

    pub fn add_summoned(&mut self, id: CreatureId) {
        self.knowledge_mut().summoned.push(id);
    }

    pub fn set_blackboard(&mut self, entries: impl IntoIterator<Item = (Rc<str>, Value)>) {
        self.knowledge_mut().blackboard = entries.into_iter().collect();
    }

    pub fn home(&self) -> WorldPoint {
        self.knowledge.home
    }

    pub fn wish(&self) -> Option<Wish> {
        self.knowledge.wish
    }

    /// The name of the running leaf.
    pub fn node<'a>(&self, personality: &'a Personality) -> Option<&'a str> {
        let tree = personality.tree(self.active);
        self.states.get(self.active).running_leaf(tree).map(|leaf| tree.label(leaf).title())
    }

    /// False for one that has never asked what it senses and is not attacking, such as a mere walker.
    pub fn shows_alert(&self) -> bool {
        self.hostile || self.knowledge.uses_senses
    }

    pub fn alert(&self, personality: &Personality) -> AlertLevel {
        if self.hostile { AlertLevel::Hunting } else { self.knowledge.memory.alert(&personality.relations) }
    }

    /// The tree that is in charge, and the state of any tree.
    pub fn active(&self) -> MindTreeRole {
        self.active
    }

    pub fn state(&self, role: MindTreeRole) -> &TreeState<LeafState> {
        self.states.get(role)
    }

    pub fn memory(&self) -> &SenseMemory {
        &self.knowledge.memory
    }

    pub fn params(&self) -> &Params {
        &self.knowledge.params
    }

    /// Whether its room sets this param.
    pub fn overrides(&self, param: &str) -> bool {
        self.overrides.iter().any(|(name, _)| name == param)
    }

    pub fn log(&mut self) -> &mut DecisionLog {
        &mut self.knowledge.log
    }

    pub fn blackboard(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.knowledge.blackboard.iter().map(|(key, value)| (&**key, value))
    }
}

impl ThinkContext {
    /// Fills in what the tree left unsaid.
    fn finish_orders(&mut self, role: MindTreeRole) {
        let (memory, relations) = (&self.knowledge.memory, &self.personality.relations);
        let foremost =
            |kinds| memory.most_recent_sure(kinds, self.actor.body.feet).map(|entry| entry.position.point);
        let interest = foremost(&relations.threats).or_else(|| foremost(&relations.prey));
        let interest =
            interest.or(memory.hunch.map(|(point, _)| point)).filter(|point| point.room == self.scene.room);
        self.orders.gaze = self.orders.gaze.or(interest.map(|point| point.at));
        if matches!(role, MindTreeRole::Stunned | MindTreeRole::Dying) {
            self.orders.movement = Some(MoveOrder::Stop);
            self.orders.pose.get_or_insert(ScriptedAnimation::fixed(
                if role == MindTreeRole::Dying { "dead" } else { "stunned" },
                0.0,
            ));
        }
    }
}
