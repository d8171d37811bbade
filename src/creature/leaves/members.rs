//! What only a closure can ask, because the answer is a value and not success or failure.

use std::rc::Rc;

use super::*;
use crate::geometry::{DT, vec2};
use crate::sight::clear_line;

const MAX_KEYS: usize = 256;
const MAX_BODIES: usize = 200;
const BODIES_PER_OPERATION: usize = 16;
/// For each value that a persistent creature remembers, so that its saved game can always be read.
const MAX_SAVED_BYTES: usize = 1_000;
const MAX_SAVED_DEPTH: usize = 8;
const ENDS: &[ArgDef] = &[ArgDef::new("from", ArgType::Target), ArgDef::new("to", ArgType::Target)];
const WHOLE: ArgType = ArgType::Whole(-1e15, 1e15);

pub const LEAVES: &[LeafDef] = &[
    leaf("x", &[])
        .help("The middle of its feet, in tiles from the left.")
        .runs(Property(|me| me.actor.body.feet.x.into())),
    leaf("y", &[]).help("The same, in tiles from the top.").runs(Property(|me| me.actor.body.feet.y.into())),
    leaf("health", &[])
        .help("The hits that it can still take.")
        .runs(Property(|me| Value::Whole(me.actor.health.into()))),
    leaf("max_health", &[])
        .help("The health that it started with.")
        .runs(Property(|me| Value::Whole(me.personality.health.into()))),
    leaf("id", &[]).help("Its number, as in a trace.").runs(Property(|me| {
        if let Subject::Creature(id) = me.actor.who { Value::Whole(id.into()) } else { Value::Nothing }
    })),
    leaf("kind", &[])
        .help("Its personality's name.")
        .runs(Property(|me| Value::Text(me.personality.name.clone()))),
    leaf("facing", &[])
        .help("-1 for left, 1 for right, counting any turn on this tick.")
        .runs(Property(|me| Value::Whole(me.facing().sign() as i64))),
    leaf("has_footing", &[])
        .help("Whether it is on a floor, on a ladder or hovering.")
        .runs(Property(|me| Value::Flag(me.report.has_footing))),
    leaf("alert", &[])
        .help("`\"calm\"`, `\"suspicious\"` or `\"hunting\"`, from what it has sensed.")
        .runs(Property(|me| me.knowledge.memory.alert(&me.personality.relations).name().into())),
    leaf("time", &[]).help("Seconds since the game began.").runs(Property(|me| {
        Value::Decimal(f64::from(me.scene.now) / f64::from(crate::geometry::TICKS_PER_SECOND))
    })),
    leaf("dt", &[]).help("Seconds in a tick: 1/60. A small brain thinks less often than that.").runs(Property(|_| Value::Decimal(1.0 / f64::from(crate::geometry::TICKS_PER_SECOND)))),
leaf("age", &[]).help("Seconds since it was made, or last became another kind.").runs(Property(|me| {
        Value::Decimal(
            f64::from(me.scene.now.saturating_sub(me.knowledge.born))
                / f64::from(crate::geometry::TICKS_PER_SECOND),
        )
    })),
    leaf("interrupted_leaf", &[])
        .help("In a reaction, the name of the leaf that the brain was running; otherwise `()`.")
        .runs(Property(|me| me.knowledge.interrupted.last().cloned().map(Value::Text).unwrap_or_default())),
    leaf("param", &[ArgDef::new("name", ArgType::ParamName)]).help("This creature's value of a param.").runs(
        Method(|me, args| Ok(me.knowledge.params.get(&me.text(&args[0])).cloned().unwrap_or_default())),
    ),
    leaf("recall", &[KEY, ArgDef::new("fallback", ArgType::Plain)])
        .help("A copy of what its blackboard holds under the key, or else the fallback.")
        .runs(Method(|me, args| {
            Ok(me.knowledge.blackboard.get(&me.text(&args[0])).cloned().unwrap_or_else(|| me.value(&args[1])))
        })),
    leaf("random", &[])
        .help("A number from 0 up to 1, from the creature's own seeded stream.")
        .runs(Method(|me, _| Ok(Value::Decimal(me.knowledge.rng.draw(fastrand::Rng::f64))))),
    leaf("random", &[ArgDef::new("low", ArgType::ANY_NUMBER), ArgDef::new("high", ArgType::ANY_NUMBER)])
        .help("A number between the two.")
        .runs(Method(|me, args| {
            let [low, high] = bounds(me, args);
            Ok(Value::Decimal(low + (high - low) * me.knowledge.rng.draw(fastrand::Rng::f64)))
        })),
    leaf("random_int", &[ArgDef::new("low", WHOLE), ArgDef::new("high", WHOLE)])
        .help("A whole number from one to the other, both included.")
        .runs(Method(|me, args| {
            let [low, high] = bounds(me, args).map(|bound| bound as i64);
            Ok(Value::Whole(me.knowledge.rng.draw(|rng| rng.i64(low.min(high)..=low.max(high)))))
        })),
    leaf("locate", &[TARGET])
        .help("The target's `[x, y]`, or `()` if it is not in this room.")
        .runs(Method(|me, args| Ok(me.locate_here(&args[0])?.point.at.into()))),
    leaf("velocity", &[TARGET])
        .help("A body's `[x, y]` speed in tiles a second, or `()` if its position is only remembered.")
        .runs(Method(|me, args| {
            me.locate_here(&args[0])?.velocity.map(Value::from).ok_or(LeafError::NoTarget)
        })),
    leaf("distance", &[TARGET]).help("Tiles to the target, or `()` if it is not in this room.").runs(Method(
        |me, args| {
            let point = me.locate_here(&args[0])?.point;
            Ok(me.distance(point).into())
        },
    )),
    leaf("distance_between", ENDS).help("Tiles between two targets, or `()`.").runs(Method(|me, args| {
        let (from, to) = (me.locate_here(&args[0])?, me.locate_here(&args[1])?);
        Ok(from.point.at.distance(to.point.at).into())
    })),
    leaf("clear_line", ENDS)
        .help("Whether it would have a clear shot at the second target if it stood at the first.")
        .runs(Question(|me, args| {
            let (from, to) = (me.locate_here(&args[0])?, me.locate_here(&args[1])?);
            let eye = from.point.at + vec2(0.0, me.actor.body.eye().y - me.actor.body.feet.y);
            Ok(clear_line(&me.scene.terrain, eye, to.middle()))
        })),
    leaf("bodies", &[TILES])
        .help(
            "The other bodies within that distance, the player's too: the nearest 200, nearest first. Each \
             has `id` (0 for the player), `kind`, `x`, `y`, `facing`, `health`, `max_health` and `summoner` (an \
             id, or `()`), and is a target.",
        )
        .runs(Method(|me, args| {
            let near = me.others_within(me.number(&args[0]));
            let bodies: Rc<[_]> =
                near.iter().take(MAX_BODIES).map(|(_, other)| me.body_value(other)).collect();
            // Looking through a crowd is work that Rhai does not count.
            me.budget.charge((me.scene.creatures.len() / BODIES_PER_OPERATION + bodies.len()) as u64);
            Ok(Value::List(bodies))
        })),
    leaf("seconds_since_seen", &[TARGET])
        .help("How old `last_seen(target)` is, or `()` if there is none.")
        .runs(Method(|me, args| {
            let (_, when) = me.last_seen(&args[0])?;
            Ok(((me.scene.now - when) as f32 * DT).into())
        })),
];

fn bounds(me: &ThinkContext, args: &[Arg]) -> [f64; 2] {
    [0, 1].map(|index| me.value(&args[index]).number().unwrap_or(0.0))
}

pub(super) fn remember(me: &mut ThinkContext, key: Rc<str>, value: Value) -> LeafResult<()> {
    if me.personality.persistent
        && (value.depth() > MAX_SAVED_DEPTH || key.len() + value.to_string().len() > MAX_SAVED_BYTES)
    {
        let limit = format!("{MAX_SAVED_BYTES} bytes as text, and {MAX_SAVED_DEPTH} lists and maps deep");
        return Err(LeafError::script(format!("what a persistent creature remembers is at most {limit}")));
    }
    let blackboard = &mut me.knowledge.blackboard;
    if blackboard.len() >= MAX_KEYS && !blackboard.contains_key(&key) {
        return Err(LeafError::script(format!("a blackboard holds at most {MAX_KEYS} keys; `forget` some")));
    }
    blackboard.insert(key, value);
    Ok(())
}
