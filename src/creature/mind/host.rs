//! A creature's context as the host of its trees.

use std::rc::Rc;

use crate::behaviour::{NodeLabel, Status, TreeEvent, TreeHost};
use crate::creature::{
    Arg, ArgType, ClosureEvent, DecisionEntry, Effect, FailureReason, LeafCall, LeafError, LeafFunction,
    LeafState, ThinkContext,
};
use crate::locomotion::JourneyStatus;

impl ThinkContext {
    /// Shows a mistake, unless its place has had one since the last reload.
    fn report(&mut self, error: LeafError, label: &NodeLabel) {
        let (cause, origin) = match &error {
            LeafError::NoTarget | LeafError::Postponed => return,
            LeafError::Script(cause, origin) => (cause, origin.as_ref().unwrap_or(&label.origin)),
            LeafError::OverLimit(cause, origin) => (cause, origin),
        };
        if self.logs_closures() {
            self.log_closure(ClosureEvent::Mistake(cause.clone(), origin.clone()));
        }
        if self.budget.is_first_report(origin) {
            let problem =
                origin.error(format!("{cause} (in `{}` of `{}`)", label.title(), self.personality.name));
            self.emit(Effect::ScriptError(Box::new(problem)));
        }
    }
}

impl TreeHost for ThinkContext {
    type Leaf = LeafCall;
    type Arg = Arg;
    type LeafState = LeafState;

    fn now(&self) -> u32 {
        self.scene.now
    }

    fn run(&mut self, leaf: &LeafCall, label: &NodeLabel, state: &mut LeafState) -> Status {
        let others_hold = std::mem::take(&mut self.holds_until);
        let outcome = leaf.def.run(self, &leaf.args, state);
        self.holds_until = self.holds_until.min(others_hold);
        if let Some(warning) = self.warning.take()
            && self.budget.is_first_report(&label.origin)
        {
            self.emit(Effect::ScriptError(Box::new(label.origin.error(warning).into_warning())));
        }
        match outcome {
            Ok(Status::Failure)
                if state.age > 0 && matches!(self.report.ended, Some((_, JourneyStatus::Unreachable))) =>
            {
                self.knowledge.log.write(|| DecisionEntry::Failed(FailureReason::NoRoute));
                Status::Failure
            }
            Ok(status) => status,
            Err(LeafError::Postponed) => Status::Running,
            Err(error) => {
                self.knowledge.log.write(|| DecisionEntry::Failed((&error).into()));
                self.report(error, label);
                Status::Failure
            }
        }
    }

    /// Orders last one tick, so a built-in leaf has nothing to undo. A closure's leaves end with it.
    fn halt(&mut self, leaf: &LeafCall, _: &mut LeafState) {
        if leaf.def.takes_closure() {
            let owner = Some(ThinkContext::text(self, &leaf.args[0]));
            self.knowledge.closure_leaves.retain(|leaf| leaf.owner != owner);
        }
    }

    fn number(&mut self, arg: &Arg, label: &NodeLabel) -> f32 {
        // Only a node that counts, times or weighs its children has a number.
        self.holds_until = 0;
        let Arg::Closure(closure) = arg else { return ThinkContext::number(self, arg) };
        match self.score(&**closure, None) {
            Ok(score) => score.unwrap_or(0.0),
            Err(error) => {
                self.report(error, label);
                0.0
            }
        }
    }

    fn text(&mut self, arg: &Arg) -> Rc<str> {
        ThinkContext::text(self, arg)
    }

    fn on_event(&mut self, event: TreeEvent) {
        self.knowledge.log.write(|| DecisionEntry::Tree(event));
    }

    fn random(&mut self) -> f32 {
        self.holds_until = 0;
        self.knowledge.rng.draw(fastrand::Rng::f32)
    }

    fn needs_state(leaf: &LeafCall) -> bool {
        matches!(leaf.def.run, LeafFunction::Task(_))
    }

    /// New numbers reach a running leaf. With a new target or a new name it is doing something else.
    fn resumes(old: &LeafCall, new: &LeafCall) -> bool {
        let mut args = old.def.signature.all_params().zip(old.args.iter().zip(new.args.iter()));
        args.all(|(param, (old, new))| {
            !matches!(param.ty, ArgType::Target | ArgType::PatrolRoute | ArgType::Name)
                || old.to_string() == new.to_string()
        })
    }
}
