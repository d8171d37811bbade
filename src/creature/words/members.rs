//! What only a closure can ask, because the answer is a value and not success or failure.

use std::rc::Rc;

use super::Meaning::{Method, Property};
use super::{KEY, TARGET, Word, word};
use crate::creature::target::Fix;
use crate::creature::{Arg, Context, Param, Shape, Stop, Subject, Value};
use crate::geometry::{DT, Vec2, vec2};
use crate::sight::clear_line;

const MOST_KEYS: usize = 256;
const ENDS: &[Param] = &[Param::new("from", Shape::Target), Param::new("to", Shape::Target)];
const WHOLE: Shape = Shape::Whole(-1e15, 1e15);

pub const WORDS: &[Word] = &[
    word(
        "x",
        &[],
        "The middle of its feet, in tiles from the left.",
        Property(|me| me.me.body.feet.x.into()),
    ),
    word("y", &[], "The same, in tiles from the top.", Property(|me| me.me.body.feet.y.into())),
    word("health", &[], "The hits that it can still take.", Property(|me| Value::Whole(me.me.health.into()))),
    word(
        "max_health",
        &[],
        "The health that it started with.",
        Property(|me| Value::Whole(me.personality.health.into())),
    ),
    word(
        "id",
        &[],
        "Its number, as in a trace.",
        Property(|me| {
            if let Subject::Creature(id) = me.me.who { Value::Whole(id.into()) } else { Value::Nothing }
        }),
    ),
    word("kind", &[], "Its personality's name.", Property(|me| Value::Text(me.personality.name.clone()))),
    word("facing", &[], "-1 for left, 1 for right.", Property(|me| Value::Whole(me.me.facing.sign() as i64))),
    word(
        "has_footing",
        &[],
        "Whether it is on a floor, on a ladder or hovering.",
        Property(|me| Value::Flag(me.report.has_footing)),
    ),
    word(
        "alert",
        &[],
        "`\"calm\"`, `\"suspicious\"` or `\"hunting\"`, from what it has sensed.",
        Property(|me| me.psyche.memory.alert(&me.personality.relations).name().into()),
    ),
    word(
        "time",
        &[],
        "Seconds since the game began.",
        Property(|me| Value::Decimal(f64::from(me.scene.now) / f64::from(crate::geometry::TICKS_PER_SECOND))),
    ),
    word(
        "interrupted_leaf",
        &[],
        "In a reaction, the name of the leaf that the brain was running; otherwise `()`.",
        Property(|me| me.psyche.interrupted.last().cloned().map(Value::Text).unwrap_or_default()),
    ),
    word(
        "param",
        &[Param::new("name", Shape::ParamName)],
        "This creature's value of a param.",
        Method(|me, args| Ok(me.psyche.params.get(&me.text(&args[0])).cloned().unwrap_or_default())),
    ),
    word(
        "recall",
        &[KEY, Param::new("fallback", Shape::Plain)],
        "A copy of what its blackboard holds under the key, or else the fallback.",
        Method(|me, args| {
            Ok(me.psyche.blackboard.get(&me.text(&args[0])).cloned().unwrap_or_else(|| me.value(&args[1])))
        }),
    ),
    word(
        "random",
        &[],
        "A number from 0 up to 1, from the creature's own seeded stream.",
        Method(|me, _| Ok(Value::Decimal(me.psyche.dice.roll(fastrand::Rng::f64)))),
    ),
    word(
        "random",
        &[Param::new("low", Shape::ANY_NUMBER), Param::new("high", Shape::ANY_NUMBER)],
        "A number between the two.",
        Method(|me, args| {
            let [low, high] = bounds(me, args);
            Ok(Value::Decimal(low + (high - low) * me.psyche.dice.roll(fastrand::Rng::f64)))
        }),
    ),
    word(
        "random_int",
        &[Param::new("low", WHOLE), Param::new("high", WHOLE)],
        "A whole number from one to the other, both included.",
        Method(|me, args| {
            let [low, high] = bounds(me, args).map(|bound| bound as i64);
            Ok(Value::Whole(me.psyche.dice.roll(|rng| rng.i64(low.min(high)..=low.max(high)))))
        }),
    ),
    word(
        "locate",
        &[TARGET],
        "The target's `[x, y]`, or `()` if it is not in this room.",
        Method(|me, args| Ok(me.locate_here(&args[0])?.point.at.into())),
    ),
    word(
        "velocity",
        &[TARGET],
        "A body's `[x, y]` speed in tiles a second, or `()` if its position is only remembered.",
        Method(|me, args| me.locate_here(&args[0])?.velocity.map(Value::from).ok_or(Stop::Missing)),
    ),
    word(
        "distance",
        &[TARGET],
        "Tiles to the target, or `()` if it is not in this room.",
        Method(|me, args| {
            let point = me.locate_here(&args[0])?.point;
            Ok(me.distance(point).into())
        }),
    ),
    word(
        "distance_between",
        ENDS,
        "Tiles between two targets, or `()`.",
        Method(|me, args| {
            let (from, to) = (me.locate_here(&args[0])?, me.locate_here(&args[1])?);
            Ok(from.point.at.distance(to.point.at).into())
        }),
    ),
    word(
        "clear_line",
        ENDS,
        "Whether it would have a clear shot at the second target if it stood at the first.",
        Method(|me, args| {
            let ends = me.locate_here(&args[0]).and_then(|from| Ok((from, me.locate_here(&args[1])?)));
            let eye =
                |from: Fix| -> Vec2 { from.point.at + vec2(0.0, me.me.body.eye().y - me.me.body.feet.y) };
            match ends {
                Err(Stop::Missing) => Ok(Value::Flag(false)),
                ends => {
                    ends.map(|(from, to)| Value::Flag(clear_line(&me.scene.terrain, eye(from), to.middle())))
                }
            }
        }),
    ),
    word(
        "seconds_since_seen",
        &[TARGET],
        "How old `last_seen(target)` is, or `()` if there is none.",
        Method(|me, args| {
            let (_, when) = me.last_seen(&args[0])?;
            Ok(((me.scene.now - when) as f32 * DT).into())
        }),
    ),
];

fn bounds(me: &Context, args: &[Arg]) -> [f64; 2] {
    [0, 1].map(|index| me.value(&args[index]).number().unwrap_or(0.0))
}

pub(super) fn remember(me: &mut Context, key: Rc<str>, value: Value) -> Result<(), Stop> {
    let blackboard = &mut me.psyche.blackboard;
    if blackboard.len() >= MOST_KEYS && !blackboard.contains_key(&key) {
        return Err(Stop::mistake(format!("a blackboard holds at most {MOST_KEYS} keys; `forget` some")));
    }
    blackboard.insert(key, value);
    Ok(())
}
