//! Leaves whose work is a closure.

use super::Meaning::{Task, Test};
use super::{Word, word};
use crate::behaviour::Status;
use crate::creature::{Arg, Context, Param, Reply, Shape, Stop, Value};

const PARAMS: &[Param] = &[Param::new("name", Shape::Name), Param::new("closure", Shape::Closure(&["me"]))];

pub const WORDS: &[Word] = &[
    word(
        "condition",
        PARAMS,
        "A test. The closure returns `true` or `false`.",
        Test(|me, args| match call(me, args)? {
            Reply::Arg(Arg::Value(Value::Flag(holds))) => Ok(holds),
            other => Err(wrong("a condition must return true or false", &other)),
        }),
    ).anywhere(),
    word(
        "action",
        PARAMS,
        "The closure returns `SUCCESS`, `FAILURE` or `RUNNING`; `true` and `()` succeed, and `false` fails. Its \
         last value is returned even after a `;`.",
        Task(|me, args, _| match call(me, args)? {
            Reply::Status(status) => Ok(status),
            Reply::Arg(Arg::Value(Value::Flag(succeeded))) => Ok(succeeded.into()),
            Reply::Arg(Arg::Value(Value::Nothing)) => Ok(Status::Success),
            other => Err(wrong("an action must return SUCCESS, FAILURE, RUNNING, true, false or ()", &other)),
        }),
    ).anywhere(),
];

fn call(me: &mut Context, args: &[Arg]) -> Result<Reply, Stop> {
    let Arg::Closure(closure) = &args[1] else { return Err(Stop::Missing) };
    me.acting = Some(me.text(&args[0]));
    let reply = me.call(&**closure, None);
    me.acting = None;
    reply
}

fn wrong(rule: &str, reply: &Reply) -> Stop {
    Stop::mistake(match reply {
        Reply::Status(status) => format!("{rule}, not {}", format!("{status:?}").to_uppercase()),
        Reply::Arg(arg) => format!("{rule}, not {arg}"),
    })
}
