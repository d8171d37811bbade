//! Whether an argument fits where it was written: in a script, in a room's overrides or in a closure's call.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::behaviour::SourceLocation;
use crate::creature::{Arg, ArgDef, ArgDefault, ArgType, KindId, Params, Value};
use crate::diagnostic::{closest, did_you_mean, did_you_mean_or};
use crate::look::Colour;

const MAX_SIGNAL_BYTES: usize = 200;

#[derive(Debug)]
pub struct ArgError {
    pub message: String,
    /// It names a param or a target that is nothing like any here, and so may be right in another folder.
    pub may_exist_elsewhere: bool,
}

impl ArgError {
    fn wrong(message: String) -> Self {
        Self { message, may_exist_elsewhere: false }
    }

    fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
        advice: &str,
    ) -> Self {
        let message = format!("unknown {what} `{name}`{}", did_you_mean_or(name, known.clone(), advice));
        Self { message, may_exist_elsewhere: closest(name, known).is_none() }
    }
}

impl From<ArgError> for String {
    fn from(error: ArgError) -> Self {
        error.message
    }
}

/// Every name that a target may be.
#[derive(Debug, Default)]
pub struct ValidTargetNames {
    pub kinds: BTreeMap<Rc<str>, KindId>,
    pub markers: BTreeSet<Rc<str>>,
}

impl ValidTargetNames {
    pub const PLAYER: &str = "player";

    pub fn check_target(&self, name: &str) -> Result<(), ArgError> {
        if name == Self::PLAYER || self.kinds.contains_key(name) || self.markers.contains(name) {
            return Ok(());
        }
        let known = self.kinds.keys().chain(&self.markers).map(|name| &**name).chain([Self::PLAYER]);
        Err(ArgError::unknown(
            "target",
            name,
            known,
            "a name is \"player\", a room's marker or a personality",
        ))
    }

    fn check_kind(&self, name: &str) -> Result<(), ArgError> {
        if self.kinds.contains_key(name) {
            return Ok(());
        }
        Err(ArgError::unknown(
            "personality",
            name,
            self.kinds.keys().map(|name| &**name),
            "no script declares it",
        ))
    }

    /// Says what is wrong if `arg` cannot be the argument `def` of `function`.
    pub fn check_arg(
        &self,
        function: &str,
        def: &ArgDef,
        arg: &Arg,
        params: &Params,
    ) -> Result<(), ArgError> {
        for name in arg.params_used() {
            check_param(name, params)?;
        }
        let value = arg.value(params);
        let value = value.as_deref();
        let within = |min: f64, max: f64| value.and_then(Value::number).filter(|n| (min..=max).contains(n));
        let fits = match (def.ty, arg, value) {
            (_, _, Some(Value::Nothing)) if def.default == ArgDefault::Nothing => true,
            (ArgType::Number(min, max), ..) => within(min, max).is_some(),
            (ArgType::Whole(min, max), ..) => within(min, max).is_some_and(|number| number.fract() == 0.0),
            (ArgType::Flag, _, Some(Value::Flag(_))) => true,
            (
                ArgType::Text | ArgType::ReadKey | ArgType::WrittenKey | ArgType::Name | ArgType::Sound,
                _,
                Some(Value::Text(_)),
            ) => true,
            (ArgType::ReadSignal | ArgType::WrittenSignal, _, Some(Value::Text(name))) => {
                (1..=MAX_SIGNAL_BYTES).contains(&name.len())
            }
            (ArgType::Colour, _, Some(Value::Text(text))) => text.parse::<Colour>().is_ok(),
            (ArgType::Kind, _, Some(Value::Text(name))) => return self.check_kind(name),
            (ArgType::Direction, _, Some(Value::Text(text))) => ArgType::DIRECTIONS.contains(&&**text),
            (ArgType::Direction, ..) => within(f64::MIN, f64::MAX).is_some_and(|sign| sign != 0.0),
            (ArgType::Overrides, _, Some(value)) => value.overrides().is_some(),
            (ArgType::ParamName, _, Some(Value::Text(name))) => return check_param(name, params),
            (ArgType::OneOf(choices), _, Some(Value::Text(text))) => choices.contains(&&**text),
            (ArgType::Plain, ..) => value.is_some(),
            (ArgType::Closure(names), Arg::Closure(closure), _) => closure.arity() == names.len(),
            (ArgType::Score | ArgType::Target, Arg::Closure(closure), _) => closure.arity() == 1,
            (ArgType::Score, ..) => within(0.0, f32::MAX.into()).is_some(),
            (ArgType::Target, _, Some(Value::Text(name))) => return self.check_target(name),
            (ArgType::Target, _, Some(value)) => {
                value.point().is_some_and(|at| at.abs().cmplt([1e6; 2].into()).all())
            }
            (ArgType::Target, Arg::TargetCall(call, args), _) => {
                for (def, arg) in call.signature.all_params().zip(args.iter()) {
                    self.check_arg(call.signature.name, def, arg, params)?;
                }
                true
            }
            (ArgType::PatrolRoute, ..) => match arg.items(params).filter(|waypoints| !waypoints.is_empty()) {
                None => within(0.0, 1e6).is_some(),
                Some(waypoints) => {
                    for arg in &waypoints {
                        self.check_arg(function, &ArgDef::new("each stop", ArgType::Target), arg, params)?;
                    }
                    true
                }
            },
            _ => false,
        };
        if fits {
            return Ok(());
        }
        let given = match (arg, value) {
            (Arg::Closure(closure), _) => format!("a closure with {} parameter(s)", closure.arity()),
            (Arg::Value(_), _) | (_, None) => arg.to_string(),
            (_, Some(value)) => format!("{value}, which is {arg}"),
        };
        let choices = match def.ty {
            ArgType::OneOf(choices) => choices,
            ArgType::Direction => &ArgType::DIRECTIONS,
            _ => &[],
        };
        let hint = value.and_then(Value::text).map(|text| did_you_mean(text, choices.iter().copied()));
        Err(ArgError::wrong(wrong_argument(function, def, &given) + hint.unwrap_or_default().as_str()))
    }
}

pub fn wrong_argument(function: &str, param: &ArgDef, found: &str) -> String {
    format!("in `{function}`, {} must be {}, not {found}", param.name, param.ty)
}

fn check_param(name: &str, params: &Params) -> Result<(), ArgError> {
    if params.contains_key(name) { Ok(()) } else { Err(unknown_param(name, params.keys())) }
}

pub fn unknown_param<'a>(name: &str, known: impl Iterator<Item = &'a Rc<str>> + Clone) -> ArgError {
    ArgError::unknown("param", name, known.map(|name| &**name), "declare it in the personality's `params`")
}

/// One argument in a personality's trees.
#[derive(Clone, Debug)]
pub struct TreeArgToCheck {
    pub function: &'static str,
    pub param: ArgDef,
    pub arg: Arg,
    /// For the name of a state, the states that there are.
    pub states: Option<Rc<[Rc<str>]>>,
    pub origin: SourceLocation,
}

impl TreeArgToCheck {
    pub fn is_target(&self) -> bool {
        matches!(self.param.ty, ArgType::Target | ArgType::PatrolRoute)
    }

    pub fn check(&self, names: &ValidTargetNames, params: &Params) -> Result<(), ArgError> {
        names.check_arg(self.function, &self.param, &self.arg, params)?;
        let (Some(states), Some(name)) = (&self.states, self.arg.value(params)) else { return Ok(()) };
        let (name, known) = (name.to_text(), states.iter().map(|state| &**state));
        if states.contains(&name) {
            Ok(())
        } else if states.is_empty() {
            Err(ArgError::wrong(format!("there is no `states` around this to have a state `{name}`")))
        } else {
            Err(ArgError::wrong(format!("unknown state `{name}`{}", did_you_mean(&name, known))))
        }
    }
}
