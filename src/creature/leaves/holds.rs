//! Leaves that pick a body up, put it down and throw it.

use super::attacks::launch_velocity;
use super::*;
use crate::geometry::{Aabb, Vec2, to_ticks, vec2};
use crate::sight::clear_line;

/// A body that is hurled is helpless for at most this many seconds.
const LONGEST_FLIGHT: f32 = 3.0;
/// A throw at anything nearer goes this far straight up.
const SHORTEST_THROW: f32 = 0.1;
const OFFSET: ArgType = ArgType::Number(-64.0, 64.0);

pub const LEAVES: &[LeafDef] = &[
    leaf("grab", &[TARGET])
        .with(&[
            ArgDef::new("reach", ArgType::Number(0.0, 64.0)).or(1.0),
            ArgDef::new("ahead", OFFSET),
            ArgDef::new("up", OFFSET).or_nothing(),
        ])
        .help(
            "Takes hold of a living body within `reach` of its box, with no wall between, and from then on \
             carries it `ahead` of its feet and `up`, which unless set is on its head. Fails if it holds \
             another body, or if either of them is held by someone else.",
        )
        .runs(Instant(grab)),
    leaf("release", &[]).help("Lets go of the body that it holds. Fails if there is none.").runs(Instant(
        |me, _| {
            held(me).ok_or(LeafError::NoTarget)?;
            succeed_with(me, Effect::Release)
        },
    )),
    leaf("hurl", &[TARGET])
        .with(&[ArgDef::new("speed", ArgType::Number(0.0, MAX_SPEED as f64))])
        .help(
            "Throws the body that it holds, whatever it weighs, along an arc to the target: at `speed` \
             tiles a second, or faster if it must. The body is helpless on the way. Fails if there is none.",
        )
        .runs(Instant(hurl)),
    leaf("held", &[])
        .help("A target: the body that it holds. Through `me` it is a body.")
        .runs(Target(|me, _| me.position_of(held(me).ok_or(LeafError::NoTarget)?)))
        .giving_body(),
    leaf("holder", &[])
        .help("A target: the creature that holds it. Through `me` it is a body.")
        .runs(Target(|me, _| {
            let holder = me.creatures.holder_of(me.actor.who).ok_or(LeafError::NoTarget)?;
            me.position_of(Subject::Creature(holder))
        }))
        .giving_body(),
];

/// Counting what it has grabbed or let go of on this tick.
fn held(me: &ThinkContext) -> Option<Subject> {
    let mut own = me.effects.iter().rev().take_while(|(by, _)| *by == me.actor.who);
    let just_now = own.find_map(|(_, effect)| match effect {
        Effect::Grab { who, .. } => Some(Some(*who)),
        Effect::Release | Effect::Hurl { .. } => Some(None),
        _ => None,
    });
    just_now.unwrap_or_else(|| me.creatures.held_by(me.actor.who.id()?))
}

fn grab(me: &mut ThinkContext, args: &[Arg]) -> LeafResult<bool> {
    let [target, reach, ahead, up] = unpack(args);
    let (_, Actor { who, body, .. }) = me.locate_body(target)?;
    let (own, reach) = (me.actor.body, me.number(reach));
    let Aabb { min, max } = own.bounds();
    let is_at_hand = body.bounds().overlaps(Aabb { min: min - reach, max: max + reach })
        && me.others().any(|other| other.who == who)
        && clear_line(&me.scene.terrain, own.centre(), body.centre());
    let is_free = |who| me.creatures.holder_of(who).is_none_or(|holder| Some(holder) == me.actor.who.id());
    let can_grab = match held(me) {
        Some(held) => held == who,
        None => is_at_hand && is_free(who) && is_free(me.actor.who),
    };
    if !can_grab {
        return Ok(false);
    }
    let up = me.value(up).number().map_or(own.size.y, |up| up as f32);
    succeed_with(me, Effect::Grab { who, offset: vec2(me.number(ahead), -up) })
}

fn hurl(me: &mut ThinkContext, args: &[Arg]) -> LeafResult<bool> {
    let (_, thrown) = me.find(held(me).ok_or(LeafError::NoTarget)?)?;
    let gravity = me.nav.0.as_ref().ok_or(LeafError::NoTarget)?.agent.physics.gravity;
    let mut offset = me.locate_here(&args[0])?.point.at - thrown.body.feet;
    if offset.length() < SHORTEST_THROW {
        offset = Vec2::NEG_Y * SHORTEST_THROW;
    }
    let velocity = launch_velocity(offset, me.number(&args[1]), gravity).clamp_length_max(MAX_SPEED);
    // Until it comes down to the height of the target.
    let seconds = ((velocity.y.powi(2) + 2.0 * gravity * offset.y).max(0.0).sqrt() - velocity.y) / gravity;
    succeed_with(me, Effect::Hurl { velocity, ticks: to_ticks(seconds.min(LONGEST_FLIGHT)).max(1) })
}
