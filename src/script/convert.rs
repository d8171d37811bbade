//! Between Rhai's values and Gloam's.

use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};
use smallvec::SmallVec;

use super::node::ScriptNode;
use super::sandbox::OperationCounter;
use crate::behaviour::Status;
use crate::creature::{
    Arg, ArgDef, ArgType, BodySnapshotForScript, Closure, Signature, Value, wrong_argument,
};
use crate::diagnostic::did_you_mean_or_list;

/// The most parts in one argument, such as a sum of params.
const MAX_ARG_PARTS: usize = 1_000;
const MAX_ARG_DEPTH: usize = 64;

/// `param(name)`, or arithmetic on it.
#[derive(Clone)]
pub struct ParamExpr(pub Arg);

/// A target that is a call, such as `last_seen("player")`.
#[derive(Clone)]
pub struct TargetExpr(pub Arg);

/// `vary(low, high)`.
#[derive(Clone)]
pub struct VaryRange(pub f64, pub f64);

/// The arguments of one call, which are few.
pub type ArgList = SmallVec<[Arg; 4]>;

/// Makes a callable of a function pointer.
pub type MakeClosureFn<'a> = &'a dyn Fn(FnPtr) -> Result<Rc<dyn Closure>, String>;

/// What sort of thing it is, for messages.
pub fn type_name(value: &Dynamic) -> &'static str {
    match value {
        _ if value.is::<ScriptNode>() => "a node",
        _ if value.is::<ParamExpr>() => "a param",
        _ if value.is::<TargetExpr>() => "a target",
        _ if value.is::<VaryRange>() => "`vary`, which belongs in `params`",
        _ if value.is::<Status>() => "a status",
        _ if value.is_fnptr() => "a closure",
        _ if value.is_array() => "a list",
        _ if value.is_map() => "a map",
        _ => to_value(value).map_or("something else", |value| value.type_name()),
    }
}

pub fn to_value(value: &Dynamic) -> Result<Value, String> {
    plain(value, 0)
}

fn plain(value: &Dynamic, depth: usize) -> Result<Value, String> {
    Ok(if let Some(text) = value.read_lock::<ImmutableString>() {
        text.as_str().into()
    } else if let Some(number) = value.read_lock::<f64>() {
        Value::Decimal(*number)
    } else if let Some(number) = value.read_lock::<i64>() {
        Value::Whole(*number)
    } else if let Some(flag) = value.read_lock::<bool>() {
        Value::Flag(*flag)
    } else if value.is_unit() {
        Value::Nothing
    } else if let Ok(letter) = value.as_char() {
        letter.to_string().as_str().into()
    } else if let Some(body) = value.read_lock::<Rc<BodySnapshotForScript>>() {
        Value::Body(Rc::clone(&body))
    } else if depth > MAX_ARG_DEPTH {
        return Err(format!("lists and maps are nested past the limit of {MAX_ARG_DEPTH}"));
    } else if let Some(list) = value.read_lock::<Array>() {
        Value::List(list.iter().map(|item| plain(item, depth + 1)).collect::<Result<_, _>>()?)
    } else if let Some(map) = value.read_lock::<Map>() {
        let entries = map.iter().map(|(key, item)| Ok((key.as_str().into(), plain(item, depth + 1)?)));
        Value::Map(Rc::new(entries.collect::<Result<BTreeMap<_, _>, String>>()?))
    } else {
        return Err(format!("only {} can be kept", ArgType::Plain));
    })
}

pub fn to_dynamic(value: &Value) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(number) => (*number).into(),
        Value::Decimal(number) => (*number).into(),
        Value::Text(text) => (**text).into(),
        Value::Body(body) => Dynamic::from(Rc::clone(body)),
        Value::List(items) => Dynamic::from_array(items.iter().map(to_dynamic).collect()),
        Value::Map(map) => {
            Dynamic::from_map(map.iter().map(|(key, item)| ((**key).into(), to_dynamic(item))).collect())
        }
    }
}

/// The error is what was found instead.
pub fn to_arg(value: &Dynamic, make_closure: MakeClosureFn) -> Result<Arg, String> {
    nested_arg(value, make_closure, 0)
}

/// The same, where a closure has no place.
pub fn to_plain_arg(value: &Dynamic) -> Result<Arg, String> {
    to_arg(value, &|_| Err("a closure".into()))
}

fn nested_arg(value: &Dynamic, make_closure: MakeClosureFn, depth: usize) -> Result<Arg, String> {
    if let Some(formula) = value.read_lock::<ParamExpr>() {
        Ok(formula.0.clone())
    } else if let Some(target) = value.read_lock::<TargetExpr>() {
        Ok(target.0.clone())
    } else if let Some(pointer) = value.read_lock::<FnPtr>() {
        make_closure(pointer.clone()).map(Arg::Closure)
    } else if let Ok(value) = to_value(value) {
        Ok(Arg::Value(value))
    } else if depth < 2
        && let Some(list) = value.read_lock::<Array>()
    {
        list.iter()
            .map(|item| nested_arg(item, make_closure, depth + 1))
            .collect::<Result<_, _>>()
            .map(Arg::List)
    } else if depth == 0
        && let Some(map) = value.read_lock::<Map>()
        && map.values().any(|item| item.is::<ParamExpr>())
    {
        let items = map.values().map(|item| nested_arg(item, make_closure, 2)).collect::<Result<_, _>>()?;
        Ok(Arg::Map(map.keys().map(|key| key.as_str().into()).collect(), items))
    } else if value.is_map() {
        Err("a map with something in it that is not plain".into())
    } else {
        Err(type_name(value).into())
    }
}

/// Refuses an argument that a loop has made huge, before anything recurses through it.
pub fn bounded(arg: Arg) -> Result<Arg, String> {
    let (mut parts, mut calls) = (0, 0);
    arg.visit(&mut |part| {
        parts += 1;
        if matches!(part, Arg::Formula(..) | Arg::TargetCall(..)) {
            calls += 1;
        }
    });
    if parts <= MAX_ARG_PARTS && calls <= MAX_ARG_DEPTH {
        return Ok(arg);
    }
    Err(format!("this passes the limit of {MAX_ARG_DEPTH} steps in one argument"))
}

pub fn find_option(signature: &Signature, key: &str) -> Result<&'static ArgDef, String> {
    let hint = || did_you_mean_or_list(key, signature.options.iter().map(|option| option.name));
    let option = signature.options.iter().find(|option| option.name == key);
    option.ok_or_else(|| format!("`{}` has no option `{key}`{}", signature.name, hint()))
}

/// One argument for each of the signature's options, from the map that may end a call.
pub fn options(
    signature: &Signature,
    given: Option<&Dynamic>,
    make_closure: MakeClosureFn,
) -> Result<ArgList, String> {
    let not_a_map = |given| {
        let (name, found) = (signature.name, type_name(given));
        format!("`{name}` is called as {signature}: its last argument is a map, not {found}")
    };
    let map = given.map(|given| given.read_lock::<Map>().ok_or_else(|| not_a_map(given))).transpose()?;
    for key in map.iter().flat_map(|map| map.keys()) {
        find_option(signature, key)?;
    }
    let option = |param: &ArgDef| match map.as_ref().and_then(|map| map.get(param.name)) {
        Some(value) => {
            to_arg(value, make_closure).map_err(|found| wrong_argument(signature.name, param, &found))
        }
        None => Ok(Arg::Value(param.default_value())),
    };
    signature.options.iter().map(option).collect()
}

/// One argument for each param and option of a word that takes no nodes.
pub fn arguments(
    signature: &Signature,
    given: &[&mut Dynamic],
    make_closure: MakeClosureFn,
) -> Result<ArgList, String> {
    let mut args = ArgList::new();
    for (param, value) in signature.params.iter().zip(given) {
        args.push(
            to_arg(value, make_closure).map_err(|found| wrong_argument(signature.name, param, &found))?,
        );
    }
    let map = given.get(signature.params.len()).map(|map| &**map);
    if map.is_some() || !signature.options.is_empty() {
        args.append(&mut options(signature, map, make_closure)?);
    }
    Ok(args)
}

/// A copy that shares no variable with anything. `visit` is shown each closure in it. `counter` is that of
/// the engine that made it.
pub fn detach(
    closure: FnPtr,
    counter: &OperationCounter,
    visit: &mut dyn FnMut(&FnPtr),
) -> Result<FnPtr, &'static str> {
    let closure = Dynamic::from(closure);
    counter.check_size(&closure).map_err(|_| "a closure that captures itself or too much")?;
    detached(&closure, visit).try_cast().ok_or("a closure")
}

fn detached(value: &Dynamic, visit: &mut dyn FnMut(&FnPtr)) -> Dynamic {
    let mut copy = value.flatten_clone();
    if let Some(mut list) = copy.write_lock::<Array>() {
        for item in list.iter_mut() {
            *item = detached(item, visit);
        }
    }
    if let Some(mut map) = copy.write_lock::<Map>() {
        for item in map.values_mut() {
            *item = detached(item, visit);
        }
    }
    if let Some(mut closure) = copy.write_lock::<FnPtr>() {
        for item in closure.iter_curry_mut() {
            *item = detached(item, visit);
        }
        visit(&closure);
    }
    copy
}
