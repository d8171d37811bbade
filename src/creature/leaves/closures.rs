//! Leaves whose work is a closure.

use super::*;

const PARAMS: &[ArgDef] =
    &[ArgDef::new("name", ArgType::Name), ArgDef::new("closure", ArgType::Closure(&["me"]))];

pub const LEAVES: &[LeafDef] = &[
    leaf("condition", PARAMS).anywhere().help("A test. The closure returns `true` or `false`.").runs(Test(
        |me, args| match call(me, args)? {
            ClosureResult::Arg(Arg::Value(Value::Flag(holds))) => Ok(holds),
            other => Err(wrong("a condition must return true or false", &other)),
        },
    )),
    leaf("action", PARAMS)
        .anywhere()
        .help(
            "The closure returns `SUCCESS`, `FAILURE` or `RUNNING`; `true` and `()` succeed, and `false` \
             fails. Its last value is returned even after a `;`.",
        )
        .runs(Task(|me, args, _| match call(me, args)? {
            ClosureResult::Status(status) => Ok(status),
            ClosureResult::Arg(Arg::Value(Value::Flag(succeeded))) => Ok(succeeded.into()),
            ClosureResult::Arg(Arg::Value(Value::Nothing)) => Ok(Status::Success),
            other => Err(wrong("an action must return SUCCESS, FAILURE, RUNNING, true, false or ()", &other)),
        })),
];

fn call(me: &mut ThinkContext, args: &[Arg]) -> LeafResult<ClosureResult> {
    let Arg::Closure(closure) = &args[1] else { return Err(LeafError::NoTarget) };
    me.closure_name = Some(me.text(&args[0]));
    let reply = me.call(&**closure, None);
    me.closure_name = None;
    reply
}

fn wrong(rule: &str, reply: &ClosureResult) -> LeafError {
    LeafError::script(format!("{rule}, not {reply}"))
}
