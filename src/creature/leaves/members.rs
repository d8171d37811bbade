//! What only a closure can ask, because the answer is a value and not success or failure.

use std::rc::Rc;

use super::LeafImpl::{Method, Property, Question};
use super::*;
use crate::geometry::{DT, vec2};
use crate::sight::clear_line;

const MAX_KEYS: usize = 256;
const ENDS: &[ArgDef] = &[ArgDef::new("from", ArgType::Target), ArgDef::new("to", ArgType::Target)];
const WHOLE: ArgType = ArgType::Whole(-1e15, 1e15);

pub const LEAVES: &[LeafDef] = &[
    leaf(
        "x",
        &[],
        "The middle of its feet, in tiles from the left.",
        Property(|me| me.actor.body.feet.x.into()),
    ),
    leaf("y", &[], "The same, in tiles from the top.", Property(|me| me.actor.body.feet.y.into())),
    leaf(
        "health",
        &[],
        "The hits that it can still take.",
        Property(|me| Value::Whole(me.actor.health.into())),
    ),
    leaf(
        "max_health",
        &[],
        "The health that it started with.",
        Property(|me| Value::Whole(me.personality.health.into())),
    ),
    leaf(
        "id",
        &[],
        "Its number, as in a trace.",
        Property(|me| {
            if let Subject::Creature(id) = me.actor.who { Value::Whole(id.into()) } else { Value::Nothing }
        }),
    ),
    leaf("kind", &[], "Its personality's name.", Property(|me| Value::Text(me.personality.name.clone()))),
    leaf(
        "facing",
        &[],
        "-1 for left, 1 for right.",
        Property(|me| Value::Whole(me.actor.facing.sign() as i64)),
    ),
    leaf(
        "has_footing",
        &[],
        "Whether it is on a floor, on a ladder or hovering.",
        Property(|me| Value::Flag(me.report.has_footing)),
    ),
    leaf(
        "alert",
        &[],
        "`\"calm\"`, `\"suspicious\"` or `\"hunting\"`, from what it has sensed.",
        Property(|me| me.knowledge.memory.alert(&me.personality.relations).name().into()),
    ),
    leaf(
        "time",
        &[],
        "Seconds since the game began.",
        Property(|me| Value::Decimal(f64::from(me.scene.now) / f64::from(crate::geometry::TICKS_PER_SECOND))),
    ),
    leaf(
        "interrupted_leaf",
        &[],
        "In a reaction, the name of the leaf that the brain was running; otherwise `()`.",
        Property(|me| me.knowledge.interrupted.last().cloned().map(Value::Text).unwrap_or_default()),
    ),
    leaf(
        "param",
        &[ArgDef::new("name", ArgType::ParamName)],
        "This creature's value of a param.",
        Method(|me, args| Ok(me.knowledge.params.get(&me.text(&args[0])).cloned().unwrap_or_default())),
    ),
    leaf(
        "recall",
        &[KEY, ArgDef::new("fallback", ArgType::Plain)],
        "A copy of what its blackboard holds under the key, or else the fallback.",
        Method(|me, args| {
            Ok(me.knowledge.blackboard.get(&me.text(&args[0])).cloned().unwrap_or_else(|| me.value(&args[1])))
        }),
    ),
    leaf(
        "random",
        &[],
        "A number from 0 up to 1, from the creature's own seeded stream.",
        Method(|me, _| Ok(Value::Decimal(me.knowledge.rng.draw(fastrand::Rng::f64)))),
    ),
    leaf(
        "random",
        &[ArgDef::new("low", ArgType::ANY_NUMBER), ArgDef::new("high", ArgType::ANY_NUMBER)],
        "A number between the two.",
        Method(|me, args| {
            let [low, high] = bounds(me, args);
            Ok(Value::Decimal(low + (high - low) * me.knowledge.rng.draw(fastrand::Rng::f64)))
        }),
    ),
    leaf(
        "random_int",
        &[ArgDef::new("low", WHOLE), ArgDef::new("high", WHOLE)],
        "A whole number from one to the other, both included.",
        Method(|me, args| {
            let [low, high] = bounds(me, args).map(|bound| bound as i64);
            Ok(Value::Whole(me.knowledge.rng.draw(|rng| rng.i64(low.min(high)..=low.max(high)))))
        }),
    ),
    leaf(
        "locate",
        &[TARGET],
        "The target's `[x, y]`, or `()` if it is not in this room.",
        Method(|me, args| Ok(me.locate_here(&args[0])?.point.at.into())),
    ),
    leaf(
        "velocity",
        &[TARGET],
        "A body's `[x, y]` speed in tiles a second, or `()` if its position is only remembered.",
        Method(|me, args| me.locate_here(&args[0])?.velocity.map(Value::from).ok_or(LeafError::NoTarget)),
    ),
    leaf(
        "distance",
        &[TARGET],
        "Tiles to the target, or `()` if it is not in this room.",
        Method(|me, args| {
            let point = me.locate_here(&args[0])?.point;
            Ok(me.distance(point).into())
        }),
    ),
    leaf(
        "distance_between",
        ENDS,
        "Tiles between two targets, or `()`.",
        Method(|me, args| {
            let (from, to) = (me.locate_here(&args[0])?, me.locate_here(&args[1])?);
            Ok(from.point.at.distance(to.point.at).into())
        }),
    ),
    leaf(
        "clear_line",
        ENDS,
        "Whether it would have a clear shot at the second target if it stood at the first.",
        Question(|me, args| {
            let (from, to) = (me.locate_here(&args[0])?, me.locate_here(&args[1])?);
            let eye = from.point.at + vec2(0.0, me.actor.body.eye().y - me.actor.body.feet.y);
            Ok(clear_line(&me.scene.terrain, eye, to.middle()))
        }),
    ),
    leaf(
        "seconds_since_seen",
        &[TARGET],
        "How old `last_seen(target)` is, or `()` if there is none.",
        Method(|me, args| {
            let (_, when) = me.last_seen(&args[0])?;
            Ok(((me.scene.now - when) as f32 * DT).into())
        }),
    ),
];

fn bounds(me: &ThinkContext, args: &[Arg]) -> [f64; 2] {
    [0, 1].map(|index| me.value(&args[index]).number().unwrap_or(0.0))
}

pub(super) fn remember(me: &mut ThinkContext, key: Rc<str>, value: Value) -> LeafResult<()> {
    let blackboard = &mut me.knowledge.blackboard;
    if blackboard.len() >= MAX_KEYS && !blackboard.contains_key(&key) {
        return Err(LeafError::script(format!("a blackboard holds at most {MAX_KEYS} keys; `forget` some")));
    }
    blackboard.insert(key, value);
    Ok(())
}
