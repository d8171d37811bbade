//! Everything that one creature's thinking may read and write. Built-in leaves and closures share it.

use std::collections::BTreeMap;
use std::mem::take;
use std::rc::Rc;

use serde::Serialize;

use super::closure_log;
use crate::behaviour::Status;
use crate::creature::{
    Actor, Arg, ArgDefault, ArgType, Closure, ClosureResult, CreatureId, CreatureLookup, DecisionLog, Effect,
    KnownPosition, LeafDef, LeafError, LeafFunction, LeafResult, NavPlaceFinder, Orders, Params, Personality,
    ReachableSpot, ReactionCause, Scene, ScriptBudget, SenseMemory, Subject, TargetPosition, Value, Wish,
    WorldPoint,
};
use crate::geometry::to_ticks;
use crate::locomotion::LocomotionStatus;
use crate::rng::RngState;

/// The part of a mind that is not tree state.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Knowledge {
    pub params: Params,
    pub blackboard: BTreeMap<Rc<str>, Value>,
    pub memory: SenseMemory,
    pub rng: RngState,
    pub home: WorldPoint,
    /// What was running when the present reaction began, from the root down.
    pub interrupted: Vec<Rc<str>>,
    /// Whoever set off the present reaction.
    pub other: Option<Subject>,
    /// What set off the running reaction.
    pub cause: Option<ReactionCause>,
    /// The tick on which it was made, or last changed its kind.
    pub born: u32,
    pub summoner: Option<CreatureId>,
    /// A leaf has asked what it sees, hears or knows.
    pub uses_senses: bool,
    pub summoned: Vec<CreatureId>,
    pub closure_leaves: Vec<LeafRunByClosure>,
    pub wish: Option<Wish>,
    #[serde(skip)]
    pub log: DecisionLog,
}

/// A running leaf's working memory.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LeafState {
    pub(crate) started: Option<u32>,
    /// Ticks since it started.
    pub(crate) age: u32,
    /// Which step of its work it is on, and its age when that step began.
    pub(crate) phase: (u8, u32),
    pub(crate) goal: Option<WorldPoint>,
    pub(crate) aim: Option<TargetPosition>,
    pub(crate) count: u32,
    pub(crate) score: f32,
    pub(crate) places: Option<Rc<[ReachableSpot]>>,
}

impl LeafState {
    pub(crate) fn begin(&mut self, phase: u8) {
        self.phase = (phase, self.age);
    }

    /// How much of `seconds` has passed in this phase; 1 or more when they are up.
    pub(crate) fn progress(&self, seconds: f32) -> f32 {
        match to_ticks(seconds) {
            0 => 1.0,
            ticks => ((f64::from(self.age - self.phase.1)) / f64::from(ticks)) as f32,
        }
    }
}

/// A leaf that a closure is running through `me`. It goes on for as long as it is called on every tick.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct LeafRunByClosure {
    /// The name of the `action` or `condition` that runs it.
    pub owner: Option<Rc<str>>,
    function: &'static str,
    /// Its first argument, if that is a name: `me.move_to("a")` and `me.move_to("b")` are two leaves.
    name: Option<Rc<str>>,
    pub called: u32,
    pub state: LeafState,
}

pub struct ThinkContext {
    pub(crate) scene: Rc<Scene>,
    pub(crate) creatures: Rc<dyn CreatureLookup>,
    pub(crate) personality: Rc<Personality>,
    pub(crate) actor: Actor,
    pub(crate) report: LocomotionStatus,
    pub(crate) nav: NavPlaceFinder,
    pub(crate) carrying: bool,
    /// The small brain is thinking.
    pub(crate) in_small_brain: bool,
    /// The name of the `action` or `condition` whose closure is running.
    pub(crate) closure_name: Option<Rc<str>>,
    /// A limit that the running leaf has met, to be shown at its place.
    pub(crate) warning: Option<&'static str>,
    /// The tick until which the leaves would answer as they just have, if nothing were done to the mind and
    /// the weather held. A leaf that does not set it is asked again at every turn.
    pub(crate) holds_until: u32,
    /// What it last looked at on this tick, and whether that was in sight.
    pub(crate) last_look: Option<(KnownPosition, bool)>,
    pub(crate) knowledge: Knowledge,
    pub(crate) orders: Orders,
    pub(crate) effects: Vec<(Subject, Effect)>,
    pub budget: ScriptBudget,
}

impl ThinkContext {
    /// Moves everything writable into a context that a script can own, until it is assigned back.
    pub fn lend(&mut self) -> Self {
        Self {
            scene: self.scene.clone(),
            creatures: self.creatures.clone(),
            effects: take(&mut self.effects),
            personality: self.personality.clone(),
            nav: self.nav.clone(),
            closure_name: self.closure_name.clone(),
            knowledge: take(&mut self.knowledge),
            orders: take(&mut self.orders),
            budget: take(&mut self.budget),
            ..*self
        }
    }

    /// It is applied after everyone in the room has thought.
    pub fn emit(&mut self, effect: Effect) {
        self.effects.push((self.actor.who, effect));
    }

    /// Does what a closure asked of `me`. A target that is `()` fails the call, as it would fail a leaf.
    pub fn call_member(&mut self, def: &'static LeafDef, args: &[Arg]) -> LeafResult<ClosureResult> {
        def.check_tree(self.in_small_brain).map_err(LeafError::script)?;
        let mut missing = false;
        for (param, arg) in def.signature.all_params().zip(args) {
            if param.ty == ArgType::Target
                && param.default != ArgDefault::Nothing
                && matches!(arg, Arg::Value(Value::Nothing))
            {
                missing = true;
            } else {
                let names = &self.scene.personalities.targets;
                names
                    .check_arg(def.signature.name, param, arg, &self.knowledge.params)
                    .map_err(LeafError::script)?;
            }
        }
        let plain = |value| ClosureResult::Arg(Arg::Value(value));
        let outcome = match def.run {
            _ if missing => Err(LeafError::NoTarget),
            LeafFunction::Test(run) | LeafFunction::Instant(run) | LeafFunction::Question(run) => {
                run(self, args).map(|flag| plain(Value::Flag(flag)))
            }
            LeafFunction::Task(_) => self.run_closure_leaf(def, args).map(ClosureResult::Status),
            LeafFunction::Target(locate) => locate(self, args)
                .and_then(|found| match found.who {
                    Some(who) if def.gives_body => self.find(who).map(|(_, actor)| self.body_value(&actor)),
                    _ => self.localize(found).map(|found| found.point.at.into()),
                })
                .map(plain),
            LeafFunction::Method(run) => run(self, args).map(plain),
            LeafFunction::Property(read) => Ok(plain(read(self))),
        };
        match (outcome, def.run) {
            (
                Err(LeafError::NoTarget),
                LeafFunction::Test(_) | LeafFunction::Instant(_) | LeafFunction::Question(_),
            ) => Ok(plain(Value::Flag(false))),
            (Err(LeafError::NoTarget), LeafFunction::Task(_)) => Ok(ClosureResult::Status(Status::Failure)),
            (Err(LeafError::NoTarget), _) => Ok(plain(Value::Nothing)),
            (outcome, _) => outcome,
        }
    }

    fn run_closure_leaf(&mut self, def: &'static LeafDef, args: &[Arg]) -> LeafResult {
        let (now, owner, leaves) =
            (self.scene.now, self.closure_name.clone(), &mut self.knowledge.closure_leaves);
        let name = match args.first() {
            Some(Arg::Value(Value::Text(name))) => Some(name.clone()),
            _ => None,
        };
        let same = |leaf: &LeafRunByClosure| {
            (&leaf.owner, leaf.function, &leaf.name) == (&owner, def.signature.name, &name)
                && leaf.called != now
        };
        let mut state =
            leaves.iter().position(same).map(|index| leaves.remove(index).state).unwrap_or_default();
        let status = def.run(self, args, &mut state)?;
        if status == Status::Running {
            self.knowledge.closure_leaves.push(LeafRunByClosure {
                owner,
                function: def.signature.name,
                name,
                called: now,
                state,
            });
        }
        Ok(status)
    }

    pub(crate) fn call(&mut self, closure: &dyn Closure, second: Option<Value>) -> LeafResult<ClosureResult> {
        if !self.logs_closures() {
            return self.call_within_budget(closure, second);
        }
        let shown = second.as_ref().map(Value::to_string);
        self.log_closure(closure_log::began(closure, self.closure_name.as_deref(), shown));
        let reply = self.call_within_budget(closure, second);
        self.log_closure(closure_log::ended(&reply));
        reply
    }

    fn call_within_budget(
        &mut self,
        closure: &dyn Closure,
        second: Option<Value>,
    ) -> LeafResult<ClosureResult> {
        let kind = self.personality.id;
        if self.budget.is_disabled(kind, closure) {
            return Err(LeafError::NoTarget);
        }
        if self.budget.is_overdrawn() {
            return Err(LeafError::Postponed);
        }
        let reply = closure.call(self, second);
        self.holds_until = 0;
        reply.map_err(|error| match error {
            LeafError::OverLimit(cause, origin) => {
                self.budget.disable(kind, closure);
                let name = &self.personality.name;
                LeafError::Script(
                    format!("{cause}; it is off for every `{name}` until the next reload"),
                    Some(origin),
                )
            }
            error => error,
        })
    }

    /// The number that a scoring closure returns, or nothing if it returns `()`.
    pub(crate) fn score(&mut self, closure: &dyn Closure, place: Option<Value>) -> LeafResult<Option<f32>> {
        let score = match self.call(closure, place)? {
            ClosureResult::Arg(Arg::Value(Value::Nothing)) => return Ok(None),
            ClosureResult::Arg(Arg::Value(value)) => value.number().filter(|score| !score.is_nan()),
            _ => None,
        };
        let mistake =
            || LeafError::Script("a score must be a number or ()".into(), Some(closure.origin().clone()));
        score.map(|score| Some(score as f32)).ok_or_else(mistake)
    }

    /// Arguments are checked before they get here.
    pub(crate) fn value(&self, arg: &Arg) -> Value {
        arg.value(&self.knowledge.params).map(|value| value.into_owned()).unwrap_or_default()
    }

    pub(crate) fn number(&self, arg: &Arg) -> f32 {
        let number = match arg {
            Arg::Value(value) => value.number(),
            _ => arg.value(&self.knowledge.params).and_then(|value| value.number()),
        };
        number.unwrap_or(0.0) as f32
    }

    pub(crate) fn text(&self, arg: &Arg) -> Rc<str> {
        self.value(arg).to_text()
    }
}
