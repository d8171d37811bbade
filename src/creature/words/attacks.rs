//! Attacks. Each is shown coming, and fixes its aim before it lands, so that it can be dodged.

use super::Meaning::Task;
use super::{Outcome, TARGET, Word, unpack, word};
use crate::behaviour::Status;
use crate::creature::context::Scratch;
use crate::creature::target::Fix;
use crate::creature::{Arg, Blow, Context, Deed, Param, Pose, Shape, Stop};
use crate::geometry::{Vec2, vec2};
use crate::locomotion::Order;

const WINDUP: Param = Param::new("windup", Shape::SECONDS);
const RECOVER: Param = Param::new("recover", Shape::SECONDS).or(0.4);
const DAMAGE: Param = Param::new("damage", Shape::Whole(0.0, 1e6)).or(1.0);

/// The share of a wind-up during which the aim still follows the target.
const TRACKING: f32 = 0.5;
/// Seconds for which a strike can hit.
const SWING: f32 = 0.1;
/// A leap that has not left the ground, or a flier's dart, is over after this many seconds.
const DART: f32 = 0.5;

pub const WORDS: &[Word] = &[
    word(
        "strike",
        &[TARGET],
        "Stops, winds up, hits whatever is within `reach` of its front, and recovers. Its aim is fixed half \
         way through the wind-up. Succeeds whether or not it hits.",
        Task(strike),
    )
    .with(&[WINDUP.or(0.45), Param::new("reach", Shape::Number(0.0, 20.0)).or(1.0), DAMAGE, RECOVER]),
    word(
        "pounce",
        &[TARGET],
        "The same with a leap, as far as its body can jump, which hits whatever it meets in the air.",
        Task(pounce),
    )
    .with(&[WINDUP.or(0.55), DAMAGE, RECOVER]),
    word(
        "shoot",
        &[TARGET],
        "The same with a shot, which flies straight at `speed` tiles a second until it meets a wall or a victim.",
        Task(shoot),
    )
    .with(&[WINDUP.or(0.7), Param::new("speed", Shape::Number(1.0, 60.0)).or(11.0), DAMAGE, RECOVER]),
    word(
        "leap",
        &[TARGET],
        "Jumps toward the target at once, harming nothing, and succeeds on landing.",
        Task(|me, args, scratch| {
            if scratch.aim.is_none() {
                scratch.aim = Some(me.locate_here(&args[0])?);
            }
            let landed = fly(me, scratch.aim.ok_or(Stop::Missing)?, scratch);
            Ok(if landed { Status::Success } else { Status::Running })
        }),
    ),
];

const WINDING: u8 = 0;
const LOOSED: u8 = 1;
const RECOVERING: u8 = 2;

/// Winds up, calls `loose` on each tick until it says that it is done, and recovers.
fn attack(
    me: &mut Context,
    [target, windup, damage, recover]: [&Arg; 4],
    scratch: &mut Scratch,
    loose: impl FnOnce(&mut Context, Fix, Blow, &mut Scratch) -> bool,
) -> Outcome {
    if scratch.phase.0 == WINDING && !me.report.has_footing {
        scratch.begin(WINDING);
    }
    let wound = scratch.progress(me.number(windup));
    if scratch.aim.is_none() || (scratch.phase.0 == WINDING && wound < TRACKING) {
        match me.locate_here(target) {
            Err(Stop::Missing) if scratch.aim.is_some() => {}
            found => scratch.aim = Some(found?),
        }
    }
    let aim = scratch.aim.ok_or(Stop::Missing)?;
    me.orders.hostile = true;
    me.stop();
    if scratch.phase.0 == WINDING {
        me.face(aim.middle());
        if wound < 1.0 || !me.report.has_footing {
            me.orders.pose = Some(Pose::fixed("windup", wound.min(1.0)));
            return Ok(Status::Running);
        }
        scratch.begin(LOOSED);
    }
    if scratch.phase.0 == LOOSED {
        if loose(me, aim, Blow { damage: me.number(damage) as u32, aimed_at: aim.who }, scratch) {
            scratch.begin(RECOVERING);
        }
        return Ok(Status::Running);
    }
    Ok(if scratch.progress(me.number(recover)) < 1.0 { Status::Running } else { Status::Success })
}

fn strike(me: &mut Context, args: &[Arg], scratch: &mut Scratch) -> Outcome {
    let [target, windup, reach, damage, recover] = unpack(args);
    attack(me, [target, windup, damage, recover], scratch, |me, aim, blow, scratch| {
        let (mut area, reach) = (me.me.body.bounds(), me.number(reach));
        let toward = me.me.facing.toward(aim.point.at.x - me.me.body.feet.x).sign();
        *(if toward < 0.0 { &mut area.min.x } else { &mut area.max.x }) += toward * reach;
        // It snaps upward only at something that was above it when it took aim.
        area.min.y -= (area.min.y - aim.middle().y).clamp(0.0, reach);
        me.orders.deeds.push(Deed::Hit { area, blow });
        me.orders.pose = Some(Pose::fixed("strike", scratch.progress(SWING).min(1.0)));
        scratch.progress(SWING) >= 1.0
    })
}

fn pounce(me: &mut Context, args: &[Arg], scratch: &mut Scratch) -> Outcome {
    attack(me, unpack(args), scratch, |me, aim, blow, scratch| {
        me.orders.deeds.push(Deed::Hit { area: me.me.body.bounds(), blow });
        me.orders.pose = Some(Pose::fixed("strike", scratch.progress(DART).min(1.0)));
        fly(me, aim, scratch)
    })
}

/// Leaps once there is footing, and says when the body is down again.
fn fly(me: &mut Context, aim: Fix, scratch: &mut Scratch) -> bool {
    const READY: u32 = 0;
    const PUSHED_OFF: u32 = 1;
    const ALOFT: u32 = 2;
    match (scratch.count, me.report.has_footing) {
        (READY, true) => {
            me.orders.movement = Some(Order::Leap(aim.point.at));
            scratch.count = PUSHED_OFF;
            scratch.begin(scratch.phase.0);
        }
        (READY, false) => me.stop(),
        (_, false) => (scratch.count, me.orders.movement) = (ALOFT, None),
        (PUSHED_OFF, true) if scratch.progress(DART) < 1.0 => me.orders.movement = None,
        (_, true) => return true,
    }
    false
}

fn shoot(me: &mut Context, args: &[Arg], scratch: &mut Scratch) -> Outcome {
    let [target, windup, speed, damage, recover] = unpack(args);
    attack(me, [target, windup, damage, recover], scratch, |me, aim, blow, scratch| {
        if scratch.age == scratch.phase.1 {
            let ahead: Vec2 = vec2(me.me.facing.sign(), 0.0);
            let velocity =
                (aim.middle() - me.me.body.eye()).try_normalize().unwrap_or(ahead) * me.number(speed);
            me.orders.deeds.push(Deed::Shoot { velocity, blow });
        }
        me.orders.pose = Some(Pose::fixed("spit", scratch.progress(2.0 * SWING).min(1.0)));
        scratch.progress(2.0 * SWING) >= 1.0
    })
}
