//! Attacks. Each is shown coming, and fixes its aim before it lands, so that it can be dodged.

use std::f32::consts::TAU;

use super::*;
use crate::creature::ReactionCause;
use crate::geometry::{Aabb, Vec2, vec2};
use crate::locomotion::MoveOrder;
use crate::maths;

const WINDUP: ArgDef = ArgDef::new("windup", ArgType::SECONDS);
const RECOVER: ArgDef = ArgDef::new("recover", ArgType::SECONDS).or(0.4);
const DAMAGE: ArgDef = ArgDef::new("damage", ArgType::Whole(0.0, 1e6)).or(1.0);

/// The share of a wind-up during which the aim still follows the target.
const TRACKING: f32 = 0.5;
/// Seconds for which a strike can hit.
const SWING: f32 = 0.1;
/// A leap that has not left the ground, or a flyer's dart, is over after this many seconds.
const DART: f32 = 0.5;

pub const LEAVES: &[LeafDef] = &[
    leaf("strike", &[TARGET])
        .with(&[WINDUP.or(0.45), ArgDef::new("reach", ArgType::Number(0.0, 20.0)).or(1.0), DAMAGE, RECOVER])
        .help(
            "Stops, winds up, hits whatever is within `reach` of its front, and recovers. Its aim is fixed \
             half way through the wind-up. Succeeds whether or not it hits.",
        )
        .runs(Task(strike)),
    leaf("pounce", &[TARGET])
        .with(&[WINDUP.or(0.55), DAMAGE, RECOVER])
        .help("The same with a leap, as far as its body can jump, which hits whatever it meets in the air.")
        .runs(Task(pounce)),
    leaf("shoot", &[TARGET])
        .with(&[
            WINDUP.or(0.7),
            ArgDef::new("speed", ArgType::Number(1.0, 60.0)).or(11.0),
            DAMAGE,
            RECOVER,
            ArgDef::new("gravity", ArgType::Number(0.0, 10.0)),
            ArgDef::new("count", ArgType::Whole(1.0, 100.0)).or(1.0),
            ArgDef::new("spread", ArgType::Number(0.0, 360.0)),
            ArgDef::new("bounces", ArgType::Whole(0.0, 100.0)),
        ])
        .help(
            "The same with a shot, which flies straight at `speed` tiles a second until it meets a wall or \
             a victim. With `gravity`, a share of the world's, it is aimed along the arc, and faster if it \
             must be. `count` shots fan over `spread` degrees. Each `bounces` off terrain that often.",
        )
        .runs(Task(shoot)),
    leaf("blast", &[ArgDef::new("tiles", ArgType::Number(0.0, 64.0))])
        .with(&[DAMAGE, ArgDef::new("everyone", ArgType::Flag), GRACE])
        .help(
            "At once hits and throws back all its prey and threats that are within that distance of its \
             box, with no wall between; with `everyone`, all other bodies too. `grace` is as for `harm`. It is \
             heard four times as far.",
        )
        .runs(Instant(|me, args| {
            let (Aabb { min, max }, tiles) = (me.actor.body.bounds(), me.number(&args[0]));
            let attack = Attack { damage: me.number(&args[1]) as u32, aimed_at: None,
 harms_everyone: me.value(&args[2]) == Value::Flag(true), ignores_grace: me.value(&args[3]) == Value::Flag(false) };
            me.emit(Effect::Noise { at: me.here(me.actor.body.centre()), radius: 4.0 * tiles });
            succeed_with(
                me,
                Effect::Strike {
                    area: Aabb { min: min - tiles, max: max + tiles },
                    attack,
                    cause: ReactionCause::Blast,
                },
            )
        })),
    leaf("leap", &[TARGET])
        .help("Jumps toward the target at once, harming nothing, and succeeds on landing.")
        .runs(Task(|me, args, state| {
            if state.aim.is_none() {
                state.aim = Some(me.locate_here(&args[0])?);
            }
            let landed = fly(me, state.aim.ok_or(LeafError::NoTarget)?, state);
            Ok(if landed { Status::Success } else { Status::Running })
        })),
];

const WINDING: u8 = 0;
const LOOSED: u8 = 1;
const RECOVERING: u8 = 2;

/// Winds up, calls `loose` on each tick until it says that it is done, and recovers.
fn attack(
    me: &mut ThinkContext,
    [target, windup, damage, recover]: [&Arg; 4],
    state: &mut LeafState,
    loose: impl FnOnce(&mut ThinkContext, TargetPosition, Attack, &mut LeafState) -> bool,
) -> LeafResult {
    if state.phase.0 == WINDING && !me.report.has_footing {
        state.begin(WINDING);
    }
    let wound = state.progress(me.number(windup));
    if state.aim.is_none() || (state.phase.0 == WINDING && wound < TRACKING) {
        match me.locate_here(target) {
            Err(LeafError::NoTarget) if state.aim.is_some() => {}
            found => state.aim = Some(found?),
        }
    }
    let aim = state.aim.ok_or(LeafError::NoTarget)?;
    me.orders.hostile = true;
    me.stop();
    if state.phase.0 == WINDING {
        me.face(aim.middle());
        if wound < 1.0 || !me.report.has_footing {
            me.orders.pose = Some(ScriptedAnimation::fixed("windup", wound.min(1.0)));
            return Ok(Status::Running);
        }
        state.begin(LOOSED);
    }
    if state.phase.0 == LOOSED {
        let attack = Attack { damage: me.number(damage) as u32, aimed_at: aim.who, ..Attack::default() };
        if loose(me, aim, attack, state) {
            state.begin(RECOVERING);
        }
        return Ok(Status::Running);
    }
    Ok(if state.progress(me.number(recover)) < 1.0 { Status::Running } else { Status::Success })
}

fn strike(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    let [target, windup, reach, damage, recover] = unpack(args);
    attack(me, [target, windup, damage, recover], state, |me, aim, attack, state| {
        let (mut area, reach) = (me.actor.body.bounds(), me.number(reach));
        let toward = me.actor.facing.toward(aim.point.at.x - me.actor.body.feet.x).sign();
        *(if toward < 0.0 { &mut area.min.x } else { &mut area.max.x }) += toward * reach;
        // It snaps upward only at something that was above it when it took aim.
        area.min.y -= (area.min.y - aim.middle().y).clamp(0.0, reach);
        me.emit(Effect::Strike { area, attack, cause: ReactionCause::Strike });
        me.orders.pose = Some(ScriptedAnimation::fixed("strike", state.progress(SWING).min(1.0)));
        state.progress(SWING) >= 1.0
    })
}

fn pounce(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    attack(me, unpack(args), state, |me, aim, attack, state| {
        me.emit(Effect::Strike { area: me.actor.body.bounds(), attack, cause: ReactionCause::Strike });
        me.orders.pose = Some(ScriptedAnimation::fixed("strike", state.progress(DART).min(1.0)));
        fly(me, aim, state)
    })
}

/// Leaps once there is footing, and says when the body is down again.
fn fly(me: &mut ThinkContext, aim: TargetPosition, state: &mut LeafState) -> bool {
    const READY: u32 = 0;
    const PUSHED_OFF: u32 = 1;
    const ALOFT: u32 = 2;
    match (state.count, me.report.has_footing) {
        (READY, true) => {
            me.orders.movement = Some(MoveOrder::Leap(aim.point.at));
            state.count = PUSHED_OFF;
            state.begin(state.phase.0);
        }
        (READY, false) => me.stop(),
        (_, false) => (state.count, me.orders.movement) = (ALOFT, None),
        (PUSHED_OFF, true) if state.progress(DART) < 1.0 => me.orders.movement = None,
        (_, true) => return true,
    }
    false
}

fn shoot(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    let [target, windup, speed, damage, recover, gravity, count, spread, bounces] = unpack(args);
    attack(me, [target, windup, damage, recover], state, |me, aim, attack, state| {
        if state.age == state.phase.1 {
            let shot = Shot { attack, gravity: me.number(gravity), bounces: me.number(bounces) as u32 };
            let pull = shot.gravity * me.nav.0.as_ref().map_or(0.0, |graph| graph.agent.physics.gravity);
            let offset =
                Some(aim.middle() - me.actor.body.eye()).filter(|offset| offset.try_normalize().is_some());
            let velocity =
                launch_velocity(offset.unwrap_or(vec2(me.actor.facing.sign(), 0.0)), me.number(speed), pull);
            let (count, spread) = (me.number(count), me.number(spread).to_radians());
            // The two ends of a whole circle are one direction.
            let gap = if spread >= TAU { spread / count } else { spread / (count - 1.0).max(1.0) };
            let first = if spread >= TAU { 0.0 } else { -gap * (count - 1.0) / 2.0 };
            for index in 0..count as u32 {
                me.emit(Effect::Shoot {
                    velocity: maths::direction(first + gap * index as f32).rotate(velocity),
                    shot,
                });
            }
        }
        me.orders.pose = Some(ScriptedAnimation::fixed("spit", state.progress(2.0 * SWING).min(1.0)));
        state.progress(2.0 * SWING) >= 1.0
    })
}

/// The velocity that carries a shot to `offset` under `gravity`: the flatter of the two arcs at `speed`, or
/// the slowest arc if that speed falls short.
pub(super) fn launch_velocity(offset: Vec2, speed: f32, gravity: f32) -> Vec2 {
    if gravity == 0.0 {
        return offset.normalize() * speed;
    }
    // With y down, |offset - g t² / 2| = speed · t is a quadratic in t².
    let (b, distance) = (speed * speed + gravity * offset.y, offset.length());
    let discriminant = b * b - (gravity * distance).powi(2);
    let time_squared = if b > 0.0 && discriminant > 0.0 {
        2.0 * distance * distance / (b + discriminant.sqrt())
    } else {
        2.0 * distance / gravity
    };
    (offset - vec2(0.0, gravity * time_squared / 2.0)) / time_squared.sqrt()
}
