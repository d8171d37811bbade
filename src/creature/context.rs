//! Everything that one creature's thinking may read and write. Built-in leaves and closures share it.

use std::collections::BTreeMap;
use std::mem::take;
use std::rc::Rc;

use serde::Serialize;

use super::ground::{NavQuery, ReachableSpot};
use super::memory::SenseMemory;
use super::target::TargetPosition;
use super::{
    Actor, Arg, ArgType, Closure, ClosureResult, DecisionLog, Effect, LeafDef, LeafError, LeafImpl, Orders,
    Params, Personality, Scene, ScriptBudget, Value, Wish, WorldPoint,
};
use crate::behaviour::Status;
use crate::geometry::to_ticks;
use crate::locomotion::MoveReport;
use crate::rng::RngState;

/// The part of a mind that is not tree state.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Knowledge {
    pub params: Params,
    pub blackboard: BTreeMap<Rc<str>, Value>,
    pub memory: SenseMemory,
    pub rng: RngState,
    pub home: WorldPoint,
    /// What was running when the present reaction began, from the root down.
    pub interrupted: Vec<Rc<str>>,
    pub closure_leaves: Vec<ClosureLeaf>,
    pub wish: Option<Wish>,
    #[serde(skip)]
    pub log: DecisionLog,
}

/// A running leaf's working memory.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LeafState {
    pub(super) started: Option<u32>,
    /// Ticks since it started.
    pub(super) age: u32,
    /// Which step of its work it is on, and its age when that step began.
    pub(super) phase: (u8, u32),
    pub(super) goal: Option<WorldPoint>,
    pub(super) aim: Option<TargetPosition>,
    pub(super) count: u32,
    pub(super) score: f32,
    pub(super) places: Option<Rc<[ReachableSpot]>>,
}

impl LeafState {
    pub(super) fn begin(&mut self, phase: u8) {
        self.phase = (phase, self.age);
    }

    /// How much of `seconds` has passed in this phase; 1 or more when they are up.
    pub(super) fn progress(&self, seconds: f32) -> f32 {
        match to_ticks(seconds) {
            0 => 1.0,
            ticks => ((f64::from(self.age - self.phase.1)) / f64::from(ticks)) as f32,
        }
    }
}

/// A leaf that a closure is running through `me`. It goes on for as long as it is called on every tick.
#[derive(Clone, Debug, Serialize)]
pub(super) struct ClosureLeaf {
    /// The name of the `action` or `condition` that runs it.
    pub owner: Option<Rc<str>>,
    function: &'static str,
    /// Its first argument, if that is a name: `me.move_to("a")` and `me.move_to("b")` are two errands.
    name: Option<Rc<str>>,
    pub called: u32,
    pub state: LeafState,
}

#[derive(Debug)]
pub struct ThinkContext {
    pub(super) scene: Rc<Scene>,
    pub(super) personality: Rc<Personality>,
    pub(super) actor: Actor,
    pub(super) report: MoveReport,
    pub(super) nav: NavQuery,
    pub(super) carrying: bool,
    /// The small brain is thinking.
    pub(super) in_small_brain: bool,
    /// The name of the `action` or `condition` whose closure is running.
    pub(super) closure_name: Option<Rc<str>>,
    /// The tick until which the leaves would answer as they just have, if nothing were done to the mind and the
    /// weather held. A leaf that does not set it is asked again at every turn.
    pub(super) holds_until: u32,
    pub(super) knowledge: Knowledge,
    pub(super) orders: Orders,
    pub budget: ScriptBudget,
}

impl ThinkContext {
    /// Moves everything writable into a context that a script can own, until it is assigned back.
    pub fn lend(&mut self) -> Self {
        Self {
            scene: self.scene.clone(),
            personality: self.personality.clone(),
            nav: self.nav.clone(),
            closure_name: self.closure_name.clone(),
            knowledge: take(&mut self.knowledge),
            orders: take(&mut self.orders),
            budget: take(&mut self.budget),
            ..*self
        }
    }

    pub fn print(&mut self, text: &str) {
        self.orders.effects.push(Effect::Print(text.to_owned()));
    }

    /// Does what a closure asked of `me`. A target that is `()` fails the call, as it would fail a leaf.
    pub fn call_member(&mut self, word: &'static LeafDef, args: &[Arg]) -> Result<ClosureResult, LeafError> {
        word.check_tree(self.in_small_brain).map_err(LeafError::script)?;
        let mut missing = false;
        for (param, arg) in word.signature.all_params().zip(args) {
            if param.ty == ArgType::Target && matches!(arg, Arg::Value(Value::Nothing)) {
                missing = true;
            } else {
                let names = &self.scene.personalities.targets;
                names
                    .check_arg(word.signature.name, param, arg, &self.knowledge.params)
                    .map_err(LeafError::script)?;
            }
        }
        let plain = |value| ClosureResult::Arg(Arg::Value(value));
        let outcome = match word.run {
            _ if missing => Err(LeafError::NoTarget),
            LeafImpl::Test(run) | LeafImpl::Instant(run) => {
                run(self, args).map(|flag| plain(Value::Flag(flag)))
            }
            LeafImpl::Task(_) => self.run_closure_leaf(word, args).map(ClosureResult::Status),
            LeafImpl::Target(locate) => locate(self, args).and_then(|fix| self.coordinates(fix)).map(plain),
            LeafImpl::Method(run) => run(self, args).map(plain),
            LeafImpl::Property(read) => Ok(plain(read(self))),
        };
        match (outcome, word.run) {
            (Err(LeafError::NoTarget), LeafImpl::Test(_) | LeafImpl::Instant(_)) => {
                Ok(plain(Value::Flag(false)))
            }
            (Err(LeafError::NoTarget), LeafImpl::Task(_)) => Ok(ClosureResult::Status(Status::Failure)),
            (Err(LeafError::NoTarget), _) => Ok(plain(Value::Nothing)),
            (outcome, _) => outcome,
        }
    }

    pub(super) fn coordinates(&self, fix: TargetPosition) -> Result<Value, LeafError> {
        if fix.point.room == self.scene.room { Ok(fix.point.at.into()) } else { Err(LeafError::NoTarget) }
    }

    fn run_closure_leaf(&mut self, word: &'static LeafDef, args: &[Arg]) -> Result<Status, LeafError> {
        let (now, owner, errands) =
            (self.scene.now, self.closure_name.clone(), &mut self.knowledge.closure_leaves);
        let name = match args.first() {
            Some(Arg::Value(Value::Text(name))) => Some(name.clone()),
            _ => None,
        };
        let same = |errand: &ClosureLeaf| {
            (&errand.owner, errand.function, &errand.name) == (&owner, word.signature.name, &name)
                && errand.called != now
        };
        let mut scratch =
            errands.iter().position(same).map(|index| errands.remove(index).state).unwrap_or_default();
        let status = word.run(self, args, &mut scratch)?;
        if status == Status::Running {
            self.knowledge.closure_leaves.push(ClosureLeaf {
                owner,
                function: word.signature.name,
                name,
                called: now,
                state: scratch,
            });
        }
        Ok(status)
    }

    pub(super) fn call(
        &mut self,
        closure: &dyn Closure,
        second: Option<Value>,
    ) -> Result<ClosureResult, LeafError> {
        let kind = self.personality.id;
        if self.budget.is_disabled(kind, closure) {
            return Err(LeafError::NoTarget);
        }
        if self.budget.is_overdrawn() {
            return Err(LeafError::Postponed);
        }
        let reply = closure.call(self, second);
        self.holds_until = 0;
        reply.map_err(|stop| match stop {
            LeafError::OverLimit(cause, origin) => {
                self.budget.disable(kind, closure);
                let name = &self.personality.name;
                LeafError::Script(
                    format!("{cause}; it is off for every `{name}` until the next reload"),
                    Some(origin),
                )
            }
            stop => stop,
        })
    }

    /// The number that a scoring closure returns, or nothing if it returns `()`.
    pub(super) fn score(
        &mut self,
        closure: &dyn Closure,
        place: Option<Value>,
    ) -> Result<Option<f32>, LeafError> {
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
    pub(super) fn value(&self, arg: &Arg) -> Value {
        arg.value(&self.knowledge.params).map(|value| value.into_owned()).unwrap_or_default()
    }

    pub(super) fn number(&self, arg: &Arg) -> f32 {
        let number = match arg {
            Arg::Value(value) => value.number(),
            _ => arg.value(&self.knowledge.params).and_then(|value| value.number()),
        };
        number.unwrap_or(0.0) as f32
    }

    pub(super) fn text(&self, arg: &Arg) -> Rc<str> {
        self.value(arg).to_text()
    }
}
