//! Whether an argument fits where it was written: in a script, in a room's overrides or in a closure's call.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::behaviour::SourceLocation;
use crate::creature::{Arg, ArgDef, ArgType, KindId, Params, Value};
use crate::diagnostic::did_you_mean;

/// Every name that a target may be.
#[derive(Debug, Default)]
pub struct TargetNames {
    pub kinds: BTreeMap<Rc<str>, KindId>,
    pub markers: BTreeSet<Rc<str>>,
}

impl TargetNames {
    pub const PLAYER: &str = "player";

    pub fn check_target(&self, name: &str) -> Result<(), String> {
        if name == Self::PLAYER || self.kinds.contains_key(name) || self.markers.contains(name) {
            return Ok(());
        }
        let known = self.kinds.keys().chain(&self.markers).map(|name| &**name).chain([Self::PLAYER]);
        Err(match did_you_mean(name, known) {
            hint if hint.is_empty() => {
                format!("unknown target `{name}`; a name is \"player\", a room's marker or a personality")
            }
            hint => format!("unknown target `{name}`{hint}"),
        })
    }

    /// Says what is wrong if `arg` cannot be `param` of the function `word`.
    pub fn check_arg(&self, word: &str, param: &ArgDef, arg: &Arg, params: &Params) -> Result<(), String> {
        for name in arg.params_used() {
            check_param(name, params)?;
        }
        let value = arg.value(params);
        let value = value.as_deref();
        let within = |min: f64, max: f64| value.and_then(Value::number).filter(|n| (min..=max).contains(n));
        let fits = match (param.ty, arg, value) {
            (ArgType::Number(min, max), ..) => within(min, max).is_some(),
            (ArgType::Whole(min, max), ..) => within(min, max).is_some_and(|number| number.fract() == 0.0),
            (ArgType::Flag, _, Some(Value::Flag(_))) => true,
            (ArgType::Text | ArgType::Name, _, Some(Value::Text(_))) => true,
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
            (ArgType::Target, Arg::TargetCall(cue, args), _) => {
                let mut pairs = cue.signature.all_params().zip(args.iter());
                return pairs
                    .try_for_each(|(param, arg)| self.check_arg(cue.signature.name, param, arg, params));
            }
            (ArgType::PatrolRoute, ..) => match arg.items(params).filter(|stops| !stops.is_empty()) {
                None => within(0.0, 1e6).is_some(),
                Some(stops) => {
                    let stop = ArgDef::new("each stop", ArgType::Target);
                    return stops.iter().try_for_each(|arg| self.check_arg(word, &stop, arg, params));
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
        Err(wrong_argument(word, param, &given))
    }
}

pub fn wrong_argument(word: &str, param: &ArgDef, found: &str) -> String {
    format!("in `{word}`, {} must be {}, not {found}", param.name, param.ty)
}

fn check_param(name: &str, params: &Params) -> Result<(), String> {
    if params.contains_key(name) { Ok(()) } else { Err(unknown_param(name, params.keys())) }
}

pub fn unknown_param<'a>(name: &str, known: impl Iterator<Item = &'a Rc<str>>) -> String {
    match did_you_mean(name, known.map(|name| &**name)) {
        hint if hint.is_empty() => {
            format!("unknown param `{name}`; declare it in the personality's `params`")
        }
        hint => format!("unknown param `{name}`{hint}"),
    }
}

/// One argument in a personality's trees.
#[derive(Clone, Debug)]
pub struct ArgUse {
    pub function: &'static str,
    pub param: ArgDef,
    pub arg: Arg,
    /// For the name of a state, the states that there are.
    pub states: Option<Rc<[Rc<str>]>>,
    pub origin: SourceLocation,
}

impl ArgUse {
    pub fn is_target(&self) -> bool {
        matches!(self.param.ty, ArgType::Target | ArgType::PatrolRoute)
    }

    pub fn check(&self, names: &TargetNames, params: &Params) -> Result<(), String> {
        names.check_arg(self.function, &self.param, &self.arg, params)?;
        let (Some(states), Some(name)) = (&self.states, self.arg.value(params)) else { return Ok(()) };
        match name.to_text() {
            name if states.contains(&name) => Ok(()),
            name if states.is_empty() => {
                Err(format!("there is no `states` around this to have a state `{name}`"))
            }
            name => Err(format!(
                "unknown state `{name}`{}",
                did_you_mean(&name, states.iter().map(|state| &**state))
            )),
        }
    }
}
