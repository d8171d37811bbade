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
            ArgDef::new("hits", ArgType::Whole(0.0, 1e6)).or(1.0),
            ArgDef::new("hide", ArgType::Flag),
        ])
        .help(
            "Takes hold of a living body within `reach` of its box, with no wall between, and from then on \
             carries it `ahead` of its feet and `up`, which unless set is on its head. It lets go once it \
             has taken `hits` hits, unless that is 0. With `hide` the body is not drawn. Fails if it holds \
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
    let mut held = me.creatures.held_by(me.actor.who.id()?);
    for effect in own_effects(me) {
        match *effect {
            Effect::Grab { who, .. } => held = Some(who),
            Effect::Release | Effect::Hurl { .. } => held = None,
            Effect::Teleport { who, .. } if held == Some(who) => held = None,
            _ => {}
        }
    }
    held
}

/// Those of this tick, oldest first.
fn own_effects(me: &ThinkContext) -> impl Iterator<Item = &Effect> {
    let first = me.effects.iter().rposition(|(by, _)| *by != me.actor.who).map_or(0, |last| last + 1);
    me.effects[first..].iter().map(|(_, effect)| effect)
}

fn grab(me: &mut ThinkContext, args: &[Arg]) -> LeafResult<bool> {
    let [target, reach, ahead, up, hits, hide] = unpack(args);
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
    let (hits, hides) = (me.number(hits) as u32, me.value(hide) == Value::Flag(true));
    succeed_with(me, Effect::Grab { who, grip: Grip { offset: vec2(me.number(ahead), -up), hits, hides } })
}

fn hurl(me: &mut ThinkContext, args: &[Arg]) -> LeafResult<bool> {
    let (_, thrown) = me.find(held(me).ok_or(LeafError::NoTarget)?)?;
    let gravity = me.nav.0.as_ref().ok_or(LeafError::NoTarget)?.agent.physics.gravity;
    let has_teleported =
        own_effects(me).any(|it| matches!(*it, Effect::Teleport { who, .. } if who == me.actor.who));
    let from = if has_teleported { me.actor.body.feet } else { thrown.body.feet };
    let mut offset = me.locate_here(&args[0])?.point.at - from;
    if offset.length() < SHORTEST_THROW {
        offset = Vec2::NEG_Y * SHORTEST_THROW;
    }
    let velocity = launch_velocity(offset, me.number(&args[1]), gravity).clamp_length_max(MAX_SPEED);
    // Until it comes down to the height of the target.
    let seconds = ((velocity.y.powi(2) + 2.0 * gravity * offset.y).max(0.0).sqrt() - velocity.y) / gravity;
    succeed_with(me, Effect::Hurl { velocity, ticks: to_ticks(seconds.min(LONGEST_FLIGHT)).max(1) })
}
