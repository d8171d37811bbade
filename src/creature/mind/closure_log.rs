//! What closures do, for a decision log that has asked to see inside them.

use crate::behaviour::SourceLocation;
use crate::creature::{
    Arg, Closure, ClosureResult, DecisionEntry, LeafDef, LeafError, LeafFunction, LeafResult, ThinkContext,
};
use crate::diagnostic::word_at;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClosureStepKind {
    /// The closure itself.
    Called,
    Asked,
    Ordered,
    Printed,
    Mistake,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ClosureEvent {
    /// Each but printing has an `Ended`, and what lies between happened inside it.
    Began(ClosureStepKind, String, SourceLocation),
    /// With an answer or a mistake.
    Ended(Result<String, String>),
    /// A node has reported this. If a closure has just ended, it was that one's.
    Mistake(String, SourceLocation),
}

impl ThinkContext {
    #[inline]
    pub fn logs_closures(&self) -> bool {
        self.knowledge.log.sees_closures()
    }

    #[cold]
    pub fn log_closure(&mut self, event: ClosureEvent) {
        self.knowledge.log.write(|| DecisionEntry::Closure(Box::new(event)));
    }

    /// The same as `call_member`, for a call that is written at `origin`.
    #[cold]
    pub fn call_member_logged(
        &mut self,
        def: &'static LeafDef,
        args: &[Arg],
        origin: SourceLocation,
    ) -> LeafResult<ClosureResult> {
        let is_order = matches!(def.run, LeafFunction::Instant(_) | LeafFunction::Task(_));
        let kind = if is_order { ClosureStepKind::Ordered } else { ClosureStepKind::Asked };
        self.log_closure(ClosureEvent::Began(kind, member_text(def, args), origin));
        let outcome = self.call_member(def, args);
        self.log_closure(ended(&outcome));
        outcome
    }
}

/// `action "tally"`, or `find_spot [3, 4]`: the function that it was given to, and what tells this call from others.
pub(super) fn began(closure: &dyn Closure, name: Option<&str>, second: Option<String>) -> ClosureEvent {
    let SourceLocation { source, spot } = closure.origin();
    let line = format!("{} ", source.line(spot.line).unwrap_or_default());
    let function = &line[word_at(&line, spot.column as usize)];
    let (text, origin) = match (name, second) {
        (Some(name), _) if matches!(function, "action" | "condition") => {
            (format!("{function} {name:?}"), closure.origin().clone())
        }
        (_, Some(second)) => (format!("{function} {second}"), closure.start()),
        _ => (function.into(), closure.start()),
    };
    ClosureEvent::Began(ClosureStepKind::Called, text, origin)
}

pub(super) fn ended(outcome: &LeafResult<ClosureResult>) -> ClosureEvent {
    ClosureEvent::Ended(match outcome {
        Ok(result) => Ok(result.to_string()),
        Err(LeafError::NoTarget) => Ok("nothing: it passed a limit, and is off until the next reload".into()),
        Err(LeafError::Postponed) => Ok("nothing yet: this tick's budget for closures is spent".into()),
        Err(LeafError::Script(cause, _) | LeafError::OverLimit(cause, _)) => Err(cause.clone()),
    })
}

/// With the values that it was given, less options that are at their defaults.
fn member_text(def: &LeafDef, args: &[Arg]) -> String {
    let signature = &def.signature;
    if matches!(def.run, LeafFunction::Property(_)) {
        return format!("me.{}", signature.name);
    }
    let (params, options) = args.split_at(signature.params.len());
    let mut parts: Vec<_> = params.iter().map(Arg::to_string).collect();
    let options = signature.options.iter().zip(options);
    let set = options.filter(|(def, arg)| arg.to_string() != def.default_value().to_string());
    let set: Vec<_> = set.map(|(def, arg)| format!("{}: {arg}", def.name)).collect();
    if !set.is_empty() {
        parts.push(format!("#{{ {} }}", set.join(", ")));
    }
    format!("me.{}({})", signature.name, parts.join(", "))
}
