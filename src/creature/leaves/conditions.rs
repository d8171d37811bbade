//! Leaves that ask a question.

use super::*;
use crate::creature::{PlayerVisibility, ReactionCause};
use crate::geometry::{Aabb, Vec2, to_ticks};
use crate::physics::Body;
use crate::sight::clear_line;

/// `hears` holds this long after a noise, so that footsteps are one sound and not a flicker.
const ECHO: f32 = 0.4;

pub const LEAVES: &[LeafDef] = &[
    leaf("sees", &[TARGET])
        .help(
            "The target is in range, in the cone and in line of sight, now. A shuttered lamp shortens the \
             range.",
        )
        .runs(Test(|me, args| me.sees(&args[0]))),
    leaf("near", &[TARGET, TILES])
.with(&[ArgDef::new("any_height", ArgType::Flag)])
.help("The target is within that distance, feet to feet. With `any_height`, only sideways distance counts.")
.runs(Test(|me, args| {
    let (point, feet) = (me.locate(&args[0])?.point, me.actor.body.feet);
    let distance = if me.value(&args[2]) == Value::Flag(true) {
        me.scene.local(point).map_or(f32::INFINITY, |at| (at.x - feet.x).abs())
    } else {
        me.distance(point)
    };
    Ok(distance <= me.number(&args[1]))
})),
leaf("above", &[TARGET, TILES])
        .help("It is higher than the target, within that distance sideways, with no wall between.")
        .runs(Test(|me, args| {
            is_lined_up(me, args, |offset, tiles| offset.y > 0.0 && offset.x.abs() <= tiles)
        })),
    leaf("below", &[TARGET, TILES]).help("The same, but lower.").runs(Test(|me, args| {
        is_lined_up(me, args, |offset, tiles| offset.y < 0.0 && offset.x.abs() <= tiles)
    })),
    leaf("level_with", &[TARGET, TILES])
        .help("Its feet are within that height of the target's, with no wall between.")
        .runs(Test(|me, args| is_lined_up(me, args, |offset, tiles| offset.y.abs() <= tiles))),
    leaf("touching", &[TARGET]).help("Its box overlaps the target's.").runs(Test(|me, args| {
        let (room, other) = me.locate_body(&args[0])?;
        let overlaps = other.body.bounds().overlaps(me.actor.body.bounds());
        Ok(room == me.scene.room && overlaps && !me.overlooks(other.who))
    })),
    leaf("caused_by", &[ArgDef::new("cause", ArgType::OneOf(&ReactionCause::NAMES))])
        .help(
            "In a reaction: what set it off was a `\"touch\"`, `\"stomp\"`, `\"strike\"`, `\"blast\"`, \
             `\"shot\"`, `\"stone\"`, `\"spikes\"`, `\"use\"` or a `\"script\"`.",
        )
        .runs(Test(|me, args| {
            let wanted = me.text(&args[0]);
            Ok(me.knowledge.cause.is_some_and(|cause| *ReactionCause::NAMES[cause as usize] == *wanted))
        })),
    leaf("knows", &[TARGET])
        .anywhere()
        .help("There is such a target: `knows(prey())` is hunting, and `knows(hunch())` is suspicious.")
        .runs(Test(|me, args| me.locate(&args[0]).map(|_| true))),
    leaf("hears", &[]).help("It has heard a noise in the last 0.4 seconds. `noise()` is where.").runs(Test(
        |me, _| Ok(me.knowledge.memory.noise.is_some_and(|(_, when)| me.scene.now - when <= to_ticks(ECHO))),
    )),
    leaf("sees_lamp", &[TILES])
        .help("The player's lamp is open, within that distance and in line of sight, in any direction.")
        .runs(Test(|me, args| {
            let (eye, tiles) = (me.actor.body.eye(), me.number(&args[0]));
            let is_open = me.scene.player.visibility == PlayerVisibility::LampOpen;
            let lamp = if is_open { me.scene.player_eye() } else { None };
            Ok(lamp
                .is_some_and(|lamp| lamp.distance(eye) <= tiles && clear_line(&me.scene.terrain, eye, lamp)))
        })),
    leaf("is_seen", &[]).help("The player sees this creature, by the lamp or by another light.").runs(
        Test(|me, _| {
            Ok(!me.creatures.is_hidden_by_holder(me.actor.who) && !me.would_lurk(&me.actor.body)
                && me.scene.player_sees(me.actor.body.bounds(), me.personality.gait.phases))
        }),
    ),
    leaf("player_sees", &[TARGET])
        .help("The player would see this creature if it stood at the target.")
        .runs(Test(|me, args| {
            let at = me.locate_here(&args[0])?.point.at;
            Ok(!me.would_lurk(&Body::new(at, me.actor.body.size)) && me.scene.player_sees(Aabb::standing(at, me.actor.body.size), me.personality.gait.phases))
        })),
    leaf("can_reach", &[TARGET]).help("Its body has a route to the target, in this room.").runs(Test(
        |me, args| {
            let at = me.locate_here(&args[0])?.point.at;
            Ok(me.nav.reaches(me.actor.body.feet, at))
        },
    )),
    leaf("clear_shot", &[TARGET])
        .help("No wall is between its eyes and the middle of the target, at any distance.")
        .runs(Test(|me, args| {
            let found = me.locate_here(&args[0])?;
            Ok(clear_line(&me.scene.terrain, me.actor.body.eye(), found.middle()))
        })),
    leaf("maybe", &[ArgDef::new("odds", ArgType::Number(0.0, 1.0))])
        .anywhere()
        .help("Succeeds with these odds, each time it is asked, from the creature's own seeded stream.")
        .runs(Test(|me, args| Ok(me.knowledge.rng.draw(fastrand::Rng::f32) < me.number(&args[0])))),
    leaf("carrying", &[]).anywhere().help("It holds an ember.").runs(Test(|me, _| Ok(me.carrying))),
    leaf("health_below", &[ArgDef::new("health", ArgType::Number(0.0, 1e6))])
        .anywhere()
        .help("It has less health than this.")
        .runs(Test(|me, args| Ok((me.actor.health as f32) < me.number(&args[0])))),
    leaf("remembers", &[KEY])
        .anywhere()
        .help("Its blackboard has this key, with a value other than `false` or `()`.")
        .runs(Test(|me, args| {
            let value = me.knowledge.blackboard.get(&me.text(&args[0]));
            Ok(!matches!(value, None | Some(Value::Nothing | Value::Flag(false))))
        })),
    leaf("interrupted", &[ArgDef::new("name", ArgType::Text)])
        .help("In a reaction: the brain was running a leaf, a `named` node or a state of this name.")
        .runs(Test(|me, args| Ok(me.knowledge.interrupted.contains(&me.text(&args[0]))))),
];

/// `holds` is given the offset from its feet to the target's, and the second argument.
fn is_lined_up(me: &mut ThinkContext, args: &[Arg], holds: fn(Vec2, f32) -> bool) -> LeafResult<bool> {
    let (found, body) = (me.locate_here(&args[0])?, me.actor.body);
    Ok(holds(found.point.at - body.feet, me.number(&args[1]))
        && clear_line(&me.scene.terrain, body.centre(), found.middle()))
}
